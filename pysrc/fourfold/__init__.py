"""Empty squares, four-colored maps and polyominoes.

The names in `__all__` are the public API. Everything in the submodules may change.
They are imported on first use, so that the command and the page load only what they run.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fourfold.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        public = import_module("fourfold.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'fourfold' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))
