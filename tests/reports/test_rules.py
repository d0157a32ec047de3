"""The short statements of the rules, held to the rule references and to the ids in the source."""

import re
from pathlib import Path

import pytest

from des.reports.replay.rules import statements

ROOT = Path(__file__).parents[2]
IDS = {"flight": r"W\d+[a-z]?|[BR]-[a-z]+", "battle": r"B\d+", "raid": r"[TSODCV]\d"}
KINDS = pytest.mark.parametrize("kind", IDS)


def reference(kind):
    """The text of each rule, from the heading, row or item that starts with its id to the next such."""
    page = (ROOT / "docs" / f"{kind}-rules.md").read_text(encoding="utf-8")
    _, *parts = re.split(rf"^(?:#+|\||\d\.)[ `*]*({IDS[kind]})\b", page, flags=re.MULTILINE)
    texts = {}
    for rule, text in zip(parts[::2], parts[1::2], strict=True):
        texts[rule] = texts.get(rule, "") + text
    return texts


def figures(text):
    return set(re.findall(r"\b\d+\b", text))


@KINDS
def test_the_rules_with_a_statement_are_those_of_the_reference(kind):
    assert set(statements(kind)) == set(reference(kind))


@KINDS
def test_each_figure_in_a_statement_is_in_that_rule_of_the_reference(kind):
    texts = reference(kind)
    strays = {rule: figures(text) - figures(texts[rule]) for rule, text in statements(kind).items()}
    assert {rule: stray for rule, stray in strays.items() if stray} == {}


@KINDS
def test_every_id_in_the_source_has_a_statement(kind):
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "des" / kind).rglob("*.py"))
    assert set() < set(re.findall(rf'"({IDS[kind]})"', source)) <= set(statements(kind))


@pytest.mark.parametrize(
    ("letter", "secret"), [("D", "demoli|charge|blow|disarm"), ("C", "chase|catch|caught")]
)
def test_only_a_secret_rule_speaks_of_its_secret(letter, secret):
    assert {rule[0] for rule, text in statements("raid").items() if re.search(secret, text)} == {letter}
