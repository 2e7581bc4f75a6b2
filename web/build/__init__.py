"""The steps behind build.py. They use the standard library alone."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Fourfold needs Python 3.11 or newer.")
