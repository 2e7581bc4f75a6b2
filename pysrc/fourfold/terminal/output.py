"""The options that every solving command shares, and how its report gets out."""

import functools
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import click

from fourfold.core import InputError, Outcome, Search, Solved, Stopped, as_outcome, limited, solve
from fourfold.core.lesson import END, Lesson
from fourfold.core.player import Player
from fourfold.core.scene import Scene, document_of
from fourfold.formats.jsontext import compact_json, write_json
from fourfold.formats.link import LOCAL_PAGE, link_to
from fourfold.terminal.files import require_writable, write_file
from fourfold.terminal.progress import watch

T = TypeVar("T")

Writer: TypeAlias = Callable[[], str | Iterable[str]]
FileWriter: TypeAlias = Callable[[], str | Iterable[str] | bytes]

EXIT_CODES = {"solved": 0, "impossible": 1, "stopped": 3}
SCENE_ENDING = ".fourfold"

time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Stop after so long."
)
base_url_option = click.option(
    "--base-url",
    default=LOCAL_PAGE,
    metavar="URL",
    help="The page that the link opens.  [default: that of `fourfold serve`]",
)


@dataclass(frozen=True)
class Report:
    """An outcome, and the ways to write it. Each is worked out only if it is asked for."""

    outcome: Outcome[Any]
    text: Writer
    fields: Callable[[], dict[str, Any]]
    scene: Callable[[], Scene] | None
    formats: Mapping[str, FileWriter] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        """Whether the search stopped with no answer, no proof and no best so far."""
        return isinstance(self.outcome, Stopped) and self.outcome.best is None

    def json(self) -> Iterable[str]:
        """The report for scripts."""
        reason = {} if isinstance(self.outcome, Solved) else {"reason": self.outcome.reason}
        return write_json({"status": self.outcome.status, **reason, **self.fields()})


def stopped_early(outcome: Outcome[Any]) -> Report:
    """The report of a search that has nothing to show but its reason."""
    reason = "" if isinstance(outcome, Solved) else outcome.reason
    return Report(outcome, lambda: reason + "\n", dict, None)


class OutOfTimeError(Exception):
    """The time limit came before the problem was even posed. The argument is the outcome."""


@dataclass(frozen=True)
class Output:
    """What the user asked to have done with the answer, and when."""

    as_json: bool
    time_limit: float | None
    file: Path | None
    link: bool
    base_url: str
    started: float

    def offer(self, *endings: str) -> None:
        """Before any search, see that the file has one of these endings or of the usual ones."""
        known = (".txt", ".json", *endings, SCENE_ENDING)
        if self.file and self.file.suffix.lower() not in ("", *known):
            raise InputError(f"{self.file}: the ending must be one of {', '.join(known)}")

    def solve(self, search: Search[Outcome[T]]) -> Outcome[T]:
        """Run a search under the time limit."""
        return watch(limited(search, self.time_limit, self.started))

    def prepare(self, work: Search[T]) -> T:
        """Do what must come before a search. If the time runs out, that ends the command."""
        outcome = self.solve(as_outcome(work))
        if not isinstance(outcome, Solved):
            raise OutOfTimeError(outcome)
        return outcome.answer

    def deliver(self, report: Report) -> None:
        """Write the report where it was asked for."""
        if self.file and (writer := self._writer(report, self.file.suffix.lower())):
            written = writer()
            write_file(self.file, [written] if isinstance(written, str) else written)
        if self.link and report.scene:
            link = watch(link_to(report.scene(), self.base_url))
            if link is None:
                raise InputError(
                    f"this is too large for a link: save it with -o NAME{SCENE_ENDING}"
                )
            click.echo(link)
        elif self.as_json or not (self.file or self.link):
            sys.stdout.writelines(_chunks(report.json if self.as_json else report.text))
            if not (isinstance(report.outcome, Stopped) and report.outcome.best):
                return  # what was printed gives any reason
        if not isinstance(report.outcome, Solved):
            note(report.outcome.reason)

    def _writer(self, report: Report, ending: str) -> FileWriter | None:
        plain = report.json if self.as_json else report.text
        writers: dict[str, FileWriter] = {"": plain, ".txt": report.text, ".json": report.json}
        writers |= report.formats
        if scene := report.scene:
            writers[SCENE_ENDING] = lambda: compact_json(document_of(scene()))
        if ending not in writers or report.is_empty:
            note(f"{self.file} is not written, as there is no answer to put in it.")
            return None
        return writers[ending]


def _chunks(writer: Writer) -> Iterable[str]:
    written = writer()
    return [written] if isinstance(written, str) else written


def note(*sentences: str) -> None:
    """Tell the user something that is not the result."""
    for sentence in sentences:
        click.echo(sentence, err=True)


def solving(command: Callable[..., Report]) -> Callable[..., None]:
    """Give a command the shared options, as its first argument, and deliver its report."""

    @click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
    @time_limit_option
    @click.option(
        "-o",
        "--output",
        "file",
        type=click.Path(dir_okay=False, path_type=Path),
        help=f"Write to a file whose ending picks the format: .svg, .json, .txt, {SCENE_ENDING}.",
    )
    @click.option("--link", is_flag=True, help="Print only a share link.")
    @base_url_option
    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        options["started"] = time.monotonic()
        output = Output(*(options.pop(name) for name in Output.__dataclass_fields__))
        if str(output.file) == "-":
            output = replace(output, file=None)
        if output.file:
            require_writable(output.file)
        try:
            report = command(output, **options)
        except OutOfTimeError as stop:
            report = stopped_early(*stop.args)
        output.deliver(report)
        sys.stdout.flush()
        click.get_current_context().exit(EXIT_CODES[report.outcome.status])

    return wrapper


trace_option = click.option(
    "--trace", is_flag=True, help="Use a teaching method, and print its steps to standard error."
)


def trace_lesson(output: Output, preparing: Search[Lesson]) -> Outcome[Any]:
    """Run a lesson aloud, under the time limit."""
    player = Player(output.prepare(preparing), window=0)
    return solve(_told(player), output.time_limit, output.started)


def _told(player: Player) -> Search[Outcome[Any]]:
    while True:
        note(f"{player.position}. {player.lesson.sentence(player.step)}")
        if player.step.kind == END:
            outcome: Outcome[Any] = player.step.data[0]
            return outcome
        yield player.step
        yield from player.advance(player.position + 1)
