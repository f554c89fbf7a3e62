"""How often the intervals of `analyse` miss. Run: python -m tools.benchmarks.coverage [RUNS]

It fails if any world misses in over 10% of runs, or if sound tables are asked anything in over 3%
or get intervals over 10% wider on average.
"""

import sys

from tests.own_data.worlds import LINKED, SOUND, trial


def main(runs: int = 200) -> None:
    print("| World | Ordinary interval misses | Ours misses | Asked | Times as wide |")
    print("| --- | --- | --- | --- | --- |")
    short = []
    for name, world in (LINKED | SOUND).items():
        asked, missed, ordinary, width = trial(world, runs)
        line = f"| {name} | {ordinary:.0%} | {missed:.1%} | {asked:.1%} | {width:.2f} |"
        print(line.replace("nan%", "–").replace("nan", "–"), flush=True)
        if missed > 0.1 or (name in SOUND and (asked > 0.03 or width > 1.1)):
            short.append(name)
    if short:
        raise SystemExit(f"Short of the goal: {'; '.join(short)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
