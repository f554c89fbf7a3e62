"""Time `lm-course grade` on a simulated class, beside executing a sample of the same notebooks.

python -m tools.benchmarks.homework [--students 300] [--sample 10] [--keep FOLDER]
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from statistics import mean, median
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbclient import NotebookClient

from course_lib.checker.snippets import run
from course_lib.course.homework.answers import ANSWERS_TYPE, entries_in
from course_lib.course.homework.key import Key, read_key
from course_lib.course.homework.notebook import as_bytes, worked
from course_lib.course.homework.setting import assign

HABITS = {"exact": 55, "rounded": 15, "slip": 20, "unknown": 10}


def scaled(value: Any, factor: float, figures: int = 17) -> Any:
    if isinstance(value, list):
        return [scaled(each, factor, figures) for each in value]
    return value if isinstance(value, str) else float(f"{value * factor:.{figures}g}")


def simulate(key: Key, id: str, rng: random.Random) -> tuple[Any, float]:
    """A hand-in with right, rounded and wrong answers, and the score that they should get."""
    notebook, score = worked(key, id), 0.0
    entries = {entry["number"]: entry for entry in entries_in(notebook)}
    for number in key.assignment.problems:
        problem, entry = key.assignment.draw(id, number), entries[number]
        (habit,) = rng.choices(list(HABITS), list(HABITS.values()))
        slips = [mistake for mistake in problem.mistakes if not mistake.when]
        answer = right = entry["value"]
        if habit == "rounded":
            answer = scaled(right, 1, figures=4)
        elif habit == "unknown":
            answer = scaled(right, rng.uniform(1.5, 3))
        elif habit == "slip" and slips:
            run(problem.worked, names := dict(problem.variables))
            slip = run(rng.choice(slips).code, names)
            slip = [right[0], slip] if problem.choices else slip
            answer = right if problem.fault_of_form(slip) else problem.as_read(slip)
        is_right = answer == right or habit == "rounded"
        score += key.worth(number) * (1 if is_right else 0.5 * bool(problem.choices))
        entry["value"] = answer
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if saved := output.data.get(ANSWERS_TYPE):
            saved["answers"] = [entries[entry["number"]] for entry in saved["answers"]]
    return notebook, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--sample", type=int, default=10, help="notebooks to execute")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--lessons", nargs="+", default=["01", "02", "03"])
    parser.add_argument("--keep", type=Path, help="an empty folder to leave everything in")
    options, rng = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch, chdir(options.keep or scratch):
        assign("hw", options.lessons, [], [], [])
        key = read_key(Path("hw.key.json"))
        papers = {f"s{n:03}": simulate(key, f"s{n:03}", rng) for n in range(options.students)}
        with ZipFile("class.zip", "w", ZIP_DEFLATED) as archive:
            for n, (id, (notebook, _)) in enumerate(papers.items(), start=1000):
                archive.writestr(f"student{id}_{n}_{n + 5000}_hw.ipynb", as_bytes(notebook))

        grading = []
        for _ in range(options.repeats):
            began = time.perf_counter()
            command = [sys.executable, "-m", "course_lib.course.cli", "grade", "hw.key.json"]
            subprocess.run([*command, "class.zip"], check=True, stdout=subprocess.DEVNULL)
            grading.append(time.perf_counter() - began)
        with open("hw-grades.csv", encoding="utf-8-sig", newline="") as table:
            rows = list(csv.DictReader(table))
        agree = sum(float(row["score_so_far"]) == papers[row["student_id"]][1] for row in rows)

        executing = []
        for notebook, _ in list(papers.values())[: options.sample]:
            began = time.perf_counter()
            NotebookClient(nbformat.from_dict(notebook)).execute()
            executing.append(time.perf_counter() - began)

    ours, theirs = median(grading), mean(executing) * options.students
    print(f"{options.students} students, {len(key.points)} problems each")
    print(f"{agree} scores are as planted; {sum(bool(row['flags']) for row in rows)} are flagged")
    print(f"grade: {ours:.1f} s (median of {options.repeats}), with every page written")
    print(f"executing: {mean(executing):.2f} s each over a sample of {len(executing)}")
    print(f"so about {theirs:.0f} s for all, one at a time: {theirs / ours:.0f} times as long")


if __name__ == "__main__":
    main()
