"""The commands that the README and the manual show are run as they stand."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from drawn_maps import WHEEL, geojson

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = {
    line
    for page in PAGES
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for line in block.splitlines()
    if re.match("fourfold (?!serve|site)", line)  # those two are tried with the wheel
}


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a Unix shell")
@pytest.mark.parametrize("line", sorted(EXAMPLES))
@pytest.mark.slow
def test_an_example_works(line, tmp_path):
    (tmp_path / "points.txt").write_text("10 10\n30 20\n")
    (tmp_path / "counties.geojson").write_text(geojson(WHEEL))
    if "counties.gpkg" in line:
        frame = pytest.importorskip("geopandas").read_file(tmp_path / "counties.geojson")
        frame.to_file(tmp_path / "counties.gpkg", layer="boundaries")
    shutil.copy(ROOT / "node_modules/us-atlas/states-10m.json", tmp_path)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "capture_output": True}
    done = subprocess.run(["sh", "-c", line], **options)
    assert done.returncode == 0, done.stderr


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target, part in re.findall(r"\]\(([\w./-]*)(#[\w-]+)?\)", page.read_text("utf-8")):
            file = page.parent / target if target else page
            assert file.exists(), f"{page.name} links to {target}"
            if part:
                headings = re.findall(r"^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
                assert part[1:] in [heading.replace(" ", "-") for heading in headings], (
                    target + part
                )


@pytest.mark.skipif(sys.platform == "emscripten", reason="its sines differ in the last digit")
def test_the_pictures_are_those_that_the_product_draws():
    pictures = runpy.run_path(str(ROOT / "docs/pictures/draw.py"))["pictures"]()
    assert set(pictures) == set((ROOT / "docs/pictures").glob("*.svg"))
    assert len(pictures) > 10
    stale = [file.name for file, draw in pictures.items() if draw() != file.read_text("utf-8")]
    assert not stale, "run docs/pictures/draw.py"
