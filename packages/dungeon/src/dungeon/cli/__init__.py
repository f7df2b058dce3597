"""The `dungeon` command. Each subcommand's module is imported only when it runs."""

from importlib.metadata import version

from cyclopts import App, CycloptsError

from gamerules import commands

app = App(
    name="dungeon",
    help="Play, check, draw and solve Dungeon Mania maps.",
    version=lambda: version("gamerules-dungeon"),
)
app.command("dungeon.cli.run:run", help="Take actions on a map and draw the result.")
app.command("dungeon.cli.maps:maps", help="List the built-in maps.")
app.command("dungeon.cli.check:check", help="Report the errors and warnings of map files.")
app.command("dungeon.cli.convert:convert", help="Turn a JSON map into a text picture, or back.")
app.command("dungeon.cli.generate:generate", help="Make a maze.")
app.command("dungeon.cli.render:render", help="Draw a map as an SVG picture.")
app.command("dungeon.cli.play:play", help="Play in the terminal.")
app.command("dungeon.cli.serve:serve", help="Play in the browser, or serve a course front end.")
app.command("dungeon.cli.solve:solve", help="Find a way to win a map, or prove that there is none.")
app.command("dungeon.cli.playtest:playtest", help="Play a map many times and report how it goes.")
app.command(
    "dungeon.cli.batch:batch", help="Answer JSON requests, one a line, from standard input."
)


def main() -> None:
    """Run the command line."""
    commands.run(app, CycloptsError)
