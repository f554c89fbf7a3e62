"""What every live figure must do. tests/lessons/ checks their numbers."""

import subprocess
import sys
from numbers import Real

import numpy as np
import pytest

import course_lib as cl
from tools.figure_checks import pixels, settings_of, sweep, text_faults

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(
    params=cl.figures.ALL,
    ids=lambda name: f"{cl.figures.ALL[name].__module__.split('.')[1]}.{name}",
)
def live(request):
    figure = cl.figures.ALL[request.param]()
    yield figure
    figure.close()


def test_every_setting_is_legible_and_matches_a_full_redraw(live):
    opening, faults = (pixels(live), live.readout), {}
    for setting in sweep(live):
        assert live.readout, setting
        assert all(np.isfinite(v) for v in live.readout.values() if isinstance(v, Real)), setting
        assert "nan" not in live.caption.split() and len(live.caption) <= 260, setting
        blitted = pixels(live)
        for fault in text_faults(live.figure):
            faults.setdefault(fault, setting)
        assert np.array_equal(blitted, pixels(live)), setting
    assert not faults
    assert np.array_equal(opening[0], pixels(live))
    np.testing.assert_equal(live.readout, opening[1])


def test_every_control_is_labelled_and_changes_something(live):
    def changes(control):
        before = pixels(live), live.caption
        for value in settings_of(control):
            control.value = value
            if live.caption != before[1] or not np.array_equal(before[0], pixels(live)):
                return True
        return False

    assert len(live.drawing.alt) > 40
    assert all(control.description for control in live.controls.values())
    # Some controls matter only once another has moved.
    idle = [name for name, control in live.controls.items() if not changes(control)]
    assert [name for name in idle if not changes(live.controls[name])] == []


def test_every_grip_can_be_dragged_to_each_corner(live):
    opening = live.values
    for index in {0, len(live.grips) - 1} if live.grips else ():
        for corner in ([-50, -50], [5000, 5000], [-50, 5000], [5000, -50]):
            live._on_message(
                None, {"event": "drag", "grip": index, "first": True, "at": corner}, []
            )
            moved = live.values != opening
            live.reset()
            if moved:
                break
        assert moved
    assert live.values == opening


def test_names_are_not_used_twice():
    for module in {sys.modules[figure.__module__] for figure in cl.figures.ALL.values()}:
        for name, member in vars(module).items():
            if getattr(member, "is_live_figure", False) is True:
                assert getattr(cl.figures, name) is member


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import course_lib", ["numpy", "matplotlib", "ipywidgets"]),
        ("import course_lib as cl; cl.figures.ALL", ["statsmodels", "sklearn", "scipy.stats"]),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, heavy):
    script = f"import sys; {code}; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
