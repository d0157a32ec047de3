"""The verdicts of `des check`, for people."""

from collections import Counter
from collections.abc import Iterator, Sequence

from des.analysis.check import Verdict
from des.core.errors import ScenarioError
from des.core.words import counted

_LABELS = {"passed": "ok", "failed": "FAILED", "error": "ERROR", "skipped": "skipped"}


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    done = f" ({', '.join(verdict.done)})" if verdict.done and not verdict.problems else ""
    yield f"{_LABELS[verdict.status]:<8}{verdict.name}{done}"
    yield from (f"{'':<8}{line}" for line in (*notes(verdict), *findings(verdict)))


def findings(verdict: Verdict) -> list[str]:
    return ScenarioError(verdict.problems).lines()


def notes(verdict: Verdict) -> list[str]:
    return [f"skipped {reason.file}: {reason.message}." for reason in verdict.left_out or ()]


def advice(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """What to do about transcripts that differ. It does not hold for games played with --set."""
    if any(verdict.drifted for verdict in verdicts):
        yield "If the games are right and the transcripts are not, run `des check --update`."


def summary(verdicts: Sequence[Verdict]) -> str:
    count = Counter(verdict.status for verdict in verdicts)
    parts = [f"{count['passed']:,} passed"]
    parts += [f"{count[status]:,} {status}" for status in ("failed", "skipped") if count[status]]
    return ", ".join(parts + [counted(count["error"], "error")] * bool(count["error"])) + "."
