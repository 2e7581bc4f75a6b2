"""What every suite shares."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "fourfold", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("fourfold")

LONGEST_FIRST = ("tests/pyodide", "firefox", "tests/packaging", "tests/browser", "")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Deal the tests to workers by file, long ones first, so that the workers end together.

    All that runs in Firefox goes to one worker, so that only one starts it.
    """

    def group(item: pytest.Item) -> str:
        brand = getattr(item, "callspec", None) and item.callspec.params.get("brand")
        return "firefox" if brand == "firefox" else item.nodeid.partition("::")[0]

    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: [*map(group(item).startswith, LONGEST_FIRST)].index(True))
        for item in items:
            item.add_marker(pytest.mark.xdist_group(group(item)))


@pytest.fixture(scope="session")
def built_site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site, built from today's source into a folder that no other build will touch."""
    from web.build.site import build_site  # Not at the top: this file also runs in Pyodide.

    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
