import codecs
import json

import pytest

import des
from tests.files.samples import CRUISE, EXAMPLES, problems_in, saved

CLEAN = """\
title = "Café"

[[ship]]
name = "Hound"
allocated_speed = 31
max_warp = 9.6
breakdown = "4-6"
drive = "transwarp"
at = [10, 15]
"""

SAVED_OTHERWISE = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "capitals": CLEAN.replace("[[ship]]", "[[Ship]]")
    .replace("name", "NAME")
    .replace("transwarp", "TransWarp"),
    "plural": CLEAN.replace("[[ship]]", "[[ships]]"),
    "hyphens": CLEAN.replace("allocated_speed", "allocated-speed"),
    "spaces": CLEAN.replace("allocated_speed", '"Allocated Speed"'),
    "dash": CLEAN.replace("4-6", "4 – 6"),
    "map number": CLEAN.replace("[10, 15]", '"1015"'),
    "point": CLEAN.replace("31", "31.0"),
}


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("text", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_a_file_reads_the_same_however_it_was_saved(text, tmp_path):
    assert des.load(saved(tmp_path, text)) == des.load(saved(tmp_path, CLEAN, "clean.toml"))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f'{CLEAN}side = "C:\\Users\\me"', 10, "backslash"),
        ('kind = "raid"\nroster = "C:\\new\\table.csv"', 2, "backslash"),
        ('{"kind": "raid",\n"roster": "C:\\Users"}', 2, "backslash"),
        (CLEAN.replace("9.6", '"6"'), 6, "Remove the quotes"),
        (CLEAN.replace("9.6", "9,6"), 6, "decimal point"),
        (CLEAN.replace("9.6", "1e9999999999999999999999"), 6, "exponents"),
        (CLEAN.replace('"Hound"', "“Hound”"), 4, "straight quotes"),
        (CLEAN.replace('"4-6"', "4-6"), 7, "in quotes"),
        (CLEAN.replace("allocated_speed", "allocated speed"), 5, "underscores"),
        (CLEAN.replace("max_warp =", "max_warp\u00a0="), 6, "no-break"),
        (CLEAN + "willing = True", 10, "lower case"),
        (CLEAN + "Max-Warp = 3", 6, "this is max_warp again"),
        (CLEAN.replace("[[ship]]", "[ship]"), 3, "double brackets"),
        (f"```toml\n{CLEAN}```", 1, "Remove the ``` lines"),
        (f"format = 3\nnovelty = 1\n{CLEAN}", 1, "format 3 is newer than format 2"),
        (f'kind = "batle"\n{CLEAN}', 1, 'Did you mean "battle"?'),
        ('kind = "raid"\nroster = "lost.csv"', 2, "lost.csv: there is no such file"),
        ('kind = "battle"\nfleets_file = "lost.toml"', 2, "lost.toml: there is no such file"),
        ("\n", 1, "the file is empty"),
        ('// mine\n{"turns": 1}', 1, "JSON has none"),
        ('{"ship": [{"name": "A"},\n{"name": "B",\n"name": "C"}]}', 3, '"name" is given twice'),
        ('{"turns":\n}', 2, "not valid JSON"),
        (
            '{"ship": [\n{"name": "A", "allocated_speed": 1},\n{"name": "B",\n"allocated_speed": NaN}]}',
            4,
            "finite",
        ),
    ],
)
def test_a_file_that_cannot_be_read_says_where_and_why(text, line, words, tmp_path):
    [problem] = problems_in(saved(tmp_path, text))
    assert (problem.file, problem.line) == (str(tmp_path / "game.toml"), line)
    assert words in str(problem)


