from fractions import Fraction

import des
from des.analysis.questions.risks import Risks, risks_of
from des.reports.advice import risks_report
from tests.flight.builders import flight, link, order, ship
from tests.flight.tow_scenarios import two_patrols

HOUND, HARE = ship("Hound", 216), ship("Hare", 64, at=(0, -5), breakdown=4)


def rolls(game, *orders):
    return [(each.ship, each.turn, each.impulse, each.chance.exact) for each in risks_of(game, orders).rolls]


def test_a_tractor_names_who_rolls_and_the_chance_that_it_holds():
    game = des.Game(flight(HOUND, HARE))
    risks = risks_of(game, [order("hound", tractor="hare")])
    # Hound must pass, and Hare must not both fail and tumble.
    assert risks.attempts[0].holds.exact == Fraction(2, 3) * (1 - Fraction(1, 2) * Fraction(1, 6))
    assert list(risks_report(risks)) == [
        "At 1.1, Hound rolls for the contact, and breaks down 33.33% of the time.",
        "At 1.1, Hare rolls for the contact, and breaks down 50.00% of the time.",
        "At 1.1, Hound's tractor on Hare holds 61.11% of the time.",
    ]
    assert (game.now, list(game.scenario.orders)) == ((1, 0), [])


def test_only_the_rolls_that_an_order_adds_are_its_own():
    pair = HOUND, HARE, link("Hound", "Hare", matched=True), order("Hound", 2, 5, steer="left")
    game = des.Game(flight(*pair, ship("Wren", 10), order("Wren", snap_turn="C"), turns=3))
    assert risks_of(game, [order("Hound", speed=200)]) == Risks()
    assert rolls(game, order("Hound", speed=300)) == [("Hound", 2, 5, Fraction(1, 3)), ("Hare", 2, 5, 0.5)]
    assert rolls(game, order("Hare", 1, 9, stop=True)) == [("Hare", 1, 9, 1)]


def test_the_prompt_names_the_rolls_of_orders_that_strain_a_link_together(cli, tmp_path):
    des.save(two_patrols(), file := tmp_path / "patrols.toml")
    turn = "go 3.32\nOwl steer right\n"
    assert "rolls for" not in cli("play", file, "--save", tmp_path / "a.toml", input=turn).stdout
    said = cli("play", file, "--save", tmp_path / "b.toml", input=f"{turn}Owl speed 66\n").stdout
    assert "At 4.1, Owl rolls for the strain, and breaks down 33.33% of the time." in said
    assert "At 4.1, Wren rolls for the strain, and breaks down 50.00% of the time." in said
