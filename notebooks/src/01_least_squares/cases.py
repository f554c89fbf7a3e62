"""The recipe for taxi_rides.csv. Run this file to write it again."""

from pathlib import Path

import numpy as np
import pandas as pd


def taxi_rides(n: int = 60, seed: int = 16) -> pd.DataFrame:
    """A ride costs 4 euros and 1.60 a kilometre. The longest ride's fare is mistyped."""
    rng = np.random.default_rng(seed)
    distance = rng.uniform(1, 16, n).round(1)
    fare = (4 + 1.6 * distance + rng.normal(0, 0.9, n)).round(1)
    fare[distance.argmax()] *= 10
    return pd.DataFrame({"distance_km": distance, "fare_eur": fare.round(1)})


if __name__ == "__main__":
    taxi_rides().to_csv(Path(__file__).with_name("taxi_rides.csv"), index=False)
