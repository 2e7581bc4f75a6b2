"""One student's files, and which of them is the program to test."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from posixpath import basename, dirname, join, splitext
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.assignment import Assignment, Language
from fourfold.core.words import some_of
from fourfold.grading.handins import File, Folder, Room, is_zip, unzipped
from fourfold.grading.layouts import RESUBMITTED

ENDINGS: dict[str, Language] = {".py": "python", ".pro": "prolog", ".pl": "prolog"}
DEFINITION = re.compile(r"^(?:[ \t]*def +|(?=[a-z]\w*\(.*(?::-|\.\s*$)))(\w+)", re.M)
LOADING = re.compile(r"^[ \t]*(?:from +([\w.]+) +import\b|import +([^#\n]+)|:-(.+))", re.M)

PROGRAM_BYTES = 2**20
KEPT_BYTES = 8 * 2**20  # of the files that go with a program
ZIP_FILES, ZIP_MEGABYTES, ZIP_DEPTH = 10_000, 200, 3  # of one student's own zip files


@dataclass(frozen=True)
class Submission:
    """What one student handed in. With no `language`, there is no program, and `notes` say why."""

    student: str
    file: str  # where it is in the export
    id: str = ""
    late: bool = False
    submitted: str = ""
    language: Language | None = None
    program: str = ""  # its name among the files
    files: Mapping[str, bytes] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


class Piece(NamedTuple):
    """One of a student's files: where it is in the export, and when it was handed in."""

    file: File
    origin: str
    when: str = ""


class Program(NamedTuple):
    """What can be told of a source file without running it."""

    path: str
    language: Language
    loads: frozenset[str]
    has_usual_name: bool
    is_starter: bool
    likeness: int  # how many of the functions asked for it defines

    @property
    def module(self) -> str:
        """The name by which another file would load it."""
        return splitext(basename(self.path))[0]


class Task:
    """What an assignment asks for, as far as that helps to find the program."""

    def __init__(self, assignment: Assignment[Any], languages: Iterable[Language]) -> None:
        self.names = {language: assignment.handed_in[language] for language in languages}
        self.starters = {language: assignment.starter(language) for language in self.names}
        self.functions: dict[Language, set[str]] = {}
        for language, starter in self.starters.items():
            defined = set(DEFINITION.findall(starter))
            called = re.findall(r"\bprogram\.(\w+)", assignment.adapter(language))
            self.functions[language] = defined.intersection(called) or defined

    def language_of(self, name: str) -> Language | None:
        """The language of a file, if it is one that the assignment takes."""
        language = ENDINGS.get(splitext(name)[1].lower())
        return language if language in self.names else None

    def is_usual(self, name: str) -> bool:
        """Whether a file has the name that was asked for, or is a zip file by that name."""
        stem = splitext(RESUBMITTED.sub("", basename(name)))[0].lower()
        return any(stem == splitext(usual)[0].lower() for usual in self.names.values())

    def programs(self, files: Iterable[tuple[str, File]]) -> list[Program]:
        """The source files among some. One that cannot be read looks empty."""
        found = []
        for path, file in files:
            if language := self.language_of(path):
                try:
                    text = source_of(file).replace(b"\0", b"").decode("utf-8-sig", "replace")
                except InputError:
                    text = ""
                shared = self.functions[language].intersection(DEFINITION.findall(text))
                is_starter = text.split() == self.starters[language].split()
                usual = self.is_usual(path)
                found.append(Program(path, language, _loads(text), usual, is_starter, len(shared)))
        return found


def loaded_modules(programs: Iterable[Program]) -> set[str]:
    """The names that these programs load, each but its own."""
    return {name for one in programs for name in one.loads if name != one.module}


