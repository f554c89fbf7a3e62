"""The recipes for crossings.csv, lake_visitors.csv and salmon.csv."""

import numpy as np
import pandas as pd

RAISED_RATE_RATIO = 0.6
SHARE_WHO_FISH, MEAN_CATCH = 0.6, 6
TANK_SD, FISH_SD = 35, 40


def crossings(seed: int = 1, n: int = 120) -> pd.DataFrame:
    """Raised crossings are safer, but were filmed for longer."""
    rng = np.random.default_rng(seed)
    raised = rng.permutation(np.arange(n) % 2)
    days = np.where(raised, rng.integers(12, 61, n), rng.integers(4, 29, n))
    events = rng.poisson(0.5 * RAISED_RATE_RATIO**raised * days)
    return pd.DataFrame({"raised": raised, "days": days, "near_accidents": events})


def lake_visitors(seed: int = 1, n: int = 400) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    return pd.DataFrame({"fish": (rng.random(n) < SHARE_WHO_FISH) * rng.poisson(MEAN_CATCH, n)})


def salmon(seed: int = 15, tanks: int = 8, fish: int = 30) -> pd.DataFrame:
    """The feed does nothing. Tanks differ."""
    rng = np.random.default_rng(seed)
    tank = np.repeat(np.arange(tanks), fish)
    new_feed = rng.permutation(np.arange(tanks) % 2)[tank]
    weight = 420 + rng.normal(0, TANK_SD, tanks)[tank] + rng.normal(0, FISH_SD, len(tank))
    names = np.array(list("ABCDEFGH"))[tank]
    return pd.DataFrame(
        {"tank": names, "new_feed": new_feed, "weight_g": weight.round().astype(int)}
    )
