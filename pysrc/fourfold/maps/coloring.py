"""The search for a coloring that meets a scene's constraints, and what is said of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from fourfold.core import Impossible, InputError, Outcome, Progress, Search, Solved, with_best
from fourfold.core.problem import on_first_use
from fourfold.core.words import some_of
from fourfold.geometry.measure import areas
from fourfold.maps.draw.layout import drawn
from fourfold.maps.regions import Map, named
from fourfold.maps.scene import Constraints
from fourfold.maps.solve import Coloring, Witness, search_coloring
from fourfold.maps.solve.balance import search_balance, shares

if TYPE_CHECKING:
    from fourfold.maps import owners
else:
    [owners] = on_first_use("fourfold.maps", "owners")

Solver = Callable[..., Search[Outcome[Coloring]]]


def pins_past_limit(constraints: Constraints) -> Impossible | None:
    """Why there is no coloring, if the limit was lowered under a pin's color."""
    most = constraints.most
    past = sorted(region for region, color in constraints.pins.items() if most and color >= most)
    if not past:
        return None
    colors = " and ".join(f"color {color}" for color in sorted({constraints.pins[r] for r in past}))
    allowed = "color is" if most == 1 else f"{most:,} colors are"
    pins, them = ("A pin holds", "it") if len(past) == 1 else ("Pins hold", "them")
    reason = f"{pins} {colors}, but only the first {allowed} allowed. "
    reason += f"Unpin {them}, or allow more colors."
    return Impossible(reason, Witness("pins", tuple(past), reason))


def solver_for(regions: Map, constraints: Constraints) -> Search[Solver]:
    """The solver, told of all the constraints but the balance."""
    by_position = constraints.method == "left-to-right"
    plain = partial(search_coloring, regions.neighbors)
    return partial(
        partial(owners.search_by_owner, regions) if regions.owners else plain,
        colors=constraints.most,
        minimum=constraints.minimum,
        pins=constraints.pins,
        method=constraints.method,
        xs=(yield from drawn(regions)).centers()[:, 0].tolist() if by_position else None,
    )


def search_colors(
    regions: Map, constraints: Constraints, seed: int = 0
) -> Search[Outcome[Coloring]]:
    """Color a map, and then even out its colors if that is asked."""
    _require_areas(regions, constraints.balance)
    outcome = yield from (yield from solver_for(regions, constraints))(seed=seed)
    if not isinstance(outcome, Solved):
        return outcome
    return Solved((yield from evened(regions, constraints, outcome.answer, seed)))


def evened(
    regions: Map,
    constraints: Constraints,
    coloring: Coloring,
    seed: int,
    settled: Iterable[int] = (),
) -> Search[Coloring]:
    """A coloring with the balance that is asked for. Pinned and `settled` regions keep theirs."""
    if not (constraints.balance and regions.neighbors):
        return coloring
    holdings, weights = regions.holdings, weights_of(regions, constraints.balance)
    palette = palette_of(coloring.colors, constraints)
    place = {color: index for index, color in enumerate(palette)}
    balancing = search_balance(
        holdings.graph,
        [place[color] for color in holdings.gather(coloring.colors)],
        palette=len(palette),
        weights=shares(holdings.of, len(holdings.graph), weights) if regions.owners else weights,
        locked=[holdings.of[region] for region in (*constraints.pins, *settled)],
        seed=seed,
    )

    def with_colors(places: Sequence[int]) -> Coloring:
        return replace(coloring, colors=tuple(palette[index] for index in holdings.spread(places)))

    yield Progress("Balancing", best=coloring)
    return with_colors((yield from with_best(balancing, with_colors)))


def _require_areas(regions: Map, balance: str | None) -> None:
    if balance == "area" and regions.outlines is None:
        raise InputError("a graph has no areas: balance it by count")


def palette_of(colors: Sequence[int], constraints: Constraints) -> list[int]:
    """The colors that a map may draw on, given those that it has."""
    if constraints.minimum:
        return sorted(set(colors))
    used, size = set(colors), constraints.most or 4
    spare = [color for color in range(size) if color not in used]
    return sorted([*used, *spare[: max(0, size - len(used))]])


def weights_of(regions: Map, balance: str | None) -> list[float] | None:
    """What each region adds to its color's share; None where each adds one."""
    _require_areas(regions, balance)
    if balance != "area" or regions.outlines is None:
        return None
    weights: list[float] = areas(regions.outlines, regions.projection is not None).tolist()
    return weights


def shares_of(regions: Map, colors: Sequence[int], constraints: Constraints) -> list[float]:
    """The count or the area of each color of the palette."""
    palette = palette_of(colors, constraints)
    totals = shares(colors, max(palette, default=0) + 1, weights_of(regions, constraints.balance))
    return [totals[color] for color in palette]


def describe_shares(totals: Sequence[float], balance: str) -> str:
    """How even the colors are, as a sentence."""
    low, high, whole = min(totals, default=0), max(totals, default=0), sum(totals) or 1
    if balance == "count":
        return f"Colors have {low:,.0f} to {high:,.0f} regions: a spread of {high - low:,.0f}."
    span = f"{low / whole:.2%} to {high / whole:.2%}"
    return f"Each color covers {span} of the area: a spread of {(high - low) / whole:.2%}."


def describe_witness(regions: Map, witness: Witness, noun: str = "region") -> str:
    """A witness's reason, with its regions by name, or by their owners."""
    if not regions.owners:
        return _describe(regions, witness, noun)
    reason = _describe(*owners.by_owner(regions, witness), noun)
    if not witness.owners:
        return reason
    blamed = some_of(list(map(owners.called, witness.owners)))
    whose = (
        "owner that forces this is" if len(witness.owners) == 1 else "owners that force this are"
    )
    return f"{reason} The {whose} {blamed}."


def _describe(regions: Map, witness: Witness, noun: str) -> str:
    which, count = witness.regions, len(witness.regions)
    if not which:
        return witness.reason
    subject = named(regions, which, noun, first=True)
    match witness.kind:
        case "clique":
            border = "border" if count == 2 else "all border"
            return f"{subject} {border} each other, so they need {count:,} colors."
        case "odd cycle":
            ring = f"{subject} form a ring of {count:,}."
            return f"{ring} Two colors cannot alternate around it, so it needs 3."
        case "odd wheel":
            hub, ring = which[:1], named(regions, which[1:], noun)
            return (
                f"{named(regions, hub, noun, first=True)} borders {ring}. They form an odd ring, "
                f"which needs 3 colors, so {named(regions, hub, noun)} needs a fourth."
            )
    return f"{subject}: {witness.reason[0].lower()}{witness.reason[1:]}"


def what_holds(regions: Map) -> str:
    """What is true of a proper coloring, to end a sentence."""
    return "one for each owner" if regions.owners else "no two neighbors alike"


def describe_bounds(count: int, lower_bound: int) -> str:
    """What is known of the fewest colors, as a sentence."""
    if count <= lower_bound:
        return "That is the fewest possible."
    return f"The fewest possible is between {lower_bound:,} and {count:,}."