class Handin:
    """Gathers one student's files. A later one replaces an earlier one of the same name."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.pieces: dict[str, Piece] = {}
        self.notes: list[str] = []
        self.room = Room(ZIP_FILES, ZIP_MEGABYTES)

    def add(self, name: str, entry: File | Folder, origin: str, when: str = "") -> None:
        """Take in a file, or all that is in a folder or a zip file."""
        self._add(name if isinstance(entry, File) else "", entry, origin, when, ZIP_DEPTH)

    def _add(self, path: str, entry: File | Folder, origin: str, when: str, depth: int) -> None:
        if not isinstance(entry, File):
            for name, inner in entry.items():
                self._add(join(path, name), inner, join(origin, name), when, depth)
        elif is_zip(path) and depth:
            try:
                inside = unzipped(entry, self.room)
            except InputError as error:
                self.notes.append(f"{basename(path)}: {error}.")
                return
            self._drop([old for old in self.pieces if old.startswith(path + "/")])
            self._add(path, inside, origin, when, depth - 1)
        else:
            self._drop([path] if path in self.pieces else [])
            self.pieces[path] = Piece(entry, origin, when)

    def _drop(self, paths: list[str]) -> None:
        for path in paths:
            origin = self.pieces.pop(path).origin
            if self.task.language_of(path):
                self.notes.append(f"A later upload replaces {origin}.")

    def candidates(self) -> list[list[Program]]:
        """The files that could be the program, the likeliest first, with equals together."""
        programs = self.task.programs((path, piece.file) for path, piece in self.pieces.items())
        loaded = loaded_modules(programs)
        ranks: dict[tuple[Any, ...], list[Program]] = {}
        for one in programs:
            is_attempt = not one.is_starter and (one.has_usual_name or one.likeness > 0)
            is_main = one.has_usual_name or one.module not in loaded
            rank = (is_attempt, is_main, self.pieces[one.path].when, one.has_usual_name)
            ranks.setdefault((*rank, one.likeness > 0, -one.path.count("/")), []).append(one)
        return [ranks[rank] for rank in sorted(ranks, reverse=True)]

    def submission(self, student: str, place: str, id: str = "", late: bool = False) -> Submission:
        """The likeliest program, with the files beside it. Any choice that was made is noted."""
        ranks, notes = self.candidates(), self.notes
        if not ranks:
            seen = some_of([basename(path) for path in self.pieces]) if self.pieces else ""
            why = f"No program to run: there is only {seen}." if seen else "No program to run."
            return Submission(student, place, id, late, notes=(why, *notes))
        main = max(reversed(ranks[0]), key=lambda one: one.likeness)
        piece = self.pieces[main.path]
        rivals = [
            self.pieces[one.path].origin
            for rank in ranks
            for one in rank
            if one is not main and one.likeness and not one.is_starter
            if one.module not in main.loads
        ]
        if rivals:
            notes = [*notes, f"Graded {piece.origin}, and not {some_of(rivals)}."]
        known = (student, piece.origin, id, late, piece.when)
        try:
            files = {basename(main.path): source_of(piece.file)}
        except InputError as error:
            return Submission(*known, notes=(f"{basename(main.path)}: {error}.", *notes))
        files |= self._beside(main)
        return Submission(*known, main.language, basename(main.path), files, tuple(notes))

    def _beside(self, main: Program) -> dict[str, bytes]:
        """The other files of the program's folder: source first, and then the smallest."""
        home = dirname(main.path) and dirname(main.path) + "/"
        near = [path for path in self.pieces if path.startswith(home) and path != main.path]
        near.sort(key=lambda path: (not self.task.language_of(path), self.pieces[path].file.size))
        files, room = {}, KEPT_BYTES
        for path in near:
            if (room := room - self.pieces[path].file.size) < 0:
                break
            try:
                files[path.removeprefix(home)] = self.pieces[path].file.read()
            except InputError:
                continue  # if the program needs it, its traceback will say so
        return files


def source_of(file: File) -> bytes:
    """The bytes of a program."""
    if file.size > PROGRAM_BYTES:
        raise InputError(f"it is larger than the limit of {PROGRAM_BYTES // 2**20} MB")
    return file.read()


def _loads(text: str) -> frozenset[str]:
    """The names in a program's imports and directives, but for Python's own modules."""
    words = {
        word for parts in LOADING.findall(text) for word in re.findall(r"\w+", " ".join(parts))
    }
    return frozenset(words - sys.stdlib_module_names)
