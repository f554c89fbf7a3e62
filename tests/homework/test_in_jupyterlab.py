"""A student's whole round in JupyterLab, with the notebook alone in a folder."""

import os
from pathlib import Path

from course_lib.course.homework.answers import ANSWERS_NAME
from course_lib.course.homework.notebook import as_bytes, handout
from tests.homework.classroom import key, right_answers
from tools.lab import command, jupyter_lab, run_all

PANEL = "jupyterapp.shell.currentWidget"
WORDS = 'It "cancels": \\beta_0 is in <b>both "'


def run(page, id, code=None):
    """Type into a cell, run it, and give the text of its output."""
    return page.evaluate(
        f"""async ([id, code]) => {{
          const {{ content, model }} = {PANEL};
          content.deselectAll();
          content.activeCellIndex = [...model.cells].findIndex((cell) => cell.id === id);
          if (code) content.activeCell.model.sharedModel.setSource(code);
          await content.scrollToItem(content.activeCellIndex, "center");
          await jupyterapp.commands.execute("notebook:run-cell");
          return JSON.stringify(content.activeCell.model.toJSON().outputs);
        }}""",
        [id, code],
    )


def look(page, name):
    if folder := os.environ.get("COURSE_SCREENSHOTS"):
        page.wait_for_timeout(500)
        page.screenshot(path=f"{folder}/homework-{name}.png")


def test_answers_outlive_a_restart_a_failed_run_and_cleared_outputs(browser, room):
    room.hand_in("sam/hw1.ipynb", as_bytes(handout(key())).decode())
    home, right = Path("in/sam").absolute(), right_answers("123")
    with jupyter_lab(home) as lab:
        page = lab.open(browser, "hw1.ipynb", height=1250)
        run(page, "open")
        assert "Type your student ID" in run(page, "sign")
        assert "Signed" in run(page, "sign", "paper.sign(00123)")
        run_all(page)
        assert "wrong shape" in run(page, "answer-1", "paper.answer(1, data_1.mean())")
        look(page, "top")
        for number in (1, 2):
            code = f"paper.answer({number}, {right[number]})\n'a last line';"
            assert "Recorded" in run(page, f"answer-{number}", code)
        assert "Recorded" in run(page, "answer-4", f'paper.write(4, """{WORDS}""")')
        assert "Still blank: 3." in run(page, "check")
        look(page, "end")
        assert "NameError" in run(page, "answer-1", "paper.answer(1, slope)")

        page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        run_all(page)
        assert "Still blank: 3." in run(page, "check")
        command(page, "notebook:clear-all-cell-outputs")
        command(page, "docmanager:save")
        page.close()
    assert {path.name for path in home.glob("[!.]*")} == {"hw1.ipynb", ANSWERS_NAME}
    (home / ANSWERS_NAME).unlink()
    row = room.grade()["sam"]
    assert (row["student_id"], row["score_so_far"], row["flags"]) == ("'00123", "4", "")
    assert WORDS.replace('"', '""') in Path("out.marks.csv").read_text("utf-8")
