"""The live-figure engine, with no browser."""

import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel

import course_lib as cl
from course_lib.jupyter.saving import WIDGET_VIEW, keep_stills
from course_lib.live.frames import TILE, take_changes
from tools.figure_checks import pixels


def test_the_changes_rebuild_the_new_frame_from_the_old():
    rng = np.random.default_rng(2)
    for _ in range(50):
        kept = np.full((3 * TILE, 7 * TILE, 4), 255, np.uint8)
        kept[:TILE, :, :3] = rng.integers(0, 256, (TILE, 7 * TILE, 3))
        page, new, touched = kept.copy(), kept.copy(), set()
        for _ in range(rng.integers(0, 9)):
            y, x = rng.integers(new.shape[:2])
            new[y, x, rng.integers(3)] ^= 1
            touched.add(y // TILE * 7 + x // TILE)
        tiles, packed = take_changes(new, kept)
        runs = np.frombuffer(packed, np.uint8).reshape(-1, 4)
        colours = runs[:, :3].repeat(runs[:, 3], axis=0).reshape(-1, TILE, TILE, 3)
        for tile, square in zip(tiles, colours, strict=True):
            top, left = (TILE * place for place in divmod(tile, 7))
            page[top : top + TILE, left : left + TILE, :3] = square
        assert tiles == sorted(touched)
        assert np.array_equal(page, new) and np.array_equal(kept, new)


def test_two_copies_share_nothing():
    first, second = cl.figures.drag_line(), cl.figures.drag_line()
    before = pixels(second), dict(second.readout)
    first.set(intercept=3.9, slope=-0.07)
    second.set()
    assert np.array_equal(pixels(second), before[0])
    assert second.readout == before[1] != first.readout


def test_a_drag_puts_the_point_under_the_pointer():
    live = cl.figures.odd_review()
    at = live.figure.axes[0].transData.transform((7.2, 1.53)).tolist()
    live._on_message(None, {"event": "drag", "grip": 0, "first": True, "at": at}, [])
    assert live.values == {"words": 7, "rating": pytest.approx(1.5)}


def test_the_pages_rounded_answer_does_not_undo_a_drag(monkeypatch):
    monkeypatch.setattr("course_lib.live.controls.monotonic", lambda: 0)
    live = cl.figures.drag_line()
    slider = live.controls["slope"]
    live.set(slope=-0.02)
    live.set(slope=-0.0773)
    for answer in (-0.020000000000000018, -0.077):
        slider.set_state({"value": answer})
        assert slider.value == -0.0773
    for key_press in (-0.076, -0.077):
        slider.set_state({"value": key_press})
        assert slider.value == key_press


def test_saving_keeps_our_stills_and_other_peoples_widgets():
    data, metadata = cl.figures.drag_line()._repr_mimebundle_()
    ours = {"data": data, "metadata": metadata}
    theirs = {"data": {WIDGET_VIEW: {"model_id": "x"}}, "metadata": {}}
    keep_stills({"cells": [{"outputs": [ours, theirs, {"text": "hi"}]}, {"source": "prose"}]})
    assert set(ours["data"]) == {"image/png", "text/plain"}
    assert WIDGET_VIEW in theirs["data"]


def test_rerunning_a_cell_leaves_nothing_behind():
    count = (
        "(__import__('gc').collect() * 0, len(__import__('ipywidgets').widgets.widget._instances),"
        " sum(type(o).__name__ == 'Figure' for o in __import__('gc').get_objects()))"
    )
    cell = "import course_lib as cl\ndisplay(cl.quiz('01.valley'))\ncl.figures.drag_line()"
    manager, kernel = start_new_kernel()

    def run(code):
        reply = kernel.execute_interactive(
            code, user_expressions={"count": count}, output_hook=lambda _: None, timeout=200
        )
        assert reply["content"]["status"] == "ok"
        return reply["content"]["user_expressions"]["count"]["data"]["text/plain"]

    try:
        counts = [run(cell) for _ in range(4)]
        assert counts[1:] == counts[:1] * 3
        assert run("kept = cl.figures.drag_line()") != counts[0]
        for _ in range(2):
            run("kept.controls['slope'].value -= 0.01; kept")
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
