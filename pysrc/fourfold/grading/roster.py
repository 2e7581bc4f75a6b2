"""From a program, a folder or a zip file to a submission for each student.

Two files are one student's only if a course system's names, or a folder of their own, say so.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from posixpath import join, splitext

from fourfold.core import InputError
from fourfold.core.words import at, some_of
from fourfold.formats.files import name_key
from fourfold.grading.handins import File, Folder, Room, folder_on_disk, is_zip, on_disk, unzipped
from fourfold.grading.layouts import METADATA, Upload, uploads
from fourfold.grading.submission import (
    ENDINGS,
    Handin,
    Program,
    Submission,
    Task,
    loaded_modules,
    source_of,
)

CLASS_FILES, CLASS_MEGABYTES = 200_000, 2_000
FURNITURE = re.compile(rf"index\.html?|readme(\..*)?|desktop\.ini|{METADATA}", re.I)
# What a student hands in by mistake. Other loose files are more likely the instructor's.
MISTAKEN = re.compile(
    r".*\.(pdf|docx?|rtf|odt|pages|ipynb|rar|7z|tar|t?gz|java|c|cpp|js|png|jpe?g|pyc|pro|pl|py\.\w+)",
    re.I,
)
# A word in a path which shows that it is a draft or a part of a project, and no student's name.
OWN_PART = re.compile(
    r"""(?<![a-z])
    (?: old | backup | bak | copy | draft | final | scratch | te?mp | try | v | version | archive
      | src | lib | build | test | example | sample | starter | template | data | input | output
      | doc | report | image | img | picture | figure | screenshot ) s? (?![a-z])""",
    re.I | re.VERBOSE,
)
UNCLEAR = "This attempt has its own row, as its date cannot be put in order."


class Roster:
    """The `submissions` at a path, and the `strays`: files there that seem to be nobody's."""

    def __init__(self, task: Task, path: Path, one: bool, without: Path | None = None) -> None:
        self.task = task
        self.strays: list[str] = []
        self.room = Room(CLASS_FILES, CLASS_MEGABYTES)
        name = path.absolute().name
        with at(str(path)):
            if path.is_dir() or is_zip(name):
                tree = folder_on_disk(path, without) if path.is_dir() else unzipped(path, self.room)
                student = splitext(name)[0] if path.is_file() else name
                found = [self._one(student, tree, "")] if one else self._class(student, tree, "")
            else:
                found = [self._lone(path)]
            self.submissions = sorted(found, key=lambda one: (name_key(one.student), one.file))
            if not self.submissions:
                raise InputError(f"there is no program here, such as {self._usual_names()}")

    def _usual_names(self) -> str:
        return " or ".join(self.task.names.values())

    def _lone(self, path: Path) -> Submission:
        """A program that was named by itself. It may load the files that lie beside it."""
        file = on_disk(path)
        if not self.task.language_of(path.name):
            raise InputError(
                f"give a program such as {self._usual_names()}, a folder or a zip file"
            )
        handin = Handin(self.task)
        handin.add(path.name, file, path.name)
        near = [one for one in path.parent.iterdir() if one.suffix in ENDINGS and one.is_file()]
        files = {one.name: on_disk(one) for one in near} | {path.name: file}
        programs = {one.path: one for one in self.task.programs(files.items())}
        helpers = _loaded_by(programs[path.name], list(programs.values()))
        return _helped(handin.submission(path.stem, path.name), helpers, files)

    def _one(self, student: str, entry: File | Folder, place: str) -> Submission:
        handin = Handin(self.task)
        handin.add(place, entry, place)
        return handin.submission(student, place or student)

    def _class(self, name: str, folder: Folder, place: str) -> list[Submission]:
        """The submissions in a folder that may hold many."""
        named = self._uploads(folder)
        found = list(self._by_owner(named, folder, place))
        taken = {one.entry for one in named}
        rest = {
            entry: held
            for entry, held in folder.items()
            if entry not in taken and not (isinstance(held, File) and FURNITURE.fullmatch(entry))
        }
        boxes = {k: held for k, held in rest.items() if not isinstance(held, File) or is_zip(k)}
        files = {k: held for k, held in rest.items() if isinstance(held, File) and k not in boxes}
        programs = self.task.programs(files.items())
        if not named and self._is_one_students(programs, boxes):
            return [self._one(name, folder, place)]
        is_wrapper = len(boxes) == 1 and not named and not programs
        for entry, box in boxes.items():
            found += self._box(entry, box, join(place, entry), is_wrapper)
        found += self._flat(programs, files, place)
        for entry, file in files.items():
            if not self.task.language_of(entry):
                stem = entry.partition(".")[0]
                if MISTAKEN.fullmatch(entry) and all(one.student != stem for one in found):
                    found.append(self._one(stem, file, join(place, entry)))
                else:
                    self.strays.append(join(place, entry))
        return found

    def _uploads(self, folder: Folder) -> list[Upload]:
        """Names such as `hw_2026_101_ann.py` only look like an export's: all have one "owner"."""
        named = uploads(folder)
        if len({one.owner for one in named}) != 1 or not named[0].serial:
            return named
        files = {one.file for one in named if self.task.language_of(one.file) or is_zip(one.file)}
        return named if len(files) < 2 or any(map(self.task.is_usual, files)) else []

    def _by_owner(self, named: list[Upload], folder: Folder, place: str) -> Iterator[Submission]:
        """Attempts stay apart if there is no telling which is the latest."""
        owners: dict[tuple[int, str], dict[str, list[Upload]]] = {}
        for upload in named:
            owners.setdefault(upload.owner, {}).setdefault(upload.unclear, []).append(upload)
        for attempts in owners.values():
            for unclear, own in attempts.items():
                handin, last = Handin(self.task), own[-1]
                handin.notes += [UNCLEAR] * (len(attempts) > 1)
                for one in own:
                    when = one.when or unclear
                    handin.add(one.file, folder[one.entry], join(place, one.entry), when)
                late = any(one.late for one in own)
                yield handin.submission(last.student, join(place, last.entry), last.id, late)

    def _is_one_students(self, programs: list[Program], boxes: Folder) -> bool:
        """Whether there is a program by the usual name, and nothing that may be another's."""
        main = next((one for one in programs if one.has_usual_name and not one.is_starter), None)
        if not main:
            return False
        own = [main, *_loaded_by(main, programs)]
        own += [one for one in programs if one.has_usual_name and one.is_starter]
        own += [one for one in programs if main.module in one.loads and not one.likeness]
        loaded = loaded_modules(own)
        are_parts = (self._is_part(name, box, main, loaded) for name, box in boxes.items())
        return set(programs) <= set(own) and all(are_parts)

    def _is_part(self, name: str, box: File | Folder, main: Program, loaded: set[str]) -> bool:
        """Whether a folder goes with the program beside it. A student's may hold no answer."""
        handin = Handin(self.task)
        handin.add(name, box, name)
        inside = [one for rank in handin.candidates() for one in rank]
        if handin.notes or any(one.likeness or one.has_usual_name for one in inside):
            return False
        if inside:
            is_used = name in loaded or any(main.module in one.loads for one in inside)
        else:
            is_used = bool(handin.pieces) and not any(map(MISTAKEN.fullmatch, handin.pieces))
        return is_used or bool(OWN_PART.search(name))

    def _box(self, name: str, box: File | Folder, place: str, is_wrapper: bool) -> list[Submission]:
        """A folder or zip file with a plain name: one student's, unless it holds several."""
        student = splitext(name)[0] if isinstance(box, File) else name
        handin = Handin(self.task)
        handin.add(name, box, place)
        if (
            is_wrapper
            or _has_rivals(handin.candidates())
            or (isinstance(box, dict) and uploads(box))
        ):
            with suppress(InputError):  # a zip file that cannot be opened is noted in its row
                inside = unzipped(box, self.room) if isinstance(box, File) else box
                found = self._class(student, inside, place)
                if found[1:] or (found and found[0].id):
                    if is_wrapper:
                        return found
                    return [one if one.id else _within(student, one) for one in found]
        return [handin.submission(student, place)]

    def _flat(
        self, programs: list[Program], files: dict[str, File], place: str
    ) -> Iterator[Submission]:
        """Each program is a submission, but for a module that others load and that is no answer."""
        loaded = loaded_modules(programs)
        modules = [one for one in programs if not one.likeness and one.module in loaded]
        answers = [one for one in programs if one.likeness or one.module not in loaded]
        for one in answers:
            submission = self._one(one.module, files[one.path], join(place, one.path))
            yield _helped(submission, _loaded_by(one, modules), files)
        used = {helper for one in answers for helper in _loaded_by(one, modules)}
        self.strays += [join(place, one.path) for one in modules if one not in used]


def _has_rivals(ranks: list[list[Program]]) -> bool:
    """Whether two programs may be two students': they are equals, or neither is a draft or part."""
    if ranks and ranks[0][1:] and ranks[0][0].likeness:
        return True
    answers = [one for rank in ranks for one in rank if one.likeness and not one.is_starter]
    loaded = loaded_modules(answers)
    return sum(one.module not in loaded and not OWN_PART.search(one.path) for one in answers) > 1


def _within(folder: str, submission: Submission) -> Submission:
    return replace(submission, student=f"{folder}/{submission.student}")


def _loaded_by(main: Program, programs: list[Program]) -> list[Program]:
    """The programs that one loads, directly or not."""
    found = [main]
    for loader in found:
        found += [one for one in programs if one.module in loader.loads and one not in found]
    return found[1:]


def _helped(submission: Submission, helpers: list[Program], files: dict[str, File]) -> Submission:
    if not helpers:
        return submission
    extra = {}
    for helper in helpers:
        with suppress(InputError):
            extra[helper.path] = source_of(files[helper.path])
    note = f"It loads {some_of([helper.path for helper in helpers])}."
    return replace(submission, files={**extra, **submission.files}, notes=(*submission.notes, note))
