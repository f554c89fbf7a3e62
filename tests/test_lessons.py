"""The shape that every lesson keeps. nbval runs their cells."""

import ast
import json
import re

import pytest

from course_lib import paths
from course_lib.checker.catalogue import lesson_in
from course_lib.jupyter.saving import WIDGET_VIEW
from course_lib.lessons.folders import lessons
from course_lib.lessons.source import read_source

LARGEST_BYTES = 520_000


@pytest.fixture(scope="module", params=lessons(), ids=lambda lesson: lesson.name)
def lesson(request):
    return request.param


@pytest.fixture(scope="module")
def cells(lesson):
    return read_source(lesson.source)


@pytest.fixture(scope="module")
def built(lesson):
    return lesson.notebook().read_text("utf-8")


def assigned(code):
    """Names that a cell leaves behind, which those inside a comprehension or function are not."""
    return set(compile(code, "cell", "exec").co_names) & {
        node.id
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }


def test_it_shows_each_exercise_and_question_once(lesson, cells):
    retired = lesson.path / "retired.py"
    cells = [*cells, *(read_source(retired) if retired.exists() else ())]
    code = "\n".join(cell.text for cell in cells if cell.kind == "code")
    items = lesson_in(lesson)
    expected = [*items.exercises, *items.questions, *items.writings]
    shown = re.findall(r'^cl\.(?:quiz|exercise|writing)\("(.+?)"\)', code, re.MULTILINE)
    assert sorted(shown) == sorted(expected)


def test_no_cell_depends_on_an_answer_or_is_spoilt_by_one(cells):
    answers = set().union(*(assigned(c.answered()) for c in cells if c.role == "exercise"))
    others = [
        cell.text
        for cell in cells
        if cell.kind == "code" and cell.role not in ("exercise", "checker")
    ]
    assert (
        answers & {name for code in others for name in compile(code, "", "exec").co_names} == set()
    )


def test_a_numbered_lesson_is_complete(lesson, cells):
    if not "01" <= lesson.name[:2] <= "99":
        pytest.skip("it is not a numbered lesson")
    text = "\n".join(cell.text for cell in cells if cell.is_for_students)
    assert len(set(re.findall(r"cl\.figures\.(\w+)", text))) >= 2
    assert text.count("cl.quiz(") >= 3
    assert text.count(").check(") >= 5
    assert all(part in text for part in ("**Time:**", "## Real data", "## Recap", "**Next:**"))
    assert sum(cell.role == "notes" for cell in cells) >= 8


def test_the_student_edition_is_small_and_holds_no_secrets(built, cells):
    assert len(built.encode()) < LARGEST_BYTES
    assert WIDGET_VIEW not in built
    notebook = json.loads(built)
    assert "widgets" not in notebook["metadata"]
    assert [c["id"] for c in notebook["cells"]] == [c.id for c in cells if c.is_for_students]
    prose = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown"]
    assert not [text for text in prose if "{{ " in text]
    assert not re.search(r"np\.(float|int)64\(|<matplotlib\.| at 0x", built)


def test_links_lead_somewhere(cells):
    targets = {t for c in cells for t in re.findall(r"\]\((?!https?:)([^)#]+)", c.text)}
    assert [t for t in targets if not (paths.NOTEBOOKS / t).exists()] == []
