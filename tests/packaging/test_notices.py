"""The site credits what it ships."""

SHIPPED = """Pyodide Python numpy preact Emscripten musl LLVM libffi expat libmpdec zlib bzip2
Zstandard liblzma SQLite mimalloc HACL us-atlas world-atlas Census naturalearthdata"""


def test_the_notices_name_all_that_is_shipped(built_site):
    [path] = built_site.glob("*/licenses.txt")
    notices = path.read_text(encoding="utf-8")
    assert [name for name in SHIPPED.split() if name not in notices] == []
