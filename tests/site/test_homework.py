"""Homework and practice in the browser, which must draw just what a desktop draws."""

import json
from pathlib import Path

import pytest

from course_lib.checker.practice.kinds import kinds_in, lessons_with_problems
from course_lib.course.homework.answers import parts
from course_lib.course.homework.notebook import as_bytes, handout
from tests.homework.classroom import STORED, key, right_answers, rows_of
from tests.site.acts import CELLS, NOTEBOOK, RUN_ALL, RUN_CELL, SAVED, faults, outputs_of, printed
from tools.lab import command
from tools.web import IS_READY

KINDS = [kind.id for lesson in lessons_with_problems() for kind in kinds_in(lesson)]
DRAWING = """
from course_lib.course.homework.assignment import Assignment, fingerprint

def drawn(kind):
    problems = [Assignment("a", "hw", [kind], 0, []).draw(f"s{n}", 1) for n in range(25)]
    tables = [[fingerprint(each.data), each.prompt] for each in problems]
    return [tables, [each.right_answer() for each in problems[:3]]]
"""


@pytest.fixture(scope="module")
def page(browser, host):
    """The homework, uploaded and opened as a student would."""
    with host.visitor(browser) as visitor:
        page = visitor.new_page()
        page.goto(host.link("").removesuffix("?path="))
        page.locator(".jp-DirListing-item").first.wait_for()
        with page.expect_file_chooser() as chooser:
            page.locator(".jp-ToolbarButtonComponent[title='Upload Files']").click()
        content = as_bytes(handout(key()))
        chooser.value.set_files({"name": "hw1.ipynb", "mimeType": "text/plain", "buffer": content})
        page.locator(".jp-DirListing-item", has_text="hw1.ipynb").dblclick()
        page.wait_for_function(f"{NOTEBOOK}?.context?.path === 'hw1.ipynb' && {IS_READY}")
        yield page


def test_homework_done_in_the_browser_is_marked_on_a_desktop(page, teacher, tmp_path):
    page.evaluate(RUN_CELL, ["sign", "paper.sign(00123)"])
    page.evaluate(RUN_ALL)
    assert faults(outputs_of(page.evaluate(CELLS))) == []
    for number, answer in right_answers("123").items():
        page.evaluate(RUN_CELL, [f"answer-{number}", f"paper.answer({number}, {answer})"])
    assert "Still blank: 4." in str(page.evaluate(RUN_CELL, ["check", "paper.check()"]))
    command(page, "notebook:clear-all-cell-outputs")
    page.wait_for_function(SAVED)
    page.locator(".jp-DirListing-item", has_text="hw1.ipynb").click(button="right")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "in/sam.ipynb")
    teacher.run("grade", STORED / "hw1.key.json", tmp_path / "in", "--out", tmp_path / "out")
    (row,) = rows_of(Path(tmp_path, "out.csv"))
    assert (row["score"], row["flags"]) == ("6", "")


def test_practice_reveals_the_truth_with_a_picture(page):
    code = "import course_lib as cl\np = cl.practice('01', seed=1)\np.check(p.right_answer())"
    outputs = page.evaluate(RUN_CELL, [None, code])
    assert faults(outputs) == [] and "Correct." in str(outputs) and "image/png" in str(outputs)


@pytest.mark.parametrize("kind", KINDS)
def test_the_browser_draws_and_answers_as_a_desktop_does(page, kind):
    exec(DRAWING, names := {})
    tables, answers = names["drawn"](kind)
    code = f"{DRAWING}\nimport json\nprint(json.dumps(drawn({kind!r})))"
    their_tables, their_answers = json.loads(printed(page, code))
    assert their_tables == tables
    assert parts(their_answers)[0] == parts(answers)[0]
    assert parts(their_answers)[1] == pytest.approx(parts(answers)[1], rel=1e-4)
