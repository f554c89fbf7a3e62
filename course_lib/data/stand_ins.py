"""Simulated tables that behave like the published ones, built from rounded summary figures."""

import numpy as np
import pandas as pd

HAPPINESS_SEED = 0
BRAIN_SEED = 0

# Minimum, quartiles and maximum, then loadings on three hidden traits: wealth, good government
# and good cheer.
_COUNTRY_MEASURES = {
    "log_gdp_per_capita": ((6.6, 8.4, 9.5, 10.2, 11.5), (0.95, 0.0, -0.05)),
    "social_support": ((0.5, 0.74, 0.85, 0.91, 0.97), (0.86, -0.05, 0.18)),
    "healthy_life_expectancy_at_birth": ((48, 59, 66.5, 69.5, 75), (0.91, 0.0, 0.0)),
    "freedom_to_make_life_choices": ((0.4, 0.72, 0.8, 0.88, 0.97), (0.35, 0.5, 0.6)),
    "generosity": ((-0.33, -0.13, -0.04, 0.07, 0.45), (-0.22, 0.52, 0.15)),
    "perceptions_of_corruption": ((0.15, 0.7, 0.8, 0.86, 0.95), (-0.35, -0.7, -0.05)),
    "positive_affect": ((0.43, 0.64, 0.73, 0.79, 0.88), (0.3, 0.2, 0.75)),
    "negative_affect": ((0.16, 0.22, 0.28, 0.36, 0.54), (-0.63, -0.1, -0.2)),
    "confidence_in_national_government": ((0.08, 0.33, 0.48, 0.62, 0.98), (-0.3, 0.8, 0.12)),
}

# Typical volume in mm³, correlation with age, and loading on head size.
_REGIONS = {
    "bankssts": (2200, -0.4, 0.6),
    "caudalanteriorcingulate": (1700, -0.2, 0.5),
    "caudalmiddlefrontal": (5700, -0.4, 0.65),
    "cuneus": (2800, -0.25, 0.55),
    "entorhinal": (1900, 0.0, 0.45),
    "fusiform": (8800, -0.35, 0.75),
    "inferiorparietal": (12300, -0.45, 0.7),
    "inferiortemporal": (10400, -0.35, 0.75),
    "isthmuscingulate": (2300, -0.35, 0.7),
    "lateraloccipital": (11200, -0.3, 0.7),
    "lateralorbitofrontal": (7200, -0.5, 0.85),
    "lingual": (5800, -0.25, 0.55),
    "medialorbitofrontal": (5100, -0.45, 0.75),
    "middletemporal": (10900, -0.45, 0.75),
    "parahippocampal": (1900, -0.25, 0.5),
    "paracentral": (3300, -0.35, 0.7),
    "parsopercularis": (4000, -0.5, 0.6),
    "parsorbitalis": (2500, -0.5, 0.65),
    "parstriangularis": (3700, -0.5, 0.65),
    "pericalcarine": (1800, -0.15, 0.45),
    "postcentral": (8600, -0.35, 0.75),
    "posteriorcingulate": (2900, -0.35, 0.75),
    "precentral": (12100, -0.5, 0.8),
    "precuneus": (8900, -0.45, 0.85),
    "rostralanteriorcingulate": (2100, -0.3, 0.65),
    "rostralmiddlefrontal": (14700, -0.55, 0.8),
    "superiorfrontal": (20900, -0.55, 0.8),
    "superiorparietal": (12100, -0.4, 0.7),
    "superiortemporal": (11500, -0.5, 0.8),
    "supramarginal": (10100, -0.4, 0.75),
    "frontalpole": (1000, -0.45, 0.5),
    "temporalpole": (2500, -0.25, 0.5),
    "transversetemporal": (950, -0.35, 0.6),
    "insula": (6800, -0.4, 0.85),
}


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std(ddof=1)


def _unrelated_scores(rng: np.random.Generator, n: int, count: int) -> np.ndarray:
    """Rows of normal scores with no chance correlation, so that a small table is true to type."""
    draws = rng.normal(size=(n, count))
    return np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(n - 1)


def happiness() -> pd.DataFrame:
    n = 112
    scores = _unrelated_scores(np.random.default_rng(HAPPINESS_SEED), n, len(_COUNTRY_MEASURES) + 6)
    traits, noise = scores[:3], iter(scores[3:])
    measures = {}
    for name, ((low, *quartiles, high), loadings) in _COUNTRY_MEASURES.items():
        score = np.dot(loadings, traits) + np.sqrt(1 - np.dot(loadings, loadings)) * next(noise)
        knots = [score.min(), *np.percentile(score, [25, 50, 75]), score.max()]
        measures[name] = np.interp(score, knots, [low, *quartiles, high]).round(3)
    wealth, support, health, freedom, _, corruption = map(
        _standardised, list(measures.values())[:6]
    )
    unexplained = 0.55 * next(noise)
    score = 5.45 + 0.39 * wealth + 0.3 * support + 0.23 * health + unexplained
    score += 0.13 * freedom - 0.19 * corruption
    return pd.DataFrame(
        {
            "country": [f"Country {number:03}" for number in range(1, n + 1)],
            "year": 2018,
            "life_ladder": (0.47 + 0.935 * score + 0.35 * next(noise)).round(3),
            **measures,
            "happiness_score": score.round(3),
            "dystopia_residual": (1.96 + unexplained + 0.05 * wealth + 0.1 * next(noise)).round(3),
            "life_exp_sc": health,
            "corrupt_sc": corruption,
            "gdp_pc_sc": _standardised(np.exp(measures["log_gdp_per_capita"])),
        }
    )


def brain_volumes() -> pd.DataFrame:
    rng = np.random.default_rng(BRAIN_SEED)
    n = 563
    age = np.interp(
        rng.random(n), [0, 0.25, 0.5, 0.75, 0.9, 0.985, 1], [20, 34, 49, 62, 70, 80, 86]
    )
    # Brains look older or younger than they are, which limits how well any model can tell age.
    apparent_age = _standardised(_standardised(age) + 0.35 * rng.normal(size=n))
    head_size = rng.normal(size=n)
    both_sides = rng.normal(size=(len(_REGIONS), n))
    volumes = {}
    for side in ("lh", "rh"):
        for shared, (region, (typical, ageing, size)) in zip(
            both_sides, _REGIONS.items(), strict=True
        ):
            local = np.sqrt(0.4) * shared + np.sqrt(0.6) * rng.normal(size=n)
            individual = size * head_size + np.sqrt(1 - size**2) * local
            slope = 1.06 * ageing
            score = slope * apparent_age + np.sqrt(1 - slope**2) * individual
            spread = 0.16 if typical > 4000 else 0.19
            volume = typical * np.exp(spread * score - spread**2 / 2)
            volumes[f"{side}_{region}_volume"] = np.rint(volume).astype(np.int64)
    people = pd.DataFrame({"ID": np.arange(9001, 9001 + n), "Age": age.round(2), **volumes})

    # As in the real table: 25 mostly older people fill four rows each, and two have two ages.
    weights = np.exp(age / 12)
    repeated = rng.choice(n, 25, replace=False, p=weights / weights.sum())
    table = people.loc[people.index.repeat(np.where(people.index.isin(repeated), 4, 1))]
    table = table.reset_index(drop=True)
    for person, gap in zip(repeated[:2], (5.0, 0.3), strict=True):
        rows = table.index[table["ID"] == people["ID"][person]][2:]
        table.loc[rows, "Age"] = round(people["Age"][person] - gap, 2)
    return table


STAND_INS = {"happiness": happiness, "brain_volumes": brain_volumes}
