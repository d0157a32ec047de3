"""The verdicts of `des check` as JUnit XML, for a CI server."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from des.analysis.checks.check import Verdict
from des.core.words import printable
from des.reports.check import findings, notes

_TAGS = {"failed": "failure", "error": "error"}


def junit(verdicts: Sequence[Verdict]) -> str:
    """One test case for each verdict. A file that is not a scenario is no test, and is left out."""
    cases = [verdict for verdict in verdicts if verdict.status != "skipped"]
    count = Counter(case.status for case in cases)
    totals = {"tests": str(len(cases)), "failures": str(count["failed"]), "errors": str(count["error"])}
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", {"name": "warpchase", **totals, "skipped": "0"})
    for verdict in cases:
        case = SubElement(suite, "testcase", classname="warpchase", name=printable(verdict.name))
        if lines := list(map(printable, findings(verdict))):
            SubElement(case, _TAGS[verdict.status], message=lines[0]).text = "\n".join(lines)
        if lines := list(map(printable, notes(verdict))):
            SubElement(case, "system-out").text = "\n".join(lines)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
