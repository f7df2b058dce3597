"""The `dungeon` command. Each subcommand's module is imported only when it runs."""

from importlib.metadata import version

from cyclopts import App, CycloptsError

from gamerules import commands

app = App(
    name="dungeon",
    help="Play, check, draw and solve Dungeon Mania maps.",
    version=lambda: version("gamerules-dungeon"),
)
app.command("dungeon.cli.play:play")
app.command("dungeon.cli.serve:serve")
app.command("dungeon.cli.render:render")
app.command("dungeon.cli.run:run")
app.command("dungeon.cli.maps:maps")
app.command("dungeon.cli.check:check")
app.command("dungeon.cli.convert:convert")
app.command("dungeon.cli.generate:generate")
app.command("dungeon.cli.batch:batch")
app.command("dungeon.cli.solve:solve")


def main() -> None:
    """Run the command line."""
    commands.run(app, CycloptsError)
