"""The recipes for this lesson's CSV files. Run this file to write them again."""

from pathlib import Path

import numpy as np
import pandas as pd


def tomato_plants(n: int = 200, seed: int = 1) -> pd.DataFrame:
    """The crop rises until 8 hours of light, and is level from there on."""
    rng = np.random.default_rng(seed)
    hours = rng.uniform(2, 20, n).round(1)
    crop = 100 + 100 * np.minimum(hours, 8) + rng.normal(0, 60, n)
    return pd.DataFrame({"light_hours": hours, "crop_g": crop.round().astype(int)})


def pupils(n: int = 400, seed: int = 2) -> pd.DataFrame:
    """The app adds 8 points for a September score of 35, and nothing for one of 75."""
    rng = np.random.default_rng(seed)
    september, app = rng.integers(25, 91, n), rng.permutation(n) % 2
    june = 14 + 0.8 * september + app * 0.2 * (75 - september) + rng.normal(0, 4, n)
    return pd.DataFrame({"september": september, "app": app, "june": june.round().astype(int)})


if __name__ == "__main__":
    for recipe in (tomato_plants, pupils):
        recipe().to_csv(Path(__file__).with_name(f"{recipe.__name__}.csv"), index=False)
