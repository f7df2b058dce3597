"""The course's routes, sessions, and who may use them."""

import re
import time

import pytest
from starlette.testclient import TestClient

from dungeon import Session, parse_map
from dungeon.server import create_app

ILLEGAL, INVALID = "IllegalArgumentException", "InvalidActionException"
ROWS = {
    "#a-b": "@%...M#E\nlegend:\n  % = health_potion, treasure, wood, arrow, arrow, arrow",
    "hall": "@s.E",
    "a b+c": "@BSX",
    "clock": "@t$.E",
    "doom": "@AE",
    "<b>": "@E",
    "a&b": "@E",
}
MAPS = {name: parse_map(f"goal: exit\nmap: {row}", name=name) for name, row in ROWS.items()}


@pytest.fixture
def serve(tmp_path):
    return lambda **options: create_app(**{"maps": MAPS, "saves": tmp_path, "seed": 1, **options})


@pytest.fixture
def client(serve):
    return TestClient(serve())


def ask(client, path, method="POST", **headers):
    reply = client.request(method, path, json={} if method == "POST" else None, headers=headers)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "application/json")
    return reply.json()


def result(client, path, method="POST", **headers):
    body = ask(client, path, method, **headers)
    assert body == {"result": body.get("result"), "isError": False}
    return body["result"]


def refusal(client, path, method="POST", **headers):
    body = ask(client, path, method, **headers)
    assert body.keys() == {"errorTitle", "errorMessage", "isError"}
    assert body["isError"] is True
    return body["errorTitle"]


def start(client, name="hall", mode="standard"):
    return result(client, f"/api/game/new/?dungeonName={name}&gameMode={mode}")


def move(client, way="Right"):
    return result(client, f"/api/game/tick/?movementDirection={way}")


def first(things, kind):
    return next((thing for thing in things if thing["type"] == kind), None)


def cell(view, kind="player"):
    position = first(view["entities"], kind)["position"]
    return position["x"], position["y"]


def test_the_requests_of_a_course_client_in_their_recorded_order(client):
    for path in ("/app/", "/app/main.css", "/app/main.js"):
        assert client.get(path).status_code == 200
    assert result(client, "/api/localisation/current/", "GET") == "en_US"
    assert result(client, "/api/skin/current/", "GET") == "default"
    assert "player" in client.get("/skins/default.json").json()["entities"]
    font = client.get("/languages/en_US.json").json()["game"]["font"]
    assert client.get(f"/fonts/{font}").status_code == 200
    assert result(client, "/api/gamemode/", "GET") == ["standard", "peaceful", "hard"]
    assert result(client, "/api/dungeons/", "GET") == ["#a-b", "a b+c", "clock", "doom", "hall"]
    assert start(client, "%23a-b")["dungeonName"] == "#a-b"
    view = move(client)
    potion = first(view["inventory"], "health_potion")["id"]
    view = result(client, f"/api/game/tick/?itemUsed={potion}&movementDirection=None")
    assert (first(view["inventory"], "health_potion"), view["buildables"]) == (None, ["bow"])
    assert first(result(client, "/api/game/build/?buildable=bow")["inventory"], "bow")
    mercenary = first(view["entities"], "mercenary")["id"]
    view = result(client, f"/api/game/interact/?entityId={mercenary}")
    assert first(view["entities"], "mercenary")["isInteractable"] is False
    saved = result(client, "/api/game/save/?name=%23a-b-1798198445342")
    maze = result(
        client,
        "/api/game/new/generate/?xStart=7&yStart=13&xEnd=45&yEnd=29"
        "&startX=7&startY=13&endX=45&endY=29&gameMode=standard",
    )
    assert (cell(maze), cell(maze, "exit"), maze["goals"]) == ((7, 13), (45, 29), ":exit")
    assert result(client, "/api/games/all/", "GET") == ["#a-b-1798198445342"]
    assert result(client, "/api/game/load/?name=%23a-b-1798198445342") == saved


