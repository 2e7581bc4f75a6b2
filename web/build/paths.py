"""Where things are in a checkout."""

from pathlib import Path

STEPS = Path(__file__).resolve().parent
WEB = STEPS.parent
ROOT = WEB.parent
TESTS = ROOT / "tests"
PACKAGE = ROOT / "pysrc" / "fourfold"

# Made by the build, and safe to delete.
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"
PAGE = PACKAGE / "page"
PYODIDE = NODE_MODULES / "pyodide"

VENV_MARK = "made-by-build.py"
"""A .venv without this file is the user's own, which the build neither clears nor fills."""
_is_theirs = (ROOT / ".venv").exists() and not (ROOT / ".venv" / VENV_MARK).exists()
VENV = CACHE / "venv" if _is_theirs else ROOT / ".venv"
