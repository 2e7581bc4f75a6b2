"""Compiling Python for the browser.

Bytecode suits only the version that wrote it, so pyodide-build runs inside Pyodide, under Node.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from web.build.cache import cached
from web.build.environment import pyodide_packages
from web.build.files import Files, read_zip, zipped
from web.build.javascript import run_script
from web.build.paths import PYODIDE, STEPS
from web.build.tools import say

COMPILER_PINS = STEPS / "requirements-compiler.txt"
STOCK_LIBRARY = PYODIDE / "python_stdlib.zip"

# When one of these changes, all bytecode is out of date.
COMPILER = (STOCK_LIBRARY, COMPILER_PINS, STEPS / "compile.ts", Path(__file__))


def _compile_in_place(archive: Path, library: Path) -> None:
    compiler = pyodide_packages("compiler", COMPILER_PINS)
    run_script(STEPS / "compile.ts", archive, compiler, library)


def whole_standard_library() -> Path:
    """The compiled standard library as a zip, before any trimming."""

    def fill(folder: Path) -> None:
        say("Compiling the standard library")
        (folder / "stdlib.zip").write_bytes(STOCK_LIBRARY.read_bytes())
        _compile_in_place(folder / "stdlib.zip", STOCK_LIBRARY)

    return cached("whole-stdlib", fill, *COMPILER) / "stdlib.zip"


def compiled(files: Files) -> Files:
    """The files with a .pyc, free of docstrings and asserts, in place of each .py."""
    with TemporaryDirectory() as folder:
        archive = Path(folder, "files.zip")
        archive.write_bytes(zipped(files))
        _compile_in_place(archive, whole_standard_library())
        return read_zip(archive)
