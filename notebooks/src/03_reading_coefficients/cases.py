"""The recipe for wheat_trial.csv."""

import numpy as np
import pandas as pd

TONNES_PER_KG = 0.007


def wheat_trial(seed: int = 34, plots: int = 48) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    fertiliser = rng.permutation(np.resize(np.arange(40, 181, 20), plots))
    wheat = 5.2 + TONNES_PER_KG * fertiliser + rng.normal(0, 0.6, plots)
    return pd.DataFrame({"fertiliser_kg": fertiliser, "wheat_tonnes": wheat.round(2)})
