"""The primer: the normal curve over real data, and means of cases that are not independent."""

from statistics import NormalDist

import numpy as np

from course_lib.data.catalogue import load
from course_lib.live.controls import choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import DATA, FIT, INTERVAL, TRUTH

MEAN_MASS, MASS_SD = 3700, 450


@live_figure
def normal_band() -> Drawing:
    penguins = load("penguins").dropna(subset=["flipper_length_mm"])
    groups = {
        "Adelie only": penguins.loc[penguins["species"] == "Adelie", "flipper_length_mm"],
        "All three species": penguins["flipper_length_mm"],
    }
    bar = 3
    edges, along = np.arange(168.5, 235, bar), np.linspace(155, 245, 181)
    drawing = Drawing(
        "A histogram of Adelie penguins' flipper lengths, with a normal curve that follows it "
        "closely. A band marks the part of the curve that is near the mean."
    )
    (panel,) = drawing.panels
    panel.frame(xlim=(155, 245), ylim=(0, 45), xlabel="Flipper length (mm)", ylabel="Penguins")

    def draw(birds: str, width: float) -> Readout:
        lengths = groups[birds].to_numpy()
        curve = NormalDist(lengths.mean(), lengths.std(ddof=1))
        low, high = curve.mean - width * curve.stdev, curve.mean + width * curve.stdev
        inside = np.linspace(low, high, 61)

        def height(places: np.ndarray) -> np.ndarray:
            return len(lengths) * bar * np.array([curve.pdf(place) for place in places])

        counts = np.histogram(lengths, edges)[0]
        panel.boxes(edges[:-1] + 0.1, 0, edges[1:] - 0.1, counts, DATA, alpha=0.4, label="birds")
        panel.band(inside, 0 * inside, height(inside), label="band")
        panel.line(along, height(along), FIT, label="normal curve")
        for end in (low, high):
            panel.vertical(end, INTERVAL, linewidth=1.5)
        panel.grip(high, 40, lambda to, _: {"width": (to - curve.mean) / curve.stdev})
        expected = curve.cdf(high) - curve.cdf(low)
        observed = np.mean((low <= lengths) & (lengths <= high))
        return Readout(
            f"Mean {curve.mean:.0f} mm, standard deviation {curve.stdev:.1f} mm.\nThe band holds "
            f"**{expected:.1%}** of the normal curve, and **{observed:.1%}** of the real birds.",
            expected=expected,
            observed=observed,
        )

    return drawing.driven_by(
        draw,
        birds=choice("Birds", list(groups)),
        width=slider("Standard deviations each side", 0.2, 3, 1, 0.1),
    )


@live_figure
def one_colony() -> Drawing:
    studies, edges = 2000, np.arange(2690, 4720, 20)
    colony_luck, bird_luck = np.random.default_rng(0).normal(size=(2, studies))
    drawing = Drawing(
        "Two histograms of the mean masses that many studies report. With independent birds they "
        "are close to the true mean. With each study's birds from one colony they spread widely.",
        widths=(1, 1),
    )
    for panel, title in zip(drawing.panels, ("Independent birds", "One colony"), strict=True):
        panel.frame(xlim=(2700, 4700), ylim=(0, 1.08), yticks=[], title=title)
        panel.frame(xlabel="A study's mean mass (g)", ylabel="Studies (scaled to fit)")
        panel.vertical(MEAN_MASS, TRUTH, label="true mean", linewidth=1.5)

    def draw(birds: int, between: int) -> Readout:
        # A single bird has the same standard deviation in both designs.
        within = np.sqrt(MASS_SD**2 - between**2)
        independent = MEAN_MASS + MASS_SD * bird_luck / np.sqrt(birds)
        together = MEAN_MASS + between * colony_luck + within * bird_luck / np.sqrt(birds)
        for panel, means in zip(drawing.panels, (independent, together), strict=True):
            counts = np.histogram(means, edges)[0]
            panel.boxes(edges[:-1], 0, edges[1:], counts / counts.max(), DATA, alpha=0.6)
        return Readout(
            f"From study to study, the mean has a standard deviation of "
            f"**{independent.std():.0f} g** with independent birds, and **{together.std():.0f} g** "
            "with birds from one colony.",
            independent=independent.std(),
            together=together.std(),
        )

    return drawing.driven_by(
        draw,
        birds=steps("Birds in each study", [4, 10, 25, 50, 100, 200, 400], 25),
        between=slider("Spread between colonies (g)", 0, 300, 200, 10),
    )
