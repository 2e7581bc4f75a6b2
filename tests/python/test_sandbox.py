"""Homework as it is really written, and its accidents, each in a real process."""

import os
import sys
from pathlib import Path
from threading import Event, Timer

import pytest

from fourfold.grading import sandbox
from fourfold.grading.sandbox import Launch, Sandbox, python_launch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limits differ elsewhere")

ADAPTER = """
STAND_INS = {"printNow": print}
def use(program, name, *arguments):
    return getattr(program, name)(*arguments)
"""


def boxed(source, beside=None, **options):
    source = source.encode() if isinstance(source, str) else source
    return Sandbox(python_launch(source, "hw.py", ADAPTER, beside), memory=2**28, **options)


def ask(box, *arguments, seconds=5):
    return box.ask({"function": "use", "arguments": list(arguments), "seconds": seconds})


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_a_file_is_marked_on_its_functions_whatever_its_top_level_does():
    source = """
from __future__ import annotations
from media import *
import sys, helper
sys.setrecursionlimit(10)
def main():
    while True:
        try:
            return int(input("k? "))
        except:
            print("Again")
main()
points = open("points.txt").read()
sys.stdin.readline()
exit()
def f(n: Undefined):
    printNow("é")
    return helper.TWO if n == 0 else f(n - 1)
def g():
    return points
if __name__ == "__main__":
    f = None
"""
    with boxed(source, {"helper.py": b"TWO = 2"}) as box:
        first = ask(box, "f", 3000)
        assert first["value"] == 2
        assert "[Line 12 was cut short." in first["printed"]
        assert ask(box, "f", 0)["printed"] == "é\n"
        assert ask(box, "g")["message"].startswith("Line 13: FileNotFoundError")
        assert ask(box, "h")["message"] == "hw.py does not define h."


