"""The recipe for house_moves.csv, and its truth."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaincc

_SHAPE = 2


def _quickest_and_scale(volume: Any) -> tuple[Any, Any]:
    return 0.8 + 0.07 * volume, 0.1 + 0.02 * volume


def house_moves(seed: int = 4, n: int = 1200) -> pd.DataFrame:
    """Skewed delays that grow with the size of the move."""
    rng = np.random.default_rng(seed)
    volume = rng.integers(5, 61, n)
    quickest, scale = _quickest_and_scale(volume)
    hours = quickest + rng.gamma(_SHAPE, scale)
    return pd.DataFrame({"volume_m3": volume, "hours": hours.round(2)})


def share_of_moves_over(hours: float, volume: float) -> float:
    quickest, scale = _quickest_and_scale(volume)
    return float(gammaincc(_SHAPE, max(hours - quickest, 0) / scale))
