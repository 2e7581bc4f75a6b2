"""The exact search: backtracking that learns a new rule from every dead end.

Plain backtracking fails in one corner of a map, then tries every coloring of the other
corners before it returns to the cause. This search traces each failure to the choices behind
it, jumps back to them, and never makes them together again.

Marques-Silva and Sakallah, "GRASP: a search algorithm for propositional satisfiability", 1999;
Eén and Sörensson, "An extensible SAT-solver", 2003.
"""

from heapq import heapify, heappop, heappush

from fourfold.core import Progress, Search
from fourfold.maps.solve.deduction import Clause, Deduction
from fourfold.maps.solve.graph import Decision, ListColoring, least_clashing

LEARNING = Progress("Searching every possibility")
RESTART = 100  # dead ends between restarts
MEMORY = 1_000  # learned clauses, before the longer half is first forgotten
FADING = 1.05  # each dead end counts this much more than the one before


def learn(lists: ListColoring) -> Search[Decision]:
    """Pick a color from each list, none of them empty, or find a core that cannot be colored.

    >>> from fourfold.core import finish
    >>> path = ListColoring([[1], [0, 2], [1], []], 2, [[0], [0, 1], [1], [0]], hints=[0] * 4)
    >>> finish(learn(path))
    Decision(colors=None, core=[0, 1, 2])
    """
    learner = _Learner(lists)
    known = learner.known
    for region in range(len(lists.graph)):
        learner.state_options(region)
        if known.pace.due(4 * known.span):
            yield LEARNING
    while True:
        if known.pace.due():
            yield LEARNING
        if broken := known.follow():
            if not known.guesses:
                return Decision(None, learner.core(broken))
            learner.learn_from(broken)
        elif known.followed == len(known.trail) and not learner.guess():
            return Decision([learner.color_of(r) for r in range(len(lists.graph))], [])


class _Agenda:
    """The regions to guess at, those in the most recent dead ends first.

    Every region without a color is `waiting`, and has an entry with its present score.
    """

    def __init__(self, count: int) -> None:
        self.score = [0.0] * count
        self.weight = 1.0
        self._rebuild()

    def pop(self) -> int | None:
        while self.heap:
            _, region = heappop(self.heap)
            if self.waiting[region]:
                self.waiting[region] = False
                return region
        return None

    def put_back(self, region: int) -> None:
        if not self.waiting[region]:
            self.waiting[region] = True
            heappush(self.heap, (-self.score[region], region))

    def promote(self, regions: list[int]) -> None:
        for region in regions:
            self.score[region] += self.weight
            if self.waiting[region]:
                heappush(self.heap, (-self.score[region], region))
        self.weight *= FADING
        if self.weight > 1e100 or len(self.heap) > 8 * len(self.score):
            self.score = [score / self.weight for score in self.score]
            self.weight = 1.0
            self._rebuild()

    def _rebuild(self) -> None:
        self.waiting = [True] * len(self.score)
        self.heap = [(-score, region) for region, score in enumerate(self.score)]
        heapify(self.heap)


