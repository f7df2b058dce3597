import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import (
    BadFileError,
    Logic,
    Map,
    Placement,
    builtin_map,
    builtin_maps,
    format_map,
    load_map,
    parse_map,
    save_map,
)
from gamerules.requirements import AllOf, AnyOf, Has

CLEAN = """\
version: 1
goal: exit AND (treasure OR boulders)

map:
  @k1$E
  .2PP~

legend:
  @ = player
  k = key key=7
  1 = door key=7
  2 = switch logic=xor, boulder
  P = portal colour="bleu pâle"
"""

cells = st.tuples(st.integers(0, 3), st.integers(0, 3))
placements = st.one_of(
    st.builds(Placement, st.sampled_from(["wall", "spider", "treasure", "light_bulb"]), cells),
    st.builds(
        Placement, st.sampled_from(["door", "key"]), cells, key=st.none() | st.integers(-3, 3)
    ),
    st.builds(
        Placement,
        st.just("portal"),
        cells,
        colour=st.none() | st.text(st.characters(codec="utf-8"), max_size=4),
    ),
    st.builds(Placement, st.just("swamp_tile"), cells, movement_factor=st.integers(1, 3)),
    st.builds(Placement, st.just("bomb"), cells, logic=st.sampled_from(Logic)),
)
goals = st.recursive(
    st.sampled_from(["exit", "enemies", "boulders", "treasure"]).map(Has),
    lambda parts: st.lists(parts, max_size=3).map(AllOf) | st.lists(parts, max_size=3).map(AnyOf),
    max_leaves=6,
)


@given(st.lists(placements), cells, st.none() | goals, st.sampled_from(["text", "json"]), st.data())
def test_either_form_loses_nothing(others, entry, goal, form, data):
    entities = data.draw(st.permutations([Placement("player", entry), *others]))
    level = Map(5, 4, entities, goal)
    assert parse_map(format_map(level, form)) == level


def test_a_map_with_more_kinds_of_cell_than_letters_loses_nothing():
    keys = [Placement("key", (n % 20, n // 20), key=n) for n in range(400)]
    level = Map(20, 20, [*keys, Placement("player", (0, 0))])
    assert parse_map(format_map(level)) == level


def test_the_picture_legend_and_goal_are_read():
    level = parse_map(CLEAN)
    assert (level.width, level.height) == (5, 2)
    assert level.goal == Has("exit") & (Has("treasure") | Has("boulders"))
    assert level.entities[5:] == (
        Placement("switch", (1, 1), logic="xor"),
        Placement("boulder", (1, 1)),
        Placement("portal", (2, 1), colour="bleu pâle"),
        Placement("portal", (3, 1), colour="bleu pâle"),
        Placement("swamp_tile", (4, 1), movement_factor=2),
    )


def test_an_order_makes_some_entities_older():
    level = parse_map("map: @#.#M\norder: 4,0 3,0-1,0")
    assert [each.cell[0] for each in level.entities] == [4, 3, 1, 0]


def test_a_map_in_reading_order_is_written_with_no_order():
    assert format_map(parse_map("map: @#")) == (
        "version: 1\n\nmap:\n  @#\n\nlegend:\n  @ = player\n  # = wall\n"
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", " \t\r\n").encode(),
        CLEAN.replace("\n", "\r").replace("  ", "\t").encode(),
        CLEAN.replace("â", "a\u0302").encode(),
        CLEAN.replace("goal:", "; a comment\nGoal :").replace("AND", "and").encode(),
        CLEAN.replace("door key=7", 'DOOR Key = "7"').replace("key=7", "key=7.0").encode(),
        CLEAN.replace("version: 1\n", "").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_map(tmp_path, content):
    (tmp_path / "level.txt").write_bytes(content)
    assert load_map(tmp_path / "level.txt") == parse_map(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 3", "line 1: version 3 is from a newer release"),
        ("legend:", "legned:", 'line 8: unknown section "legned"; did you mean "legend"?'),
        ("version: 1", "goal: exit", 'line 2: a second "goal:" section'),
        ("version: 1", "###", 'line 1: expected a section, such as "map:"'),
        ("(treasure OR boulders)", "treasure OR boulders", "line 2: the goal mixes AND with OR"),
        ("boulders)", "boulders", "line 2: the goal leaves a bracket open"),
        ("(treasure", "treasure)", "line 2: the goal closes a bracket"),
        ("exit AND", "exit", "line 2: expected goals joined by AND or OR"),
        ("1$E", "1?E", 'line 5, column 6: "?" is not in the legend'),
        (".2PP~", ".2PP", "line 6: this row is 4 wide and the first is 5"),
        (".2PP~", "@2PP~", "line 6, column 3: a second player"),
        ("@k1", ".k1", "line 5: the picture has no player"),
        ("door key=7", "dor key=7", 'line 11: unknown entity type "dor"; did you mean "door"?'),
        ("door key=7", "door kee=7", 'line 11: a door has no "kee", only "key"'),
        ("door key=7", "door key=3.7", 'line 11: expected a whole number, got "3.7"'),
        ("door key=7", "door key 7", "line 11: expected a meaning like"),
        ("@ = player", "k = wall", 'line 10: "k" is already in the legend'),
        ("@ = player", "ab = wall", "line 9: expected one character"),
        ("legend:", "order: 0,1\nlegend:", "line 8: the order names 0,1, where no entity is left"),
        ("legend:", "order: 0,0-1,1\nlegend:", "line 8: expected a cell like 3,1 or a straight"),
    ],
)
def test_a_fault_gives_its_place_and_cause(old, new, message):
    with pytest.raises(BadFileError) as caught:
        parse_map(CLEAN.replace(old, new))
    assert str(caught.value).startswith(message)


def test_the_content_decides_the_form_whatever_the_name(tmp_path):
    (tmp_path / "text.json").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "json.txt").write_text(format_map(parse_map(CLEAN), "json"))
    assert load_map(tmp_path / "text.json") == load_map(tmp_path / "json.txt") == parse_map(CLEAN)


def test_warnings_give_the_line_and_column():
    [warning] = parse_map("map:\n  @.P").warnings
    assert warning.place == "line 2, column 5"


@given(st.integers(0, len(CLEAN)), st.integers(0, 5), st.text('@#(),:;="\\\n 0-é\0', max_size=3))
def test_a_mutated_map_loads_or_raises_our_error(at, cut, inserted):
    try:
        level = parse_map(CLEAN[:at] + inserted + CLEAN[at + cut :])
    except BadFileError as error:
        assert error.faults
    else:
        assert parse_map(format_map(level)) == level


@pytest.mark.parametrize("name", builtin_maps())
def test_a_built_in_map_saves_in_the_form_that_the_name_asks_for(tmp_path, name):
    for suffix, opening in ((".JSON", "{"), (".txt", "; ")):
        path = tmp_path / f"copy{suffix}"
        save_map(builtin_map(name), path)
        assert path.read_text(encoding="utf-8").startswith(opening)
        assert load_map(path) == builtin_map(name.upper())
