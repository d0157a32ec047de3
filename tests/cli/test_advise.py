"""`des advise`, and `des chase` with a target that dodges or has a border."""

import json
import re

import pytest

import des
from des.analysis.questions.advice import advise
from des.files.examples import examples
from des.reports.plots.advice import advice_figure

RUN = examples()["dodging_run"]
FORCED = (RUN, "--set", "ship.Runner.at=[0,-55]")
CHASE = ("chase", "--chaser-warp", 8, "--target-warp", 6, "--gap", 60)


@pytest.fixture
def ask(cli):
    def answer(*args):
        done = cli(*args, "--json")
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    return answer


@pytest.mark.slow
def test_a_forced_catch_is_made_by_the_impulse_that_it_names(ask, cli):
    advice, game = ask("advise", *FORCED), ask("run", *FORCED)
    assert (advice["turn"], advice["forced"], advice["why"]) == (1, True, None)
    assert (game["outcome"], game["turn"]) == ("caught", 1)
    assert game["impulse"] <= advice["impulse"]
    assert 343 in advice["speeds"]
    assert f"Forced: Patrol catches Runner by impulse {advice['impulse']}," in cli("advise", *FORCED).stdout


def test_a_catch_that_is_not_forced_has_no_impulse(ask):
    advice = ask("advise", RUN, "--until", "1.12")
    assert (advice["forced"], advice["impulse"], advice["speeds"]) == (False, None, None)


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ((examples()["hub"],), "there is no [catch]"),
        ((examples()["hostile_grab"],), "the catch is by tractor"),
        ((RUN, "--set", "ship.Runner.drive=transwarp"), "Runner has transwarp drive"),
    ],
)
def test_what_it_cannot_solve_is_null_with_the_reason(ask, args, why):
    advice = ask("advise", *args)
    assert advice["forced"] is None
    assert why in advice["why"]


def test_a_saved_game_gets_the_advice_for_where_it_was_left(ask, tmp_path):
    game = des.Game(des.load(RUN))
    game.run((2, 3))
    des.save(game.scenario, tmp_path / "saved.toml")
    assert ask("advise", tmp_path / "saved.toml") == ask("advise", RUN, "--until", "2.3")


@pytest.mark.parametrize(
    ("name", "ship", "until"),
    [
        ("dodging_run", "Patrol", "1"),
        ("dodging_run", "Runner", "1"),
        ("dodging_run", "Patrol", "2.3"),
        ("dodging_run", "Runner", "2.3"),
        ("pack_of_three", "West", "1"),
        ("grab_and_tow", "Cutter", "4"),
        ("border_run", "Hound", "7"),
        ("transwarp_dash", "Lancer", None),
    ],
)
@pytest.mark.slow
def test_its_tables_pasted_into_the_file_play_the_same_turn(ask, cli, tmp_path, name, ship, until):
    file, flags = examples()[name], ("--ship", ship, *(("--until", until) if until else ()))
    words, first, rest = cli("advise", file, *flags).stdout.partition("[[order]]")
    assert first
    (tmp_path / "pasted.toml").write_text(
        f"{file.read_text(encoding='utf-8')}\n{first}{rest}", encoding="utf-8"
    )
    halt = ("--seed", 1, "--until", re.search(r"^Turn (\d+), from", words, re.MULTILINE)[1])
    pasted, flown = (ask("run", each, *halt) for each in (tmp_path / "pasted.toml", file))
    assert [pasted[key] for key in ("outcome", "impulse", "ships", "links", "refused")] == [
        flown[key] for key in ("outcome", "impulse", "ships", "links", "refused")
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((examples()["border_run"], "--until", 12), "there is nothing to advise"),
        ((RUN, "--until", "0.3"), "is not a time"),
        ((RUN, "--ship", "Ghost"), 'there is no ship named "Ghost"'),
        ((examples()["battle_standard"],), "advice is for a flight"),
        ((examples()["hostile_grab"], "--plot", "map.png"), "there is no map"),
    ],
)
def test_bad_input_is_explained(cli, args, message):
    done = cli("advise", *args)
    assert done.exit_code == 2
    assert message in done.stderr


def small_duel(chaser_speed, target_speed, within):
    ships = [
        des.Ship(name="Kite", allocated_speed=10, max_warp=5, speed=chaser_speed),
        des.Ship(name="Wren", allocated_speed=10, max_warp=5, speed=target_speed, at=(0, -10)),
    ]
    return advise(
        des.Game(des.Flight(ships=ships, catch=des.Catch(chaser="Kite", target="Wren", within=within)))
    )


def test_the_maps_scale_is_the_impulses_of_a_turn():
    hexes, scale = advice_figure(small_duel(30, 15, 1)).axes
    assert len(hexes.collections[0].get_offsets()) > 0
    assert list(scale.get_yticks()) == [1, 8, 16, 24, 32]


def test_an_empty_map_says_so():
    (hexes,) = advice_figure(small_duel(32, 96, 0)).axes
    assert "No hex forces it." in [text.get_text() for text in hexes.texts]


def test_a_border_can_end_the_chase_first(ask):
    near, far = ask(*CHASE, "--border", 500), ask(*CHASE, "--border", 5000)
    assert (near["outcome"], near["turn"], near["impulse"]) == ("arrived", 5, 12)
    assert (far["outcome"], far["turn"], far["impulse"]) == ("caught", 8, 13)


def test_a_saved_chase_keeps_its_border(ask, tmp_path):
    ask(*CHASE, "--border", 500, "--save", tmp_path / "chase.toml")
    assert des.load(tmp_path / "chase.toml").arrive == des.Arrive(ship="Target", at=(0, -560), border="A")


@pytest.mark.slow
def test_dodge_plays_a_second_game_beside_the_straight_one(ask, cli):
    flags = (*CHASE, "--border", 1300, "--seed", 1)
    both = ask(*flags, "--dodge")
    dodged = both.pop("dodge")
    assert both == ask(*flags)
    assert (both["outcome"], dodged["outcome"]) == ("caught", "arrived")
    assert "If it dodges: Arrived: Target crosses the border" in cli(*flags, "--dodge").stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((*CHASE, "--border", -5), "--border: -5 is below 0"),
        (("chase", RUN, "--border", 5), "has an [arrive] already"),
        (("chase", RUN, "--dodge", "--set", 'played="1.5"'), "would change a saved game's past"),
    ],
)
def test_a_bad_border_or_dodge_is_explained(cli, args, message):
    done = cli(*args)
    assert done.exit_code == 2
    assert message in done.stderr
