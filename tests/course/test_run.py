"""When run.py installs. The installers are replaced by a record of the calls."""

import re
import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def checkout(tmp_path):
    place = tmp_path / "checkout"
    place.mkdir()
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, place)
    return place


@pytest.fixture
def set_up(monkeypatch):
    def steps_taken(place, extra="", pip=lambda: 0):
        script, steps = runpy.run_path(str(place / "run.py")), []

        def call(words, **_):
            steps.append(words[2])
            if words[2] == "pip":
                return pip()
            shutil.rmtree(script["VENV"], ignore_errors=True)
            script["PYTHON"].parent.mkdir(parents=True)
            script["PYTHON"].touch()
            return 0

        monkeypatch.setattr(subprocess, "call", call)
        script["set_up"](extra)
        return steps

    return steps_taken


def test_it_installs_once_and_adds_the_test_tools_on_demand(checkout, set_up):
    steps = [set_up(checkout, extra) for extra in ("", "", "[test]", "", "[test]")]
    assert steps == [["venv", "pip"], [], ["pip"], [], []]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_a_failed_update_keeps_the_environment_and_is_tried_again(checkout, set_up, name):
    set_up(checkout)
    (checkout / name).write_text("changed")
    with pytest.raises(SystemExit, match="install failed"):
        set_up(checkout, pip=lambda: 1)
    assert [set_up(checkout), set_up(checkout)] == [["pip"], []]


def test_an_interrupted_install_starts_afresh(checkout, set_up):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        set_up(checkout, pip=interrupt)
    assert [set_up(checkout), set_up(checkout)] == [["venv", "pip"], []]


def test_a_moved_checkout_starts_afresh(checkout, set_up):
    set_up(checkout)
    assert set_up(checkout.rename(checkout.with_name("Zoë's course"))) == ["venv", "pip"]


def test_conda_is_asked_for_what_pip_is():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    listed = (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    assert {each.partition(";")[0] for each in needed} <= set(re.findall(r"- (\S+)", listed))
