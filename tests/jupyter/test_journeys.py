"""Whole journeys in JupyterLab, with the settings that students have."""

import json
import re

import pytest

from course_lib.course.cli import main
from course_lib.jupyter.record import Record
from tools.lab import PATIENCE_MS, command, jupyter_lab, run_all

LESSON = "03_reading_coefficients.ipynb"
PANEL = "jupyterapp.shell.currentWidget"


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS / 4)
    return expect


def go_to(page, text):
    """The first code cell that holds this text, scrolled to and made active."""
    page.evaluate(
        f"""async (text) => {{
          const book = {PANEL}.content;
          book.activeCellIndex = book.widgets.findIndex(
            ({{ model }}) => model.type === "code" && model.sharedModel.source.includes(text));
          await book.scrollToItem(book.activeCellIndex);
        }}""",
        text,
    )
    return page.locator(".jp-Cell.jp-mod-active")


def type_answer(page, id, answer):
    cell = go_to(page, f'"{id}"')
    page.evaluate(
        f"""(answer) => {{
          const cell = {PANEL}.content.activeCell.model.sharedModel;
          cell.source = cell.source.replace(/= .*/, `= ${{answer}}`);
        }}""",
        answer,
    )
    return cell


def restart(page):
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")


def test_a_failed_run_all_and_an_autosave_lose_nothing(browser, expect, tmp_path, capsys):
    course = tmp_path / "my-course"
    main(["start", str(course), "--no-launch"])
    source = (course / LESSON).read_text("utf-8")
    exercises, questions = (
        re.findall(rf'cl\.{call}\(\\"(.+?)\\"\){end}', source)
        for call, end in (("exercise", r"\.check"), ("quiz", ""))
    )
    # The one setting changed: students wait two minutes for an autosave.
    sooner = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}}
    with jupyter_lab(course, settings=sooner) as lab:
        page = lab.open(browser, LESSON)
        unrun = go_to(page, questions[-1])
        expect(unrun).to_contain_text("Run this cell to choose")
        assert "Not this one" not in unrun.text_content()

        run_all(page)
        cell = go_to(page, questions[-1])
        cell.locator(".course-quiz button").first.click()
        expect(cell).to_contain_text("Your prediction: A")
        cell = type_answer(page, exercises[2], "12345")
        command(page, "notebook:run-cell")
        expect(cell).to_contain_text("Not yet.")
        type_answer(page, exercises[1], "model.params[")
        command(page, "docmanager:save")

        restart(page)
        cell = go_to(page, questions[0])
        cell.locator(".course-quiz button").first.click()
        expect(cell).to_contain_text("nothing is recorded yet")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
        expect(go_to(page, f'"{exercises[1]}"')).to_contain_text("SyntaxError")
        page.wait_for_function(f"!{PANEL}.context.model.dirty")
        saved = json.loads((course / LESSON).read_bytes())
        assert "12345" not in json.dumps([cell.get("outputs") for cell in saved["cells"]])

        cell = go_to(page, questions[-1])
        command(page, "notebook:run-cell")
        expect(cell.locator(".course-first-guess")).to_contain_text("A.")
        cell.locator(".course-quiz button").nth(2).click()
        expect(cell.locator("[aria-pressed=true]")).to_contain_text("C.")
        expect(cell).to_contain_text("Your prediction: A")
        page.close()

    assert [entry["answer"] for entry in Record(course).read()] == ["A", "12345"]
    (alone := tmp_path / "handed in").mkdir()
    (alone / LESSON).write_text(json.dumps(saved))
    for folder in (course, alone):
        capsys.readouterr()
        assert main(["report", str(folder)]) == 0
        said = capsys.readouterr().out
        assert f"1 of {len(questions)} questions answered" in said and exercises[2] in said


def test_reset_then_reload_keeps_what_was_typed_but_never_run_or_saved(browser, expect, tmp_path):
    main(["start", str(tmp_path), "--no-launch"])
    with jupyter_lab(tmp_path) as lab:
        page = lab.open(browser, "00_start_here.ipynb")
        type_answer(page, "00.mean_rating", "'my unsaved idea'")
        main(["reset", "00", str(tmp_path)])
        page.evaluate("void jupyterapp.commands.execute('docmanager:reload')")
        page.get_by_role("button", name="Reload").click()
        page.wait_for_function(f"!{PANEL}.context.model.toString().includes('unsaved idea')")
        page.close()
    holding = [
        path.name for path in tmp_path.glob("*.ipynb") if b"unsaved idea" in path.read_bytes()
    ]
    assert holding == ["00_start_here.backup-2.ipynb"]
