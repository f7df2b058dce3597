"""Two questions that the game asks: one of a list, and a line of text. Escape answers None."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from gamerules.plumbing.text import printable

T = TypeVar("T")

_SHORTCUTS = "123456789"


class _Dialog(ModalScreen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, question: str) -> None:
        super().__init__(classes="dialog")
        self._question = question

    def frame(self) -> Vertical:
        box = Vertical(Static(Text(printable(self._question), "bold #f6c431")))
        box.border_subtitle = "enter accepts, escape cancels"
        return box


class Menu(_Dialog[T]):
    """Choose with the arrows and Enter, or by number."""

    def __init__(self, question: str, choices: Sequence[tuple[T, str]]) -> None:
        super().__init__(question)
        self._choices = choices

    def compose(self) -> ComposeResult:
        lines = (
            Text.assemble((f"{_SHORTCUTS[index : index + 1]:2}", "#f6c431"), printable(words))
            for index, (_, words) in enumerate(self._choices)
        )
        with self.frame():
            yield OptionList(*lines, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def on_key(self, event: events.Key) -> None:
        if event.key in tuple(_SHORTCUTS[: len(self._choices)]):
            self._choose(_SHORTCUTS.index(event.key))

    def _choose(self, index: int) -> None:
        # A doubled key press may arrive after the answer.
        if self.is_active:
            self.dismiss(self._choices[index][0])


class Prompt(_Dialog[str]):
    def __init__(self, question: str, default: str) -> None:
        super().__init__(question)
        self._default = default

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Input(printable(self._default), compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value and self.is_active:
            self.dismiss(event.value)
