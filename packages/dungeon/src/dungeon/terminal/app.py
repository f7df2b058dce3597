"""The screen, and what each key does."""

import functools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from dungeon.files.rules_files import Changes, rules_for
from dungeon.game import Game
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick, parse_direction
from dungeon.model.catalogue import USABLE
from dungeon.model.choices import Mode
from dungeon.model.entities import Item
from dungeon.model.figures import Rules
from dungeon.model.grid import manhattan
from dungeon.model.maps import Map
from dungeon.pictures import labels, looks
from dungeon.plays.play import Play
from dungeon.plays.saves import StampedSaves
from dungeon.rules.mazes import generate_maze
from dungeon.terminal import glyphs, panels
from dungeon.terminal.dialogs import Menu, Prompt
from dungeon.terminal.menus import maps_to_offer
from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.text import printable, show

T = TypeVar("T")

_NEWS_LINES = 50
_MARGINS = 3  # Padding on each side, and a scroll bar.


class Board(Static):
    class Resized(Message):
        """There is room for another part of the map."""

    def on_resize(self) -> None:
        self.post_message(self.Resized())


class DungeonApp(App[None]):
    """`mode`, `rules` and `seed` are for the games that it starts.

    `source` is the file or built-in map that the command named. It is read again for each new game.
    """

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Input, OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up,w", "step('up')"),
        ("down,s", "step('down')"),
        ("left,a", "step('left')"),
        ("right,d", "step('right')"),
        ("space,full_stop", "step('none')"),
        ("u", "use"),
        ("b", "build"),
        ("i", "interact"),
        ("r", "rewind"),
        ("z", "undo"),
        ("S,ctrl+s", "save"),
        ("l", "load"),
        ("n", "new"),
        ("pageup", "scroll(-1)"),
        ("pagedown", "scroll(1)"),
        ("q,ctrl+c", "quit"),
    ]

    def __init__(
        self,
        play: Play | None,
        *,
        saves: StampedSaves,
        source: str | None = None,
        mode: Mode = Mode.STANDARD,
        rules: Rules | Changes | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._play, self._saves, self._source = play, saves, source
        self._mode, self._rules, self._seed = mode, rules, seed
        self._news: deque[str] = deque(maxlen=_NEWS_LINES)
        self._readied: Item | None = None
        self._panels = {name: Static() for name in ("title", "status", "legend", "news")}
        self._board, self._keys = Board(id="board"), Static(id="keys")

    @property
    def game(self) -> Game | None:
        return None if self._play is None else self._play.game

    def compose(self) -> ComposeResult:
        def scrolling(name: str, heading: str = "") -> VerticalScroll:
            box = VerticalScroll(self._panels[name], id=name, can_focus=False)
            box.border_title = heading
            return box

        yield scrolling("title")
        with Horizontal():
            with Vertical():
                yield self._board
                yield scrolling("news", "What happened")
            yield scrolling("status")
        yield scrolling("legend", "Legend")
        yield self._keys

    def on_mount(self) -> None:
        if self._play is None:
            self.action_new()
        else:
            self._begin(self._play)

    def on_board_resized(self) -> None:
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.game is not None or action in ("new", "load", "quit")

    def action_step(self, direction: str) -> None:
        item, self._readied = self._readied, None
        self._apply(Tick(parse_direction(direction), None if item is None else item.id))

    def action_use(self) -> None:
        def use(choice: tuple[Item, bool]) -> None:
            self._readied, now = choice
            if now:
                self.action_step("none")
            else:
                self._tell(f"Your next step uses the {self._readied.type.words}.")

        choices = [
            ((item, now), name if now else f"{name}, on the next step")
            for now in (True, False)
            for item, name in labels.stacks(self._playing.game)
            if item.type in USABLE
        ]
        self._choose("Use", choices, use, "You hold no potion and no bomb.")

    def action_build(self) -> None:
        choices = [(Build(kind), kind.words) for kind in self._playing.game.buildables]
        self._choose("Build", choices, self._apply, "You lack the parts to build anything.")

    def action_interact(self) -> None:
        game = self._playing.game
        choices = [(Interact(target.id), words) for target, words in labels.targets(game)]
        others = [entity for entity in game.entities(walls=False) if entity.interactable]
        if not choices and others and (here := game.cell):
            # The rules say best what is lacking.
            nearest = min(others, key=lambda e: manhattan(e.cell, here))
            self._apply(Interact(nearest.id))
        else:
            self._choose("Interact", choices, self._apply, "There is no mercenary or spawner.")

    def action_rewind(self) -> None:
        if any(item.type == "time_turner" for item in self._playing.game.inventory):
            self._ask("Rewind how many ticks?", "5", lambda n: self._apply(Rewind(as_int(n))))
        else:
            self._tell("You need a time turner to rewind.")

    def action_undo(self) -> None:
        with self._telling_refusals():
            self._playing.undo()
            self._readied = None
            self._tell(f"Undone: back at tick {self._playing.game.tick}.")

    def action_save(self, then: Callable[[], None] = lambda: None) -> None:
        play = self._playing

        def save(name: str) -> None:
            play.save_as(self._saves, name)
            self._tell(f"Saved as {show(name)}.")
            then()

        def save_or_confirm(name: str) -> None:
            if question := play.question_before_saving(self._saves, name):
                self._choose(question, [(name, f"replace {name}")], save)
            else:
                save(name)

        self._ask("Save as", play.save.name if play.save else play.game.map.name, save_or_confirm)

    def action_load(self) -> None:
        def load(name: str) -> None:
            play = Play.load(self._saves, name)
            self._leave("load", lambda: self._begin(play))

        choices = [(name, name) for name in self._saves.names()]
        self._choose("Load", choices, load, "There are no saves yet.")

    def action_new(self) -> None:
        def start(make: Callable[[], Map]) -> None:
            level = make()
            rules = rules_for(level, self._rules)
            play = Play(Game(level, self._mode, rules=rules, seed=self._seed))
            self._leave("start", lambda: self._begin(play))

        maze = functools.partial(generate_maze, rules=rules_for(None, self._rules), seed=self._seed)
        maps = maps_to_offer(self._source, maze, self.game)
        choices = [(functools.partial(start, make), words) for make, words in maps]
        if self._saves.names():
            choices.append((functools.partial(self.action_load), "a saved game"))
        self._choose("Play", choices, lambda begin: begin())

    def action_scroll(self, pages: int) -> None:
        for box in self.screen.query(VerticalScroll):
            box.scroll_relative(y=pages * box.size.height, animate=False)

    async def action_quit(self) -> None:
        """Textual's own Ctrl+Q comes here too."""
        self._leave("quit", self.exit)

    @property
    def _playing(self) -> Play:
        assert self._play is not None, "check_action lets no other key through"
        return self._play

    def _leave(self, verb: str, go: Callable[[], None]) -> None:
        """Do what ends this game, after asking if that would lose play."""
        if self._play is None or not self._play.is_unsaved:
            go()
            return
        choices: list[tuple[Callable[[], None], str]] = [
            (go, f"{verb} without saving"),
            (lambda: self.action_save(then=go), f"save and {verb}"),
        ]
        self._choose("This game is not saved", choices, lambda chosen: chosen())

    def _apply(self, action: Action) -> None:
        with self._telling_refusals():
            self._playing.apply(action)
            self._tell(*self._playing.now.news)

    def _begin(self, play: Play) -> None:
        self._play, self._readied = play, None
        self._news.clear()
        self._tell(*play.now.news or play.game.map.notes.hint.splitlines())

    def _choose(
        self,
        question: str,
        choices: Sequence[tuple[T, str]],
        then: Callable[[T], None],
        if_none: str = "",
    ) -> None:
        if choices:
            self.push_screen(Menu(question, choices), functools.partial(self._answered, then))
        else:
            self._tell(if_none)

    def _ask(self, question: str, default: str, then: Callable[[str], None]) -> None:
        self.push_screen(Prompt(question, default), functools.partial(self._answered, then))

    def _answered(self, then: Callable[[T], None], answer: T | None) -> None:
        if answer is not None:
            with self._telling_refusals():
                then(answer)

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except GameRulesError as error:
            message = str(error)
            sentence = f"{message[:1].upper()}{message[1:]}."
            # A key held past a death must not push its cause off the screen.
            if self._news and self._news[0] == sentence:
                self._news.popleft()
            self._tell(sentence)

    def _tell(self, *sentences: str) -> None:
        """Show what just happened, above what happened earlier, and the game as it now is."""
        fresh = [printable(line) for sentence in sentences for line in sentence.split("\n")]
        lines = [*(Text(line, "bold") for line in fresh), *(Text(o, "#8891a7") for o in self._news)]
        self._news.extendleft(reversed(fresh))
        self._panels["news"].update(Text("\n").join(lines))
        self.screen_stack[0].query_one("#news").scroll_home(animate=False)
        self._draw()

    def _draw(self) -> None:
        width = self.size.width - _MARGINS
        self._keys.update(panels.flow(panels.keys(), width))
        if (game := self.game) is None:
            return
        columns, rows = self._board.size
        window = looks.in_view(game, columns // glyphs.CELL_WIDTH, rows)
        board, legend = glyphs.draw(game, *window)
        self._board.update(board)
        self._panels["legend"].update(panels.flow(legend, width))
        self._panels["title"].update(panels.title(game))
        self._panels["status"].update(panels.status(game))
