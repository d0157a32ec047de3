import json
from fractions import Fraction

import pytest

import des
from des.core import limits
from des.core.forms import InvalidValue
from des.files.spreadsheet import number

HEADER = "name,side,group,value,superstructure,start,current,destroyed\n"
CLEAN = (
    f"{HEADER}Émile,Federation,,12.5,20,,-2,no\n"
    "Fang,Klingon,defense,60,10,,0,yes\n"
    "Hulk,Klingon,for repairs,10,30,12,11,no\n"
)


@pytest.fixture
def score(cli, tmp_path):
    def run(text, *flags):
        file = tmp_path / "roster.csv"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli("score", file, *flags)

    return run


def reversed_columns(text):
    return "".join(",".join(reversed(line.split(","))) + "\n" for line in text.splitlines())


SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "a quoted decimal comma": CLEAN.replace("12.5", '"12,5"'),
    "a mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "other letter case": CLEAN.replace(HEADER, HEADER.upper()).replace("Klingon,defense", "KLINGON,Defence"),
    "other column order": reversed_columns(CLEAN),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "a title": 'sep=,\n"The raid, as it ended\n\n' + CLEAN,
    "spaces": CLEAN.replace(",", " , "),
    "a column of notes": CLEAN.replace("\n", ",notes\n"),
    "a repeated header": CLEAN.replace("Fang", HEADER + "Fang"),
    "the squadrons' own names": CLEAN.replace("defense", "Defense Squadron"),
    "a typeset minus and dashes": CLEAN.replace("-2", "\u22122").replace(",,", ",-,"),
    **{word: CLEAN.replace("yes", word).replace(",no", ",") for word in ("Y", "TRUE", "x", "1")},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_scores_the_same_however_it_was_saved(score, way):
    found = json.loads(score(SAVED[way], "--json").stdout)
    assert found["lost"] == {"Émile": "25", "Fang": "60", "Hulk": "1/3"}
    assert found == json.loads(score(CLEAN, "--json").stdout)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (b"PK\x03\x04", "this is a workbook"),
        (HEADER, ":1: the roster has no ships"),
        (CLEAN.removeprefix(HEADER), "there is no header row"),
        (CLEAN.replace("start", "strat"), ':1: unknown column "strat". Did you mean "start"?'),
        (CLEAN.replace("current", "now"), ":1: there is no current column"),
        (CLEAN.replace("start", "Value"), ":1: two columns are headed value"),
        ("Tug,Federation,,1,2,,2,no\n" + CLEAN, ":1: this ship is above the header"),
        (CLEAN.replace("12.5", "12,5"), ":2: the row has 9 cells, and the header has 8"),
        (CLEAN.replace(",0,yes", ",0"), ":3: the row has 7 cells"),
        (CLEAN.replace("12.5", '"1,234"'), ':2: value: "1,234" could be thousands or a decimal'),
        (CLEAN.replace("60", ""), ":3: value: the cell is empty"),
        (CLEAN.replace("60", "-60"), ":3: value: -60 is below 0"),
        (CLEAN.replace("60", "1e999"), ":3: value: 1E+999 is past the limit"),
        (CLEAN.replace("60,10", "60,0"), ":3: superstructure: 0 is not above 0"),
        (CLEAN.replace("12,11", "12,31"), ":4: current: 31 is above the superstructure of 30"),
        (CLEAN.replace("yes", "maybe"), ':3: destroyed: "maybe" is neither yes nor no'),
        (CLEAN.replace("defense", ""), ":3: group: a Klingon ship needs a group"),
        (CLEAN.replace("Klingon,defense", "Federation,defense"), ":3: group: only Klingon ships"),
        (CLEAN.replace("Klingon,defense", "Klingn,defense"), 'Did you mean "Klingon"?'),
        (CLEAN.replace("Hulk", "FANG"), ':4: name: "FANG" is taken'),
        (CLEAN.replace("Fang", '"Fang'), ":3: cannot split this row"),
        (CLEAN.replace("Fang", '"Fang').replace("Hulk", 'Hulk"'), ":3: cannot split this row"),
    ],
)
def test_a_bad_roster_gets_one_message_that_names_the_cause(score, text, message):
    run = score(text)
    assert (run.exit_code, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert message in run.stderr


def test_every_bad_row_is_named_by_its_own_line(score):
    text = "Title\n\n" + CLEAN.replace("Émile", '"Two\nlines"').replace("60", "?").replace("30", "?")
    assert [line.split(": ")[0][-2:] for line in score(text).stderr.splitlines()] == [":6", ":7"]


@pytest.mark.parametrize(
    ("cell", "separator", "value"),
    [
        ("0,125", ";", "1/8"),
        ("1.125", ",", "9/8"),
        ("1,1250", ";", "9/8"),
        ("1.234,5", ";", "2469/2"),
        ("1,234.5", ",", "2469/2"),
        ("1,234,567", ",", "1234567"),
        ("1 234", ";", "1234"),
        ("(3)", ",", "-3"),
        ("1.2E+02", ",", "120"),
    ],
)
def test_numbers_that_can_mean_only_one_thing(cell, separator, value):
    assert number(cell, separator) == Fraction(value)


@pytest.mark.parametrize("cell", ["1,234", "1.234", "-1,234", "1,23,4", "NaN", "--1", "(", "+", "1" * 31])
def test_other_numbers_are_never_guessed_at(cell):
    with pytest.raises(InvalidValue):
        number(cell, ";")


@pytest.mark.slow
def test_a_roster_past_a_limit_is_refused(score):
    rows = (f"{n},Federation,,1,{10**8 + n},,1,no\n" for n in range(limits.ROSTER_ROWS + 1))
    text = HEADER + "".join(rows)
    assert "past the limit of 50,000 rows" in score(text).stderr
    assert "past the limit of 1,000 digits" in score("\n".join(text.split("\n")[:500])).stderr


def test_a_name_stays_text_and_unread_columns_are_told(score):
    output = score(CLEAN.replace("Fang", "\x1b[2J").replace("\n", ",notes\n"), "--victor", "klingon").stdout
    assert "\x1b" not in output
    assert output.startswith('Columns not read: "notes".')
    assert "Clear Klingon Victory" in output


@pytest.fixture
def raid_file(tmp_path):
    def write(text, roster=CLEAN):
        (tmp_path / "ships.csv").write_text(roster, encoding="utf-8")
        (tmp_path / "raid.toml").write_text(f'kind = "raid"\nroster = "ships.csv"\n{text}', encoding="utf-8")
        return tmp_path / "raid.toml"

    return write


def test_a_raid_scores_its_roster_as_the_command_does(raid_file, score):
    played = des.run(des.load(raid_file(""))).to_dict()["score"]
    assert {"format": 1, **played} == json.loads(score(CLEAN, "--json").stdout)


def test_ship_tables_add_to_the_roster_and_the_scenario_stands_alone(raid_file):
    whole = des.load(raid_file('[[ships]]\nName = "HULK"\nCruise-Warp = 6\nVALUE = 11')).to_dict()
    assert "roster" not in whole
    assert [ship["name"] for ship in whole["ship"]] == ["Hulk", "Émile", "Fang"]
    assert whole["ship"][0].items() >= {"value": 11, "start": 12, "cruise_warp": 6}.items()


def test_set_reaches_a_ship_that_only_the_roster_has(raid_file, cli):
    run = cli("run", raid_file(""), "--set", "ship.Hulk.current=6", "--json")
    assert json.loads(run.stdout)["score"]["lost"]["Hulk"] == "2"


def test_a_bad_row_is_told_with_the_files_own_problems_and_no_echoes(raid_file):
    text = '[[ship]]\nname = "Hulk"\ncrew = true\n[[order]]\nturn = 0\ndestroyed = "Fang"'
    with pytest.raises(des.ScenarioError) as raised:
        des.load(raid_file(text, CLEAN.replace("60", "lots")))
    assert [(problem.file[-9:], problem.line) for problem in raised.value.problems] == [
        ("raid.toml", 7),
        ("ships.csv", 3),
    ]
