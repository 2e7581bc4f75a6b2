"""How course systems name what they export, and so whose each file is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from fourfold.core import InputError
from fourfold.grading.dates import DATE, sortable
from fourfold.grading.handins import File, Folder

MOODLE = re.compile(r"(?P<name>.+?)_+(?P<id>\d+)_assign(submission|feedback)_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<id>.+?)_attempt_(?P<when>\d{4}(-\d\d){5})(_(?P<file>.+)|(?P<receipt>\.txt))?"
)
BRIGHTSPACE = re.compile(rf"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>{DATE})( - (?P<file>.+))?")
BRIGHTSPACE_UNDATED = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?)( - (?P<file>.+))?")
CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"((?P<serial>[1-9]\d\d+)_(?P<file>.+)|(text|link)\.html)"
)
GRADESCOPE = re.compile(r"(?P<name>submission_(?P<id>\d+))")
LAYOUTS = (MOODLE, BLACKBOARD, BRIGHTSPACE, BRIGHTSPACE_UNDATED, CANVAS, GRADESCOPE)

METADATA = "submission_metadata.yml"
LISTING_BYTES = 64 * 2**20  # of that file, or of a receipt
RESUBMITTED = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")


class Upload(NamedTuple):
    """One entry of an export. Those with the same `owner` are one student's."""

    entry: str
    owner: tuple[int, str]
    student: str
    id: str
    file: str  # what the student called it
    when: str  # sorts by time, where the export tells
    unclear: str  # in its place, a date that cannot be read
    serial: int
    late: bool


def uploads(folder: Folder) -> list[Upload]:
    """The entries that a course system named, oldest first."""
    found = [upload for entry in folder for upload in _upload(entry)]
    names = {**_from_receipts(folder, found), **_from_metadata(folder)}
    found = [
        one._replace(student=names[one.id][0], id=names[one.id][1]) if one.id in names else one
        for one in found
    ]
    return sorted(found, key=lambda one: (one.when, one.serial))


def _upload(entry: str) -> Iterator[Upload]:
    for system, layout in enumerate(LAYOUTS):
        if match := layout.fullmatch(entry):
            part = {key: value for key, value in match.groupdict().items() if value}
            name, file = part.get("name", part["id"]), part.get("file", entry)
            when = sortable(part.get("when", ""))
            yield Upload(
                entry,
                owner=(system, f"{part['id']} {name}"),
                student=name,
                id=part["id"],
                file=RESUBMITTED.sub("", file) if layout is CANVAS else file,
                when=when or "",
                unclear="" if when else part.get("when", ""),
                serial=int(part.get("serial", 0)),
                late="late" in part,
            )
            return


def _from_receipts(folder: Folder, found: list[Upload]) -> dict[str, tuple[str, str]]:
    """Blackboard joins the title to the user's name. A receipt has the name and the user apart."""
    names = {}
    for one in found:
        if (match := BLACKBOARD.fullmatch(one.entry)) and match["receipt"]:
            line = re.match(r"\ufeff?[^:\n]+: *(.+) \((.+)\)", _text(folder[one.entry]))
            if line:
                names[one.id] = line[1], line[2]
    return names


def _from_metadata(folder: Folder) -> dict[str, tuple[str, str]]:
    """Gradescope lists who made each submission, in YAML."""
    names = {}
    for block in re.split(r"^submission_", _text(folder.get(METADATA, {})), flags=re.M)[1:]:
        if people := re.search(r"^  :submitters:\s*\n((  [- ] .*\n?)+)", block, re.M):
            name, sid, email = (_values(key, people[1]) for key in ("name", "sid", "email"))
            names[block.partition(":")[0]] = name or email, sid or email
    return names


def _values(key: str, text: str) -> str:
    found = re.findall(rf":{key}: *(['\"]?)(.*?)\1\s*$", text, re.M)
    return "; ".join(value.replace("''", "'") for _, value in found if value)


def _text(entry: File | Folder) -> str:
    with suppress(InputError):
        if isinstance(entry, File) and entry.size <= LISTING_BYTES:
            return entry.read().decode(errors="replace")
    return ""
