import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from conftest import SHARED, require
from course_lib.lessons.folders import LessonFolder
from course_lib.lessons.source import read_source
from tools.web import hosting

NOTE, CLAIM, NEWS = "A word for the speaker alone", "assert 6 * 7 == 42", "A paragraph added later"
LATIN_1 = "town,rain\nZürich,3\n".encode("latin-1")
ADDED = f"""
# %% [markdown] tags=["notes"]
# {NOTE}

# %% tags=["claim"]
{CLAIM}

# %%
towns = open("towns.txt", "rb").read()
print(towns)
"""


@dataclass
class Teacher:
    """An instructor's folder, with one lesson of their own."""

    home: Path
    pyodide: Path

    @property
    def lesson(self):
        return LessonFolder(self.home / "my-lessons/src/90_own")

    @property
    def exercise(self):
        cells = read_source(self.lesson.source)
        return next(cell for cell in cells if cell.role == "exercise" and not cell.is_written)

    def run(self, *words):
        command = [sys.executable, "-m", "course_lib.course.cli", *map(str, words)]
        done = subprocess.run(command, cwd=self.home, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def publish(self, addition, *options):
        with self.lesson.source.open("a", encoding="utf-8") as source:
            source.write(addition)
        self.run("build")
        self.run("site", "site", "--pyodide", self.pyodide, *options)
        return self.home / "site"


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    if copy := os.environ.get("COURSE_PYODIDE"):
        return Path(copy).resolve()
    script = SHARED / "pyodide/mirror.py"
    require(script.exists(), "needs a copy of Pyodide: name it in COURSE_PYODIDE")
    copy = tmp_path_factory.mktemp("pyodide")
    subprocess.run([sys.executable, script, copy], check=True, capture_output=True)
    return copy


@pytest.fixture(scope="session")
def teacher(pyodide, tmp_path_factory):
    pytest.importorskip("jupyterlite_core")
    found = Teacher(tmp_path_factory.mktemp("teacher"), pyodide)
    found.run("new", found.lesson.name)
    (found.lesson.path / "towns.txt").write_bytes(LATIN_1)
    (found.lesson.path / "marks.txt").write_text("Not named by the lesson, so private.")
    return found


@pytest.fixture(scope="session")
def site(teacher):
    return teacher.publish(ADDED)


@pytest.fixture(scope="session")
def later_site(teacher, site, tmp_path_factory):
    """The same course with the instructor's lesson changed, and with the answers."""
    later = Teacher(tmp_path_factory.mktemp("later"), teacher.pyodide)
    shutil.copytree(teacher.home / "my-lessons", later.home / "my-lessons")
    return later.publish(f"\n# %% [markdown]\n# {NEWS}\n", "--answers")


@pytest.fixture(scope="module")
def host(site):
    with hosting(course=site, other=site) as running:
        yield running
        assert running.outside == []
