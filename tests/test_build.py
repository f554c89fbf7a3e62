"""The build, on toy sources, and the guard that nbval gives the stored outputs."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import course_lib as cl
from course_lib import paths
from course_lib.course.build import build

TOY = """\
# %% slide="Half of {{ 2 * half }}"
half = 21

# %% tags=["claim"]
assert half < 50

# %% [markdown]
# It is {{ -half / 8:.2f }}, and $\\frac{a}{b}$ stays.

# %% [markdown] tags=["notes"]
# Ask first.
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "NOTEBOOKS", tmp_path)
    (tmp_path / "src/50_toy").mkdir(parents=True)
    return tmp_path / "src/50_toy/lesson.py"


def test_editions_differ_as_marked_and_go_stale_with_their_source(toy):
    toy.write_text(TOY)
    build([], check=False)
    student, instructor = (
        json.loads((folder / "50_toy.ipynb").read_text("utf-8"))["cells"]
        for folder in (paths.NOTEBOOKS, paths.NOTEBOOKS / "instructor")
    )
    assert [cell["source"] for cell in student] == [
        ["half = 21"],
        ["It is −2.62, and $\\frac{a}{b}$ stays."],
    ]
    marks = [cell["metadata"]["slideshow"]["slide_type"] for cell in instructor]
    assert marks == ["slide", "skip", "skip", "notes"]
    assert instructor[0]["metadata"]["headline"] == "Half of 42"
    build([], check=True)
    toy.write_text(TOY.replace("21", "22"))
    with pytest.raises(cl.CourseError, match="Out of date: 50_toy"):
        build([], check=True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("half < 50", "half > 50", "AssertionError"),
        (":.2f", "", "needs a format"),
        ("half = 21", "half = 21; import warnings; warnings.warn('careful')", "careful"),
        ('["claim"]', '["clam"]', "should be one of"),
    ],
)
def test_a_faulty_lesson_does_not_build(toy, old, new, cause):
    toy.write_text(TOY.replace(old, new))
    with pytest.raises(cl.CourseError, match=cause):
        build([], check=False)
    assert not list(paths.NOTEBOOKS.glob("*.ipynb"))


def test_nbval_notices_one_changed_data_value(tmp_path):
    shutil.copytree(paths.DATA.parent / "course_lib", tmp_path / "course_lib")
    shutil.copytree(paths.DATA, tmp_path / "data")
    shutil.copytree(paths.NOTEBOOKS / "src", tmp_path / "notebooks/src")
    shutil.copy(paths.NOTEBOOKS / "00_start_here.ipynb", tmp_path)
    reviews = cl.load("reviews")
    reviews.loc[0, "rating"] = 1.0
    reviews.to_csv(tmp_path / "data/reviews.csv", index=False)
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--color=no", "00_start_here.ipynb"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout
