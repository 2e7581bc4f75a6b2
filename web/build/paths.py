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
VENV = ROOT / ".venv"
