"""What every test suite in the repository shares."""

import os
import shutil
import signal
from pathlib import Path

import profiles
import pytest
from hypothesis import settings

settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", profiles.QUICK))
# A background job ignores Ctrl-C, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")
    parser.addoption("--slow", action="store_true", help="also run the tests marked as slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips was given, and some tests were skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def reference():
    """The folder of reference cases, real maps and real data, which is not in the repository."""
    beside = Path(__file__).resolve().parent.parent / "shared"
    folder = Path(os.environ.get("GAMERULES_REFERENCE", beside))
    if not (folder / "conformance.py").is_file():
        pytest.skip("no reference material: set GAMERULES_REFERENCE to its folder")
    return folder


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium under Playwright. Its event loop is stopped again after each module."""
    chromium = shutil.which(os.environ.get("GAMERULES_CHROMIUM", "chromium"))
    if chromium is None:
        pytest.skip("no chromium on PATH: install it, or set GAMERULES_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
