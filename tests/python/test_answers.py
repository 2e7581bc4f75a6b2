"""An answer is read as it was meant, or refused with its line."""

import json

import pytest

from fourfold import InputError
from fourfold.formats.claims import claims_none
from fourfold.maps.answers.colors import read_colors
from fourfold.maps.regions import Map
from fourfold.polyforms.answers import read_shapes
from fourfold.squares.answers import read_claim
from fourfold.tiling.answers import read_patches


def map_of(names=("",) * 4, ids=("",) * 4):
    return Map([[]] * 4, None, names=tuple(names), ids=tuple(ids))


def features(*rows):
    listed = [{"type": "Feature", "properties": {"NAME": n, "color": c}} for n, c in rows]
    return '{"features": [\n' + ",\n".join(map(json.dumps, listed)) + "]}"


PLAIN, DIMACS, SHUFFLED = map_of(), map_of("1234", "1234"), map_of("2143", "2143")
STATES = map_of(["Texas", "New York", "São Paulo", "=A, B"], ["48", "06", "01", "72"])
TWINS = map_of(["Lee", "Polk", "Lee", "Clay"], ["a", "b", "c", "d"])


@pytest.mark.parametrize(
    ("regions", "text", "colors"),
    [
        (STATES, 'index,id,name,color\n3,72,"\'=A, B",3\n1,6,New York,1\n0,48,Texas,0', "0 1 _ 3"),
        (STATES, "name,color\nsão paulo,red\nTexas,red", "red _ red _"),
        (STATES, "color;GEOID;area\n1;1;5,5\n2;6;7", "_ 2 1 _"),
        (STATES, ",name,color\n0,New York,1\n1,Texas,2", "2 1 _ _"),
        (STATES, "New York: light blue\nTexas = red", "red lightblue _ _"),
        (STATES, "state color\nNew York red", "_ red _ _"),
        (STATES, "New York: red", "_ red _ _"),
        (STATES, json.dumps({"São Paulo": "red", "=A, B": "blue"}), "_ _ red blue"),
        (STATES, "{'New York': 1,\n 'Texas': None}", "_ 1 _ _"),
        (STATES, "{0: 0, 1: 1, 3: 3, 2: np.int64(2)}", "0 1 2 3"),
        (STATES, ",0\nNew York,1\nTexas,2", "2 1 _ _"),
        (STATES, features(("New York", 1), ("Texas", 2)), "2 1 _ _"),
        (TWINS, "name,color\nLee,0\nPolk,1\nLee,2\nClay,3", "0 1 2 3"),
        (TWINS, "id,name,color\nc,Lee,2\na,Lee,0", "0 _ 2 _"),
        (DIMACS, "3: r\n1: g", "g _ r _"),
        (DIMACS, "index,color\n3,r\n1,g", "_ g _ r"),
        (DIMACS, "node,color\n3,r\n0,g", "g _ _ r"),
        (SHUFFLED, "id,color\n1,a\n2,b\n3,c\n4,d", "b a d c"),
        (PLAIN, "index,id,name,color\n2,,,1\n1,,,\n0,,,0", "0 _ 1 _"),
        (PLAIN, "3: red\n0: blue\n1:", "blue _ _ red"),
        (PLAIN, "Region 4 -> red\nRegion 2 -> blue", "_ blue _ red"),
        (PLAIN, "1. red\n2) blue\n3 - red", "red blue red _"),
        (PLAIN, "1 0\n0 1\n3 2\n2 3", "1 0 3 2"),
        (PLAIN, "light blue,\ndark red,", "lightblue darkred _ _"),
        (PLAIN, "1231", "1 2 3 1"),
        (PLAIN, "#f00 #FF0000", "#ff0000 #ff0000 _ _"),
        (PLAIN, "1.000000000000000000e+00\n-1.0e+00\n0.000000000000000000e+00", "1 _ 0 _"),
        (PLAIN, '"","x"\n"1",2\n"2",NA\n"3",1\n"4",2', "2 _ 1 2"),
        (PLAIN, '"x"\n2\n0\n1\n2', "2 0 1 2"),
        (PLAIN, ",0\n0,2\n1,0\n2,1\n3,2", "2 0 1 2"),
        (PLAIN, "# Ada Lovelace\n\n0\n1", "0 1 _ _"),
        (PLAIN, "?- [map].\ntrue.\n?- go([a], C).\nC = [r, g,\n r, b] ;\nfalse.\n?-", "r g r b"),
        (PLAIN, "GNU Prolog\n| ?- go(C). C = [2-r,1-g] ?\n\n(1 ms) yes", "g r _ _"),
    ],
)
def test_colors_reach_their_regions(regions, text, colors):
    assert [color or "_" for color in read_colors(text, regions)] == colors.split()


