"""Every limit on the size of input, in one place."""

FILE_BYTES = 512 * 2**20
GEOPACKAGE_GROWTH = 16  # times its own size, that its tables and views may give
GEOPACKAGE_SECONDS = 2  # of the processor for its SQL, and one more for each MB
LINK_LENGTH = 1_000_000  # characters: Firefox takes little more
LINK_BYTES = 64 * 2**20  # once inflated
NESTING = 64  # of JSON arrays and objects
DIGITS = 100  # of a number, on each side of its decimal point
POINTS = 10_000_000
LINES = 25_000_000  # of a table of points or a tile list, blank ones included
EDGE_LINES = 10_000_000  # of an edge list: a planar map's borders, each twice, take 6,000,000
ANSWER_LINES = 3_000_000  # of a typed answer, or of earlier colors
KEPT_VALUES = 100_000  # of a points file's other columns, in the Empty square tab
SITES = 500_000
REGIONS = 1_000_000
CORNERS = FILE_BYTES // 16  # as many as the largest shapefile holds; TopoJSON can reuse its arcs
OUTLINE_CORNERS = 1_000_000  # of the polygons that an answer must stay within
OUTLINE_CROSSINGS = 200_000  # of their edges with each other
COLORS = 1_000
LISTED_DEGREE = {
    "square": {"free": 15, "one-sided": 14, "fixed": 14},
    "hex": {"free": 12, "one-sided": 12, "fixed": 11},
    "triangle": {"free": 17, "one-sided": 17, "fixed": 16},
    "cube": {"free": 10, "one-sided": 10, "fixed": 9},
    "king": {"free": 10, "one-sided": 10, "fixed": 9},
}
CHECKED_DEGREE = {
    "square": {"free": 12, "one-sided": 11, "fixed": 11},
    "hex": {"free": 9, "one-sided": 9, "fixed": 9},
    "triangle": {"free": 13, "one-sided": 13, "fixed": 13},
    "cube": {"free": 8, "one-sided": 8, "fixed": 8},
    "king": {"free": 8, "one-sided": 8, "fixed": 8},
}
PLACEMENTS = 1_000_000  # that a backtracking method makes before it gives up
COUNTED_DEGREE = {
    "square": {"free": 28, "one-sided": 30, "fixed": 30},
    "hex": {"free": 15, "one-sided": 15, "fixed": 15},
    "triangle": {"free": 21, "one-sided": 21, "fixed": 21},
    "cube": {"free": 13, "one-sided": 13, "fixed": 13},
    "king": {"free": 13, "one-sided": 13, "fixed": 13},
}
PUZZLE_BYTES = 16 * 2**20
BOARD_CELLS = 10_000
BOARD_SIDE = 1_000
BOX_SIDE = 100  # of a board of cubes
CHALLENGE_CELLS = 400
SHEET_TILINGS = 5_000
CHALLENGES = 500  # made at once
SHEET_CELLS = 250_000  # of all the tilings on a sheet, or all the pieces to cut
PIECES = 2_000
PIECE_CELLS = 100
TAUGHT_POINTS = 100_000  # the largest scenes whose steps are shown
TAUGHT_REGIONS = 100_000
TAUGHT_DEGREE = {"square": 10, "hex": 8, "triangle": 12, "cube": 7, "king": 7}
RACE_STEPS = 1_000_000
COUNTING_BYTES = 2**30  # of the states that a count of tilings may hold at once
SHEET_SHAPES = 20_000  # some 5 MB of SVG, past which viewers crawl
SHEET_SOLIDS = 7_000  # since a polycube is a path for each face
EXPORTED_SHAPES = 500_000  # some 50 MB, which the page must hold several times over
