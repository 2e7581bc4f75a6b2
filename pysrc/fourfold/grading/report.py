"""A student's report: one HTML file that needs no other, and runs no script."""

import base64
import html
import re
from collections.abc import Iterator, Sequence

from fourfold.core.words import counted
from fourfold.grading.marking import Graded
from fourfold.grading.results import Result

UNSEEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
HEADINGS = {
    "wrong": "Wrong answer",
    "crashed": "Crashed",
    "timeout": "Too slow",
    "memory": "Out of memory",
    "flooded": "Too much output",
    "exited": "Exited",
    "input": "Waited for input",
    "missing": "Missing",
    "skipped": "Not run",
}
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = """
* { box-sizing: border-box }
body { margin: 0 auto; padding: 2rem 1rem 3rem; max-width: 54rem; background: #f4f1ea;
  color: #262a36; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1, h2, .score { font-family: Charter, Cambria, Georgia, serif; line-height: 1.15 }
h1 { margin: .1rem 0; font-size: 2rem }
h2 { margin: 2rem 0 .75rem; font-size: 1.35rem }
h3 { margin: 0; color: #9c2a12; font-size: 1rem }
p { margin: .4rem 0 }
header { display: flex; gap: 1rem; align-items: end; justify-content: space-between;
  margin-bottom: 1.25rem }
.score { font-size: 3rem; white-space: nowrap }
.score small { font-size: 1.1rem }
small, .quiet { color: #62646e; font-size: .875rem }
section { margin: .75rem 0; padding: 1rem 1.25rem; border: 1px solid #d9d4c8; border-radius: 10px;
  background: #fffefb; break-inside: avoid }
table { width: 100%; border-collapse: collapse }
th, td { padding: .4rem 0; text-align: left; font-weight: normal }
th { padding-right: .75rem; overflow-wrap: normal }
td:last-child { padding-left: 1rem; text-align: right; white-space: nowrap }
tr + tr { border-top: 1px solid #ece8de }
td span { display: inline-block; width: 1.3rem; margin: 1px; border-radius: 4px; font-size: .8rem;
  line-height: 1.3rem; text-align: center; background: #fdece6; color: #9c2a12 }
td .passed { background: #e1efe0; color: #25612f }
td .skipped { background: #ece8de; color: #62646e }
.case { display: flex; flex-wrap: wrap; gap: 1rem 1.5rem; align-items: start }
.case > div { flex: 1 1 16rem; min-width: 0 }
img { flex: 0 1 22rem; min-width: 0; max-height: 28rem; object-fit: contain; border-radius: 6px }
a { display: inline-block; margin: .4rem 0; padding: .4rem .9rem; border-radius: 8px;
  background: #3f4f87; color: white; text-decoration: none }
pre { margin: .25rem 0 .5rem; padding: .75rem; max-height: 20rem; overflow: auto;
  border-radius: 6px; background: #f4f1ea; font-size: .8125rem }
summary { cursor: pointer; color: #62646e; font-size: .875rem }
"""


def visible(text: str) -> str:
    r"""Text with each control code spelled out, so that it can do nothing where it is shown.

    >>> print(visible("\x1b[2J"))
    \x1b[2J
    """
    return UNSEEN.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def which(tests: Sequence[Result]) -> str:
    """Some tests that failed alike, by the first of them."""
    others = f" (and {counted(len(tests) - 1, 'more test')})" if tests[1:] else ""
    return f"{tests[0].group}: {tests[0].name}{others}"


def report_html(title: str, seed: int, graded: Graded) -> str:
    """The whole page."""
    return "\n".join(_page(title, seed, graded)) + "\n"


def _text(text: str) -> str:
    return html.escape(visible(text))


def _page(title: str, seed: int, graded: Graded) -> Iterator[str]:
    who = graded.submission
    facts = filter(
        None, [graded.marks.student, who.id, who.program, who.submitted, "late" * who.late]
    )
    yield f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{_text(who.student)} · {_text(title)}</title>
<style>{STYLE}</style>
<header>
<div><small>{_text(title)}</small><h1>{_text(who.student)}</h1>
<small>{_text(" · ".join(facts))}</small></div>
<div class="score">{graded.score:g}<small> / {graded.out_of}</small></div>
</header>"""
    if who.notes:
        yield f"<section>{''.join(f'<p>{_text(note)}</p>' for note in who.notes)}</section>"
    if not who.language:
        return
    yield from ("<section><table>", *_groups(graded), "</table></section>")
    failures = graded.failures()
    yield f"<h2>{'What went wrong' if failures else 'Every test passed'}</h2>"
    for tests, link in failures:
        yield from _failure(tests, link)
    total = counted(len(graded.marks.tests), "test")
    yield f'<p class="quiet">{graded.passed} of {total} passed. Fourfold, seed {seed}.</p>'


def _groups(graded: Graded) -> Iterator[str]:
    for group, points in graded.earned.items():
        ticks = "".join(_tick(test) for test in graded.marks.tests if test.group == group)
        share = f"<b>{points:g}</b> / {graded.marks.offered[group]}"
        yield f"<tr><th>{_text(group)}</th><td>{ticks}</td><td>{share}</td></tr>"


def _tick(test: Result) -> str:
    sign, result = {"passed": "✓", "skipped": "–"}.get(test.result, "✗"), _text(test.result)
    return f'<span class="{result}" title="{_text(test.name)}: {result}">{sign}</span>'


def _failure(tests: Sequence[Result], link: str) -> Iterator[str]:
    test = tests[0]
    yield '<section><div class="case"><div>'
    yield f"<h3>{_text(HEADINGS.get(test.result, test.result))}</h3><p>{_text(test.reason)}</p>"
    yield f'<p class="quiet">{_text(which(tests))}</p>'
    if link:
        yield f'<a href="{_text(link)}">Open this case</a>'
    yield "</div>"
    if test.svg:  # as an image, it can neither run a script nor clash with another's IDs
        data = base64.b64encode(test.svg.encode(errors="replace")).decode()
        yield f'<img alt="The case that fails" src="data:image/svg+xml;base64,{data}">'
    yield "</div>"
    for label, text in (("Traceback", test.traceback), ("What it printed", test.printed)):
        if text:
            yield f"<details open><summary>{label}</summary><pre>{_text(text)}</pre></details>"
    yield "</section>"
