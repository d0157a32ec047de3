"""The verdicts of `des check`, for people."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from des.analysis.checks.check import Status, Verdict
from des.core.errors import ScenarioError
from des.core.scenario import FORMAT
from des.core.words import counted

_LABELS: dict[Status, str] = {"passed": "ok", "failed": "FAILED", "error": "ERROR", "skipped": "skipped"}


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    done = f" ({', '.join(verdict.done)})" if verdict.done and not verdict.problems else ""
    yield f"{_LABELS[verdict.status]:<8}{verdict.name}{done}"
    yield from (f"{'':<8}{line}" for line in (*notes(verdict), *findings(verdict)))


def findings(verdict: Verdict) -> list[str]:
    """A change in how the game ends comes first, since the rest is only how that came about."""
    lines = ScenarioError(verdict.problems).lines()
    if verdict.outdated:
        first = "Bring [expect] up to date, and then run" if len(verdict.problems) > 1 else "Run"
        lines.append(f"{verdict.outdated} {first} `des check --update`.")
    if verdict.endings is None:
        return lines
    was, now = verdict.endings
    has_new_winner = was.get("winner") != now.get("winner")
    changed = "outcome" if has_new_winner or was["outcome"] != now["outcome"] else "time"
    before, after = (_told(ending, with_winner=has_new_winner) for ending in (was, now))
    return [f"The {changed} has changed: it was {before}, and is {after}.", *lines]


def _told(ending: Mapping[str, Any], *, with_winner: bool) -> str:
    winner = f" (winner: {ending['winner']})" if with_winner and ending.get("winner") else ""
    when = ", ".join(f"{key} {value}" for key, value in ending.items() if key not in ("outcome", "winner"))
    return f"{ending['outcome']}{winner} on {when}"


def notes(verdict: Verdict) -> list[str]:
    return [f"skipped {reason.file}: {reason.message}." for reason in verdict.left_out or ()]


def advice(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """What to do about transcripts that differ. It does not hold for games played with --set."""
    if any(verdict.drifted and not verdict.outdated for verdict in verdicts):
        yield "If the games are right and the transcripts are not, run `des check --update`."


def summary(verdicts: Sequence[Verdict]) -> str:
    count = Counter(verdict.status for verdict in verdicts)
    parts = [f"{count['passed']:,} passed"]
    parts += [f"{count[status]:,} {status}" for status in ("failed", "skipped") if count[status]]
    return ", ".join(parts + [counted(count["error"], "error")] * bool(count["error"])) + "."


def check_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    count = Counter(verdict.status for verdict in verdicts)
    files = [
        {
            "file": verdict.name,
            "status": verdict.status,
            "done": verdict.done,
            "ending": verdict.endings and dict(zip(("before", "after"), verdict.endings, strict=True)),
            "problems": findings(verdict),
            "notes": notes(verdict),
        }
        for verdict in verdicts
    ]
    return {"format": FORMAT, "counts": {status: count[status] for status in _LABELS}, "files": files}
