"""Makes the manual's picture of the replay page: `python -m tests.reports.screenshot`."""

import tempfile
from pathlib import Path

from tests.reports import games
from tests.reports.browser import Replay, chromium

PICTURE = Path(__file__).parents[2] / "docs" / "replay.png"


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        tab = browser.new_page(viewport={"width": 1200, "height": 750}, color_scheme="dark")
        Replay(tab, Path(folder)).open(games.played("grab_and_tow"), "5.22")
        tab.screenshot(path=PICTURE, clip={"x": 0, "y": 0, "width": 1200, "height": 745})


if __name__ == "__main__":
    main()
