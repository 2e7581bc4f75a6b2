"""A plain static host that knows nothing of Fourfold, for tests and benchmarks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SUB_PATH = "/some/course/"


@contextmanager
def static_host(folder: Path) -> Iterator[str]:
    """Serve the folder on loopback under a sub-path, and give its URL."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            with suppress(ConnectionError):  # The page closed in mid-download.
                super().__init__(*arguments, directory=folder)

        def send_head(self):
            if not self.path.startswith(SUB_PATH):
                return self.send_error(404)
            self.path = "/" + self.path.removeprefix(SUB_PATH)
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
