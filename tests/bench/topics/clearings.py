"""The largest circle and square in an outline, against the same on a tenth of the input."""

from bench.benchmark import Benchmark, Side, within

PEERS = []


def island(count):
    """A winding shore of so many corners, and as many sites in its bounding box."""
    import numpy as np

    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    radii = 1000 + 200 * np.sin(5 * angles) + 60 * np.sin(41 * angles)
    turned = angles + 0.04 * np.sin(97 * angles)  # into overhangs, so that it is no star
    shore = np.column_stack([radii * np.cos(turned), radii * np.sin(turned)])
    return np.random.default_rng(count).uniform(-1260, 1260, (count, 2)), shore


def largest(clock, shape, count):
    import fourfold

    find = getattr(fourfold, f"find_empty_{shape}")
    sites, shore = island(100)
    find(sites, within=shore)
    sites, shore = island(count)
    with clock:
        found = find(sites, within=shore).answer
    size = found.radius if shape == "circle" else found.width
    assert 0 < size <= found.upper_bound < size + 1e-5 * 2520


BENCHMARKS = [
    Benchmark(
        f"The largest {shape} among {count:,} sites, in an outline of as many corners",
        Side(largest, shape, count),
        f"{count // 10:,} of each",
        Side(largest, shape, count // 10),
        [within(15)],
    )
    for shape in ("circle", "square")
    for count in (10_000, 100_000)
]
