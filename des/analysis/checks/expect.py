"""Comparing what was expected of a game with what was found."""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from des.analysis.odds.chance import fraction_text
from des.analysis.odds.odds import odds
from des.analysis.odds.paths import NoSuchPath, find_key, read_path
from des.core import limits
from des.core.errors import InputError, KeyPath, Problem
from des.core.scenario import Scenario
from des.core.words import cut, fold_key, fold_name, nearest, shown, suggest
from des.files.kinds import KINDS

# TOML has no null. `des odds --of` spells it this way too.
NULL = "null"
_CHANCE = re.compile(r"[0-9]+(\.[0-9]+|/0*[1-9][0-9]*)?")
_SHOWN_CHARACTERS = 200


def is_odds(word: str) -> bool:
    return fold_key(word) == "odds"


def result_differences(expect: Mapping[str, Any], result: Mapping[str, Any]) -> Iterator[Problem]:
    """Where the result is not as the table says. Each problem's path is that of a key of `[expect]`."""
    return _within(expect, result, (), result)


def _within(expect: Mapping[str, Any], found: Any, path: KeyPath, result: Any) -> Iterator[Problem]:
    for word, expected in expect.items():
        place = (*path, word)
        key = find_key(found, word) if isinstance(found, Mapping) else None
        try:
            # The path reader also knows a list's entries by number, and says why a path leads nowhere.
            value = found[key] if key is not None else read_path(result, ".".join(map(str, place)))
        except NoSuchPath as error:
            # The reader would take a misspelt name with dots in it for a path.
            meant = nearest(word, found) if "." in word and isinstance(found, Mapping) else None
            dotted = meant is not None and "." in meant
            yield Problem(
                ("expect", *place), f'unknown key. Did you mean "{meant}"?' if dotted else str(error)
            )
            continue
        if expected == {} and value != {}:
            yield Problem(("expect", *place), "the table is empty, so it compares nothing", "Name a key.")
        elif isinstance(expected, Mapping) and isinstance(value, Mapping | list):
            yield from _within(expected, value, place, result)
        elif not _matches(expected, value):
            fix = f'To expect no value, write "{NULL}".' if value is None else ""
            yield Problem(("expect", *place), contrast(expected, value), fix)


def _matches(expected: Any, found: Any) -> bool:
    """Whole, with words and names in any letter case. True is not 1, and 3 is not "3"."""
    if isinstance(expected, list) and isinstance(found, list):
        return len(expected) == len(found) and all(map(_matches, expected, found))
    if isinstance(expected, Mapping) and isinstance(found, Mapping):
        named = {find_key(found, word): value for word, value in expected.items()}
        whole = len(named) == len(expected) and named.keys() == found.keys()
        return whole and all(_matches(value, found[key]) for key, value in named.items())
    if isinstance(expected, str) and isinstance(found, str | None):
        return fold_name(expected) == fold_name(NULL if found is None else found)
    return type(expected) is type(found) and bool(expected == found)


def odds_differences(word: str, expect: Any, scenario: Scenario) -> Iterator[Problem]:
    """Where the exact odds are not as `odds = { caught = "2/3" }` says."""
    path = ("expect", word)
    if not isinstance(expect, Mapping) or not expect:
        yield Problem(path, "this names no outcome, so it compares nothing", 'Write { caught = "2/3" }.')
        return
    # A misspelt outcome never occurs, so without this it would pass with a chance of 0.
    outcomes = dict.fromkeys(KINDS[scenario.kind]().outcomes)
    wanted = {}
    for name, raw in expect.items():
        outcome, chance = find_key(outcomes, name), _chance(raw)
        if outcome is None:
            message = f"a {scenario.kind} has no outcome {shown(name)}"
            yield Problem((*path, name), message, suggest(name, outcomes))
        elif chance is None:
            yield Problem((*path, name), f"{shown(raw)} is not a chance", 'Write 0, 1 or such as "2/3".')
        else:
            wanted[name] = outcome, chance
    try:
        found = odds(scenario, exact=True).outcomes if wanted else {}
    except InputError as error:
        if not str(error).startswith("--exact"):
            raise
        message = f"the odds cannot be exact within the limit of {limits.FORCED_EXACT_BRANCHES:,} branches"
        yield Problem(path, message, "Play fewer turns, or expect the result of a seeded game instead.")
        return
    for name, (outcome, chance) in wanted.items():
        exact = (found[outcome].exact if outcome in found else None) or Fraction(0)
        if exact != chance:
            yield Problem((*path, name), contrast(fraction_text(chance), fraction_text(exact)))


def _chance(raw: Any) -> Fraction | None:
    text = "".join(str(raw).split())
    return Fraction(text) if _CHANCE.fullmatch(text) else None


def contrast(expected: Any, found: Any) -> str:
    """`expected 3, found 4`. Of two long lists, it names the first entry that differs."""
    long = max(len(brief(expected)), len(brief(found))) > _SHOWN_CHARACTERS
    if long and isinstance(expected, list) and isinstance(found, list):
        for n, (one, other) in enumerate(zip(expected, found, strict=False)):
            if not _matches(one, other):
                return f"at entry {n}, {contrast(one, other)}"
        if len(expected) != len(found):
            return f"expected a list of {len(expected):,}, found one of {len(found):,}"
    return f"expected {brief(expected)}, found {brief(found)}"


def brief(value: Any) -> str:
    return cut(json.dumps(value, ensure_ascii=False), _SHOWN_CHARACTERS)
