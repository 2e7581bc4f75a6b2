"""The command when things go wrong around it: signals, pipes, disks, code pages and odd names."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold import InputError
from fourfold.core import Solved
from fourfold.terminal.files import write_file
from fourfold.tiling.solve.counting import Tally

COMMAND = [sys.executable, "-m", "fourfold"]
LONG_SEARCH = ["polyominoes", "28", "--count"]
MARKUP = "=</title><script>&\"'\x0b\ud800"

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, MemoryError, InputError, OSError])
def test_a_write_that_fails_midway_leaves_what_was_there(tmp_path, mishap):
    def chunks():
        yield "new" * 10**5
        raise mishap

    (tmp_path / "old.txt").write_text("old")
    for name in ("old.txt", "new.txt"):
        with pytest.raises((mishap, InputError)):
            write_file(tmp_path / name, chunks())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.txt": "old"}


@pytest.mark.parametrize(
    ("name", "cause"), [("a.svg", "the ending must be"), ("none/a.txt", "cannot be written")]
)
def test_a_bad_output_file_is_refused_before_the_search(tmp_path, monkeypatch, name, cause):
    monkeypatch.setattr("fourfold.terminal.output.watch", lambda _: pytest.fail("it searched"))
    assert cause in refusal(*LONG_SEARCH, "-o", tmp_path / name)
    assert not list(tmp_path.iterdir())


@posix
def test_a_terminal_shows_progress_and_gets_its_cursor_back_after_ctrl_c(tmp_path):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, *LONG_SEARCH, "-o", tmp_path / "count.txt"],
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=heed_ctrl_c,
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Counting" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"\x1b[?25h" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


@posix
def test_a_killed_write_leaves_no_draft(tmp_path):
    with subprocess.Popen([*COMMAND, "polyominoes", "14", "-o", tmp_path / "all.txt"]) as process:
        while process.poll() is None and not has_begun(tmp_path):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == 143
    assert not list(tmp_path.iterdir())


def has_begun(folder):
    with suppress(FileNotFoundError):
        return any(file.stat().st_size for file in folder.iterdir())


@posix
@pytest.mark.parametrize("module", ["click", "numpy"])
def test_ctrl_c_during_an_import(module):
    script = f"""
import signal, sys
from fourfold.__main__ import start
def interrupt(event, details):
    if event == "import" and details[0] == "{module}":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
start()
"""
    command = [sys.executable, "-c", script, "polyominoes", "4"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@posix
@pytest.mark.parametrize("arguments", ["polyominoes 9", "polyominoes 1", "--help"])
@pytest.mark.slow
def test_a_closed_pipe(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, *arguments.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize("stream", [0, 1, 2])
def test_a_stream_closed_from_the_start(stream):
    done = subprocess.run(
        [*COMMAND, "square", "-"],
        input=b"",
        capture_output=True,
        preexec_fn=lambda: os.close(stream),
        check=False,
    )
    assert done.returncode == 0
    assert done.stderr in (b"", b"The file holds no points.\n")


@pytest.mark.parametrize(("encoding", "times"), [("ascii", "x"), ("cp437", "x"), ("cp1252", "×")])
def test_a_narrow_code_page(encoding, times):
    done = subprocess.run(
        [*COMMAND, "square", "-", "-k", "2"],
        input="1 1\n",
        capture_output=True,
        encoding=encoding,
        env={**os.environ, "PYTHONIOENCODING": encoding},
        check=True,
    )
    assert done.stdout.startswith(f"A 2 {times} 2 square fits")


def test_names_stay_text_in_every_picture(tmp_path):
    ring = [[0, 0], [1, 0], [1, 1], [0, 0]]
    shape = {"type": "Polygon", "coordinates": [ring]}
    region = {"type": "Feature", "properties": {"name": MARKUP}, "geometry": shape}
    puzzle = {"board": ["##"], "pieces": [{"name": MARKUP, "shape": ["##"]}]}
    files = {
        "map": {"type": "FeatureCollection", "features": [region]},
        "colors": {"colors": [None]},
        "puzzle": puzzle,
        "tiling": {"solution": [{"piece": MARKUP, "cells": [[0, 0], [0, 1]]}]},
    }
    for name, contents in files.items():
        (tmp_path / name).write_text(json.dumps(contents))
    for index, (command, *names) in enumerate(
        [
            ("color", "map"),
            ("tile", "puzzle"),
            ("check color", "map", "colors"),
            ("check tiling", "puzzle", "tiling"),
        ]
    ):
        picture = tmp_path / f"{index}.svg"
        run(*command.split(), *(tmp_path / name for name in names), "-o", picture)
        root = ElementTree.parse(picture).getroot()
        assert not [element for element in root.iter() if element.tag.endswith("script")]


def test_a_count_of_thousands_of_digits(monkeypatch):
    def count_at_once(_):
        yield from ()
        return Solved(Tally(10**5000, 10**5000 // 4))

    monkeypatch.setattr("fourfold.tiling.command.tile.search_count", count_at_once)
    assert answer("tile", "calendar", "--count")["total"] == "1" + "0" * 5000
    assert run("tile", "calendar", "--count").stdout.startswith("There are 100,000,")


def test_a_puzzle_from_another_program():
    pieces = [{"shape": ["##"], "min": 2.0, "max": 2.0}]
    puzzle = json.dumps({"board": "2x2", "pieces": pieces, "moves": None, "gaps": None})
    assert answer("tile", "-", "--count", stdin=puzzle)["total"] == "2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"board": ["##",]}', "comma"),
        ('// mine\n{"board": ["##"]}', "no comments"),
        ("{'board': ['##']}", "double quotes"),
        ('[{"board": ["##"]}]', "one JSON object"),
    ],
)
def test_a_slip_in_a_typed_puzzle_is_named(text, cause):
    assert cause in refusal("tile", "-", stdin=text)


@pytest.mark.parametrize("options", ["", "-k 1", "--rectangle", "--method flush"])
def test_a_window_of_pixels_may_be_one_wide(tmp_path, options):
    scene, window = tmp_path / "a.fourfold", ["--pixels", "--window", 1, 1, 1, 5]
    found = answer("square", "-", *window, *options.split(), "-o", scene, stdin="1 1\n1 2\n")
    assert (found["x"], found["y"], found["width"]) == (1, 3, 1)
    assert answer("run", scene, "-o", tmp_path / "a.svg") == found
    assert "no area" in refusal("square", "-", *window[1:], stdin="1 1\n")
    assert "no pixel" in refusal("square", "-", *window[:-1], 0, stdin="1 1\n")


def test_points_outside_the_window_are_told():
    points = "1 1\n9 9\n10 1\n9.00000000000000000001 1\n"
    told = run("square", "-", "--window", 0, 0, 9, 9, stdin=points).stderr
    assert told == "2 points lie outside the window.\n"
    assert run("square", "-", stdin=points).stderr == ""
