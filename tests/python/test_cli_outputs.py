"""What `-o` must never destroy, and how writing fails."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from commands import refusal, run
from fourfold.polyforms import command as polyominoes


@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.svg", "out.fourfold", "out"])
@pytest.mark.parametrize("command", ["map -n 20000", "polyominoes 13", "tile 30x30 --pieces Y"])
def test_a_run_with_nothing_to_write_keeps_the_earlier_file(tmp_path, command, name):
    (out := tmp_path / name).write_text("kept")
    result = run(*command.split(), "--time-limit", 1e-9, "-o", out)
    assert (result.exit_code, out.read_text()) == (3, "kept")
    assert "is not written" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "log"])
def test_standard_output_by_name_appends(tmp_path, name):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        command = [sys.executable, "-m", "fourfold", "polyominoes", "3", "--count", "-o", name]
        subprocess.run(command, stdout=stream, cwd=tmp_path, check=True)
    assert log.read_text() == "earlier\n2\n"


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(polyominoes, "write_pairs", fail)
    monkeypatch.setattr("fourfold.terminal.ending.sys", _on_windows())
    result = run("polyominoes", 3)
    assert (result.exit_code, result.stderr) == (141, "")


def test_a_file_held_by_excel_is_refused_before_the_search(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    (out := tmp_path / "out.txt").write_text("kept")
    monkeypatch.setattr(Path, "open", held)
    monkeypatch.setattr("fourfold.terminal.files.sys", _on_windows())
    assert "open in another program" in refusal("polyominoes", 28, "--count", "-o", out)


def _on_windows():
    class Windows:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

    return Windows()
