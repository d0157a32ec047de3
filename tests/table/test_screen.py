from pathlib import Path

import pytest

from tests.reports.browser import chromium


@pytest.mark.slow
def test_an_open_page_keeps_up_with_the_game(play):
    with chromium() as browser:
        tab, errors = browser.new_page(), []
        tab.on("pageerror", errors.append)
        for name, part in (
            ("border_run", "impulse"),
            ("battle_standard", "step"),
            ("raid_close_chase", "phase"),
        ):
            play(f"{name}.toml", "quit", "--html", "page.html")
            tab.goto(Path("page.html").resolve().as_uri())
            tab.wait_for_selector("h1:text('about to begin')")
            play(f"{name}.saved.toml", "go 2.2", "--html", "page.html")
            tab.wait_for_selector(f"#now:text-is('Turn 2, {part} 2')")
        assert not errors
