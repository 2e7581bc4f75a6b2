"""A smoke test in Firefox, where it is installed. The steps are in firefox.ts."""

import shutil
from pathlib import Path

import pytest

from firefox import FIREFOX
from hosting import static_host
from web.build.javascript import run_script


@pytest.mark.skipif(FIREFOX is None, reason="Firefox is not installed")
def test_the_page_works_in_firefox(built_site, tmp_path):
    site = shutil.copytree(built_site, tmp_path / "site")
    [release] = site.glob("fourfold-*/")
    with static_host(site) as url:
        run_script(Path(__file__).with_name("firefox.ts"), FIREFOX, url, release)
