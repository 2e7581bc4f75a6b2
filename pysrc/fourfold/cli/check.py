"""`fourfold check`."""

import functools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from fourfold.cli.color import read_pins
from fourfold.cli.files import read_file, require_writable, shown, write_file
from fourfold.cli.output import EXIT_CODES, columns_option, note, window_option
from fourfold.cli.points import load_points
from fourfold.cli.progress import watch
from fourfold.cli.tile import adjusted, load_puzzle
from fourfold.formats.answers.shapes import read_shapes
from fourfold.formats.answers.square import Claim, read_claim
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.jsontext import write_json
from fourfold.formats.maps import file_text
from fourfold.formats.text import at
from fourfold.geometry.numbers import exact
from fourfold.grading.coloring import grade_coloring
from fourfold.grading.shapes import grade_shapes
from fourfold.grading.square import grade_square
from fourfold.grading.tiling import grade_tiling
from fourfold.grading.verdict import Verdict
from fourfold.maps.borders import ADJACENCY
from fourfold.maps.wishes import Wishes
from fourfold.polyominoes.shapes import MOTIONS
from fourfold.polyominoes.tiling.puzzle import require_ready
from fourfold.scene.built import BuiltFile
from fourfold.scene.map import read_most
from fourfold.scene.sources import MapFile, read_tolerance
from fourfold.search import InputError, Outcome, Search, Solved, limited
from fourfold.squares.question import ask


@click.group()
def check() -> None:
    """Check an answer, and give the reason for each mistake.

    The exit code is 0 when it is right, 1 when it is wrong and 2 when it cannot be read.
    """


def grading(command: Callable[..., Search[Verdict]]) -> Callable[..., None]:
    """Give a command the shared options, and deliver its verdict."""

    @click.option("--json", "as_json", is_flag=True, help="Give the verdict in JSON.")
    @click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after so long.")
    @click.option(
        "-o",
        "--output",
        "file",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE.svg",
        help="Also draw the answer, with its mistakes marked.",
    )
    @functools.wraps(command)
    def wrapper(as_json: bool, time_limit: float | None, file: Path | None, **options: Any) -> None:
        if file and file.suffix.lower() != ".svg":
            raise InputError(f"{file}: the ending must be .svg")
        if file:
            require_writable(file)
        if list(options.values()).count("-") > 1:
            raise InputError("only one file can be standard input")
        outcome = watch(limited(_as_outcome(command(**options)), time_limit))
        if isinstance(outcome, Solved):
            fields, text = _fields(outcome.answer), _text(outcome.answer)
            if file:
                write_file(file, [outcome.answer.svg()])
        else:
            fields = {"status": outcome.status, "reason": outcome.reason}
            text = iter([outcome.reason + "\n"])
        sys.stdout.writelines(write_json(fields) if as_json else text)
        sys.stdout.flush()
        click.get_current_context().exit(EXIT_CODES[fields["status"]])

    return wrapper


def _as_outcome(search: Search[Verdict]) -> Search[Outcome[Verdict]]:
    return Solved((yield from search))


def _text(verdict: Verdict) -> Iterator[str]:
    yield verdict.sentence + "\n"
    yield from (f"- {reason}\n" for reason in verdict.reasons())
    if verdict.sketch:
        yield f"\n{verdict.sketch}\n"


def _fields(verdict: Verdict) -> dict[str, Any]:
    head = {"status": "solved"}
    if not verdict.right:
        head = {"status": "impossible", "reason": " ".join(verdict.reasons())}
    mistakes = [{"kind": m.kind, "reason": m.sentence, **m.facts} for m in verdict.mistakes]
    return {**head, "verdict": verdict.sentence, **verdict.facts, "mistakes": mistakes}


def _graded(path: str, grade: Callable[[str], Search[Verdict]]) -> Search[Verdict]:
    """Grade a file's text. Complaints name the file."""
    text = read_file(path, str)
    with at(shown(path)):
        return (yield from grade(text))


