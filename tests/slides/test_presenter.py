"""The presenter's keys, scaling, notes and editing, on one lesson's deck."""

import pytest

from tests.slides.room import (
    EXERCISE,
    SAMPLE,
    SETTLE,
    comes_true,
    faults_now,
    go_to,
    move_a_control,
    opened,
    position,
    reload,
    run_code,
    shown,
    wait_until_saved,
)


@pytest.fixture(scope="class")
def page(room):
    with opened(room, SAMPLE) as page:
        yield page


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
            for key in ["ArrowRight", "ArrowDown", "Space", "End", "a", "d", "d"]:
                page.keyboard.press(key)
            if selector == EXERCISE:
                page.keyboard.type("xneb.")
            assert position(page)[0] == number
            assert page.is_hidden(".deck-notes")
            page.keyboard.press("PageDown")
            assert position(page)[0] == number + 1
            page.keyboard.press("ArrowLeft")
            control.click()
            page.keyboard.press("Escape")
            page.keyboard.press("ArrowLeft")
            assert position(page)[0] == number - 1
        page.keyboard.type("acvddm")
        shown(page, "h2").click()
        page.keyboard.type("acvddm")
        assert page.locator(".jp-Cell").count() == cells

    @pytest.mark.parametrize("selector", ["[role=slider]", ".course-quiz button"])
    def test_letters_work_after_a_click_on_a_control(self, page, selector):
        go_to(page, selector).click()
        for key, effect in [
            ("b", ".deck-blank"),
            (".", ".deck-blank"),
            ("n", ".deck-notes:visible"),
        ]:
            for count in (1, 0):
                page.keyboard.press(key)
                assert page.locator(effect).count() == count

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
        wait_until_saved(page, "1 / 0")
        reload(page)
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
