"""What does a house rule do? Each scenario's odds before and after some edits."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from des.analysis.checks.folders import is_stray_transcript, listed_files, no_scenarios
from des.analysis.odds.chance import OUTCOME, Chance, Odds, as_number, column_of
from des.analysis.odds.odds import DEFAULT_TRIALS, Method
from des.analysis.odds.sampling import sample
from des.analysis.odds.tally import value_order
from des.analysis.questions.drift import first_drift
from des.analysis.workers.pool import worker_pool
from des.analysis.workers.workers import Workers
from des.core.clock import Moment
from des.core.dice import fresh_seed
from des.core.errors import InputError, Problem, ScenarioError
from des.core.notebook import Drawable
from des.core.scenario import FORMAT, Scenario
from des.files.document import Document, Setting
from des.files.kinds import KINDS
from des.files.load import build, build_with_what_applies, unused_settings
from des.files.settings import settings_of
from des.files.text import refuse


@frozen(kw_only=True)
class Compared:
    """One scenario. `difference` is the change in each value's chance."""

    file: str
    # The odds differ in some value or turn, or some game went otherwise with the same dice.
    changed: bool
    # If the odds are the same, the soonest time at which a game went otherwise.
    differs_from: Moment | None
    before: Odds
    after: Odds
    difference: Mapping[str, Chance]
    # The edits that name something that this scenario lacks, each with the reason.
    _left_out: Sequence[Problem] = field(repr=False)

    @property
    def _sampled(self) -> Odds | None:
        return next((odds for odds in (self.before, self.after) if odds.trials), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "changed": self.changed,
            "differs_from": self.differs_from and self.differs_from._asdict(),
            "before": self.before.to_dict(),
            "after": self.after.to_dict(),
            "difference": {value: change.to_dict() for value, change in self.difference.items()},
            "left_out": [problem.file for problem in self._left_out],
        }


@frozen(kw_only=True)
class Comparison(Drawable):
    """`files` has the changed ones first. `errors` has a message for each that could not be compared."""

    files: tuple[Compared, ...]
    errors: Mapping[str, Sequence[str]]
    _edits: str = field(repr=False)
    # The heading of the column of values in `rows`, which is the same for every file.
    _column: str = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The comparison as `--json` prints it."""
        errors = [{"file": file, "problems": list(lines)} for file, lines in self.errors.items()]
        return {"format": FORMAT, "files": [each.to_dict() for each in self.files], "errors": errors}

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each value in each file, as `pandas.DataFrame` takes them."""
        return [
            {
                "file": each.file,
                "changed": each.changed,
                self._column: as_number(value),
                "p_before": each.before.chance_of(value).p,
                "p_after": each.after.chance_of(value).p,
                "difference": change.p,
                **{key: change._columns()[key] for key in ("low", "high")},
                "turn_before": mean_turn(each.before, value),
                "turn_after": mean_turn(each.after, value),
                "trials": each._sampled and each._sampled.trials,
                "sample_seed": each._sampled and each._sampled.seed,
                "of": each.before.of,
            }
            for each in self.files
            for value, change in each.difference.items()
        ]


def mean_turn(odds: Odds, value: str) -> float | None:
    """The last turn, on average, of the games that have this value."""
    weights = {turn: chance.exact or chance.p for turn, chance in odds.by_turn.get(value, {}).items()}
    return float(sum(turn * w for turn, w in weights.items()) / sum(weights.values())) if weights else None


