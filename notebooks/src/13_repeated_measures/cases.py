"""The recipes for this lesson's simulated tables, each saved under its function's name."""

import numpy as np
import pandas as pd


def reaction_times(seed: int = 123) -> pd.DataFrame:
    """Noise adds 20 ms on average, and a different amount for each person. Gaming does nothing."""
    rng, person = np.random.default_rng(seed), np.repeat(np.arange(24), 40)
    noise = np.tile(np.repeat([0, 1], 20), 24)
    levels, effects = rng.normal(450, 50, 24), rng.normal(20, 25, 24)
    times = rng.normal(levels[person] + effects[person] * noise, 40).round().astype(int)
    return pd.DataFrame(
        {"person": person + 1, "gamer": person % 2, "noise": noise, "time_ms": times}
    )


def coffee_diary(seed: int = 0) -> pd.DataFrame:
    """Tired people drink more coffee, yet each extra cup takes 3 points off a day's tiredness."""
    rng, person = np.random.default_rng(seed), np.repeat(np.arange(40), 10)
    habit = rng.uniform(1.5, 5.5, 40)
    cups = rng.normal(habit[person], 0.9).round().clip(0).astype(int)
    usual = rng.normal(25 + 7 * habit, 5)
    tiredness = rng.normal(usual[person] - 3 * (cups - habit[person]), 7).round().astype(int)
    return pd.DataFrame({"person": person + 1, "cups": cups, "tiredness": tiredness})


def keyboards(seed: int = 47) -> pd.DataFrame:
    """The new keyboard suits some typists and not others. Its average effect is zero."""
    rng, typist = np.random.default_rng(seed), np.repeat(np.arange(14), 40)
    new = np.tile(np.repeat([0, 1], 20), 14)
    levels, effects = rng.normal(60, 7, 14), rng.normal(0, 5, 14)
    speed = rng.normal(levels[typist] + effects[typist] * new, 5).round(1)
    return pd.DataFrame({"typist": typist + 1, "new": new, "speed": speed})


def knee_recovery(seed: int = 7) -> pd.DataFrame:
    """Patients gain 4 degrees a week on average, and 1.5 more with the app."""
    rng, patient = np.random.default_rng(seed), np.repeat(np.arange(36), 7)
    week, app = np.tile(np.arange(7), 36), rng.permutation(np.arange(36) % 2)
    starts, rates = rng.normal(80, 14, 36), rng.normal(4 + 1.5 * app, 1.5)
    bend = rng.normal(starts[patient] + rates[patient] * week, 4).round().astype(int)
    return pd.DataFrame({"patient": patient + 1, "app": app[patient], "week": week, "bend": bend})
