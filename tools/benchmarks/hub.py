"""Memory per student on a real JupyterHub, with a class running one lesson at once.

    python -m tools.benchmarks.hub [--students 10] [--lesson 01]

Needs Linux, jupyterhub beside the course, and configurable-http-proxy on the PATH. The hub listens
on loopback and uses the shipped configuration. So that no system accounts are needed, students get
temporary homes under the current user, and a password that is made for this run.
"""

import argparse
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean

import psutil
import requests
import websocket
from jupyter_client.session import Session

from course_lib.lessons.folders import find_lesson
from tools.lab import free_port, wait_for_server

ROOT = Path(__file__).resolve().parents[2]
CONFIG = ROOT / "course_lib/course/hub/jupyterhub_config.py"

PATIENCE = 600
TRIAL_SETTINGS = """
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args.append("--allow-root")
c.JupyterHub.bind_url = {address!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
"""


def log_in(address: str, name: str, password: str) -> tuple[requests.Session, requests.Response]:
    client = requests.Session()
    client.get(f"{address}/hub/login")
    form = {"username": name, "password": password, "_xsrf": client.cookies["_xsrf"]}
    return client, client.post(f"{address}/hub/login", data=form)


def arrive(address: str, name: str, password: str) -> requests.Session:
    """Log in as a browser would, and wait for JupyterLab."""
    client, response = log_in(address, name, password)
    response.raise_for_status()
    for _ in range(PATIENCE):
        response = client.get(f"{address}/user/{name}/")
        if response.ok and response.url.startswith(f"{address}/user/{name}/lab/tree/00_"):
            client.headers["X-XSRFToken"] = client.cookies.get("_xsrf", path=f"/user/{name}/")
            return client
        time.sleep(1)
    raise TimeoutError(f"{name}'s server did not start")


def run_lesson(client: requests.Session, server: str, lesson: str) -> int:
    """Run every cell of the student's own copy. Returns how many there were."""
    notebook = client.get(f"{server}/api/contents/{lesson}").json()["content"]
    cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    request = {"path": lesson, "type": "notebook", "kernel": {"name": "python3"}}
    kernel = client.post(f"{server}/api/sessions", json=request).json()["kernel"]["id"]
    channel = websocket.create_connection(
        f"{server.replace('http', 'ws', 1)}/api/kernels/{kernel}/channels",
        cookie=client.prepare_request(requests.Request("GET", f"{server}/")).headers["Cookie"],
        header={"X-XSRFToken": client.headers["X-XSRFToken"]},
        timeout=PATIENCE,
    )
    with closing(channel):
        for code in cells:
            message = Session().msg("execute_request", {"code": code, "silent": False})
            channel.send(json.dumps({**message, "channel": "shell"}, default=str))
            reply = {"msg_type": ""}
            while reply["msg_type"] != "execute_reply":
                if isinstance(received := channel.recv(), str):  # Pictures come as bytes.
                    reply = json.loads(received)
            assert reply["content"]["status"] == "ok", reply["content"]
    return len(cells)


def megabytes(processes: list[psutil.Process], measure: str) -> float:
    return sum(getattr(process.memory_full_info(), measure) for process in processes) / 1e6


def show_memory(hub: psutil.Process) -> None:
    servers = [child for child in hub.children() if "JUPYTERHUB_USER" in child.environ()]
    groups = {
        "server, mean": [[server] for server in servers],
        "kernel, mean": [server.children(recursive=True) for server in servers],
        "per student, mean": [[server, *server.children(recursive=True)] for server in servers],
        "hub and proxy": [[hub, *(child for child in hub.children() if child not in servers)]],
    }
    print(f"{'MB':<20}{'PSS':>6}{'RSS':>6}")
    for label, group in groups.items():
        sizes = (mean(megabytes(each, measure) for each in group) for measure in ("pss", "rss"))
        print(f"{label:<20}" + "".join(f"{size:6.0f}" for size in sizes))


def teach(address: str, names: list[str], password: str, lesson: str) -> None:
    assert log_in(address, "unlisted", password)[1].status_code == 403
    with ThreadPoolExecutor(len(names)) as pool:
        began = time.perf_counter()
        clients = list(pool.map(lambda name: arrive(address, name, password), names))
        arrived = time.perf_counter()
        servers = [f"{address}/user/{name}" for name in names]
        cells = list(pool.map(run_lesson, clients, servers, [lesson] * len(names)))
    print(f"{len(names)} students logged in at once in {arrived - began:.0f} s")
    print(
        f"Each ran {cells[0]} cells of {lesson}; all done in {time.perf_counter() - arrived:.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10)
    parser.add_argument("--lesson", default="01")
    options = parser.parse_args()
    lesson = find_lesson(options.lesson).notebook().name
    names = [f"s{number}" for number in range(options.students)]
    address, password = f"http://127.0.0.1:{free_port()}", secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as place, Path(place, "hub.log").open("w+") as log:
        Path(place, "students.txt").write_text("\n".join(names))
        with open(shutil.copy(CONFIG, place), "a") as config:
            config.write(
                TRIAL_SETTINGS.format(
                    password=password,
                    homes=f"{place}/{{username}}",
                    address=address,
                    hub_port=free_port(),
                    proxy_port=free_port(),
                )
            )
        hub = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=place,
            env={**os.environ, "COURSE_OFFLINE": "1"},
            stdout=log,
            stderr=log,
        )
        try:
            wait_for_server(f"{address}/hub", hub)
            teach(address, names, password, lesson)
            assert all(Path(place, name, "my-course", lesson).is_file() for name in names)
            show_memory(psutil.Process(hub.pid))
        except Exception:
            print(Path(log.name).read_text()[-4000:], file=sys.stderr)
            raise
        finally:
            hub.terminate()
            hub.wait()


if __name__ == "__main__":
    main()
