"""What a visitor sees while Python loads, and when it cannot."""

import shutil

import pytest
from playwright.sync_api import expect

from hosting import static_host
from patience import python_ms

PARTS = ("pyodide.asm.wasm", "stdlib.zip", "numpy.bin", "fourfold.bin")


def test_progress_is_the_share_of_bytes_that_have_come(visit, built_site):
    sizes = {name: next(built_site.glob(f"*/{name}")).stat().st_size for name in PARTS}
    user, held = visit(cold=True), []
    user.page.context.route("**/numpy.bin", lambda route: held.append(route))
    user.page.reload()
    total = sum(sizes.values())
    share = (total - sizes["numpy.bin"]) / total
    bar = user.page.get_by_role("progressbar", name="Loading Python")
    expect(bar).to_have_js_property("value", share, timeout=python_ms())
    held[0].continue_()
    user.wait()
    expect(bar).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "stand_in", "reason"),
    [
        ("numpy.bin", None, "Could not download numpy.bin (the server answered 404)"),
        ("pyodide.asm.js", None, "Could not download pyodide.asm.js"),
        ("worker.js", None, "Could not download the worker"),
        ("stdlib.zip", b"Sign in to this network", "arrived damaged"),
    ],
)
def test_a_failed_load_says_why_and_can_be_tried_again(
    visit, built_site, tmp_path, name, stand_in, reason
):
    site = shutil.copytree(built_site, tmp_path / "site")
    [path] = site.glob(f"*/{name}")
    contents = path.read_bytes()
    path.unlink()
    if stand_in:
        path.write_bytes(stand_in)
    with static_host(site) as url:
        user = visit(url, wait=False)
        expect(user.page.get_by_role("alert")).to_contain_text(reason, timeout=python_ms())
        path.write_bytes(contents)
        user.press("Try again")
        assert "square" in user.status
