"""A player at the prompt."""

import io
import json
import re

import pytest

import des
from des.cli.players import ask_players
from des.core.log import Log
from des.core.tables import with_keys
from des.game import start
from des.table.opening import Opening
from tests.battle.helpers import CONFIGS, duel, events

HUMAN = ({"captain": "human"}, {})


@pytest.fixture
def typed(monkeypatch, capsys):
    def play(*lines, turns=1, gap=40):
        """The game, and what was said before each question and with it."""
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        scenario = duel(sides=HUMAN, red={"fighters": 4, "bombers": 2}, turns=turns, gap=gap)
        scenario, dice, _ = ask_players(Opening(with_keys(scenario, seed=1), None))
        questions = re.findall(r"(?s:.*?)Orders for Red.*", capsys.readouterr().err)
        return start(scenario, dice, Log()).run(), questions

    return play


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        (
            "Allocate 5, 9, 3; FIRE blue",
            [{"allocate": {"speed": 5, "offence": 9, "defence": 3}}, {"fire": "Blue"}],
        ),
        ('fire = "Blue"; hold;', [{"fire": "Blue"}, {"hold": True}]),
        ("toward [3, -4]; fire no", [{"toward": [3, -4]}, {"fire": False}]),
        ("away; withdraw", [{"away": True}, {"withdraw": True}]),
        ("launch 3 1 blue", [{"launch": {"fighters": 3, "bombers": 1, "target": "Blue"}}]),
        ("strike Blue", [{"strike": "Blue"}]),
        ("fire=Blue", [{"fire": "Blue"}]),
        ("surrender", [{"strike": True}]),
        ("", []),
    ],
)
def test_what_is_typed_becomes_orders(line, actions, typed):
    result, _ = typed(line)
    assert result.scenario.to_dict().get("order", []) == [
        {"ship": "Red", "turn": 1, "given": "1.1", **a} for a in actions
    ]
    assert result.scenario.sides[0].captain == "auto"
    assert des.run(result.scenario, seed=1).events == result.events


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("allocate 5 14 3", "25 + 196 + 9 + 1 = 231 PU"),
        ("allocate 5 14", "Give speed, offence and defence"),
        ("allocate 1 -1 0", "-1 is below 0"),
        ("allocate 1 1 " + "9" * 5000, "Give speed, offence and defence"),
        ("fier Blue", 'Did you mean "fire"?'),
        ("fire Bleu", 'Did you mean "Blue"?'),
        ("fire Red", "no other ship"),
        ("hold; toward Blue", "two move orders"),
        ("hold Blue", "not true or false"),
        ("launch 9 0", "4 fighters and 2 bombers armed and aboard"),
        ("strike", "surrender alone"),
        ("=", "is not an order"),
        ("?", "allocate SPEED OFFENCE DEFENCE"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_explained_and_asked_again(line, complaint, typed):
    result, questions = typed(line, "hold")
    assert complaint in questions[1]
    assert ([order.action for order in result.scenario.orders], result.refused) == (["hold"], 0)


@pytest.mark.parametrize("lines", [(), ("auto", "hold")])
def test_the_captain_takes_over_when_the_player_leaves(lines, typed):
    result, questions = typed(*lines, turns=3)
    assert (len(questions), result.turn, result.scenario.orders) == (1, 3, ())


def test_undo_takes_back_the_last_ships_orders_with_the_turn_that_they_played(typed):
    result, _ = typed("hold", "undo", "away", turns=2)
    assert [(order.turn, order.action) for order in result.scenario.orders] == [(1, "away")]


def test_the_next_prompt_tells_of_a_refusal_and_of_the_enemy(typed):
    _, questions = typed("hold; fire Blue", "", turns=2, gap=55)
    assert "REFUSED: Blue is 55 inches off" in questions[1]
    assert "Blue (200 PU, range 55, last split 5 9 9)" in questions[1]


def test_with_nobody_to_ask_the_captain_stands_in():
    assert events(des.run(duel(sides=HUMAN), seed=1), "allocate")[0].ship == "Red"


def test_the_log_of_a_typed_game_plays_again_with_no_prompt(cli, tmp_path):
    log, again = tmp_path / "game.jsonl", tmp_path / "again.json"
    flags = "--set", "side.Terran.captain=human", "--json", "--log", log
    first = cli("run", CONFIGS / "battle_standard.toml", *flags, input="hold\n\n\n\nfire Mantis 2; away\n")
    scenario = json.loads(log.read_text(encoding="utf-8").splitlines()[0])["scenario"]
    again.write_text(json.dumps(scenario), encoding="utf-8")
    second = cli("run", again, "--json")
    assert len(scenario["order"]) == 3
    assert (second.stdout, second.stderr) == (first.stdout, "")


def test_a_side_is_ordered_at_once_and_a_ship_keeps_its_own_order(cli, tmp_path):
    flags = "--set", "side.Terran.captain=human", "--until", "1", "--save", tmp_path / "game.toml"
    sides = json.loads(cli("run", CONFIGS / "battle_standard.toml", "--until", "1.1", "--json").stdout)[
        "ships"
    ]
    first, *rest = [name for name, ship in sides.items() if ship["side"] == "Terran"]
    cli("run", CONFIGS / "battle_standard.toml", *flags, input=f"{first} away\nall hold\ngo\n")
    orders = [(order.ship, order.action) for order in des.load(tmp_path / "game.toml").orders]
    assert orders == [(first, "away"), *((name, "hold") for name in rest)]
    assert rest


def test_quit_halts_the_game_there(cli):
    flags = "--set", "side.Terran.captain=human", "--json"
    result = json.loads(cli("run", CONFIGS / "battle_standard.toml", *flags, input="go\nquit\n").stdout)
    assert (result["reason"], result["turn"], result["step"]) == ("halted", 2, 1)
