"""Hatchling runs this while it makes a wheel, and it puts a freshly built page inside."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from web.build.site import build_site
        from web.build.tools import BuildError

        self.page = TemporaryDirectory()  # Kept on self, so it lasts until the wheel is written.
        try:
            build_site(Path(self.page.name))
        except BuildError as error:
            sys.exit(str(error))
        build_data["force_include"][self.page.name] = "fourfold/page"
