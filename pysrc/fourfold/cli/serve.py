"""`fourfold serve`: the page, on this computer only."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import unquote

import click

from fourfold.cli.site import TOP_FILES, page_files
from fourfold.core import InputError
from fourfold.terminal.output import DEFAULT_PORT

if TYPE_CHECKING:
    from http.server import HTTPServer

HOST = "127.0.0.1"

# Not left to `mimetypes`, which on Windows asks a registry that often calls scripts plain text.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}


def _listen(port: int) -> "HTTPServer":
    # Imported here, since it would slow the start of every other command.
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
            path = page_files().get(name)
            if path is None:
                self.send_error(404)
                return
            data = path.read_bytes()
            caching = "no-cache" if name in TOP_FILES else "max-age=31536000, immutable"
            content_type = CONTENT_TYPES.get(path.suffix, "application/octet-stream")
            self.send_response(200)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Cache-Control", caching)
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(data)

        def do_HEAD(self) -> None:
            self.do_GET()

        def handle(self) -> None:
            with suppress(ConnectionError):  # The visitor left in mid-download.
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.
        request_queue_size = 64

    return Server((HOST, port), Handler)


def _open_server(port: int | None) -> "HTTPServer":
    if port is None:
        with suppress(OSError):
            return _listen(DEFAULT_PORT)
        click.echo(f"Port {DEFAULT_PORT} is busy, so another is used.", err=True)
    try:
        return _listen(port or 0)
    except OSError as error:
        raise InputError(f"cannot listen on port {port or 0}: {error.strerror}") from error


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port; 0 picks a free one.  [default: {DEFAULT_PORT}, or a free one if that is busy]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int | None, no_browser: bool) -> None:
    """Open the page, served on this computer only."""
    import threading
    import webbrowser

    page_files()  # Fail now if there is no page.
    with _open_server(port) as server, suppress(KeyboardInterrupt):
        url = f"http://{HOST}:{server.server_port}/"
        click.echo(url)
        click.echo("Press Ctrl-C to stop.", err=True)
        if not no_browser:
            # In a thread, since opening some browsers does not return until they close.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
