"""Points files as people save them: the right values, or a message that names the cause."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from fourfold import find_empty_square
from fourfold.core import InputError
from fourfold.formats.points import UnclearColumns, read_points, read_points_file, write_points
from fourfold.formats.points.digits import LongPoints
from fourfold.formats.points.table import BLOCK, Table
from fourfold.geometry.points import as_points, default_window

SPELLINGS = [
    "1.5 2\n-3 40\n",
    "\t\t1.5   2 \n\n-3\t40",
    "1.5\t\t2\n-3\t40",
    "# plot\n1.5 2 # oak\n// elm\n-3 40\n",
    "2\n1.5 2\n-3 40",
    "My plot\n2\n1.5 2\n-3 40",
    "Survey 2024\n\n1.5 2\n-3 40",
    "2024 survey\nx y\n1.5 2\n-3 40",
    "The x and y of trees\n1.5 2\n-3 40",
    "1.5, 2,\n,,\n-3, 40,",
    "1,5 2\n-3 40",
    "1,5\t2\n−3\t40\xa0",
    '"1,5","2"\n"-3","40"',
    "sep=;\nx;y\n1,5;2\n-3;40",
    "Bäume 2024;\n;\nx;y\n1,5;2\n-3;40",
    "1.500000000000000000e+00 2E0\n-3.0 4.000000000000000000e+01",
    "(1.5, 2)\n(-3, 40)",
    "[(1.5, 2), (-3, 40)]",
    "[[ 1.5  2. ]\n [-3.  40. ]]",
    "% facts\npoint(1.5, 2).\npoint(-3, 40). % last",
    "POINT (1.5 2)\nPOINT (-3 40)",
    'id,name,Y,X\n1,"Oak, old",2,1.5\n2,"Elm\n""tall""",40,-3',
    "name,x,y,height\nPlot #1,1.5,2,\nPlot #2,-3,40,7",
    ",x,y\n0,1.5,2\n1,-3,40",
    '"x" "y"\n"1" 1.5 2\n"2" -3 40',
    "y (m) x (m)\n2 1.5\n40 -3",
    "# y x\n2 1.5\n40 -3",
    "y, x\n2 1.5\n40 -3",
    "Northing [m];Easting [m]\n2;1.5\n40;-3",
    "decimalLatitude,decimalLongitude,year\n2,1.5,2020\n40,-3,2021",
    "| y | x |\n|---|---|\n| 2 | 1.5 |\n| 40 | -3 |",
    "```\nid,x,y\n-,m,m\n1,1.5,2\n2,-3,40\n```",
    "oak 1.5 2\nelm -3 40",
    "1.5 2 oak\n-3 40 old elm",
    "[[1.5, 2], [-3, 40]]",
    "```json\n// trees\n[[1.5, 2], [-3, 40]]\n```",
    '[{"lat": 2, "lng": 1.5, "id": 1}, {"lng": "-3", "lat": 40}]',
    '{"x": 1.5, "y": 2}\n{"x": -3, "y": 40}\n',
    '{"y": [2, 40], "x": [1.5, -3]}',
    '{"points": [[1.5, 2], [-3, 40]]}',
    '{"type": "Feature", "geometry": {"type": "MultiPoint", "coordinates": [[1.5,2,9], [-3,40]]}}',
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings(text):
    assert list(read_points(text)) == [(Fraction(3, 2), 2), (-3, 40)]


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("1,234;5", "1.234"),
        ("1,234\t5,5", "1.234"),
        ("1,234\t1,000.5", "1234"),
        ("1.234,5;6", "1234.5"),
        ("1\u202f234,5;6", "1234.5"),
    ],
)
def test_thousands(text, x):
    assert read_points(text)[0][0] == Fraction(x)


