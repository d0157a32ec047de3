"""What `des find` prints."""

from collections.abc import Iterator

from attrs import evolve

from des.analysis.odds.chance import is_outcome
from des.analysis.questions.find import Finding
from des.analysis.questions.sweep import Cell
from des.core.words import counted, fold_name, suggest
from des.reports.sweep import caveats, cell_list
from des.reports.text import percent

_MOST_EDGES = 6


def find_report(finding: Finding) -> Iterator[str]:
    if finding.tried.title:
        yield from (finding.tried.title, "")
    cells = _cells_to_show(finding)
    shown = evolve(finding.tried, cells=cells)
    yield from (answer(finding), "", *cell_list(shown), "")
    yield from _search(finding)
    if finding._goal.outcome == "caught" and any(cell.odds.catch for cell in cells):
        yield "A catch counts however play then ends. To ask about the way home, add --outcome arrived."
    yield from caveats(shown)
    yield from _doubt(finding, cells)


def answer(finding: Finding) -> str:
    goal, of = finding._goal, finding.tried.of
    outcome = f'"{goal.outcome}"' if is_outcome(of) else f'{of} "{goal.outcome}"'
    sureness = "every time" if goal.chance == 1 else f"with a chance of at least {percent(goal.chance)}"
    ends = f"from {goal.steps.value(0)} to {goal.steps.value(goal.steps.length - 1)}"
    if finding.value is None:
        gets = "gets" if finding.proved else "was found that gets"
        return f"No {goal.path} {ends} {gets} {outcome} {sureness}."
    path = f"{goal.path} {ends}" if _is_at_end(finding) else goal.path
    hedge = "" if finding.value_is == "exactly" else f"{finding.value_is} "
    return f"The {goal.wanted} {path} that gets {outcome} {sureness} is {hedge}{finding.value}."


def _is_at_end(finding: Finding) -> bool:
    return finding.tried.cells[-1 if finding._goal.wanted == "largest" else 0].values == (finding.value,)


def _cells_to_show(finding: Finding) -> tuple[Cell, ...]:
    """Both sides of the edges nearest to the answer, or with no edge, both ends of the range."""
    cells, edges = finding.tried.cells, finding.edges
    edges = edges[-_MOST_EDGES:] if finding._goal.wanted == "largest" else edges[:_MOST_EDGES]
    wanted = {cell.values for edge in edges or [(cells[0], cells[-1])] for cell in edge}
    return tuple(cell for cell in cells if cell.values in wanted or cell.values == (finding.value,))


def _search(finding: Finding) -> Iterator[str]:
    goal, cells = finding._goal, finding.tried.cells
    tried = f"{len(cells):,} of the {goal.steps.length:,} values were tried"
    better = "larger" if goal.wanted == "largest" else "smaller"
    if _is_at_end(finding):
        yield "That is the end of the range, so the limit may lie beyond it."
    if finding.scanned:
        yield "Every value in the range was tried."
    elif finding._coverage == "probed":
        missed = (
            "a narrow window could have been missed" if finding.value is None else f"a {better} one may do"
        )
        yield f"Only {tried}, so {missed}. To be sure, give a shorter range or a longer step."
    elif finding._coverage == "bisected" and not _is_at_end(finding):
        yield f"{tried}. That is enough, since here the outcome can change only once."
    elif not _is_at_end(finding):
        yield f"Every {'' if finding.value is None else better + ' '}value was tried, or is out of reach."
    if len(finding.edges) > 1:
        some = f" The nearest {_MOST_EDGES} are shown." * (len(finding.edges) > _MOST_EDGES)
        yield f"There is more than one edge: the values tried show {len(finding.edges):,}.{some}"
    seen = {value for cell in cells for value in cell.odds.outcomes}
    if not is_outcome(finding.tried.of) and fold_name(goal.outcome) not in map(fold_name, seen):
        yield f"No game had that value. {suggest(goal.outcome, sorted(seen))}"


def _doubt(finding: Finding, shown: tuple[Cell, ...]) -> Iterator[str]:
    goal = finding._goal
    if not (sampled := [cell.odds for cell in finding.tried.cells if cell.odds.trials]):
        return
    trials = counted(sampled[0].trials or 0, "trial")
    yield f"~ is sampled from {trials}, so this is an estimate. --seed {sampled[0].seed} gives it again."
    for cell in shown:
        chance = goal.chance_in(cell.odds)
        if cell.odds.trials and chance.low <= goal.chance <= chance.high:
            interval = f"{percent(chance.low)} to {percent(chance.high)}"
            yield f"At {cell.values[0]} it is too close to call: the 95% interval is {interval}."
