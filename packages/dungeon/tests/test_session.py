import pytest

from dungeon import (
    IllegalArgumentError,
    InvalidActionError,
    Rules,
    Session,
    builtin_maps,
    parse_map,
    save_map,
)

LEVEL = parse_map(
    "goal: exit\nmap:\nE@1....M\nlegend: 1 = wood, wood, treasure, bomb, time_turner, bomb",
    name="shop",
)
# Each is an illegal argument too, which E10 puts second.
SENSELESS = [
    lambda session: session.tick(None, "north"),
    lambda session: session.build("wall"),
    lambda session: session.build("bwo"),
    lambda session: session.interact(999),
    lambda session: session.interact("7"),
    lambda session: session.rewind(0),
]


@pytest.fixture
def session(tmp_path):
    return Session(maps={"shop": LEVEL}, saves=tmp_path, seed=4)


def test_operations_work_by_id_and_return_the_view(session):
    assert session.new_game("Shop", "Peaceful").name == "shop"
    view = session.tick(None, "Right")
    assert (view.buildables, len(session.events)) == (("shield",), 7)
    second_bomb = view.inventory[-1].id
    view = session.tick(second_bomb, "None")
    assert [entity.id for entity in view.entities if entity.type == "bomb"] == [second_bomb]
    [mercenary] = [entity for entity in session.tick().entities if entity.interactable]
    assert not any(entity.interactable for entity in session.interact(mercenary.id).entities)
    assert session.rewind(1).tick == 2


def test_e3_e4_the_two_errors(session):
    session.new_game("shop")
    with pytest.raises(InvalidActionError):
        session.build("shield")
    wood = session.tick(direction="right").inventory[0]
    with pytest.raises(IllegalArgumentError):
        session.tick(wood.id)
    with pytest.raises(InvalidActionError):
        session.tick(999, "left")
    with pytest.raises(IllegalArgumentError):
        session.tick(999, "north")
    assert session.build("shield").inventory[-1].type == "shield"


@pytest.mark.parametrize("operation", SENSELESS)
def test_e10_no_game_and_a_finished_game_come_before_any_other_check(session, operation):
    with pytest.raises(InvalidActionError, match="no game"):
        operation(session)
    session.new_game("shop")
    with pytest.raises(IllegalArgumentError):
        operation(session)
    assert session.tick(direction="left").goals == ""
    with pytest.raises(InvalidActionError, match="won"):
        operation(session)


@pytest.mark.parametrize(
    "operation",
    [
        lambda session: session.new_game("sh0p"),
        lambda session: session.new_game("shop", "easy"),
        lambda session: session.generate((1, 1), (1, 1)),
        lambda session: session.generate((1, 1), (3, 3), "easy"),
        lambda session: session.load_game("never saved"),
    ],
)
def test_e1_e2_e8_a_failed_start_keeps_the_current_game(session, operation):
    view = session.new_game("shop")
    with pytest.raises(IllegalArgumentError):
        operation(session)
    assert session.game.view() == view


def test_e7_e9_e11_saves_are_independent_and_outlive_the_session(session, tmp_path):
    with pytest.raises(InvalidActionError):
        session.save_game("slot")
    session.generate((1, 1), (9, 9), "hard")
    session.save_game("slot")
    session.new_game("shop")
    saved = session.save_game("slot")
    session.tick(direction="right")
    later = Session(saves=tmp_path)
    assert later.all_games() == ("slot",)
    assert later.load_game("slot") == saved


def test_maps_come_from_a_folder_and_never_from_outside_it(tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    for path in (folder / "#a.json", folder / "b.txt", tmp_path / "outside.json"):
        save_map(LEVEL, path)
    (folder / "broken.json").write_text("{")
    (folder / "link.json").symlink_to(tmp_path / "outside.json")
    session = Session(maps=folder)
    assert session.map_names() == ("#a", "b", "broken")
    assert session.new_game("#a").name == "#a"
    for name in ("../outside", "link", "broken"):
        with pytest.raises(IllegalArgumentError):
            session.new_game(name)
    with pytest.raises(IllegalArgumentError, match="no such folder"):
        Session(maps=tmp_path / "none")


def test_the_built_in_maps_are_the_default():
    assert Session().map_names() == builtin_maps()
    assert Session(rules=Rules(player_health=3)).new_game("first-steps").health == 3
