"""The steps of the exploration of a student's own data, in the order that it takes them.

Each loads when first named, so that the preview does not wait for statsmodels.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "upload_box": "upload",
    "preview": "overview",
    "analyse": "analysis",
    "explain": "sentences",
    "diagnose": "diagnostics",
    "cross_validate": "validation",
    "predict_case": "new_case",
    "plain_code": "script",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"{__name__} has no {name!r}. It has: {', '.join(_HOMES)}.")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
