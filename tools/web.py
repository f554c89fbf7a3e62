"""A built site on loopback, under a sub-path, for tests, benchmarks and screenshots."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any

from course_lib.course.site.preview import QuietHandler

PATIENCE_MS = 120_000
IS_READY = """window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status
    === 'idle' && !document.querySelector('[data-key=progress], #jupyterlab-splash')"""


@dataclass
class Host:
    """Also the browser's proxy for every other host, so it sees and refuses what would leave."""

    sites: dict[str, Path]
    address: str = ""
    served: list[tuple[str, int]] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)
    broken: str | None = None  # Requests for a path that holds this fail.

    def link(self, notebook: str, site: str = "course") -> str:
        return f"{self.address}/~teacher/{site}/live/lab/index.html?path={notebook}"

    def visitor(self, browser: Any, **options: Any) -> Any:
        """A browser context with storage of its own."""
        proxy = {"server": self.address, "bypass": "127.0.0.1"}
        options = {"viewport": {"width": 1280, "height": 900}} | options
        context = browser.new_context(proxy=proxy, **options)
        context.set_default_timeout(PATIENCE_MS)
        return context

    def open(self, visitor: Any, notebook: str, site: str = "course") -> Any:
        page = visitor.new_page()
        page.goto(self.link(notebook, site))
        page.wait_for_function(IS_READY)
        return page


def run_to_first_figure(page: Any) -> None:
    page.evaluate(
        """async () => {
          const { content, model } = jupyterapp.shell.currentWidget;
          const draws = (cell) => /^cl\\.figures\\./m.test(cell.sharedModel.getSource());
          content.activeCellIndex = [...model.cells].findIndex(draws) + 1;
          await jupyterapp.commands.execute("notebook:run-all-above");
          await content.scrollToItem([...model.cells].findIndex(draws), "start");
        }"""
    )
    page.locator(".course-live canvas").first.wait_for()


@contextmanager
def hosting(**sites: Path) -> Iterator[Host]:
    host = Host(sites)

    class Handler(QuietHandler):
        def do_CONNECT(self) -> None:
            if not self.path.startswith("content-autofill."):  # Chromium's own, not the page's.
                host.outside.append(self.path)
            self.send_error(403)

        def do_GET(self) -> None:
            if not self.path.startswith("/"):
                return self.do_CONNECT()
            if host.broken and host.broken in self.path:
                return self.send_error(503)
            return super().do_GET()

        def translate_path(self, path: str) -> str:
            name, _, rest = path.removeprefix("/~teacher/").partition("/")
            if name not in host.sites:
                return ""
            self.directory = str(host.sites[name])
            return super().translate_path(f"/{rest}")

        def copyfile(self, source: Any, target: Any) -> None:
            content = source.read()
            host.served.append((self.path, len(content)))
            target.write(content)

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_: Any) -> None:
            pass  # A page that closes drops its connections.

    with Server(("127.0.0.1", 0), Handler) as server:
        host.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield host
        server.shutdown()
