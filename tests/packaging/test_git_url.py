"""`pip install git+...`, which builds the page from nothing in a fresh clone."""

import shutil

import pytest

from web.build.paths import ROOT

pytestmark = pytest.mark.skipif(
    not (ROOT / ".git").exists() or not shutil.which("git"), reason="needs a git checkout"
)


def test_the_last_commit_installs_with_its_page(new_installation, tmp_path):
    installation = new_installation()
    result = installation.install(f"git+{ROOT.as_uri()}")
    assert result.returncode == 0, result.stderr
    assert installation.run("site", tmp_path).returncode == 0
    assert list(tmp_path.glob("fourfold-*/pyodide.asm.wasm"))


def test_building_without_node_says_what_is_missing(new_installation):
    installation = new_installation()
    result = installation.install(ROOT, env=installation.bare)
    assert result.returncode != 0
    assert "needs Node.js" in result.stdout + result.stderr
