"""A server in this process, and a person at our page in a browser."""

import threading
from contextlib import contextmanager

import uvicorn

from dungeon.server import create_app, listening

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 667}, "has_touch": True, "is_mobile": True}


@contextmanager
def serving(**options):
    """Yield the address of a server on loopback."""
    server = uvicorn.Server(uvicorn.Config(create_app(**options), log_level="warning", ws="none"))
    with listening.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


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

    def visit(self):
        self.page.goto(self.address)
        self.settle()
        return self

    def new_tab(self):
        return Person(self.page.context.new_page(), self.address, touch=self.touch).visit()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached", timeout=120_000)

    def button(self, name):
        # A dialog or a banner is in front of any other button of the same name.
        for part in ("dialog[open]", "#ending:visible", "body"):
            found = self.page.locator(part).get_by_role("button", name=name, exact=True)
            if part == "body" or found.count():
                return found
        raise AssertionError

    def click(self, *names):
        for name in names:
            in_dialog = self.page.locator("dialog[open]").count()
            self.button(name).click()
            if in_dialog:
                # A dialog gives its answer with the next frame.
                self.page.evaluate("new Promise(done => requestAnimationFrame(done))")
            self.settle()

    def go(self, view):
        self.page.get_by_role("link", name=view).click()
        self.settle()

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
        picture.scroll_into_view_if_needed()
        script = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
        found = picture.evaluate(script, [32 * x, 32 * y])
        return found["x"], found["y"]

    def tap(self, x, y, within=0.5):
        where = self.point(x + within, y + within)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*where)
        self.settle()

    def drag(self, start, end):
        (x1, y1), (x2, y2) = (self.point(x + 0.5, y + 0.5) for x, y in (start, end))
        if self.touch:
            fingers = self.page.context.new_cdp_session(self.page)
            for kind, points in (
                ("touchStart", [{"x": x1, "y": y1}]),
                ("touchMove", [{"x": x2, "y": y2}]),
                ("touchEnd", []),
            ):
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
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
        return self.page.locator("#ending:visible button").all_inner_texts()

    def box(self, selector):
        return self.page.locator(selector).bounding_box()
