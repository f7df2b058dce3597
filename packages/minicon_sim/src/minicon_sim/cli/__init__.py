"""The `minicon` command."""

from importlib import metadata

from cyclopts import App, CycloptsError

from gamerules.plumbing.commands import run

app = App(
    name="minicon",
    help="An exact simulator for the minicon auto-battler.",
    version=lambda: metadata.version("gamerules-minicon-sim"),
)
app.command("minicon_sim.cli.play:play", help="Play one match and narrate it.", sort_key=1)
app.command("minicon_sim.cli.play:replay", help="Narrate a match from its log.", sort_key=2)
app.command("minicon_sim.cli.roster:roster", help="List a roster's minicons.", sort_key=3)
app.command("minicon_sim.cli.counter:counter", help="Find the best answers to lineups.", sort_key=4)
app.command(
    "minicon_sim.cli.balance:balance", help="Score a roster over random matches.", sort_key=5
)
app.command("minicon_sim.cli.meta:meta", help="Find the best mix of lineups.", sort_key=6)
app.command("minicon_sim.cli.tune:tune", help="Propose a balance patch.", sort_key=7)
app.command("minicon_sim.cli.report:report", help="Write a page for the team.", sort_key=8)
app.command("minicon_sim.cli.db:db", help="Keep players and matches in a database.", sort_key=9)
app.command("minicon_sim.cli.batch:batch", help="Answer one JSON request a line.", sort_key=10)


def main() -> None:
    """Run the command and exit."""
    run(app, CycloptsError)
