"""Time `lm-course report` on a simulated class whose notebooks are the real, full-size lessons.

python -m tools.benchmarks.report [--students 300] [--keep FOLDER]
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from course_lib.course.folder import originals
from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import VERDICT_TYPE, Entry, attempts


def make_class(place: Path, size: int) -> Counter[str]:
    """Each student gets some way through the course. Returns the true count of each status."""
    rng, truth = random.Random(0), Counter[str]()
    notebooks = {path.name: json.loads(path.read_bytes()) for path in originals()}
    records = [
        output["data"][VERDICT_TYPE]
        for notebook in notebooks.values()
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
        if VERDICT_TYPE in output.get("data", {})
    ]
    ids = list(dict.fromkeys(record["id"] for record in records))
    written = {record["id"] for record in records if record["kind"] == "written"}
    for number in range(size):
        reached = ids[: round(len(ids) * rng.uniform(0.2, 1))]
        statuses = {id: rng.choices(["correct", "wrong"], [5, 1])[0] for id in reached}
        statuses |= dict.fromkeys(written.intersection(reached), "answered")
        truth.update(statuses.get(id, "unattempted") for id in ids)
        for record in records:
            status = statuses.get(record["id"], "unattempted")
            mistake = f"simulated mistake {rng.choice('AAABC')}" if status == "wrong" else None
            answer = "" if status == "unattempted" else f"{rng.gauss():.4f}"
            record.update(status=status, mistake=mistake, answer=answer)
        home = place / f"student-{number:03}"
        home.mkdir(parents=True)
        Record(home).add(_attempts(records, rng))
        for name, notebook in notebooks.items():
            (home / name).write_text(json.dumps(notebook, indent=1), "utf-8")
    return truth


def _attempts(last: list[Entry], rng: random.Random) -> Iterator[Entry]:
    """A third of the exercises are first tried with a mistake."""
    for entry in attempts(last):
        if entry["kind"] == "exercise" and rng.random() < 1 / 3:
            yield entry | {"status": "wrong", "mistake": "simulated first try"}
        yield entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the class and report in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        place = options.keep or Path(scratch)
        truth = make_class(place / "class", options.students)
        files = list(place.glob("class/*/*.ipynb"))
        seconds = []
        for _ in range(3):
            began = time.perf_counter()
            command = [sys.executable, "-m", "course_lib.course.cli", "report", "class"]
            subprocess.run(command, cwd=place, check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - began)
        with (place / "class-report.csv").open(encoding="utf-8-sig", newline="") as table:
            assert Counter(row["status"] for row in csv.DictReader(table)) == truth
        megabytes = sum(path.stat().st_size for path in files) / 1e6
        print(f"{options.students} students, {len(files)} notebooks, {megabytes:.0f} MB")
        print(f"{median(seconds):.1f} s (median of 3); all {truth.total()} statuses are as planted")


if __name__ == "__main__":
    main()
