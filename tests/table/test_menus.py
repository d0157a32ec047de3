"""A menu offers only lines that the table takes and play allows, and its tracks are where ships go."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import des
from des.core.play import Play
from des.table.menus import menu_of
from des.table.menus.plans import plans_of
from des.table.table import Table
from tests import random_scenarios
from tests.hypothesis_sizes import examples
from tests.random_scenarios import Chooser


def filled(word):
    """A blank as the page first shows it."""
    match word:
        case {"kind": "count", "value": value} | {"kind": "pick", "options": [(_, value), *_]}:
            return str(value)
        case {"kind": "split", "speeds": [[(offence, defence), *_], *_]}:
            return f"0 {offence} {defence}"
        case {"kind": "place"}:
            return "3 -4"
    return word


def seated(kind, number):
    r = Chooser(number)
    keys = getattr(random_scenarios, kind)(r) | {"turns": 3, "order": [], "seed": 1}
    table = Table(des.Game(des.load(keys)), Play())
    # In the middle of a battle's turn, damage that is still to come may change what is legal in the next.
    table.do(None, "turn" if kind == "battle" else f"go 1.{r.randint(1, 32)}")
    assume(not table.game.over)
    side = r.choice(table.sides)
    assume(ships := table.view(side).own_ships())
    return table, side, r.choice(ships)


@pytest.mark.parametrize("kind", ["flight", "battle"])
@examples(40)
@given(st.integers(0, 10**6))
def test_each_offer_is_a_line_that_the_table_takes(kind, number):
    table, side, ship = seated(kind, number)
    for offer in (each for group in menu_of(table.view(side), ship).groups for each in group.offers):
        if not offer.why:
            reply = Table(table.game.copy(), Play()).do(side, " ".join(map(filled, offer.words)))
            [order] = reply.orders
            # A battle's ships move after their orders are read, so a target may yet be out of reach.
            assert [each for each in reply.refusals if kind == "flight" or each.when <= order.when] == [], (
                offer
            )


@examples(60)
@given(st.integers(0, 10**6))
def test_a_turns_track_is_where_the_ship_goes_if_no_roll_fails_and_nobody_else_steers(number):
    table, side, ship = seated("flight", number)
    assume(not any(each.pilot for each in table.game.scenario.ships))
    for offer in (each for group in menu_of(table.view(side), ship).groups for each in group.offers):
        if offer.track:
            trial = Table(table.game.trial(), Play())
            trial.do(side, *offer.words)
            for place in offer.track[1:]:
                trial.game.step()
                assert tuple(trial.game.result().ships[ship].at) == tuple(place)


def test_a_chaser_that_is_far_behind_is_advised_a_speed():
    table = Table(des.Game(des.load("border_run.toml")), Play())
    table.do("Hound", "Hound pilot none")
    [order] = table.do("Hound", "advise").answer().advice.orders
    assert order.speed > 31


@pytest.mark.parametrize(
    ("name", "ship", "now"), [("border_run", "Hound", "7.32"), ("grab_and_tow", "Cutter", "6.9")]
)
def test_a_player_who_takes_the_helm_is_advised_and_one_line_takes_the_advice(name, ship, now):
    table = Table(des.Game(des.load(f"{name}.toml")), Play())
    for line in (f"go {now}", f"{ship} pilot none"):
        table.do(None, line)
    advised = table.do(ship, "advise").answer()
    (_, offer), *_ = plans_of(table.view(ship), advised)
    table.do(ship, *offer.words)
    for _ in offer.track[1:]:
        table.game.step()
    result = table.game.result()
    assert (tuple(result.ships[ship].at), result.refused) == (offer.track[-1], 0)
    assert result.outcome == des.run(des.load(f"{name}.toml")).outcome


def test_a_ship_that_has_left_a_raid_is_offered_no_order_of_its_own():
    table = Table(des.Game(des.load("raid_close_chase.toml")), Play())

    def labels():
        return [
            offer.label for group in menu_of(table.view(None), "Kestrel").groups for offer in group.offers
        ]

    assert "Warp out" in labels()
    table.do(None, "turn")
    assert "Warp out" not in labels()
