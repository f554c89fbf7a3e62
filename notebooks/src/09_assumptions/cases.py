"""The recipes for this lesson's tables. Each file is its function's `.to_csv(index=False)`."""

import numpy as np
import pandas as pd


def van_trips(trips: int = 240, seed: int = 1) -> pd.DataFrame:
    """Energy bends with temperature, scatters more with load, and is straight in speed."""
    rng = np.random.default_rng(seed)
    speed, load = rng.integers(30, 91, trips), 10 * rng.integers(5, 91, trips)
    outside = rng.integers(-5, 36, trips)
    mean = 10 + 0.16 * speed + 0.008 * load + 0.007 * (outside - 18) ** 2
    energy = mean + rng.normal(0, 0.2 + 0.0014 * load)
    return pd.DataFrame(
        {"energy": energy.round(1), "speed": speed, "load": load, "temperature": outside}
    )


def trout_growth(tanks: int = 30, seed: int = 0) -> pd.DataFrame:
    """The supplement does nothing. The 12 fish in a tank share that tank's conditions."""
    rng = np.random.default_rng(seed)
    tank = np.arange(tanks).repeat(12)
    dose = rng.permutation(np.resize([0, 2, 4, 6, 8], tanks))[tank]
    gain = 120 + rng.normal(0, 12, tanks)[tank] + rng.normal(0, 8, len(tank))
    return pd.DataFrame(
        {
            "fish": np.arange(len(tank)) + 1,
            "tank": tank + 1,
            "supplement": dose,
            "gain": gain.round(1),
        }
    )
