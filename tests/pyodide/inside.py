"""What test_bundle.py runs inside Pyodide."""

import importlib
import re
import sys

NATIVE_ONLY = re.compile(
    r"No module named '(click|fourfold\.(cli|terminal|\w+\.command)|rich|scipy|shapefile|shapely)\b"
    r"|No module named '(geopandas|pyogrio|pyproj)\b"
    r"|No module named 'fourfold\.grading\.|from 'fourfold\.grading'"
    r"|emscripten does not support processes"
)


def import_every_module() -> None:
    from sitecustomize import files

    ours = [path for path in files if re.fullmatch(r"fourfold/.*\.pyc", path)]
    assert len(ours) > 100
    for path in ours:
        name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        assert importlib.import_module(name).__file__.endswith(path)


def use_postponed_numpy() -> None:
    """Each function that waits for its first use can be the first, whatever it imports."""
    import numpy as np

    homes = np.__getattr__.__defaults__[-1]
    for home, name in {home: name for name, home in homes.items()}.items():
        for loaded in [each for each in sys.modules if each.startswith("numpy.lib.")]:
            del sys.modules[loaded], vars(np.lib)[loaded.removeprefix("numpy.lib.")]
        assert getattr(np, name) is not None, home
    assert all(hasattr(np, name) for name in homes)
    assert np.median([1.0, 2.0, 4.0]) == 2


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
