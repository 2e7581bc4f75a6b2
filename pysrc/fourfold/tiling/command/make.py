"""`fourfold challenge` and `fourfold cut`: puzzles to hand to someone else."""

import sys
from pathlib import Path
from random import randrange
from typing import Any

import click

from fourfold.core import InputError, finish, limits
from fourfold.core.outcomes import answer_in
from fourfold.formats.link import link_to
from fourfold.terminal.files import require_writable, write_file
from fourfold.terminal.output import SCENE_ENDING, Output, Report, note, solving
from fourfold.tiling.challenge import DIFFICULTIES, Challenge, search_challenges
from fourfold.tiling.command.loading import PRESET_LIST, load_puzzle, puzzle_options
from fourfold.tiling.command.tile import report_failure
from fourfold.tiling.cutting import CELL_MM, cutting_svg
from fourfold.tiling.files import solution_fields
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.sheets import cards_html, cards_svg, solutions_svg

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(epilog=PRESET_LIST)
@click.argument("source", metavar="PUZZLE")
@click.option(
    "--difficulty",
    type=click.Choice(list(DIFFICULTIES), case_sensitive=False),
    default="medium",
    show_default=True,
    help="By the wrong moves that a full search makes.",
)
@click.option("-n", "count", type=click.IntRange(1, limits.CHALLENGES), default=1, help="How many.")
@click.option("--seed", type=click.IntRange(0), help="[default: a new one]")
@click.option("--solutions", type=FILE, metavar="FILE.svg", help="Draw the solutions here.")
@puzzle_options
@solving
def challenge(
    output: Output,
    source: str,
    difficulty: str,
    count: int,
    seed: int | None,
    solutions: Path | None,
    **options: Any,
) -> Report:
    """Choose givens that leave exactly one solution.

    PUZZLE is as for `tile`. With -o, .svg draws cards, and .html sets them on pages
    to print, with the solutions last.
    """
    output.offer(".svg", ".html")
    if count > 1 and (output.link or (output.file and output.file.suffix.lower() == SCENE_ENDING)):
        raise InputError("a link or a scene holds one challenge: the text and JSON link to each")
    if solutions:
        _require_svg(solutions)
        if solutions.resolve() in (Path(source).resolve(), output.file and output.file.resolve()):
            raise InputError(f"{solutions}: the solutions need a file of their own")
    puzzle = load_puzzle(source, **options)
    if seed is None:
        note(f"The seed is {(seed := randrange(10**6))}.")
    outcome = output.solve(search_challenges(puzzle, difficulty, seed, count))
    if not (made := answer_in(outcome)):
        return report_failure(outcome, TilingScene.posing(puzzle), {"seed": seed, "challenges": []})
    if solutions:
        write_file(solutions, [solutions_svg(made)])
    return Report(
        outcome,
        text=lambda: "\n".join(_text(output, one) for one in made),
        fields=lambda: {"seed": seed, "challenges": [_fields(output, one) for one in made]},
        scene=lambda: TilingScene.challenging(made[0]),
        formats={".svg": lambda: cards_svg(made), ".html": lambda: cards_html(made)},
    )


def _link(output: Output, one: Challenge) -> str | None:
    return finish(link_to(TilingScene.challenging(one), output.base_url))


def _text(output: Output, one: Challenge) -> str:
    picture = write_tiling(one.puzzle, one.puzzle.givens, uncovered="#")
    return f"{one.sentence}\n{picture}{_link(output, one) or ''}\n"


def _fields(output: Output, one: Challenge) -> dict[str, Any]:
    return {
        "difficulty": one.difficulty,
        "wrong_moves": one.wrong,
        "minimal": one.minimal,
        "link": _link(output, one),
        "placed": solution_fields(one.puzzle, one.puzzle.givens),
        "solution": solution_fields(one.puzzle, one.solution),
    }


@click.command(epilog=PRESET_LIST)
@click.argument("source", metavar="PUZZLE")
@click.option(
    "--cell", type=float, default=CELL_MM, show_default=True, metavar="MM", help="A cell's width."
)
@click.option("-o", "--output", "file", type=FILE, metavar="FILE.svg", help="Write to a file.")
@puzzle_options
def cut(source: str, cell: float, file: Path | None, **options: Any) -> None:
    """Draw the pieces for cutting: closed outlines in SVG, in millimeters.

    PUZZLE is as for `tile`. Pieces of cubes come in layers, for a sheet as thick as a cell.
    """
    if file := None if str(file) == "-" else file:
        _require_svg(file)
    svg = cutting_svg(load_puzzle(source, **options), cell)
    if file:
        write_file(file, [svg])
    else:
        sys.stdout.write(svg)


def _require_svg(file: Path) -> None:
    if file.suffix.lower() != ".svg":
        raise InputError(f"{file}: the ending must be .svg")
    require_writable(file)
