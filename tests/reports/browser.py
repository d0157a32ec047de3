"""A real Chromium, and a replay page open in it as a user would have it."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest

from des.reports.replay import page


@contextmanager
def chromium():
    """Without one the test is skipped, unless DES_REQUIRE_BROWSER is set."""
    give_up = pytest.fail if os.environ.get("DES_REQUIRE_BROWSER") else pytest.skip
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        give_up("the replay page's tests need chromium on PATH (on Debian: apt-get install chromium)")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up('the replay page\'s tests need playwright: pip install ".[test]"')
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


class Replay:
    """`troubles` collects each console message, script error and request but that for the page itself."""

    def __init__(self, tab, folder):
        self.tab, self.folder, self.troubles, self.opened = tab, folder, [], []
        tab.on("console", lambda message: self.troubles.append(message.text))
        tab.on("pageerror", lambda error: self.troubles.append(str(error)))
        tab.on("request", lambda request: request.url in self.opened or self.troubles.append(request.url))

    def open(self, result, at=""):
        path = self.folder / f"{len(self.opened)}.html"
        path.write_text(page(result), encoding="utf-8")
        self.opened.append(path.as_uri())
        self.tab.goto(path.as_uri() + (at and f"#{at}"))
        self.tab.wait_for_selector("body.ready")

    def scrub(self, tick):
        self.tab.eval_on_selector(
            "#scrub",
            "(slider, tick) => { slider.value = tick; slider.dispatchEvent(new Event('input')) }",
            tick,
        )

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
        return self.now

    @property
    def now(self):
        return self.tab.text_content("#now")

    def texts(self, selector):
        return self.tab.eval_on_selector_all(selector, "all => all.map(each => each.textContent)")

    def ships(self):
        """What the panel says of each ship, by its name."""
        rows = self.tab.eval_on_selector_all(
            ".ship",
            "rows => rows.map(row => [...row.querySelectorAll('.name, .figure b, .details span')]"
            ".map(each => each.textContent))",
        )
        return {name: facts for name, *facts in rows}

    def drawn_at(self, ship):
        """The pixel of the map at which a ship is drawn, by its number."""
        transform = self.tab.get_attribute(f"[data-ship='{ship}']", "transform")
        return tuple(map(float, re.match(r"translate\((\S+) (\S+)\)", transform).groups()))

    def hex_under(self, ship):
        """The number printed in the hex in which a ship is drawn. A number is at the top of its hex."""
        x, y = self.drawn_at(ship)
        numbers = self.tab.eval_on_selector_all(
            ".hex-number", "all => all.map(n => [+n.getAttribute('x'), +n.getAttribute('y'), n.textContent])"
        )
        return max((top, text) for left, top, text in numbers if abs(left - x) < 1 and top < y)[1]
