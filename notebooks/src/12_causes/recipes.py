"""How this folder's tables were made. Each is its function's result with the default arguments."""

import numpy as np
import pandas as pd
from scipy.special import expit


def commuters(n: int = 1500, seed: int = 12) -> pd.DataFrame:
    """Cycling lowers blood pressure by 5 mmHg: 2 directly, and 3 through 5 kg of weight."""
    rng = np.random.default_rng(seed)
    age = rng.integers(22, 66, n)
    cycles = (rng.random(n) < expit((40 - age) / 12)).astype(int)
    weight = 78 + 0.15 * (age - 44) - 5 * cycles + rng.normal(0, 8, n)
    pressure = 128 + 0.45 * (age - 44) - 2 * cycles + 0.6 * (weight - 78) + rng.normal(0, 8, n)
    visits = rng.poisson(np.exp(1 - 0.4 * cycles + 0.025 * (pressure - 128)))
    columns = {"cycles": cycles, "age": age, "weight_kg": weight.round(1), "clinic_visits": visits}
    return pd.DataFrame(columns | {"pressure": pressure.round().astype(int)})


def bakeries(n: int = 400, seed: int = 6) -> pd.DataFrame:
    """The lowest quarter in spring are coached, which adds 10 loaves a day."""
    rng = np.random.default_rng(seed)
    usual = rng.normal(300, 30, n)
    spring = (usual + rng.normal(0, 24, n)).round()
    coached = (spring < np.quantile(spring, 0.25)).astype(int)
    autumn = (usual + 10 * coached + rng.normal(0, 24, n)).round()
    bonus = (2 * (autumn - 150) + 60 * coached + rng.normal(0, 30, n)).round(-1)
    columns = {"spring": spring, "coached": coached, "autumn": autumn, "bonus": bonus}
    return pd.DataFrame(columns).astype(int)
