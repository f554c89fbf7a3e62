from pathlib import Path

import pytest

from course_lib import CourseError
from course_lib.course.cli import main
from course_lib.course.folder import stamp
from course_lib.lessons.folders import find_lesson
from tests.course import toy

MINE = Path("my-course/01_least_squares.ipynb")


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    return toy.install(tmp_path, monkeypatch)


def start(*words):
    return main(["start", "--no-launch", *words])


@pytest.mark.parametrize("name", ["4", "04", "04_intervals", "04_intervals.ipynb", "Intervals"])
def test_a_lesson_has_several_names(shipped, name):
    assert find_lesson(name).name == "04_intervals"


def test_an_exploration_is_found_by_its_topic():
    assert find_lesson("brain-age").name == "explore_brain_age"


@pytest.mark.parametrize("name", ["40", "", "4.5", "04_other", "*"])
def test_an_unknown_lesson_gets_the_choices(shipped, name):
    with pytest.raises(CourseError, match="Choose from: 00_start_here"):
        find_lesson(name)


def test_start_adds_what_is_missing_and_never_overwrites():
    assert start() == 0
    MINE.write_text("my work, even if damaged")
    Path("my-course/04_intervals.ipynb").unlink()
    assert start() == 0
    assert MINE.read_text() == "my work, even if damaged"
    assert sorted(path.stem for path in MINE.parent.iterdir()) == list(toy.LESSONS)


def test_start_tells_of_a_newer_lesson_but_not_of_the_students_edits(shipped, capsys):
    start()
    before = toy.write(MINE, toy.verdict("01.slope", "correct")).read_bytes()
    start()
    assert "A newer" not in capsys.readouterr().out
    toy.write(shipped / MINE.name, revision="second")
    start()
    assert "lm-course reset 01" in capsys.readouterr().out
    assert MINE.read_bytes() == before


def test_a_failed_copy_leaves_nothing_behind(monkeypatch, capsys):
    def fill_disk(target, content):
        target.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    assert start() == 1
    assert "No space" in capsys.readouterr().err
    assert not list(MINE.parent.iterdir())


def test_every_reset_keeps_its_own_backup(shipped):
    start()
    for work in ("one", "two", "three"):
        MINE.write_text(work)
        assert main(["reset", "1"]) == 0
    kept = [path.read_text() for path in sorted(MINE.parent.glob("*backup*"))]
    assert kept == ["one", "two", "three"]
    assert MINE.read_bytes() == (shipped / MINE.name).read_bytes()


def test_editions_never_mix(capsys):
    start("class")
    for words in ([], ["class"], ["answers"]):
        assert start("--instructor", *words) == 0
    for place in ("my-course/instructor", "class/instructor", "answers"):
        assert stamp(Path(place, MINE.name))["edition"] == "instructor"
    assert stamp(Path("class", MINE.name))["edition"] == "student"
    assert start("answers") == main(["reset", "1", "answers"]) == 1
    assert "holds the instructor edition" in capsys.readouterr().err


def test_bad_folders_get_one_line(shipped, capsys):
    Path("notes").write_text("mine")
    for words, cause in [
        (["start", "notes"], "is a file"),
        (["start", str(shipped)], "originals"),
        (["reset", "1", "typo"], "no folder typo"),
    ]:
        assert main(words) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
