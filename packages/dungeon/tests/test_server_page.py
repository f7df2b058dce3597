"""What the server does for our page: its limits, its explanations, its searches and its files."""

import functools
import json
import multiprocessing.connection
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from pages import Refused, Tab, patient_app
from starlette.testclient import TestClient

from dungeon import (
    Game,
    Rules,
    SaveFolder,
    extensions,
    parse_map,
)
from dungeon.extensions import Look, Recipe, TileDefinition
from dungeon.game import world_of
from dungeon.model.actions import parse_actions
from dungeon.server.routes import hints
from dungeon.solver import solve
from gamerules.requirements import Spend


@pytest.fixture
def maps(tmp_path):
    (folder := tmp_path / "maps").mkdir()
    (folder / "hall.txt").write_text("goal: exit\nmap: @..E")
    return folder


@pytest.fixture
def serve(tmp_path, maps):
    def run(**options):
        return TestClient(patient_app(**{"maps": maps, "saves": tmp_path / "saves", **options}))

    return run


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with TestClient(patient_app(saves=tmp_path_factory.mktemp("saves"), seed=1)) as client:
        yield client


@pytest.fixture
def tab(client):
    return Tab(client)


@pytest.mark.parametrize(
    ("rows", "actions", "mode", "words"),
    [
        ("@kD\nlegend:\nk = key key=1\nD = door key=2", "right right", "standard",
         "It has number 2, and you hold key 1. The key with its number opens it"),
        ("@D", "right", "standard", "It has no number, and you hold no key."),
        ("@GS\nlegend:\nG = switch_door logic=xor", "right", "standard",
         "It opens when exactly one of its switches is on. Switches that are on: 0 of 1."),
        ("@BB", "right", "standard", "The cell beyond it is not free."),
        ("@kk", "right right", "standard", "You leave the key lying. It opens one door"),
        ("@i", "right use:invincibility_potion", "hard", "It does nothing in hard mode."),
        ("@h", "right use:health_potion", "standard", "Nothing happens."),
        ("@E$", "right", "standard", "so reach it last."),
    ],
)  # fmt: skip
def test_what_comes_to_nothing_is_explained(tab, rows, actions, mode, words):
    state = tab.play(f"goal: exit AND treasure\nmap: {rows}", actions, mode)
    assert words in " ".join(state["events"])


@pytest.mark.parametrize("item", ["invincibility_potion", "invisibility_potion", "bomb"])
def test_what_works_needs_no_excuse(tab, item):
    state = tab.play(f"map: @%.\nlegend:\n% = {item}", f"right right+use:{item}")
    assert len(state["events"]) == 1


def test_the_legend_follows_the_rules_and_a_refusal_reads_as_english(serve):
    tab = Tab(serve(rules=Rules(bribe_range=4, bribe_price=3)))
    legend = {entry["type"]: entry["about"] for entry in tab.play("map: @$MA", "")["legend"]}
    assert "Within 4 steps" in legend["mercenary"]
    assert "3 treasure" in legend["mercenary"]
    tab.play("map: @*...A", "right")
    with pytest.raises(Refused, match="the assassin takes a sceptre or the one ring"):
        tab.post("play/act", action="interact:4,0")


def test_a_programs_own_extension_is_painted_explained_and_solved(tab):
    trap = TileDefinition(
        "pit", "^", Look("dot", "#000000"), about="It kills.", on_enter=lambda one: one.hurt(99)
    )
    draft = tab.draft("goal: enemies\nmap: @wX")
    extensions.register("pits", trap, Recipe("sword", Spend("wood")))
    try:
        [entry] = [entry for entry in tab.get("editor/kit")["palette"] if entry["type"] == "pit"]
        assert (entry["about"], entry["family"]) == ("It kills.", "pits")
        assert tab.client.get(f"/sprites/32/{entry['sprite']}.svg").status_code == 200
        state = tab.play("goal: exit\nmap: @^E", "right")
        assert state["death"] == "The pit kills you."
        assert "sword" in [recipe["type"] for recipe in state["recipes"]]
        solved = tab.post("editor/solve", draft, mode="peaceful")
        assert "build:sword" in solved["actions"]
    finally:
        extensions.unregister("pits")
    assert tab.post("editor/solve", draft, mode="peaceful")["verdict"] == "impossible"


