"""An answer cannot break the lesson, and the student's own cells keep working."""

import builtins
from uuid import uuid4

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient

from course_lib.checker.variables import bound, used
from course_lib.jupyter import guard
from course_lib.lessons.folders import find_lesson, lessons
from course_lib.lessons.source import read_source

CHECK = 'cl.exercise("00.mean_rating").check(1)'
LESSON_CELL = "0123456789"


@pytest.fixture
def shell(tmp_path):
    shell = InteractiveShell(ipython_dir=str(tmp_path))
    guard.attach(shell)
    return shell


def own(shell, code):
    return shell.run_cell(code, cell_id=str(uuid4())).result


def lesson(shell, code):
    return shell.run_cell(code, cell_id=LESSON_CELL).result


def exercise(shell, code):
    """It raises before its check, as half-finished ones do."""
    shell.run_cell(f"{code}\nraise SystemError\n{CHECK}", cell_id=LESSON_CELL)


@pytest.mark.parametrize("folder", lessons(), ids=lambda folder: folder.name)
def test_no_exercise_can_take_any_name_that_its_lesson_uses(shell, folder):
    """Each variable stands in as the id of the cell that last set it."""
    cells = [c for c in read_source(folder.source) if c.kind == "code" and c.is_for_students]
    ordinary = [cell.text for cell in cells if cell.role != "exercise"]
    names = set().union(*map(bound, ordinary), *map(used, ordinary))
    shell.showtraceback = lambda *_, **__: None
    expected = {}
    for cell in cells:
        if cell.role == "exercise":
            spoiling = " = ".join([*names, "'spoilt'"])
            shell.run_cell(f"{spoiling}\n{cell.text}", cell_id=cell.id)
            continue
        shell.run_cell(" = ".join([*bound(cell.text), repr(cell.id)]), cell_id=cell.id)
        expected |= dict.fromkeys(bound(cell.text) - {"_"}, cell.id)
        assert {name: shell.user_ns[name] for name in expected} == expected
        assert "spoilt" not in [shell.user_ns.get(name) for name in names & set(dir(builtins))]


@pytest.mark.parametrize(
    "spoiling",
    [
        "table['x'] = 0",
        "table.loc[0] = 9",
        "values *= 2",
        "names.append('z')",
        "rng.normal()",
        "line.fit([[0], [1]], [0, 9])",
        "del table",
        "sum = 3",
    ],
)
def test_changes_in_place_are_undone_too(shell, spoiling):
    set_up = (
        "import numpy as np, pandas as pd; from sklearn.linear_model import LinearRegression\n"
        "table, values, names = pd.DataFrame({'x': [1, 2]}), np.ones(2), ['x']\n"
        "rng, line = np.random.default_rng(0), LinearRegression().fit([[0], [1]], [0, 2])"
    )
    lesson(shell, set_up)
    exercise(shell, spoiling)
    state = "[sum(table.x), sum(values), len(names), rng.normal(), line.coef_[0]]"
    first_draw = own(shell, "np.random.default_rng(0).normal()")
    assert lesson(shell, state) == pytest.approx([3, 2, 1, first_draw, 2])


def test_what_is_only_read_is_not_said_to_have_changed(shell, capsys):
    set_up = (
        "import course_lib as cl; from matplotlib.figure import Figure\n"
        "from sklearn.ensemble import RandomForestRegressor\n"
        "axes, table = Figure().subplots(1, 2), cl.load('penguins')\n"
        "line = RandomForestRegressor(3).fit([[0], [1]], [1, 2])\n"
        "lines, groups = axes[0].plot([1]), table.groupby('species')"
    )
    assert lesson(shell, f"{set_up}\n'ran'") == "ran"
    exercise(shell, "answer = table.describe(), groups.size(), line.predict([[1]])")
    assert "changed the lesson's" not in capsys.readouterr().out


def test_the_students_own_cells_keep_working(shell, capsys):
    lesson(shell, "model, columns = 'lesson', ['x']")
    own(shell, "mine = 1")
    for _ in range(2):
        exercise(shell, "model, answer, mine = model + '!', mine + 1, mine + 1")
    assert "changed the lesson's model." in capsys.readouterr().out
    assert own(shell, "columns.append('y'); model") == "lesson!"
    assert lesson(shell, "model, columns") == ("lesson", ["x", "y"])
    assert own(shell, "answer, mine") == (3, 3)


@pytest.mark.parametrize("name", ["07", "10"])
def test_a_spoilt_lesson_prints_what_a_clean_one_does_where_cells_have_no_ids(name, tmp_path):
    notebook = nbformat.read(find_lesson(name).notebook(), 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    exercises = [cell for cell in code if "exercise" in cell.metadata.get("tags", ())]
    ordinary = [cell for cell in code if cell not in exercises]
    names = set().union(*(bound(cell.source) for cell in ordinary)) - {"cl"}
    for cell in exercises:
        cell.source = f"reviews['rating'] = {' = '.join(sorted(names))} = 0\n{cell.source}"

    def printed():
        outputs = (output for cell in ordinary for output in cell.outputs)
        return [out.get("text") or out.data["text/plain"] for out in outputs]

    stored = printed()
    NotebookClient(notebook, coalesce_streams=True, store_widget_state=False).execute(cwd=tmp_path)
    assert printed() == stored


@pytest.mark.parametrize("folder", lessons(), ids=lambda folder: folder.name)
def test_a_blank_exercise_is_not_told_that_it_changed_anything(folder):
    assert "This cell changed the lesson" not in folder.notebook().read_text("utf-8")
