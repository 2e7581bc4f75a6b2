"""The manual states each limit, and input past one is refused with little memory."""

import base64
import json
import os
import re
import subprocess
import sys
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import pytest

from fourfold.core import limits

MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"
MB = 2**20

capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def as_stated(name, value):
    if not name.endswith("_BYTES"):
        return f"{value:,}"
    return f"{value // 2**30} GB" if value >= 2**30 else f"{value // MB} MB"


def values_in(limit):
    """A limit that depends on the grid or the kind states each different value once."""
    return set().union(*map(values_in, limit.values())) if isinstance(limit, dict) else {limit}


@pytest.mark.skipif(not MANUAL.exists(), reason="the manual is not here")
def test_the_manual_states_each_limit_once():
    in_code = Counter(
        as_stated(name, value)
        for name, limit in vars(limits).items()
        if name.isupper()
        for value in values_in(limit)
    )
    table = MANUAL.read_text("utf-8").partition("## Limits")[2]
    cells = " ".join(re.findall(r"^\|.*\|(.*)\|$", table, re.MULTILINE))
    assert Counter(re.findall(r"\d+(?:,\d{3})*(?: [MG]B)?", cells)) == in_code


def run_capped(*arguments, megabytes=400, stdin=subprocess.DEVNULL):
    """The exit code and the one message of the command, given only so much memory."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))

    done = subprocess.run(
        [sys.executable, "-m", "fourfold", *map(str, arguments)],
        stdin=stdin,
        capture_output=True,
        text=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        check=False,
    )
    assert (done.stdout, done.stderr.count("\n")) == ("", 1), done.stderr
    return done.returncode, done.stderr


def link_to(text):
    return b"#square=" + base64.urlsafe_b64encode(zlib.compress(text))


def crowded_puzzle():
    pieces = [{"shape": ["#"]}] * (limits.PIECES + 1)
    return json.dumps({"board": ["#"], "pieces": pieces}).encode()


FILES = {
    "nesting": ("run", lambda: b"[" * 10**6, "64 deep"),
    "nested map": ("color", lambda: b'{"a":' * 10**6, "64 deep"),
    "link": ("run", lambda: link_to(b" " * (limits.LINK_BYTES + 1)), "64 MB"),
    "lines": ("square", lambda: b"1 2\n" * (limits.LINES + 1), "25,000,000"),
    "digits": ("square", lambda: b"1 1e999999999\n", "100 digits"),
    "vertices": ("color", lambda: b"p edge 1000000000 0\n", "1,000,000"),
    "tiles": ("color", lambda: b"header\n1000000000 0 1 0 1\n0 0 1 0 1 1\n\n", "1,000,000"),
    "cells": ("tile", lambda: (b"#" * 1000 + b"\n") * 1000, "10,000"),
    "rows": ("tile", lambda: b"\n" * MB + b"#", "1,000"),
    "pieces": ("tile", crowded_puzzle, "2,000"),
}


@capped
@pytest.mark.parametrize("case", FILES)
@pytest.mark.slow
def test_a_file_past_a_limit(case, tmp_path):
    command, contents, limit = FILES[case]
    (tmp_path / "input").write_bytes(contents())
    code, message = run_capped(command, tmp_path / "input", megabytes=600)
    assert code == 2
    assert limit in message


@capped
@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("tile 1000x1000 --pieces domino", "10,000"),
        ("map -n 1000000000", "500,000"),
        ("polyominoes 1000000000", "15"),
        ("polyominoes 1000000000 --count", "28"),
    ],
)
def test_an_argument_past_a_limit(arguments, limit):
    code, message = run_capped(*arguments.split())
    assert code == 2
    assert limit in message


@capped
@pytest.mark.slow
def test_a_point_too_many(tmp_path):
    """This shows only once the others are read, so it takes the memory that they take."""
    (tmp_path / "points").write_bytes(b"1 2\n" * (limits.POINTS + 1))
    assert "10,000,000" in run_capped("square", tmp_path / "points", megabytes=1500)[1]


@capped
def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "512 MB" in run_capped("square", tmp_path / "large")[1]


@capped
def test_a_zip_that_unpacks_past_the_limit(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "map.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open("map.shp", "w") as member,
    ):
        for _ in range(limits.FILE_BYTES // MB + 1):
            member.write(bytes(MB))
    assert "512 MB" in run_capped("color", tmp_path / "map.zip")[1]


@capped
@pytest.mark.parametrize(
    ("megabytes", "code", "cause"), [(1000, 2, "512 MB"), (400, 3, "out of memory")]
)
def test_an_endless_standard_input(megabytes, code, cause):
    with Path("/dev/zero").open("rb") as endless:
        ending = run_capped("square", "-", megabytes=megabytes, stdin=endless)
    assert ending[0] == code
    assert cause in ending[1]
