"""What follows from the colors chosen so far, and why.

A *claim* says that a region has a color, or that it lacks it. With k colors,

    2 * (region * k + color)        the region has the color
    2 * (region * k + color) + 1    the region lacks it

so `claim ^ 1` is the opposite claim. Two rules need no storage: a region that has a color
lacks the others, and its neighbors lack that one. Every other rule is a `Clause`.
"""

from collections import defaultdict
from dataclasses import dataclass

from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.pace import BEAT, Pace


@dataclass(slots=True)
class Clause:
    """At least one of these claims holds. Bit r of `blame` is set if that rests on region r.

    The first two claims are *watched*: nothing follows from a clause until one of
    them fails (Moskewicz and others, "Chaff: engineering an efficient SAT solver", 2001).
    """

    claims: list[int]
    blame: int = 0


class Deduction:
    """A trail of claims, each a guess or the consequence of earlier ones.

    A claim's level is the number of guesses up to it, so claims of level 0 are certain. Its
    cause is the clause or the one claim that forced it, and None if it was guessed or given.
    """

    def __init__(self, graph: Graph, color_count: int) -> None:
        self.graph = graph
        self.span = 2 * color_count  # claims per region
        size = len(graph) * self.span
        self.holds = [False] * size
        self.level = [0] * size
        self.cause: list[Clause | int | None] = [None] * size
        self.watchers: defaultdict[int, list[Clause]] = defaultdict(list)
        self.trail: list[int] = []
        self.guesses: list[int] = []  # where each level starts on the trail
        self.followed = 0  # so many claims of the trail have had their consequences drawn
        self.pace = Pace()

    def has(self, region: int, color: int) -> int:
        """The claim that the region has the color."""
        return region * self.span + 2 * color

    def watch(self, clause: Clause) -> None:
        """Add a rule of two claims or more."""
        for claim in clause.claims[:2]:
            self.watchers[claim].append(clause)

    def accept(self, claim: int, cause: Clause | int | None) -> None:
        """Put a claim that is still open on the trail."""
        self.holds[claim] = True
        self.level[claim] = len(self.guesses)
        self.cause[claim] = cause
        self.trail.append(claim)

    def guess(self, claim: int) -> None:
        """Start a new level."""
        self.guesses.append(len(self.trail))
        self.accept(claim, None)

    def retreat(self, level: int) -> list[int]:
        """Keep only the first `level` guesses, and return the claims that are dropped."""
        if level >= len(self.guesses):
            return []
        self.followed = self.guesses[level]
        dropped = self.trail[self.followed :]
        del self.trail[self.followed :], self.guesses[level:]
        for claim in dropped:
            self.holds[claim] = False
        return dropped

    def follow(self) -> Clause | None:
        """Draw consequences until the trail or the beat runs out. Return a rule if one breaks."""
        while self.followed < len(self.trail) and self.pace.work < BEAT:
            claim = self.trail[self.followed]
            self.followed += 1
            if not claim & 1 and (broken := self._exclude(claim)):
                return broken
            if claim ^ 1 in self.watchers and (broken := self._visit_watchers(claim ^ 1)):
                return broken
        return None

    def _exclude(self, claim: int) -> Clause | None:
        """A region has a color: deny it the others, and deny its neighbors this one."""
        holds, span = self.holds, self.span
        region, offset = divmod(claim, span)
        rivals = [other * span + offset for other in self.graph[region]]
        rivals += range(region * span, (region + 1) * span, 2)
        self.pace.work += 8 + 3 * len(rivals)
        for rival in rivals:
            if not holds[rival + 1] and rival != claim:
                if holds[rival]:
                    return Clause([claim + 1, rival + 1])
                self.accept(rival + 1, claim)
        return None

    def _visit_watchers(self, failed: int) -> Clause | None:
        """A claim has failed: each clause that watched it watches another, or forces its last."""
        holds, watchers = self.holds, self.watchers
        visiting = watchers[failed]
        staying: list[Clause] = []
        watchers[failed] = staying
        self.pace.work += 4 + 4 * len(visiting)
        for place, clause in enumerate(visiting):
            claims = clause.claims
            if claims[0] == failed:
                claims[0], claims[1] = claims[1], failed
            if holds[claims[0]]:
                staying.append(clause)
                continue
            for i in range(2, len(claims)):
                if not holds[claims[i] ^ 1]:
                    claims[1], claims[i] = claims[i], failed
                    watchers[claims[1]].append(clause)
                    break
            else:
                if holds[claims[0] ^ 1]:
                    staying += visiting[place:]
                    return clause
                staying.append(clause)
                self.accept(claims[0], clause)
        return None

    def grounds(self, claim: int) -> tuple[list[int], int]:
        """The claims that forced this one, and the blame of the rule that they used."""
        cause = self.cause[claim]
        if isinstance(cause, Clause):
            return [other ^ 1 for other in cause.claims if other != claim], cause.blame
        return ([] if cause is None else [cause]), 0
