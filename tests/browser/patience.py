"""How long a test waits. A step that fails does so soon, yet a busy machine fails no sound test."""

import os

STEP_SECONDS = 15
PYTHON_STEPS = 4
"""Python, while the page says that it is starting or at work, gets the time of so many steps."""


def step_ms() -> float:
    """The time for one step, stretched by how many processes want each processor."""
    processes = os.getloadavg()[0] if os.name != "nt" else 0
    return 1000 * STEP_SECONDS * max(1, processes / (os.cpu_count() or 1))


def python_ms() -> float:
    return PYTHON_STEPS * step_ms()
