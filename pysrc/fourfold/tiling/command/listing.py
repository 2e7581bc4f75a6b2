"""`fourfold tile --all`: each tiling is written as it is found, and how the search ended, last."""

import json
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

from fourfold.core import (
    InputError,
    Outcome,
    Progress,
    Search,
    Solved,
    Stopped,
    limited,
)
from fourfold.core.words import counted
from fourfold.terminal.files import write_file
from fourfold.terminal.output import EXIT_CODES, SCENE_ENDING, Output, note
from fourfold.tiling.files import solution_fields
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.scene import keeping
from fourfold.tiling.sheets import sheet_room, tilings_svg
from fourfold.tiling.solve import search_tiling, tilings

FOUND = "Found a tiling"


class Listing:
    """The tilings that come within the time limit. Once they are taken, `outcome` is known."""

    def __init__(self, output: Output, puzzle: Puzzle, distinct: bool) -> None:
        self.puzzle, self.distinct, self.count = puzzle, distinct, 0
        self.outcome: Outcome[Any] = Solved(None)
        self._events = limited(self._search(), output.time_limit, output.started)

    def _search(self) -> Search[Outcome[Any]]:
        try:
            for event in tilings(self.puzzle, distinct=self.distinct):
                yield event if isinstance(event, Progress) else Progress(FOUND, best=event)
        except InputError as too_large:
            return Stopped(str(too_large))
        return Solved(None)

    def __iter__(self) -> Iterator[Tiling]:
        while True:
            try:
                event = next(self._events)
            except StopIteration as end:
                self.outcome = end.value
                return
            if isinstance(event, Progress) and event.task == FOUND:
                self.count += 1
                yield event.best

    @property
    def sentence(self) -> str:
        found = counted(self.count, "distinct tiling" if self.distinct else "tiling")
        found += keeping(self.puzzle.givens)
        if isinstance(self.outcome, Solved):
            return f"{found}, and no more."
        return f"{self.outcome.reason} So far: {found}."

    def ending(self) -> str:
        """The last fields of the JSON."""
        reason = {} if isinstance(self.outcome, Solved) else {"reason": self.outcome.reason}
        return json.dumps({"status": self.outcome.status, **reason, "listed": self.count}) + "\n"


def list_tilings(output: Output, puzzle: Puzzle, distinct: bool) -> Outcome[Any]:
    """Write the tilings and end the command. If there is none, return the reason."""
    ending = output.file.suffix.lower() if output.file else ""
    if output.link or ending == SCENE_ENDING:
        raise InputError("a link or a scene holds one tiling: list them as text, JSON or SVG")
    output.offer(".svg")
    listing = Listing(output, puzzle, distinct)
    rest = iter(listing)
    if (first := next(rest, None)) is None:
        is_whole = isinstance(listing.outcome, Solved)
        return output.solve(search_tiling(puzzle)) if is_whole else listing.outcome
    plain = _json if output.as_json else _text
    write = {"": plain, ".txt": _text, ".json": _json, ".svg": _sheet}[ending]
    chunks = write(listing, chain([first], rest))
    if output.file:
        write_file(output.file, chunks)
        chunks = iter([listing.ending()] * output.as_json)
    for chunk in chunks:
        sys.stdout.write(chunk)
        sys.stdout.flush()
    note(listing.sentence)
    raise click.exceptions.Exit(EXIT_CODES[listing.outcome.status])


def _text(listing: Listing, found: Iterator[Tiling]) -> Iterator[str]:
    return (write_tiling(listing.puzzle, tiling) + "\n" for tiling in found)


def _json(listing: Listing, found: Iterator[Tiling]) -> Iterator[str]:
    for index, tiling in enumerate(found):
        lead = ",\n" if index else '{"solutions": [\n'
        yield lead + json.dumps(solution_fields(listing.puzzle, tiling))
    yield "\n], " + listing.ending()[1:]


def _sheet(listing: Listing, found: Iterator[Tiling]) -> Iterator[str]:
    shown = list(islice(found, sheet_room(listing.puzzle)))
    if next(found, None) is not None:
        listing.outcome, listing.count = Stopped("The sheet is full."), len(shown)
    yield tilings_svg(listing.puzzle, shown, listing.sentence)
