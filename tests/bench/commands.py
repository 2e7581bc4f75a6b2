"""Timing whole commands, with the bytecode that an installed package would have."""

import os
import subprocess
import sys

from web.build.paths import CACHE


def run_python(clock, *arguments, check=True):
    """What Python prints. A first run, on a small input, compiles all that it imports."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(CACHE / "bench-bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with clock:
        done = subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, check=check
        )
    clock.record(clock.seconds, None)  # the memory was ours, not the child's
    return done.stdout
