import pytest

import des
from des.analysis.checks.check import check_file
from des.analysis.checks.expect import odds_differences, result_differences
from des.core import limits
from des.files.document import Document, copied
from des.files.load import build
from tests.files.samples import EXAMPLES, SNAP, saved
from tests.files.test_fuzz import at, places

RESULT = {
    "outcome": "caught",
    "turn": 1,
    "winner": None,
    "ships": {"U.S.S. Hound": {"at": [0, -5], "in_warp": True, "breakdowns": 0}},
    "links": [["Hound", "Hare"]],
    "due": [{"ship": "Hulk", "turn": 4}],
    "rolls": [1] * 500,
}


def differences(expect):
    return [str(problem) for problem in result_differences(expect, RESULT)]


@pytest.mark.parametrize(
    "expect",
    [
        {"Outcome": "CAUGHT", "turn": 1},
        {"winner": "null"},
        {"winner": None},
        {"ship": {"u.s.s. hound": {"In-Warp": True}}},
        {"ships.U.S.S. Hound.at": [0, -5]},
        {"ships": {"U.S.S. Hound": {"at": {"1": -5}}}},
        {"links": [["hound", "hare"]], "due": [{"turn": 4, "ship": "Hulk"}]},
    ],
)
def test_a_match(expect):
    assert differences(expect) == []


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ({"turn": 2}, "expect.turn: expected 2, found 1."),
        ({"turn": True}, "expected true, found 1"),
        ({"turn": "1"}, 'expected "1", found 1'),
        ({"turn": "null"}, 'expected "null", found 1'),
        ({"turn": {"a": 1}}, 'expected {"a": 1}, found 1'),
        ({"winner": False}, 'To expect no value, write "null"'),
        ({"ships.U.S.S. Hound.in_warp": 1}, "expected 1, found true"),
        ({"ships.U.S.S. Hound.at": [False, -5]}, "expected [false, -5], found [0, -5]"),
        ({"ships.U.S.S. Hound.at": [0]}, "expected [0], found [0, -5]"),
        ({"links": []}, "expected [], found"),
        ({"links": [["Hare", "Hound"]]}, "expected [["),
        ({"due": [{"turn": 4}]}, "expected [{"),
        ({"due": [{"turn": 4, "Turn": 4}]}, "expected [{"),
        ({"rolls": [1] * 400 + [2] * 100}, "at entry 400, expected 2, found 1"),
        ({"rolls": [1] * 499}, "expected a list of 499, found one of 500"),
        ({"outcom": "caught"}, 'Did you mean "outcome"?'),
        ({"outcom": "null"}, 'Did you mean "outcome"?'),
        ({"ships": {"U.S.S. Hund": {"breakdowns": 0}}}, 'Did you mean "U.S.S. Hound"?'),
        ({"ships": {"U.S.S. Hound": {}}}, "compares nothing"),
        ({"links": {"3": []}}, "Count from 0 to 0"),
    ],
)
def test_a_difference(expect, words):
    [line] = differences(expect)
    assert words in line


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ({"ended": "1"}, None),
        ({"Ended": 1, "caught": 0, "lost": "0/3"}, None),
        ({"ended": "2/3"}, 'expected "2/3", found "1"'),
        ({"ended": 0.5}, 'expected "1/2", found "1"'),
        ({"ended": True}, "true is not a chance"),
        ({"ended": "1/0"}, "is not a chance"),
        ({"cuaght": 0}, 'Did you mean "caught"?'),
        ({}, "compares nothing"),
        (1, "compares nothing"),
    ],
)
def test_odds(odds, words, tmp_path):
    lines = [str(problem) for problem in odds_differences("odds", odds, des.load(saved(tmp_path, SNAP)))]
    assert [words in line for line in lines] == ([True] if words else [])


def test_odds_that_cannot_be_exact_fail(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FORCED_EXACT_BRANCHES", 2)
    verdict = check_file(saved(tmp_path, f"{SNAP}[expect]\nodds = {{ ended = 1 }}"))
    assert verdict.status == "failed"
    assert "cannot be exact" in verdict.problems[0].message


def changed(value):
    if isinstance(value, bool):
        return not value
    return f"{value}1" if isinstance(value, str) else [*value, 1] if isinstance(value, list) else value + 1


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
@pytest.mark.slow
def test_changing_any_one_expected_value_fails_an_example(path):
    scenario = build(Document.read(path))
    result = des.run(scenario, record=False).to_dict()
    values = [place for place in places(scenario.expect) if not isinstance(at(scenario.expect, place), dict)]
    assert values
    for *route, slot in values:
        expect = copied(scenario.expect)
        at(expect, route)[slot] = changed(at(expect, route)[slot])
        odds = expect.pop("odds", None)
        found = (
            odds_differences("odds", odds, scenario)
            if route == ["odds"]
            else result_differences(expect, result)
        )
        assert len(list(found)) == 1, (route, slot)
