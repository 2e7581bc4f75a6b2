"""Whose each file is, in what course systems export. No program is run here."""

import io
import zipfile
from pathlib import Path

import pytest

from fourfold.core import InputError
from fourfold.grading import roster, submission
from fourfold.grading.roster import Roster
from fourfold.grading.submission import Task
from fourfold.problems import PROBLEMS

ASSIGNMENTS = {name: make for one in PROBLEMS.values() for name, make in one.assignments.items()}


def program(mark, loads=""):
    return f"{loads}\ndef findSquare(ptList, k):\n    return {mark!r}\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def laid_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def read(path, name="square", one=False):
    assignment = ASSIGNMENTS[name]()
    return Roster(Task(assignment, assignment.handed_in), path, one)


@pytest.fixture(params=["folder", "zip"])
def export(request, tmp_path):
    def submissions(files, **options):
        if request.param == "folder":
            return read(laid_out(tmp_path / "class", files), **options).submissions
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return read(tmp_path / "class.zip", **options).submissions

    return submissions


def summary(submissions):
    """Each student, with the mark in the program that would be run."""
    return [
        (one.student, one.id, one.language and one.files[one.program].decode().split("'")[1])
        for one in submissions
    ]


def test_canvas(export):
    found = export(
        {
            "leeann_11_9001_hw6.py": program("old"),
            "leeann_11_10002_hw6-1.py": program("new", "import helper"),
            "leeann_11_10003_helper-1.py": "x = 1",
            "leeann_12_9003_my_hw_2026_101_final.py": program("other"),
            "núñezjosé_LATE_13_9004_a4.zip": zipped(
                {"a4/hw6.py": program("zip"), "__MACOSX/a4/._hw6.py": b"\0"}
            ),
            "oddbo_14_9005_essay.pdf": b"%PDF",
            "parkpat_15_text.html": "<p>Sorry",
        }
    )
    assert summary(found) == [
        ("leeann", "11", "new"),
        ("leeann", "12", "other"),
        ("núñezjosé", "13", "zip"),
        ("oddbo", "14", None),
        ("parkpat", "15", None),
    ]
    assert set(found[0].files) == {"hw6.py", "helper.py"}
    assert [one.late for one in found] == [False, False, True, False, False]
    assert "essay.pdf" in found[3].notes[0]


def test_moodle_with_folders_and_without(export):
    found = export(
        {
            "Jose\u0301 Li_21_assignsubmission_file_/hw6.py": program("a"),
            "Jose\u0301 Li_21_assignsubmission_onlinetext_/onlinetext.html": "Hello",
            "José Li_22_assignsubmission_file/hw6.py": program("b"),
            "Kim_23_assignsubmission_file_hw6.py": program("c"),
            "Lou_24_assignsubmission_file_/": "",
        }
    )
    assert summary(found) == [
        ("José Li", "21", "a"),
        ("José Li", "22", "b"),
        ("Kim", "23", "c"),
        ("Lou", "24", None),
    ]


def test_blackboard(export):
    found = export(
        {
            "HW_6_a_lee_attempt_2026-10-01-09-00-00.txt": "Name: Ann Lee (a_lee)\r\n",
            "HW_6_a_lee_attempt_2026-10-01-09-00-00_hw6.py": program("old"),
            "HW_6_a_lee_attempt_2026-10-02-08-00-00_fixed.py": program("new"),
            "HW_6_b_lee_attempt_2026-10-01-09-00-00.txt": "Name: Bo Lee (b_lee)\n",
        }
    )
    assert summary(found) == [("Ann Lee", "a_lee", "new"), ("Bo Lee", "b_lee", None)]
    assert found[0].submitted == "2026-10-02 08:00:00"
    assert "and not HW_6_a_lee_attempt_2026-10-01-09-00-00_hw6.py" in found[0].notes[0]


