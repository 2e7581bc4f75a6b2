"""Programs as students write them, right and wrong. Most are one template with a change or two."""

SQUARE = """
def isEmpty(ptList, nw, se):
    for p in ptList:
        if nw[0] < p[0] < se[0] and nw[1] < p[1] < se[1]:
            return False
    return True

def findSquare(ptList, k):
    lefts = [0] + [p[0] for p in ptList]
    tops = [0] + [p[1] for p in ptList]
    for x in lefts:
        for y in tops:
            if x + k <= 500 and y + k <= 500 and isEmpty(ptList, [x, y], [x + k, y + k]):
                return [x, y]
    return None
"""
LEFTS, TOPS = "[0] + [p[0] for p in ptList]", "[0] + [p[1] for p in ptList]"

COLOR = """
def solve(tiles, i):
    if i == len(tiles):
        return True
    tile = tiles[i]
    for color in range(4):
        if all(other.color != color for other in tile.neighbors):
            tile.color = color
            if solve(tiles, i + 1):
                return True
    tile.color = None
    return False

def fourcolor(m):
    solve(m.tiles, 0)
"""
START = "solve(m.tiles, 0)"
MOST = "solve(sorted(m.tiles, key=lambda t: -len(t.neighbors)), 0)"

GREEDY = """
def taken(tile):
    return {other.color for other in tile.neighbors} - {None}

def smallest_last(tiles):
    left, order = list(tiles), []
    while left:
        order.append(min(left, key=lambda t: sum(n in left for n in t.neighbors)))
        left.remove(order[-1])
    return order[::-1]

def fourcolor(m):
    left = list(m.tiles)
    while left:
        tile = left[0]
        left.remove(tile)
        tile.color = min({0, 1, 2, 3} - taken(tile), default=None)
"""
DSATUR = "max(left, key=lambda t: (len(taken(t)), len(t.neighbors)))"

METHOD = """
class Tile:
    def __init__(self, number, polygon):
        self.tries = 0

    def fits(self, color):
        self.tries += 1
        return all(other.color != color for other in self.neighbors)

class Map:
    def __init__(self, path):
        self.tiles = open(path).readlines()

    def fourcolor(self, i=0):
        if i == len(self.tiles):
            return True
        for color in range(4):
            if self.tiles[i].fits(color):
                self.tiles[i].color = color
                if self.fourcolor(i + 1):
                    return True
                self.tiles[i].color = None
"""


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def square(*changes):
    return edited(SQUARE, *changes)


def color(*changes):
    return edited(COLOR, *changes)


RIGHT = {
    "square": {
        "flush": SQUARE,
        "tuple of floats": square("return [x, y]", "return (float(x), y)"),
        "sorts": square("    lefts =", "    ptList.sort()\n    lefts ="),
        "one and zero": square("False", "0", "True", "1"),
        "from the far walls": square(
            *(LEFTS, "[500 - k] + [p[0] - k for p in ptList]"),
            *(TOPS, "[500 - k] + [p[1] - k for p in ptList]"),
            *("x + k <= 500 and y + k <= 500", "min(x, y) >= 0"),
        ),
        "JES": square("return [x, y]", "printNow(x); return [x, y]", "True", "true")
        + "picture = makeEmptyPicture(500, 500)\naddRect(picture, 0, 0, 9, 9, red)\n"
        + "findSquare(open(pickAFile()).readlines(), requestInteger('k?'))\nshow(picture)\n",
    },
    "color": {
        "index": COLOR,
        "most neighbors": color(START, MOST),
        "backwards": color(START, "m.tiles.reverse(); " + START),
        "floats": color("range(4)", "(3.0, 2.0, 1.0, 0.0)"),
        "left to right": color(START, "solve(sorted(m.tiles, key=lambda t: min(t.polygon)), 0)"),
        "method": METHOD,
        "method and empty function": METHOD + "def fourcolor(m): pass\n",
    },
}
EVERY_POSITION = square(LEFTS, "range(501 - k)", TOPS, "range(501 - k)")

