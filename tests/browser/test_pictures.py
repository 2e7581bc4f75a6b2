import struct
from xml.etree import ElementTree

import pytest

from user import TABS


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_every_tab_exports_png_and_svg(visit):
    user = visit()
    for tab in TABS:
        user.tab(tab)
        user.unfold("Export")
        svg, png = ElementTree.fromstring(user.download("SVG")), user.download("PNG")
        thrice = [3 * float(svg.get(side)) for side in ("width", "height")]
        assert png_size(png) == pytest.approx(thrice, abs=3)
        assert len(png) > thrice[0] * thrice[1] / 150, "a blank picture packs smaller"


def test_a_huge_gallery_is_scaled_to_fit_a_png(visit):
    user = visit()
    user.tab("Polyominoes")
    user.type("Cells n", 11)
    user.unfold("Export")
    width, height = png_size(user.download("PNG"))
    assert 4000**2 < width * height <= 4096**2
