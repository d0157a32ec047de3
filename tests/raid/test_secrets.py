"""A side's view, through the real command."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.raid.scenario import Raid
from tests.hypothesis_sizes import examples
from tests.raid.table import ASK, SHIPS, at, demolish, federation, klingon, raid, refusals, seen_by, times


@pytest.fixture
def view(cli, tmp_path):
    """The text, the JSON, the log and the page that a side is given."""

    def seen(side, orders, ships=SHIPS, flags=(), **keys):
        file, log, page = (tmp_path / f"raid.{ending}" for ending in ("json", "jsonl", "html"))
        file.write_text(
            json.dumps({"kind": "raid", "ship": ships, "order": orders, **keys}), encoding="utf-8"
        )
        outputs = ["--log", log, "--html", page], ["--json"]
        runs = [cli("run", file, "--side", side, *flags, *more) for more in outputs]
        assert [run.exit_code for run in runs] == [0, 0], runs[0].output
        return runs[0].output, runs[1].output, log.read_bytes().decode(), page.read_bytes().decode()

    return seen


def timed(*orders, turns=8):
    """Any of these orders, any number of times, at any times."""
    one = st.builds(
        lambda turn, phase, keys: at(turn, phase, **keys),
        st.integers(1, turns),
        st.integers(1, 3),
        st.sampled_from(orders),
    )
    return st.lists(one, max_size=10)


def statuses(make, name):
    keys = {
        "value": st.integers(1, 99),
        "current": st.integers(-5, 10),
        "cruise_warp": st.integers(1, 9),
        "crew": st.booleans(),
        "operational": st.booleans(),
        "facility": st.booleans(),
    }
    return st.fixed_dictionaries({}, optional=keys).map(lambda keys: make(name, **keys))


def hidden(orders, make, names):
    """Everything that a side cannot see: orders, the state of enemy ships, and the game master's own keys."""
    return st.fixed_dictionaries(
        {
            "orders": orders,
            "ships": st.tuples(*(statuses(make, name) for name in names)),
            "extras": st.lists(st.just(make("Stranger", destroyed=True)), max_size=1),
            "keys": st.fixed_dictionaries(
                {"seed": st.integers(0, 99)},
                optional={
                    "title": st.text("abc", max_size=3),
                    "dice": st.lists(st.integers(1, 5), max_size=3),
                    "victor": st.sampled_from(["Federation", "Klingon"]),
                },
            ),
        }
    )


def views_of(view, side, fixed_ships, shared, worlds, until):
    flags = ["--until", until] if until else []
    return [
        view(
            side,
            shared + world["orders"],
            [*world["extras"], *fixed_ships, *world["ships"]],
            flags,
            **world["keys"],
        )
        for world in worlds
    ]


UNTIL = st.sampled_from([None, None, "2.2", "5", "30"])

FEDERATION_SEES = timed(
    {"side": "Federation", "ask": "demolition"},
    {"side": "Federation", "ask": "chase"},
    {"ship": "Hood", "board": "Hulk", "purpose": "demolish"},
    {"ship": "Hood", "board": "Hulk", "purpose": "demolish", "party": 9},
    {"ship": "Hood", "beam_off": "Hulk"},
    {"ship": "Hood", "trapped": "Hulk"},
    {"ship": "Hood", "reset": "Hulk"},
    {"ship": "Hood", "damage": 3},
    {"ship": "Hood", "chase": "Fang", "settle": "caught"},
    {"lock_on": "Fang"},
    {"lock_on": "Hulk", "cue": "shields"},
    {"warp_out": "Fang"},
    {"warp_out": "Tug"},
    {"destroyed": "Claw"},
)
HIDDEN_FROM_THE_FEDERATION = hidden(
    timed(
        {"side": "Klingon", "ask": "chase"},
        {"side": "Klingon", "ask": "demolition"},
        {"ship": "Fang", "damage": 2},
        {"ship": "Fang", "board": "Claw"},
        {"ship": "Fang", "beam_off": "Claw"},
        {"ship": "Fang", "board": "Claw", "purpose": "demolish"},
        {"ship": "Claw", "chase": "Tug", "settle": "escaped"},
        {"disarm": "Claw"},
        turns=12,
    ),
    klingon,
    ["Fang", "Claw"],
)


