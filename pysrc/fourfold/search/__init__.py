"""What every solver shares: outcomes, steps, limits and the error for bad input."""

from fourfold.search.errors import InputError, choose, whole_number
from fourfold.search.outcomes import Impossible, Outcome, Solved, Stopped, answer_in
from fourfold.search.running import (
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
