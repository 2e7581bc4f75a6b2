"""Standard output and error, which may be closed, or lack some of our characters."""

import codecs
import io
import sys

STAND_INS = str.maketrans(
    {"×": "x", "…": "...", "–": "-", "−": "-", "·": ".", "≤": "<=", "≥": ">=", "→": "->"}
)


def prepare_streams() -> None:
    """From now on, what the encoding lacks is written as a look-alike or as an escape."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(STAND_INS)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end
