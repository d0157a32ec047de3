"""People at the table: each has a page open in a real Chromium, and presses what it shows."""

import re

from playwright.sync_api import expect

from tests.reports.browser import Replay

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)


class Player(Replay):
    """On a phone it only ever taps. `troubles` has each script error, and each request to another host."""

    def __init__(self, context, link, *, is_phone):
        self.tab, self.is_phone, self.troubles = context.new_page(), is_phone, []
        origin = link.rpartition("/")[0]
        self.tab.on("pageerror", lambda error: self.troubles.append(str(error)))
        # A command that is refused, or a server that is down, is logged by the browser itself.
        expected = re.compile("Failed to load resource|WebSocket connection")
        self.tab.on("console", lambda said: expected.match(said.text) or self.troubles.append(said.text))
        self.tab.on("request", lambda sent: sent.url.startswith(origin) or self.troubles.append(sent.url))
        self.tab.goto(link)

    def settle(self):
        """Wait until the page has its replies, and its ships have stopped sliding."""
        expect(self.tab.locator("[aria-busy=true], #play[aria-pressed=true]")).to_have_count(0)

    def touch(self, locator):
        self.settle()
        (locator.tap if self.is_phone else locator.click)()
        self.settle()

    def button(self, label):
        return self.tab.locator("button, summary, a").filter(has_text=_start(label), visible=True).first

    def push(self, *labels):
        for label in labels:
            self.touch(self.button(label))

    def touch_map(self, selector):
        """At the pixel where that is drawn, whatever may lie over it."""
        self.tab.wait_for_selector(selector, state="attached")
        self.settle()
        [(left, top, right, bottom), *_] = self.boxes(selector)
        press = self.tab.touchscreen.tap if self.is_phone else self.tab.mouse.click
        press((left + right) / 2, (top + bottom) / 2)
        self.settle()

    def type(self, line):
        self.tab.fill("#line", line)
        self.push("Send")

    def sees(self, selector, text):
        expect(self.tab.locator(selector)).to_be_visible()
        expect(self.tab.locator(selector)).to_contain_text(text)

    def lacks(self, selector):
        expect(self.tab.locator(selector)).to_be_hidden()


def _start(label):
    return re.compile(f"^{re.escape(label)}")
