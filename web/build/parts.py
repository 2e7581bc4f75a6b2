"""Cutting the page's Python into parts, by what real runs of it import.

web/build/sitecustomize.py reads the parts, and says what they hold.
"""

import gzip
import marshal
from collections.abc import Mapping
from posixpath import dirname

from web.build.files import Files

START = "start.bin"
OURS = "fourfold.bin"
LIBRARY = "library.bin"


def packed(part: Mapping[str, bytes | str], level: int = 9) -> bytes:
    """Marshal's version 2 gives equal bytes for equal values, and every Python reads it.

    The file is not named .gz, since some hosts would then unzip it in transit.
    """
    return gzip.compress(marshal.dumps(dict(sorted(part.items())), 2), level, mtime=0)


def divide(files: Files, by_tab: Mapping[str, set[str]], by_all_ours: set[str]) -> Files:
    """The parts, given the modules that each tab's first answer runs, and that all ours import.

    A tab's part has all that its first answer needs beyond the start, so two may overlap.
    Modules that we do not import go into a part for each package, and one for the single ones.
    """
    start = set.intersection(*by_tab.values())
    contents = {START: start} | {f"{tab}.bin": used - start for tab, used in by_tab.items()}
    modules = {path for path in files if path.endswith((".pyc", ".so"))}
    for path in modules.difference(*by_tab.values()):
        package = f"{path.split('/')[0]}.bin" if "/" in path else LIBRARY
        contents.setdefault(OURS if path in by_all_ours else package, set()).add(path)
    for path in files.keys() - modules:
        owner = _package_of(path, modules)
        for paths in contents.values():
            if owner in paths:
                paths.add(path)

    parts: dict[str, dict[str, bytes | str]] = {
        name: {path: files[path] for path in paths} for name, paths in sorted(contents.items())
    }
    homes = {path: name for name, part in parts.items() for path in part}
    parts[START] = {**homes, **parts[START]}
    return {name: packed(part) for name, part in parts.items()}


def _package_of(path: str, modules: set[str]) -> str:
    """The module that a data file travels with."""
    while path := dirname(path):
        if (module := f"{path}/__init__.pyc") in modules:
            return module
    raise ValueError("A data file lies outside every package")
