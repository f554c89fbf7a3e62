"""Helpers for the linear models course. __init__.pyi lists them; each loads when first used."""

import sys

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules:
    from course_lib.jupyter import kernel as _kernel

    _kernel.attach()
