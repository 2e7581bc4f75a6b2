"""`fourfold serve`: the page, on this computer only."""

import os
import re
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler, ThreadingHTTPServer

import click

from fourfold.cli.site import page_files
from fourfold.core import InputError
from fourfold.formats.files import PAGE
from fourfold.formats.link import DEFAULT_PORT

HOST = "127.0.0.1"

# Not left to `mimetypes`, which on Windows asks a registry that often calls scripts plain text.
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


def _listen(port: int) -> HTTPServer:
    class Handler(SimpleHTTPRequestHandler):
        extensions_map = CONTENT_TYPES

        def end_headers(self) -> None:
            # A release's folder is named by a hash of its contents, so it never changes.
            lasting = re.match(r"/fourfold-\w+/", getattr(self, "path", ""))
            self.send_header("Cache-Control", "max-age=31536000" if lasting else "no-store")
            super().end_headers()

        def list_directory(self, path: object) -> None:
            self.send_error(404)

        def handle(self) -> None:
            with suppress(ConnectionError):  # The visitor left in mid-download.
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.
        request_queue_size = 64

    return Server((HOST, port), partial(Handler, directory=PAGE))


def _open_server(port: int | None) -> HTTPServer:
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
    page_files()  # Fail now if there is no page.
    with _open_server(port) as server, suppress(KeyboardInterrupt):
        url = f"http://{HOST}:{server.server_port}/"
        click.echo(url)
        click.echo("Press Ctrl-C to stop.", err=True)
        if not no_browser:
            # In a thread, since opening some browsers does not return until they close.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
