"""Serving a course client's folder."""

import json
from xml.etree import ElementTree

import pytest
from starlette.testclient import TestClient

from dungeon import EntityType, IllegalArgumentError, Rules
from dungeon.server import create_app

APP = {"index.html": "<html><head></HEAD><body>", "main.js": "let a;\r\n", "main.css": "p {}"}
SKIN = {
    "game": {"resolution_px": 32.0, "background_image": {"images/a.png": 0.25, "images/b.png": 1}},
    "entities": {
        "mercenary": "images/a.png",
        "boulder": "images/b.png",
        "door_unlocked": "images/c.png",
        "switch_door_unlocked": "images/d.png",
    },
}
RESOURCES = {
    **{f"app/{name}": text for name, text in APP.items()},
    "skins/default.json": "\ufeff" + json.dumps(SKIN),
    "languages/en_US.json": '{"main_menu": {"title": "Mine", "font": "a.ttf"}}',
    "fonts/a.ttf": "their font",
    "images/a.png": "their image",
    "dungeons/theirs.json": '{"entities": [{"type": "player", "x": 0, "y": 0}]}',
    "dungeons/odd.json": '{"entities": [{"type": "player", "x": "<img src=x>", "y": 0}]}',
    ".git/config": "secret",
}


@pytest.fixture
def serve(tmp_path):
    def run(files, **options):
        for name, text in files.items():
            file = tmp_path / "client" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        return TestClient(
            create_app(client=tmp_path / "client", saves=tmp_path / "saves", **options)
        )

    return run


@pytest.mark.parametrize("files", [RESOURCES, APP], ids=["resources", "three files"])
def test_the_client_is_served_as_it_is_but_for_the_repair(serve, files):
    client = serve(files)
    for path in ("/", "/app"):
        assert client.get(path, follow_redirects=False).headers["location"] == "/app/"
    page = client.get("/app/").text
    before, _, rest = page.partition("<script>")
    script, _, after = rest.partition("</script>\n")
    assert (before + after, "MutationObserver" in script) == (APP["index.html"], True)
    assert client.get("/app/index.html").text == page
    assert client.get("/app/main.js").text == APP["main.js"]
    assert client.get("/app/main.css").headers["content-type"].startswith("text/css")


def test_a_skin_keeps_what_it_has_and_borrows_or_generates_the_rest(serve):
    client = serve(RESOURCES)
    skin = client.get("/skins/default.json").json()
    assert SKIN["game"].items() <= skin["game"].items()
    assert SKIN["entities"].items() <= skin["entities"].items()
    borrowed = ("enemies", "boulders", "door_open", "switch_door_open")
    assert [skin["entities"][name] for name in borrowed] == list(SKIN["entities"].values())
    assert (
        ElementTree.fromstring(client.get("/" + skin["entities"]["none"]).text).get("width") == "32"
    )
    assert client.get("/images/a.png").text == "their image"


def test_with_no_skin_every_name_that_a_view_or_a_goal_can_hold_has_an_image(serve):
    client = serve(APP)
    skin = client.get("/skins/default.json").json()
    names = {*EntityType} - {"light_bulb"} | {"light_bulb_on", "light_bulb_off", "door_open"}
    assert skin["entities"].keys() == names | {"switch_door_open", "enemies", "boulders", "none"}
    backgrounds = [skin[screen]["background_image"] for screen in ("main_menu", "game")]
    for path in [*skin["entities"].values(), *backgrounds, skin["game"]["item_box"]]:
        image = client.get(f"/{path}")
        assert image.headers["content-type"] == "image/svg+xml"
        assert len(ElementTree.fromstring(image.text)) == 1


def test_a_language_is_filled_in_and_each_font_that_it_names_loads(serve):
    client = serve(RESOURCES)
    language = client.get("/languages/en_US.json").json()
    assert (language["main_menu"]["title"], language["game"]["save"]) == ("Mine", "Save")
    assert client.get("/fonts/a.ttf").text == "their font"
    assert client.get("/fonts/" + language["game"]["font"]).content.startswith(b"\0\1\0\0")
    assert client.get("/fonts/other.ttf").status_code == 404


def test_the_maps_are_the_clients_own_or_else_the_built_in_ones(serve):
    assert "first-steps" in serve(APP).get("/api/dungeons/").json()["result"]
    assert serve(RESOURCES).get("/api/dungeons/").json()["result"] == ["odd", "theirs"]


