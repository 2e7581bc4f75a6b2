"""The linters and test suites that `build.py lint`, `quick` and `test` run."""

import os
from collections.abc import Callable
from functools import partial

from web.build.javascript import node_scripts
from web.build.paths import CACHE, TESTS, WEB
from web.build.tools import BuildError, node_tool, npm_tool, run, say, venv_tool

Checks = dict[str, Callable[[], None]]

WITHOUT_PAGE = [f"--ignore={TESTS / suite}" for suite in ("browser", "packaging", "pyodide")]

_ruff = partial(run, venv_tool("ruff"))
_biome = partial(run, npm_tool("biome"), "check", WEB, TESTS, cwd=WEB)
_wire = partial(run, venv_tool("python"), "-m", "web.build.wire")


def fix_style() -> None:
    _ruff("check", "--quiet", "--fix-only")
    _ruff("format", "--quiet")
    _wire()
    _biome("--write")


def linters() -> Checks:
    return {
        "ruff check": partial(_ruff, "check", "--quiet"),
        "ruff format": partial(_ruff, "format", "--check", "--quiet"),
        "mypy": partial(run, venv_tool("mypy")),
        "import-linter": partial(
            run, venv_tool("lint-imports"), "--no-logo", f"--cache-dir={CACHE / 'imports'}"
        ),
        "biome": partial(_biome, "--error-on-warnings"),
        "wire types": partial(_wire, "--check"),
        "tsc": partial(run, npm_tool("tsc"), "--project", WEB),
    }


def _node_tests() -> None:
    sources = sorted((TESTS / "web").glob("*.test.ts"))
    if not sources:
        raise BuildError("no tests in tests/web")
    with node_scripts(sources) as scripts:
        run(node_tool("node"), "--enable-source-maps", "--test", "--test-reporter=spec", *scripts)


def test_suites(*options: str) -> Checks:
    """The options are pytest's. tests/conftest.py makes its groups and puts them in order."""
    workers = f"-n{min(2, os.cpu_count() or 1)}", "--dist=loadgroup", "--no-loadscope-reorder"
    return {
        "node --test": _node_tests,
        "pytest": partial(run, venv_tool("pytest"), "-q", *workers, *options),
    }


def run_all(checks: Checks) -> None:
    """Run every check, so that one failure hides no other."""
    failed = []
    for name, check in checks.items():
        say(f"== {name}")
        try:
            check()
        except BuildError as error:
            say(str(error))
            failed.append(name)
    if failed:
        raise BuildError(f"failed: {', '.join(failed)}")
    say("All checks passed.")
