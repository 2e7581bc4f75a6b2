"""What every solver shares: outcomes, steps, limits and the error for bad input."""

from fourfold.core.errors import InputError, choose, whole_number
from fourfold.core.outcomes import Impossible, Outcome, Solved, Stopped, answer_in
from fourfold.core.running import (
    Progress,
    Search,
    Step,
    as_outcome,
    finish,
    limited,
    reporting,
    solve,
    with_best,
)

__all__ = [
    "Impossible",
    "InputError",
    "Outcome",
    "Progress",
    "Search",
    "Solved",
    "Step",
    "Stopped",
    "answer_in",
    "as_outcome",
    "choose",
    "finish",
    "limited",
    "reporting",
    "solve",
    "whole_number",
    "with_best",
]