def test_brightspace(export):
    found = export(
        {
            "index.html": "<html>",
            "31-700 - Mary-Ann Roe - Sep 30, 2026 1159 PM/hw6.py": program("old"),
            "31-700 - Mary-Ann Roe - Oct 1, 2026 105 AM/hw6.py": program("new"),
            "32-700 - Sam Wu - Oct 1, 2026 926 PM - hw6 - 2026 v2.py": program("flat"),
        }
    )
    assert summary(found) == [("Mary-Ann Roe", "31", "new"), ("Sam Wu", "32", "flat")]
    assert [one.submitted for one in found] == ["2026-10-01 01:05:00", "2026-10-01 21:26:00"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("30 septembre 2026 2359", "1 octobre 2026 105"),
        ("mardi 29 sept. 2026 9 h 05", "1 oct. 2026 1 h 05"),
        ("9 mei 2026 1005", "1 okt 2026 0105"),
        ("1 de octubre de 2026 1259 a. m.", "1 de octubre de 2026 105 a. m."),
        ("31. März 2026 1300", "1. Oktober 2026 0105"),
        ("30 Eylül 2026 1300", "1 Ekim 2026 0105"),
        ("2026年9月30日 下午 1159", "2026年10月1日 上午 105"),
        ("Sep 30, 2026 1159\u202fPM", "October 1 2026 105 am"),
        ("30-09-2026 2359", "2026-10-01 0105"),
    ],
)
def test_the_latest_attempt_in_any_language(export, old, new):
    (found,) = export({f"31-700 - Ann Roe - {when}/hw6.py": program(when) for when in (old, new)})
    assert summary([found]) == [("Ann Roe", "31", new)]
    assert found.submitted == "2026-10-01 01:05:00"


@pytest.mark.parametrize(
    "dates", [("02-10-2026 900", "11-09-2026 900"), ("2 Hydref 2026 900", "9 Medi 2026 900")]
)
def test_attempts_that_cannot_be_put_in_order_each_get_a_row(export, dates):
    found = export({f"31-700 - Ann Roe - {when}/hw6.py": program(when) for when in dates})
    assert summary(found) == [("Ann Roe", "31", when) for when in dates]
    assert [(one.submitted, one.notes) for one in found] == [(d, (roster.UNCLEAR,)) for d in dates]


def test_gradescope(export):
    metadata = (
        "---\nsubmission_41:\n  :submitters:\n  - :name: Ann O'Day\n    :sid: '007'\n"
        "    :email: a@example.edu\n  - :name: Bo\n    :sid: '8'\n  :results:\n    :name: no\n"
        "submission_42:\n  :submitters:\n  - :sid:\n    :email: c@example.edu\n    :name: Cy\n"
    )
    files = {f"submission_{n}/hw6.py": program(str(n)) for n in (41, 42, 43)}
    files["submission_metadata.yml"] = metadata
    found = export({f"assignment_9_export/{name}": text for name, text in files.items()})
    assert summary(found) == [
        ("Ann O'Day; Bo", "007; 8", "41"),
        ("Cy", "c@example.edu", "42"),
        ("submission_43", "43", "43"),
    ]


def test_a_repository_for_each_student(export):
    found = export(
        {
            "hw6-ann/.git/hooks/hw6.py": program("hook"),
            "hw6-ann/src/hw6.py": program("ann", "from lib import grid"),
            "hw6-ann/src/lib/grid.py": "x = 1",
            "hw6-ann/tests/test_hw6.py": "import hw6",
            "hw6-bo/hw6.py": ASSIGNMENTS["square"]().starter("python"),
            "hw6-bo/mine.py": program("bo"),
            "hw6-cy/.git/HEAD": "",
        }
    )
    assert summary(found) == [("hw6-ann", "", "ann"), ("hw6-bo", "", "bo"), ("hw6-cy", "", None)]
    assert set(found[0].files) == {"hw6.py", "lib/grid.py"}


def test_in_a_flat_folder_each_program_is_one_submission(export):
    found = export(
        {
            "ann.py": program("ann", "import grid"),
            "bo.py": program("bo", "import ann"),
            "grid.py": "x = 1",
            "cy.pdf": b"%PDF",
            "hw_2026_101_di.py": program("di"),
            "hw_2026_102_ed.py": program("ed"),
            "README.md": "",
        }
    )
    assert [mark for *_, mark in summary(found)] == ["ann", "bo", None, "di", "ed"]
    assert [set(one.files) for one in found[:2]] == [{"ann.py", "grid.py"}, {"bo.py"}]


def test_the_students_of_a_section_are_not_merged(export):
    names = ["am/ann.py", "am/bo.py", "pm/ann/hw6.py", "pm/cy/hw6.py"]
    found = export({name: program(name) for name in names})
    assert [one.student for one in found] == ["am/ann", "am/bo", "pm/ann", "pm/cy"]


def test_a_program_and_its_modules_are_one_students(export):
    files = {"hw6.py": program("a", "from part import *"), "part.py": "def isEmpty(): pass"}
    files |= {"report.pdf": b"%PDF", "try.py": "import hw6", "mine/points.txt": "1 2"}
    files |= {"images/square.png": b"", "checks/all.py": "import hw6"}
    (found,) = export(files)
    assert (found.program, set(found.files)) == ("hw6.py", set(files))


