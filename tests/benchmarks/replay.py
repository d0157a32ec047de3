"""The replay page of a long game is small, and opens about as soon as that of a short one."""

import tempfile
from pathlib import Path

import pytest

import des
from des.reports.replay import page
from tests.benchmarks.harness import Row, at_most
from tests.reports import games
from tests.reports.browser import chromium

LONG = "1,000 turns and 10 ships"


def opening(tab, path):
    def job():
        tab.goto(path.as_uri())
        tab.wait_for_selector("body.ready")
        tab.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")

    return job


def rows():
    with tempfile.TemporaryDirectory() as folder:
        long, short = Path(folder, "long.html"), Path(folder, "short.html")
        long.write_text(page(des.run(games.marathon())), encoding="utf-8")
        short.write_text(page(games.played("border_run")), encoding="utf-8")
        size = long.stat().st_size
        yield Row(f"Size of the replay page of {LONG}", "under 2 MB", f"{size / 1e6:.2f} MB", size < 2e6)
        work = f"Open the page of {LONG} in Chromium, against that of an 8-turn chase"
        try:
            with chromium() as browser:
                tab = browser.new_page()
                yield at_most(5, work, opening(tab, long), opening(tab, short), rounds=7)
        except pytest.skip.Exception as reason:
            yield Row(work, "at most 5 ×", f"not measured: {reason}", False)
