"""An instructor's lesson, from `new` to a student's kernel, and each way it can go wrong."""

import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import course_lib as cl
from course_lib import paths
from course_lib.course.cli import main
from course_lib.course.handouts import Handout
from course_lib.course.site.contents import write_contents
from course_lib.course.site.wheels import course_files
from course_lib.jupyter.verdicts import saved_in
from course_lib.lessons.folders import find_lesson

SOURCE = Path("my-lessons/src/20_sleep")
MINE = Path("my-course/20_sleep.ipynb")
DATA = MINE.with_name("example_20.csv")


def edit(file, old, new):
    """Returns the line of the change."""
    text = (SOURCE / file).read_text("utf-8")
    (SOURCE / file).write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_FOLDER", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    """The directory of an instructor who reads their table with pandas, and keeps drafts by it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("author"))
        assert main(["new", "20_sleep"]) == 0
        for file in ("lesson.py", "figures.py"):
            edit(file, 'cl.load("example_20")', 'pd.read_csv("example_20.csv")')
            edit(file, "import course_lib", "import pandas as pd\nimport course_lib")
        edit("lesson.py", "assert high < 0", 'assert len(cl.load("secret")) == 1')
        for name in ("secret.csv", "draft.py", "test_numbers.py"):
            (SOURCE / name).write_text("secret\n1\n")
        assert main(["build"]) == 0
        return Path.cwd()


@pytest.fixture
def handout(author):
    return author / "my-lessons/handouts/20_sleep.lesson"


def newer(handout, changes):
    files = Handout.read(handout).files
    Path("newer.lesson").write_bytes(Handout("20_sleep", files | changes).zipped())
    return "newer.lesson"


def test_a_student_works_the_lesson_from_one_file(handout, author, monkeypatch):
    assert main(["add", str(handout)]) == 0
    place = MINE.parent.rename("moved")
    notebook = nbformat.read(place / MINE.name, 4)
    (blank,) = (cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ()))
    blank.source = blank.source.replace("...", "people.cov().iloc[0, 1] / people.var().iloc[0]")
    # Neither spoiling their copy of the table nor leaving the folder moves the mark.
    spoil = 'import os; open("example_20.csv", "w").write("x"); os.chdir("..")'
    notebook.cells.insert(notebook.cells.index(blank) - 2, nbformat.v4.new_code_cell(spoil))
    NotebookClient(notebook, store_widget_state=False).execute(cwd=place)
    assert ("20.slope", "correct") in [(each["id"], each["status"]) for each in saved_in(notebook)]
    report = place.resolve().with_name("class")
    monkeypatch.chdir(author)
    assert main(["report", str(report.with_name("moved")), "--out", str(report)]) == 0
    assert "20.slope" in report.with_suffix(".csv").read_text("utf-8")


def test_the_handout_holds_nothing_for_teachers(handout):
    with zipfile.ZipFile(handout) as archive:
        everything = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    for secret in (b"secret", b"draft", b"on the board", b"conf_int", b"worth?", b"instructor/"):
        assert secret not in everything


def test_the_commands_treat_it_as_one_of_the_course(author, tmp_path, capsys):
    shutil.copytree(author, tmp_path, dirs_exist_ok=True)
    for words in (["start"], ["start", "--instructor"], ["present", "sleep"]):
        assert main([*words, "--no-launch"]) == 0
    for place in ("my-course", "my-course/instructor", "my-course/instructor/slides"):
        assert Path(place, MINE.name).exists() and Path(place, DATA.name).exists()
        assert bool(list(Path(place).glob("secret.csv"))) == (place != "my-course")
    DATA.write_text("spoilt")
    assert main(["reset", "20"]) == 0
    assert DATA.read_bytes() == (SOURCE / DATA.name).read_bytes()
    assert DATA.with_stem("example_20.backup-1").read_text() == "spoilt"


def test_the_site_publishes_its_data_and_no_drafts(author, tmp_path, monkeypatch):
    monkeypatch.chdir(author)
    lesson = find_lesson("20")
    write_contents(tmp_path, [lesson], answers=False)
    assert all(path.with_name(DATA.name).exists() for path in tmp_path.rglob("*.ipynb"))
    names = {Path(name).name for name in course_files([lesson]) if "20_sleep" in name}
    assert names == {"lesson.py", "exercises.py", "figures.py", DATA.name, "20_sleep.ipynb"}


def test_a_newer_handout_keeps_the_students_work(handout, capsys):
    main(["add", str(handout)])
    MINE.write_text(MINE.read_text("utf-8") + " ", "utf-8")
    work = MINE.read_bytes()
    DATA.write_text("mine")
    assert main(["add", str(handout)]) == 0
    assert DATA.read_text() == "mine"
    changes = {
        MINE.name: work.replace(b'"revision": "', b'"revision": "2'),
        f"src/20_sleep/{DATA.name}": b"a\n1\n",
    }
    assert main(["add", newer(handout, changes)]) == 0
    assert "lm-course reset 20" in capsys.readouterr().out
    assert MINE.read_bytes() == work
    assert (DATA.read_text(), DATA.with_stem("example_20.backup-1").read_text()) == (
        "a\n1\n",
        "mine",
    )
    assert main(["add", str(handout)]) == 1
    assert "newer 20_sleep" in capsys.readouterr().err