def test_the_instructors_program_hides_no_student(export):
    found = export({"hw6.py": program("key"), "ann/hw6.py": program("ann"), "bo/": ""})
    assert summary(found) == [("ann", "", "ann"), ("bo", "", None), ("hw6", "", "key")]


@pytest.mark.parametrize(
    "names",
    [
        ["hw6.py", "ann/hw6.py", "bo/hw6.py"],
        ["ann.py", "bo/hw6.py"],
        ["ann.py", "bo/mine.py", "cy/src/square.py"],
        ["hw6.py", "ann.py", "bo.py"],
    ],
)
def test_loose_programs_beside_folders_hide_nobody(export, names):
    names = [f"{section}/{name}" for section in ("am", "pm") for name in names]
    found = export({name: program(name) for name in names})
    assert sorted(mark for *_, mark in summary(found)) == sorted(names)


@pytest.mark.parametrize("work", ["ann/essay.pdf", "ann/", "ann/mine.py"])
def test_a_student_with_no_answer_is_no_part_of_the_program_beside(export, work):
    assert [one.student for one in export({"hw6.py": program("key"), work: ""})] == ["ann", "hw6"]


def test_drafts_and_parts_stay_with_their_student(export):
    files = {"hw6.py": program("ann", "import grid"), "grid.py": "def isEmpty(): pass"}
    files |= dict.fromkeys(["old/hw6.py", "hw6_v2.py", "scratch.py"], program("draft"))
    found = export({"bo/hw6.py": program("bo")} | {f"ann/{k}": text for k, text in files.items()})
    assert summary(found) == [("ann", "", "ann"), ("bo", "", "bo")]


def test_a_later_zip_replaces_the_whole_of_an_earlier_one(export):
    old, new = zipped({"hw6.py": program("old")}), zipped({"work/hw6.py": program("new")})
    found = export({"ann_1_1001_a4.zip": old, "ann_1_1002_a4-1.zip": new})
    assert summary(found) == [("ann", "1", "new")]


def test_one_takes_everything_for_one_students(export):
    found = export({"hw6.py": program("a"), "scratch.py": program("b")}, one=True)
    assert summary(found) == [("class", "", "a")]


def test_prolog_in_a_zip_beside_an_untouched_python_starter(export):
    assignment = ASSIGNMENTS["polyominoes"]()
    work = {"a4.pro": "polyomino(1, [[0, 0]]).\n"}
    work[assignment.handed_in["python"]] = assignment.starter("python")
    (found,) = export({"ann_1_1001_a4.zip": zipped(work)}, name="polyominoes")
    assert (found.language, found.program) == ("prolog", "a4.pro")


def test_a_bad_zip_costs_only_its_own_student(export, monkeypatch):
    monkeypatch.setattr(submission, "ZIP_MEGABYTES", 1)
    files = {"a.zip": b"PK\3\4", "b.zip": zipped({"hw6.py": " " * 2**21}), "c.py": program("c")}
    cut, large, fine = export(files)
    assert "damaged" in " ".join(cut.notes)
    assert "larger than the limit" in " ".join(large.notes)
    assert [one.language for one in (cut, large, fine)] == [None, None, "python"]


def test_no_name_leads_out_of_the_scratch_folder(export):
    names = ["../up.py", "/root.py", "C:\\drive.py", "..\\..\\back.py", "a/../../b.py"]
    work = zipped({"hw6.py": program("a"), **dict.fromkeys(names, "")})
    (found,) = export({"ann_1_1001_a4.zip": work})
    assert set(found.files) == {"hw6.py", "up.py", "root.py", "C_/drive.py", "back.py", "a/b.py"}


def test_a_students_link_is_not_followed(tmp_path):
    laid_out(tmp_path, {"ann/hw6.py": program("ann"), "bo/": ""})
    (tmp_path / "bo/hw6.py").symlink_to(tmp_path / "ann/hw6.py")
    assert summary(read(tmp_path).submissions) == [("ann", "", "ann"), ("bo", "", None)]


def test_what_is_no_class_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "CLASS_FILES", 1)
    monkeypatch.chdir(tmp_path)
    files = {"many.zip": zipped({"a.py": "", "b.py": ""}), "cut.zip": "PK", "a.txt": "", "no/": ""}
    laid_out(tmp_path, files)
    for name, cause in zip(files, ["limit of 1 files", "damaged", "give a program", "no program"]):
        with pytest.raises(InputError, match=f"{name.strip('/')}: .*{cause}"):
            read(Path(name))
