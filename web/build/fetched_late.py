"""Stands in the page for a package that the first answer does not need, under that package's name.

The first `import` of it runs this, which fetches the real one from the site and steps aside.
"""

import sys
from importlib import import_module
from pathlib import Path

from fourfold.formats.files import read_asset

archive = Path(__file__).with_suffix(".zip")
archive.write_bytes(read_asset(archive.name))
sys.path.insert(0, str(archive))
del sys.modules[__name__]
import_module(__name__)
