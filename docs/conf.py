"""Settings for Sphinx, which builds the site from the repository's root: `nox -s docs`."""

import re
import runpy
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

project = html_title = "gamerules"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
root_doc = "README"
include_patterns = [
    "*.md",
    "docs/*.md",
    "docs/reference/*.rst",
    "shared/README.md",
    "packages/*/README.md",
]
# Sphinx would otherwise walk every virtual environment, following its links.
exclude_patterns = [".*", "**/.*", "venv", "dist", "site"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3
default_role = "code"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
add_module_names = False
toc_object_entries_show_parents = "hide"
maximum_signature_line_length = 90
suppress_warnings = ["misc.highlighting_failure", "ref.python"]

_PUBLIC = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/public_api.py"))


def add_contents(_: Sphinx, name: str, source: list[str]) -> None:
    """Make the README's table of pages the site's contents, so that they are listed once."""
    if name == root_doc:
        pages = re.findall(r"\| \[[^]]+\]\((\S+\.md)\)", source[0])
        source[0] += "\n```{toctree}\n:hidden:\n" + "\n".join(dict.fromkeys(pages)) + "\n```\n"
    elif name == "docs/reference":
        source[0] += "\n```{toctree}\n:glob:\n:maxdepth: 2\nreference/*\n```\n"


def add_modules(_: Sphinx, name: str, source: list[str]) -> None:
    """Fill a package's reference page with each of its public modules."""
    for module in _PUBLIC["public_modules"]() if name.startswith("docs/reference/") else ():
        if module.partition(".")[0] == Path(name).name:
            source[0] += f"\n{module}\n{'-' * len(module)}\n\n.. automodule:: {module}\n"


def drop_filler(*event: Any) -> None:
    """Leave out the docstring that Python gives each field of a named tuple."""
    lines = event[-1]
    if lines and lines[0].startswith("Alias for field number"):
        lines.clear()


def add_index(app: Sphinx, error: Exception | None) -> None:
    """Open the site on the README."""
    if error is None:
        shutil.copy(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_contents)
    app.connect("source-read", add_modules)
    app.connect("autodoc-process-docstring", drop_filler)
    app.connect("build-finished", add_index)
