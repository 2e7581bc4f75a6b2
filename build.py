"""Set up, build, serve, test and measure Fourfold. Needs only Python 3.11 and Node 20, or newer."""

import argparse
import sys

from web.build import checks, environment
from web.build.paths import PAGE, ROOT
from web.build.site import build_site
from web.build.tools import BuildError, run, venv_tool


def build(_: list[str]) -> None:
    """Build the page into pysrc/fourfold/page."""
    environment.install_command()
    build_site(PAGE)


def serve(arguments: list[str]) -> None:
    """Build the page and open it. Takes the options of `fourfold serve`."""
    build([])
    run(venv_tool("fourfold"), "serve", *arguments)


def lint(arguments: list[str]) -> None:
    """Check style, types and layers. With --fix, first mend what the tools can."""
    environment.install_test_tools()
    if "--fix" in arguments:
        checks.fix_style()
    checks.run_all(checks.linters())


def quick(_: list[str]) -> None:
    """Lint, and run the quick tests that need no page: those of CPython and Node."""
    environment.install_test_tools()
    checks.run_all(checks.linters() | checks.test_suites(*checks.WITHOUT_PAGE, "-m", "not slow"))


def test(arguments: list[str]) -> None:
    """Lint and run every test. With arguments, run only pytest, which gets them."""
    environment.install_test_tools()
    build_site(PAGE)
    if arguments:
        run(venv_tool("pytest"), *arguments)
    else:
        checks.run_all(checks.linters() | checks.test_suites())


def bench(arguments: list[str]) -> None:
    """Measure us against our peers. Takes topics or parts of names, and --write."""
    run(environment.bench_python(), "-m", "bench", *arguments)


def wheel(_: list[str]) -> None:
    """Build a wheel, with the page inside, into dist."""
    environment.pip("wheel", "--no-deps", "--wheel-dir", ROOT / "dist", ROOT)
    print(*(ROOT / "dist").glob("*.whl"), sep="\n")


COMMANDS = {one.__name__: one for one in (build, serve, quick, test, lint, bench, wheel)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:7}{command.__doc__}" for name, command in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    chosen = parser.parse_args()
    try:
        COMMANDS[chosen.command](chosen.arguments)
    except BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
