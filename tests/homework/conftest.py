import shutil
from pathlib import Path

import pytest

from tests.homework.classroom import Classroom

collect_ignore = ["format_1"]  # Notebooks to read, not for nbval to run.


@pytest.fixture
def room(tmp_path, monkeypatch, capsys):
    """An instructor's folder with a stored key, so that every run draws the same data."""
    shutil.copy(Path(__file__).with_name("format_1") / "hw1.key.json", tmp_path)
    monkeypatch.chdir(tmp_path)
    return Classroom(capsys)
