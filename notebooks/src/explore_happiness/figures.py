"""World happiness: an invented country, and how much the data can say about it."""

import numpy as np

from course_lib.data.catalogue import table_in_use
from course_lib.live.controls import slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import FIT, INTERVAL, YOURS
from course_lib.models.simulation import Refits, with_intercept


@live_figure
def invent_a_country() -> Drawing:
    countries = table_in_use("happiness")
    features = countries[["log_gdp_per_capita", "healthy_life_expectancy_at_birth"]].to_numpy()
    scores = countries["happiness_score"].to_numpy()
    fit = Refits(with_intercept(features), scores)
    narrowest = np.ptp(fit.mean_intervals(with_intercept(features.mean(axis=0)[None])))
    drawing = Drawing(
        "Countries form a narrow rising band of life expectancy against wealth. An invented one "
        "sits in an empty corner, and beside it are the wide intervals for its happiness.",
        widths=(3, 2),
    )
    world, forecast = drawing.panels
    kind = "Simulated" if countries.attrs["simulated"] else "Real"
    world.frame(xlim=(6.4, 11.7), ylim=(46, 77), title=f"{kind} countries, and yours")
    world.frame(xlabel="Log GDP per head", ylabel="Healthy life expectancy (years)")
    world.points(*features.T, alpha=0.6, label="one country")
    forecast.frame(xlim=(-0.6, 1.6), ylim=(1, 9), title="95% intervals")
    forecast.frame(xticks=[0, 1], xticklabels=["mean of such\ncountries", "one such\ncountry"])
    forecast.frame(ylabel="Happiness (points)")

    def draw(wealth: float, health: float) -> Readout:
        new = with_intercept(np.array([[wealth, health]]))
        prediction = fit.predict(new).item()
        mean_low, mean_high = np.ravel(fit.mean_intervals(new))
        case_low, case_high = np.ravel(fit.case_intervals(new))
        widening = (mean_high - mean_low) / narrowest
        world.points(wealth, health, YOURS, 8, label="your country")
        world.grip(wealth, health, lambda x, y: {"wealth": x, "health": y})
        forecast.boxes(-0.2, mean_low, 0.2, mean_high, INTERVAL, alpha=0.6)
        forecast.boxes(0.8, case_low, 1.2, case_high, INTERVAL, alpha=0.3)
        forecast.line([-0.35, 1.35], prediction, FIT, label="prediction")
        return Readout(
            f"Predicted happiness: **{prediction:.2f}**. One such country: "
            f"{case_low:.1f} to {case_high:.1f}.\n"
            f"Their mean: {mean_low:.2f} to {mean_high:.2f}, which is **{widening:.1f} times** "
            "as wide as for the average country.",
            prediction=prediction,
            mean_low=mean_low,
            mean_high=mean_high,
            case_low=case_low,
            case_high=case_high,
            widening=widening,
        )

    return drawing.driven_by(
        draw,
        wealth=slider("Log GDP per head", 6.7, 11.4, 11.0, 0.1),
        health=slider("Healthy life expectancy (years)", 49, 75, 52, 0.5),
    )
