import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve

import des
from des.analysis.odds.chance import Chance
from des.analysis.odds.odds import odds
from des.analysis.questions.sweep import Axis, Cell, Sweep
from des.reports.course.names import short_names
from des.reports.plots import check_plot, save_plot
from des.reports.plots.measures import measures_of
from des.reports.plots.odds import by_each_turn
from des.reports.plots.picture import figure_of
from des.reports.plots.style import label
from tests.reports import games

pytestmark = pytest.mark.filterwarnings("error")

GRAB = games.CONFIGS / "hostile_grab.toml"
RUN = games.CONFIGS / "border_run.toml"


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.fixture
def plotted(cli, tmp_path):
    """The words in the picture that a command draws."""

    def run(*args):
        done = cli(*args, "--plot", tmp_path / "plot.svg")
        assert (done.exit_code, done.stderr) == (0, "")
        return words_in((tmp_path / "plot.svg").read_bytes())

    return run


def test_a_chase_plots_its_gap_and_its_speeds():
    result = games.played("border_run")
    gap, speed = figure_of(result).axes
    ranges = gap.lines[0].get_ydata()
    assert (ranges[0], ranges[-1], min(ranges)) == (60, 1, result.chase.closest)
    assert [line.get_ydata()[-1] for line in speed.lines] == [ship.speed for ship in result.ships.values()]
    turns, speeds = speed.lines[0].get_data()
    assert (turns[1], speeds[1]) == (2, 93)


def test_events_are_marked_in_their_impulse():
    result = des.run(games.brawl())
    marks = figure_of(result).axes[-1]
    row = [text.get_text() for text in marks.get_yticklabels()].index("Tumble")
    [turn] = next(line.get_xdata() for line in marks.lines if line.get_ydata()[0] == row)
    assert 1 + 11 / 32 < turn < 1 + 12 / 32


@pytest.mark.slow
def test_a_battle_plots_the_power_of_each_side():
    result = games.played("battle_convoy")
    curves = figure_of(result).axes[1].lines[:2]
    assert [line.get_ydata()[0] for line in curves] == [360, 260]
    assert [line.get_ydata()[-1] for line in curves] == [side.power for side in result.sides.values()]


@pytest.mark.slow
def test_one_side_of_a_raid_plots_only_what_it_knows(plotted):
    raid = games.CONFIGS / "raid_on_the_yards.toml"
    assert "Charge armed" in plotted("run", raid)
    assert "Charge armed" not in plotted("run", raid, "--side", "Klingon")
    assert "Nothing has happened to any ship" in plotted("run", raid, "--side", "Klingon", "--until", "1")


def test_the_chance_by_each_turn_adds_up():
    exact = odds(des.load(GRAB))
    quarter = Chance.known(Fraction(1, 4))
    exact = evolve(exact, by_turn={"caught": {2: quarter, 5: quarter}, "escaped": {9: quarter}})
    sums = [(turn, chance.exact * 4) for turn, chance in by_each_turn(exact, "caught")]
    assert sums == [(1, 0), (2, 1), (5, 2), (9, 2)]


def test_a_sampled_chance_by_the_last_turn_has_the_interval_of_the_whole():
    sampled = odds(des.load(GRAB), trials=40, seed=1)
    assert list(by_each_turn(sampled, "caught"))[-1][1] == sampled.outcomes["caught"]


@pytest.mark.slow
def test_odds_plot_a_catch_by_turn_and_any_other_value_as_bars(plotted):
    assert "Chance of a catch by the end of each turn" in plotted("odds", GRAB)
    words = plotted("odds", GRAB, "--of", "ships.Outlaw.breakdowns")
    assert {"Chance of each value", "0", "1"} <= set(words)


@pytest.mark.slow
def test_a_sweep_of_one_value_is_a_line_and_of_two_a_heat_map(plotted):
    hound, hare = "ship.Hound.max_warp=6,8", "ship.Hare.max_warp=5,6"
    assert {"Turn of the catch: exact", "never"} <= set(plotted("sweep", RUN, "--vary", hound))
    words = plotted("sweep", RUN, "--vary", hound, "--vary", hare, "--vary", "turns=6,12")
    assert {"8, 6", "never", "not by 6", "8"} <= set(words)


@pytest.mark.slow
def test_a_heat_map_with_no_room_for_figures_says_what_grey_is(plotted):
    words = plotted("sweep", RUN, "--vary", "ship.Hound.max_warp=6,8", "--vary", "seed=1..13")
    assert "grey is never" in words


@pytest.mark.slow
def test_a_sampled_sweep_shows_its_intervals():
    sampled = odds(des.load(GRAB), trials=40, seed=1)
    caught = sampled.outcomes["caught"]
    line = Sweep(title="", of="outcome", axes=(Axis("a", ("x",)),), cells=(Cell(("x",), sampled),))
    [[(_, low), (_, high)]] = figure_of(line).axes[0].collections[0].get_segments()
    assert (low, high) == (caught.low, caught.high)
    [cell] = figure_of(evolve(line, axes=line.axes * 2)).axes[0].texts
    assert cell.get_text() == f"{caught.p:.0%}\n{caught.low * 100:.0f}-{caught.high:.0%}"


def test_a_sampled_mean_has_the_normal_interval():
    halves = {"0": Chance.sampled(50, 100), "2": Chance.sampled(50, 100)}
    sampled = evolve(odds(des.load(GRAB), of="turn"), outcomes=halves, trials=100)
    sweep = Sweep(title="", of="turn", axes=(Axis("a", (1,)),), cells=(Cell((1,), sampled),))
    [[reading]] = [measure.readings for measure in measures_of(sweep)]
    assert reading[1:] == pytest.approx((1, 0.803, 1.197), abs=0.001)


@pytest.mark.slow
def test_users_text_stays_text(tmp_path, capfd):
    result = des.run(games.hostile_names())
    save_plot(result, tmp_path / "names.PNG")
    save_plot(result, tmp_path / "names.svg")
    assert (tmp_path / "names.PNG").read_bytes().startswith(b"\x89PNG")
    names = {label(name) for name in short_names(games.HOSTILE).values()}
    assert names <= set(words_in((tmp_path / "names.svg").read_bytes()))
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_a_result_and_odds_draw_themselves_the_same_each_time():
    result = des.run(des.load(GRAB))
    assert "Marshal to Outlaw" in words_in(result._repr_svg_())
    assert result._repr_svg_() == result._repr_svg_()
    assert "caught" in words_in(odds(des.load(GRAB))._repr_svg_())
    assert des.run(des.load(GRAB), record=False)._repr_svg_() is None


def test_another_suffix_is_refused():
    with pytest.raises(des.InputError, match=r"\.png or \.svg"):
        check_plot(Path("plot.jpg"))


def test_without_matplotlib_one_line_says_what_to_install(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    done = cli("run", RUN, "--plot", tmp_path / "plot.png")
    [line] = done.stderr.splitlines()
    assert done.exit_code == 2
    assert 'pip install ".[plot]"' in line
    assert list(tmp_path.iterdir()) == []
    assert games.played("border_run")._repr_svg_() is None


def test_the_package_does_not_import_matplotlib_until_it_draws():
    code = "import sys, des.reports.plots, des.reports.replay; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
