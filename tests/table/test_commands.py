"""What each line does."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from itertools import cycle
from pathlib import Path

import pytest

import des
from des.core.play import Play
from des.table.completion import completions
from des.table.table import Table
from tests.platforms import posix

MANUAL = Path(__file__).parents[2] / "docs" / "play.md"
CHASE = """turns = 9
[[ship]]
name = "Hound"
side = "Blue"
allocated_speed = 31
max_warp = 8
warp = 6
[[ship]]
name = "Mad Hare"
allocated_speed = 27
max_warp = 6
warp = 4
at = [0, -60]
"""


@pytest.fixture(autouse=True)
def chase(beside_the_examples):
    Path("chase.toml").write_text(CHASE, encoding="utf-8")


def saved(play, file, lines, *flags):
    Path("out.toml").unlink(missing_ok=True)
    done = play(file, lines, "--save", "out.toml", *flags)
    assert not done.stderr
    return des.load("out.toml")


def keys(scenario, after=0):
    return [{k: v for k, v in order.items() if k != "given"} for order in scenario.to_dict()["order"][after:]]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("HOUND tractor mad  hare", {"impulse": 3, "tractor": "Mad Hare"}),
        (
            'hound tractor "Mad Hare" power 5 at 3.9',
            {"turn": 3, "impulse": 9, "tractor": "Mad Hare", "power": 5},
        ),
        ("Hound warp 5.5", {"turn": 2, "warp": 5.5}),
        ("Hound speed -3 at 4", {"turn": 4, "speed": -3}),
        ("Hound speed Pilot", {"turn": 2, "speed": "pilot"}),
        ("Hound steer LEFT after 2", {"impulse": 3, "steer": "left", "after": 2}),
        ("Hound snap turn c", {"impulse": 3, "snap_turn": "C"}),
        ("Hound pace [72, 72, 45]", {"impulse": 3, "pace": [72, 72, 45]}),
        ("Hound fire at Mad Hare", {"impulse": 3, "fire": "Mad Hare"}),
        ("Hound at 3.9 steer left", {"turn": 3, "impulse": 9, "steer": "left"}),
        ("at 3 Hound stop", {"turn": 3, "stop": True}),
        ("Blue stop", {"impulse": 3, "stop": True}),
        ("Hound tractor Mad Hare within 3", {"impulse": 3, "tractor": "Mad Hare", "within": 3}),
        ("Hound pilot hunt target mad hare", {"impulse": 3, "pilot": "hunt", "target": "Mad Hare"}),
        ("Hound pilot travel to 4012", {"impulse": 3, "pilot": "travel", "to": [40, 12]}),
        ("Hound pilot travel to [40, -300] at 2", {"turn": 2, "pilot": "travel", "to": [40, -300]}),
        ("Hound pilot travel to Mad Hare", {"impulse": 3, "pilot": "travel", "to": "Mad Hare"}),
        ("Hound pilot none", {"impulse": 3, "pilot": "none"}),
        ("Hound set at 1010 facing D", {"impulse": 3, "set": {"at": [10, 10], "facing": "D"}}),
        ("Hound set speed 9 at -3 4 at 1.9", {"impulse": 9, "set": {"at": [-3, 4], "speed": 9}}),
        (
            "Hound set strained no allocated_speed 7",
            {"impulse": 3, "set": {"allocated_speed": 7, "strained": False}},
        ),
        ("Hound roll", {"impulse": 3, "roll": True}),
    ],
)
def test_an_order_is_for_the_next_time_at_which_it_can_be_read(line, order, play):
    read_back = re.search(r"Noted for (\S+): (.*)\.", play("chase.toml", f"go 1.2|{line}").stdout)
    again = saved(play, "chase.toml", f"go 1.2|{read_back[2]} at {read_back[1]}")
    assert keys(des.load("chase.saved.toml")) == keys(again) == [{"ship": "Hound", "turn": 1, **order}]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("federation ask chase and demolition", {"side": "Federation", "ask": ["chase", "demolition"]}),
        ("lock on iron fang, anvil cue moving", {"lock_on": ["Iron Fang", "Anvil"], "cue": "moving"}),
        ("Kestrel board Cinder party 12", {"ship": "Kestrel", "board": "Cinder", "party": 12}),
        (
            "Kestrel, Lantern warp_out at 2.3",
            {"turn": 2, "phase": 3, "ship": ["Kestrel", "Lantern"], "warp_out": True},
        ),
    ],
)
def test_a_raids_orders(line, order, play):
    assert keys(saved(play, "raid_on_the_yards.toml", line), -1) == [{"turn": 1, **order}]


def test_a_session_is_the_game_of_the_file_with_those_orders(play, cli):
    game = saved(
        play, "chase.toml", "go|Hound tractor Mad Hare|step|3|5|4|Hound warp 5|go 3", "--dice", "ask"
    )
    orders = '[[order]]\nship="Hound"\nturn=1\nimpulse=12\ntractor="Mad Hare"\n'
    orders += '[[order]]\nship="Hound"\nturn=2\nwarp=5'
    Path("file.toml").write_text(CHASE + orders, encoding="utf-8")
    result = des.run(des.load("file.toml"), dice=[3, 5, 4], seed=game.seed)
    assert result.links == (("Hound", "Mad Hare"),)
    assert des.run(game).events == result.events


@pytest.mark.parametrize(
    ("file", "lines", "played"),
    [
        ("chase.toml", "step|STEP", (1, 2)),
        ("chase.toml", "step|turn|turn", (2, 32)),
        ("chase.toml", "go 2.20|go 3|undo", (2, 20)),
        ("chase.toml", "go to 2.20", (2, 20)),
        ("chase.toml", "go", (1, 11)),
        ("chase.toml", "go|go", (1, 32)),
        ("chase.toml", "Hound steer left at 1.4|go", (1, 4)),
        ("chase.toml", "go 99|", (9, 32)),
        ("chase.toml", "step|quit|step", (1, 1)),
        ("battle_standard.toml", "go", (2, 1)),
        ("raid_on_the_yards.toml", "go|go", (1, 2)),
        ("raid_on_the_yards.toml", "go 30|step|go", (31, 3)),
    ],
)
def test_how_far_play_goes(file, lines, played, play):
    assert saved(play, file, lines).played == played


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("stpe", 'Did you mean "step"?'),
        ("Hund stop", 'Did you mean "Hound"?'),
        ("Hound tractr Mad Hare", 'Did you mean "tractor"?'),
        ("Hound tractor Mad Har", 'Did you mean "Mad Hare"?'),
        ("Hound steer lef", 'Did you mean "left"?'),
        ("Hound steer", "Something must follow steer"),
        ("Hound", "Choose from: speed, warp"),
        ("stop", "as in: Hound stop"),
        ("Hound stop; warp fast", "is not a number"),
        ("Hound stop at 1.1", "has been played"),
        ("Hound stop at 10.1", "past the last turn"),
        ("Hound warp " + "9" * 5000, "past the limit"),
        ("go 1.33", "Give 1 to 32"),
        ("go 1.1", "has been played"),
        ("step 3", "on a line of its own"),
        ("orders Hund", 'Did you mean "Hound"?'),
        ("odds speed", "odds: the result has no"),
        ("Hound set facin D", 'Did you mean "facing"?'),
        ("Hound set at home", "is not a hex"),
        ("cancel Hound", "Hound has no order to come"),
        ("redo", "nothing to redo"),
        ("at 3", "Say what it is to do"),
        ("3", "No roll is waiting"),
        ("\x1b[2J", r"\x1b"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_line_that_makes_no_sense_gets_a_suggestion_and_changes_nothing(line, fix, play):
    done = play("chase.toml", f"step|step|{line}|undo")
    assert fix in done.stderr
    game = des.load("chase.saved.toml")
    assert (game.played, game.orders) == ((1, 1), ())


def test_go_stops_before_a_weapon_comes_to_bear(play):
    gun = '[[ship.weapon]]\nname = "Big Gun"\ndamage = { "0-40" = [1, 2, 3, 4, 5, 6] }\n'
    Path("gun.toml").write_text(CHASE.replace("warp = 4", "speed = 0") + gun, encoding="utf-8")
    told = play("gun.toml", "go|Mad Hare fire Hound weapon big gun|step", "--set", "ship.0.speed=31").stdout
    assert told.index("Mad Hare will have Hound in weapon range") < told.index("fires Big Gun")


def test_an_illegal_order_is_foretold_and_then_refused_in_play(play):
    told = play("chase.toml", "Hound tractor Mad Hare|step").stdout
    assert told.index("will not be allowed: range 56 is over 3") < told.index("REFUSED: range 56")


def test_only_the_order_just_typed_is_foretold(play):
    assert play("chase.toml", "Hound repair|Hound warp 5|Hound resist 1").stdout.count("not be allowed") == 1


def test_an_order_after_the_end_is_answered_in_the_words_of_the_prompt(play):
    assert play("chase.toml", "auto|Hound stop at 9.32").stderr == (
        "The game ended at 9.32. Type undo to go back, or quit.\n"
    )


def test_each_roll_is_asked_for_with_its_modifier_after_its_cause_is_told_once(play):
    told = play("chase.toml", "Hound snap_turn C|step", "--dice", "ask", "--set", "ship.0.warp=2").stdout
    assert "for the snap turn, fails on nothing" in told
    told = play("hub.toml", "go 1|2|4|1 3", "--dice", "ask").stdout
    assert told.index("Tender tractors Northbound") < told.index("Roll a d6")
    assert told.count("Tender tractors Northbound") == 1


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        ("6|undo|3|4", (3, 4)),
        ("3|4|undo", ()),
        ("3|4|undo|2", (3, 2)),
        ("3|4|undo|7|go 3.30|1|2", (1, 2)),
        ("3|4|undo die|undo|1|2", (1, 2)),
    ],
)
def test_undo_takes_back_dice(lines, dice, play):
    play("hostile_grab.toml", f"go 3.30|{lines}", "--dice", "ask")
    assert des.load("hostile_grab.saved.toml").dice == dice


def test_the_questions_answer_from_this_moment(play):
    told = play(
        "hostile_grab.toml", "go 3.23|orders Marshal|go|3|odds|odds ships.outlaw.breakdowns", "--dice", "ask"
    ).stdout
    assert re.search(r"tractor +Outlaw", told)
    assert "17/18" in told
    assert "2/3" in told.rpartition("breakdowns")[2]


def test_advice_is_that_of_des_advise_as_lines_to_type(play, cli):
    told = play("hostile_grab.toml", "go 3.10|advise Marshal").stdout
    assert cli("advise", "hostile_grab.saved.toml").stdout.splitlines()[0] in told
    lines = told.partition("To give them, type:\n")[2].splitlines()[:-1]
    advised = json.loads(cli("advise", "hostile_grab.saved.toml", "--json").stdout)["orders"]
    assert saved(play, "hostile_grab.saved.toml", "|".join(lines)).to_dict()["order"] == advised


def test_a_users_pilot_flies_at_the_prompt_as_it_does_in_a_run(play, cli):
    Path("bots.py").write_text(
        "import des\ndef grab(view):\n    if view.step == 'act' and view.now == (1, 12):\n"
        "        yield des.Order(ship='Hound', turn=1, impulse=12, tractor='Mad Hare')\n",
        encoding="utf-8",
    )
    pilot = "--pilot", "Hound=bots.py:grab"
    whole = json.loads(cli("run", "chase.toml", *pilot, "--dice", "3,4", "--json").stdout)["ships"]
    asked = cli("run", "chase.toml", *pilot, "--dice", "ask", "--json", input="3\n4\n").stdout
    play("chase.toml", "go 2|3", *pilot, "--dice", "ask")
    play("chase.saved.toml", "undo|3|4", *pilot)
    resumed = cli("run", "chase.saved.toml", *pilot, "--json").stdout
    assert json.loads(asked)["ships"] == json.loads(resumed)["ships"] == whole
    assert whole["Hound"]["pseudo_speed"]


def test_the_page_follows_the_game(play):
    play("chase.toml", "go 2.20|step|undo", "--html", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert ('"end":52' in page, "clock.go(clock.end)" in page) == (True, True)


def test_a_side_is_told_nothing_that_it_has_not_learnt(play):
    Path("raid.toml").write_text(
        'kind = "raid"\ntitle = "Hush"\nroster = "raid_roster.csv"\n', encoding="utf-8"
    )
    secret = (
        "Federation ask demolition|Resolute board Cinder party 10 purpose demolish|lock_on Anvil cue crew"
    )
    probes = "help|status|orders|odds|advise|orders Kestrl|"
    probes += "Resolut damage 1|Anvil board Resolut|Klingon ask x|Klingon ask|auto|Anvil disar"
    flags = "--side", "klingon", "--html", "page.html"
    quiet = (
        play("raid.toml", f"go|{probes}", *flags, "--save", "out.toml"),
        Path("page.html").read_text(encoding="utf-8"),
    )
    Path("out.toml").unlink()
    done = play("raid.toml", f"Federation ask chase|lock_on Anvil|go|{probes}", *flags, "--save", "out.toml")
    assert (done.output.replace("Noted.\n", ""), Path("page.html").read_text(encoding="utf-8")) == (
        quiet[0].output,
        quiet[1],
    )
    done = play("raid.toml", f"{secret}|turn|turn|{probes}", *flags)
    assert not re.search(
        r"Resolute|Kestrel|demoli|disarm|charge|lock.on|[Ss]cout|Hush|\bchase\b", done.output
    )


def test_only_a_raid_has_sides_with_secrets(cli):
    assert cli("play", "chase.toml", "--side", "Blue").exit_code == 2
    assert cli("play", "raid_on_the_yards.toml", "--side", "Romulan").exit_code == 2
    assert not list(Path().glob("*.saved.toml"))


def test_names_stay_text_and_may_be_commands(play):
    ships = [{"name": name, "allocated_speed": 9, "speed": 9} for name in ("a\x1b[2Jb; c", "Go")]
    Path("odd.json").write_text(json.dumps({"title": "\x07", "ship": ships}), encoding="utf-8")
    told = play("odd.json", r"go stop|a\x1b[2Jb; c stop|orders|go|status").output
    assert not re.search("[\x07\x1b]", told)
    assert [order.ship for order in des.load("odd.saved.toml").orders] == ["Go", ships[0]["name"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("h", ["Hound", "help"]),
        ("mad h", ["Mad Hare"]),
        ("Hound t", ["tractor"]),
        ("Hound tractor ", ["Mad Hare"]),
        ("Hound stop; steer l", ["left"]),
        ("Hound rel", []),
        ("orders m", ["Mad Hare"]),
    ],
)
def test_completion_offers_ships_and_what_is_legal(text, words):
    table = Table(des.Game(des.load("chase.toml")), Play())
    table.do(None, "go 1.11")
    assert [word for word, _ in completions(table.view(None), text)] == words


def test_the_manuals_walk(cli, monkeypatch):
    monkeypatch.setattr("des.cli.terminal.is_a_person", lambda: True)
    page, prompt = MANUAL.read_text(encoding="utf-8"), re.compile(r"^[\w. ]+> ?(.*)\n", re.MULTILINE)
    for name, text in re.findall(r"^```toml (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    sittings = re.findall(r"^```text\n\$ des (.*?)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert sittings
    for command, shown in sittings:
        output = cli(
            *shlex.split(command), input="".join(f"{line}\n" for line in prompt.findall(shown))
        ).output
        assert OutputChecker().check_output(prompt.sub("", shown), output, ELLIPSIS | NORMALIZE_WHITESPACE), (
            output
        )


def test_movement_is_told_once_and_when_it_has_happened(play):
    told = play("chase.toml", "step|go|Hound tractor Mad Hare|go 2|3|4", "--dice", "ask").stdout
    assert re.findall(r"(Turn \d+, impulse \d+) +(Hound has flown.*)\. \[", told) == [
        ("Turn 1, impulse 1", "Hound has flown 6 hexes toward A, to [0, -6]"),
        ("Turn 1, impulse 11", "Hound has flown 68 hexes toward A, to [0, -74]"),
        ("Turn 1, impulse 12", "Hound has flown 7 hexes toward A, to [0, -81]"),
        ("Turn 2, impulse 32", "Hound has flown 176 hexes toward A, with Mad Hare"),
    ]
    assert told.index("to [0, -81]") < told.index("Hound tractors") < told.index("Roll a d6")


@pytest.mark.parametrize("file", ["hub.toml", "emergency_stop.toml", "asteroid_jump.toml", "base_snag.toml"])
@pytest.mark.parametrize("line", ["turn", "go"])
def test_all_that_is_told_adds_up_to_the_game_in_time_order(file, line):
    game, faces = des.Game(des.edit(des.load(file), {"dice": []}), dice="ask"), cycle("2613")
    table = Table(game, Play())
    told = table.view(None).events(0)
    while not game.over:
        told += table.do(None, next(faces) if game.awaited else line).events
    hexes, others = Counter(), []
    for event in des.run(game.scenario).events:
        if event.name == "leg":
            hexes[event.ship, event.heading] += event.hexes
        elif not (event.quiet or event.name == "start"):
            others.append(event)
    for event in (event for event in told if event.name == "flown"):
        hexes[event.leg.ship, event.leg.heading] -= event.hexes
    assert set(hexes.values()) == {0}
    assert [event for event in told if event.name != "flown"] == others
    assert told == sorted(told, key=lambda event: event.when)


def test_python_advises_on_a_saved_game_as_the_command_does(play, cli):
    play("hostile_grab.toml", "go 3.10", "--save", "a.toml")
    assert des.advise(des.load("a.toml")).to_dict() == json.loads(cli("advise", "a.toml", "--json").stdout)


def test_a_pipe_stops_at_a_bad_line_with_the_game_saved(cli):
    done = cli("play", "chase.toml", input="step\nHound sped 20\nturn\n")
    assert (done.exit_code, 'Did you mean "speed"' in done.stderr) == (2, True)
    assert des.load("chase.saved.toml").played == (1, 1)


@pytest.mark.parametrize(
    ("name", "line", "order"),
    [
        ("Widow's Kiss", "Widow\u2019s Kiss damage 1", {"ship": "Widow's Kiss", "damage": 1}),
        ("#1", "#1 damage 1", {"ship": "#1", "damage": 1}),
        ("at", "lock_on \u201cat\u201d cue moving", {"lock_on": "at", "cue": "moving"}),
    ],
)
def test_any_name_can_be_typed(name, line, order, play):
    des.save(des.Raid(ships=[{"name": name, "side": "Klingon", "group": "cruiser"}]), "names.toml")
    assert keys(saved(play, "names.toml", f"# a comment|{line}")) == [{"turn": 1, **order}]


def test_go_stops_while_a_ship_can_still_turn_away_from_terrain(play):
    skiff = des.Ship(name="Skiff", allocated_speed=16, speed=16)
    des.save(des.Flight(turns=1, ships=[skiff], terrain=[{"at": [0, -10], "effect": "solid"}]), "rock.toml")
    told = play("rock.toml", "status|go|Skiff steer left|auto").stdout
    assert "Solid terrain at [0, -10] lies 10 hexes ahead of Skiff." in told
    assert ("Skiff turns left" in told, "DESTROYED" in told) == (True, False)


def test_cancel_withdraws_one_action_or_all_and_can_be_undone(play):
    orders = "go 1.2|Hound tractor Mad Hare within 3; warp 5|step|cancel Hound"
    cancelled = [
        [order.cancelled for order in saved(play, "chase.toml", orders + more).orders]
        for more in (" tractor", "", "|undo")
    ]
    assert cancelled == [[(1, 3), None], [(1, 3), (1, 3)], [None, None]]


@posix
@pytest.mark.slow
def test_a_dumb_terminal_is_sent_no_escape_codes():
    import pty

    ours, theirs = pty.openpty()
    command, streams = [sys.executable, "-m", "des", "play", "chase.toml"], ("stdin", "stdout", "stderr")
    with subprocess.Popen(command, env=os.environ | {"TERM": "dumb"}, **dict.fromkeys(streams, theirs)):
        os.close(theirs)
        screen = b""
        for prompt, line in ((b"1.0>", b"step\n"), (b"1.1>", b"quit\n"), (b"Saved.", b"")):
            while prompt not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, line)
    os.close(ours)
    assert b"\x1b" not in screen
