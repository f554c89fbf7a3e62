"""The recipe for barley_fields.csv. Run this file to write it again."""

from pathlib import Path

import numpy as np
import pandas as pd


def barley_fields(n: int = 240, seed: int = 5) -> pd.DataFrame:
    """A kilogram of fertiliser adds 0.2 cm of height, and so 12 kg of barley."""
    rng = np.random.default_rng(seed)
    soil = rng.uniform(25, 85, n).round()
    fertiliser = (175 - 1.2 * soil + rng.normal(0, 14, n)).round()
    height = (30 + 0.2 * fertiliser + 0.4 * soil + rng.normal(0, 3, n)).round()
    harvest = (600 + 60 * height + 14 * soil + rng.normal(0, 150, n)).round(-1)
    columns = {"soil_score": soil, "fertiliser_kg": fertiliser, "height_cm": height}
    return pd.DataFrame({**columns, "harvest_kg": harvest}).astype(int)


if __name__ == "__main__":
    barley_fields().to_csv(Path(__file__).with_name("barley_fields.csv"), index=False)
