"""What is known of a program once it has been tested."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fourfold.core.scene import Scene


@dataclass(frozen=True)
class Result:
    """One test. `result` is "passed", "wrong", "skipped" or a mishap, and a failure has a `reason`.

    A wrong answer's `reason`, `scene` and `svg` are those of the smallest failing case found.
    """

    group: str
    name: str
    result: str
    reason: str = ""
    scene: Scene | None = None
    svg: str = ""
    printed: str = ""
    traceback: str = ""
    line: int | None = None
    value: Any = None  # what the program gave, kept only where one case is run


@dataclass(frozen=True)
class Marks:
    """A program's tests, and the points on offer for each group of them."""

    tests: tuple[Result, ...]
    offered: Mapping[str, int] = field(default_factory=dict)
    student: str = ""  # the name that the program gives for its author, if it is asked

    @property
    def earned(self) -> dict[str, float]:
        """Each group's points, in proportion to its tests that were passed."""
        passes: dict[str, list[bool]] = {}
        for test in self.tests:
            passes.setdefault(test.group, []).append(test.result == "passed")
        return {group: self.offered[group] * sum(one) / len(one) for group, one in passes.items()}