@check.command()
@click.argument("points")
@click.argument("answer", required=False)
@click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]")
@click.option("--at", "corner", nargs=2, metavar="X Y", help="The square's low corner.")
@click.option("--none", is_flag=True, help="The claim that there is no such square.")
@click.option("--rectangle", is_flag=True, help="The largest rectangle was asked for.")
@click.option("--size", nargs=2, metavar="W H", help="A W × H rectangle was asked for.")
@window_option
@columns_option
@click.option("--pixels", is_flag=True, help="Points are pixels, and the answer a block of them.")
@grading
def square(
    points: str, answer: str | None, corner: tuple[str, str] | None, none: bool, **options: Any
) -> Search[Verdict]:
    """Check an empty square among POINTS: the one --at a corner, --none, or that in ANSWER."""
    if (answer is not None) + bool(corner) + none != 1:
        raise InputError("give one of --at X Y, --none and an answer file")
    k, size = options.pop("k"), options.pop("size")
    if (k is not None) + bool(size) + options["rectangle"] > 1:
        raise InputError("give only one of -k, --size and --rectangle")
    width, height = size or (k, None)
    if corner and width is None:
        raise InputError("--at needs -k or --size")
    question = ask(load_points(points, options.pop("columns")), width, height=height, **options)
    if answer is not None:
        return _graded(answer, lambda t: grade_square(question, read_claim(t, question.pixels)))
    claim = Claim(exact(corner[0], "--at X"), exact(corner[1], "--at Y")) if corner else None
    return grade_square(question, claim)


@check.command()
@click.argument("path", metavar="MAP")
@click.argument("answer", metavar="COLORS")
@click.option(
    "--colors",
    "most",
    type=int,
    metavar="K",
    help="Allow at most K colors.  [default: 4, or as many as the map needs]",
)
@click.option("--minimum", is_flag=True, help="Allow only the fewest colors that will do.")
@click.option("--pin", "pins", multiple=True, metavar="REGION=COLOR", help="As for `color`.")
@click.option(
    "--adjacency",
    type=click.Choice(list(ADJACENCY)),
    default="edge",
    help="With corner, one shared point makes a border.",
)
@click.option("--tolerance", metavar="D", help="Count near misses up to D.  [default: automatic]")
@click.option("--layer", metavar="NAME", help="The layer of a TopoJSON or zip file.")
@grading
def color(path: str, answer: str, most: int | None, **options: Any) -> Search[Verdict]:
    """Check a coloring of MAP. COLORS has a number or a name for each region, in order."""
    tolerance = None if options["tolerance"] is None else read_tolerance(options["tolerance"])
    with at(shown(path)):
        text = file_text(Path(path).name, read_bytes(path), read_sidecars(path))
    file = MapFile(shown(path), text, options["layer"], options["adjacency"], tolerance)
    built = BuiltFile(file, *watch(file.load()))
    note(*built.regions.notes)
    most = None if most is None else read_most(most)
    wishes = Wishes(most, options["minimum"], read_pins(options["pins"], built))
    return _graded(answer, functools.partial(grade_coloring, built.regions, wishes))


@check.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad N
@click.argument("n", type=int)
@click.argument("answer", metavar="SHAPES")
@click.option(
    "--kind",
    type=click.Choice(list(MOTIONS)),
    default="free",
    help="Free shapes may turn and flip, one-sided ones only turn, and fixed ones neither.",
)
@grading
def polyominoes(n: int, answer: str, kind: str) -> Search[Verdict]:
    """Check that SHAPES has every polyomino of N cells once.

    SHAPES is lists of [x, y] pairs, a Prolog transcript of them, or text pictures.
    """
    return grade_shapes(n, kind, read_file(answer, read_shapes))


@check.command()
@click.argument("source", metavar="PUZZLE")
@click.argument("answer")
@click.option("--pieces", metavar="NAMES", help="Such as pentominoes, domino, or L4,T4.")
@click.option("--copies", metavar="RANGE", help="Of each piece: 2, 0..3, 1.. or any.")
@click.option("--moves", type=click.Choice(list(MOTIONS)), help="May pieces turn and flip?")
@click.option("--gaps", is_flag=True, help="Cells may stay uncovered.")
@click.option("--date", "day", metavar="MM-DD", help="For the calendar.  [default: today]")
@grading
def tiling(source: str, answer: str, day: str | None, **options: Any) -> Search[Verdict]:
    """Check a tiling of PUZZLE, which is as for `tile`. ANSWER is a picture in letters, or JSON."""
    puzzle = adjusted(load_puzzle(source, day), **options)
    with at(shown(source)):
        if puzzle.board and not puzzle.pieces:
            raise InputError("there are no pieces: add --pieces, such as --pieces pentominoes")
        require_ready(puzzle)
    return _graded(answer, functools.partial(grade_tiling, puzzle))