class _Learner:
    """Makes the guesses, and turns each broken rule into a new one."""

    def __init__(self, lists: ListColoring) -> None:
        self.lists = lists
        self.known = Deduction(lists.graph, lists.color_count)
        self.agenda = _Agenda(len(lists.graph))
        self.last_colors = lists.hints.copy()
        self.learned: list[Clause] = []
        self.memory = MEMORY
        self.dead_ends = 0

    def state_options(self, region: int) -> None:
        """Give the rule that the region has one of its options, and no other color."""
        known, options = self.known, self.lists.options[region]
        for color in range(self.lists.color_count):
            if color not in options:
                known.accept(known.has(region, color) ^ 1, None)
        if len(options) == 1:
            known.accept(known.has(region, options[0]), None)
        else:
            known.watch(Clause([known.has(region, color) for color in options]))

    def color_of(self, region: int) -> int:
        """The color of a region that has one."""
        first = self.known.has(region, 0)
        return self.known.holds[first : first + self.known.span : 2].index(True)

    def guess(self) -> bool:
        """Color the most urgent blank region, as it last was if possible. False if none is left."""
        known = self.known
        while (region := self.agenda.pop()) is not None:
            known.pace.work += 2 * known.span
            first, options = known.has(region, 0), self.lists.options[region]
            open_colors = [color for color in options if not known.holds[first + 2 * color + 1]]
            if len(open_colors) > 1:
                color = self.last_colors[region]
                if color not in open_colors:
                    color = least_clashing(self.lists, self.last_colors, region, open_colors)
                known.guess(known.has(region, color))
                return True
        return False

    def learn_from(self, broken: Clause) -> None:
        """Learn a clause, and jump back to the first level at which it forces something."""
        known, lesson = self.known, self._analyze(broken)
        self._retreat(known.level[lesson.claims[1] ^ 1] if len(lesson.claims) > 1 else 0)
        known.accept(lesson.claims[0], lesson)
        if len(lesson.claims) > 1:
            known.watch(lesson)
            self.learned.append(lesson)
        self.dead_ends += 1
        if self.dead_ends % RESTART == 0:
            self._retreat(0)
            if len(self.learned) > self.memory:
                self._forget()

    def _analyze(self, broken: Clause) -> Clause:
        """Trace a contradiction back until one claim of the latest level accounts for it.

        The lesson is that this claim and the earlier ones involved cannot all hold.
        """
        known, latest = self.known, len(self.known.guesses)
        grounds, blame = [claim ^ 1 for claim in broken.claims], broken.blame
        seen: set[int] = set()
        earlier: list[int] = []
        untraced, place = 0, len(known.trail)
        while True:
            for claim in grounds:
                if claim not in seen:
                    seen.add(claim)
                    if known.level[claim] == latest:
                        untraced += 1
                    elif known.level[claim] > 0:
                        earlier.append(claim)
            place -= 1
            while known.trail[place] not in seen:
                place -= 1
            untraced -= 1
            if not untraced:
                break
            grounds, more_blame = known.grounds(known.trail[place])
            blame |= more_blame

        needed = []
        for claim in earlier:
            grounds, more_blame = known.grounds(claim)
            if grounds and seen.issuperset(grounds):
                blame |= more_blame
            else:
                needed.append(claim)
        needed.sort(key=lambda claim: -known.level[claim])

        regions = sorted({claim // known.span for claim in seen})
        self.agenda.promote(regions)
        known.pace.work += 16 * len(seen)
        for region in regions:
            blame |= 1 << region
        return Clause([claim ^ 1 for claim in (known.trail[place], *needed)], blame)

    def _retreat(self, level: int) -> None:
        dropped = self.known.retreat(level)
        self.known.pace.work += len(dropped)
        for claim in dropped:
            if not claim & 1:
                region, offset = divmod(claim, self.known.span)
                self.last_colors[region] = offset // 2
                self.agenda.put_back(region)

    def _forget(self) -> None:
        """Drop the longer half of the learned clauses. Memory grows, so the search still ends."""
        self.learned.sort(key=lambda clause: len(clause.claims))
        kept = len(self.learned) // 2
        forgotten = {id(clause) for clause in self.learned[kept:]}
        watched = {claim for clause in self.learned[kept:] for claim in clause.claims[:2]}
        watchers = self.known.watchers
        for claim in watched:
            watchers[claim] = [clause for clause in watchers[claim] if id(clause) not in forgotten]
        del self.learned[kept:]
        self.memory += MEMORY // 10

    def core(self, broken: Clause) -> list[int]:
        """The regions behind a contradiction at level 0: those blamed, and theirs in turn."""
        known, span = self.known, self.known.span
        core: set[int] = set()
        grounds, blame = broken.claims.copy(), broken.blame
        counted = 0
        while grounds or blame != counted:
            fresh = {claim // span for claim in grounds}.union(_members(blame ^ counted)) - core
            core |= fresh
            grounds, counted = [], blame
            for region in fresh:
                for claim in range(region * span, (region + 1) * span):
                    if known.holds[claim]:
                        more_grounds, more_blame = known.grounds(claim)
                        grounds += more_grounds
                        blame |= more_blame
        return sorted(core)


def _members(bits: int) -> list[int]:
    """The places of the ones.

    >>> _members(0b1101)
    [0, 2, 3]
    """
    return [place for place, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]