def test_the_recording_itself_replays(reference, tmp_path):
    text = (reference / "dungeon" / "HTTP-API.md").read_text(encoding="utf-8")
    recording = re.search(r"Requests as recorded.*?```\n(.*?)```", text, re.S)[1]
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "en_US.json").write_text('{"game": {"font": "a.ttf"}}')
    for name in ("index.html", "main.js", "main.css"):
        (tmp_path / name).write_text("")
    client = TestClient(create_app(maps=MAPS, saves=tmp_path / "saves", client=tmp_path))
    # The recording's ids were its stub's, and it loads a save from an earlier day.
    ids = {"=i1": "=e1", "=m%201": "=e7", "1636000000000": "1798198445342"}
    sent = 0
    for method, *paths in map(str.split, recording.splitlines()):
        for path in (path for path in paths if path.startswith("/")):
            for theirs, ours in ids.items():
                path = path.replace(theirs, ours)
            if path.startswith("/api/"):
                last = result(client, path, method)
            else:
                assert client.get(path).status_code == 200
            sent += 1
    assert sent == 19
    assert [item["type"] for item in last["inventory"]] == ["bow"]
    assert first(last["entities"], "mercenary")["isInteractable"] is False


def test_a_misspelt_item_parameter_is_refused_and_no_tick_passes(client):
    start(client)
    reply = client.post("/api/game/tick/?movementDirection=Right&itemused=e1").json()
    assert reply["errorMessage"] == 'unknown parameter "itemused"; did you mean "itemUsed"?'
    assert move(client)["entities"][0]["position"]["x"] == 1


def test_the_view_is_exact(client):
    def entity(number, kind, layer, interactable=False):
        at = {"x": number, "y": 0, "layer": layer}
        return {"id": f"e{number}", "type": kind, "position": at, "isInteractable": interactable}

    view = start(client, "a+b%2Bc")
    assert [each["entityId"] for each in view.pop("animations")] == ["e0"]
    assert view == {
        "dungeonId": "dungeon-1",
        "dungeonName": "a b+c",
        "entities": [
            entity(0, "player", 100),
            entity(1, "boulder", 2),
            entity(2, "switch", 1),
            entity(3, "zombie_toast_spawner", 1, True),
        ],
        "inventory": [],
        "buildables": [],
        "goals": ":exit",
    }
    assert start(client)["entities"][1] == entity(1, "sword", 25)
    assert move(client)["inventory"] == [{"id": "e1", "type": "sword"}]
    assert start(client, "doom")["entities"][1] == entity(1, "assassin", 50, True)


def test_a_bump_is_no_error_a_win_has_no_goals_and_a_loss_has_no_player(client):
    start(client)
    assert cell(move(client, "uP")) == (0, 0)
    assert [move(client)["goals"] for _ in range(3)] == [":exit", ":exit", ""]
    assert refusal(client, "/api/game/tick/?movementDirection=Left") == INVALID
    start(client, "doom")
    lost = move(client, "None")
    assert (first(lost["entities"], "player"), lost["goals"]) == (None, ":exit")


def test_ids_stay_unique_after_a_rewind(client):
    start(client, "clock")
    for _ in range(3):
        move(client)
    view = result(client, "/api/game/rewind/?ticks=5")
    assert (cell(view), cell(view, "older_player")) == ((3, 0), (0, 0))
    ids = [thing["id"] for thing in view["entities"] + view["inventory"]]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("new/?dungeonName=nowhere&gameMode=standard", ILLEGAL),
        ("new/?dungeonName=hall&gameMode=easy", ILLEGAL),
        ("new/?dungeonName=hall", ILLEGAL),
        ("new/generate/?xStart=3&yStart=3&xEnd=3&yEnd=3&gameMode=hard", ILLEGAL),
        ("new/generate/?xStart=x&yStart=3&xEnd=5&yEnd=5&gameMode=hard", ILLEGAL),
        ("tick/", ILLEGAL),
        ("tick/?movementDirection=North", ILLEGAL),
        ("tick/?movementDirection=None&itemUsed=e1", ILLEGAL),
        ("tick/?movementDirection=Right&itemUsed=i1", INVALID),
        ("build/?buildable=sword", ILLEGAL),
        ("build/?buildable=bow", INVALID),
        ("interact/?entityId=m%201", ILLEGAL),
        ("rewind/?ticks=0", ILLEGAL),
        ("rewind/?ticks=1.5", ILLEGAL),
        ("rewind/?ticks=" + "9" * 5000, ILLEGAL),
        ("rewind/?ticks=1", INVALID),
        ("save/", ILLEGAL),
        ("load/?name=%FF%00", ILLEGAL),
        ("fly/", ILLEGAL),
    ],
    ids=lambda value: value[:60],
)
def test_a_refusal_has_its_title_and_changes_nothing(client, path, title):
    start(client)
    before = move(client)
    assert refusal(client, f"/api/game/{path}") == title
    assert result(client, "/api/game/save/?name=after") == before


