"""The screen, and what each key does."""

import functools
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from dungeon.files.maps import BUILTIN, load_maps
from dungeon.files.rules_files import Changes, rules_for
from dungeon.game import Game
from dungeon.limits import MAX_UNDO_STEPS
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick, parse_direction
from dungeon.model.catalogue import USABLE
from dungeon.model.choices import Mode
from dungeon.model.entities import Item
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.pictures import labels, looks
from dungeon.rules.mazes import generate_maze
from dungeon.storage.folder import SaveFolder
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
    """`mode`, `rules` and `seed` are for the games that it starts; `name` is the save to offer.

    `maps` are the levels to offer, in the order of play. By default they are the built-in maps.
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
        ("q,ctrl+c", "leave"),
    ]

    def __init__(
        self,
        game: Game | None,
        *,
        saves: SaveFolder,
        maps: Mapping[str, Map] | None = None,
        name: str | None = None,
        mode: Mode = Mode.STANDARD,
        rules: Rules | Changes | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self.game = game
        self._maps = load_maps(BUILTIN) if maps is None else maps
        self._saves, self._save_name = saves, name
        self._mode, self._rules, self._seed = mode, rules, seed
        self._saved = None if game is None else game.copy()
        self._past: deque[Game] = deque(maxlen=MAX_UNDO_STEPS)
        self._news: deque[str] = deque(maxlen=_NEWS_LINES)
        self._readied: Item | None = None
        self._panels = {name: Static() for name in ("title", "status", "legend", "news")}
        self._board, self._keys = Board(id="board"), Static(id="keys")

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
        if self.game is None:
            self.action_new()
        else:
            self._tell(*self.game.map.notes.hint.splitlines())

    def on_board_resized(self) -> None:
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.game is not None or action in ("new", "load", "leave", "quit")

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
            for item, name in labels.stacks(self._playing)
            if item.type in USABLE
        ]
        self._choose("Use", choices, use, "You hold no potion and no bomb.")

    def action_build(self) -> None:
        choices = [(Build(kind), kind.words) for kind in self._playing.buildables]
        self._choose("Build", choices, self._apply, "You lack the parts to build anything.")

    def action_interact(self) -> None:
        game = self._playing
        choices = [(Interact(target.id), words) for target, words in labels.targets(game)]
        others = [entity for entity in game.entities(walls=False) if entity.interactable]
        if not choices and others and game.cell:
            # The rules say best what is lacking.
            x, y = game.cell
            nearest = min(others, key=lambda e: abs(e.cell[0] - x) + abs(e.cell[1] - y))
            self._apply(Interact(nearest.id))
        else:
            self._choose("Interact", choices, self._apply, "There is no mercenary or spawner.")

    def action_rewind(self) -> None:
        if any(item.type == "time_turner" for item in self._playing.inventory):
            self._ask("Rewind how many ticks?", "5", lambda n: self._apply(Rewind(as_int(n))))
        else:
            self._tell("You need a time turner to rewind.")

    def action_undo(self) -> None:
        if not self._past:
            self._tell("There is nothing to undo.")
            return
        self.game, self._readied = self._past.pop(), None
        self._tell(f"Undone: back at tick {self.game.tick}.")

    def action_save(self, then_quit: bool = False) -> None:
        def save(name: str) -> None:
            self._saves.save(name, self._playing)
            self._saved, self._save_name = self._playing.copy(), name
            self._tell(f"Saved as {show(name)}.")
            if then_quit:
                self.exit()

        def save_or_confirm(name: str) -> None:
            if name == self._save_name or name not in self._saves.names():
                save(name)
            else:
                self._choose("That name is in use", [(name, f"replace {name}")], save)

        self._ask("Save as", self._save_name or self._playing.map.name, save_or_confirm)

    def action_load(self) -> None:
        choices = [(name, name) for name in self._saves.names()]
        self._choose("Load", choices, self._load, "There are no saves yet.")

    def action_new(self) -> None:
        def start(make: Callable[[], Map]) -> None:
            level = make()
            rules = rules_for(level, self._rules)
            self._begin(Game(level, self._mode, rules=rules, seed=self._seed), None)

        maze = functools.partial(generate_maze, rules=rules_for(None, self._rules), seed=self._seed)
        maps = maps_to_offer(self._maps, maze, self.game)
        choices = [(functools.partial(start, make), words) for make, words in maps]
        if self._saves.names():
            choices.append((functools.partial(self.action_load), "a saved game"))
        self._choose("Play", choices, lambda begin: begin())

    def action_scroll(self, pages: int) -> None:
        for box in self.screen.query(VerticalScroll):
            box.scroll_relative(y=pages * box.size.height, animate=False)

    def action_leave(self) -> None:
        if self.game is None or self.game.status != "playing" or self.game == self._saved:
            self.exit()
            return
        choices: list[tuple[Callable[[], None], str]] = [
            (self.exit, "quit without saving"),
            (lambda: self.action_save(then_quit=True), "save and quit"),
        ]
        self._choose("This game is not saved", choices, lambda leave: leave())

    @property
    def _playing(self) -> Game:
        assert self.game is not None, "check_action lets no other key through"
        return self.game

    def _apply(self, action: Action) -> None:
        with self._telling_refusals():
            before = self._playing.copy()
            happened = self._playing.apply(action)
            self._past.append(before)
            self._tell(*labels.news(happened))

    def _load(self, name: str) -> None:
        self._begin(self._saves.load(name), name)

    def _begin(self, game: Game, save_name: str | None) -> None:
        self.game, self._saved, self._save_name = game, game.copy(), save_name
        self._readied = None
        self._past.clear()
        self._news.clear()
        self._tell(*game.map.notes.hint.splitlines())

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