@pytest.mark.parametrize("text", ["", " \n\n", "# nothing", "x,y\n", "[]", "0\n"])
def test_no_points(text):
    assert len(read_points(text)) == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n7\n3 4", "line 2: expected two numbers"),
        ("1 2\n3 4\n5 6 7", "line 3"),
        ("1 2\n3 4\nthe end", "line 3.*'the'"),
        ("1 2\nnan 3", "line 2.*finite"),
        ("7 eight\n1 2\n3 4", "line 1.*'eight'"),
        ("seven 8\n1 2\n3 4", "line 1.*title"),
        ("1;2\n3 4\n5 6", "line 1"),
        ("x,y\n,2\n3,4", "line 2: x is missing"),
        ("x,y\nn/a,n/a\n3,4", "line 2"),
        ("x,y\n1,2\n#N/A,4", "line 3"),
        ("x,y\n1,5,2,5", "line 2"),
        ('x,y,name\n1,2,"a\nb"\n3,?,c', "line 4"),
        ("3\n1 2\n3 4", "line 1: 3 looks like a count.*2 points"),
        ("1,234\t5\n6\t7", "line 1.*1234 or 1.234"),
        ("1,5;2\n3.5;4", "line 2.*one decimal mark"),
        ("1 2\n1e-999 0", "line 2.*100 digits"),
        ("1 2\n1e200 0", "line 2.*100 digits"),
        ("(1, 2)\n(3, 4", "line 2"),
        ("name,x,y\noak,1,2\nTotal,1,2", "line 3.*summary"),
        ("just some words", "line 1"),
        ("[[1, 2], [3, true]]", "point 1"),
        ('{"type": "LineString", "coordinates": [[1, 2], [3, 4]]}', "LineString"),
        ("1 2\n" * (BLOCK + 5) + "3 x", f"line {BLOCK + 6}"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read_points(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1 2 3\n4 5 6", ("1", "2", "3")),
        ("a,b,c\n1,2,3", ("a", "b", "c")),
        ("x1,y1,x2,y2\n1,2,3,4", ("x1", "y1", "x2", "y2")),
        ("[[1, 2, 3]]", ("1", "2", "3")),
    ],
)
def test_unclear_columns_can_be_chosen(text, columns):
    with pytest.raises(UnclearColumns, match="--columns X Y") as refusal:
        read_points(text)
    assert refusal.value.columns == columns
    file = read_points_file(text, [columns[2].upper(), "1"])
    assert (file.points[0], file.chosen) == ((3, 1), (columns[2], columns[0]))


def test_notes_say_what_was_skipped():
    assert read_points_file("1 2").notes == ()
    assert read_points_file("Trees\n# old\nid;y;x\n1;2,5;3").notes == (
        "Skipped 1 comment line.",
        "Skipped line 1: 'Trees'.",
        "Took x from column 'x' and y from column 'y'.",
        "Read commas as decimal marks.",
    )


@pytest.mark.parametrize("style", ["", ".18e", ".17g", ".16g", ".15E", ".14f", ".0f", ".40f"])
@pytest.mark.slow
def test_decimals_mean_what_was_typed_and_are_written_back(style):
    rng = random.Random(style)
    values = [rng.uniform(-1, 1) * 10 ** rng.randint(-9, 19) for _ in range(1500)]
    values += [base**power for base in (2.0, 10.0) for power in range(-25, 25)]
    pairs = [(format(value, style), "0") for value in values]
    points = read_points("\n".join(map(" ".join, pairs)))
    assert points == as_points(pairs) == as_points([(Fraction(x), 0) for x, _ in pairs])
    assert [x for x, _ in points] == [Fraction(x) for x, _ in pairs]
    for as_csv in (False, True):
        assert read_points("".join(write_points(points, as_csv))) == points


def test_a_search_among_long_numbers_makes_few_of_them_exact(monkeypatch):
    rng, asked, get = random.Random(1), set(), LongPoints.__getitem__
    points = read_points("".join(f"{rng.random():.18e} {rng.random():.18e}\n" for _ in range(5000)))
    monkeypatch.setattr(LongPoints, "__getitem__", lambda self, i: asked.add(i) or get(self, i))
    assert find_empty_square(points)
    assert points.count_outside(default_window(points)) == 0
    assert 0 < len(asked) < 100


@pytest.mark.slow
def test_damaged_files_are_read_alike_both_ways_or_refused(monkeypatch):
    def outcome(text):
        with suppress(InputError):
            return read_points(text)

    rng, texts = random.Random(1), []
    for _ in range(2000):
        letters = list(rng.choice(SPELLINGS))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(letters))
            letters[place : place + rng.randint(0, 2)] = rng.choice('\n\t ,;."#()[]{}-e019x_²')
        texts.append("".join(letters))
    quick = [outcome(text) for text in texts]
    monkeypatch.setattr(Table, "_quickly", lambda *_: None)
    assert [text for text, points in zip(texts, quick) if outcome(text) != points] == []
