"""What every solver shares: outcomes, steps, limits and the error for bad input."""

from fourfold.search.errors import InputError, choose, whole_number
from fourfold.search.outcomes import Impossible, Outcome, Solved, Stopped
from fourfold.search.running import Progress, Search, Step, finish, limited, solve, with_best

__all__ = [
    "Impossible",
    "InputError",
    "Outcome",
    "Progress",
    "Search",
    "Solved",
    "Step",
    "Stopped",
    "choose",
    "finish",
    "limited",
    "solve",
    "whole_number",
    "with_best",
]
