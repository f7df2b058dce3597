"""The `boss-scenarios` command."""

from importlib.metadata import version

from cyclopts import App, CycloptsError, Parameter

from gamerules.commands import run

app = App(
    name="boss-scenarios",
    help="What a Super Metroid boss fight costs a loadout.",
    version=lambda: version("gamerules-boss-scenarios"),
    default_parameter=Parameter(negative=()),
)
app.command("boss_scenarios.cli.fight:fight")
app.command("boss_scenarios.cli.strats:strats")
app.command("boss_scenarios.cli.minimum:minimum")
app.command("boss_scenarios.cli.risk:risk")
app.command("boss_scenarios.cli.sweep:sweep")
app.command("boss_scenarios.cli.listing:list_data", name="list")
app.command("boss_scenarios.cli.check:check")
app.command("boss_scenarios.cli.batch:batch")


def main() -> None:
    """Run the command and exit."""
    run(app, CycloptsError)
