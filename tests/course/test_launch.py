"""The real launcher, for a user whose own Jupyter configuration is as unhelpful as can be."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests

from tests.course import toy
from tools.lab import free_port, wait_for_server

LAUNCH = """
import pathlib, sys
from course_lib.course.launch import launch
launch(pathlib.Path(sys.argv[1]), "a b.ipynb", "--no-browser", *sys.argv[2:])
"""


# These stand for a machine-wide configuration, which the launcher does read.
@pytest.mark.parametrize("careless", ["--IdentityProvider.token=", "--ServerApp.token="])
def test_the_server_is_private_and_uses_this_python(tmp_path, careless):
    own, runtime, folder = tmp_path / "own", tmp_path / "runtime", tmp_path / "my lessons"
    toy.write(folder / "a b.ipynb")
    (own / "config").mkdir(parents=True)
    settings = {
        "ServerApp": {"ip": "127.0.0.2", "allow_origin": "*"},
        "IdentityProvider": {"token": ""},
    }
    (own / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    (own / "data/kernels/python3").mkdir(parents=True)
    kernel = {"argv": ["another-python"], "display_name": "Mine", "language": "python"}
    (own / "data/kernels/python3/kernel.json").write_text(json.dumps(kernel))
    before = sorted((own / "config").rglob("*"))
    env = os.environ | {
        "JUPYTER_CONFIG_DIR": str(own / "config"),
        "JUPYTER_DATA_DIR": str(own / "data"),
        "JUPYTER_PATH": str(own / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "XDG_CONFIG_HOME": str(tmp_path / "settings"),
    }
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    words = [sys.executable, "-c", LAUNCH, str(folder), f"--port={port}", careless]
    server = subprocess.Popen(words, env=env)
    try:
        wait_for_server(address, server)
        while not (files := list(runtime.glob("jpserver-*.json"))):
            time.sleep(0.1)
        info = json.loads(files[0].read_text())
        assert info["hostname"] == "127.0.0.1"
        assert requests.get(f"{address}/api/contents").status_code == 403

        client = requests.Session()
        client.headers["Authorization"] = f"token {info['token']}"
        page = client.get(address)
        assert page.url.rstrip("?").endswith("/lab/tree/a%20b.ipynb")
        assert page.headers.get("Access-Control-Allow-Origin") != "*"
        assert client.get(f"{address}/api/contents/a b.ipynb").ok
        spec = client.get(f"{address}/api/kernelspecs").json()["kernelspecs"]["python3"]["spec"]
        assert Path(spec["argv"][0]) == Path(sys.executable)
        assert client.get(f"{address}/lab/api/news").json() == {"news": []}
        theme = f"{address}/lab/api/settings/@jupyterlab/apputils-extension:themes"
        assert client.put(theme, json={"raw": "{}"}).ok
    finally:
        server.terminate()
        server.wait()
    assert sorted((own / "config").rglob("*")) == before
