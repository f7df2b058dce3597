"""The `minicon` command."""

from importlib import metadata

from cyclopts import App, CycloptsError

from gamerules.commands import run

app = App(
    name="minicon",
    help="An exact simulator for the minicon auto-battler.",
    version=lambda: metadata.version("gamerules-minicon-sim"),
)
app.command("minicon_sim.cli.batch:batch", help="Answer one JSON request a line.")


def main() -> None:
    """Run the command and exit."""
    run(app, CycloptsError)
