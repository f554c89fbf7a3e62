"""Serving a built site to this computer alone."""

import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError

PORT = 8000  # Always the same, because a browser keeps work by address.


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, *_: Any) -> None:
        pass


def preview(site: Path) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", PORT), partial(QuietHandler, directory=site))
    except OSError as error:
        raise CourseError(
            f"The site is built, but port {PORT} is in use. If by an earlier preview, reload that."
        ) from error
    address = f"http://127.0.0.1:{PORT}/"
    print(f"It is at {address} until you press Ctrl+C.", flush=True)
    webbrowser.open(address)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
