"""Where the `fourfold` command starts, as does `python -m fourfold`."""

import atexit
import gc
import os
import signal
import sys


def start() -> None:
    """Load the command, and run it.

    An import may swallow a KeyboardInterrupt, or turn it into another error.
    There is nothing to tidy up yet, so until all is loaded Ctrl-C simply exits.
    """
    gc.set_threshold(500_000)  # A large input is a great many lists, and no cycles.
    atexit.register(gc.freeze)  # Nor need the exit search for any.
    usual = signal.signal(signal.SIGINT, lambda number, _: os._exit(128 + number))
    from fourfold.cli import COMMANDS, main

    if len(sys.argv) > 1 and sys.argv[1] in COMMANDS:
        COMMANDS[sys.argv[1]]()
    signal.signal(signal.SIGINT, usual)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # to drop any draft
    main(prog_name="fourfold")


if __name__ == "__main__":
    start()
