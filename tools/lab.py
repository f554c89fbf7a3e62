"""Real JupyterLab in real Chromium, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 240_000
SETTINGS = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, BROWSER_NAMES)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Lab:
    address: str
    token: str

    def open(self, browser, notebook, width=1280, height=900, density=1):
        """A page showing the notebook, with its kernel ready. `page.requested` lists every URL."""
        page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=density
        )
        page.set_default_timeout(PATIENCE_MS)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("websocket", lambda channel: page.requested.append(channel.url))
        workspace = secrets.token_hex(4)
        page.goto(f"{self.address}/lab/workspaces/{workspace}/tree/{notebook}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return page


def write_notebook(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells)), metadata=kernel), path)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")


@contextmanager
def jupyter_lab(folder, *options, trust=None, settings=None):
    """Serve a folder on loopback, as students have it, with settings and trust of its own."""
    from course_lib.course.launch import OFFLINE_OPTIONS

    port, token = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home:
        overrides = Path(home, "labconfig/default_setting_overrides.json")
        overrides.parent.mkdir()
        overrides.write_text(json.dumps(SETTINGS | (settings or {})))
        own = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], home)
        if trust:
            signing = [sys.executable, "-m", "nbformat.sign", trust]
            subprocess.run(signing, cwd=folder, env={**os.environ, **own}, check=True)
        server = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"),
                *OFFLINE_OPTIONS,
                *options,
            ],
            cwd=folder,
            env={**os.environ, **own, "JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            lab = Lab(f"http://127.0.0.1:{port}", token)
            wait_for_server(lab.address, server)
            yield lab
        finally:
            server.terminate()
            server.wait()


def wait_for_server(address, process, pause=0.2):
    for _ in range(int(PATIENCE_MS / 1000 / pause)):
        assert process.poll() is None, "the server stopped"
        try:
            urllib.request.urlopen(f"{address}/api", timeout=5).close()
            return
        except OSError:
            time.sleep(pause)
    raise TimeoutError(f"nothing answered at {address}")
