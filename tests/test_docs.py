"""Every example in the manual runs, and prints what the page says it prints."""

import doctest
import re
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted(
    page
    for pattern in ("*.md", "docs/*.md", "shared/README.md", "packages/*/README.md")
    for page in ROOT.glob(pattern)
)
FENCE = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)[^)]*\)")
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user-data"))
    monkeypatch.setenv("COLUMNS", "100")


def run_console(block):
    for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        run = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        printed = f"$ {command}\n{run.stdout}"
        assert run.returncode == 0 or "error" in expected, printed
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, run.stdout, OPTIONS), printed


def run_doctest(block, namespace, page):
    test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
    test.globs = namespace
    assert doctest.DocTestRunner(optionflags=OPTIONS).run(test, clear_globs=False).failed == 0


def run_python(block, namespace):
    before = set(namespace)
    # Hypothesis reads a test's source, so each block needs a file of its own.
    script = Path(f"block_{len(list(Path().glob('block_*.py')))}.py").resolve()
    script.write_text(block, encoding="utf-8")
    exec(compile(block, script, "exec"), namespace)
    for name in sorted(namespace.keys() - before):
        if name.startswith("test_"):
            namespace[name]()


@pytest.mark.slow
@each_page
def test_examples_on_the_page_run(page, scratch, monkeypatch):
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for language, title, block in FENCE.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            run_doctest(block, vars(module), page)
        elif language == "python":
            run_python(block, vars(module))


@each_page
def test_links_on_the_page_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    assert [link for link in LINK.findall(prose) if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_example_script_runs(script, scratch):
    run = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout
