"""Every lesson's deck, shown by the real command and walked in a browser at 1280×720.

Set COURSE_SCREENSHOTS to a folder to keep a picture of each slide.
"""

import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from course_lib import CourseError, paths
from course_lib.course.present import decks_folder, lay_deck, present
from tools.lab import PATIENCE_MS, Lab, free_port, wait_for_server

LESSONS = [
    path.stem
    for path in sorted(paths.NOTEBOOKS.glob("instructor/*.ipynb"))
    if path.stem != "reference"
]
SAMPLE = "01_least_squares"
ANSWER_MS = 30_000
EXERCISE = ".cm-content:has-text('cl.exercise')"

SETTLE = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
# What is wrong with the slide now shown, measured from the page and not by the presenter.
FAULTS = r"""() => {
    const all = (selector) => [...document.querySelectorAll(`.deck-shown :is(${selector})`)]
        .filter((node) => node.checkVisibility());
    const faults = [];
    const floor = document.querySelector('.deck-footer').getBoundingClientRect().top;
    const low = Math.max(...all('.jp-InputArea, .jp-OutputArea')
        .map((node) => node.getBoundingClientRect().bottom));
    if (low > floor + 1) faults.push(`${Math.ceil(low - floor)} px too tall`);
    const wide = Math.max(...all('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown')
        .map((node) => node.scrollWidth - node.clientWidth));
    if (wide > 1) faults.push(`${wide} px too wide`);
    for (const node of all('[data-mime-type$=stderr], [data-mime-type$=error], mjx-merror'))
        faults.push(`error: ${node.textContent.trim().slice(-200)}`);
    for (const node of all('.jp-RenderedMarkdown, .course-quiz, .course-caption')) {
        const words = node.cloneNode(true);
        words.querySelectorAll('mjx-container, code').forEach((part) => part.remove());
        const raw = words.textContent.match(/\\[a-zA-Z]+|\$\$|\$[a-zA-Z][^$]*\$|\{\{/);
        if (raw) faults.push(`raw LaTeX: ${raw[0]}`);
    }
    if (all('.noUi-target').some((track) => track.offsetWidth < 70)) faults.push('a tiny slider');
    return faults;
}"""
WIDGETS_DRAWN = """() => [...document.querySelectorAll(
        '.deck-shown.deck-hide-input, .deck-shown [data-mime-type*=widget]')]
    .every((node) => node.querySelector(
        // Only a plot may show a bare picture: for a live figure, that is the still of a dead one.
        node.textContent.includes('plt.show()')
            ? 'img' : '.course-quiz button, .course-caption span'
    ))"""
PICTURE = "document.querySelector('.deck-shown canvas').toDataURL()"


