"""What befalls a deck in use: added cells, reloads, restarts, a second tab and a second class."""

import shutil

import nbformat
import pytest

from course_lib import paths
from course_lib.course.present import lay_deck
from tests.slides.room import (
    EXERCISE,
    FORMAT_1,
    SAMPLE,
    added,
    comes_true,
    go_to,
    index_of,
    move_a_control,
    opened,
    position,
    reload,
    run_code,
    shown,
    wait_until_ready,
    wait_until_saved,
)
from tools.lab import PATIENCE_MS


def output(page):
    return "".join(shown(page, ".jp-OutputArea").all_inner_texts()).strip()


def menu(page, name, item):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


@pytest.fixture(scope="class")
def page(room):
    deck = nbformat.read(FORMAT_1, 4)
    deck.cells[2:2] = [
        added(1, "## Mine", "slide"),
        added(2, "1 / 0"),
        added(3, "## Below it", "subslide"),
        added(4, "### And then", "fragment"),
    ]
    with opened(room, "04_intervals", deck) as page:
        yield page


class TestAnEditedDeckOfFormat1:
    def test_only_the_cell_that_raises_fails(self, page):
        errors = page.locator(".jp-Cell [data-mime-type$=stderr], [data-mime-type$=error]")
        assert ["ZeroDivisionError" in text for text in errors.all_text_contents()] == [True]
        go_to(page, ".course-live canvas")
        assert move_a_control(page)

    def test_a_sub_slide_is_a_slide_and_a_fragment_is_a_step(self, page):
        go_to(page, "h2:has-text('Below it')")
        assert position(page)[0] == 3 and shown(page, ":is(h2, h3)").count() == 1
        page.keyboard.press("PageDown")
        assert shown(page, ":is(h2, h3)").count() == 2

    def test_an_added_cell_sees_the_values_at_its_own_place(self, page):
        go_to(page, ".cm-content:has-text('multiplier')").click()
        page.keyboard.press("Escape")
        page.keyboard.press("e")
        page.get_by_role("button", name="Insert a cell below").first.click()
        page.get_by_role("button", name="Back to the slides").click()
        run_code(page, shown(page, ".cm-content").last, "print(f'is {reach:.3f}')")
        assert output(page).endswith("is 0.075")
        wait_until_saved(page, "is {reach")
        reload(page)
        assert output(page).endswith("is 0.075")

    def test_the_notes_window_outlives_a_reload_and_can_ask_for_full_screen(self, page):
        go_to(page, "h1")
        with page.expect_popup() as opening:
            page.keyboard.press("s")
        with opening.value as notes:
            notes.wait_for_timeout(500)
            reload(page)
            page.keyboard.press("PageDown")
            notes.wait_for_selector("h3:text('2 /')")
            notes.keyboard.press("PageDown")
            assert position(page)[0] == 3
            notes.keyboard.press("f")
            assert comes_true(page, "document.fullscreenElement")
            page.evaluate("document.exitFullscreen()")

    def test_word_of_a_restart_goes_once_all_has_run_again(self, page):
        go_to(page, "h2")
        page.keyboard.press("e")
        menu(page, "Kernel", "Restart Kernel…")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.wait_for_selector("[data-state=stopped]")
        menu(page, "Run", "Run All Cells")
        page.get_by_role("button", name="Back to the slides").click()
        wait_until_ready(page)
        assert "restarted" not in page.inner_text(".deck-status")

    def test_a_second_tab_disturbs_nothing_until_it_takes_over(self, page):
        go_to(page, ".course-live canvas")
        with page.context.new_page() as second:
            second.on("dialog", lambda dialog: dialog.accept())
            saves = []
            second.on("request", lambda sent: sent.method == "PUT" and saves.append(sent.url))
            second.goto(page.url)
            second.wait_for_selector(".deck-elsewhere", timeout=PATIENCE_MS)
            assert move_a_control(page)
            assert not any("/api/contents/" in url for url in saves)
            second.get_by_role("button", name="Show it here instead").click()
            page.wait_for_selector(".deck-elsewhere")
            wait_until_ready(second)
            go_to(second, ".course-live canvas")
            assert move_a_control(second)
            assert not page.locator(".jp-Dialog").count() + second.locator(".jp-Dialog").count()


def test_the_next_class_finds_blanks_and_no_guess_and_no_record_is_kept(room):
    def bring_up_an_exercise(page):
        go_to(page, "h1")
        while not page.is_visible(".deck-offer"):
            page.keyboard.press("PageDown")
        page.keyboard.press("x")
        assert shown(page, "h2").inner_text().startswith("Exercise")
        return shown(page, EXERCISE)

    place = lay_deck(SAMPLE, room[0] / "instructor/slides").parent
    shutil.copy(paths.NOTEBOOKS / f"{SAMPLE}.ipynb", place / "a_students_copy.ipynb")
    with opened(room, SAMPLE) as page:
        go_to(page, ".course-quiz button").click()
        shown(page, ".course-first-guess").wait_for()
        editor = bring_up_an_exercise(page)
        blank, place_in_deck = editor.text_content(), position(page)
        solution = page.locator(".deck-notes pre").first.text_content().strip()
        run_code(page, editor, f"{solution}  # Monday")
        shown(page, "strong:text-is('Correct.')").wait_for()
        wait_until_saved(page, "Monday")
        page.keyboard.press("PageUp")
        assert position(page) == place_in_deck and not page.locator(".deck-exercise").count()
        used = nbformat.read(page.deck, 4)
    used.cells.insert(index_of(used, "## "), added(1, "## Mine", "slide"))

    with opened(room, SAMPLE, used) as page:
        go_to(page, "h2:has-text('Mine')")
        go_to(page, ".course-quiz button")
        assert not page.locator(".course-first-guess").count()
        assert bring_up_an_exercise(page).text_content() == blank
        assert "Correct." not in output(page)
        assert "# Monday" in page.text_content(".deck-notes")
    assert not list(room[0].rglob("*.jsonl"))
