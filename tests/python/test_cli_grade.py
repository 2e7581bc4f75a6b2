"""`fourfold starter` and `fourfold grade`, from handing out to the grade book."""

import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from commands import refusal, run
from fourfold.problems import read_link

ONE_CELL = "def polyominoes(n):\n    return [[[0, 0]]]\n"
LOUD = "def polyominoes(n):\n    print('<script>\\x1b[2J')\n    raise ValueError('<b>\\x1b[31m')\n"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_kit_never_replaces_a_changed_file():
    assert run("starter", "polyominoes", "-o", "kit").exit_code == 0
    assert run("starter", "polyominoes", "-o", "kit").exit_code == 0
    mine, other = Path("kit/a4.pro"), Path("kit/polyominoes.py")
    assert mine.read_text() == run("starter", "polyominoes", "--language", "prolog").stdout
    mine.write_text("% my work")
    other.unlink()
    assert "a4.pro" in refusal("starter", "polyominoes", "-o", "kit")
    assert (mine.read_text(), other.exists()) == ("% my work", False)


def test_one_program_gets_its_reasons_and_nothing_is_written():
    Path("ann.py").write_text("from part import *\n")
    Path("part.py").write_text(ONE_CELL)
    result = run("grade", "polyominoes", "ann.py", "--base-url", "https://example.edu/f/")
    assert result.exit_code == 1
    assert "Wrong answer" in result.stdout
    link = next(word for word in result.stdout.split() if word.startswith("https://example.edu/f/"))
    assert read_link(link).type == "polyominoes"
    assert {file.name for file in Path().iterdir()} == {"ann.py", "part.py"}


def test_one_submission_has_its_results_where_gradescope_looks():
    Path("ann.py").write_text(ONE_CELL)
    result = run("grade", "polyominoes", "ann.py", "-o", "out", "--json")
    (entry,) = json.loads(result.stdout)["submissions"]
    results = json.loads(Path("out/results.json").read_text())
    assert 0 < results["score"] == entry["score"] < 100
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(entry["score"], abs=0.1)
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(100, abs=0.1)


def test_a_class_reaches_the_grade_book_and_its_text_stays_text():
    Path("class").mkdir()
    Path("class/=1+1_LATE_7_1001_polyominoes.py").write_text(ONE_CELL)
    Path("class/[red]zoë_8_1002_polyominoes.py").write_text(LOUD)
    Path("class/bo_9_1003_essay.pdf").touch()
    for _ in range(2):  # the second time, the marks are among the submissions
        result = run("grade", "polyominoes", "class", "-o", "class/out")
    assert result.exit_code == 1
    assert "[red]zoë (8)" in result.stdout
    with Path("class/out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        late, loud, empty = csv.DictReader(file)
    assert (late["student"], late["late"], late["base case"]) == ("'=1+1", "late", "10")
    assert (empty["score"], empty["notes"]) == ("0", "No program to run: there is only essay.pdf.")
    page = Path("class/out", loud["report"]).read_text("utf-8")
    assert all(text in page for text in ("&lt;script&gt;", "ValueError: &lt;b&gt;"))
    assert not any(text in page for text in ("<script", "\x1b"))
    assert "data:image/svg+xml" in Path("class/out", late["report"]).read_text("utf-8")
    assert len(list(Path("class/out/gradescope").glob("*/results.json"))) == 3


def test_grading_again_keeps_what_it_would_replace():
    Path("class").mkdir()
    Path("class/ann.pdf").touch()
    for _ in range(2):
        run("grade", "polyominoes", "class", "-o", "out")
    assert not Path("out/earlier").exists()
    grades = Path("out/grades.csv").read_bytes()
    for folder in ("earlier", "earlier (2)"):
        Path("out/grades.csv").write_text(f"ann,100,{folder}")
        Path("out/reports/ann.html").write_text("See me")
        assert folder in run("grade", "polyominoes", "class", "-o", "out").stderr
        assert Path("out", folder, "grades.csv").read_text() == f"ann,100,{folder}"
        assert Path("out", folder, "reports/ann.html").read_text() == "See me"
        assert Path("out/grades.csv").read_bytes() == grades


def test_no_control_code_reaches_the_terminal():
    Path("ann.py").write_text(LOUD)
    command = [sys.executable, "-m", "fourfold", "grade", "polyominoes", "ann.py"]
    shown = subprocess.run(command, capture_output=True).stdout
    assert b"ValueError" in shown
    assert b"[31m" in shown
    assert b"\x1b" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing_behind(number, tmp_path):
    for folder in ("class", "scratch"):
        Path(folder).mkdir()
    os.mkfifo(pipe := tmp_path / "pipe")
    waits = f"import time\ndef polyominoes(n):\n    held = open({str(pipe)!r}, 'w')\n"
    Path("class/ann.py").write_text(waits + "    time.sleep(60)\n")
    Path("class/bo.py").write_text(waits + "    time.sleep(60)\n")
    command = [sys.executable, "-m", "fourfold", "grade", "polyominoes", "class"]
    options = {"env": os.environ | {"TMPDIR": str(tmp_path / "scratch")}, "process_group": 0}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as grader, pipe.open() as end:
        os.killpg(grader.pid, number)
        assert (grader.wait(30), grader.stderr.read()) == (128 + number, b"")
        assert end.read() == ""  # it ends only when no program holds the pipe
    assert not list(Path("scratch").iterdir())
