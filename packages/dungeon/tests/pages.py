"""A server in this process, a tab that asks it, and a person at our page in a browser."""

import json
import math
import threading
import time
from contextlib import contextmanager
from unittest import mock

import uvicorn

from dungeon.server import create_app, listening

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Whether anything lies over the middle or a corner of an element, or it is out of sight.
IS_CLEAR = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const along = (from, to) => [0.2, 0.5, 0.8].map((share) => from + share * (to - from));
    const within = element.closest("svg") ?? element;
    return along(left, right).every((x) =>
        along(top, bottom).every((y) => within.contains(document.elementFromPoint(x, y))));
}"""
# No test waits on the page's clock, or races it: its short pauses pass at once, and news stays.
NO_CLOCK = """{
    const later = setTimeout;
    setTimeout = (job, wait, ...more) =>
        job.name === "hush" ? 0 : later(job, wait <= 300 ? 0 : wait, ...more);
}"""


def patient_app(**options):
    """Return an application whose searches never run out of time, however busy the machine."""
    with mock.patch("dungeon.server.app.MAX_PAGE_SEARCH_SECONDS", 3600):
        return create_app(**options)


@contextmanager
def serving(**options):
    """Yield the address of a server on loopback, which generates the same levels every time."""
    server = uvicorn.Server(uvicorn.Config(patient_app(**options), log_level="warning", ws="none"))
    same_levels = mock.patch("dungeon.server.routes.levels.new_seed", lambda: 1)
    with same_levels, listening.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Refused(Exception):
    pass


class Tab:
    """Asks as the page does."""

    def __init__(self, client):
        self.client, self.token = client, ""

    def ask(self, method, path, body=None, **query):
        query = {"mode": "standard", "columns": 20, "rows": 20, **query}
        content = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Dungeon-Tab": self.token}
        reply = self.client.request(
            method, f"/api/{path}/", params=query, content=content, headers=headers
        )
        self.token = reply.headers["Dungeon-Tab"]
        if reply.json()["isError"]:
            raise Refused(reply.json()["errorMessage"])
        return reply.json()["result"]

    def get(self, path, **query):
        return self.ask("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.ask("POST", path, body, **query)

    def draft(self, text, name="level.txt"):
        return self.post("editor/file", text, name=name)["draft"]

    def play(self, text, actions, mode="standard"):
        state = self.post("editor/try", self.draft(text), mode=mode)
        for action in actions.split():
            state = self.post("play/act", action=action)
        return state


class Devices:
    """One tab on each device, which tests take in turn: a new one costs a second or more."""

    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        self.tabs, self.faults = {}, []

    @contextmanager
    def newcomer(self, device):
        """Yield a first-time visitor. An error in the page, or a breach of its policy, fails."""
        touch = device is PHONE
        if touch not in self.tabs:
            context = self.browser.new_context(**device, reduced_motion="reduce")
            context.set_default_timeout(120_000)
            context.add_init_script(NO_CLOCK)
            context.on("weberror", lambda error: self.faults.append(error.error))
            context.on(
                "console", lambda message: self.faults.append((message.text, message.location))
            )
            self.tabs[touch] = context.new_page()
        page = self.tabs[touch]
        for other in page.context.pages[1:]:
            other.close()
        page.set_viewport_size(device["viewport"])
        page.goto(f"{self.address}/sprites/32/player.svg")
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.faults.clear()
        yield Person(page, self.address, touch=touch).visit()
        # The picture that is visited above names no icon, so the browser guesses at one.
        assert [fault for fault in self.faults if "favicon.ico" not in str(fault)] == []


class Person:
    """Does what a person does on our page, and waits for the page to catch up."""

    def __init__(self, page, address, *, touch):
        self.page, self.address, self.touch = page, address, touch
        self._tapped = None

    def visit(self):
        self.page.goto(self.address)
        self.settle()
        return self

    def new_tab(self):
        return Person(self.page.context.new_page(), self.address, touch=self.touch).visit()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")

    def button(self, name):
        # A dialog or a banner is in front of any other button of the same name.
        for part in ("dialog[open]", "#ending:visible", "body"):
            found = self.page.locator(part).get_by_role("button", name=name, exact=True)
            if part == "body" or found.count():
                return found
        raise AssertionError

    def click(self, *names):
        for name in names:
            self.push(self.button(name))

    def push(self, control):
        if self.touch:
            box = control.evaluate(
                "e => (e.scrollIntoView({block: 'nearest'}), e.getBoundingClientRect().toJSON())"
            )
            where = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if self._tapped and math.dist(where, self._tapped) < 60:
                # A tap on nothing in between, or two quick taps would count as one.
                self.page.touchscreen.tap(1, self.page.viewport_size["height"] - 1)
            self._tapped = where
            control.tap()
        else:
            control.click()
        # A dialog gives its answer with the next frame.
        self.page.evaluate("new Promise(done => requestAnimationFrame(done))")
        self.settle()

    def go(self, view):
        self.push(self.page.get_by_role("link", name=view))

    def start(self, name, mode="peaceful"):
        self.go("Levels")
        self.page.select_option("#mode", mode)
        self.click(name)
        if self.asked():
            self.click("Leave it")

    def save_as(self, name=None):
        self.click("Save")
        if name is not None:
            self.page.get_by_label("Name of the save").fill(name)
        self.click("Save")

    def load(self, name):
        self.go("Levels")
        self.page.select_option("#saves", name)
        self.click("Load")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.settle()

    def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.blur()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def point(self, x, y):
        """Return where on the screen a place on the map is, given in cells."""
        picture = self.page.locator("#board svg:visible, #canvas svg:visible")
        self.page.locator("main:visible").evaluate("main => main.scrollTo(0, 0)")
        script = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
        found = picture.evaluate(script, [32 * x, 32 * y])
        return found["x"], found["y"]

    def tap(self, x, y, within=0.5):
        where = self.point(x + within, y + within)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*where)
        self.settle()

    def gesture(self, *steps, hold=0):
        """Move fingers through the steps, each a point for each finger, after `hold` seconds.

        The events carry their own times, so that a slow machine turns no swipe into a hold.
        """
        fingers, start = self.page.context.new_cdp_session(self.page), time.time() - hold
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
        for number, (kind, step) in enumerate(zip(kinds, [*steps, []], strict=True)):
            points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(step)]
            when = start + (hold + number / 1000 if number else 0)
            event = {"type": kind, "touchPoints": points, "timestamp": when}
            fingers.send("Input.dispatchTouchEvent", event)
        fingers.detach()
        self.page.evaluate("new Promise(done => requestAnimationFrame(done))")
        self.settle()

    def drag(self, start, end, hold=0):
        (x1, y1), (x2, y2) = (self.point(x + 0.5, y + 0.5) for x, y in (start, end))
        if self.touch:
            self.gesture([(x1, y1)], [(x2, y2)], hold=hold)
        else:
            self.page.mouse.move(x1, y1)
            self.page.mouse.down()
            self.page.mouse.move(x2, y2)
            self.page.mouse.up()
        self.settle()

    def sees(self, kind):
        return self.page.locator(f"main:visible [data-type={kind}] > title").all_text_contents()

    def reads(self, part):
        return self.page.inner_text(f"#{part}")

    def asked(self):
        """Return the question of the open dialog, if there is one."""
        return self.page.is_visible("#dialog") and self.reads("dialog-title")

    def offered(self):
        return self.page.locator("#ending-buttons:visible button").all_inner_texts()

    def can_see(self, selector):
        return self.page.locator(selector).first.evaluate(IS_CLEAR)

    def marked(self, kind):
        """Return the cells that have a frame of that kind."""
        script = "all => all.map(e => ['x', 'y'].map(axis => (e.getAttribute(axis) - 1) / 32))"
        return list(map(tuple, self.page.locator(f"main:visible .{kind}").evaluate_all(script)))

    def download(self, format, folder):
        self.page.select_option("#format", format)
        with self.page.expect_download() as started:
            self.click("Download")
        started.value.save_as(file := folder / started.value.suggested_filename)
        return file

    def box(self, selector):
        return self.page.locator(selector).bounding_box()
