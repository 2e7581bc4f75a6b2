"""What every suite shares."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "fourfold", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("fourfold")


@pytest.fixture(scope="session")
def built_site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site, built from today's source into a folder that no other build will touch."""
    from web.build.site import build_site  # Not at the top: this file also runs in Pyodide.

    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
