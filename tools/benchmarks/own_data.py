"""From a CSV file to a fitted model: time and peak memory. Run: python -m tools.benchmarks.own_data

Each run is a fresh process. Time leaves out imports; peak memory is that of the whole process.
"""

import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES, REPEATS, GOAL = (1_000, 100_000, 1_000_000), 3, 2
FEATURES = [f"x{number}" for number in range(1, 8)]
FORMULA = f"y ~ {' + '.join(FEATURES)} + season"


def write_table(path: Path, rows: int) -> None:
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 10, size=(rows, len(FEATURES))), columns=FEATURES)
    table["y"] = table.sum(axis=1) + rng.normal(size=rows)
    table["season"] = rng.choice(["Autumn", "Spring", "Summer", "Winter"], rows)
    table.round(4).to_csv(path, index=False)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(route: str, path: str) -> None:
    if route == "plain":
        import statsmodels.formula.api as smf
        from pandas import read_csv

        start = time.perf_counter()
        model = smf.ols(FORMULA, read_csv(path)).fit()
    else:
        from course_lib import fit, read_table

        start = time.perf_counter()
        model = fit(FORMULA, read_table(path))
    numbers = [*model.params, *model.bse]
    print(json.dumps([time.perf_counter() - start, peak_megabytes(), numbers]))


def run(route: str, path: Path) -> tuple[float, float, list[float]]:
    command = [sys.executable, __file__, route, str(path)]
    outputs = (subprocess.check_output(command, text=True) for _ in range(REPEATS))
    seconds, peaks, numbers = zip(*(json.loads(o.splitlines()[-1]) for o in outputs), strict=True)
    return statistics.median(seconds), statistics.median(peaks), numbers[0]


def main() -> None:
    os.environ.pop("SM_FORMULA_ENGINE", None)
    print("| Rows | Plain, s | Course, s | Times as fast | Plain, peak MB | Course, peak MB |")
    print("| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for rows in SIZES:
            path = Path(folder, "table.csv")
            # Written elsewhere, because a child's peak memory starts from its parent's on Linux.
            writer = multiprocessing.Process(target=write_table, args=(path, rows))
            writer.start()
            writer.join()
            slow, plain_peak, expected = run("plain", path)
            quick, peak, numbers = run("course", path)
            if any(abs(a / b - 1) > 1e-6 for a, b in zip(numbers, expected, strict=True)):
                raise SystemExit(f"The two fits differ at {rows:,} rows.")
            times = f"{slow:.3f} | {quick:.3f} | {slow / quick:.1f}"
            print(f"| {rows:,} | {times} | {plain_peak:,.0f} | {peak:,.0f} |", flush=True)
    if slow / quick < GOAL or peak > plain_peak:
        raise SystemExit(f"Short of the goal at {rows:,} rows: {GOAL} times, in no more memory.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(*sys.argv[1:])
    else:
        main()
