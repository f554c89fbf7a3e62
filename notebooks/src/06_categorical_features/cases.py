"""The recipe for deliveries.csv. Run this file to write it again."""

from pathlib import Path

import numpy as np
import pandas as pd


def deliveries(each: int = 80, seed: int = 3) -> pd.DataFrame:
    """Every courier has a mean of 40 minutes and the same spread, but one has two clusters."""
    rng = np.random.default_rng(seed)
    times = {name: rng.gamma(10.5, 40 / 10.5, each) for name in ("Bicycle", "Car", "Van")}
    recharges = rng.permutation(each) < each / 4
    times["Scooter"] = rng.normal(np.where(recharges, 61, 33), 2.2)
    table = pd.DataFrame(times).sort_index(axis=1).round(1)
    return table.melt(var_name="courier", value_name="minutes")


if __name__ == "__main__":
    deliveries().to_csv(Path(__file__).with_name("deliveries.csv"), index=False)
