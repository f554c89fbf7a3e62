"""Batched refits against a loop over sm.OLS. Run: python -m tools.benchmarks.refits"""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import statsmodels.api as sm

from course_lib.models.simulation import Errors, Refits, with_intercept

ROWS, REFITS, GOAL = 200, 2_000, 100
GROUPS = np.arange(ROWS) // 10
OPTIONS: dict[Errors, dict] = {
    "classical": {},
    "HC3": {"cov_type": "HC3"},
    "cluster": {"cov_type": "cluster", "cov_kwds": {"groups": GROUPS}},
}


def looped(design: np.ndarray, targets: np.ndarray, errors: Errors) -> np.ndarray:
    fits = (sm.OLS(target, design).fit(use_t=True, **OPTIONS[errors]) for target in targets.T)
    return np.stack([[fit.params, fit.bse, *fit.conf_int().T] for fit in fits], axis=-1)


def batched(design: np.ndarray, targets: np.ndarray, errors: Errors) -> np.ndarray:
    fits = Refits(design, targets, errors, GROUPS)
    return np.array([fits.coefficients, fits.std_errors, *fits.intervals()])


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    return float(np.median(timeit.repeat(work, number=1, repeat=repeats)))


def main() -> None:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, ROWS)
    design, targets = with_intercept(x), (1 + 2 * x)[:, None] + rng.normal(size=(ROWS, REFITS))
    print(f"{REFITS:,} refits of {ROWS} rows: coefficients, standard errors and intervals.\n")
    print("| Errors | Loop, ms | Batched, ms | Times as fast | Largest relative difference |")
    print("| --- | --- | --- | --- | --- |")
    gains = []
    for errors in OPTIONS:
        loop, batch = (partial(method, design, targets, errors) for method in (looped, batched))
        difference = abs(batch() / loop() - 1).max()
        if not difference < 1e-8:
            raise SystemExit(f"With {errors} errors, the results differ by {difference:.1e}.")
        slow, quick = median_seconds(loop, 3), median_seconds(batch, 31)
        gains.append(slow / quick)
        cells = f"{slow * 1e3:,.0f} | {quick * 1e3:.1f} | {gains[-1]:,.0f} | {difference:.0e}"
        print(f"| {errors} | {cells} |")
    if min(gains) < GOAL:
        raise SystemExit(f"Short of the goal of {GOAL} times.")


if __name__ == "__main__":
    main()
