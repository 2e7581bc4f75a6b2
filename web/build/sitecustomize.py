"""The page's importer. Python runs a module of this name as it starts, before Pyodide's own.

Modules come in parts. A part is a marshalled dict from paths to contents or, for a file that is
in another part, to that part's name. The page leaves the first parts in /parts, and any other is
downloaded when one of its modules is imported.
"""
# pathlib could not be imported yet.
# ruff: noqa: PTH103, PTH107, PTH120, PTH123, PTH208

import gc
import marshal
import os
import sys
import zlib
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import ExtensionFileLoader, SourcelessFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

ROOT = "/packages"
PACKAGE, MODULE, EXTENSION = "/__init__.pyc", ".pyc", ".cpython-314-wasm32-emscripten.so"

DEFERRED = {"_colorize", "asyncio", "ctypes", "pickle", "platform", "traceback"}
"""Pyodide and numpy import these and seldom use them. Each runs when something is taken from it."""

files: dict[str, bytes | str] = {}
used: set[str] = set()  # the build reads this, to learn what belongs in which part
download: "Callable[[str], bytes | None] | None" = None  # the worker fills this in


def install(part: bytes) -> None:
    """Bytecode is run from memory. Other files are read by their paths, so they go to the disk."""
    for path, contents in marshal.loads(part).items():
        if isinstance(contents, bytes) and not path.endswith(MODULE):
            os.makedirs(os.path.dirname(f"{ROOT}/{path}"), exist_ok=True)
            with open(f"{ROOT}/{path}", "wb") as file:
                file.write(contents)
            contents = b""
        files[path] = contents


def require(path: str) -> bytes:
    """A file's contents. A failure is no ImportError, which a module might quietly work around."""
    if isinstance(part := files[path], str):
        try:
            install(zlib.decompress((download and download(part)) or b"", wbits=31))
        except zlib.error:
            raise ConnectionError(
                f"Could not download {part}, a part of Fourfold. "
                "Check your connection, and try again."
            ) from None
    used.add(path)
    contents = files[path]
    assert isinstance(contents, bytes)
    return contents


def compiled(source: str) -> object:
    """The code of the methods that `dataclasses` writes. What the build met comes compiled."""
    path = f"written/{source}.pyc"
    if not isinstance(files.get(path), bytes):
        files[path] = marshal.dumps(compile(source, "<string>", "exec"), 2)
    return marshal.loads(require(path))


class Loader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        return require(path.removeprefix(f"{ROOT}/"))

    def exec_module(self, module: "ModuleType") -> None:
        run = super().exec_module

        def wake(name: str) -> object:
            del vars(module)["__getattr__"]
            try:
                run(module)
            except ConnectionError:
                vars(module)["__getattr__"] = wake
                raise
            return getattr(module, name)

        if self.name in DEFERRED:
            vars(module)["__getattr__"] = wake
        else:
            run(module)


class Finder:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for ending in (MODULE, PACKAGE, EXTENSION):
            if (path := stem + ending) in files:
                break
        else:
            return None
        if ending == EXTENSION:
            require(path)
        origin = f"{ROOT}/{path}"
        loader = (ExtensionFileLoader if ending == EXTENSION else Loader)(name, origin)
        spec = ModuleSpec(name, loader, origin=origin)
        spec.has_location = True
        if ending == PACKAGE:
            spec.submodule_search_locations = [f"{ROOT}/{stem}"]
        return spec


def start() -> None:
    gc.disable()  # Imports make many objects and little garbage. The worker turns it on again.
    for name in sorted(os.listdir("/parts")):
        with open(f"/parts/{name}", "rb") as file:
            install(file.read())
        os.remove(f"/parts/{name}")
    sys.meta_path.insert(-1, Finder)  # after the built-in modules, and before any on the disk


start()
