"""A deck in a browser, worked as a lecturer would work it."""

import os
import secrets
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib import paths
from course_lib.course.present import decks_folder, present
from tools.lab import PATIENCE_MS

LESSONS = [
    path.stem
    for path in sorted(paths.NOTEBOOKS.glob("instructor/*.ipynb"))
    if path.stem[0].isdigit() or path.stem.startswith("explore_")
]
SAMPLE = "01_least_squares"
FORMAT_1 = Path(__file__).with_name("format_1_deck.ipynb")  # Lesson 04's, from commit 92ad587.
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


def added(id, source, slide_type=None):
    """A cell as JupyterLab adds it. A source that starts with # is prose."""
    new_cell = new_markdown_cell if source.startswith("#") else new_code_cell
    metadata = {"slideshow": {"slide_type": slide_type}} if slide_type else {}
    return new_cell(source, id=f"{id:08}-0000-0000-0000-000000000000", metadata=metadata)


def index_of(deck, words):
    return next(index for index, cell in enumerate(deck.cells) if words in cell.source)


@contextmanager
def opened(room, lesson, deck=None):
    """A page showing the lesson's fresh deck, or the one given, with all its code run."""
    home, lab, context = room
    page = context.new_page()
    page.set_default_timeout(ANSWER_MS)
    page.on("dialog", lambda dialog: dialog.accept())
    page.requested, page.errors = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("websocket", lambda channel: page.requested.append(channel.url))
    page.on("pageerror", lambda error: page.errors.append(error.stack or ""))
    with patch.dict(os.environ, COURSE_FOLDER=str(home)):
        page.deck = decks_folder() / f"{lesson}.ipynb"
        page.deck.unlink(missing_ok=True)
        if deck:
            nbformat.write(deck, page.deck)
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


def wait_until_ready(page):
    page.wait_for_selector(".deck[data-state=ready]", timeout=PATIENCE_MS)
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def comes_true(page, condition, argument=None):
    from playwright.sync_api import TimeoutError

    try:
        page.wait_for_function(condition, arg=argument, polling=20)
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
    faults = page.evaluate(f"async () => (await ({SETTLE})(), ({FAULTS})())")
    return [f"{fault}{when}" for fault in faults]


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


def reload(page):
    page.reload()
    wait_until_ready(page)


def wait_until_saved(page, words):
    for _ in range(ANSWER_MS // 100):
        if words in page.deck.read_text("utf-8"):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{words} was not saved")
