"""Brain age: a way to leaf through the pilot study's regions."""

import numpy as np

from course_lib.data.catalogue import table_in_use
from course_lib.live.controls import choice
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, YOURS

_SIDES = {"Left": "lh", "Right": "rh"}


@live_figure
def brain_regions() -> Drawing:
    scans = table_in_use("brain_volumes")
    pilot = scans.iloc[::9].head(70)
    ages, volumes = pilot["Age"].to_numpy(), pilot.drop(columns=["ID", "Age"])
    # As a share of the mean, so that large and small regions can use one axis.
    sizes = {name: (100 * column / column.mean()).to_numpy() for name, column in volumes.items()}
    correlations = volumes.corrwith(pilot["Age"]).sort_values()
    ranks = {name: rank for rank, name in enumerate(correlations.index, start=1)}
    regions = list(dict.fromkeys(name.split("_")[1] for name in volumes))
    drawing = Drawing(
        "Age against the volume of one brain region, for the 70 people in the pilot. Beside it, "
        "all 68 regions are ranked by their correlation with age, which is mostly negative.",
        widths=(3, 2),
    )
    data, ranking = drawing.panels
    every = np.array(list(sizes.values()))
    data.frame(xlim=(every.min() - 5, every.max() + 5), ylim=(15, 90), ylabel="Age (years)")
    data.frame(xlabel="Volume (% of the pilot's mean)")
    data.frame(title="The pilot" + " (simulated)" * scans.attrs["simulated"])
    ranking.frame(xlim=(-2, 71), ylim=(-0.8, 0.4), xlabel="Rank", ylabel="Correlation with age")
    ranking.frame(title="All 68 regions", xticks=[1, 20, 40, 68])
    ranking.straight(0, 0, BASELINE)
    ranking.points(list(ranks.values()), correlations, size=4)

    def draw(region: str, side: str) -> Readout:
        name = f"{_SIDES[side]}_{region}_volume"
        slope, intercept = np.polyfit(sizes[name], ages, 1)
        ends = np.array([sizes[name].min(), sizes[name].max()])
        data.points(sizes[name], ages, size=6, label="one person")
        data.line(ends, intercept + slope * ends, label="least squares")
        ranking.points(ranks[name], correlations[name], YOURS, 13, label="this region")
        return Readout(
            f"**{name}** has a correlation of {correlations[name]:z.2f} with age in the pilot.",
            correlation=correlations[name],
            rank=ranks[name],
        )

    return drawing.driven_by(
        draw, region=choice("Region", regions), side=choice("Side", list(_SIDES))
    )