@pytest.mark.parametrize(
    ("regions", "text", "line"),
    [
        (STATES, "name,color\nTexas,1\nTexsa,2", 3),
        (STATES, "id,color\n1,1\n3,2", 3),
        (STATES, "Texas: 1\ntexas: 2", 2),
        (STATES, '{"Texas": 1,\n"Texas": 2}', 2),
        (STATES, "index,name,color\n1,Texas,1", 2),
        (STATES, "name,color\nTexas,1,2", 2),
        (STATES, "code,color\nTX,1\nNY,2", 2),
        (STATES, features(("Texas", 1), ("Ohio", 2)), 3),
        (TWINS, "name,color\nClay,0\nLee,1\nLee,2\nPolk,3", 3),
        (SHUFFLED, "1: a\n2: b\n3: c\n4: d", 1),
        (PLAIN, "0: red\n1: red\n9: blue", 3),
        (PLAIN, "0: red\nblue", 2),
        (PLAIN, "0 1\n2 3", 1),
        (PLAIN, "123", 1),
        (PLAIN, "12\n31", 1),
        (PLAIN, "red\n#ff0000", 2),
        (PLAIN, "red\nr", 2),
        (PLAIN, "# Ada\n1\n1.5", 3),
        (PLAIN, "?- a(C).\nC = [r].\n?- b(C).\nC = [g].", 4),
        (PLAIN, "?- a(C).\nC = [r] ;\nC = [g].", 2),
    ],
)
def test_doubtful_colors_are_refused(regions, text, line):
    with pytest.raises(InputError, match=f"^line {line}:"):
        read_colors(text, regions)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("x,y\n10,20", ()),
        ('"","y","x","size"\n"1",20,10,5', ((5, 5),)),
        ("# Ada\nEmpty square found at 10, 20.", ()),
        ("The top-left corner is (10, 20)", ()),
        ("?- square(5, X, Y).\nX = 10,\nY = 20 ?\nyes", ()),
        ('{"x": 10, "y": 20, "k": 5}', ((5, 5),)),
        ('{"X": 10, "Y": 20, "size": 5}', ((5, 5),)),
        ("{'x': 10, 'y': 20, 'side': 5}", ((5, 5),)),
        ("10 20 k=5", ((5, 5),)),
        ("A square of side 5 at (10, 20)", ((5, 5),)),
        ("5x5, from bottom right (15, 25) to top left (10, 20)", ((5, 5),)),
        ("Rectangle(x=10, y=20, width=5, height=Fraction(1, 2))", ((5, 0.5),)),
    ],
)
def test_squares(text, sizes):
    assert read_claim(text)[:3] == (10, 20, sizes)


@pytest.mark.parametrize(
    "text",
    [
        "bottom-right corner (115, 115)",
        "center (110, 110)",
        "centre: x=110, y=110",
        "No empty square at (0,0); found one at (20,20)",
        "Empty square not found at (0, 0)",
        "corner (20, 20), size (30, 30)",
        "5 × 5 from (0, 0) to (9, 9)",
        "at 10,5 20,5",
        "x,y\n1,2\n3,4",
        '{"x": 1, "y": 2, "k": 5, "width": 6}',
        '{"x": 1, "y": 2, "anchor": "center"}',
    ],
)
def test_doubtful_squares_are_refused(text):
    with pytest.raises(InputError, match=r"^line 1:"):
        read_claim(text)


def test_a_claim_of_none_says_nothing_else():
    assert claims_none("# Ada\nThere is no empty 20 x 20 square in the window.")
    assert claims_none('{"x": 0, "y": 0, "status": "impossible"}')
    assert not claims_none("No coloring with 3 colors, but with 4:\n0 1 2 3")
    assert not claims_none("No tiling was found at first.\naa")


@pytest.mark.parametrize(
    "text",
    [
        "?- poly(2,P). P = [[0,0],[0,1]] ;\nP = [[0,0],[1,0]].",
        "?- poly([[5,5]], 'a.pl', P). P = [[0,0],[0,1]] ;\nP = [[0,0],[1,0]].",
        "(0,0) (0,1)\n[0, 0], [1, 0]",
        "Shape 1: [[0,0],[0,1]]\nShape 2: (0,0) (1,0)",
        "#1 [[0,0],[0,1]]\n2. [[0,0],[1,0]] % wide",
    ],
)
def test_shapes(text):
    assert [entry[:2] for entry in read_shapes(text)] == [
        (1, [(0, 0), (0, 1)]),
        (2, [(0, 0), (1, 0)]),
    ]


@pytest.mark.parametrize("text", ["(0,0)\n(0,1)", "(0,0), (0,1),\n(0,2), (0,3)"])
def test_pairs_without_brackets_keep_to_one_line(text):
    with pytest.raises(InputError, match=r"^line 1:"):
        read_shapes(text)


@pytest.mark.parametrize(
    "text", ["1 1 2\n3   2\n3 4 4", " 1  1 20\n 3    20\n 3  4  4", "1 1 2\n3  2\n3 4 4"]
)
def test_a_blank_is_a_hole(text):
    ring = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    pieces = [{*patch.cells} for patch in read_patches(text, ring)]
    assert pieces == [{(0, 0), (1, 0)}, {(2, 0), (2, 1)}, {(0, 1), (0, 2)}, {(1, 2), (2, 2)}]