def test_following_the_hints_wins(tab):
    state = tab.post("play/new", name="bakery")
    advice = []
    while state["status"] == "playing":
        hint = tab.post("play/hint")
        advice.append(hint["advice"])
        state = tab.post("play/act", action=hint["plan"][0])
    assert state["status"] == "won"
    assert advice[0].endswith(f"This way wins in {len(advice)} actions.")
    assert any(line.startswith("Destroy the spawner at") for line in advice)


@pytest.mark.slow
def test_a_generated_level_is_offered_only_if_the_mode_lets_it_be_won(tab):
    asked = {"difficulty": "easy", "mode": "peaceful"}
    assert tab.post("play/generate", **asked, **{"with": "keys"})["mode"] == "peaceful"
    with pytest.raises(Refused, match="can be won in peaceful mode"):
        tab.post("play/generate", **asked, **{"with": "enemies"})


@pytest.fixture
def tar():
    """A tile on which a search sticks for ever."""
    look = Look("dot", "#000000")
    tile = TileDefinition("tar", "^", look, on_enter=lambda _: threading.Event().wait())
    extensions.register("tar", tile)
    yield
    extensions.unregister("tar")


def test_a_search_stalls_nobody_and_a_newer_edit_kills_it(serve, tar):
    before = set(multiprocessing.active_children())
    with ThreadPoolExecutor(1) as pool, serve() as client:
        designer, other = Tab(client), Tab(client)
        draft = designer.draft("goal: exit\nmap: @^E")
        search = pool.submit(designer.post, "editor/solve", draft)
        while not (children := set(multiprocessing.active_children()) - before):
            assert not wait([search], 0.01).done
        other.post("play/new", name="hall")
        assert other.post("play/act", action="right")["cell"] == [1, 0]
        designer.post("editor/check", draft)
        with pytest.raises(Refused, match="the search was cancelled"):
            search.result()
        assert multiprocessing.connection.wait([children.pop().sentinel], 60)


def test_undo_takes_back_chance_and_a_refusal_adds_no_step(tab):
    start = tab.play("map:\n@#...\n##.Z.\n##...", "")
    first = tab.post("play/act", action="wait")
    with pytest.raises(Refused):
        tab.post("play/act", action="build:bow")
    assert tab.post("play/undo", steps=1) == start
    assert tab.post("play/act", action="wait") == first


def test_a_save_that_another_tab_has_replaced_is_not_replaced_unasked(serve):
    one, two = Tab(client := serve()), Tab(client)
    one.post("play/new", name="hall")
    assert one.post("play/save", name="a")["question"] is None
    two.post("play/load", name="a")
    two.post("play/act", action="right")
    assert two.post("play/save", name="a")["question"] is None
    assert one.post("play/save", name="a")["question"].startswith("Another game is saved")
    assert one.post("play/load", name="a")["cell"] == [1, 0]


@pytest.mark.parametrize(
    ("steps", "setback"),
    [
        ("up", None),
        ("undo up", "has been undone past it"),
        ("shown", "the solver has played"),
        ("right up hint down", "cannot be won"),
        ("right up hint undo", None),
    ],
)
def test_a_game_replaces_its_own_save_unasked_only_if_it_got_further(tab, steps, setback):
    tab.play("goal: boulders\nmap:\n.....\n..B.S\n@....", "right")
    tab.post("play/save", name="own", replace="true")
    for step in steps.split():
        if step in ("undo", "hint"):
            tab.post(f"play/{step}", steps=1)
        else:
            tab.post(
                "play/act", action=step.replace("shown", "up"), shown=json.dumps(step == "shown")
            )
    question = setback and f'Replace the save "own" with a game that {setback}?'
    assert tab.post("play/save", name="own")["question"] == question