def test_every_problem_is_told_at_once_and_none_twice(tmp_path):
    text = """\
turns = 3
dice = [
  3,
  7,
]
[[ship]]
name = "Hound"
alocated_speed = 31
speed = 20
[[order]]
ship = "Hund"
turn = 4
stear = "left"
"""
    found = [(problem.line, problem.fix) for problem in problems_in(saved(tmp_path, text))]
    assert found == [
        (4, "Use 1 to 6."),
        (8, 'Did you mean "allocated_speed"?'),
        (11, 'Did you mean "Hound"?'),
        (12, "Raise turns, or make this earlier."),
        (13, 'Did you mean "steer"?'),
    ]


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0.toml", "x" * 5000], ids=range(4))
def test_a_file_that_cannot_be_opened_is_bad_input(name, tmp_path):
    [problem] = problems_in(tmp_path / name)
    assert problem.message.startswith(("there is no such file", "cannot read it"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_a_scenario_as_json_stands_alone(path, tmp_path):
    scenario = des.load(path)
    text = json.dumps({"$schema": "warpchase.schema.json", **scenario.to_dict()})
    assert des.load(saved(tmp_path, text, "game.json")) == scenario


def test_marks_in_text_and_comments_count_toward_no_limit(tmp_path):
    title = "[{" * 40 + "9" * 40 + ".a" * 40
    assert des.load(saved(tmp_path, f'# {title}\ntitle = """{title}"""\n{CRUISE}')).title == title


@pytest.mark.parametrize("name", ["Ωmega", "ÀÉÎÕÜ", "★☆★☆★", "€", "Ã©", "大和", "\u202eevil"], ids=ascii)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_name_that_looks_like_no_language_is_read_as_it_was_saved(name, encoding, tmp_path):
    text = f"# {name}\n{CRUISE.replace('Hound', name)}"
    assert des.load(saved(tmp_path, text.encode(encoding))).ships[0].name == name


WEAPON_OVER_LINES = f"""\
{CRUISE}[[ship.weapon]]
name = "beam"
damage = {{
  "0-4" = [6, 5, 4, 4, 3, 2],  # close in
  "5-15" = [3, 2, 1, 1, 0, 0],
}}
[[ship]]
name = "Hare"
move_cost = .5
allocated_speed = 8
"""


def test_toml_1_1_is_read(tmp_path):
    [weapon] = des.load(saved(tmp_path, WEAPON_OVER_LINES)).ships[0].weapons
    assert [(band.near, band.far) for band in weapon.damage] == [(0, 4), (5, 15)]


@pytest.mark.parametrize(
    ("good", "bad", "line"), [("= 8", "= -8", 16), ("0, 0]", "0]", 11), ("= .5", "= -.5", 15)]
)
def test_a_problem_in_or_after_a_table_over_several_lines_has_its_line(good, bad, line, tmp_path):
    [problem] = problems_in(saved(tmp_path, WEAPON_OVER_LINES.replace(good, bad)))
    assert problem.line == line


@pytest.mark.parametrize("comment", ["// mine", "/* mine */", "# mine"])
def test_a_json_file_with_a_comment_gets_a_json_error(comment, tmp_path):
    [problem] = problems_in(saved(tmp_path, f'{comment}\n{{"turns": 1}}', "game.JSON"))
    assert (problem.line, problem.fix) == (1, "Remove the comment: JSON has none.")
    assert problem.message.startswith("not valid JSON")


def test_the_text_decides_between_toml_and_json_and_not_the_name(tmp_path):
    scenario = des.load(saved(tmp_path, CRUISE, "toml.json"))
    assert des.load(saved(tmp_path, json.dumps(scenario.to_dict()), "json.toml")) == scenario


def test_check_fails_a_scenario_that_is_wrapped_in_a_list_and_skips_a_list_of_rows(cli, tmp_path):
    scenario = des.load(saved(tmp_path, f'{CRUISE}[expect]\noutcome = "ended"'))
    saved(tmp_path, '[{"ship": "Hound", "turn": 1}, 3]', "rows.json")
    assert cli("check", tmp_path).exit_code == 0
    saved(tmp_path, json.dumps([scenario.to_dict()]), "wrapped.json")
    done = cli("check", tmp_path)
    assert done.exit_code == 2
    assert "wrapped.json:1: this is a list of 1, not one object" in done.output