@pytest.fixture(scope="module")
def room(tmp_path_factory, browser):
    """One `lm-course present`, whose server shows every deck laid beside the first."""
    home = tmp_path_factory.mktemp("room")
    port, token = free_port(), secrets.token_hex(16)
    own = dict.fromkeys(["XDG_CONFIG_HOME", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home / "own"))
    no_browser = f'"{Path(sys.executable).as_posix()}" -c "" %s'
    settings = {"JUPYTER_PORT": str(port), "JUPYTER_TOKEN": token, "BROWSER": no_browser}
    server = subprocess.Popen(
        [sys.executable, "-m", "course_lib.course.cli", "present", LESSONS[0]],
        env={**os.environ, **own, **settings, "COURSE_FOLDER": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        lab = Lab(f"http://127.0.0.1:{port}", token)
        wait_for_server(lab.address, server)
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            yield home, lab, context
    finally:
        server.terminate()
        server.wait()


@contextmanager
def opened(room, lesson):
    """A page showing a fresh deck, with all its code run."""
    home, lab, context = room
    page = context.new_page()
    page.set_default_timeout(ANSWER_MS)
    page.requested, page.errors = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("websocket", lambda channel: page.requested.append(channel.url))
    page.on("pageerror", lambda error: page.errors.append(error.stack or ""))
    with patch.dict(os.environ, COURSE_FOLDER=str(home)):
        page.deck = decks_folder() / f"{lesson}.ipynb"
        page.deck.unlink(missing_ok=True)
        present(lesson, launch=False)
    try:
        where = f"lab/workspaces/{secrets.token_hex(4)}/tree/{lesson}.ipynb"
        page.goto(f"{lab.address}/{where}?token={lab.token}", timeout=PATIENCE_MS)
        wait_until_ready(page)
        yield page
    finally:
        page.close()
        sessions, headers = f"{lab.address}/api/sessions", {"Authorization": f"token {lab.token}"}
        for session in context.request.get(sessions, headers=headers).json():
            context.request.delete(f"{sessions}/{session['id']}", headers=headers)


@pytest.fixture
def deck_page(room, lesson):
    with opened(room, lesson) as page:
        yield page


@pytest.fixture(scope="class")
def page(room):
    with opened(room, SAMPLE) as page:
        yield page


def wait_until_ready(page):
    page.wait_for_selector(".deck[data-state=ready]", timeout=PATIENCE_MS)
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def comes_true(page, condition, argument=None):
    from playwright.sync_api import TimeoutError

    try:
        page.wait_for_function(condition, arg=argument, polling=50)
    except TimeoutError:
        return False
    return True


def position(page):
    return tuple(map(int, page.inner_text(".deck-counter").split("/")))


def shown(page, selector):
    return page.locator(f".deck-shown {selector}").filter(visible=True)


def go_to(page, selector):
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    for _ in range(position(page)[1]):
        assert comes_true(page, WIDGETS_DRAWN)
        if shown(page, selector).count():
            page.evaluate(SETTLE)
            return shown(page, selector).first
        page.keyboard.press("PageDown")
    pytest.fail(f"no slide has {selector}")


def faults_now(page, when=""):
    page.evaluate(SETTLE)
    return [f"{fault}{when}" for fault in page.evaluate(FAULTS)]


def run_code(page, editor, code):
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    prompt = editor.locator("xpath=ancestor::*[contains(@class, 'jp-CodeCell')]")
    prompt = prompt.locator(".jp-InputPrompt").element_handle()
    before = prompt.text_content()
    page.keyboard.press("Shift+Enter")
    finished = r"([node, old]) => /\d/.test(node.textContent) && node.textContent !== old"
    assert comes_true(page, finished, [prompt, before])


def move_a_control(page):
    """Work the figure's first control from the keyboard. True if the picture changes."""
    control = shown(page, ".course-controls :is([role=slider], select, input, button)").first
    if control.get_attribute("role") == "slider":
        at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
        keys = ["ArrowLeft" if at_top else "ArrowRight"] * 3
    else:
        keys = ["ArrowDown" if control.evaluate("node => node.matches('select')") else "Space"]
    before = page.evaluate(PICTURE)
    for key in keys:
        control.press(key)
    return comes_true(page, f"before => {PICTURE} !== before", before)


def check_slide(page, photograph):
    if not comes_true(page, WIDGETS_DRAWN):
        return ["a widget is dead"]
    faults = faults_now(page)
    photograph("")
    place = position(page)
    if shown(page, ".course-live canvas").count():
        if not move_a_control(page):
            faults.append("the first control does not change the picture")
        faults += faults_now(page, " once a control has moved")
    for option in shown(page, ".course-quiz button").all():
        option.dispatch_event("click")
        if not option.locator("xpath=..").locator(".course-why").inner_text():
            faults.append("an option has no explanation")
        faults += faults_now(page, f" with {option.inner_text()[0]} revealed")
        if option.get_attribute("data-right") == "true":
            photograph("-revealed")
    exercises = shown(page, EXERCISE).all()
    solutions = page.locator(".deck-notes div:has(> p > strong:text-is('Solution')) pre")
    for editor, solution in zip(exercises, solutions.all_text_contents(), strict=True):
        run_code(page, editor, solution.strip())
        faults += faults_now(page, " once solved")
        photograph("-solved")
    if shown(page, "strong:text-is('Correct.')").count() < len(exercises):
        faults.append("the solution in the notes is not marked correct")
    if position(page) != place:
        faults.append("a key on a control turned the slide")
    return faults


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_fits_and_works(lesson, deck_page, room):
    page = deck_page
    edition = nbformat.read(paths.NOTEBOOKS / "instructor" / f"{lesson}.ipynb", 4)
    count = 1 + sum(cell.metadata.slideshow.slide_type == "slide" for cell in edition.cells)
    problems, figures = [], 0
    for number in range(1, count + 1):
        assert position(page) == (number, count)

        def photograph(state, number=number):
            if folder := os.environ.get("COURSE_SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{lesson}-{number:02}{state}.png"))

        headline = shown(page, ":is(h1, h2)").first.inner_text()
        faults = check_slide(page, photograph)
        problems += [f"slide {number}, “{headline}”: {fault}" for fault in faults]
        figures += shown(page, ".course-live canvas").count()
        page.keyboard.press("PageDown")

    hidden_errors = page.locator(".jp-Cell :is([data-mime-type$=stderr], [data-mime-type$=error])")
    problems += [f"a cell failed: {text[-200:]}" for text in hidden_errors.all_text_contents()]
    problems += [f"script error: {error}" for error in page.errors if "/presenter/" in error]
    local = re.compile(rf"(http|ws){re.escape(room[1].address[4:])}/|blob:|data:")
    problems += [f"request to {url}" for url in page.requested if not local.match(url)]
    if not figures:
        problems.append("no slide has a live figure")
    if problems:
        pytest.fail("\n".join([f"{lesson}:", *problems]), pytrace=False)


class TestPresenter:
    def test_a_drag_lands_on_the_same_place_at_any_size(self, page):
        go_to(page, ".course-live canvas")
        canvas = shown(page, "canvas")
        # The figure shows a hand over a grip, so sweep for one.
        grip = canvas.evaluate("""(node) => {
            const box = node.getBoundingClientRect(), hits = [];
            for (let x = 0; x < 1 && !hits.length; x += 0.005) for (let y = 0; y < 1; y += 0.01) {
                const at = { clientX: box.x + x * box.width, clientY: box.y + y * box.height };
                node.dispatchEvent(new PointerEvent('pointermove', at));
                if (node.style.cursor === 'grab') hits.push([x + 0.015, y]);
            }
            return hits[0];
        }""")
        readouts = "[...document.querySelectorAll('.deck-shown .widget-readout')]"
        values = f"{readouts}.map((node) => Number(node.textContent.replace('−', '-')))"
        start, landed = page.evaluate(values), []
        for width, height in [(1920, 1200), (1024, 768), (1280, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(SETTLE)
            box = canvas.bounding_box()
            assert box["width"] > 0.7 * width and box["x"] + box["width"] <= width
            x, y = box["x"] + grip[0] * box["width"], box["y"] + 0.2 * box["height"]
            page.mouse.move(x, box["y"] + grip[1] * box["height"])
            page.mouse.down()
            page.mouse.move(x, y)
            page.mouse.up()
            assert comes_true(page, f"start => String({values}) !== String(start)", start)
            is_under_pointer = """([node, clientX, clientY]) =>
                node.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }))
                && node.style.cursor === 'grab'"""
            assert comes_true(page, is_under_pointer, [canvas.element_handle(), x, y])
            landed.append(page.evaluate(values))
            page.get_by_role("button", name="Reset").click()
            assert comes_true(page, f"start => String({values}) === String(start)", start)
        for other in landed[1:]:
            assert other == pytest.approx(landed[0], rel=0.03)

    def test_keys_go_where_they_are_meant(self, page):
        cells = page.locator(".jp-Cell").count()
        go_to(page, "h1")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Space")
        page.keyboard.press("ArrowLeft")
        assert position(page)[0] == 2

        for selector in ("[role=slider]", ".course-quiz button", EXERCISE):
            control = go_to(page, selector)
            number = position(page)[0]
            control.click()
            for key in ["ArrowRight", "ArrowDown", "Space", "End", "a", "x", "d", "d", "n", "e"]:
                page.keyboard.press(key)
            assert position(page)[0] == number
            assert page.is_hidden(".deck-notes")
            page.keyboard.press("PageDown")
            assert position(page)[0] == number + 1
            page.keyboard.press("ArrowLeft")
            control.click()
            page.keyboard.press("Escape")
            page.keyboard.press("ArrowLeft")
            assert position(page)[0] == number - 1
        page.keyboard.type("axddm")
        shown(page, "h2").click()
        page.keyboard.type("axddm")
        assert page.locator(".jp-Cell").count() == cells

    def test_notes_show_on_the_slide_or_in_a_window(self, page):
        go_to(page, ".course-quiz")
        number = position(page)[0]
        page.keyboard.press("n")
        words = page.locator(".deck-notes div").first.inner_text()
        assert words.startswith("Speaker notes.")
        with page.expect_popup() as opening:
            page.keyboard.press("s")
        with opening.value as notes:
            assert words in notes.inner_text("body")
            assert page.is_hidden(".deck-notes")
            notes.keyboard.press("PageDown")
            assert position(page)[0] == number + 1
            assert notes.inner_text("h3").startswith(f"{number + 1} /")

    def test_an_edit_is_saved_and_a_mistake_in_it_stops_nothing(self, page):
        editor = go_to(page, EXERCISE)
        place = position(page)
        run_code(page, editor, "1 / 0  # cl.exercise")
        while "1 / 0" not in page.deck.read_text("utf-8"):
            page.wait_for_event("response", lambda reply: reply.request.method == "PUT")
        assert lay_deck(SAMPLE, page.deck.parent) == page.deck
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        wait_until_ready(page)
        assert position(page) == place
        assert "ZeroDivisionError" in "".join(shown(page, ".jp-OutputArea").all_inner_texts())
        go_to(page, ".course-live canvas")
        assert move_a_control(page)

    def test_a_slide_that_is_too_full_is_caught(self, page):
        run_code(page, go_to(page, EXERCISE), "print('row\\n' * 40)  # cl.exercise")
        assert any("too tall" in fault for fault in faults_now(page))

    def test_the_deck_can_be_edited_as_a_notebook(self, page):
        go_to(page, "h2")
        page.keyboard.press("e")
        page.locator(".jp-Cell h2").first.dblclick()
        page.locator(".jp-mod-active .cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text("## My own headline")
        page.get_by_role("button", name="Back to the slides").click()
        shown(page, "h2:has-text('My own headline')").wait_for()
        assert position(page)[0] == 2
        assert not faults_now(page)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_deck_has_blanks_and_all_the_code_but_no_claims(lesson, tmp_path):
    deck = nbformat.read(lay_deck(lesson, tmp_path), 4)
    nbformat.validate(deck)
    student = nbformat.read(paths.NOTEBOOKS / f"{lesson}.ipynb", 4)
    instructor = nbformat.read(paths.NOTEBOOKS / "instructor" / f"{lesson}.ipynb", 4)
    expected = {cell.id: cell.source for cell in student.cells if cell.cell_type == "code"}
    code = {cell.id: cell.source for cell in deck.cells if cell.cell_type == "code"}
    assert [item for item in code.items() if item[0] in expected] == list(expected.items())
    claims = {cell.id for cell in instructor.cells if "claim" in cell.metadata.get("tags", [])}
    assert claims.isdisjoint(code)
    assert not any("On the slide only" in cell.source for cell in deck.cells)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_newer_lesson_replaces_only_an_unedited_deck(is_edited, tmp_path, monkeypatch, capsys):
    deck = lay_deck(SAMPLE, tmp_path / "decks")
    used = nbformat.read(deck, 4)
    used.cells[1].execution_count = 1
    used.cells[0].source += " by me" * is_edited
    nbformat.write(used, deck)
    saved = deck.read_bytes()
    assert lay_deck(SAMPLE, deck.parent).read_bytes() == saved

    newer = nbformat.read(paths.NOTEBOOKS / "instructor" / deck.name, 4)
    next(cell for cell in newer.cells if "headline" in cell.metadata).metadata.headline = "Newer"
    nbformat.write(newer, tmp_path / deck.name)
    monkeypatch.setattr(paths, "INSTRUCTOR_EDITION", tmp_path)
    lay_deck(SAMPLE, deck.parent)
    assert (deck.read_bytes() == saved) == is_edited
    assert ("## Newer" in deck.read_text("utf-8")) != is_edited
    assert ("newer slides" in capsys.readouterr().out) == is_edited


@pytest.mark.parametrize("content", ["", '{"cells": [', '{"cells": [], "metadata": {}}'])
def test_another_file_in_the_decks_place_is_left_alone(content, tmp_path):
    mine = tmp_path / f"{SAMPLE}.ipynb"
    mine.write_text(content)
    with pytest.raises(CourseError, match="Rename it"):
        lay_deck(SAMPLE, tmp_path)
    assert mine.read_text() == content


def test_a_cell_run_again_sees_what_the_cells_above_it_left(tmp_path):
    script = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell, code in [
    ("0", "%load_ext course_lib.slides.variables"),
    ("a", "x = 1"), ("b", "print(x)"), ("c", "x = x + 10"), ("d", "print(x)"),
    ("b", "print(x)"), ("d", "print(x)"), ("a", "x = 2"), ("b", "print(x)"),
    ("c", "x = x + 10"), ("c", "x = x + 10"), ("d", "print(x)"),
]:
    shell.run_cell(code, cell_id=cell)
"""
    env = {**os.environ, "IPYTHONDIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.split() == ["1", "11", "1", "11", "2", "12"]
