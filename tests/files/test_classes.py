import json
from fractions import Fraction

import pytest

import des
from des.files.classes import bundled
from des.files.document import Document
from des.files.load import build
from des.files.settings import parse_setting
from tests.files.samples import problems_in, saved

SLOOP = """\
[[class]]
name = "Sloop"
allocated_speed = 20
max_warp = 4.5
speed = 10

[[class.weapon]]
name = "gun"
damage = { "0-3" = [3, 3, 2, 2, 1, 1] }
"""
SHIPS = """\
[[ship]]
name = "Hound"
class = "sloop"
Max-Warp = 5
warp = 3

[[ship]]
name = "Hare"
Class = "SLOOP"

[[order]]
ship = "Hound"
turn = 1
fire = "Hare"
weapon = "gun"
"""
SHARED = f'classes = "lib/classes.toml"\n{SHIPS}'


def edited(path, *edits):
    return build(Document.read(path), [parse_setting(edit) for edit in edits])


def test_a_class_fills_only_what_the_ship_leaves_out(tmp_path):
    hound, hare = des.load(saved(tmp_path, SHIPS + SLOOP)).ships
    assert (hound.name, hound.allocated_speed, hound.max_warp) == ("Hound", 20, 5)
    assert (hound.speed, hound.warp, hare.speed) == (None, 3, 10)
    assert (hare.max_warp, hare.weapons[0].name) == (Fraction(9, 2), "gun")


def test_a_shared_file_is_found_from_the_scenario_and_then_not_needed(tmp_path):
    shared = saved(tmp_path, f"format = 1\n{SLOOP}", "lib/classes.toml")
    scenario = des.load(saved(tmp_path, SHARED))
    shared.unlink()
    assert scenario == des.load(saved(tmp_path, SHIPS + SLOOP))
    assert scenario == des.load(saved(tmp_path, json.dumps(scenario.to_dict())))


def test_the_scenarios_own_class_comes_before_a_shared_one(tmp_path):
    saved(tmp_path, SLOOP, "lib/classes.toml")
    assert des.load(saved(tmp_path, SHARED + SLOOP.replace("20", "25"))).ships[1].allocated_speed == 25


def test_a_shared_file_hides_the_invented_classes(tmp_path):
    saved(tmp_path, SLOOP, "lib/classes.toml")
    [problem] = problems_in(saved(tmp_path, SHARED.replace("SLOOP", "cruiser")))
    assert (problem.line, problem.message) == (10, 'there is no class named "cruiser"')


@pytest.mark.parametrize("made", bundled().classes, ids=lambda made: made.name)
def test_each_bundled_class_flies(made, tmp_path):
    text = f'turns = 30\n[[ship]]\nname = "A"\nclass = "{made.name}"\npilot = "flee"'
    assert des.run(des.load(saved(tmp_path, text))).ships["A"].speed == made.max_warp**3


def test_a_setting_may_choose_the_class_or_edit_what_it_gave(tmp_path):
    path = saved(tmp_path, SHIPS + SLOOP)
    assert edited(path, "ship.Hare.class=tug").ships[1].tractors == 4
    assert [ship.allocated_speed for ship in edited(path, "class.sloop.allocated_speed=12").ships] == [12, 12]
    hound, hare = edited(path, "ship.Hare.weapon.gun.name=cannon").ships
    assert (hound.weapons[0].name, hare.weapons[0].name) == ("gun", "cannon")
    with pytest.raises(des.ScenarioError, match=r'^--set ship.Hare.class=tugg: .* Did you mean "tug"\?$'):
        edited(path, "ship.Hare.class=tugg")


def test_a_setting_may_edit_a_shared_or_bundled_class(tmp_path):
    saved(tmp_path, SLOOP, "lib/classes.toml")
    assert edited(saved(tmp_path, SHARED), "class.sloop.shield=12").ships[1].shield == 12
    path = saved(tmp_path, SHIPS.replace("SLOOP", "tug") + SLOOP)
    assert [ship.shield for ship in edited(path, "class.tug.shield=12").ships] == [0, 12]
    assert des.load(path).ships[1].shield == 20
    for edit, words in (("class.tugg.shield=1", 'Did you mean "tug"?'), ("class.tug.shield=-1", "below 0")):
        with pytest.raises(des.ScenarioError) as error:
            edited(path, edit)
        [line] = error.value.lines()
        assert (line.startswith(f"--set {edit}: "), words in line) == (True, True)


@pytest.mark.parametrize(
    ("classes", "line", "words"),
    [
        (SLOOP.replace("max_warp", "max_wrap"), 4, 'Did you mean "max_warp"?'),
        (SLOOP.replace("[3, 3, ", "["), 9, "a list of 4 is too short"),
        (SLOOP + SLOOP, 11, '"Sloop" is taken'),
        (f"format = 2\n{SLOOP}", 1, "format 2 is newer"),
        (SLOOP.replace("= 20", "20"), 3, "not valid TOML"),
    ],
)
def test_a_bad_class_is_told_at_its_own_file_and_line(classes, line, words, tmp_path):
    shared = saved(tmp_path, classes, "lib/classes.toml")
    [problem] = problems_in(saved(tmp_path, SHARED))
    assert (problem.file, problem.line) == (str(shared), line)
    assert words in str(problem)


def test_a_missing_file_is_told_where_it_is_named_beside_other_problems(tmp_path):
    missing, turn = problems_in(saved(tmp_path, SHARED.replace("turn = 1", "turn = 0")))
    assert (missing.line, turn.line) == (1, 14)
    assert "classes.toml: there is no such file" in missing.message


@pytest.mark.slow
def test_classes_cannot_multiply_a_file_past_its_limit(tmp_path):
    damage = {str(n): [10**9] * 6 for n in range(100)}
    heavy = {
        "name": "c",
        "allocated_speed": 1,
        "weapon": [{"name": f"w{n}", "damage": damage} for n in range(9)],
    }
    ships = [{"name": f"s{n}", "class": "c"} for n in range(200)]
    [problem] = problems_in(saved(tmp_path, json.dumps({"class": [heavy], "ship": ships})))
    assert "with its classes filled in, the file is past the limit of 2,000,000 bytes" in problem.message
