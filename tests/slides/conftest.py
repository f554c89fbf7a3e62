import os
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from tests.slides.room import LESSONS
from tools.lab import Lab, free_port, wait_for_server


@pytest.fixture(scope="module")
def room(tmp_path_factory, browser):
    """One `lm-course present`, whose server shows every deck laid beside the first."""
    home = tmp_path_factory.mktemp("room")
    port, token = free_port(), secrets.token_hex(16)
    own = dict.fromkeys(["XDG_CONFIG_HOME", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home / "own"))
    no_browser = f'"{Path(sys.executable).as_posix()}" -c "" %s'
    settings = {"JUPYTER_PORT": str(port), "JUPYTER_TOKEN": token, "BROWSER": no_browser}
    server = subprocess.Popen(
        [sys.executable, "-m", "course_lib.course.cli", "present", LESSONS[0]],
        env={**os.environ, **own, **settings, "COURSE_FOLDER": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        lab = Lab(f"http://127.0.0.1:{port}", token)
        wait_for_server(lab.address, server)
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            yield home, lab, context
    finally:
        server.terminate()
        server.wait()
