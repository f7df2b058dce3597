"""What every test suite in the repository shares."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "deep", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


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
