"""What test_bundle.py runs inside Pyodide."""

import importlib
import pkgutil
import re
import sys

NATIVE_ONLY = re.compile(
    r"No module named '(click|fourfold\.(cli|terminal|\w+\.command)|rich|scipy|shapefile|shapely)\b"
    r"|No module named '(geopandas|pyogrio|pyproj)\b"
    r"|No module named 'fourfold\.grading\.|from 'fourfold\.grading'"
    r"|emscripten does not support processes"
)


def import_every_module() -> None:
    package = importlib.import_module("fourfold")
    for module in pkgutil.walk_packages(package.__path__, "fourfold."):
        assert importlib.import_module(module.name).__file__.endswith((".pyc", "/runner.py"))


def run_pytest(*arguments: str) -> None:
    """Run tests on the shipped code, and skip those that need what only CPython has."""
    sys.path += ["/tools", "/whole-stdlib/stdlib.zip"]  # pytest needs what the page leaves out.
    sys.pycache_prefix, sys.dont_write_bytecode = "/bytecode", False
    import pytest

    class SkipNativeOnly:
        @pytest.hookimpl(wrapper=True)
        def pytest_make_collect_report(self):
            report = yield
            if report.failed and (need := NATIVE_ONLY.search(report.longreprtext)):
                report.outcome, report.longrepr = "skipped", (report.fspath, 0, need[0])
            return report

        pytest_runtest_makereport = pytest_make_collect_report

    options = ["-q", "--capture=sys", "-o", "cache_dir=/pytest-cache", "-p", "no:faulthandler"]
    if status := pytest.main([*options, *arguments], plugins=[SkipNativeOnly()]):
        raise RuntimeError(f"pytest ended with status {status}")