def test_no_markup_reaches_a_client_that_would_not_escape_it(serve):
    client = serve(RESOURCES)
    message = client.post("/api/game/new/?dungeonName=odd&gameMode=hard").json()["errorMessage"]
    assert "\u2039img src=x\u203a" in message
    client.post("/api/game/new/?dungeonName=theirs&gameMode=hard")
    for name in ("<img src=x>-1", "theirs-1"):
        assert not client.post("/api/game/save/", params={"name": name}).json()["isError"]
    assert client.get("/api/games/all/").json()["result"] == ["theirs-1"]


@pytest.mark.parametrize(
    "path",
    [
        "/%2e%2e/secret.txt",
        "/app/..%2f..%2fsecret.txt",
        "/fonts/..%5c..%5csecret.txt",
        "/%2f{outside}/secret.txt",
        "/images/link.png",
        "/linked/secret.txt",
        "/loop",
        "/.git/config",
        "/images/",
        "/a%00",
        "/" + "a" * 300,
        "/sprites/0/player.svg",
    ],
    ids=lambda path: path[:40],
)
def test_nothing_outside_the_folder_or_hidden_in_it_is_served(serve, tmp_path, path):
    client = serve(RESOURCES)
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "client/images/link.png").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "client/linked").symlink_to(tmp_path)
    (tmp_path / "client/loop").symlink_to("loop")
    assert client.get(path.format(outside=tmp_path)).status_code == 404


def test_skins_and_maps_behind_a_link_that_leads_out_are_not_read(serve, tmp_path):
    (tmp_path / "client").mkdir()
    (tmp_path / "default.json").write_text('{"secret": 1}')
    for name in ("skins", "dungeons"):
        (tmp_path / "client" / name).symlink_to(tmp_path)
    client = serve(APP)
    assert "secret" not in client.get("/skins/default.json").json()
    assert "default" not in client.get("/api/dungeons/").json()["result"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"main.js": ""}, "no index.html"),
        ({**APP, "skins/default.json": "{"}, "skins/default.json: line 1"),
        ({**APP, "languages/en_US.json": "[]"}, "languages/en_US.json: expected an object"),
    ],
)
def test_a_folder_that_cannot_work_is_refused_at_the_start(serve, files, cause):
    with pytest.raises(IllegalArgumentError, match=cause):
        serve(files)


def test_portals_get_the_skins_colours_and_the_player_a_health_bar(serve):
    colours = "".join(f"\n{n} = portal colour={c}" for n, c in enumerate(["red", "BLUE", "pink"]))
    skin = {"entities": {"portal_RED": "images/a.png", "portal_blue": "images/b.png"}}
    client = serve(
        {
            **APP,
            "skins/default.json": json.dumps(skin),
            "dungeons/doors.txt": f"map: @M#012\nlegend:{colours}",
        },
        rules=Rules(anduril_chance=0, mercenary_armour_chance=0),
    )
    view = client.post("/api/game/new/?dungeonName=doors&gameMode=standard").json()["result"]
    assert [each["type"] for each in view["entities"][3:]] == [
        "portal_RED",
        "portal_blue",
        "portal",
    ]
    [bar] = view["animations"]
    assert bar["entityId"] == view["entities"][0]["id"]
    assert bar["queue"] == ["healthbar set 1", "healthbar tint 0x00ff00"]
    view = client.post("/api/game/tick/?movementDirection=None").json()["result"]
    assert view["animations"][0]["queue"] == ["healthbar set 0.87", "healthbar tint 0x42ff00"]


@pytest.mark.parametrize(("attack", "tint"), [(50, "0xffff00"), (75, "0xff8000")])
def test_the_health_bar_turns_yellow_and_then_red(serve, attack, tint):
    rules = Rules(spider_attack=attack, player_attack=9, anduril_chance=0)
    client = serve({**APP, "dungeons/web.txt": "map:\n@\n%\nlegend:\n% = spider"}, rules=rules)
    client.post("/api/game/new/?dungeonName=web&gameMode=standard")
    view = client.post("/api/game/tick/?movementDirection=None").json()["result"]
    assert view["animations"][0]["queue"][1] == f"healthbar tint {tint}"
