"""What the page does without. Patterns match whole paths, and `*` crosses folders."""

_UNUSED_MODULES = """
    __hello__ __phello__ _markupbase _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile
    cmd compileall configparser dbm difflib doctest email filecmp fileinput ftplib getopt getpass
    http imaplib mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools
    plistlib poplib profile pstats pty pyclbr pydoc rlcompleter sched shelve smtplib socketserver
    symtable tabnanny tarfile this timeit tomllib trace tty unittest wave wsgiref xmlrpc
    zipapp zoneinfo
"""
STDLIB_LEFT_OUT = [
    *(name + ending for name in _UNUSED_MODULES.split() for ending in (".pyc", "/*")),
    "site-packages/*",
]

_UNUSED_NUMPY = "_pyinstaller core ctypeslib doc f2py fft linalg polynomial random testing"
NUMPY_LEFT_OUT = [
    *(f"{name}/*" for name in _UNUSED_NUMPY.split()),
    *("tests/*", "*/tests/*", "*_tests.*.so", "conftest.py", "_core/_simd.*"),
    *("_core/include/*", "_core/lib/*", "*.pxd", "*.pyi"),
]

# numpy imports these on start-up. Two only attach documentation, and the third is slow to load.
NUMPY_STAND_INS = {
    "_core/_add_newdocs.py": b"",
    "_core/_add_newdocs_scalars.py": b"",
    "linalg.py": b"eigvals = inv = lstsq = matrix_power = None",
}

CHARDET_LEFT_OUT = ["__main__.py", "cli.py", "evaluation.py", "*.yaml"]

_CLASS_GRADING = "gradebook handins layouts marking prolog report roster sandbox submission"
FOURFOLD_LEFT_OUT = [
    *("cli/*", "terminal/*", "*/command.py", "*/command/*", "page/*", "__main__.py"),
    *(f"grading/{name}.py" for name in _CLASS_GRADING.split()),
]