def test_an_untouched_notebook_is_updated_from_inside_the_folder(handout, monkeypatch):
    main(["add", str(handout)])
    monkeypatch.chdir(MINE.parent)
    assert main(["add", newer(handout, {MINE.name: b"{}"})]) == 0
    assert Path(MINE.name).read_bytes() == b"{}"


def test_a_bad_handout_changes_nothing(handout, capsys):
    Path("cut.lesson").write_bytes(handout.read_bytes()[:-200])
    for file in ("cut.lesson", "missing.lesson", newer(handout, {"../outside.py": b""})):
        assert main(["add", file]) == 1
        assert file in capsys.readouterr().err
    assert not MINE.parent.exists()


def test_lessons_in_a_parent_directory_are_not_found(author, monkeypatch):
    monkeypatch.chdir(author)
    assert cl.exercise("20.slope").check(-14.01).status == "correct"
    (author / "below").mkdir()
    monkeypatch.chdir(author / "below")
    with pytest.raises(cl.CourseError, match="no lesson '20'"):
        cl.exercise("20.slope")


@pytest.mark.parametrize(
    "name",
    ["20_sleep", "20_other", "04_mine", "intervals", "shared", "../x", "21 a", "21", "A", ""],
)
def test_new_refuses_a_bad_or_clashing_name(name):
    main(["new", "20_sleep"])
    (SOURCE / "lesson.py").write_text("mine")
    assert main(["new", name]) == 1
    assert list(SOURCE.parent.iterdir()) == [SOURCE]
    assert (SOURCE / "lesson.py").read_text() == "mine"


def test_an_installed_course_is_never_rebuilt(monkeypatch, capsys):
    monkeypatch.setattr(paths, "IS_INSTALLED", True)
    assert main(["build"]) == main(["build", "01"]) == 1
    assert "come built" in capsys.readouterr().err


SPARE = 'lesson.question("%s", "?", Option("a", "b", right=True))\nlesson.exercise('
FAULTS = {
    "syntax": ("lesson.py", "cl.use_style()", "cl.use_style(", "SyntaxError"),
    "tag": ("lesson.py", '["claim"]', '["clam"]', "should be one of"),
    "import": ("figures.py", "import course_lib as cl", "import nothing_such", "nothing_such"),
    "keyword": ("exercises.py", "lesson.exercise(", "lesson.exercize(", "exercize"),
    "figure twice": ("figures.py", "def tilt_20", "def drag_line", "01_least_squares"),
    "never shown": ("exercises.py", "lesson.exercise(", SPARE % "spare", "No cell shows"),
    "cell": ("lesson.py", 'cl.load("example_20")', 'cl.load("exampel")', "no data set"),
    "prose": ("lesson.py", "{{ len(people) }}", "{{ len(persons) }}", "persons"),
    "figure": ("figures.py", 'people["sleep_hours"]', 'people["hours"]', "KeyError"),
    "solution": ("lesson.py", 'slope = model.params["', 'slope = model.params["x', "KeyError"),
}


@pytest.mark.parametrize(("file", "old", "new", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_placed_and_leaves_the_course_alone(file, old, new, cause, capsys):
    main(["new", "20_sleep"])
    line = edit(file, old, new)
    assert main(["build"]) == 1
    message = capsys.readouterr().err
    assert f"{SOURCE / file}, line {line}" in message and cause in message
    assert main(["start", "--no-launch"]) == 0
    assert cl.figures.drag_line.__module__.endswith("01_least_squares.figures")
    with pytest.raises(cl.CourseError, match="That lesson has"):
        cl.exercise("01.typo")


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([("exercises.py", '"tilt"', '"01.valley"'), ("lesson.py", "20.tilt", "01.valley")],
         "also used at"),
        ([("exercises.py", '"model.params",', '"modl.params",')], "'both coefficients' fails"),
        ([("lesson.py", "cl.use_style()", "counts, *_ = plt.hist([1])"),
          ("lesson.py", "slope = model", "slope = counts.sum() * model")], "would draw a plot"),
    ],
)  # fmt: skip
def test_the_build_refuses_what_would_mislead_a_student(edits, cause, capsys):
    main(["new", "20_sleep"])
    for each in edits:
        edit(*each)
    assert main(["build"]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("saved", [b"a;b\n1;2\n", b"a;b\n1,5;2\n", b"caf\xe9,b\n1,2\n", b""])
def test_a_table_that_is_not_plain_csv_is_not_misread(saved):
    main(["new", "20_sleep"])
    (SOURCE / "mine.csv").write_bytes(saved)
    with pytest.raises(cl.CourseError, match="read_table"):
        cl.load("mine")
