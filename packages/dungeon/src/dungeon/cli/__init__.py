"""The `dungeon` command. Each subcommand's module is imported only when it runs."""

from importlib.metadata import version

from cyclopts import App, CycloptsError

from gamerules.plumbing import commands

app = App(
    name="dungeon",
    help="Play, check, draw and solve Dungeon Mania maps.",
    version=lambda: version("gamerules-dungeon"),
)
_COMMANDS = (
    *("run", "maps", "check", "convert", "generate", "batch"),
    *("render", "play", "serve", "solve", "playtest", "review"),
)
for _name in _COMMANDS:
    app.command(f"dungeon.cli.{_name}:{_name}")


def main() -> None:
    """Run the command line."""
    commands.load_summaries(app)
    commands.run(app, CycloptsError)
