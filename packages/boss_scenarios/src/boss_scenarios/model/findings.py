"""What checking a data folder finds."""

from typing import Any

import attrs

from gamerules import Fault
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable


@attrs.frozen
class Finding:
    """A fault, and the file within the folder that has it."""

    file: str
    fault: Fault

    def to_json(self) -> dict[str, Any]:
        """Return the finding as plain JSON data."""
        return {"file": self.file, "place": self.fault.place, "message": self.fault.message}

    def __str__(self) -> str:
        return printable(f"{self.file}: {self.fault}")


@attrs.frozen
class DataReport(Plain):
    """A folder's errors, which stop it from loading, and its warnings, which do not."""

    errors: tuple[Finding, ...]
    warnings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        """Whether there are no errors."""
        return not self.errors

    _json_with = ("ok",)

    def __str__(self) -> str:
        groups = {"error": self.errors, "warning": self.warnings}
        lines = [f"{label}: {finding}" for label, found in groups.items() for finding in found]
        counts = (
            f"{len(found)} {label}{'s' * (len(found) != 1)}" for label, found in groups.items()
        )
        return "\n".join([*lines, ", ".join(counts)])
