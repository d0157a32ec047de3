"""docs/flight-rules.md has a heading or a case for each rule id that a log can cite, and no other."""

import re
from pathlib import Path

from attrs import fields
from hypothesis import given, settings

import des
from tests.flight.strategies import flights

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "flight-rules.md").read_text(encoding="utf-8")
RULE_ID = r"W[0-9]+[a-z]?|[BR]-[a-z]+"
DOCUMENTED = set(re.findall(rf"^(?:### |\d\. `)({RULE_ID})[ `]", PAGE, re.MULTILINE))


def test_the_reference_has_exactly_the_ids_in_the_source():
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "des" / "flight").rglob("*.py"))
    assert set(re.findall(rf'"({RULE_ID})"', source)) == DOCUMENTED


def test_the_reference_covers_all_eleven_house_rules():
    assert {f"W{number}" for number in range(1, 12)} <= DOCUMENTED


def test_the_reference_names_every_house_switch():
    assert [key.name for key in fields(des.Rules) if f"| `{key.name}` |" not in PAGE] == []


@settings(max_examples=20)
@given(flights())
def test_every_event_cites_a_documented_rule(scenario):
    assert {event.rule for event in des.run(scenario).events} <= DOCUMENTED
