"""What an import changes."""

import attrs

from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable
from minicon_sim.database.origins import Stat


@attrs.frozen
class StatChange(Plain):
    """One changed stat, such as `health` or `hurt targets`. A perk that is not there has None."""

    minicon: str
    stat: str
    before: Stat | None
    after: Stat | None

    def __str__(self) -> str:
        return f"{self.stat} {in_words(self.before)} -> {in_words(self.after)}"


def in_words(stat: Stat | None) -> str:
    """Return a stat as a message or a report shows it."""
    return "none" if stat is None else printable(str(stat))


@attrs.frozen(kw_only=True)
class ImportReport(Plain):
    """The minicons that an import adds or changes, and how many players' `copies` each has.

    `copies` holds the changed minicons alone. They keep their levels, unless `resets_levels`.
    Those in `unchecked` have no record of an export, so their file may be older than a hotfix.
    """

    imported: tuple[str, ...]
    unchanged: int
    changes: tuple[StatChange, ...]
    copies: dict[str, int]
    unchecked: tuple[str, ...]
    resets_levels: bool
    dry_run: bool

    def __str__(self) -> str:
        done = "to import" if self.dry_run else "imported"
        lines = [f"Minicons: {len(self.imported)} {done}, {self.unchanged} unchanged."]
        for name, count in self.copies.items():
            changes = ", ".join(str(each) for each in self.changes if each.minicon == name)
            lines.append(f"{name}: {changes} ({count:,} {'copy' if count == 1 else 'copies'})")
        added = [name for name in self.imported if name not in self.copies]
        if added and (self.copies or self.unchanged or self.dry_run):
            lines.append(f"New: {', '.join(added)}")
        if self.copies:
            levels = "back at level 1" if self.resets_levels else "at their levels"
            lines.append(f"Players' copies: {sum(self.copies.values()):,}, {levels}.")
        if self.unchecked:
            lines.append(f"Taken at their word, with no origin: {', '.join(self.unchecked)}")
        if self.dry_run:
            lines.append("This was a dry run: nothing was stored.")
        return "\n".join(map(printable, lines))
