"""Source that takes the place of others' modules in the page, where theirs is slow to start.

A student's program gets none of these.
"""

import ast
import zipfile
from pathlib import Path

from web.build.bytecode import STOCK_LIBRARY
from web.build.files import Files
from web.build.tools import BuildError

# The page's Python awaits nothing and installs no wheels. This is all that Pyodide's start asks.
PYODIDE = {
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": b"""
class Folder:
    def __str__(self): return "/packages"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
}

SUBMODULES_ON_FIRST_USE = b"""
from importlib import import_module, util
def __getattr__(name):
    if not util.find_spec(f"{__name__}.{name}"):
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
"""

NAMES_ON_FIRST_USE = """
from . import lib
def __getattr__(name, otherwise=__getattr__, homes={homes}):
    if name not in homes:
        return otherwise(name)
    module = __import__(homes[name], globals(), fromlist=[name], level=1)
    return globals().setdefault(name, getattr(module, name))
"""


def stand_ins(numpy: Path) -> Files:
    return PYODIDE | {
        "dataclasses.py": _dataclasses(),
        "numpy/__init__.py": _numpy((numpy / "__init__.py").read_text("utf-8")),
        "numpy/lib/__init__.py": SUBMODULES_ON_FIRST_USE,
    }


def _dataclasses() -> bytes:
    """It would compile each class's methods at every start, and make up a docstring for it."""
    with zipfile.ZipFile(STOCK_LIBRARY) as library:
        source = library.read("dataclasses.py")
    for old, new in (
        (b"exec(txt,", b"exec(__import__('sitecustomize').compiled(txt),"),
        (b"if not getattr(cls, '__doc__'):", b"if False:"),
    ):
        if old not in source:
            raise BuildError("dataclasses.py has changed: see web/build/standins.py")
        source = source.replace(old, new)
    return source


def _numpy(source: str) -> bytes:
    """numpy's top module, but each function of numpy.lib is imported when it is first used."""
    homes: dict[str, str] = {}

    class Postpone(ast.NodeTransformer):
        def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
            module = node.module or node.names[0].name
            if not module.startswith(("lib", "matrixlib")):
                return node
            homes.update({each.name: module for each in node.names if module != "lib"})
            return ast.Pass()

        def visit_Assign(self, node: ast.Assign) -> ast.AST:
            return ast.Pass() if ast.unparse(node.targets[0]) == "__all__" else node

    rest = ast.unparse(Postpone().visit(ast.parse(source)))
    homes |= dict.fromkeys(("packbits", "unpackbits"), "_core.multiarray")  # lib passes them on
    return (rest + NAMES_ON_FIRST_USE.format(homes=homes)).encode()
