"""The Python that the page ships, run in real Pyodide under Node."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.pyodide.answers import answers
from web.build.bytecode import whole_standard_library
from web.build.environment import RUNTIME_PINS, TEST_PINS, pyodide_packages
from web.build.javascript import node_scripts
from web.build.paths import CACHE, ROOT
from web.build.tools import node_tool

HERE = Path(__file__).parent
LEAST_PASSED = 1300  # about nine in ten of the tests that can run there
PRELUDE = """import sys
sys.path.append("/checkout")
from tests.pyodide import inside
"""


@pytest.fixture(scope="module")
def pyodide(built_site):
    """Runs code in a fresh Pyodide, with the checkout and any other folders mounted."""
    [assets] = filter(Path.is_dir, built_site.glob("fourfold-*"))
    with node_scripts([HERE / "run.ts"]) as [script]:

        def run(code, mounts=None):
            places = json.dumps({"/checkout": ROOT} | (mounts or {}), default=str)
            command = [node_tool("node"), script, assets, places, PRELUDE + code]
            return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=1800)

        yield run


@pytest.fixture(scope="module")
def pytest_in_pyodide(pyodide):
    (CACHE / "test-bytecode").mkdir(exist_ok=True)
    tools = pyodide_packages("test-tools", HERE / "requirements.txt", TEST_PINS, RUNTIME_PINS)
    mounts = {
        "/tools": tools,
        "/whole-stdlib": whole_standard_library().parent,
        "/bytecode": CACHE / "test-bytecode",
    }
    return lambda path, more=(): pyodide(f"inside.run_pytest({path!r})", mounts | dict(more))


def output_of(process):
    if process.returncode:
        pytest.fail(process.stdout + process.stderr, pytrace=False)
    return process.stdout


def test_every_module_imports_with_only_what_is_shipped(pyodide):
    output_of(pyodide("inside.import_every_module()"))


def test_numpy_is_whole_though_it_loads_in_pieces(pyodide):
    output_of(pyodide("inside.use_postponed_numpy()"))


def test_answers_are_the_same_as_in_cpython(pyodide):
    code = "import json; from tests.pyodide.answers import answers; print(json.dumps(answers()))"
    assert json.loads(output_of(pyodide(code))) == json.loads(json.dumps(answers()))


def test_a_false_assert_fails_there_too(pytest_in_pyodide, tmp_path):
    (tmp_path / "test_false.py").write_text(
        "def test_rewritten(): assert 1 == 2\n"
        "def test_plain(): exec('assert 1 == 2')\n"
        "def test_native(): import scipy\n"
    )
    process = pytest_in_pyodide("/canary", {"/canary": tmp_path})
    assert process.returncode
    assert "2 failed, 1 skipped" in process.stdout


def test_the_python_suite_passes(pytest_in_pyodide):
    """An import that Pyodide lacks skips a whole file, so the passes are counted too."""
    output = output_of(pytest_in_pyodide("/checkout/tests/python"))
    print(output)
    assert int(re.findall(r"(\d+) passed", output)[-1]) >= LEAST_PASSED
