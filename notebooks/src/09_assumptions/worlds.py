"""The assumptions lab's worlds: reviews in which one assumption is broken, and their refits.

Every sample holds the same features and fresh errors. Fits are linear in the target, so one
decomposition serves all the samples, and a change of dose only reweights stored random numbers.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, ndtr, ndtri

from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE
from course_lib.models.simulation import Errors, Refits, with_intercept

UNEVEN, CLUSTERS, SKEWED, HEAVY = "Uneven spread", "Clusters", "Skewed errors", "Heavy tails"
CURVE, CONFOUNDER, SELECTED = "Missed curve", "Omitted confounder", "Selected sample"
SKEWED_FEATURE = "Skewed feature"
WORLDS = (UNEVEN, CLUSTERS, CURVE, CONFOUNDER, SELECTED, SKEWED, HEAVY, SKEWED_FEATURE)

NO_REMEDY, WEIGHTED = "None", "Weights"
ROBUST, CLUSTERED = "Robust standard errors", "Clustered standard errors"
SQUARE, POPULARITY, CONFORMAL = "Add a square", "Add popularity", "Conformal"
REMEDIES = (NO_REMEDY, ROBUST, CLUSTERED, WEIGHTED, SQUARE, POPULARITY, CONFORMAL)
_ERRORS: dict[str, Errors] = {ROBUST: "HC3", CLUSTERED: "cluster"}

SAMPLES, NEW_REVIEWS, CALIBRATION_REVIEWS = 1000, 50, 200
PER_REVIEWER = 5
# The new reviews are in order of length.
REGIONS = {"short": slice(0, 10), "middle": slice(10, 40), "long": slice(40, 50)}

# Lengths follow a beta distribution, stretched to run from 1 to 35 words.
_SHAPE = (2.0, 4.5)
MEAN_LENGTH = 1 + 34 * _SHAPE[0] / sum(_SHAPE)

# What a dose of 1 means in each world.
BEND = 0.008  # stars per squared word from the mean length
POPULARITY_EFFECT = 0.25  # stars per unit of popularity
POPULARITY_PER_WORD = -0.16
REVIEWER_SHARE = 0.9  # of the errors' variance
HIDDEN_BELOW = 3.0  # stars
_SPREAD_POWER, _FEATURE_POWER = 1.3, 1.5

_SAMPLE, _NEW, _CALIBRATION = range(3)
_UNIFORM = "uniform"


@lru_cache
def _lengths(n: int) -> np.ndarray:
    return 1 + 34 * betaincinv(*_SHAPE, (np.arange(n) + 0.5) / n)


def _line(words: np.ndarray) -> np.ndarray:
    return TRUE_INTERCEPT + TRUE_SLOPE * words


@lru_cache(maxsize=16)
def _noise(kind: str | None, n: int, purpose: int) -> np.ndarray:
    """n × SAMPLES draws: normal by default, uniform, or the errors that a world mixes in."""
    rng = np.random.default_rng([9, n, purpose, (None, *WORLDS, _UNIFORM).index(kind)])
    size = (n, SAMPLES)
    if kind == CLUSTERS:
        return rng.normal(size=(n // PER_REVIEWER, SAMPLES)).repeat(PER_REVIEWER, axis=0)
    if kind == SKEWED:
        return 1 - rng.exponential(size=size)
    if kind == HEAVY:
        return rng.standard_t(3, size) / np.sqrt(3)
    if kind == SELECTED:
        return -ndtri((1 - rng.random(size)) * (1 - _share_low(n)))
    return rng.random(size) if kind == _UNIFORM else rng.normal(size=size)


def _share_low(n: int) -> np.ndarray:
    """At each length, the share of reviews that rate low enough to be hidden."""
    return ndtr((HIDDEN_BELOW - _line(_lengths(n)[:, None])) / TRUE_NOISE)


class Reviews(NamedTuple):
    """Features for n reviews in order of length, and n × SAMPLES ratings."""

    words: np.ndarray
    popularity: np.ndarray
    ratings: np.ndarray


@dataclass(frozen=True)
class World:
    """One of WORLDS. At a dose of 0 they are all the same, and meet every assumption."""

    name: str
    dose: float

    def _dose_of(self, name: str) -> float:
        return self.dose if self.name == name else 0.0

    def mean(self, words: np.ndarray) -> np.ndarray:
        """The true mean rating, popularity aside. Its slope at MEAN_LENGTH is always TRUE_SLOPE."""
        return _line(words) + self._dose_of(CURVE) * BEND * (words - MEAN_LENGTH) ** 2

    def spread(self, words: np.ndarray) -> np.ndarray:
        """The errors' standard deviation, scaled so that their average variance never changes."""
        power = self._dose_of(UNEVEN) * _SPREAD_POWER
        return TRUE_NOISE * words**power / np.sqrt(np.mean(_lengths(1000) ** (2 * power)))

    def reviews(self, n: int, purpose: int = _SAMPLE) -> Reviews:
        squeeze = 1 + self._dose_of(SKEWED_FEATURE) * _FEATURE_POWER
        words = 1 + 27 * ((_lengths(n) - 1) / 27) ** squeeze
        # Balanced within each run of five, so that no stretch of lengths is popular by luck.
        luck = np.tile(np.linspace(-1.4, 1.4, 5), (n // 5, 1))
        luck = np.random.default_rng(n).permuted(luck, axis=1).ravel()
        popularity = POPULARITY_PER_WORD * (words - MEAN_LENGTH) + luck
        mean = self.mean(words) + self._dose_of(CONFOUNDER) * POPULARITY_EFFECT * popularity
        ratings = self._errors(n, purpose) * self.spread(words)[:, None]
        ratings += mean[:, None]
        return Reviews(words, popularity, ratings)

    def _errors(self, n: int, purpose: int) -> np.ndarray:
        normal = _noise(None, n, purpose)
        if self.name in (CLUSTERS, SKEWED, HEAVY):
            share = self.dose * (REVIEWER_SHARE if self.name == CLUSTERS else 1)
            return np.sqrt(1 - share) * normal + np.sqrt(share) * _noise(self.name, n, purpose)
        if self.name == SELECTED and purpose != _NEW:
            # Hiding a share of the low ratings leaves a mixture of all ratings and the high ones.
            ordinary = (1 - self.dose) / (1 - self.dose * _share_low(n))
            is_ordinary = _noise(_UNIFORM, n, purpose) < ordinary
            return np.where(is_ordinary, normal, _noise(SELECTED, n, purpose))
        return normal


class Experiment:
    """SAMPLES fits to n reviews, each scored on the true slope and on NEW_REVIEWS new reviews.

    Robust and clustered standard errors change only the slope's interval; conformal, the other.
    """

    def __init__(self, world: World, n: int, remedy: str = NO_REMEDY, level: float = 0.95) -> None:
        self.world, self.remedy, self.level = world, remedy, level
        self.sample, self.new = world.reviews(n), world.reviews(NEW_REVIEWS, _NEW)
        design, targets = (
            self.design(self.sample.words, self.sample.popularity),
            self.sample.ratings,
        )
        if remedy == WEIGHTED:
            scale = self._scale(self.sample.words)
            design, targets = design / scale, targets / scale
        self.fits = for_slope = Refits(design, targets)
        if remedy in _ERRORS:
            for_slope = Refits(design, targets, _ERRORS[remedy], np.arange(n) // PER_REVIEWER)
        self.slopes = self.fits.coefficients[1]
        self.slope_low, self.slope_high = (ends[1] for ends in for_slope.intervals(level))
        self.caught = (self.slope_low <= TRUE_SLOPE) & (self.slope_high >= TRUE_SLOPE)
        self.low, self.high = self.prediction_intervals(self.new.words, self.new.popularity)
        # The share of new reviews, at each length, that fall out of the interval on each side.
        self.below = (self.new.ratings < self.low).mean(axis=1)
        self.above = (self.new.ratings > self.high).mean(axis=1)

    def design(self, words: np.ndarray, popularity: np.ndarray) -> np.ndarray:
        # Centring the square makes the coefficient of words the slope at the mean length.
        extra = {SQUARE: [(words - MEAN_LENGTH) ** 2], POPULARITY: [popularity]}
        return with_intercept(words, *extra.get(self.remedy, []))

    def _scale(self, words: np.ndarray) -> np.ndarray:
        """Weighted least squares is the ordinary kind, on rows divided by their relative spread."""
        relative = self.world.spread(words) / TRUE_NOISE
        return (relative if self.remedy == WEIGHTED else np.ones_like(words))[:, None]

    def prediction_intervals(
        self, words: np.ndarray, popularity: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        design = self.design(words, popularity)
        if self.remedy == CONFORMAL:
            predicted, (down, up) = self.fits.predict(design), self._conformal_margins
            return predicted + down, predicted + up
        scale = self._scale(words)
        low, high = self.fits.case_intervals(design / scale, self.level)
        return low * scale, high * scale

    @cached_property
    def _conformal_margins(self) -> tuple[np.ndarray, np.ndarray]:
        """A margin for each side, from further reviews that are collected as the sample was."""
        words, popularity, ratings = self.world.reviews(CALIBRATION_REVIEWS, _CALIBRATION)
        misses = np.sort(ratings - self.fits.predict(self.design(words, popularity)), axis=0)
        rank = int((CALIBRATION_REVIEWS + 1) * (1 - self.level) / 2)
        return misses[rank - 1], misses[-rank]
