"""A malformed flight is a load error that names the file, the line and a fix."""

from fractions import Fraction

import pytest

import des

# Each case is added after these lines, so it starts inside Wren's table.
HEAD = """\
turns = 5
[[ship]]
name = "Kite"
allocated_speed = 20
[[ship]]
name = "Wren"
allocated_speed = 20
"""
ORDER = '[[order]]\nship = "Kite"\nturn = 1\n'
GUN = '[[ship.weapon]]\nname = "gun"\n'
SIX = "[1, 1, 1, 1, 1, 1]"
LINK = '[[link]]\nholder = "Kite"\nheld = "Wren"\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "flight.toml").write_text(text, encoding="utf-8")
        return des.load(tmp_path / "flight.toml")

    return load


def problems(load, text):
    with pytest.raises(des.ScenarioError) as caught:
        load(text)
    return caught.value.problems


# The line at fault ends in `#!`.
@pytest.mark.parametrize(
    ("text", "message", "fix"),
    [
        ("max_wrap = 6 #!", "unknown key", '"max_warp"'),
        ("speed = 3.9 #!", "not a whole number", "Round"),
        ('speed = "12" #!', "is text", "Remove the quotes"),
        ('willing = "false" #!', "not true or false", "no quotes"),
        ('drive = "transwrap" #!', "not one of the choices", '"transwarp"'),
        ("at = 115 #!", "not a hex", "in quotes"),
        ("at = [1, 2, 3] #!", "not a hex", "[column, row]"),
        ('breakdown = "4-5" #!', "not a breakdown rating", '"5-6"'),
        ("breakdown = 7 #!", "past the limit of 6", "1 to 6"),
        ("move_cost = 0 #!", "not above 0", '"2/3"'),
        ("max_warp = 1001 #!", "past the limit of 1,000", "0 to 1,000"),
        ("speed = 21 #!", "above the ship's rated maximum of 20", "max_warp"),
        ("max_warp = 3\nwarp = 3.1 #!", "rated maximum of 27", "max_warp"),
        ("speed = -21 #!", "in reverse", "slower"),
        ("speed = 1\nwarp = 1 #!", "the same thing", "Keep one"),
        ("starbase = true\nspeed = 1 #!", "immobile", "Remove its speed"),
        ('target = "wren" #!', "cannot target itself", "another ship"),
        ('target = "Kyte" #!', "no ship named", '"Kite"'),
        ('pilot = "pursue" #!', "has no target", "[catch]"),
        ('target = "Kite"\npilot = "tow" #!', "nowhere to go", "[arrive]"),
        ('[[ship]]\nname = "KITE" #!\nallocated_speed = 1', "is taken", "its own name"),
        ('[[ship]] #!\nname = "Lark"', "missing", "Add it"),
        (GUN + f'damage = {{ "4-2" = {SIX} }} #!', "not a range", '"0-4"'),
        (GUN + f'damage = {{ "0-4" = {SIX}, "4-6" = {SIX} }} #!', "range 4 is given twice", "once"),
        (GUN + 'damage = { "0-4" = [1, 2] } #!', "too short", "6"),
        (GUN + "damage = 4 #!", "not a table", '"0-4"'),
        ('[[order]] #!\nship = "Kite"\nturn = 1', "no action", "Add one of"),
        (ORDER + "speed = 1\nstop = true #!", "2 actions", "its own [[order]]"),
        (ORDER + 'speed = "pilto" #!', "not a speed", '"pilot"'),
        (ORDER + f"pace = {[1] * 33} #!", "past the limit of 32", "Shorten"),
        (ORDER + "pace = [5, -1] #!", "below 0", "Use 0"),
        (ORDER + "stop = true\nimpulse = 33 #!", "past the limit of 32", "1 to 32"),
        (ORDER + "speed = 1\nimpulse = 2 #!", "takes no impulse", "Remove"),
        (ORDER + 'slip = "left"\nafter = 1 #!', "only with steer", "Remove"),
        (ORDER + 'fire = "Wren"\npower = 1 #!', "only with tractor", "Remove"),
        (ORDER + 'fire = "Wren"\nweapon = "gun" #!', "no weapon of that ship", "none to choose"),
        (ORDER + 'tractor = "Kite" #!', "cannot target itself", "another ship"),
        (ORDER + 'release = "Wran" #!', "no ship named", '"Wren"'),
        ('[[order]]\nship = "Kit" #!\nturn = 1\nstop = true', "no ship named", '"Kite"'),
        ('[[order]]\nship = "Kite"\nturn = 6 #!\nstop = true', "past the last turn, 5", "Raise turns"),
        (LINK + '[[link]]\nholder = "kite"\nheld = "wren" #!', "given twice", "Remove one"),
        ('tractors = 0\n[[link]]\nholder = "Wren" #!\nheld = "Kite"', "only 0 tractors", "more tractors"),
        ('[catch]\nchaser = "Kite"\ntarget = "Kite" #!', "cannot target itself", "another ship"),
        ('[arrive] #!\nship = "Kite"', "one place", "either"),
        ('[arrive] #!\nship = "Kite"\nto = "Wren"\nat = [0, 0]', "one place", "either"),
        ("[rules]\ntumbles_on = 2 #!", "unknown key", '"tumble_on"'),
    ],
)
def test_each_mistake_is_told_once_with_its_place_and_a_fix(load, text, message, fix):
    text = HEAD + text
    (problem,) = problems(load, text)
    line = text[: text.index("#!")].count("\n") + 1
    assert f"flight.toml:{line}: " in str(problem)
    assert message in problem.message
    assert fix in problem.fix


def test_every_problem_is_told_at_once_in_file_order(load):
    text = HEAD + 'facing = "G"\nspeed = 99\n[[order]]\nship = "Lark"\nturn = 9\nstop = true'
    assert [problem.line for problem in problems(load, text)] == [8, 9, 11, 12]


def test_a_bad_rating_is_not_blamed_on_the_speed_too(load):
    assert [problem.line for problem in problems(load, HEAD + 'max_warp = "fast"\nspeed = 99')] == [8]


def test_a_newer_format_is_refused_by_name(load):
    (problem,) = problems(load, "format = 3\n" + HEAD)
    assert (problem.line, "format 3" in problem.message) == (1, True)


def test_a_scenario_built_in_code_is_checked_too():
    with pytest.raises(des.ScenarioError, match="rated maximum"):
        des.Flight(ships=[des.Ship(name="Kite", allocated_speed=3, speed=4)])


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ('at = "0712"', "at", (7, 12)),
        ("breakdown = 4", "breakdown", 4),
        ('breakdown = "4–6"', "breakdown", 4),
        ('breakdown = "None"', "breakdown", None),
        ("move_cost = 0.1", "move_cost", Fraction(1, 10)),
        ('move_cost = "2/3"', "move_cost", Fraction(2, 3)),
        ('DRIVE = "TransWarp"', "drive", "transwarp"),
        ('turn_mode = "aa"', "turn_mode", "AA"),
    ],
)
def test_values_may_be_written_in_several_ways(load, line, key, value):
    assert getattr(load(HEAD + line).ships[1], key) == value


def test_names_match_in_any_letter_case_and_results_use_the_ships_own(load):
    result = des.run(load(HEAD + '[[order]]\nship = "KITE"\nturn = 1\ntractor = "wren"'))
    assert result.links == (("Kite", "Wren"),)


def test_an_illegal_order_is_no_load_error(load):
    assert des.run(load(HEAD + ORDER + "warp = 9")).refused == 1
