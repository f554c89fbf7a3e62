"""The steps of the exploration of a student's own data. __init__.pyi lists them.

Each loads when first named, so that the preview does not wait for statsmodels.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
