"""Marks on the terminal. Whatever comes from a student is shown as plain text."""

import sys
from collections.abc import Sequence
from statistics import mean, median
from textwrap import fill, indent

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fourfold.core.words import counted
from fourfold.grading.marking import Graded
from fourfold.grading.report import HEADINGS, visible, which


def print_class(everyone: Sequence[Graded]) -> None:
    """A row for each student, with the points for each group, and then the notes."""
    offered = everyone[0].marks.offered
    headings = [f"{fill(group, 7, break_long_words=False)}\n/{n}" for group, n in offered.items()]
    table = _table("Student", "Score", *headings)
    for graded in everyone:
        points = [_points(earned, offered[group]) for group, earned in graded.earned.items()]
        table.add_row(Text(_name(graded)), _points(graded.score, graded.out_of, "bold"), *points)
    _print(table)
    scores = [graded.score for graded in everyone]
    perfect = sum(not graded.failures() for graded in everyone)
    click.echo(
        f"\n{counted(len(everyone), 'submission')}, {perfect:,} with every test passed."
        f" Mean {mean(scores):.1f}, median {median(scores):.1f}."
    )
    for graded in everyone:
        if graded.submission.notes:
            click.echo(f"- {_name(graded)}: {_line(' '.join(graded.submission.notes))}")


def print_one(graded: Graded) -> None:
    """A row for each group, and then each failure with its sentence and its link."""
    table = _table(_name(graded), "Passed", "Points", "Out of")
    for group, earned in graded.earned.items():
        passes = [test.result == "passed" for test in graded.marks.tests if test.group == group]
        offered = graded.marks.offered[group]
        table.add_row(group, f"{sum(passes)}/{len(passes)}", _points(earned, offered), str(offered))
    table.add_section()
    total = f"{graded.passed}/{len(graded.marks.tests)}"
    table.add_row("Score", total, _points(graded.score, graded.out_of, "bold"), str(graded.out_of))
    _print(table)
    for note in graded.submission.notes:
        click.echo(_line(note))
    for tests, link in graded.failures() if graded.submission.language else ():
        test = tests[0]
        heading = click.style(HEADINGS.get(test.result, test.result), fg="red", bold=True)
        click.echo(f"\n{heading} · {which(tests)}")
        details = filter(None, [test.reason, test.traceback.rstrip(), link])
        click.echo(indent(visible("\n".join(details)), "  "))


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(first), overflow="fold")
    for heading in others:
        table.add_column(Text(heading), justify="right", overflow="fold")
    return table


def _print(table: Table) -> None:
    """In a file or a pipe, a row is one line, however long."""
    Console(highlight=False, width=None if sys.stdout.isatty() else 1000).print(table)


def _points(earned: float, offered: float, style: str = "") -> Text:
    color = "green" if earned == offered else "yellow" if earned else "red"
    return Text(f"{round(earned, 1):g}", f"{color} {style}")


def _name(graded: Graded) -> str:
    who = graded.submission
    facts = ", ".join(filter(None, [who.id, "late" * who.late]))
    return _line(f"{who.student} ({facts})" if facts else who.student)


def _line(text: str) -> str:
    return " ".join(visible(text).split())
