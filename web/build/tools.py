"""Finding and running other programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from web.build.paths import NODE_MODULES, ROOT, VENV

Argument = str | Path

# When pip builds our wheel it sets these, and they would derail the pip that we start.
_OUTER_BUILD = ("PYTHONPATH", "PIP_BUILD_TRACKER")


class BuildError(Exception):
    """A step failed. The message says which, and any details are already printed."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(program: Argument, *arguments: Argument, cwd: Path = ROOT) -> None:
    variables = {name: value for name, value in os.environ.items() if name not in _OUTER_BUILD}
    status = subprocess.run([program, *arguments], cwd=cwd, env=variables).returncode
    if status:
        raise BuildError(f"{Path(program).stem} failed with exit status {status}")


def venv_tool(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def npm_tool(name: str) -> Path:
    return NODE_MODULES / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def node_tool(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise BuildError(
            f"Building the page needs Node.js 20 or newer, and `{name}` is not on PATH. "
            "Install Node.js, or install Fourfold from a built wheel, which needs none."
        )
    return path
