"""A file that cannot be read as it was meant is never read otherwise in silence."""

import json

import pytest
from click.testing import CliRunner

import des
from des.cli.main import des as des_command
from des.files.spreadsheet import MOST_LINES
from tests.files.samples import CRUISE, saved

HEADER = "name,side,value,superstructure,current,destroyed\n"
ROSTER = f"{HEADER}Hound,Federation,12,20,5,no\nFang,Federation,60,10,0,yes\n"
NOT_UTF_8 = {
    "another code page": lambda text: text.replace("Hound", "Гончая").encode("cp1251"),
    "one stray byte": lambda text: text.replace("Hound", "Éclair\0").encode().replace(b"\0", b"\xe9"),
}


@pytest.mark.parametrize("encode", NOT_UTF_8.values(), ids=NOT_UTF_8)
@pytest.mark.parametrize(
    ("name", "text", "line", "command"),
    [("game.toml", f"{CRUISE}[expect]\nturn = 2", 4, "check"), ("roster.csv", ROSTER, 2, "score")],
    ids=["scenario", "roster"],
)
def test_one_message_names_the_encoding_that_was_used(cli, tmp_path, encode, name, text, line, command):
    path = saved(tmp_path, encode(text), name)
    # In a folder, a scenario is read twice.
    done = cli(command, tmp_path if command == "check" else path)
    told = "this is not UTF-8, so the file was read as Windows-1252. If any letters look wrong, save it as"
    assert (done.exit_code, done.stderr) == (0, f"{path}:{line}: {told} UTF-8.\n")


def test_python_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="read as Windows-1252"):
        des.load(saved(tmp_path, NOT_UTF_8["another code page"](CRUISE)))


def test_a_raid_names_the_columns_of_its_roster_that_it_passed_over(cli, tmp_path):
    saved(tmp_path, ROSTER.replace("current,destroyed", "damage,sunk"), "ships.csv")
    done = cli("run", saved(tmp_path, 'kind = "raid"\nroster = "ships.csv"'), "--json")
    assert json.loads(done.stdout)["kind"] == "raid"
    assert 'ships.csv: columns not read: "damage" and "sunk".' in done.stderr


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (ROSTER + "\n" * MOST_LINES, ": the file is past the limit of 1,048,576 lines."),
        (ROSTER.replace("Fang", "Fa\0ng"), ":3: this is not text: the line holds a NUL."),
        (f"{ROSTER}Total,,72,30,5,\n", ":4: this looks like a row of totals"),
        (f"{ROSTER},,72,,,\n", ":4: this looks like a row of totals"),
    ],
    ids=["blank lines", "a NUL", "totals", "bare totals"],
)
def test_a_bad_roster_gets_one_message_with_its_cause(cli, tmp_path, text, told):
    done = cli("score", saved(tmp_path, text, "roster.csv"))
    assert (done.exit_code, told in done.stderr, done.stderr.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("path", ['Lark "Old Red"', "'Lark \"Old Red\"'"])
def test_a_name_that_ends_in_a_quote_can_be_set_and_asked_about(path):
    flight = des.Flight(turns=1, ships=[des.Ship(name='Lark "Old Red"', allocated_speed=1)])
    edited = des.edit(flight, {f"ship.{path}.breakdown": 4})
    assert list(des.odds(edited, of=f"ships.{path}.breakdown").outcomes) == ["4"]


def test_a_name_with_an_equals_sign_can_be_varied(cli, tmp_path):
    des.save(
        des.Flight(turns=1, ships=[des.Ship(name="E=mc2", allocated_speed=5)]), file := tmp_path / "a.toml"
    )
    edits = ("--set", 'ship."E=mc2".speed=4', "--vary", "ship.'E=mc2'.facing=A,D")
    cells = json.loads(cli("sweep", file, *edits, "--of", "ships.E=mc2.at.1", "--json").stdout)["cells"]
    assert [list(cell["outcomes"]) for cell in cells] == [["-4"], ["4"]]


@pytest.mark.parametrize(
    ("cost", "told"),
    [
        ("1e-19", "limit of 18 on exponents"),
        ("1/" + "3" * 70, "limit of 30 characters"),
        ("1e-1", "the quotes"),
    ],
)
def test_a_number_in_quotes_names_the_limit_that_it_passed(cost, told):
    with pytest.raises(des.ScenarioError, match=told):
        des.Ship(name="Hound", allocated_speed=1, move_cost=cost)


def test_a_misspelt_command_has_nothing_to_complete():
    shell = {"_DES_COMPLETE": "bash_complete", "COMP_WORDS": "des rnu --", "COMP_CWORD": "2"}
    done = CliRunner().invoke(des_command, env=shell, catch_exceptions=False)
    assert (done.exit_code, done.output.strip()) == (0, "")
