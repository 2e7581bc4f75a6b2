"""The one record that a problem gives to the page, the command and the scene files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from click import Command

    from fourfold.core.assignment import Assignment
    from fourfold.core.lesson import Lesson
    from fourfold.core.running import Search
    from fourfold.core.scene import Scene
    from fourfold.core.verdict import Verdict
    from fourfold.core.workspace import Workspace
    from fourfold.terminal.output import Output, Report

S = TypeVar("S", bound="Scene")
W = TypeVar("W", bound="Workspace[Any, Any]")


@dataclass(frozen=True)
class Problem(Generic[S, W]):
    """Each part is a function, so that its code is loaded only when it is wanted."""

    name: str  # the type of its scenes
    title: str
    scene: Callable[[], type[S]]
    example: Callable[[], S]
    workspace: Callable[[], type[W]]
    lesson: Callable[[W, str], "Search[Lesson]"]  # for a method, on the scene in view
    grade: Callable[[W, str | S], "Search[Verdict]"]  # a typed answer, or what a scene shows
    report: Callable[["Output", S, bool], "Report"]  # for `fourfold run`, with or without --trace
    commands: Mapping[str, Callable[[], "Command"]]
    checks: Mapping[str, Callable[[], "Command"]]
    offer: Callable[[S], Any] | None = None  # what it hands to another tab, or a search for that
    accept: Callable[[Any, S], "S | Search[S]"] | None = None  # its scene, once handed that
    assignments: Mapping[str, Callable[[], "Assignment[S]"]] = field(default_factory=dict)


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):  # tools that inspect a module must not load it
            raise AttributeError(attribute)
        return getattr(import_module(self._name), attribute)


def on_first_use(package: str, names: str) -> list[Any]:
    """Stand-ins for a package's modules. Each is imported when something is taken from it."""
    return [_LazyModule(f"{package}.{name}") for name in names.split()]
