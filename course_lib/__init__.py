"""Helpers for the linear models course. Heavy libraries load when a name is first used."""

from importlib import import_module
from typing import Any

from course_lib.errors import CourseError as CourseError

_HOMES = {
    "load": "data.catalogue",
    "load_or_stand_in": "data.catalogue",
    "read_table": "own_data.reader.table",
    "fit": "models.fitting",
    "coefficients": "models.tables",
    "predict": "models.prediction",
    "anova": "models.comparison",
    "compare": "models.comparison",
    "marginal_means": "models.means",
    "metrics": "models.scores",
    "exercise": "exercises",
    "quiz": "exercises",
    "use_style": "live.style",
}


def __getattr__(name: str) -> Any:
    if name == "figures":
        return import_module("course_lib.figures")
    if name in _HOMES:
        return getattr(import_module(f"course_lib.{_HOMES[name]}"), name)
    raise AttributeError(f"course_lib has no {name!r}. It has: {', '.join(__dir__())}.")


def __dir__() -> list[str]:
    return sorted([*_HOMES, "CourseError", "figures"])
