"""A real Chromium, and a replay page open in it as a user would have it."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest

from des.reports.replay import page


@contextmanager
def chromium(*flags):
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
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


class Replay:
    """`troubles` collects each console message, script error and request but that for the page itself."""

    def __init__(self, tab, folder):
        self.tab, self.folder, self.troubles, self.opened = tab, folder, [], []
        tab.on("console", lambda message: self.troubles.append(message.text))
        tab.on("pageerror", lambda error: self.troubles.append(str(error)))
        tab.on("request", self._note_request)

    def _note_request(self, request):
        if request.url.partition("#")[0] not in self.opened:
            self.troubles.append(request.url)

    def open(self, result, at="", **how):
        path = self.folder / f"{len(self.opened)}.html"
        path.write_text(page(result, **how), encoding="utf-8")
        self.opened.append(path.as_uri())
        self.tab.goto(path.as_uri() + (at and f"#{at}"))
        self.tab.wait_for_selector("body.ready")

    def reload(self):
        self.tab.reload()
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

    def boxes(self, selector):
        """The left, top, right and bottom of each element, on the screen."""
        return self.tab.eval_on_selector_all(
            selector,
            "all => all.map(e => e.getBoundingClientRect()).map(b => [b.left, b.top, b.right, b.bottom])",
        )

    def point_at(self, selector):
        self.tab.hover(selector)

    def choose(self, selector):
        self.tab.click(selector)

    @property
    def tip(self):
        return self.tab.text_content("#tip") if self.tab.is_visible("#tip") else None

    def in_log(self, selector):
        """For each of these lines, whether the log is scrolled to show all of it."""
        [(_, top, _, bottom)] = self.boxes("#log")
        return [top - 1 <= box[1] and box[3] <= bottom + 1 for box in self.boxes(selector)]


class Phone(Replay):
    """Its touches go through the browser's own input, which decides what is a scroll."""

    def point_at(self, selector):
        self.tab.tap(selector)

    choose = point_at

    @property
    def scrolled(self):
        return self.tab.evaluate("scrollY")

    def middle_of(self, selector):
        """Scrolls it to the middle of the screen first."""
        self.tab.eval_on_selector(selector, "each => each.scrollIntoView({block: 'center'})")
        self.tab.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        left, top, right, bottom = self.boxes(selector)[0]
        return (left + right) / 2, (top + bottom) / 2

    def drag(self, *fingers):
        """Each finger is where it lands and how far it goes. It sets off slowly, as a real one does."""
        shares = [(step / 12) ** 2 for step in range(13)]
        self.trace(*([(x + dx * share, y + dy * share) for (x, y), (dx, dy) in fingers] for share in shares))

    def trace(self, *steps):
        """Each step is where all the fingers are."""
        session = self.tab.context.new_cdp_session(self.tab)
        for n, fingers in enumerate(steps):
            points = [{"x": x, "y": y} for x, y in fingers]
            kind = "touchMove" if n else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
