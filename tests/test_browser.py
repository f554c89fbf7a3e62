"""A student's first hour and second day, in real JupyterLab."""

import json
import re
import shutil
from urllib.parse import urlsplit

import numpy as np
import pytest

import course_lib as cl
from course_lib import paths
from course_lib.course.editions import open_picture
from course_lib.jupyter.verdicts import VERDICT_TYPE
from tools.figure_checks import pixels
from tools.lab import PATIENCE_MS, command, jupyter_lab, run_all, write_notebook

LESSON = "01_least_squares.ipynb"


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS / 4)
    return expect


def drag(page, canvas, start, end):
    """Between places given as shares of the canvas's width and height."""
    for _ in range(3):  # Cells are laid out as they come into view, which moves the page.
        canvas.hover()
    box = canvas.bounding_box()
    start, end = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def cell_with(page, code):
    return page.locator(".jp-CodeCell", has_text=code)


def place_of(words, rating):
    figure = cl.figures.odd_review().figure
    x, y = figure.axes[0].transData.transform((words, rating)) / figure.bbox.max
    return x, 1 - y


def saved_verdicts(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
    return {out[VERDICT_TYPE]["id"]: out[VERDICT_TYPE] for out in outputs if VERDICT_TYPE in out}


def test_after_many_moves_the_page_shows_exactly_a_full_redraw(browser, expect, tmp_path):
    cells = ["import course_lib as cl; lab = cl.figures.assumptions_lab(); lab", "lab", ""]
    write_notebook(tmp_path / "menu.ipynb", *cells)
    with jupyter_lab(tmp_path) as lab:
        page = lab.open(browser, "menu.ipynb")
        run_all(page)
        expect(page.locator(".course-caption").last).to_contain_text("Slopes average")
        menu = page.locator(".course-live select").first
        menu.press("ArrowDown")
        expect(menu).to_be_focused()
        expect(menu).to_have_js_property("selectedIndex", 1)
        page.get_by_role("button", name="Show another sample").first.click()
        for _ in range(4):
            page.locator(".noUi-handle").first.press("ArrowLeft")

        wanted = cl.figures.assumptions_lab("Clusters", dose=0.8)
        wanted.set(another=1)
        wanted.figure.canvas.draw()
        for view in page.locator(".course-live").all():
            expect(view.locator(".course-caption")).to_have_text(wanted.caption.replace("**", ""))
            png = view.locator("canvas").evaluate("canvas => canvas.toDataURL().split(',')[1]")
            assert np.array_equal(open_picture(png).convert("RGBA"), pixels(wanted))


def test_the_dark_theme_reaches_the_courses_pictures_and_no_others(browser, expect, tmp_path):
    lesson = json.loads((paths.NOTEBOOKS / LESSON).read_text("utf-8"))
    (tmp_path / LESSON).write_text(json.dumps(lesson))
    del lesson["metadata"]["lm_course"]
    (tmp_path / "other.ipynb").write_text(json.dumps(lesson))
    with jupyter_lab(tmp_path) as lab:
        page = lab.open(browser, "other.ipynb")
        command(page, "docmanager:open", path=LESSON)
        theirs, ours = (page.locator(".jp-NotebookPanel").nth(n).locator("img") for n in (0, 1))
        expect(ours.first).to_have_css("filter", "none")
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(ours.first).to_have_css("filter", re.compile("invert"))
        expect(theirs.first).to_have_css("filter", "none")


def test_no_inline_formula_is_split_on_a_narrow_page(browser, expect, tmp_path):
    shutil.copy(paths.NOTEBOOKS / LESSON, tmp_path)
    with jupyter_lab(tmp_path) as lab:
        page = lab.open(browser, LESSON, width=620)
        formulas = page.locator(".course-notebook mjx-container:not([display])")
        expect(formulas.nth(15)).to_be_attached()
        assert max(formulas.evaluate_all("all => all.map(e => e.getClientRects().length)")) == 1


def test_work_a_lesson_save_it_and_reopen_it(browser, expect, tmp_path):
    shutil.copy(paths.NOTEBOOKS / LESSON, tmp_path)
    stills = ".jp-OutputArea img"
    cells = json.loads((tmp_path / LESSON).read_text("utf-8"))["cells"]
    code = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    figures, questions = code.count("cl.figures."), code.count("cl.quiz(")
    pictures = figures + code.count("plt.show()")
    with jupyter_lab(tmp_path) as lab:
        page = lab.open(browser, LESSON, width=800, density=2)
        expect(page.locator(stills)).to_have_count(pictures)
        expect(page.locator(f"{stills}[alt*='review']").first).to_be_attached()
        expect(page.locator(f"{stills}:is(:not([alt]), [alt='A plot'])")).to_have_count(0)
        run_all(page)
        expect(page.locator(".course-live canvas")).to_have_count(figures)

        line = cell_with(page, "drag_line()").locator(".course-live")
        picture = line.locator("canvas").evaluate("canvas => canvas.toDataURL()")
        line.locator(".noUi-handle").first.press("ArrowRight")
        expect(line.locator(".course-caption")).to_contain_text("Your line: 3.11")
        slider = line.get_by_role("slider", name="Intercept")
        expect(slider).to_have_attribute("aria-valuetext", re.compile(r"^\d\.\d\d$"))
        assert line.locator("canvas").evaluate("canvas => canvas.toDataURL()") != picture
        line.get_by_role("button", name="Reset").click()
        expect(line.locator(".course-caption")).to_contain_text("Your line: 3.10")
        assert line.locator("canvas").evaluate("canvas => canvas.toDataURL()") == picture
        assert line.evaluate("e => e.scrollWidth <= e.clientWidth + 1 && e.clientWidth < 800")

        odd = cell_with(page, "odd_review()").locator(".course-live")
        drag(page, odd.locator("canvas"), place_of(22, 4.5), place_of(6, 1.5))
        expect(odd.locator(".widget-readout")).to_have_text(["6", "1.5"])

        question = cell_with(page, '"01.zero_sum"')
        question.locator(".course-quiz button").first.click()
        expect(question.locator(".course-why").first).to_contain_text("Not this one.")
        expect(page.get_by_text("Your prediction: A")).to_be_visible()

        cell = cell_with(page, '"01.residuals"')
        cell.locator(".cm-line").first.click()
        page.keyboard.press("End")
        page.keyboard.insert_text("; residuals = 4 - 0.05 * x - y")
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text("You took predicted minus observed")
        expect(page.locator(".course-spoken")).to_contain_text("You took predicted minus observed")
        command(page, "docmanager:save")
        assert {urlsplit(url).hostname for url in page.requested} <= {"127.0.0.1", None}
        page.close()

    verdicts = saved_verdicts(tmp_path / LESSON)
    assert verdicts["01.residuals"]["mistake"] == "residual's sign flipped"
    assert verdicts["01.zero_sum"]["answer"] == "A"
    # Only a trusted notebook would try to revive its widgets.
    with jupyter_lab(tmp_path, trust=LESSON) as lab:
        page = lab.open(browser, LESSON)
        expect(page.locator(stills)).to_have_count(pictures)
        expect(page.locator(".jp-OutputArea", has_text="Predict.")).to_have_count(questions)
        assert "widget" not in page.locator(".jp-Notebook").inner_text().lower()
        run_all(page)
        expect(page.locator(".course-quiz")).to_have_count(questions)
        command(page, "docmanager:save")
    assert saved_verdicts(tmp_path / LESSON) == verdicts