@pytest.mark.parametrize(
    "path",
    [
        "tick/?movementDirection=North",
        "build/?buildable=wall",
        "interact/?entityId=x",
        "rewind/?ticks=0",
        "save/?name=a",
    ],
)
def test_with_no_game_an_action_is_invalid_before_it_is_illegal(client, path):
    assert refusal(client, f"/api/game/{path}") == INVALID


def test_a_get_never_acts(client):
    start(client)
    assert refusal(client, "/api/game/tick/?movementDirection=Right", "GET") == ILLEGAL
    assert cell(move(client, "None")) == (0, 0)


def test_a_fault_of_ours_is_logged_and_still_has_status_200(client, monkeypatch, caplog):
    monkeypatch.setattr(Session, "all_games", lambda _: 1 / 0)
    assert refusal(client, "/api/games/all/", "GET") == INVALID
    assert "ZeroDivisionError" in caplog.text


def test_a_save_outlives_the_server_and_stays_in_its_folder(serve, tmp_path):
    before, after = (TestClient(serve(saves=tmp_path / "saves")) for _ in range(2))
    start(before)
    move(before)
    saved = result(before, "/api/game/save/?name=../../%3Cb%3E:%C3%A9")
    assert result(after, "/api/games/all/", "GET") == ["../../<b>:\u00e9"]
    assert result(after, "/api/game/load/?name=../../%3Cb%3E:%C3%A9") == saved
    assert [file.parent.name for file in tmp_path.rglob("*.json")] == ["saves"]


def test_the_cookie_is_strict_and_never_of_the_visitors_choosing(client):
    cookie = client.get("/api/gamemode/").headers["set-cookie"]
    assert set(cookie.lower().split("; ")[1:]) == {"path=/", "httponly", "samesite=strict"}
    assert "set-cookie" not in client.get("/api/gamemode/").headers
    name = cookie.partition("=")[0]
    reply = client.get("/api/gamemode/", headers={"cookie": f"{name}=mine"})
    assert reply.cookies[name] != "mine"


def test_past_the_cap_the_longest_idle_game_goes_but_onlookers_cost_none(serve):
    app = serve(max_games=2)
    one, two, three = (TestClient(app) for _ in range(3))
    start(one)
    start(two)
    for _ in range(5):
        result(TestClient(app), "/api/dungeons/", "GET")
    move(one)
    start(three)
    assert refusal(two, "/api/game/tick/?movementDirection=Up") == INVALID
    assert (cell(move(one)), cell(move(three))) == ((2, 0), (1, 0))


def test_a_game_expires_only_when_idle(serve, monkeypatch):
    clock, skipped = time.monotonic, 0
    monkeypatch.setattr(time, "monotonic", lambda: clock() + skipped)
    client = TestClient(serve(idle_seconds=1000))
    start(client)
    for x in (1, 2):
        skipped += 900
        assert cell(move(client)) == (x, 0)
    skipped += 1001
    assert refusal(client, "/api/game/tick/?movementDirection=Up") == INVALID


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://testserver:81"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site"},
        {"host": "other.example"},
        {"host": "localhost.other.example", "origin": "http://localhost.other.example"},
    ],
)
def test_other_sites_cannot_act(client, headers):
    start(client)
    assert refusal(client, "/api/game/tick/?movementDirection=Right", **headers) == INVALID
    assert "access-control-allow-origin" not in client.options("/api/game/tick/").headers
    assert cell(move(client, "None")) == (0, 0)


@pytest.mark.parametrize("host", ["localhost:4568", "127.0.0.1", "[::1]:80", "games.example"])
def test_our_own_names_are_answered(serve, host):
    client = TestClient(serve(hosts=["Games.example"]))
    assert result(client, "/api/skin/current/", "GET", host=host, origin=f"http://{host}")
    assert client.get("/app/", headers={"host": "other.example"}).status_code == 403


def test_a_maps_folder_gives_its_own_maps_only(serve, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "inside.txt").write_text("map: @.")
    (tmp_path / "maps" / "broken.json").write_text("{")
    (tmp_path / "outside.txt").write_text("map: @.")
    (tmp_path / "maps" / "link.txt").symlink_to(tmp_path / "outside.txt")
    client = TestClient(serve(maps=tmp_path / "maps"))
    assert result(client, "/api/dungeons/", "GET") == ["broken", "inside"]
    assert start(client, "inside")["goals"] == ":none"
    for name in ("link", "../outside", "broken"):
        assert refusal(client, f"/api/game/new/?dungeonName={name}&gameMode=hard") == ILLEGAL
