"""The simulated population of film reviews, whose truth is known. data/README.md describes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# data/reviews.csv is draw_reviews(SAMPLE_SIZE, SAMPLE_SEED).
SAMPLE_SIZE = 1000
SAMPLE_SEED = 21

# The population's best line for rating on word_count alone, and the standard deviation round it.
TRUE_INTERCEPT = 3.502
TRUE_SLOPE = -0.0426
TRUE_NOISE = 0.561

# The full recipe. Each feature adds its effect times its distance from its centre.
BASE_RATING = 2.8
CENTRES = {
    "word_count": 10,
    "age": 48,
    "children_in_home": 0,
    "review_year": 2016,
    "release_year": 2008,
    "length_minutes": 120,
    "total_reviews": 5000,
}
EFFECTS = {
    "word_count": -0.034,
    "age": -0.002,
    "children_in_home": 0.08,
    "review_year": 0.0,
    "release_year": 0.004,
    "length_minutes": 0.012,
    "total_reviews": 0.00009,
}
CONFOUNDER = "total_reviews"
AGE_CURVE = 0.00035  # times (age - its centre) squared
WORDS_BY_CHILDREN = 0.022  # added to the word_count slope for each child
SEASON_EFFECTS = {"Autumn": 0.0, "Spring": 0.0, "Summer": 0.22, "Winter": -0.06}
GENRE_EFFECTS = {"Action": 0.0, "Comedy": 0.05, "Drama": 0.15, "Horror": -0.15, "Sci-Fi": 0.0}
ERROR_SD = 0.46

SEASON_SHARES = {"Autumn": 0.27, "Spring": 0.14, "Summer": 0.38, "Winter": 0.21}
GENRE_SHARES = {"Action": 0.28, "Comedy": 0.25, "Drama": 0.25, "Horror": 0.10, "Sci-Fi": 0.12}
EDUCATION_SHARES = {"Degree": 0.40, "Postgraduate": 0.20, "School": 0.40}
_SEASON_WORDINESS = {"Autumn": 1.03, "Spring": 1.0, "Summer": 0.86, "Winter": 1.16}


def draw_word_counts(rng: np.random.Generator, n: int) -> np.ndarray:
    """The lengths of n new reviews, as floats."""
    return _draw_lengths_and_causes(rng, n)["word_count"].astype(float)


def draw_reviews(
    n: int = SAMPLE_SIZE, seed: int | np.random.Generator | None = None
) -> pd.DataFrame:
    """n independent reviews, with the columns of `cl.load("reviews")`."""
    import pandas as pd

    rng = np.random.default_rng(seed)
    drawn = _draw_lengths_and_causes(rng, n)
    review_year = 2024 - np.floor(20 * rng.beta(1.2, 1.8, n)).astype(np.int64)
    reviews = pd.DataFrame(
        {
            "word_count": drawn["word_count"],
            "age": rng.integers(18, 81, n),
            "children_in_home": rng.choice(4, n, p=[0.60, 0.22, 0.13, 0.05]),
            "review_year": review_year,
            "release_year": review_year - np.floor(40 * rng.beta(1, 4, n)).astype(np.int64),
            "length_minutes": np.rint(rng.normal(120, 12, n)).astype(np.int64),
            "total_reviews": drawn["total_reviews"],
            "season": drawn["season"],
            "genre": _draw_labels(rng, GENRE_SHARES, n),
            "education": _draw_labels(rng, EDUCATION_SHARES, n),
        }
    )
    rating = (expected_rating(reviews) + rng.normal(0, ERROR_SD, n)).clip(1, 5).round(1)
    reviews.insert(0, "rating", rating)
    reviews.insert(1, "rating_good", (rating >= 3).astype(np.int64))
    return reviews


def expected_rating(reviews: pd.DataFrame) -> pd.Series:
    """The true mean rating of reviews with these features."""
    centred = {name: reviews[name] - centre for name, centre in CENTRES.items()}
    return (
        BASE_RATING
        + sum(effect * centred[name] for name, effect in EFFECTS.items())
        + AGE_CURVE * centred["age"] ** 2
        + WORDS_BY_CHILDREN * centred["word_count"] * centred["children_in_home"]
        + reviews["season"].map(SEASON_EFFECTS)
        + reviews["genre"].map(GENRE_EFFECTS)
    )


def _draw_labels(rng: np.random.Generator, shares: dict[str, float], n: int) -> np.ndarray:
    return rng.choice(list(shares), n, p=list(shares.values()))


def _draw_lengths_and_causes(rng: np.random.Generator, n: int) -> dict[str, np.ndarray]:
    season = _draw_labels(rng, SEASON_SHARES, n)
    total_reviews = np.rint(100 + 9800 * rng.beta(1.6, 1.6, n)).astype(np.int64)
    # Popular films draw quick one-liners; obscure ones draw essays.
    extra_words = 8.9 * np.exp(-(total_reviews - CENTRES["total_reviews"]) / 10_000)
    for name, wordiness in _SEASON_WORDINESS.items():
        extra_words[season == name] *= wordiness
    word_count = np.minimum(1 + rng.poisson(extra_words * rng.gamma(8, 1 / 8, n)), 35)
    return {"word_count": word_count, "season": season, "total_reviews": total_reviews}
