"""`nox` runs every check. Arguments after `--` go to pytest."""

import shutil
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint", "tests", "integration"]

FOLDERS = {
    "core": "shared",
    "boss_scenarios": "packages/boss_scenarios",
    "minicon_sim": "packages/minicon_sim",
    "dungeon": "packages/dungeon",
}
TEST_TOOLS = ["pytest", "httpx", "playwright", "scipy", "uv"]


def with_extras(package: str, source: str) -> str:
    """Return the folder or wheel as a requirement with every extra of the package."""
    project = nox.project.load_toml(f"{FOLDERS[package]}/pyproject.toml")["project"]
    return f"{source}[{','.join(project['optional-dependencies'])}]"


def install_wheels(session: nox.Session, *packages: str) -> None:
    """Build the packages, each through its sdist, and install only those wheels of ours."""
    # Without bytecode, each command that a test starts would compile its imports anew.
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    session.install("build", "hatchling")
    wheels = []
    for package in packages:
        out = Path(session.create_tmp(), package)
        shutil.rmtree(out, ignore_errors=True)
        session.run("python", "-m", "build", "-no", out, FOLDERS[package], silent=True)
        [wheel] = out.glob("*.whl")
        wheels.append(with_extras(package, str(wheel)))
    session.install(*wheels)


def install_editable(session: nox.Session, *options: str) -> None:
    """Install all four packages from their folders, with every extra."""
    # uv would otherwise follow each game to a second, copied core.
    session.env["UV_NO_SOURCES"] = "1"
    folders = (with_extras(name, f"./{path}") for name, path in FOLDERS.items())
    session.install(*options, *(f"--editable={folder}" for folder in folders))


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code, and mypy and import-linter on the source."""
    install_editable(session)
    session.install("ruff", "mypy", "import-linter")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
@nox.parametrize("package", list(FOLDERS), ids=list(FOLDERS))
def tests(session: nox.Session, package: str) -> None:
    """Test one package from its wheel, without its siblings."""
    install_wheels(session, *dict.fromkeys(["core", package]))
    session.install(*TEST_TOOLS)
    session.run("pytest", f"{FOLDERS[package]}/tests", *session.posargs)


@nox.session
def integration(session: nox.Session) -> None:
    """Test what spans packages: installs, the manual's examples and the reference cases."""
    install_wheels(session, *FOLDERS)
    session.install(*TEST_TOOLS, "griffe", "mypy", "psutil", "nox")
    session.run("pytest", "tests", *session.posargs)


@nox.session(venv_backend="venv")
def learners(session: nox.Session) -> None:
    """Train Stable-Baselines3's learners on the dungeon. No other session needs PyTorch."""
    # First and by pip, which finds a CPU build where one is offered.
    session.install("torch==2.13.0")
    install_wheels(session, "core", "dungeon")
    session.install("pytest", "stable-baselines3", "sb3-contrib", "matplotlib", "minigrid")
    session.run("pytest", "packages/dungeon/tests_learners", *session.posargs)


@nox.session(venv_backend="uv")
def floors(session: nox.Session) -> None:
    """Test each package on the oldest dependencies that it allows."""
    install_editable(session, "--resolution=lowest-direct")
    session.install(*TEST_TOOLS)
    for folder in FOLDERS.values():
        session.run("pytest", f"{folder}/tests", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual and the API reference as a searchable site in site/."""
    install_editable(session)
    session.install("sphinx", "myst-parser", "furo")
    session.run("sphinx-build", "-qW", "-c", "docs", "-d", session.create_tmp(), ".", "site")


@nox.session
def build(session: nox.Session) -> None:
    """Put each package's sdist and wheel in dist/."""
    session.install("build", "hatchling")
    for folder in FOLDERS.values():
        session.run("python", "-m", "build", "-no", "dist", folder, silent=True)


@nox.session
def bench(session: nox.Session) -> None:
    """Print the performance tables. `nox -s bench -- boss` runs only bench_boss.py."""
    install_wheels(session, *FOLDERS)
    session.install("minigrid", "xminigrid")
    for name in session.posargs or ["*"]:
        for script in sorted(Path("benchmarks").glob(f"bench_{name}.py")):
            session.run("python", script)
