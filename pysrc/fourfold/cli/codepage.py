"""Output to a terminal or a pipe whose encoding lacks some of our characters."""

import codecs
import io
import sys

STAND_INS = str.maketrans(
    {"×": "x", "…": "...", "–": "-", "−": "-", "·": ".", "≤": "<=", "≥": ">=", "→": "->"}
)


def write_any_character() -> None:
    """From now on, what the encoding lacks is written as a look-alike or as an escape."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(STAND_INS)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end
