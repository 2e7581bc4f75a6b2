"""Installing the pinned dependencies: into .venv, into node_modules and into .cache."""

import sys
import sysconfig
from pathlib import Path

from web.build.cache import cached, locked, once
from web.build.paths import NODE_MODULES, ROOT, TESTS, VENV, VENV_MARK
from web.build.tools import Argument, node_tool, run, say, venv_tool

RUNTIME_PINS = ROOT / "pysrc" / "requirements.txt"
TEST_PINS = TESTS / "requirements.txt"
BENCH_PINS = TESTS / "bench" / "requirements.txt"
NPM_PINS = ROOT / "package-lock.json"

# These follow the version of Pyodide in package.json.
PYODIDE_TARGET = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


def _make_venv() -> None:
    say(f"Making {VENV.relative_to(ROOT)}")
    try:
        run(sys.executable, "-m", "venv", "--clear", VENV)
    finally:
        VENV.mkdir(exist_ok=True)
        (VENV / VENV_MARK).touch()


def pip(*arguments: Argument) -> None:
    """Run the pip of our environment, which is made if it is missing."""
    with locked("pip"):
        if not (venv_tool("python").exists() and venv_tool("pip").exists()):
            _make_venv()
    run(venv_tool("python"), "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def install_command() -> None:
    """Make .venv's `fourfold` run the source in this checkout."""

    def install() -> None:
        say("Installing the fourfold command")
        pip("install", "--requirement", RUNTIME_PINS, "--editable", ROOT)

    once(VENV / "command.stamp", install, RUNTIME_PINS, ROOT / "pyproject.toml", str(ROOT))


def install_node_modules() -> None:
    def install() -> None:
        say("Installing npm packages")
        run(node_tool("npm"), "ci", "--include=dev", "--ignore-scripts", "--loglevel=error")

    node_tool("node")
    once(NODE_MODULES / ".npm.stamp", install, NPM_PINS)


def install_test_tools() -> None:
    def install() -> None:
        say("Installing the test tools")
        pip("install", "--requirement", TEST_PINS, "--constraint", RUNTIME_PINS)

    install_node_modules()
    install_command()
    once(VENV / "tests.stamp", install, TEST_PINS)


def bench_python() -> Path:
    """A Python with the peers, which also imports this checkout's source and its benchmarks."""

    def install(venv: Path) -> None:
        say("Installing the benchmarks' peers")
        run(sys.executable, "-m", "venv", "--without-pip", venv)
        pip(
            *(f"--python={venv_tool('python', venv)}", "install"),
            *(f"--requirement={pins}" for pins in (RUNTIME_PINS, BENCH_PINS)),
            f"--constraint={TEST_PINS}",
        )
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(venv)}))
        folders = ROOT, ROOT / "pysrc", TESTS, TESTS / "browser", TESTS / "python"
        (packages / "checkout.pth").write_text("".join(f"{folder}\n" for folder in folders))

    venv = cached(
        "bench-venv", install, RUNTIME_PINS, TEST_PINS, BENCH_PINS, Path(__file__), str(ROOT)
    )
    return venv_tool("python", venv)


def pyodide_packages(name: str, pins: Path, *constraints: Path) -> Path:
    """A folder that holds the listed packages, unpacked, in their builds for Pyodide."""

    def install(folder: Path) -> None:
        say(f"Fetching {pins.relative_to(ROOT)}")
        pip(
            "install",
            *("--no-deps", "--no-compile", "--only-binary=:all:", *PYODIDE_TARGET),
            "--ignore-requires-python",  # pip would check it against the Python that runs pip.
            *(f"--constraint={path}" for path in constraints),
            f"--requirement={pins}",
            f"--target={folder}",
        )

    return cached(name, install, pins, *constraints, *PYODIDE_TARGET)
