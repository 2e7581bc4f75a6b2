"""From a disk or a pipe to bytes, and from bytes to text."""

import codecs
import os
import random
import sys
import threading
import unicodedata
import warnings

import numpy as np
import pytest

from fourfold import InputError
from fourfold.formats import files
from fourfold.formats.points import read_points_file
from fourfold.formats.text import NotUnicodeWarning, decode
from fourfold.service.jobs import Jobs

TABLE = "name,x,y\nCafé Müller,1,2\nl’Île,3,4\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_unicode_is_read_without_a_word(encoding, ending):
    with warnings.catch_warnings(action="error"):
        assert decode(TABLE.replace("\n", ending).encode(encoding)) == TABLE


def test_a_code_page_is_read_and_told():
    with pytest.warns(NotUnicodeWarning, match="trees.csv is not valid UTF-8"):
        assert decode(TABLE.encode("cp1252"), "trees.csv") == TABLE


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_counts(encoding):
    text = "oak,1,2\n" * 50_000 + "chêne,3,4\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_one_bad_byte_is_told(mark):
    with pytest.warns(NotUnicodeWarning):
        assert decode(mark + "name\nŻuraw\n".encode() + b"cut \xc5\n").startswith("name\n")


@pytest.mark.parametrize("control", "\0\x01\x0b\x1a\x1b\x1f")
@pytest.mark.parametrize("form", ["name,x,y\nOak{}tree,1,2\n", '[{{"n": "a{}b", "x": 1, "y": 2}}]'])
def test_a_control_character_in_a_name_is_text(control, form):
    assert list(read_points_file(decode(form.format(control).encode())).points) == [(1, 2)]


def test_a_control_character_far_down_an_ascii_file_is_not_told():
    text = "oak,1,2\n" * 500 + "a\x01b,3,4\n"
    with warnings.catch_warnings(action="error"):
        assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n",
        bytes(100),
        np.linspace(0, 1, 50).tobytes(),
        *(random.Random(seed).randbytes(2000) for seed in range(5)),
        random.Random(0).randbytes(200),
    ],
    ids=range(10),
)
def test_a_binary_file_gets_one_message(data):
    with warnings.catch_warnings(action="error"), pytest.raises(InputError, match="not a text"):
        decode(data)


@pytest.mark.parametrize("text", ["", "1", "MZ,ZA\n", "BM,US\n", "ID3,x\n", "a+b-c ~{d~}\n"])
def test_short_text_is_no_signature(text):
    assert decode(text.encode()) == text


def test_the_page_says_once_that_a_file_was_not_unicode():
    jobs = Jobs(slice_seconds=60)

    def ask(operation, **arguments):
        return jobs.handle({"job": 1, "operation": operation, "arguments": arguments})["result"]

    def saved(text, encoding):
        return np.frombuffer(text.encode(encoding), dtype=np.uint8)

    ask("load", scene={"fourfold": 1, "type": "square", "points": [], "k": 5})
    for encoding, times in [("cp1252", 1), ("cp1252", 1), ("utf-8", 0)]:
        opened = ask("open", tab="square", files=[("trees.csv", saved(TABLE, encoding))])
        assert " ".join(opened["update"]["notes"]).count("Windows-1252") == times
    checked = ask("check", tab="square", answer=saved("# Zoë\n10 10", "cp1252"))
    assert "Windows-1252" in checked["reasons"][-1]


@pytest.mark.skipif(sys.platform in ("win32", "emscripten"), reason="needs POSIX pipes")
def test_a_pipe_that_does_not_block_is_read_whole(monkeypatch):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    os.write(sink, b"1 2\n")
    is_waiting, wait = threading.Event(), files.select.select

    def write_the_rest():
        is_waiting.wait(10)
        os.write(sink, b"3 4\n")
        os.close(sink)

    monkeypatch.setattr(files.select, "select", lambda *lists: is_waiting.set() or wait(*lists))
    threading.Thread(target=write_the_rest).start()
    with os.fdopen(source) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert files.read_bytes("-") == b"1 2\n3 4\n"


@pytest.mark.parametrize(("main", "sidecar"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_sidecars_are_found_however_an_accent_is_spelled(tmp_path, main, sidecar):
    (tmp_path / unicodedata.normalize(sidecar, "Côte.DBF")).write_bytes(b"table")
    (tmp_path / "Cote.dbf").write_bytes(b"another")
    found = files.read_sidecars(str(tmp_path / unicodedata.normalize(main, "Côte.shp")))
    assert list(found.values()) == [b"table"]
