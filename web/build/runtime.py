"""The files that make up Python in the page. web/src/engine/python.ts loads them by name."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from web.build import parts, trimming
from web.build.bytecode import COMPILER, compiled, whole_standard_library
from web.build.cache import Input, cached
from web.build.environment import pyodide_packages
from web.build.files import Files, inside, read_folder, read_zip, write_folder, zipped
from web.build.javascript import run_script
from web.build.paths import PACKAGE, PYODIDE, ROOT, STEPS, WEB
from web.build.standins import stand_ins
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

# What Python reads from its own zip, before our importer is in place.
BOOT = ("encodings/__init__.pyc", "encodings/aliases.pyc", "encodings/utf_8.pyc")
IMPORTER = "sitecustomize.pyc"


def third_party_packages() -> Path:
    return pyodide_packages("page-packages", PAGE_PINS)


def _made(name: str, make: Callable[[], Files], *inputs: Input) -> Path:
    def fill(folder: Path) -> None:
        say(f"Making {name}")
        write_folder(folder, make())

    return cached(name, fill, *COMPILER, STEPS / "files.py", *inputs)


def _bytecode(name: str, files: Files) -> Path:
    """A zip of the files, compiled."""
    archive = f"{name}.zip"
    return (
        _made(name, lambda: {archive: zipped(compiled(files))}, *files, *files.values()) / archive
    )


def _third_party(name: str, left_out: list[str]) -> Files:
    return inside(name, read_folder(third_party_packages() / name, without=left_out))


def _numpy() -> Path:
    files = _third_party("numpy", trimming.NUMPY_LEFT_OUT)
    return _bytecode("numpy", files | inside("numpy", trimming.NUMPY_STAND_INS))


def _all_python() -> Files:
    """Every file that the page's own Python may import or read."""
    ours = inside("fourfold", read_folder(PACKAGE, without=trimming.FOURFOLD_LEFT_OUT))
    ours |= stand_ins(third_party_packages() / "numpy")
    ours["sitecustomize.py"] = (STEPS / "sitecustomize.py").read_bytes()
    return {
        **read_zip(whole_standard_library(), without=trimming.STDLIB_LEFT_OUT),
        **read_zip(_numpy()),
        **read_zip(_bytecode("chardet", _third_party("chardet", trimming.CHARDET_LEFT_OUT))),
        **read_zip(_bytecode("fourfold", ours)),
        RUNNER: ours[RUNNER],  # The student's worker is sent this one as text.
    }


def _rehearsed(files: Files) -> Files:
    """Run it all as one part, to learn how to divide it and to solve the opening scenes."""
    boot = {"boot.zip": zipped({path: files[path] for path in (*BOOT, IMPORTER)})}
    with TemporaryDirectory() as folder:
        write_folder(Path(folder), boot | {parts.START: parts.packed(files, level=0)})
        run_script(STEPS / "rehearse.ts", folder, Path(folder, "output"))
        seen = json.loads(Path(folder, "output").read_bytes())
    by_tab = {tab: set(used) for tab, used in seen["tabs"].items()}
    written = {path: bytes.fromhex(code) for path, code in seen["written"].items()}
    divided = parts.divide(files | written, by_tab, set(seen["all"]))
    return boot | divided | {"examples.json": seen["examples"].encode()}


def page_python() -> Files:
    """The interpreter, the parts, and the opening scenes as that very Python solves them.

    Pyodide's JavaScript half is renamed, because not every host knows that .mjs is a script.
    """
    files = _all_python()
    steps = [STEPS / name for name in ("runtime.py", "parts.py", "rehearse.ts", "node.ts")]
    inputs: list[Input] = [*steps, WEB / "src/engine/python.ts", *files, *files.values()]
    return {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        **read_folder(_made("parts", lambda: _rehearsed(files), *inputs)),
    }


def built_in_maps() -> Files:
    return {Path(name).name: (ROOT / "node_modules" / name).read_bytes() for name in ATLASES}


def for_students() -> Files:
    """What a student's program runs on, beside the interpreter: Python's library, or Prolog."""
    library = _made("stdlib", lambda: {"stdlib.zip": zipped(read_zip(whole_standard_library()))})
    prolog = {f"prolog-{name}": (SWIPL / name).read_bytes() for name in SWIPL_PARTS}
    return read_folder(library) | {"numpy.zip": _numpy().read_bytes()} | prolog