@examples(40)
@given(FEDERATION_SEES, st.tuples(HIDDEN_FROM_THE_FEDERATION, HIDDEN_FROM_THE_FEDERATION), UNTIL)
def test_what_the_federation_has_not_learnt_leaves_its_view_the_same(view, shared, worlds, until):
    ships = [federation("Hood"), federation("Tug"), klingon("Hulk", operational=False)]
    one, other = views_of(view, "Federation", ships, shared, worlds, until)
    assert one == other


KLINGONS_SEE = timed(
    {"side": "Klingon", "ask": "chase"},
    {"ship": "Fang", "damage": 3},
    {"ship": "Fang", "board": "Claw"},
    {"ship": "Fang", "disarm": "Hulk"},
    {"ship": "Fang", "chase": "Tug", "settle": "caught"},
    {"warp_out": "Claw"},
    {"warp_out": "Tug"},
    {"destroyed": "Hood"},
)
HIDDEN_FROM_THE_KLINGONS = hidden(
    st.builds(
        # Boarders who are trapped at once arm a charge and disarm it, so that nothing blows.
        lambda turn, others: [demolish(turn), at(turn, ship="Hood", trapped="Hulk"), *others],
        st.integers(1, 12),
        timed(
            {"side": "Federation", "ask": "chase"},
            {"side": "Federation", "ask": "demolition"},
            {"ship": "Hood", "damage": 2},
            {"ship": "Hood", "board": "Fang", "purpose": "demolish"},
            {"ship": "Hood", "chase": "Claw", "settle": "escaped"},
            {"ship": "Hood", "disarm": "Hulk"},
            {"lock_on": ["Fang", "Hulk"], "cue": "moving"},
            turns=12,
        ),
    ),
    federation,
    ["Hood", "Tug"],
)


@examples(40)
@given(KLINGONS_SEE, st.tuples(HIDDEN_FROM_THE_KLINGONS, HIDDEN_FROM_THE_KLINGONS), UNTIL)
def test_what_the_klingons_have_not_learnt_leaves_their_view_the_same(view, shared, worlds, until):
    ships = [klingon("Fang"), klingon("Claw"), klingon("Hulk", operational=False)]
    one, other = views_of(view, "klingon", ships, shared, worlds, until)
    assert one == other


def test_a_charge_that_was_disarmed_in_secret_still_looks_due(view):
    laid = [ASK, demolish(), at(3, beam_off="Hulk")]
    foiled = [*laid, at(3, 2, ship="Fang", board="Hulk"), at(3, 2, ship="Fang", disarm="Hulk")]
    before = ["--until", "3.3"]
    assert view("Federation", foiled, flags=before) == view("Federation", laid, flags=before)
    assert json.loads(view("Federation", foiled, flags=before)[1])["due"] != []
    assert times(seen_by("Federation", raid(*foiled)), "silence") == [(4, 1)]
    returned = seen_by("Federation", raid(*foiled, at(3, 3, ship="Hood", board="Hulk")))
    assert (times(returned, "found"), times(returned, "silence")) == ([(3, 3)], [])


def test_a_blast_looks_like_any_other_loss_to_klingons_who_found_no_charge(view):
    later = ["--until", "4.1"]
    blown = view("Klingon", [ASK, demolish()], flags=later)
    assert blown == view("Klingon", [at(4, destroyed="Hulk")], flags=later)
    assert "DESTROYED" in blown[0]


@pytest.mark.parametrize("keys", [{}, {"turns": 9}, {"played": "2.3"}])
def test_a_side_sees_a_raid_only_as_far_as_it_has_been_played(view, keys):
    assert view("Klingon", [ASK, demolish()], **keys) == view("Klingon", [], **keys)