def test_a_save_remembers_the_solvers_steps(tab):
    tab.play("goal: exit\nmap: @...E", "")
    tab.post("play/act", action="right", shown="true")
    tab.post("play/save", name="helped")
    for _ in range(2):
        tab.post("play/load", name="helped")
        tab.post("play/act", action="right")
        assert tab.post("play/save", name="helped")["question"] is None
    state = tab.post("play/act", action="right")
    assert (state["status"], state["sinceShown"] > state["undoable"]) == ("won", True)


def test_a_hint_that_decides_nothing_says_so_and_offers_the_way_back(tab, monkeypatch):
    monkeypatch.setattr(hints, "solve", functools.partial(solve, steps=0))
    tab.play("goal: exit\nmap: @..E", "right")
    hint = tab.post("play/hint")
    assert (hint["stuck"], hint["canRetreat"]) == ("No way was found", True)
    assert tab.post("play/retreat")["state"]["cell"] == [0, 0]
    assert tab.post("play/hint")["plan"] == ["right"] * 3


def test_where_no_position_can_be_won_nothing_is_undone(tab):
    tab.play("goal: exit\nmap: @.#E", "right")
    assert tab.post("play/retreat")["stuck"] == "No way back"
    assert tab.get("play")["cell"] == [1, 0]


def test_a_death_that_an_older_release_saved_is_in_view(serve, tmp_path):
    game = Game(parse_map("map: " + "." * 60 + "@A"), "hard", seed=1)
    game.apply("wait")
    world_of(game).events.clear()  # So the save has no killer.
    SaveFolder(tmp_path / "saves").save("old", game)
    state = Tab(serve()).post("play/load", name="old")
    assert (state["death"], state["cell"], state["beyond"]["right"]) == (None, [60, 0], False)


@pytest.mark.slow
def test_every_stuck_game_gets_a_move_or_a_verdict_and_a_way_back(reference, tmp_path):
    lines = (reference / "dungeon" / "stuck-games.jsonl").read_text().splitlines()
    with TestClient(patient_app(saves=tmp_path)) as client:
        for case in map(json.loads, lines):
            tab = Tab(client)
            tab.play(case["map"], " ".join(map(str, parse_actions(case["actions"]))))
            if "plan" not in (hint := tab.post("play/hint")):
                assert hint["stuck"] == "A dead end"
                assert tab.post("play/retreat")["advice"].startswith("Went back")
                assert tab.post("play/hint")["plan"]


def test_past_the_cap_a_new_save_is_refused_but_an_old_one_can_be_replaced(serve):
    tab = Tab(serve(max_saves=2))
    tab.post("play/new", name="hall")
    tab.post("game/new", dungeonName="hall", gameMode="hard")
    tab.post("play/save", name="a")
    tab.post("game/save", name="b")
    for path in ("play/save", "game/save"):
        with pytest.raises(Refused, match="limit of 2 saves"):
            tab.post(path, name="c")
        tab.post(path, name="a")
    assert tab.get("games/all") == ["a", "b"]


def test_games_share_their_map_and_one_that_does_not_fit_is_refused(serve, maps):
    for name in ("big", "other"):
        (maps / f"{name}.txt").write_text("map:\n@" + "#" * 39 + ("\n" + "#" * 40) * 39)
    client = serve(max_megabytes=1)
    tabs = [Tab(client) for _ in range(5)]
    for tab in tabs:
        tab.post("game/new", dungeonName="big", gameMode="hard")
    tabs[0].post("game/save", name="big")
    for tab in tabs[:3]:
        tab.post("game/load", name="big")
    with pytest.raises(Refused, match=r"no room for this game.* 1 MB"):
        tabs[0].post("game/new", dungeonName="other", gameMode="hard")
    assert tabs[0].post("game/tick", movementDirection="None")["dungeonName"] == "big"
    with pytest.raises(Refused, match="no room"):
        tabs[0].post("play/new", name="other")
    assert tabs[0].get("play") is None
