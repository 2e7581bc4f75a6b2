"""Counts without listing, against the OEIS and against the listing."""

from functools import cache

import pytest

from fourfold import generate_polyominoes
from fourfold.core import InputError, Stopped, finish, limits, solve
from fourfold.polyforms.lattice import HALF_TURN, MIRROR, QUARTER_TURN, SQUARE, TRANSPOSE
from fourfold.polyforms.solve.counting import counted_degree, growth, search_count, transfer
from fourfold.polyforms.solve.counting.symmetric import count_symmetric

KINDS = ("free", "one-sided", "fixed")
MOTIONS = (HALF_TURN, QUARTER_TURN, MIRROR, TRANSPOSE)

# OEIS A000105, A000988 and A001168.
PUBLISHED = {
    13: (238_591, 476_270, 1_903_890),
    16: (13_079_255, 26_152_418, 104_592_937),
    19: (742_624_232, 1_485_200_848, 5_940_738_676),
}

# Free shapes by their symmetries, and no others: one mirror (A006746), one diagonal mirror
# (A006748), a half turn (A006747), two mirrors (A056877), two diagonal mirrors (A056878),
# a quarter turn (A144553) and all eight (A142886).
CLASSES = {
    12: (341, 79, 278, 15, 3, 3, 3),
    17: (8_195, 4_352, 4_183, 64, 9, 7, 4),
    20: (70_983, 15_849, 61_628, 236, 56, 44, 12),
    21: (120_357, 60_174, 62_170, 241, 32, 25, 7),
}
# How many of the ways that a shape of each class can lie are left alone by the motion.
UNMOVED = {
    HALF_TURN: (0, 0, 4, 2, 2, 2, 1),
    QUARTER_TURN: (0, 0, 0, 0, 0, 2, 1),
    MIRROR: (2, 0, 0, 2, 0, 0, 1),
    TRANSPOSE: (0, 2, 0, 0, 2, 0, 1),
}


def count(n, kind):
    return finish(search_count(n, kind)).answer


@cache
def listed(n, kind):
    return list(generate_polyominoes(n, kind))


@pytest.mark.parametrize("kind", KINDS)
def test_counts_match_the_listing(kind):
    for n in range(1, 10):
        assert count(n, kind) == len(listed(n, kind))


@pytest.mark.parametrize("n", PUBLISHED)
@pytest.mark.slow
def test_counts_match_the_published_ones(n):
    assert tuple(count(n, kind) for kind in KINDS) == PUBLISHED[n]


@pytest.mark.parametrize("motion", MOTIONS)
def test_symmetric_counts_match_the_listing(motion):
    """The first ring around a center has 8 cells."""
    for n in range(1, 10):
        unmoved = sum(SQUARE.moved(shape, motion) == shape for shape in listed(n, "fixed"))
        assert finish(count_symmetric(n, motion)) == unmoved


@pytest.mark.parametrize("motion", MOTIONS)
@pytest.mark.parametrize("n", CLASSES)
def test_symmetric_counts_match_the_published_classes(n, motion):
    unmoved = sum(shapes * ways for shapes, ways in zip(CLASSES[n], UNMOVED[motion]))
    assert finish(count_symmetric(n, motion)) == unmoved


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 50)
    monkeypatch.setattr(growth, "BATCH", 7)
    assert count(13, "free") == PUBLISHED[13][0]


@pytest.mark.parametrize("kind", KINDS)
def test_progress_rises_from_0_to_1(kind):
    done = [progress.done for progress in search_count(16, kind)]
    assert done == sorted(done)
    assert 0 <= done[0] < 0.1 < 0.9 < done[-1] <= 1


def test_a_stopped_count_claims_nothing():
    outcome = solve(search_count(limits.COUNTED_DEGREE["square"]["free"]), time_limit=1e-9)
    assert isinstance(outcome, Stopped)
    assert outcome.best is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_bad_degree_is_refused_at_the_call(kind):
    most = limits.COUNTED_DEGREE["square"][kind]
    assert counted_degree(most, kind) == most
    for n in (0, most + 1, 2.5, "5", True):
        with pytest.raises(InputError, match=f"{kind} polyominoes to count .* from 1 to {most}"):
            search_count(n, kind)


def test_a_bad_kind_is_refused_at_the_call():
    with pytest.raises(InputError, match="free, one-sided, fixed"):
        search_count(5, "round")
