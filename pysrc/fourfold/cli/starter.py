"""`fourfold starter`, and what it shares with `fourfold grade`."""

import sys
from pathlib import Path
from typing import Any, get_args

import click

from fourfold.core import InputError
from fourfold.core.assignment import Assignment, Language
from fourfold.core.errors import choose
from fourfold.core.words import some_of
from fourfold.problems import PROBLEMS
from fourfold.terminal.files import write_file
from fourfold.terminal.output import note

POSED_BY = {name: problem for problem in PROBLEMS.values() for name in problem.assignments}

problem_argument = click.argument("name", type=click.Choice(list(POSED_BY)))
languages = click.Choice(get_args(Language), case_sensitive=False)
folders = click.Path(file_okay=False, path_type=Path)


def assignment_of(name: str, language: Language | None) -> tuple[Assignment[Any], list[Language]]:
    """An assignment, and its languages or the one that was asked for."""
    assignment = POSED_BY[name].assignments[name]()
    known: dict[str, Language] = {one: one for one in assignment.handed_in}
    asked = [choose(known, language, f"for {name}, --language")] if language else known.values()
    return assignment, list(asked)


@click.command()
@problem_argument
@click.option("--language", type=languages, help="Of the starter.  [default: python]")
@click.option("-o", "--output", "folder", type=folders, metavar="DIR", help="Write the whole kit.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the kit's sample inputs.")
def starter(name: str, language: Language | None, folder: Path | None, seed: int) -> None:
    """Print the file that a student fills in, or write a kit to hand out."""
    assignment, chosen = assignment_of(name, language)
    if folder is None:
        sys.stdout.write(assignment.starter(chosen[0]))
        sys.stdout.flush()
        return
    unwanted = [file for one, file in assignment.handed_in.items() if one not in chosen]
    kit = {file: text for file, text in assignment.kit(seed).items() if file not in unwanted}
    if changed := [file for file, text in kit.items() if _differs(folder / file, text)]:
        raise InputError(
            f"{folder}: nothing is written, as the kit would replace what is in"
            f" {some_of(changed)}: give -o another folder"
        )
    for file, text in kit.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / file, [text])
    note(f"Wrote {some_of(list(kit))} in {folder}.")


def _differs(path: Path, text: str) -> bool:
    return path.exists() and path.read_bytes().replace(b"\r\n", b"\n") != text.encode()
