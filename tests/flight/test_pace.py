import pytest

from tests.flight.builders import events, fly, link, order, refusals, ship


def transwarp(speed=100, **keys):
    return ship(speed=speed, drive="transwarp", **keys)


def moves(result, name="Kite"):
    return {(move.turn, move.impulse): move.hexes for move in events(result, "move") if move.ship == name}


def test_a_pace_lists_the_hexes_from_impulse_1_and_the_rest_are_0():
    result = fly(transwarp(), order("Kite", pace=[34, 0, 34, 32]), every_impulse=True)
    assert moves(result) == {(1, 1): 34, (1, 3): 34, (1, 4): 32}


def test_a_pace_lasts_one_turn():
    result = fly(transwarp(), order("Kite", pace=[34, 34, 32]), turns=2, until=(2, 1))
    assert result.ships["Kite"].moved == 103


def test_a_pace_adds_up_to_the_speed_after_it_has_changed():
    orders = order("Kite", pace=[25] * 4), order("Kite", pace=[40] * 3), order("Kite", speed=120)
    result = fly(transwarp(), *orders, until=(1, 1))
    assert (refusals(result), result.ships["Kite"].moved) == (["W10"], 40)


@pytest.mark.parametrize(
    ("kite", "pace"),
    [
        pytest.param(transwarp(), [35, 33, 32], id="over a third, rounded up"),
        pytest.param(transwarp(99), [34, 33, 32], id="over an exact third"),
        pytest.param(transwarp(), [33, 33, 33], id="too few"),
        pytest.param(transwarp(), [34, 34, 33], id="too many"),
        pytest.param(transwarp(), [], id="empty"),
        pytest.param(transwarp(20), [5] * 4, id="secured"),
        pytest.param(ship(speed=100), [25] * 4, id="plain warp drive"),
    ],
)
def test_an_illegal_pace_is_refused_and_the_ship_moves_linearly(kite, pace):
    result = fly(kite, order("Kite", pace=pace), until=(1, 8))
    assert (refusals(result), result.ships["Kite"].moved) == (["W10"], kite.speed // 4)


def test_a_linked_ship_cannot_pace():
    parts = transwarp(), ship("Wren"), link("Wren", "Kite"), order("Kite", pace=[25] * 4)
    assert refusals(fly(*parts)) == ["W10"]


def test_the_first_legal_pace_stands():
    result = fly(transwarp(), order("Kite", pace=[25] * 4), order("Kite", pace=[20] * 5), until=(1, 1))
    assert (refusals(result), result.ships["Kite"].moved) == (["W10"], 25)


@pytest.mark.parametrize(("pace", "refused"), [([50, 50], []), ([51, 49], ["W10"])])
def test_the_share_is_a_house_switch(pace, refused):
    assert refusals(fly(transwarp(), order("Kite", pace=pace), pace_share="1/2")) == refused


def test_ultrawarp_may_move_it_all_at_once():
    result = fly(ship(speed=900, drive="ultrawarp"), order("Kite", pace=[0] * 31 + [900]), every_impulse=True)
    assert moves(result) == {(1, 32): 900}


@pytest.mark.parametrize(("die", "moved"), [(2, 25), (1, 35)], ids=["at rest", "tumbling"])
def test_a_breakdown_ends_a_pace(die, moved):
    result = fly(transwarp(), order("Kite", pace=[25] * 4), order("Kite", stop=True), dice=[die])
    assert result.ships["Kite"].moved == moved


def test_a_free_stop_ends_a_pace():
    parts = ship(speed=100, drive="ultrawarp"), order("Kite", pace=[25] * 4), order("Kite", 1, 2, stop=True)
    assert fly(*parts).ships["Kite"].moved == 50


def test_after_a_link_a_paced_ship_moves_linearly_until_its_speed_is_spent():
    # It has 10 of its 60 left, and a pseudo-speed of 30: a hex in each impulse from the fourth.
    parts = transwarp(60), ship("Wren", at=(0, -50)), order("Kite", pace=[20, 20, 10, 10])
    result = fly(*parts, order("Wren", 1, 3, tractor="Kite"), every_impulse=True, turns=2, until=(2, 2))
    linear = {(1, impulse): 1 for impulse in range(4, 14)}
    assert moves(result) == {(1, 1): 20, (1, 2): 20, (1, 3): 10, **linear, (2, 2): 1}


def test_a_release_does_not_give_the_pace_back():
    parts = transwarp(60), ship("Wren", at=(0, -20)), order("Kite", pace=[20, 20, 20])
    orders = order("Wren", tractor="Kite"), order("Wren", release="Kite")
    assert fly(*parts, *orders, until=(1, 2)).ships["Kite"].moved == 22
