"""Starting a Prolog program in a sandbox, under SWI-Prolog."""

import shutil
from collections.abc import Mapping
from importlib.resources import files

from fourfold.core import InputError
from fourfold.formats.text import decode
from fourfold.grading.sandbox import Launch

NO_SWIPL = (
    "Prolog programs need SWI-Prolog, and swipl is not on the PATH. Install it with "
    "`sudo apt install swi-prolog-nox` or `brew install swi-prolog`, or from swi-prolog.org"
)


def prolog_launch(
    source: bytes, name: str, adapter: str, beside: Mapping[str, bytes] | None = None
) -> Launch:
    """How to run a Prolog program, with any other files that were handed in `beside` it."""
    swipl = shutil.which("swipl")
    if not swipl:
        raise InputError(NO_SWIPL)
    runner = files("fourfold.grading").joinpath("prolog.pro").read_bytes()
    ours = {".runner.pl": runner, ".adapter.pl": adapter.encode()}
    options = ["-q", "-f", "none", "--no-packs", "--no-tty", "-g", "runner:serve", "-t", "halt"]
    command = [swipl, *options, "-s", ".runner.pl", "--", f"./{name}", ".adapter.pl"]
    return Launch(command, {**(beside or {}), name: decode(source, name).encode(), **ours})
