"""Stands in the page for `service/programs.py`, through which all homework is reached.

The first `import` of it fetches the assignments, the examiner and the real module, and steps aside.
"""

import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from fourfold.formats.files import read_asset

ZipFile(BytesIO(read_asset("homework.zip"))).extractall(Path(__file__).parents[2])
sys.path_importer_cache.clear()  # `invalidate_caches` would import what the page leaves out.
del sys.modules[__name__]
import_module(__name__)
