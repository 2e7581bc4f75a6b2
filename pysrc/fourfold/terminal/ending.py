"""The standard streams, and how the command ends when it has no answer to give."""

import codecs
import errno
import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from fourfold.core import InputError
from fourfold.formats.text import decoding_notes

BAD_INPUT, STOPPED = 2, 3
INTERRUPTED, PIPE_CLOSED = 130, 141  # as shells report these signals
NO_MEMORY = "out of memory: try a smaller input, or a machine with more"


@contextmanager
def clean_ending() -> Iterator[None]:
    """Left to itself, click exits with 1 on most of these, which here means "impossible"."""
    try:
        with decoding_notes(lambda note: click.echo(note, err=True)):
            yield
    except InputError as error:
        _end(BAD_INPUT, str(error))
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)  # they hold all that memory
        _end(STOPPED, NO_MEMORY)
    except KeyboardInterrupt:
        _end(INTERRUPTED)
    except OSError as error:
        if is_closed_pipe(error):
            _end(PIPE_CLOSED)
        _end(BAD_INPUT, f"{error.filename or 'input or output failed'}: {error.strerror or error}")


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has left. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _end(code: int, message: str = "") -> NoReturn:
    if message:
        with suppress(OSError):
            click.echo(f"fourfold: {message}", err=True)
    _drop_what_cannot_be_written()
    raise click.exceptions.Exit(code)


def _drop_what_cannot_be_written() -> None:
    """Otherwise Python tries again as it exits, and complains."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
