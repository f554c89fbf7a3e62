"""How town_homes.csv was drawn."""

import numpy as np
import pandas as pd

MEAN_FLOOR, BASE_KWH, KWH_PER_M2 = 100, 900, 26


def town_homes(homes: int = 600) -> pd.DataFrame:
    """Larger homes use more and reply less. The town's mean is 3,500 kWh."""
    rng = np.random.default_rng(14)
    floor = rng.gamma(9, MEAN_FLOOR / 9, homes).round()
    kwh = (BASE_KWH + KWH_PER_M2 * floor + rng.normal(0, 450, homes)).round()
    replied = floor + rng.normal(0, 30, homes) < 110
    return pd.DataFrame({"floor_m2": floor, "kwh": np.where(replied, kwh, np.nan)})
