"""What an author wrote in a map's file besides the level."""

import attrs

from gamerules.plumbing.plain import Plain


@attrs.frozen
class Comment:
    """A line of `text`, which stood above a `section` of a text map or above one `entry` of it.

    An entry is a rule's name, a legend's character or a row's number. No section means the end.
    """

    text: str
    section: str = "version"
    entry: str = ""


@attrs.frozen
class Notes(Plain):
    """A map's `hint` for the player, its other `comments`, and its legend's choice of `symbols`.

    They play no part in the game. `symbols` pairs each character with its meaning.
    """

    hint: str = ""
    comments: tuple[Comment, ...] = ()
    symbols: tuple[tuple[str, str], ...] = ()
