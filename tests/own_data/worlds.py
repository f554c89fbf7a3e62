"""Invented tables whose true slope on `x` is known. Each world takes a random generator."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import signal, special

import course_lib as cl
from course_lib.own_data import analyse


def shuffled(rng, **columns):
    table = pd.DataFrame(columns)
    return table.iloc[rng.permutation(len(table))].reset_index(drop=True)


def yes_no(rng, latent):
    return (rng.random(len(latent)) < special.expit(latent)).astype(int)


def wander(rng, n, rho):
    shocks = rng.normal(size=n)
    shocks[0] /= np.sqrt(1 - rho**2) if rho < 1 else 1
    return signal.lfilter([1], [1, -rho], shocks)


def people(rng, sizes=(10,) * 20, share=1.0, effect=1.0, slopes=0.0, treated=0, **how):
    """`share` of the variance of x lies between people."""
    who, count = np.repeat(np.arange(len(sizes)), sizes), len(sizes)
    x = share**0.5 * rng.normal(size=count)[who] + (1 - share) ** 0.5 * rng.normal(size=len(who))
    x = (who < treated).astype(float) if treated else x
    y = (effect * rng.normal(size=count))[who] + slopes * rng.normal(size=count)[who] * x
    y = yes_no(rng, 1.5 * y) if how.get("binary") else y + rng.normal(size=len(who))
    names = rng.permutation(count)[who] + 101
    return shuffled(rng, k=names if how.get("numbers") else [f"P{n}" for n in names], x=x, y=y)


def nested(rng):
    room = np.repeat(np.arange(48), 5)
    top = room // 4
    y = 0.7 * rng.normal(size=12)[top] + 0.7 * rng.normal(size=48)[room] + rng.normal(size=240)
    return shuffled(rng, a=room.astype(str), b=top + 1, x=rng.normal(size=12)[top], y=y)


def crossed(rng):
    who, item = np.divmod(np.arange(20 * 15), 15)
    y = rng.normal(size=20)[who] + 0.5 * rng.normal(size=15)[item] + rng.normal(size=300)
    words = [f"w{n}" for n in item]
    return shuffled(rng, subject=who, word=words, x=rng.normal(size=15)[item], y=y)


def series(rng, n=100, rho=0.7, x_rho=None, kept=1.0, noise=0.0, drift=0.0, **how):
    x = np.arange(n) / n if x_rho is None else wander(rng, n, x_rho) + drift * np.arange(n)
    y = wander(rng, n, rho) + noise * rng.normal(size=n) + drift * np.arange(n)
    when = 1950 + np.arange(n) if how.get("years") else pd.date_range("2010", periods=n, freq="MS")
    table = shuffled(rng, when=when, x=x, y=yes_no(rng, y) if how.get("binary") else y)
    return table.iloc[: round(kept * n)]


def panel(rng, units=15, years=12, rho=0.8, shocks=0.0):
    unit, year = np.divmod(np.arange(units * years), years)
    x, y = (
        np.concatenate([wander(rng, years, rho) + rng.normal() for _ in range(units)])
        + shocks * rng.normal(size=years)[year]
        for _ in "xy"
    )
    return shuffled(rng, land=[f"L{n}" for n in unit], year=1970 + year, x=x, y=y)


def busy_days(rng):
    day = np.repeat(np.arange(80), 4)
    x, y = (wander(rng, 80, 0.7)[day] + rng.normal(size=320) for _ in "xy")
    return shuffled(rng, when=pd.Timestamp("2020") + pd.to_timedelta(day, "D"), x=x, y=y)


def two_groups(rng, sizes=(50, 7)):
    x = np.repeat([0, 1], sizes)
    return shuffled(rng, x=x, y=rng.normal(size=len(x)) * (1 + 2 * x))


def fan(rng, n=80):
    x = rng.lognormal(0, 0.7, n)
    return shuffled(rng, x=x, y=x * rng.normal(size=n))


def copied(rng, binary=False):
    x, y = rng.normal(size=(2, 50))
    return pd.concat([shuffled(rng, x=x, y=yes_no(rng, y) if binary else y)] * 2)


def sound(rng, n=100, binary=False, trend=False):
    x = np.arange(n) / n if trend else rng.normal(size=n)
    return pd.DataFrame(
        {
            "id": np.arange(n) + 1,
            "date": pd.date_range("2020", periods=n),
            "colour": rng.choice(list("abcdef"), n),
            "age": rng.integers(18, 66, n),
            "x": x,
            "y": yes_no(rng, np.zeros(n)) if binary else rng.normal(size=n),
        }
    )


UNEQUAL = (2, 2, 3, 3, 4, 4, 5, 5, 6, 8, 10, 14, 20, 40, 70)
LINKED = {
    "20 people × 10 rows": people,
    "People, weakly alike, known by numbers": partial(people, effect=0.3, numbers=True),
    "15 people with 2 to 70 rows": partial(people, sizes=UNEQUAL),
    "6 sites": partial(people, sizes=(20,) * 6, effect=0.5, share=0.5),
    "4 sites, with a site-level feature": partial(people, sizes=(25,) * 4),
    "4 sites, under a name that says nothing": partial(people, sizes=(20,) * 4, share=0.5),
    "3 sites, known by numbers": partial(people, sizes=(25,) * 3, share=0.5, numbers=True),
    "3 of 20 sites treated": partial(people, treated=3),
    "Random slopes": partial(people, share=0, effect=0, slopes=0.5),
    "Classes within schools": nested,
    "People crossed with items": crossed,
    "Yes or no, in people": partial(people, binary=True),
    "AR(0.7) noise on a trend, 100 rows": series,
    "AR(0.5) noise, 25 years": partial(series, n=25, rho=0.5, years=True),
    "AR(0.8), 40% of dates absent": partial(series, n=150, rho=0.8, x_rho=0.8, kept=0.6),
    "Two random walks": partial(series, rho=1, x_rho=1),
    "Random walks, measured with noise": partial(series, rho=1, x_rho=1, noise=2),
    "A random walk on a trend": partial(series, rho=1),
    "Two unrelated trends": partial(series, rho=0, x_rho=0, drift=0.05),
    "Yes or no, in time": partial(series, n=200, rho=0.9, x_rho=0.9, binary=True),
    "Yes or no, in long spells": partial(series, n=150, rho=0.97, x_rho=0.97, binary=True),
    "Four rows a day": busy_days,
    "15 units × 12 years": panel,
    "The same, with shocks to each year": partial(panel, shocks=1.5),
    "3 units × 40 years": partial(panel, units=3, years=40),
    "Groups of 50 and 7, spreads 1 and 3": two_groups,
    "Spread growing with x": fan,
    "Every row twice": copied,
}
SOUND = {
    "Sound, 12 rows": partial(sound, n=12),
    "Sound, 30 rows": partial(sound, n=30),
    "Sound, 200 rows": partial(sound, n=200),
    "Sound, 40 rows on a trend": partial(sound, n=40, trend=True),
    "Sound, yes or no": partial(sound, n=150, binary=True),
}


def trial(world, runs, features=("x",), seed=0):
    """Shares of runs that were asked, or missed the true slope of 0, and the mean widening."""
    outcomes = []
    for run in range(runs):
        try:
            analysis = analyse(world(np.random.default_rng([seed, run])), "y", features)
        except cl.CourseError:
            outcomes.append((1, 0, np.nan, np.nan))
            continue
        ours, usual = (
            m.conf_int().loc["x"].to_numpy() for m in (analysis.model, analysis.ordinary)
        )
        outcomes.append((0, ours.prod() > 0, usual.prod() > 0, np.ptp(ours) / np.ptp(usual)))
    return (
        pd.DataFrame(outcomes, columns=["asked", "missed", "ordinary", "width"])
        .astype(float)
        .mean()
    )
