"""The download path, against a server on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pooch
import pytest

import course_lib as cl
from course_lib.data import downloads

CONTENT = b"country,happiness_score\nA,5.5\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        behaviour = self.server.behaviour
        self.server.requests += 1
        if behaviour == "silent":
            self.server.finished.wait(10)
            return
        self.send_response(404 if behaviour == "absent" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        bodies = {"corrupt": CONTENT.upper(), "cut short": CONTENT[:9], "stalls": CONTENT[:9]}
        self.wfile.write(bodies.get(behaviour, CONTENT))
        if behaviour == "stalls":
            self.server.finished.wait(10)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.behaviour, running.requests, running.finished = "good", 0, threading.Event()
        running.address = f"http://127.0.0.1:{running.server_port}/happy.csv"
        running.cache = tmp_path / "cache"
        source = downloads.Source(running.address, hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(downloads.PUBLISHED, "happiness", source)
        monkeypatch.setattr(pooch, "os_cache", lambda name: running.cache)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("COURSE_OFFLINE")
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.finished.set()
        running.shutdown()


def test_downloads_once_and_quietly(server, capfd):
    assert cl.load("happiness").happiness_score.tolist() == [5.5]
    assert cl.load("happiness").shape == (1, 2)
    assert server.requests == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("behaviour", ["absent", "corrupt", "cut short", "silent", "stalls"])
def test_a_failure_names_address_and_folder_and_leaves_nothing(server, behaviour, monkeypatch):
    server.behaviour = behaviour
    with monkeypatch.context() as patch, pytest.raises(cl.CourseError) as caught:
        patch.setattr(downloads, "TIMEOUT_SECONDS", 0.2)
        cl.load("happiness")
    assert server.address in str(caught.value) and str(server.cache) in str(caught.value)
    assert list(server.cache.iterdir()) == []
    server.behaviour = "good"
    assert len(cl.load("happiness")) == 1


@pytest.mark.parametrize(("saved", "requests"), [(CONTENT, 0), (b"damaged", 1)])
def test_a_file_put_in_the_cache_is_used_only_if_sound(server, saved, requests):
    server.cache.mkdir()
    (server.cache / "happy.csv").write_bytes(saved)
    assert cl.load("happiness").country.tolist() == ["A"]
    assert server.requests == requests


def test_offline_uses_neither_network_nor_cache(server, monkeypatch):
    cl.load("happiness")
    monkeypatch.setenv("COURSE_OFFLINE", "1")
    with pytest.raises(cl.CourseError, match="COURSE_DATA_DIR"):
        cl.load("happiness")
    assert cl.load_or_stand_in("happiness").attrs["simulated"] is True
    assert server.requests == 1


def test_the_data_folder_comes_first_and_is_checked(server, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_DATA_DIR", str(tmp_path))
    (tmp_path / "happy.csv").write_bytes(CONTENT)
    assert len(cl.load("happiness")) == 1
    (tmp_path / "happy.csv").write_bytes(b"edited")
    with pytest.raises(cl.CourseError, match="differs"):
        cl.load("happiness")
    assert (server.requests, (tmp_path / "happy.csv").read_bytes()) == (0, b"edited")


@pytest.mark.parametrize(("behaviour", "banner"), [("good", "REAL"), ("absent", "SIMULATED")])
def test_one_banner_says_which_table(server, capsys, behaviour, banner):
    server.behaviour = behaviour
    assert cl.load_or_stand_in("happiness").attrs["simulated"] is (banner == "SIMULATED")
    printed = capsys.readouterr().out
    assert printed.startswith(banner) and printed.count(" DATA:") == 1
    assert str(server.cache) not in printed


@pytest.mark.parametrize(("first", "then"), [("good", "absent"), ("absent", "good")])
def test_a_second_load_gives_the_same_table_without_asking_again(server, first, then):
    server.behaviour = first
    table = cl.load_or_stand_in("happiness")
    kept, requests = table.copy(), server.requests
    table["country"] = "changed by the student"
    server.behaviour = then
    assert cl.load_or_stand_in("happiness").equals(kept)
    assert server.requests == requests
