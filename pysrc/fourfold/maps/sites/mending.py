"""Make tiles whole again: one piece each, with no hole, and numbered without gaps.

A tile that touches itself at a point encloses something too, so filling
holes also removes pinches.
"""

from collections import Counter, deque
from collections.abc import Iterable

from fourfold.core import Progress, Search
from fourfold.maps.sites.partition import NO_TILE, Partition

TILES_PER_STEP = 64


def mend(
    partition: Partition, homeless: Iterable[int] = (), moved: int | None = None
) -> Search[None]:
    """Make every touched tile whole or empty, and find a tile for each homeless cell.

    The piece with the most cells keeps its tile. In a tie the moved site's piece yields.
    """
    strays = list(homeless)
    for tile in (yield from _in_doubt(partition)):
        pieces = partition.pieces(tile)
        pieces.remove(max(pieces, key=lambda piece: (len(piece), moved not in piece)))
        strays += (site for piece in pieces for site in piece)
        yield Progress("Mending tiles")
    partition.assign(strays, NO_TILE)
    yield from _adopt(partition, strays)
    for tile in (yield from _in_doubt(partition)):
        partition.assign(_enclosed(partition, tile), tile)
        yield Progress("Mending tiles")


def close_gaps(partition: Partition) -> dict[int, int]:
    """Move the last tiles into the numbers of empty ones. Return each one's former number."""
    former: dict[int, int] = {}
    empty = [tile for tile in partition.touched if not partition.shape(tile).outline]
    for gap in sorted(empty, reverse=True):
        last = len(partition) - 1
        if gap != last:
            former[gap] = former.pop(last, last)
            partition.assign(partition.pieces(last)[0], gap)
        partition.drop_last_tile()
    return former


def _in_doubt(partition: Partition) -> Search[list[int]]:
    """The touched tiles that may not be whole."""
    tiles, doubtful = sorted(partition.touched), []
    for start in range(0, len(tiles), TILES_PER_STEP):
        batch = tiles[start : start + TILES_PER_STEP]
        doubtful += [tile for tile in batch if not partition.shape(tile).surely_whole]
        yield Progress("Tracing tiles", start / len(tiles))
    return doubtful


def _adopt(partition: Partition, strays: list[int]) -> Search[None]:
    """From the outside in, give each stray cell to the tile that holds most of its sides."""
    tile_of, waiting = partition.tile_of, deque(strays)
    while waiting:
        site = waiting.popleft()
        beside = partition.beside(site)
        votes = Counter(tile_of[other] for other in beside if tile_of[other] != NO_TILE)
        if votes and tile_of[site] == NO_TILE:
            partition.assign([site], max(sorted(votes), key=votes.__getitem__))
            waiting += sorted(other for other in beside if tile_of[other] == NO_TILE)
            yield Progress("Mending tiles")


def _enclosed(partition: Partition, tile: int) -> list[int]:
    """The cells that cannot reach a wall without crossing the tile.

    A flood from each cell beside the tile ends as soon as it is plainly free:
    at a wall, at a free cell, or past the tile's bounding box.
    """
    cells, tile_of, rim = partition.cells, partition.tile_of, partition.rim(tile)
    if not rim:  # it was itself enclosed, and is gone
        return []
    xs, ys = zip(*(corner for site in rim for corner in cells[site].corners), strict=True)
    x0, y0, x1, y1 = min(xs), min(ys), max(xs), max(ys)
    free: set[int] = set()
    enclosed: set[int] = set()

    def is_free(site: int) -> bool:
        across, corners = cells[site]
        in_box = all(x0 <= x <= x1 and y0 <= y <= y1 for x, y in corners)
        return site in free or min(across) < 0 or not in_box

    for start in (other for site in rim for other in partition.beside(site)):
        if tile_of[start] != tile and start not in enclosed:
            flood, front = {start}, [start]
            while front and not is_free(front[-1]):
                beside = partition.beside(front.pop())
                fresh = [other for other in beside if tile_of[other] != tile and other not in flood]
                flood.update(fresh)
                front += fresh
            (free if front else enclosed).update(flood)
    return sorted(enclosed)
