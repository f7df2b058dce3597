"""SVG pictures, from Python and from `dungeon render`."""

import re
from xml.etree import ElementTree

import attrs
import pytest

from dungeon import (
    EntityType,
    Game,
    IllegalArgumentError,
    InvalidActionError,
    Map,
    Placement,
    builtin_map,
    builtin_maps,
    generate_maze,
    parse_map,
)
from dungeon.pictures import render_svg

SVG = "{http://www.w3.org/2000/svg}"


def game_on(row, legend="", actions=""):
    text = f"goal: exit\nmap:\n  {row}\n" + (f"legend:\n  {legend}\n" if legend else "")
    game = Game(parse_map(text), "peaceful", seed=0)
    game.play(actions)
    return game


def drawn(svg):
    """Return the type, cell and element of each sprite, back to front."""
    found = []
    for group in ElementTree.fromstring(svg).iterfind(".//*[@data-type]"):
        x, y = map(int, re.findall(r"\d+", group.get("transform")))
        found.append((group.get("data-type"), (x // 32, y // 32), group))
    return found


def part(svg, name):
    return ElementTree.fromstring(svg).find(f".//*[@class='{name}']")


def walls(svg):
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", part(svg, "walls").get("d"))
    return {
        ((int(x) + along) // 32, int(y) // 32)
        for x, y, length in runs
        for along in range(0, int(length), 32)
    }


@pytest.mark.parametrize("name", builtin_maps())
def test_every_entity_is_drawn_in_its_cell_with_a_sprite_from_the_same_file(name):
    game = Game(builtin_map(name), seed=0)
    svg = render_svg(game)
    things = [(e.shown_type, e.cell) for e in game.entities(walls=False) if e.type != "wire"]
    assert sorted((kind, cell) for kind, cell, _ in drawn(svg)) == sorted(things)
    assert walls(svg) == {wall.cell for wall in game.entities("wall")}
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) == set(
        re.findall(r' id="(.+?)"', svg)
    )


def test_no_two_types_look_alike():
    details = {"door": {"key": 1}, "key": {"key": 1}, "swamp_tile": {"movement_factor": 2}}
    kinds = [kind for kind in EntityType if kind not in ("older_player", "wall", "wire")]
    placed = [Placement(kind, (x, 0), **details.get(kind, {})) for x, kind in enumerate(kinds)]
    svg = render_svg(Game(Map(len(kinds), 1, placed), seed=0))
    sprites = ElementTree.fromstring(svg).iterfind(f"{SVG}defs/{SVG}g/{SVG}g")
    assert len({ElementTree.tostring(sprite) for sprite in sprites}) == len(kinds)


@pytest.mark.parametrize(
    ("row", "actions", "sprite"),
    [
        ("@*D.", "right,right,right", "door_open"),
        ("@BSL", "right", "light_bulb_on"),
        ("@BSG", "right", "switch_door_open"),
        ("@BS", "right", "switch_on"),
        ("@$..M", "right,interact:3,0", "ally"),
        ("@t..", "right,right,right,rewind:2", "older_player"),
    ],
)
def test_a_change_of_state_shows(row, actions, sprite):
    assert f"#dungeon-{sprite}" not in render_svg(game_on(row))
    assert f"#dungeon-{sprite}" in render_svg(game_on(row, actions=actions))


def test_keys_share_a_colour_with_their_doors_and_portals_with_their_partners():
    legend = "a = key key=1\n  1 = door key=1\n  2 = door key=2\n  P = portal colour=mauve"
    svg = render_svg(game_on("@a12PP", legend))
    colours = {cell[0]: group.get("color") for _, cell, group in drawn(svg)}
    assert colours[1] == colours[2] != colours[3]
    assert colours[4] == colours[5] is not None


def test_the_player_stands_in_front_and_bombed_walls_are_gone():
    assert [kind for kind, _, _ in drawn(render_svg(game_on("@~", actions="right")))][
        -1
    ] == "player"
    assert walls(render_svg(game_on("@BSb#.#", actions="right"))) == {(6, 0)}


def test_names_stay_text():
    name = '</title><script>alert("&")</script>\x1b\x00'
    level = Map(
        3, 1, [Placement("player", (0, 0)), Placement("portal", (1, 0), colour="<b a='\">")]
    )
    root = ElementTree.fromstring(render_svg(Game(attrs.evolve(level, name=name), seed=0)))
    assert root.find(f"{SVG}title").text.startswith('</title><script>alert("&")</script>\\x1b\\x00')
    assert "<b a='\"> portal at 1,0" in [title.text for title in root.iter(f"{SVG}title")]
    assert not [element for element in root.iter() if element.tag in (f"{SVG}script", f"{SVG}b")]


def test_a_notebook_gets_the_same_picture():
    game = game_on("@.E")
    assert game._repr_svg_() == render_svg(game)


def test_a_large_map_gets_smaller_cells_unless_a_size_is_given():
    game = Game(generate_maze(seed=0), seed=0)
    assert ElementTree.fromstring(render_svg(game)).get("width") == "1250"
    assert ElementTree.fromstring(render_svg(game, cell_size=40)).get("width") == "2000"
    with pytest.raises(IllegalArgumentError, match="1 pixel"):
        render_svg(game, cell_size=0)


def test_a_route_has_its_steps_jumps_and_deeds_and_leaves_the_game_alone():
    game = game_on("@hP#PE")
    svg = render_svg(game, route="left,right,use:health_potion,right,right")
    lines = [path for path in part(svg, "route") if path.get("stroke")]
    assert [(line.get("d"), "stroke-dasharray" in line.attrib) for line in lines] == [
        ("M16 20L48 20", False),
        ("M48 20L80 20", False),
        ("M80 20L144 20", True),
        ("M144 20L176 20", False),
    ]
    assert part(svg, "deed").find(f"{SVG}title").text == "3: use:health_potion"
    assert game == game_on("@hP#PE")


def test_a_route_that_cannot_be_taken_is_refused():
    with pytest.raises(InvalidActionError):
        render_svg(game_on("@.E"), route=["build:bow"])


def test_the_command_writes_or_prints_the_picture(cli, tmp_path):
    game = Game(builtin_map("first-steps"), seed=0)
    assert cli("render", "first-steps", "-o", tmp_path / "a.svg") == (0, "", "")
    assert (tmp_path / "a.svg").read_text() == render_svg(game)
    game.play("right,right")
    assert cli("render", "first-steps", "--actions", "right,right").out == render_svg(game)


def test_the_command_draws_a_solution_or_says_why_not(cli, tmp_path):
    file = tmp_path / "hall.txt"
    file.write_text("goal: exit\nmap: @.E")
    assert len(part(cli("render", file, "--solution").out, "route")) == 4
    file.write_text("goal: exit\nmap: @#E")
    status, out, err = cli("render", file, "--solution")
    assert (status, part(out, "route")) == (0, None)
    assert "no route to draw: impossible" in err


@pytest.mark.parametrize(
    ("name", "cause"), [("a.png", "SVG goes in a .svg file"), ("missing/a.svg", "cannot write")]
)
def test_the_command_refuses_a_file_that_it_cannot_make(cli, tmp_path, name, cause):
    status, _, err = cli("render", "first-steps", "-o", tmp_path / name)
    assert status == 2
    assert cause in err
    assert not list(tmp_path.iterdir())
