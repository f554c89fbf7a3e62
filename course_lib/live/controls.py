"""The controls that a figure can ask for. Each becomes an ipywidget when the figure starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from time import monotonic
from typing import Any

import ipywidgets as widgets
import traitlets

Values = dict[str, Any]
Link = Callable[[Values], Values]


@dataclass(frozen=True)
class Control:
    """`sets`, if given, maps all values to those that other controls take when this one changes.

    `formerly` maps the names that saved notebooks give to options to their names now.
    """

    value: Any
    make: Callable[..., widgets.Widget]
    sets: Link | None = None
    formerly: Mapping[Any, Any] = field(default_factory=dict)


class Counter(widgets.Button):
    """A button whose value counts its clicks, so that it can drive a figure as a slider does."""

    value = traitlets.Int(0)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.on_click(lambda _: self.set_trait("value", self.value + 1))


class FineSlider(widgets.FloatSlider):
    """The page answers a value set from Python with its own rounding of it. This ignores that
    answer, which would draw each frame of a drag twice, and the second time out of date."""

    _ANSWER_SECONDS = 1
    _told: tuple[tuple[float, float], ...] = ()

    def _lately_told(self) -> list[tuple[float, float]]:
        return [told for told in self._told if monotonic() - told[0] < self._ANSWER_SECONDS]

    def send_state(self, key: Any = None) -> None:
        if key and "value" in key:
            self._told = (*self._lately_told(), (monotonic(), self.value))
        super().send_state(key)

    def set_state(self, sync_data: Values) -> None:
        heard = sync_data.get("value", float("nan"))
        if not any(abs(heard - value) < 0.51 * self.step for _, value in self._lately_told()):
            self._told = ()
            super().set_state(sync_data)


def slider(
    label: str, low: float, high: float, value: float, step: float = 1, sets: Link | None = None
) -> Control:
    """Whole numbers if `step` is an int."""
    decimals = max(0, -int(Decimal(str(step)).as_tuple().exponent))
    kind = (
        widgets.IntSlider
        if isinstance(step, int)
        else partial(FineSlider, readout_format=f".{decimals}f")
    )
    return Control(value, partial(kind, description=label, min=low, max=high, step=step), sets)


def steps(label: str, options: Sequence[Any], value: Any, sets: Link | None = None) -> Control:
    """A slider over uneven values, such as sample sizes."""
    shown = [(f"{item:,}" if isinstance(item, int) else str(item), item) for item in options]
    return Control(value, partial(widgets.SelectionSlider, description=label, options=shown), sets)


def choice(label: str, options: Sequence[str], sets: Link | None = None) -> Control:
    """One of several names, starting on the first."""
    return Control(options[0], partial(widgets.Dropdown, description=label, options=options), sets)


def toggle(label: str, value: bool = False) -> Control:
    return Control(value, partial(widgets.Checkbox, description=label, indent=False))


def button(label: str, sets: Link | None = None) -> Control:
    """Its value is the number of clicks, which makes a good seed for "draw another sample"."""
    return Control(0, partial(Counter, description=label), sets)


def snap(widget: widgets.Widget, value: Any) -> Any:
    """The nearest value that a slider could also reach from the keyboard."""
    if not hasattr(widget, "step"):
        return value
    return round(widget.min + round((value - widget.min) / widget.step) * widget.step, 10)
