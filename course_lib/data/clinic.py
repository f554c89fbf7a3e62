"""Three invented studies of blood pressure. With one seed, a larger study extends a smaller."""

import numpy as np
import pandas as pd

MEAN_PRESSURE = 130
MARKERS = 39
FIVE_USEFUL, ALL_USEFUL, PURE_NOISE = "Five useful, then noise", "All a little useful", "Pure noise"
_FIVE_WEIGHTS = np.array([8.0, -6, 5, -4, 3])
_SPREAD = 15


def salt_study(people: int, seed: int) -> pd.DataFrame:
    """Pressure in mmHg rises by 0.5 for each daily gram of salt."""
    habit, error = np.random.default_rng(seed).normal(size=(people, 2)).T
    salt = (9 * np.exp(0.27 * habit)).round(1)
    pressure = MEAN_PRESSURE + 0.5 * (salt - 9) + _SPREAD * error
    return pd.DataFrame({"pressure": pressure, "salt": salt})


def cuff_study(people: int, seed: int) -> pd.DataFrame:
    """Five readings from one visit, which share whatever was unusual about that visit."""
    usual, visit, *wobbles = np.random.default_rng(seed).normal(size=(people, 7)).T
    pressure = MEAN_PRESSURE + _SPREAD * usual
    readings = {
        f"reading_{number}": pressure + 7 * visit + 2 * wobble
        for number, wobble in enumerate(wobbles, start=1)
    }
    return pd.DataFrame({"pressure": pressure, **readings})


def true_weights(kind: str) -> np.ndarray:
    """In mmHg for each standard deviation of a marker. Both useful kinds hold as much signal."""
    return {
        FIVE_USEFUL: np.pad(_FIVE_WEIGHTS, (0, MARKERS - len(_FIVE_WEIGHTS))),
        ALL_USEFUL: np.resize([1, -1], MARKERS) * np.linalg.norm(_FIVE_WEIGHTS) / np.sqrt(MARKERS),
        PURE_NOISE: np.zeros(MARKERS),
    }[kind]


def marker_study(people: int, seed: int, kind: str = FIVE_USEFUL) -> pd.DataFrame:
    """Unrelated blood markers, each in standard deviations. Pressure varies alike in each kind."""
    draws = np.random.default_rng(seed).normal(size=(people, 1 + MARKERS))
    error, markers, weights = draws[:, 0], draws[:, 1:], true_weights(kind)
    pressure = MEAN_PRESSURE + markers @ weights + np.sqrt(_SPREAD**2 - weights @ weights) * error
    names = [f"marker_{number}" for number in range(1, MARKERS + 1)]
    return pd.DataFrame(np.column_stack([pressure, markers]), columns=["pressure", *names])
