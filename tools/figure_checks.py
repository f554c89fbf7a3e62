"""Driving and inspecting live figures without a browser."""

from itertools import combinations

import ipywidgets as widgets
import numpy as np
from matplotlib.text import Text


def settings_of(control):
    """Both ends of a slider, every option of a menu, and two clicks of a button."""
    if isinstance(control, widgets.Dropdown):
        return list(control.options)
    if isinstance(control, widgets.SelectionSlider):
        return [control.options[0][1], control.options[-1][1]]
    if isinstance(control, widgets.Checkbox):
        return [not control.value]
    if isinstance(control, widgets.Button):
        return [1, 2]
    return [control.min, control.max]


def sweep(live):
    """Yield a description at the start, at each control's ends, and with all at one end."""
    yield "as it opens"
    settings = {name: settings_of(control) for name, control in live.controls.items()}
    for name, values in settings.items():
        for value in values:
            live.controls[name].value = value
            yield f"{name}={value}"
        live.reset()
    for end in (0, -1):
        for name, values in settings.items():
            live.controls[name].value = values[end]
        yield f"all at the {'high' if end else 'low'} end"
    live.reset()


def pixels(live):
    return np.array(live.figure.canvas.buffer_rgba())


def drawn(live, label):
    """The x and y of the visible line or points with this legend label."""
    lines = (line for ax in live.figure.axes for line in ax.lines)
    return next(
        line for line in lines if line.get_visible() and line.get_label() == label
    ).get_data()


def text_faults(figure):
    """Words that overlap others, or run off the picture."""
    renderer, boxes, draw = figure.canvas.get_renderer(), [], Text.draw

    def note_and_draw(text, renderer):
        if text.get_visible() and text.get_text().strip():
            boxes.append((text.get_text(), Text.get_window_extent(text, renderer).padded(-2)))
        draw(text, renderer)

    Text.draw = note_and_draw
    try:
        renderer.clear()
        figure.draw(renderer)
    finally:
        Text.draw = draw
    page = figure.bbox
    cut = [
        f"{words!r} is cut off"
        for words, box in boxes
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    return cut + [
        f"{first!r} overlaps {second!r}"
        for (first, one), (second, other) in combinations(boxes, 2)
        if one.overlaps(other)
    ]
