"""The recipes for this lesson's tables. Run this file to write them again."""

from pathlib import Path

import numpy as np
import pandas as pd


def braking_tests(n: int = 80, seed: int = 1) -> pd.DataFrame:
    """The distance covered while the driver reacts, and then while the car brakes."""
    rng = np.random.default_rng(seed)
    speed = rng.uniform(30, 130, n).round()
    distance = 0.28 * speed + 0.0056 * speed**2 + rng.normal(0, 2.5, n)
    return pd.DataFrame({"speed_kmh": speed.astype(int), "distance_m": distance.round(1)})


def pizza_orders(n: int = 120, seed: int = 1) -> pd.DataFrame:
    """The app follows the real times closely, but leaves out 9 minutes."""
    rng = np.random.default_rng(seed)
    app = rng.uniform(10, 32, n).round()
    real = (app + 9 + rng.normal(0, 2.5, n)).round()
    return pd.DataFrame({"app_minutes": app, "real_minutes": real}).astype(int)


if __name__ == "__main__":
    for recipe in (braking_tests, pizza_orders):
        recipe().to_csv(Path(__file__).with_name(f"{recipe.__name__}.csv"), index=False)
