"""The licenses of everything that the page ships, as one text."""

import json
from collections.abc import Iterator
from pathlib import Path

from web.build.environment import NPM_PINS
from web.build.paths import ROOT, STEPS
from web.build.runtime import third_party_packages


def _license_files() -> Iterator[tuple[str, Path]]:
    yield "Fourfold", ROOT / "LICENSE"
    # Pyodide's npm package holds no licenses, for itself or the C inside it, so we keep those.
    for path in sorted((STEPS / "licenses").glob("*.txt")):
        yield path.stem, path
    for folder in sorted(third_party_packages().glob("*.dist-info/licenses")):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            yield f"{folder.parent.stem}: {path.relative_to(folder).as_posix()}", path
    for place, package in json.loads(NPM_PINS.read_bytes())["packages"].items():
        name = place.rpartition("node_modules/")[2]
        if name and not package.get("dev") and not name.startswith("@types/"):
            for path in sorted((ROOT / place).glob("LICEN[CS]E*")):
                yield f"{name} {package['version']}", path


def notices() -> bytes:
    rule = "=" * 80
    return "\n\n".join(
        f"{rule}\n{title}\n{rule}\n\n{path.read_text(encoding='utf-8').strip()}\n"
        for title, path in _license_files()
    ).encode()
