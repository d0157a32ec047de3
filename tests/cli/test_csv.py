"""No cell of a CSV file turns into a date in a spreadsheet, and programs still get their numbers."""

import csv
from fractions import Fraction

import pytest

import des
from des.reports.spreadsheet import csv_text
from tests.files.samples import CONFIGS, CRUISE, saved

LIKE_DATES = ["2/3", "17/27", "1 1/2", "5-6", "5 - 6", "1.2.3", "1:30", "3 pm", "2026-12-25T10:00"]
LIKE_DATES += ["May 5", "1-Mar", "SEPT1", "June 5, 2026"]


def cell(value):
    return list(csv.reader(csv_text([{"value": value}]).splitlines()))[1][0]


def rows_written(cli, tmp_path, *args):
    done = cli(*args, "--csv", tmp_path / "out.csv")
    assert done.exit_code == 0, done.output
    return list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("text", LIKE_DATES)
def test_text_like_a_date_is_marked_as_text(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("value", [5, -5, 0.5, 1e-20, "9.6", "-9.6", "May", "Mars 2", "1402C", "D7", [1, 2]])
def test_numbers_and_other_text_are_bare(value):
    assert cell(value) == str(value)


def test_a_sweep_marks_its_values_only_in_the_file(cli, tmp_path):
    game = saved(tmp_path, CRUISE)
    varied = ("--vary", "ship.Hound.move_cost=1/3,2/3", "--vary", "ship.Hound.breakdown=5-6")
    rows = rows_written(cli, tmp_path, "sweep", game, *varied)
    assert [row["ship.Hound.move_cost"] for row in rows] == ["'1/3", "'2/3"]
    assert {row["ship.Hound.breakdown"] for row in rows} == {"'5-6"}
    [row] = des.sweep(des.load(game), {"ship.Hound.move_cost": ["2/3"]}).rows()
    assert row["ship.Hound.move_cost"] == "2/3"


def test_an_exact_chance_is_two_whole_numbers(cli, tmp_path):
    rows = rows_written(cli, tmp_path, "odds", CONFIGS / "hostile_grab.toml")
    [caught] = (row for row in rows if row["outcome"] == "caught")
    assert Fraction(int(caught["numerator"]), int(caught["denominator"])) == Fraction(17, 27)
    assert float(caught["p"]) == 17 / 27
