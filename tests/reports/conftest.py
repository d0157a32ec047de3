"""A desktop and a phone. Each test also holds that the page logged nothing and asked for nothing."""

import pytest

from tests.reports.browser import Phone, Replay, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def _opened(kind, browser, folder, **device):
    with browser.new_context(**device) as context:
        context.set_default_timeout(20_000)
        replay = kind(context.new_page(), folder)
        yield replay
    assert replay.troubles == []


@pytest.fixture
def replay(browser, tmp_path):
    yield from _opened(Replay, browser, tmp_path, viewport={"width": 1280, "height": 800})


@pytest.fixture
def phone(browser, tmp_path):
    size = {"width": 390, "height": 664}
    yield from _opened(Phone, browser, tmp_path, viewport=size, is_mobile=True, has_touch=True)


@pytest.fixture(params=["replay", "phone"], ids=["desktop", "phone"])
def either(request):
    return request.getfixturevalue(request.param)
