"""How the page's Python, which has no disk, gets a file of the site. The worker fills this in."""

from collections.abc import Callable

download: Callable[[str], bytes | None] | None = None
