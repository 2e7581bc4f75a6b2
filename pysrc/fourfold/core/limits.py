"""Every limit on the size of input, in one place."""

FILE_BYTES = 512 * 2**20
LINK_LENGTH = 1_000_000  # characters: Firefox takes little more
LINK_BYTES = 64 * 2**20  # once inflated
NESTING = 64  # of JSON arrays and objects
DIGITS = 100  # of a number, on each side of its decimal point
POINTS = 10_000_000
LINES = 25_000_000  # of a table of points or a tile list, blank ones included
SITES = 500_000
REGIONS = 1_000_000
CORNERS = FILE_BYTES // 16  # as many as the largest shapefile holds; TopoJSON can reuse its arcs
COLORS = 1_000
LISTED_DEGREE = {"free": 15, "one-sided": 14, "fixed": 14}
CHECKED_DEGREE = {"free": 12, "one-sided": 11, "fixed": 11}
PLACEMENTS = 1_000_000  # that a backtracking method makes before it gives up
COUNTED_DEGREE = {"free": 28, "one-sided": 30, "fixed": 30}
BOARD_CELLS = 10_000
BOARD_SIDE = 1_000
PIECES = 2_000
PIECE_CELLS = 100
TAUGHT_POINTS = 100_000  # the largest scenes whose steps are shown
TAUGHT_REGIONS = 100_000
TAUGHT_DEGREE = 10
RACE_STEPS = 1_000_000
COUNTING_BYTES = 2**30  # of the states that a count of tilings may hold at once
SHEET_SHAPES = 20_000  # some 5 MB of SVG, past which viewers crawl
EXPORTED_SHAPES = 500_000  # some 50 MB, which the page must hold several times over
