"""A class's marks as data: JSON for scripts, CSV for the grade book, and Gradescope's results."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from fourfold.formats.files import name_key
from fourfold.formats.maps.export import BYTE_ORDER_MARK, csv_cell
from fourfold.grading.handins import free_name
from fourfold.grading.marking import Graded
from fourfold.grading.report import report_html, visible

DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)  # names that Windows keeps for itself


def fields_of(graded: Graded) -> dict[str, Any]:
    """One submission, for scripts."""
    who = graded.submission
    return {
        "file": who.file,
        "student": who.student,
        "id": who.id,
        "signed": graded.marks.student,
        "late": who.late,
        "submitted": who.submitted,
        "score": graded.score,
        "max_score": graded.out_of,
        "groups": graded.earned,
        "notes": list(who.notes),
        "tests": [
            {
                "group": test.group,
                "name": test.name,
                "result": test.result,
                "reason": test.reason,
                "link": link or None,
                "printed": test.printed,
                "traceback": test.traceback,
                "line": test.line,
            }
            for test, link in zip(graded.marks.tests, graded.links, strict=True)
        ],
    }


def files_of(title: str, seed: int, everyone: Sequence[Graded]) -> Iterator[tuple[str, str]]:
    """The name and the text of every file that `-o` writes."""
    stems = _stems(everyone)
    yield "grades.csv", _csv(everyone, stems)
    for stem, graded in zip(stems, everyone, strict=True):
        yield f"reports/{stem}.html", report_html(title, seed, graded)
        results = json.dumps(_gradescope(graded), indent=1) + "\n"
        yield f"gradescope/{stem}/results.json" if everyone[1:] else "results.json", results


def _stems(everyone: Sequence[Graded]) -> list[str]:
    """A file name for each student, good on any system and different in any letter case."""
    stems: dict[str, str] = {}
    for graded in everyone:
        words = re.findall(r"[\w-]+", f"{graded.submission.student[:40]} {graded.submission.id}")
        stem = "_".join(words)[:60] or "student"
        stem = free_name(stem + "_" * bool(DEVICE.fullmatch(stem)), stems, name_key)
        stems[name_key(stem)] = stem
    return list(stems.values())


def _csv(everyone: Sequence[Graded], stems: Sequence[str]) -> str:
    groups = list(everyone[0].earned)
    last = ["late", "submitted", "signed", "file", "report", "notes"]
    rows = [["student", "id", "score", "out of", *groups, *last]]
    for stem, graded in zip(stems, everyone, strict=True):
        who = graded.submission
        points = [f"{n:g}" for n in (graded.score, graded.out_of, *graded.earned.values())]
        facts = ["late" * who.late, who.submitted, graded.marks.student, who.file]
        rows.append(
            [who.student, who.id, *points, *facts, f"reports/{stem}.html", " ".join(who.notes)]
        )
    lines = (",".join(csv_cell(visible(cell)) for cell in row) + "\r\n" for row in rows)
    return BYTE_ORDER_MARK + "".join(lines)


def _gradescope(graded: Graded) -> dict[str, Any]:
    """The formats are stated, since Gradescope would otherwise take some output for HTML."""
    tests, entries = graded.marks.tests, []
    for test, link in zip(tests, graded.links, strict=True):
        worth = graded.marks.offered[test.group] / sum(one.group == test.group for one in tests)
        passed = test.result == "passed"
        printed = test.printed and not passed and f"It printed:\n{test.printed}"
        entries.append(
            {
                "name": f"{test.group}: {test.name}",
                "score": round(worth * passed, 4),
                "max_score": round(worth, 4),
                "status": "passed" if passed else "failed",
                "output": _paragraphs(test.reason, link, test.traceback, printed or ""),
                "output_format": "text",
                "tags": [test.group],
            }
        )
    summary = f"{graded.passed} of {len(tests)} tests passed."
    return {
        "score": graded.score,
        "output": _paragraphs(summary, *graded.submission.notes),
        "output_format": "text",
        "tests": entries,
    }


def _paragraphs(*texts: str) -> str:
    return visible("\n\n".join(filter(None, texts)))
