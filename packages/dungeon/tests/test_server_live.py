"""`dungeon serve` as a process on loopback, with a course client and with a crowd."""

import re
import signal
import socket
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

CROWD = 50
MAPS = {
    "hall": "@s..E",
    **{f"lane-{number}": "." * number + "@" + "." * 30 + "E" for number in range(CROWD)},
}
# It does what a course client does where that needs our help.
MOCK_CLIENT = """
const json = async (path, method) => (await fetch(path, { method })).json();
(async () => {
  const skin = await json("/skins/default.json");
  const language = await json("/languages/en_US.json");
  await new FontFace("game", `url(/fonts/${language.game.font})`).load();
  const modes = (await json("/api/gamemode/")).result.map((mode) => `<option>${mode}</option>`);
  document.body.innerHTML = `<select><datalist>${modes.join("")}</datalist></select><button>OK`;
  document.querySelector("button").onclick = async () => {
    const mode = document.querySelector("select").value;
    const view = (await json(`/api/game/new/?dungeonName=hall&gameMode=${mode}`, "POST")).result;
    const images = view.entities.map(({ type }) =>
      Object.assign(new Image(), { src: "/" + skin.entities[type] }));
    await Promise.all(images.map((image) => image.decode()));
    document.body.append(...images);
  };
})();
"""


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-c", "from dungeon.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[0] == ""
        finally:
            server.kill()


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    maps, saves = tmp_path_factory.mktemp("maps"), tmp_path_factory.mktemp("saves")
    for name, rows in MAPS.items():
        (maps / f"{name}.txt").write_text(f"goal: exit\nmap:\n  {rows}\n")
    return "--maps", maps, "--saves", saves


@pytest.fixture(scope="module")
def address(folders):
    with serving(*folders) as address:
        yield address


def test_a_course_client_gets_its_options_its_font_and_its_sprites(browser, folders, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><body><script src="main.js"></script>')
    (tmp_path / "main.js").write_text(MOCK_CLIENT)
    with serving(*folders, "--client", tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        page.wait_for_selector("button")
        assert page.locator("select > option").count() == 3
        page.click("button")
        page.wait_for_selector("img")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [16] * 3


def test_a_crowd_playing_at_once_never_sees_another_game_or_an_error(address):
    together = threading.Barrier(CROWD, timeout=120)
    tls = ssl.create_default_context()  # Unused, but slow to make fifty times.

    def play(number):
        with httpx.Client(base_url=address, timeout=120, trust_env=False, verify=tls) as client:

            def post(path, **query):
                view = client.post(f"/api/game/{path}/", params=query, json={}).json()["result"]
                [player] = [entity for entity in view["entities"] if entity["type"] == "player"]
                return view["dungeonName"], player["position"]["x"]

            together.wait()
            seen = [post("new", dungeonName=f"lane-{number}", gameMode="standard")]
            together.wait()
            seen += [post("tick", movementDirection="Right") for _ in range(10)]
            post("save", name=f"crowd-{number}")
            post("tick", movementDirection="Left")
            return [*seen, post("load", name=f"crowd-{number}")]

    with ThreadPoolExecutor(CROWD) as pool:
        for number, seen in enumerate(pool.map(play, range(CROWD))):
            assert seen == [(f"lane-{number}", number + steps) for steps in [*range(11), 10]]


def test_overlapping_requests_of_one_client_all_count(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        client.post("/api/game/new/?dungeonName=lane-0&gameMode=standard")
        with ThreadPoolExecutor(10) as pool:
            replies = list(pool.map(client.post, ["/api/game/tick/?movementDirection=Right"] * 20))
    players = [reply.json()["result"]["entities"][0] for reply in replies]
    assert sorted(player["position"]["x"] for player in players) == list(range(1, 21))


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = cli("serve", "--port", port)
    assert status == 2
    assert f"port {port} is already in use" in err


@pytest.mark.parametrize(
    ("port", "arguments", "cause"),
    [
        (70000, [], "0 to 65535"),
        (0, ["--maps", "missing"], "no such folder"),
        (0, ["--maps", "."], "holds no .txt/.json/.xsb/.sok file"),
        (0, ["--client", "."], "no index.html"),
        (0, ["--max-games", "0"], "above 0"),
    ],
)
def test_the_command_refuses_bad_input(cli, tmp_path, monkeypatch, port, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, _, err = cli("serve", "--port", port, *arguments)
    assert status == 2
    assert cause in err