WRONG = {
    "square": {
        "no left wall": square(LEFTS, LEFTS[6:]),
        "no top wall": square(TOPS, TOPS[6:]),
        "walls at 1": square("[0] + ", "[1] + "),
        "short of the right": square("x + k <= 500", "x + k < 500"),
        "short of the bottom": square("y + k <= 500", "y + k < 500"),
        "past the right": square("x + k <= 500", "x + k <= 501"),
        "past the bottom": square("y + k <= 500", "y + k <= 501"),
        "past the left": square(LEFTS, LEFTS + " + [-1]"),
        "closed left": square("nw[0] < p", "nw[0] <= p"),
        "closed top": square("nw[1] < p", "nw[1] <= p"),
        "closed right": square("< se[0]", "<= se[0]"),
        "closed bottom": square("< se[1]", "<= se[1]"),
        "or": square("se[0] and", "se[0] or"),
        "first point only": square("False\n    return", "False\n        break\n    return"),
        "skips the last point": square("for p in ptList:", "for p in ptList[:-1]:"),
        "swapped": square("return [x, y]", "return [y, x]"),
        "tops from x": square(TOPS, LEFTS),
        "one point for both": square("for y in tops", "for y in [0, tops[lefts.index(x)]]"),
        "skips the first candidate": square("in ptList]", "in ptList[1:]]"),
        "skips the last candidate": square("in ptList]", "in ptList[:-1]]"),
        "steps of ten": square(LEFTS, "range(0, 500, 10)", TOPS, "range(0, 500, 10)"),
        "a step past the points": square("[p[0] for", "[p[0] + 1 for"),
        "square too small": square("[x + k, y + k]", "[x + k - 1, y + k - 1]"),
        "square too large": square("[x + k, y + k]", "[x + k + 1, y + k + 1]"),
        "none without points": square("    lefts =", "    if not ptList: return\n    lefts ="),
        "never none": square("return None", "return [0, 0]"),
        "false for none": square("return None", "return False"),
        "constant": square("    lefts =", "    return [0, 0]\n    lefts ="),
        "prints": square("return [x, y]", "return print([x, y])"),
        "adds a point": square("    lefts =", "    ptList.append([0, 0])\n    lefts ="),
    },
    "color": {
        "five colors": color("range(4)", "range(5)"),
        "five colors, most neighbors": color("range(4)", "range(5)", START, MOST),
        "three colors": color("range(4)", "range(3)"),
        "from one": color("range(4)", "range(1, 5)"),
        "names": color("range(4)", "'rgby'"),
        "no undo": color("    tile.color = None\n", ""),
        "no undo, most neighbors": color("    tile.color = None\n", "", START, MOST),
        "skips the last": color("len(tiles):", "len(tiles) - 1:"),
        "skips a neighbor": color("in tile.neighbors", "in tile.neighbors[1:]"),
        "skips islands": color(START, "solve([t for t in m.tiles if t.neighbors], 0)"),
        "one piece": color(
            START,
            "s = m.tiles[:1]\n    for t in s: s += [n for n in t.neighbors if n not in s]\n"
            "    solve(s, 0)",
        ),
        "cuts borders": color(START, START + "\n    for t in m.tiles: t.neighbors.clear()"),
        "remembers": color(
            "fourcolor(m)", "fourcolor(m, s=[])", START, "s or solve(m.tiles, 0); s.append(1)"
        ),
        "greedy": GREEDY,
        "largest first": edited(GREEDY, "left[0]", "max(left, key=lambda t: len(t.neighbors))"),
        "smallest last": edited(GREEDY, "list(m.tiles)", "smallest_last(m.tiles)"),
        "DSATUR": edited(GREEDY, "left[0]", DSATUR),
        "DSATUR by index": edited(GREEDY, "left[0]", "max(left, key=lambda t: len(taken(t)))"),
        "DSATUR, least used color": edited(
            GREEDY,
            *("left[0]", DSATUR),
            *("default=None", "key=[t.color for t in m.tiles].count, default=None"),
        ),
    },
}
