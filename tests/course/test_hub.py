"""The hub's own command for a student's server, with a plain Jupyter Server in the hub's place."""

import os
import runpy
import secrets
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from jupyter_client import BlockingKernelClient
from traitlets.config import Config

from course_lib import course
from tests.course import toy
from tools.lab import free_port, wait_for_server


@pytest.mark.skipif(sys.platform != "linux", reason="the hub runs on Linux")
def test_a_long_home_gets_a_kernel_that_only_its_student_can_reach(tmp_path):
    (home := tmp_path / ("long name " * 15).strip()).mkdir()
    toy.write(home / "my-course/03_reading_coefficients.ipynb", toy.verdict("03.p_value", "wrong"))
    (tmp_path / "students.txt").write_text("student")
    shipped = shutil.copy(Path(course.__file__).with_name("hub") / "jupyterhub_config.py", tmp_path)
    spawner = runpy.run_path(shipped, {"get_config": Config})["c"].Spawner
    for name, command in {
        "lm-course": '-m course_lib.course.cli "$@"',
        "jupyterhub-singleuser": '-m jupyter_server "$@"',
    }.items():
        note = f'echo "$JUPYTER_RUNTIME_DIR" > "{tmp_path}/runtime"'
        note += f'; echo "$JUPYTERHUB_DEFAULT_URL" > "{tmp_path}/opens"'
        (tmp_path / name).write_text(f'#!/bin/sh\n{note}\nexec "{sys.executable}" {command}\n')
        (tmp_path / name).chmod(0o700)

    port, token = free_port(), secrets.token_hex(16)
    address = f"http://127.0.0.1:{port}"
    server = subprocess.Popen(
        [*spawner.cmd[:-1], tmp_path, *spawner.args, f"--port={port}", "--allow-root"],
        cwd=home,
        env={"PATH": os.environ["PATH"], "HOME": str(home), "JUPYTER_TOKEN": token},
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_for_server(address, server)
        assert (tmp_path / "opens").read_text() == "/lab/tree/03_reading_coefficients.ipynb\n"
        runtime = Path((tmp_path / "runtime").read_text().strip())
        urllib.request.urlopen(f"{address}/api/kernels?token={token}", b"{}").close()
        (connection,) = runtime.glob("kernel-*.json")
        client = BlockingKernelClient(connection_file=str(connection))
        client.load_connection_file()
        client.start_channels(hb=False)
        try:
            assert client.execute_interactive("1;", timeout=120)["content"]["status"] == "ok"
        finally:
            client.stop_channels()
        assert client.transport == "ipc" and Path(client.ip).parent == runtime
        assert runtime.stat().st_mode & 0o777 == 0o700
    finally:
        server.terminate()
        server.wait()
    shutil.rmtree(runtime)
