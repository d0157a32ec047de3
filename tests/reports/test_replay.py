"""The replay page as a file. The tests that open it in a browser are marked slow."""

import json
import re
from html import escape

import pytest
from attrs import evolve

import des
from des.raid.events import ShipEvent
from des.reports.course import battle, flight, raid
from des.reports.replay import page
from tests.reports import games

EXAMPLES = sorted(path.stem for path in games.CONFIGS.glob("*.toml"))


def record_in(text):
    return json.loads(re.search(r'id="record">(.*?)</script>', text)[1])


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_every_example_makes_a_page_with_its_verdict_and_its_log_in_order(name):
    result = games.played(name, seed=1)
    text = page(result)
    assert f"<h1>{escape(result.verdict)}</h1>" in text
    assert re.findall(r"""(?:href|src)=["']([^"']*)|https?:""", text) == ["data:,"]
    record = record_in(text)
    for rows in (record["log"], record["marks"]):
        times = [0, *(row[0] for row in rows), record["end"]]
        assert times == sorted(times)


def test_the_command_writes_the_same_page_each_time(cli, tmp_path):
    for name in ("one.html", "two.html"):
        assert cli("run", games.CONFIGS / "hostile_grab.toml", "--html", tmp_path / name).exit_code == 0
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "two.html").read_bytes()
    assert (tmp_path / "one.html").read_text(encoding="utf-8") == page(games.played("hostile_grab"))


@pytest.mark.slow
def test_a_thousand_turns_of_ten_ships_fit_in_two_megabytes():
    result = des.run(games.marathon())
    assert (result.turn, len(result.ships)) == (1_000, 10)
    assert len(page(result).encode()) < 2_000_000


def test_before_there_is_a_game_a_live_page_names_the_die():
    assert "Red &lt;picks&gt; a fleet" in page(None, live=True, awaited="Red <picks> a fleet")


def test_users_text_cannot_become_markup():
    text = page(des.run(games.hostile_names()))
    assert (text.count("<script"), text.count("</script"), text.count("<!--")) == (2, 2, 0)
    assert not re.search("[\x1b\u2028]", text)
    assert record_in(text)["ships"][0]["name"] == games.HOSTILE[0]


def test_a_side_that_has_learnt_nothing_finds_no_secret_even_in_the_source(cli, tmp_path):
    def source(*side):
        raid = games.CONFIGS / "raid_on_the_yards.toml"
        assert cli("run", raid, "--until", "3.1", "--html", tmp_path / "raid.html", *side).exit_code == 0
        return (tmp_path / "raid.html").read_text(encoding="utf-8").lower()

    secrets = ("demoli", "charge", "armed", "scout", "victory")
    assert all(word in source() for word in secrets)
    klingon = source("--side", "Klingon")
    assert [word for word in (*secrets, "chase", "seed") if word in klingon] == []


def test_dice_that_were_asked_for_have_no_seed_to_tell():
    result = games.played("hostile_grab")
    assert "--seed 7" in page(result)
    assert "--seed" not in page(evolve(result, seed=None))


@pytest.mark.parametrize("name", ["border_run", "battle_convoy"])
def test_a_game_that_was_not_recorded_says_so(name):
    with pytest.raises(des.InputError, match="not recorded"):
        page(des.run(des.load(games.CONFIGS / f"{name}.toml"), record=False))


def test_whatever_can_happen_to_a_ship_in_a_raid_has_a_sign():
    def names(kind):
        return {kind.name}.union(*map(names, kind.__subclasses__())) - {""}

    assert names(ShipEvent) == set(raid.SIGNS) - {"chased"}


@pytest.mark.parametrize("kind", [flight, battle, raid], ids=["flight", "battle", "raid"])
def test_no_two_signs_differ_in_colour_alone(kind):
    signs = set(kind.SIGNS.values())
    assert len({(sign.shape, sign.tone == "plain") for sign in signs}) == len(signs)
