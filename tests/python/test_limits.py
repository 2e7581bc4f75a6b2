"""The manual states each limit, and input past one is refused with little memory."""

import base64
import json
import os
import re
import sqlite3
import subprocess
import sys
import zipfile
import zlib
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from fourfold.core import limits
from fourfold.formats.maps.geopackage.writing import EMPTY_FILE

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
    """The command, given only so much memory."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))

    return subprocess.run(
        [sys.executable, "-m", "fourfold", *map(str, arguments)],
        stdin=stdin,
        capture_output=True,
        text=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        check=False,
    )


def refusal_of(*arguments, **options):
    """The exit code and the one message of such a run."""
    done = run_capped(*arguments, **options)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1), done.stderr
    return done.returncode, done.stderr


def link_to(text):
    return b"#square=" + base64.urlsafe_b64encode(zlib.compress(text))


def puzzle(**fields):
    return json.dumps({"board": "2x2", "pieces": "domino", **fields}, separators=",:").encode()


def polygon(corners, step=1):
    """A ring around a circle. With a long step it is a star, whose edges all cross."""
    turns = np.arange(corners) * (step * 2 * np.pi / corners)
    ring = (1e8 * np.column_stack([np.cos(turns), np.sin(turns)])).astype(np.int64)
    return json.dumps({"type": "Polygon", "coordinates": [ring.tolist()]}).encode()


def view(query):
    """A GeoPackage whose one layer is a query."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"""{EMPTY_FILE}
            CREATE TABLE n AS SELECT value FROM json_each('{[*range(1000)]}');
            CREATE VIEW v AS {query};
            INSERT INTO gpkg_geometry_columns VALUES ('v', 'geom', 'POLYGON', -1, 0, 0);""")
        return database.serialize()


def named_pairs(count):
    return "".join(f"a{n} b{n}\n" for n in range(count)).encode()


WITHIN, KEEP = "square points --within", "color graph --keep"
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
    "pieces": ("tile", lambda: puzzle(pieces=[{"shape": "10x10"}] * 500_000), "2,000"),
    "named pieces": ("tile", lambda: puzzle(pieces="hexominoes," * 10**6), "10,000"),
    "puzzle": ("tile", lambda: puzzle(title=" " * limits.PUZZLE_BYTES), "16 MB"),
    "listed cells": ("tile", lambda: puzzle(board=[[0, 0]] * 10**6), "10,000"),
    "colored cells": (
        "tile",
        lambda: puzzle(board=[[0, 0]] * 10**6, pieces=[], colored=True),
        "10,000",
    ),
    "placed cells": (
        "tile",
        lambda: puzzle(placed=[{"piece": "I", "cells": [[0, 0]] * 10**6}]),
        "10,000",
    ),
    "listed rows": ("tile", lambda: puzzle(board=["."] * 10**6), "1,000"),
    "layers": ("tile", lambda: puzzle(grid="cube", board=[["."]] * 10**6), "100"),
    "hexagons": ("tile", lambda: puzzle(grid="hex", board="# " * 10**6, pieces="bee"), "10,000"),
    "edges": ("color", lambda: b"a b\n" * (limits.EDGE_LINES + 1), "10,000,000"),
    "nodes": ("color", lambda: named_pairs(limits.REGIONS), "1,000,000"),
    "earlier lines": (KEEP, lambda: b"1\n" * (limits.ANSWER_LINES + 1), "3,000,000"),
    "earlier colors": (KEEP, lambda: "".join(f"{n}\n" for n in range(10**4)).encode(), "1,000"),
    "outline corners": (WITHIN, lambda: polygon(limits.OUTLINE_CORNERS + 2), "1,000,000"),
    "outline crossings": (WITHIN, lambda: polygon(20_001, 10_000), "200,000"),
    "view's rows": (
        "color",
        lambda: view("SELECT NULL AS geom FROM n, n AS a, n AS b"),
        "16 times",
    ),
    "view's value": ("color", lambda: view("SELECT randomblob(9e8) AS geom"), "limit"),
    "view's time": (
        "color",
        lambda: view("SELECT count(*) AS geom FROM n, n a, n b, n c"),
        "2 seconds",
    ),
}


@capped
@pytest.mark.parametrize("case", FILES)
@pytest.mark.slow
def test_a_file_past_a_limit(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "points").write_text("1 2\n")
    (tmp_path / "graph").write_text("a b\n")
    command, contents, limit = FILES[case]
    (tmp_path / "input").write_bytes(contents())
    code, message = refusal_of(*command.split(), "input", megabytes=600)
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
    code, message = refusal_of(*arguments.split())
    assert code == 2
    assert limit in message


@capped
@pytest.mark.slow
def test_a_point_too_many(tmp_path):
    """This shows only once the others are read, so it takes the memory that they take."""
    (tmp_path / "points").write_bytes(b"1 2\n" * (limits.POINTS + 1))
    assert "10,000,000" in refusal_of("square", tmp_path / "points", megabytes=1500)[1]


@capped
def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "512 MB" in refusal_of("square", tmp_path / "large")[1]


@capped
def test_a_zip_that_unpacks_past_the_limit(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "map.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open("map.shp", "w") as member,
    ):
        for _ in range(limits.FILE_BYTES // MB + 1):
            member.write(bytes(MB))
    assert "512 MB" in refusal_of("color", tmp_path / "map.zip")[1]


def zip_of_empty_files(count):
    """Only its directory, since that is all that is read."""
    entries = (b"PK\1\2" + bytes(24) + b"\1" + bytes(17) + b"a") * count
    return entries + b"PK\5\6" + bytes(8) + len(entries).to_bytes(4, "little") + bytes(6)


@capped
def test_a_class_past_the_limit(tmp_path):
    (tmp_path / "class.zip").write_bytes(zip_of_empty_files(200_001))
    assert "200,000 files" in refusal_of("grade", "square", tmp_path / "class.zip")[1]


@capped
def test_a_students_zip_past_the_limit_is_never_listed(tmp_path):
    (tmp_path / "ann.zip").write_bytes(zip_of_empty_files(1_500_000))
    done = run_capped("grade", "square", tmp_path)
    assert done.returncode == 1
    assert "limit of 10,000 files" in done.stdout


@capped
@pytest.mark.parametrize(
    ("megabytes", "code", "cause"), [(1000, 2, "512 MB"), (400, 3, "out of memory")]
)
def test_an_endless_standard_input(megabytes, code, cause):
    with Path("/dev/zero").open("rb") as endless:
        ending = refusal_of("square", "-", megabytes=megabytes, stdin=endless)
    assert ending[0] == code
    assert cause in ending[1]
