"""Each documented way to install works once the checkout is gone, built-in data included."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv"]
MAIN_JOBS = {
    "boss_scenarios": (
        "boss-scenarios fight Ridley --items Varia,Gravity,Morph --supers 30 --energy-tanks 4",
        "410",
    ),
    "minicon_sim": ("minicon play --attacker Cinder --defender Brine", "Round 1"),
    "dungeon": ("dungeon run first-steps --actions right", "@"),
}
NEEDS_AN_EXTRA = {
    "boss_scenarios": ("boss-scenarios sweep Ridley --chart out.png", "plot"),
    "minicon_sim": ("minicon balance --matches 10 --chart out.png", "plot"),
    "dungeon": ("dungeon play", "play"),
}
HEAVY = {"cyclopts", "rich", "sqlalchemy", "numpy", "starlette", "textual", "hypothesis"}


def run(*command, cwd=None, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


class Environment:
    """A fresh virtual environment, far from the checkout."""

    def __init__(self, folder, checkout):
        self.folder, self.checkout = folder, checkout
        self.python = folder / "venv" / "bin" / "python"
        run(sys.executable, "-m", "venv", folder / "venv")

    def pip_install(self, *arguments):
        run(self.python, "-m", "pip", "install", "--no-compile", *arguments, cwd=self.folder)

    def command(self, line, status=0):
        program, *arguments = line.split()
        return run(self.python.with_name(program), *arguments, cwd=self.folder, status=status)

    def working_games(self):
        shutil.rmtree(self.checkout)
        installed = {
            game
            for game, (line, _) in MAIN_JOBS.items()
            if self.python.with_name(line.split()[0]).exists()
        }
        for game in installed:
            line, expected = MAIN_JOBS[game]
            assert expected in self.command(line)
        return installed


@pytest.fixture
def checkout(tmp_path_factory):
    """The working tree as a git repository of its own, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("source") / "gamerules"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "dist", "site", "__pycache__"))
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "test", cwd=copy)
    return copy


@pytest.fixture
def environment(tmp_path, checkout):
    return Environment(tmp_path, checkout)


@pytest.mark.parametrize("game", MAIN_JOBS)
def test_one_package_with_pip(checkout, environment, game):
    environment.pip_install(checkout / "shared", checkout / "packages" / game)
    assert environment.working_games() == {game}

    line, extra = NEEDS_AN_EXTRA[game]
    assert f"[{extra}]" in environment.command(line, status=2)
    assert "Usage" in environment.command(f"{line.split()[0]} --help")


@pytest.mark.parametrize(
    ("folders", "games"),
    [
        (["./packages/dungeon"], {"dungeon"}),
        (["./shared", "./packages/dungeon"], {"dungeon"}),
        (["."], set(MAIN_JOBS)),
    ],
)
def test_folders_with_uv(checkout, environment, folders, games):
    run(*UV, "pip", "install", "--python", environment.python, *folders, cwd=checkout)
    assert environment.working_games() == games


def test_uv_run_at_the_root(checkout):
    assert "410" in run(*UV, "run", "examples/tour.py", cwd=checkout)


def test_one_package_from_git(checkout, environment):
    url = f"git+{checkout.as_uri()}#subdirectory="
    environment.pip_install(f"{url}shared", f"{url}packages/minicon_sim")
    assert environment.working_games() == {"minicon_sim"}


def test_one_package_from_built_wheels(checkout, environment):
    run(sys.executable, "-m", "nox", "-s", "build", cwd=checkout)
    environment.pip_install("--find-links", checkout / "dist", "gamerules-boss-scenarios")
    assert environment.working_games() == {"boss_scenarios"}


@pytest.mark.parametrize("from_git", [False, True], ids=["folder", "git"])
def test_everything_at_once(checkout, environment, from_git):
    environment.pip_install(f"git+{checkout.as_uri()}" if from_git else checkout)
    assert environment.working_games() == set(MAIN_JOBS)
    assert "410" in run(environment.python, ROOT / "examples" / "tour.py")


@pytest.mark.parametrize("package", ["gamerules", *MAIN_JOBS])
def test_importing_a_package_loads_nothing_heavy(package):
    loaded = run(sys.executable, "-c", f"import sys, {package}; print(*sys.modules)").split()
    assert HEAVY.isdisjoint(loaded)
