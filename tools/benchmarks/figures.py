"""Key press to new picture, in real JupyterLab and Chromium at double density.

python -m tools.benchmarks.figures              the reference figure, by each method
python -m tools.benchmarks.figures all          every figure and kind of control, beside `interact`
python -m tools.benchmarks.figures NAME...      some of them
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl
from tools.lab import chromium, command, jupyter_lab, write_notebook

# The clock starts at the input event, and stops when the last new pixels are in the page.
STOPWATCH = """() => {
  const stop = () => { window.elapsed = performance.now() - window.began };
  for (const type of ["keydown", "keyup", "pointerrawupdate"]) addEventListener(type, (event) => {
    // A space bar acts when it is released, and every other key when it is pressed.
    if ((type === "keyup") === (event.key === " ")) window.began = event.timeStamp;
    // JupyterLab takes the arrow keys of `interact`'s menus, unless we stop it.
    if (event.target.matches?.("select:not(.course-live *)")) event.stopPropagation();
  }, true);
  addEventListener("course-frame", stop);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...all) {
    drawImage.apply(this, all);
    if (this.canvas.closest(".jupyter-matplotlib")) stop();
  };
  document.addEventListener("load", (event) => event.target.decode?.().then(stop), true);
  new MutationObserver((changes) => {
    if (changes.some((change) => change.target.closest(".jp-OutputArea svg"))) stop();
  }).observe(document.body, { subtree: true, attributeFilter: ["d", "transform"] });
}"""

KINDS = {
    "slider": (".noUi-handle", "ArrowRight", "ArrowLeft"),
    "menu": ("select", "ArrowDown", "ArrowUp"),
    "tick box": ("input[type=checkbox]", " ", " "),
    "button": ("button.jupyter-button:not(:text-is('Reset'))", "Enter", "Enter"),
}
AT_THE_END = """(e, rising) => e.options
  ? e.selectedIndex === (rising ? e.options.length - 1 : 0)
  : Math.abs(e.ariaValueNow - (rising ? e.ariaValueMax : e.ariaValueMin)) < 1e-9 && e.ariaValueNow
"""
SETTLE_SECONDS = 0.12


def show(page: Any, code: str) -> Any:
    page.evaluate(
        "s => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(s)",
        f"import course_lib as cl; from tools.benchmarks import contenders\n{code}",
    )
    command(page, "notebook:run-cell")
    output = page.locator(".jp-OutputArea").first
    output.locator("canvas, img, svg").first.wait_for(state="attached")
    page.wait_for_timeout(1200)
    return output


def timed(page: Any, actions: list[Callable[[], None]]) -> list[float]:
    times = []
    for act in actions:
        page.evaluate("window.elapsed = null")
        act()
        # Asking the page at once would take the processor from what is being timed.
        time.sleep(SETTLE_SECONDS)
        if page.evaluate("window.elapsed === null"):
            page.wait_for_function("window.elapsed !== null", polling=50, timeout=20_000)
            time.sleep(SETTLE_SECONDS)
        times.append(page.evaluate("window.elapsed"))
    return times[2:]  # The first two warm up.


def press(page: Any, control: Any, kind: str, steps: int) -> list[float]:
    """Keep on in one direction while there is room, so that no cache flatters a method."""
    _, *keys = KINDS[kind]

    def step() -> None:
        if control.evaluate(AT_THE_END, keys[0] == KINDS[kind][1]):
            keys.reverse()
        time.sleep(SETTLE_SECONDS / 4)
        page.keyboard.press(keys[0])

    control.focus()
    return timed(page, [step] * (steps + 2))


def drag(page: Any, output: Any, name: str, steps: int) -> list[float]:
    live, box = cl.figures.ALL[name](), output.locator("canvas").bounding_box()
    grip = live.grips[-1]
    across, up = grip.ax.transData.transform(grip.places[0]) / live.figure.bbox.max
    x, y = box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]
    page.mouse.move(x, y)
    page.mouse.down()
    offsets = [-25 if i % 2 else 25 for i in range(steps + 2)]
    times = timed(page, [partial(page.mouse.move, x + by, y + by) for by in offsets])
    page.mouse.up()
    return times


def reference(page: Any, methods: list[str]) -> dict[str, float]:
    times = {}
    for method in methods:
        output = show(page, f"contenders.{method}()")
        times[method] = press(page, output.locator(".noUi-handle").first, "slider", 40)
    print(
        "| Method | Median ms | 95th percentile | Times the course's |\n| --- | --- | --- | --- |"
    )
    for method, each in times.items():
        ratio = np.median(each) / np.median(times["course"])
        print(f"| {method} | {np.median(each):.0f} | {np.percentile(each, 95):.0f} | {ratio:.1f} |")
    return {method: float(np.median(each)) for method, each in times.items()}


def every_figure(page: Any, names: list[str]) -> None:
    bare = reference(page, ["bare", "course"])["bare"]
    print("\n| Figure | Control | ms | `interact` ms | Gain |\n| --- | --- | --- | --- | --- |")
    results = []
    for name in names:
        ours, theirs = {}, {}
        for code, medians, steps in (
            (f"cl.figures.{name}()", ours, 10),
            (f"contenders.through_interact({name!r})", theirs, 3),
        ):
            output = show(page, code)
            if medians is ours and cl.figures.ALL[name]().grips:
                ours["drag"] = np.median(drag(page, output, name, steps))
                output.get_by_role("button", name="Reset").click()
                page.wait_for_timeout(300)
            for kind, (selector, *_) in KINDS.items():
                if (control := output.locator(selector).first).count():
                    medians[kind] = np.median(press(page, control, kind, steps))
        for kind, taken in ours.items():
            # `interact` cannot drag, so a drag is set against its quickest control.
            rival = theirs.get(kind, min(theirs.values()))
            results.append((kind, taken, rival))
            print(
                f"| {name} | {kind} | {taken:.0f} | {rival:.0f} | {rival / taken:.1f} |", flush=True
            )
    summarise(pd.DataFrame(results, columns=["control", "ms", "interact"]), bare)


def summarise(results: pd.DataFrame, bare: float) -> None:
    print("\n| Control | Figures | Median ms | Slowest | `interact` ms | Gain | Least gain |")
    print("| --- " * 7 + "|")
    for kind, rows in [*results.groupby("control"), ("all", results)]:
        gains = rows["interact"] / rows["ms"]
        print(
            f"| {kind} | {len(rows)} | {rows['ms'].median():.0f} | {rows['ms'].max():.0f} "
            f"| {rows['interact'].median():.0f} | {geometric_mean(gains):.1f} | {gains.min():.1f} |"
        )
    print(f"\nThe slowest takes {results['ms'].max() / bare:.1f} times the bare round trip.")


if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        write_notebook(Path(folder, "race.ipynb"), "")
        with jupyter_lab(folder) as lab:
            page = lab.open(browser, "race.ipynb", height=1000, density=2)
            page.evaluate(STOPWATCH)
            if chosen := sys.argv[1:]:
                every_figure(page, list(cl.figures.ALL) if chosen == ["all"] else chosen)
            else:
                reference(page, ["course", "bare", "interact", "bqplot", "ipympl"])
