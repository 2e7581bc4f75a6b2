"""Draw the manual's pictures again: all of them, or those of the scripts that are named."""

import runpy
import sys
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(__file__).parent


def pictures(*scripts: str) -> dict[Path, Callable[[], str]]:
    """Each picture's file, and how the product draws it."""
    paths = [FOLDER / f"{name}.py" for name in scripts] or sorted(FOLDER.glob("*.py"))
    tables = (runpy.run_path(str(path)).get("PICTURES", {}) for path in paths)
    return {FOLDER / f"{name}.svg": draw for table in tables for name, draw in table.items()}


if __name__ == "__main__":
    for file, draw in pictures(*sys.argv[1:]).items():
        file.write_text(draw(), encoding="utf-8", newline="\n")