def compare(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    set: Mapping[str, Any],
    *,
    of: str | None = None,
    exact: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> Comparison:
    """What the edits in `set` do to each scenario in some files or folders. The rest is as for `odds`."""
    listed = [paths] if isinstance(paths, str | PathLike | Scenario) else list(paths)
    if not all(isinstance(path, str | PathLike) for path in listed):
        raise TypeError("expected files or folders. To compare a scenario, write it out with des.save.")
    method = Method(of=of, exact=exact, trials=trials, seed=seed)
    with worker_pool(jobs, cluster) as workers:
        return compare_paths(list(map(Path, listed)), settings_of(set), method, workers)


def compare_paths(
    paths: Sequence[Path], settings: Sequence[Setting], method: Method, workers: Workers
) -> Comparison:
    """A bad file is listed among the errors, but an edit that fits no file raises before any play."""
    if not settings:
        refuse("--set", "this flag is missing", "Name the house rule: --set rules.recovery=8")
    errors: dict[str, Sequence[str]] = {}
    pairs, all_left_out = {}, dict[Path, Sequence[Problem]]()
    for file, kind in listed_files(paths):
        try:
            if kind == "empty":
                raise ScenarioError([no_scenarios(file)])
            if kind == "scenario" and not is_stray_transcript(file):
                document = Document.read(file)
                # Set first, so that edits which make this scenario invalid still count as having applied.
                before, all_left_out[file] = build(document), ()
                after, all_left_out[file] = build_with_what_applies(document, settings)
                pairs[file] = before, after
        except InputError as error:
            errors[str(file)] = _lines(str(file), error)
    if unused := unused_settings(settings, list(all_left_out.values())):
        raise ScenarioError(unused)

    files, spare_seed = [], fresh_seed()
    for number, (file, pair) in enumerate(pairs.items()):
        inner = workers.within("Comparing", number, len(pairs))
        try:
            files.append(_compared(str(file), pair, all_left_out[file], method, inner, spare_seed))
        except InputError as error:
            errors[str(file)] = _lines(str(file), error)
    files.sort(key=lambda each: not each.changed)
    edits = " ".join(setting.origin for setting in settings)
    return Comparison(files=tuple(files), errors=errors, edits=edits, column=column_of(method.of or OUTCOME))


def _lines(file: str, error: InputError) -> list[str]:
    return [line if line.startswith(file) else f"{file}: {line}" for line in error.lines()]


def _compared(
    file: str,
    scenarios: tuple[Scenario, Scenario],
    left_out: Sequence[Problem],
    method: Method,
    workers: Workers,
    spare_seed: int,
) -> Compared:
    if method.of is None and any(KINDS[each.kind]().outcome_hides_winner(each) for each in scenarios):
        method = evolve(method, of="winner")
    seed = method.seed_for(scenarios[0], spare_seed)
    # A scenario that the edits leave as it was is played once.
    questions = [method.question(scenario, may_lack=True) for scenario in dict.fromkeys(scenarios)]
    exact = [method.exact_odds(question, workers) for question in questions]
    odds, changes = list(filter(None, exact)), Counter[tuple[str, str]]()
    trials, is_exact = method.trials or DEFAULT_TRIALS, all(exact)
    if not is_exact:
        # Even a side that is exact plays the trials, so that luck is the same on both.
        tallies, changes = sample(questions, trials, seed, workers)
        sampled = (tally.odds(question, seed) for tally, question in zip(tallies, questions, strict=True))
        odds = [known or estimate for known, estimate in zip(exact, sampled, strict=True)]
    before, after = odds[0], odds[-1]
    if before._lack and after._lack:
        raise InputError(f"--of: {before._lack}")

    def difference(value: str) -> Chance:
        was, now = before.chance_of(value).exact, after.chance_of(value).exact
        if was is not None and now is not None:
            return Chance.known(now - was)
        gained = sum(count for (old, new), count in changes.items() if old != value == new)
        lost = sum(count for (old, new), count in changes.items() if old == value != new)
        return Chance.paired_change(gained, lost, trials)

    has_new_odds = before.by_turn != after.by_turn if is_exact else bool(changes)
    pair = questions[0].scenario, questions[-1].scenario
    drift = None if has_new_odds or len(questions) == 1 else first_drift(pair, (before, after), seed)
    return Compared(
        file=file,
        changed=has_new_odds or drift is not None,
        differs_from=drift,
        before=before,
        after=after,
        difference={
            value: difference(value) for value in sorted({*before.outcomes, *after.outcomes}, key=value_order)
        },
        left_out=left_out,
    )
