"""The recipe for parcels.csv."""

import numpy as np
import pandas as pd
from scipy.special import expit


def chance_of_being_late(is_comet: np.ndarray | bool, distance_km: np.ndarray | int) -> np.ndarray:
    return expit(-3.0 - 0.9 * is_comet + 0.009 * distance_km)


def parcels(seed: int = 5, n: int = 900) -> pd.DataFrame:
    """Comet is the better courier at every distance, and is given most of the long trips."""
    rng = np.random.default_rng(seed)
    distance = rng.integers(20, 601, n)
    is_comet = rng.random(n) < expit((distance - 310) / 100)
    late = rng.random(n) < chance_of_being_late(is_comet, distance)
    courier = np.where(is_comet, "Comet", "Arrow")
    return pd.DataFrame({"courier": courier, "distance_km": distance, "late": late.astype(int)})
