"""A plain static host that knows nothing of Fourfold, for tests and benchmarks."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path
from threading import Thread

SUB_PATH = "/some/course/"


@contextmanager
def static_host(folder: Path, served: list[Path] | None = None) -> Iterator[str]:
    """Serve the folder on loopback under a sub-path, and give its URL.

    Each file that is asked for is added to `served`.
    """

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            with suppress(ConnectionError):  # The page closed in mid-download.
                super().__init__(*arguments, directory=folder)

        def send_head(self):
            if not self.path.startswith(SUB_PATH):
                return self.send_error(404)
            self.path = "/" + self.path.removeprefix(SUB_PATH)
            if served is not None:
                served.append(Path(self.translate_path(self.path)))
            return super().send_head()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def before_the_answer(served: list[Path]) -> list[Path]:
    """The files of a first visit. Once it has answered, the page asks for its list of files."""
    early = takewhile(lambda path: path.name != "files.json", served)
    return [path / "index.html" if path.is_dir() else path for path in early]


def gzipped_megabytes(files: list[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), compresslevel=6)) for path in files) / 1e6
