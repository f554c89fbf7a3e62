"""Every live figure, by name. A module per lesson says what its figures draw."""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from course_lib.live.figure import LiveFigure

ALL: dict[str, Callable[[], LiveFigure]] = {
    name: member
    for module in pkgutil.iter_modules(__path__)
    for name, member in vars(import_module(f"{__name__}.{module.name}")).items()
    if getattr(member, "is_live_figure", False) is True
}

globals().update(ALL)