def test_a_crew_sees_boarders_but_not_their_purpose(view):
    flags = ["--until", "2.3"]
    seen = view("Klingon", [ASK, demolish(board="Dock")], flags=flags)
    assert seen == view("Klingon", [demolish(board="Dock", purpose="capture", ship="Tug")], flags=flags)
    assert json.loads(seen[1])["ships"]["Dock"]["boarders"] == {"Federation": 10}


def test_only_its_captor_sees_the_damage_to_a_prize(view):
    taken = [at(1, captured="Fang")]
    hit = [*taken, at(2, ship="Fang", damage=3)]
    assert view("Klingon", hit) == view("Klingon", taken)
    assert json.loads(view("Federation", hit)[1])["ships"]["Fang"]["current"] == 7


@pytest.mark.slow
def test_a_plot_keeps_the_same_secrets(view, tmp_path):
    plots = [tmp_path / "blown.png", tmp_path / "shot.png"]
    view("Klingon", [ASK, demolish()], flags=["--until", 4, "--plot", plots[0]])
    view("Klingon", [at(4, destroyed="Hulk")], flags=["--until", 4, "--plot", plots[1]])
    assert plots[0].read_bytes() == plots[1].read_bytes()


def test_neither_side_sees_the_dice_or_the_warps_of_a_chase(view):
    fled = [at(1, warp_out="Fang"), at(1, side="Federation", ask="chase")]
    rolled = [*fled, at(2, ship="Hood", chase="Fang", settle="die")]
    ruled = [*fled, at(2, ship="Hood", chase="Fang")]
    assert view("Federation", rolled, dice=[5]) == view("Federation", ruled)
    assert view("Klingon", rolled, dice=[1]) == view("Klingon", fled[:1])
    assert "overtaken" in view("Klingon", ruled)[0]


@pytest.mark.parametrize("side", ["Federation", "Klingon"])
def test_no_word_of_a_secret_rule_reaches_a_side_that_has_not_asked(view, side):
    learnt = "Klingon" if side == "Federation" else "Federation"
    orders = [at(1, side=learnt, ask=["chase", "demolition"]), demolish(), at(3, warp_out=["Fang", "Tug"])]
    orders += [at(4, ship="Hood", chase="Fang") if side == "Klingon" else at(4, ship="Claw", chase="Tug")]
    *told, page = (output.lower() for output in view(side, orders))
    secret = r"\bchas|demoli|charge|seed|score|victory"
    assert re.findall(f"{secret}|roll", "".join(told)) == []
    # Every page has the same script, which speaks of rolls and scrolling.
    assert re.findall(secret, page) == []


def test_a_side_is_told_its_own_refusals_with_only_the_reasons_that_it_could_know():
    orders = demolish(1), ASK, demolish(party=9), demolish(board="Fang"), at(2, ship="Fang", chase="Hood")
    result = raid(*orders, at(3, lock_on="Fang", cue="crew"), demolish(3, board="Fang"))
    seen = seen_by("Federation", result)
    assert (result.refused, seen.refused) == (5, 4)
    assert refusals(seen) == [
        "S4 the game master does not allow it",
        "D1 it takes a party of 10 to blow up a ship, not 9",
        "S4 the game master does not allow it",
        "D1 Fang is operational, so it must be captured first",
    ]


def test_the_result_that_a_page_is_built_from_holds_no_secrets():
    seen = seen_by("Klingon", raid(ASK, demolish(), title="Charges!", dice=[3]))
    assert seen.scenario == Raid(title="The raid as the Klingon side knows it", ships=SHIPS[2:])
    assert (seen.seed, seen.rolls, seen.score, seen.outcome) == (None, (), None, "unknown")


def test_an_unknown_side_is_bad_input(cli):
    run = cli("run", Path(__file__).parents[2] / "configs/raid_close_chase.toml", "--side", "Romulan")
    assert (run.exit_code, run.stdout) == (2, "")
    assert 'no side named "Romulan". Give Federation, Klingon or all.' in run.stderr