@pytest.mark.parametrize("ticks", [True, False])
def test_an_endless_top_level_is_cut_short_with_or_without_signals(ticks):
    launch = python_launch(b"while True:\n  x = 1\ndef f(): return 1", "hw.py", ADAPTER)
    runner = launch.files[".runner.py"].replace(b"_SECONDS = 2.0", b"_SECONDS = 0.1")
    runner = runner.replace(b'hasattr(signal, "setitimer")', str(ticks).encode())
    with Sandbox(Launch(launch.command, {**launch.files, ".runner.py": runner})) as box:
        assert ask(box, "f")["value"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_loads_however_it_was_saved(encoding):
    with boxed("# coding: ascii\r\ndef f():\r    return 'é’'".encode(encoding)) as box:
        assert ask(box, "f")["value"] == "é’"


def test_python_2s_print_is_run_and_named():
    source = """
def f(n):
    'We print n.'
    for k in xrange(n): print "é %d" % k,  # a remark
    print 'a;', \\
        [n,
         n]; print(n)
    return 1 / n
print "no line end" """
    with boxed(source) as box:
        reply, crash = ask(box, "f", 1), ask(box, "f", 0)
    assert reply["value"] == 1
    assert reply["printed"].endswith("Python 3.]\nno line end\né 0\na; [1, 1]\n1\n")
    assert crash["line"] == 8
    assert "Python 2" in crash["message"]
    with boxed("print 'a'\ntry: pass\nexcept OSError, a.b c: pass\n") as box:
        assert "Python 2" in ask(box, "f")["message"]


def test_a_syntax_error_names_its_line():
    with boxed("x = 1\ndef f()\n    pass") as box:
        reply = ask(box, "f")
    assert (reply["line"], reply["message"]) == (2, "Line 2: SyntaxError: expected ':'")
    assert "def f()" in reply["traceback"]


def test_a_traceback_has_only_the_students_frames():
    with boxed("import json\ndef f():\n    return g()\ndef g():\n    json.loads('')") as box:
        reply = ask(box, "f")
    places = [line.strip() for line in reply["traceback"].splitlines() if "File" in line]
    assert places == ['File "hw.py", line 3, in f', 'File "hw.py", line 5, in g']
    assert reply["line"] == 5


ACCIDENTS = {
    "raise SystemExit(0)": ("exited", "exited"),
    "os._exit(0)": ("exited", ""),
    "os.abort()": ("crashed", "Abort"),
    "input()": ("input", "nobody types"),
    "return sys.stdin.read()": ("input", "nobody types"),
    "import fourfold.core": ("crashed", "cannot import fourfold"),
    "return borrowed()": ("crashed", "cannot import fourfold"),
    "for _ in range(10**5): print('x' * 1000)": ("flooded", "printed"),
    "for _ in range(20): os.write(1, b'x' * 2**20)": ("flooded", ""),
    "return itertools.repeat('x' * 1000)": ("flooded", "ever end"),
    "return [bytearray(2**29)]": ("memory", "memory"),
    "while len(kept) < 10**5: kept.append(bytes(4000))": ("memory", "memory"),
    "open('big', 'wb').truncate(2**27)": ("crashed", "too large"),
    "sys.setrecursionlimit(10**6); sorted([1], key=lambda _: f())": ("crashed", "Recursion"),
    "kept.append(kept); return kept": ("crashed", "contain itself"),
    "while True: pass": ("timeout", "line 6"),
    "time.sleep(20)": ("timeout", ""),
    "sum(range(10**10))": ("timeout", ""),
}


@pytest.mark.parametrize("body", ACCIDENTS)
@pytest.mark.slow
def test_an_accident_is_named_and_the_next_call_is_answered(body):
    mishap, words = ACCIDENTS[body]
    start = "import itertools, os, sys, time\nfrom fourfold import borrowed\nkept = []\n"
    with boxed(f"{start}def g(): return 1\ndef f():\n    {body}") as box:
        reply = ask(box, "f", seconds=0.05 if mishap == "timeout" else 5)
        assert reply["mishap"] == mishap
        assert words in reply["message"]
        assert len(reply["printed"]) < 21_000
        assert ask(box, "g")["value"] == 1


def test_printing_cannot_pass_for_a_reply():
    source = """import os, sys
def f():
    print('{"value": 1}', file=sys.__stdout__, flush=True)
    os.system("echo 2")
    return {(3, 4.5)}, iter([None]), {1: f}, 10**5000"""
    with boxed(source) as box:
        assert ask(box, "f") == {
            "value": [[[3, 4.5]], [None], {"1": "<function>"}, "<a huge number>"],
            "printed": '{"value": 1}\n2\n',
        }


def test_the_graders_environment_stays_outside(monkeypatch):
    monkeypatch.setenv("GRADE_BOOK", "somewhere")
    with boxed("import os\ndef f(): return os.environ") as box:
        assert "GRADE_BOOK" not in ask(box, "f")["value"]


def test_cancelling_leaves_no_process_and_no_folder():
    source = """import os, subprocess, time
def f(): return os.getcwd(), os.getpid(), subprocess.Popen(["sleep", "20"]).pid
def g(): time.sleep(20)"""
    cancel = Event()
    with boxed(source, cancel=cancel) as box:
        folder, pid, started = ask(box, "f")["value"]
        assert os.getpgid(started) == pid
        Timer(0.05, cancel.set).start()
        with pytest.raises(KeyboardInterrupt):
            ask(box, "g")
    assert not Path(folder).parent.exists()
    assert not running(pid)
    for _ in range(100):  # a signal takes a moment
        if running(started):
            Event().wait(0.05)
    assert not running(started)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("""echo ready; read call; echo '{"value": 7}'""", {"value": 7}),
        ("echo ready; read call; echo nonsense", {"mishap": "crashed"}),
        ("echo ready; read call; head -c 2000 /dev/zero", {"mishap": "flooded"}),
        ("echo oops >&2", {"mishap": "exited", "printed": "oops\n"}),
    ],
)
def test_any_command_can_speak_the_protocol(script, expected, monkeypatch):
    monkeypatch.setattr(sandbox, "REPLY_BYTES", 1000)
    with Sandbox(Launch(["/bin/sh", "-c", script], {})) as box:
        assert expected.items() <= ask(box).items()
