"""Four-coloring as homework: `fourcolor`, as a function or as a method of `Map`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import Any, ClassVar

from fourfold.core import InputError, Search, Solved, finish
from fourfold.core.assignment import Assignment, Call, Case, Judgment, Language
from fourfold.core.lesson import Lesson
from fourfold.core.limits import TAUGHT_REGIONS
from fourfold.maps.assignment import judging, suite
from fourfold.maps.assignment.effort import COLORS
from fourfold.maps.assignment.puzzles import blank_scene, puzzle_of, tile_list
from fourfold.maps.assignment.replay import Replay
from fourfold.maps.check import check_coloring
from fourfold.maps.coloring import search_colors
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.scene import Constraints, MapScene

SAMPLES = (20, 24, 28)  # tiles in each of the kit's files
RECORDED_SECONDS = 5  # after which a search on the map in view is ended, and its start replayed


def _text(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


class ColorAssignment(Assignment[MapScene]):
    """Tiles that know their neighbors, to be given the colors 0 to 3."""

    name = "color"
    handed_in: ClassVar[Mapping[Language, str]] = {"python": "fourcolor.py"}
    groups = suite.GROUPS

    def starter(self, language: Language) -> str:
        return _text("starter.py.txt")

    def kit(self, seed: int) -> Mapping[str, str]:
        rng = Random(f"kit {seed}")
        rows = "\n".join(f"| {group} | {points} |" for group, points in self.groups.items())
        task = _text("task.md").format(most=max(suite.LARGER), groups=rows)
        maps = {
            f"map-{count}.txt": tile_list(finish(suite.fair_map(rng, count)), "A map to color")
            for count in SAMPLES
        }
        return {"fourcolor.py": self.starter("python"), "TASK.md": task, **maps}

    def adapter(self, language: Language) -> str:
        return _text("adapter.py.txt")

    def cases(self, seed: int, language: Language) -> Search[Sequence[Case]]:
        return suite.suite(seed)

    def case_in(self, scene: MapScene, language: Language) -> Search[Case]:
        loaded, _, _ = yield from scene.load()
        if (count := len(loaded.graph)) > TAUGHT_REGIONS:
            raise InputError(
                f"a program is run on up to {TAUGHT_REGIONS:,} regions, and there are {count:,}"
            )
        if not isinstance((yield from search_colors(loaded.regions, Constraints(COLORS))), Solved):
            raise InputError("four colors cannot color this map, so no program can")
        arguments = [puzzle_of(loaded.source, loaded.regions), RECORDED_SECONDS]
        call = Call(function="record", arguments=arguments, seconds=2 * RECORDED_SECONDS)
        return Case(suite.LARGE, "the map in view", call)

    def judge(self, case: Case, value: Any) -> Search[Judgment]:
        yield from ()
        return judging.judge(case, value)

    def smaller(self, case: Case) -> Iterable[Case]:
        return suite.smaller(case) if case.call["function"] == "color" else ()

    def scene(self, case: Case, value: Any) -> Search[MapScene]:
        yield from ()
        puzzle = case.call["arguments"][0]
        colors = [*map(judging.numbered, judging.colors_given(value, len(puzzle["neighbors"])))]
        blank = blank_scene(puzzle)
        return replace(blank, colors=colors, constraints=Constraints(COLORS), by_hand=True)

    def picture(self, case: Case, value: Any) -> Search[str]:
        loaded, given, _ = yield from (yield from self.scene(case, value)).load()
        colors = [judging.numbered(color, COLORS) for color in given]
        marks = Marks(clashes=check_coloring(loaded.graph, colors).clashes, graded=True)
        caption = judging.judge(case, value).sentence
        return (yield from draw_map(loaded.regions, colors, marks, caption=caption))

    def replay(self, scene: MapScene, value: Any) -> Search[Lesson | None]:
        assignments = value.get("assignments") if isinstance(value, dict) else None
        if not assignments or not isinstance(assignments, list):
            return None
        loaded, _, _ = yield from scene.load()
        whole = value.get("made") == len(assignments)
        return Replay(loaded, scene.looks, assignments, whole)
