"""The recipes for repairs.csv and drone_flights.csv."""

import numpy as np
import pandas as pd


def repairs(seed: int = 4, n: int = 300) -> pd.DataFrame:
    """A straight line and equal spread, with skewed errors."""
    rng = np.random.default_rng(seed)
    parts = rng.integers(1, 16, n)
    minutes = 20 + 6 * parts + rng.gamma(1.2, 15, n)
    return pd.DataFrame({"parts": parts, "minutes": minutes.round(1)})


def drone_flights(seed: int = 5, n: int = 90) -> pd.DataFrame:
    """At 2 kg the mean flight is 22.1 minutes, with a standard deviation of 1.7."""
    rng = np.random.default_rng(seed)
    load = rng.uniform(0.2, 2.8, n).round(1)
    minutes = 31.1 - 4.5 * load + rng.normal(0, 1.7, n)
    return pd.DataFrame({"load_kg": load, "minutes": minutes.round(1)})
