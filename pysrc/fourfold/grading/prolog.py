"""Starting a Prolog program in a sandbox, under SWI-Prolog."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files

from fourfold.core import InputError
from fourfold.formats.text import decode, decoding_notes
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
    return Launch(command, {**(beside or {}), name: _in_utf8(source), **ours})


def _in_utf8(source: bytes) -> bytes:
    """What is no text is left for Prolog to refuse. It miscounts a last line that has no end."""
    with suppress(InputError), decoding_notes(lambda _: None):
        source = decode(source).encode()
    return source + b"\n"
