"""The parts that make up Python in the page. web/src/engine/python.ts loads them by name."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from web.build import trimming
from web.build.bytecode import COMPILER, compiled, whole_standard_library
from web.build.cache import Input, cached
from web.build.environment import pyodide_packages
from web.build.files import (
    Files,
    inside,
    matches,
    read_folder,
    read_zip,
    tarred,
    write_folder,
    zipped,
)
from web.build.javascript import run_script
from web.build.paths import PACKAGE, PYODIDE, ROOT, STEPS
from web.build.tools import say

PAGE_PINS = STEPS / "requirements-page.txt"
ATLASES = (
    "us-atlas/states-10m.json",
    "us-atlas/counties-10m.json",
    "world-atlas/countries-50m.json",
)
RUNNER = "fourfold/grading/runner.py"
SWIPL = ROOT / "node_modules/swipl-wasm/dist/swipl"
SWIPL_PARTS = ("swipl-web.wasm", "swipl-web.data")
_RECIPE = (*COMPILER, STEPS / "trimming.py", STEPS / "files.py", Path(__file__))


def third_party_packages() -> Path:
    return pyodide_packages("page-packages", PAGE_PINS)


def _part(name: str, make: Callable[[], bytes], *inputs: Input) -> Files:
    def fill(folder: Path) -> None:
        say(f"Making {name}")
        (folder / name).write_bytes(make())

    return read_folder(cached(Path(name).stem, fill, *_RECIPE, *inputs))


def _standard_library() -> bytes:
    return zipped(read_zip(whole_standard_library(), without=trimming.STDLIB_LEFT_OUT))


def _rest_of_the_library() -> bytes:
    whole = read_zip(whole_standard_library())
    return zipped({name: whole[name] for name in whole if matches(name, trimming.STDLIB_LEFT_OUT)})


def _numpy() -> bytes:
    files = read_folder(third_party_packages() / "numpy", without=trimming.NUMPY_LEFT_OUT)
    files |= trimming.NUMPY_STAND_INS
    return tarred(compiled(inside("numpy", files)))


def _chardet() -> bytes:
    files = read_folder(third_party_packages() / "chardet", without=trimming.CHARDET_LEFT_OUT)
    return zipped(compiled(inside("chardet", files)))


def _sqlite3() -> bytes:
    whole = read_zip(whole_standard_library())
    return zipped({name: whole[name] for name in whole if name.startswith("sqlite3/")})


def _homework() -> Files:
    shipped = read_folder(PACKAGE, without=trimming.FOURFOLD_LEFT_OUT)
    files = inside("fourfold", {n: shipped[n] for n in shipped if matches(n, trimming.HOMEWORK)})
    source = {RUNNER: files[RUNNER]}  # The student's worker is sent this one as text.
    return _part("homework.zip", lambda: zipped(compiled(files) | source), *files, *files.values())


def python_parts() -> Files:
    """The interpreter, the standard library, numpy and our package."""
    left_out = [*trimming.FOURFOLD_LEFT_OUT, *trimming.HOMEWORK]
    ours = inside("fourfold", read_folder(PACKAGE, without=left_out))
    ours["chardet.py"] = ours["sqlite3.py"] = (STEPS / "fetched_late.py").read_bytes()
    ours["fourfold/service/programs.py"] = (STEPS / "fetched_homework.py").read_bytes()
    # The tarballs are not named .tar.gz, since some hosts would then unzip them in transit.
    return {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **_part("stdlib.zip", _standard_library),
        **_part("numpy.bin", _numpy, PAGE_PINS),
        **_part("fourfold.bin", lambda: tarred(compiled(ours)), *ours, *ours.values()),
    }


def late_parts() -> Files:
    """What the first answer does not need: the built-in maps, chardet and sqlite3 for opened
    files, and what only a student's program may ask for: the rest of Python's library, and
    SWI-Prolog."""
    maps = {Path(name).name: (ROOT / "node_modules" / name).read_bytes() for name in ATLASES}
    rest = _part("stdlib-rest.zip", _rest_of_the_library)
    prolog = {f"prolog-{name}": (SWIPL / name).read_bytes() for name in SWIPL_PARTS}
    readers = _part("chardet.zip", _chardet, PAGE_PINS) | _part("sqlite3.zip", _sqlite3)
    return maps | rest | prolog | _homework() | readers


def pyodide_script() -> Files:
    """Pyodide's JavaScript half, renamed because not every host knows that .mjs is a script."""
    return {"pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes()}


def examples(parts: Files) -> Files:
    """The pictures shown while Python loads, worked out by the very Python that will load."""

    def solve() -> bytes:
        with TemporaryDirectory() as folder:
            write_folder(Path(folder), parts)
            run_script(STEPS / "examples.ts", folder, Path(folder, "output"))
            return Path(folder, "output").read_bytes()

    return _part("examples.json", solve, STEPS / "examples.ts", *parts.values())
