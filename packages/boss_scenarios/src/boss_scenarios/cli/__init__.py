"""The `boss-scenarios` command."""

from importlib.metadata import version

from cyclopts import App, CycloptsError, Parameter

from gamerules.plumbing.commands import load_summaries, run

app = App(
    name="boss-scenarios",
    help="Whether a Super Metroid seed can be finished, and what a route or a boss costs.",
    version=lambda: version("gamerules-boss-scenarios"),
    default_parameter=Parameter(negative=()),
)
_COMMANDS = (
    "playthrough",
    "place",
    "fight",
    "defeat",
    "reach",
    "route",
    "strats",
    "minimum",
    "risk",
    "sweep",
    "check",
    "batch",
)
for _name in _COMMANDS:
    app.command(f"boss_scenarios.cli.{_name}:{_name}")
app.command("boss_scenarios.cli.listing:list_data", name="list")


def main() -> None:
    """Run the command and exit."""
    load_summaries(app)
    run(app, CycloptsError)
