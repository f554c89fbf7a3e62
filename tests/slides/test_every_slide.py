"""Every lesson's deck, shown by the real command and walked in a browser at 1280×720.

Set COURSE_SCREENSHOTS to a folder to keep a picture of each slide.
"""

import os
import re
from pathlib import Path

import nbformat
import pytest

from course_lib import paths
from tests.slides.room import (
    ANSWER_MS,
    EXERCISE,
    LESSONS,
    WIDGETS_DRAWN,
    comes_true,
    faults_now,
    move_a_control,
    opened,
    position,
    run_code,
    shown,
)

WRITING = ".cm-content:has-text('cl.writing')"
REVEAL = """async (button, patience) => {
    const explained = new Promise((resolve) => {
        new MutationObserver(resolve).observe(button, { attributeFilter: ['data-right'] });
        setTimeout(resolve, patience);
    });
    button.click();
    await explained;
    const why = button.dataset.right && button.parentNode.querySelector('.course-why').innerText;
    return [button.innerText[0], why, button.dataset.right === 'true'];
}"""
EXERCISE_NOW = """() => ({
    headline: document.querySelector('.deck-shown h2')?.textContent,
    hasBlank: [...document.querySelectorAll('.deck-shown .cm-content')]
        .some((editor) => /cl.(exercise|writing)/.test(editor.textContent)),
    hasAnswer: /Solution|Model answer/.test(document.querySelector('.deck-notes').textContent),
})"""


@pytest.fixture
def deck_page(room, lesson):
    with opened(room, lesson) as page:
        yield page


def check_exercises(page, photograph):
    """Bring up each exercise at this slide, and come back. Returns their number and faults."""
    count, faults = 0, []
    while page.is_visible(".deck-offer"):
        page.keyboard.press("x")
        if not page.locator(".deck-exercise").count():
            break
        count += 1
        found = faults_now(page)
        photograph(f"-exercise-{count}")
        seen = page.evaluate(EXERCISE_NOW)
        if not all(seen.values()):
            found.append(f"incomplete: {seen}")
        faults += [f"X, “{seen.get('headline')}”: {fault}" for fault in found]
    return count, faults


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
        letter, why, is_right = option.evaluate(REVEAL, ANSWER_MS)
        if not why:
            faults.append("an option has no explanation")
        faults += faults_now(page, f" with {letter} revealed")
        if is_right:
            photograph("-revealed")
    for editor in shown(page, WRITING).all():
        run_code(page, editor, editor.inner_text().replace("...", "Our own words."))
        if not shown(page, "strong:text-is('A model answer')").count():
            faults.append("a written answer is not shown beside the model answer")
        faults += faults_now(page, " once answered")
        photograph("-answered")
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
    problems, figures, exercises = [], 0, 0
    for number in range(1, count + 1):
        assert position(page) == (number, count)

        def photograph(state, number=number):
            if folder := os.environ.get("COURSE_SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{lesson}-{number:02}{state}.png"))

        headline = shown(page, ":is(h1, h2)").first.inner_text()
        brought_up, faults = check_exercises(page, photograph)
        exercises += brought_up
        faults += check_slide(page, photograph)
        problems += [f"slide {number}, “{headline}”: {fault}" for fault in faults]
        figures += shown(page, ".course-live canvas").count()
        page.keyboard.press("PageDown")

    hidden_errors = page.locator(".jp-Cell :is([data-mime-type$=stderr], [data-mime-type$=error])")
    problems += [f"a cell failed: {text[-200:]}" for text in hidden_errors.all_text_contents()]
    problems += [f"script error: {error}" for error in page.errors if "/presenter/" in error]
    local = re.compile(rf"(http|ws){re.escape(room[1].address[4:])}/|blob:|data:")
    problems += [f"request to {url}" for url in page.requested if not local.match(url)]
    if exercises != sum("exercise" in cell.metadata.get("tags", []) for cell in edition.cells):
        problems.append(f"only {exercises} exercises can be brought up")
    if not figures:
        problems.append("no slide has a live figure")
    if problems:
        pytest.fail("\n".join([f"{lesson}:", *problems]), pytrace=False)
