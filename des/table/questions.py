"""The commands that change nothing. Each is answered from a seat's view alone."""

from collections.abc import Callable
from functools import partial

from des.core.errors import InputError
from des.core.scenario import Scenario
from des.game import Game
from des.table.referee import Referee, referee_of
from des.table.replies import Advised, Chances, Choices, Help, Question, Reply


def _status(view: Referee, _: str) -> Reply:
    return view.standing(in_full=True)


def _orders(view: Referee, name: str) -> Reply:
    """For one ship, or for each."""
    ships = [ship] if (ship := view.ship(name) or view.asked_ship) else view.own_ships()
    if name and not view.is_master:
        view.check_commands(name)
    return Choices({ship: {} if view.has_ended else view.legal(ship) for ship in ships})


def _help(view: Referee, _: str) -> Reply:
    return Help(view.help(), view.is_master)


def _odds(view: Referee, path: str) -> Reply:
    if view.has_secrets:
        raise InputError("The odds are for the game master, since they rest on what a side does not know.")
    if view.side:
        # The roll may come of another side's order, which this view lacks until its impulse is over.
        view.check_no_die_awaited()
    return Question(partial(_chances, view.game.scenario, path or view.odds_of))


def _chances(scenario: Scenario, of: str) -> Reply:
    import des

    try:
        # A side is not told the game's seed, so any sample of its odds has this one.
        return Chances(des.odds(scenario, of=of, seed=0 if scenario.seed is None else None))
    except InputError as error:
        raise InputError(str(error).replace("--of: ", "odds: ", 1)) from None


def _advise(view: Referee, name: str) -> Reply:
    if view.game.engine.scenario.kind != "flight":
        raise InputError("There is advice only in a flight.")
    view.check_no_die_awaited()
    ship = view.ship(name)
    if not view.is_master:
        view.check_commands(ship := ship or view.own_ships()[0])
    return Question(partial(_advice, view.game, ship))


def _advice(game: Game, ship: str | None) -> Reply:
    import des

    advice, referee = des.advise(game, ship), referee_of(game, None)
    choices = [advice.orders, *(plan.orders for plan in advice.plans)]
    lines, *plans = ([order.line for order in referee.typed_orders(orders)] for orders in choices)
    return Advised(advice, lines, plans)


QUESTIONS: dict[str, Callable[[Referee, str], Reply]] = {
    "status": _status,
    "orders": _orders,
    "advise": _advise,
    "odds": _odds,
    "help": _help,
}
