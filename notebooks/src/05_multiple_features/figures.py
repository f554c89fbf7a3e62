"""Multiple features: a confounder, what adjusting does, the wider graph, and collinearity."""

from functools import cache

import numpy as np

from course_lib.data.catalogue import load
from course_lib.live.controls import slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, INTERVAL, TRUTH
from course_lib.models.simulation import Refits, with_intercept

from ..shared.graph import Graph
from ..shared.reviews import Column, frame_reviews

_DIRECT_SLOPE = -0.025
_POPULARITY = {"obscure film": 2.0, "middling": 5.0, "hit": 8.0}
# The inputs that move in the graph: each one's name, and how many of it make the unit shown.
_MOVING = {
    "word_count": ("words", 1),
    "length_minutes": ("minutes", 1),
    "children_in_home": ("children", 1),
    "total_reviews": ("reviews (1,000s)", 1000),
}
_STILL = ("age", "review_year", "release_year")
CRITIC_TRUTH, CRITIC_NOISE = np.array([3, 0.3, 0.3]), 0.5


def confounded_reviews(link: float, effect: float) -> tuple[Column, Column, Column]:
    """Words, popularity in thousands and ratings. `link` is the first two's exact correlation."""
    rng = np.random.default_rng(5)
    popularity = np.repeat(list(_POPULARITY.values()), 100)
    own = np.tile(np.linspace(-1, 1, 100), 3)
    shared = (popularity - 5) / popularity.std()
    words = 15 + 5 * (link * shared + np.sqrt(1 - link**2) * own / own.std())
    mean = 3 + _DIRECT_SLOPE * (words - 15) + effect * (popularity - 5)
    return words, popularity, mean + rng.normal(0, 0.25, len(words))


def _fit(target: Column, *features: Column) -> Column:
    return Refits(with_intercept(*features), target).coefficients


@live_figure
def confounder_dial() -> Drawing:
    links = np.linspace(-0.9, 0.9, 13)
    drawing = Drawing(
        "Reviews of obscure, middling and hit films. The line through all of them is much steeper "
        "than the parallel lines within each kind. Beside them, the unadjusted slope swings with "
        "the link between popularity and length, while the adjusted slope stays near the truth.",
        widths=(3, 2),
        height=4,
    )
    data, slopes = drawing.panels
    frame_reviews(data, xlim=(2, 28), ylim=(1, 5))
    slopes.frame(
        xlim=(-1, 1), ylim=(-0.125, 0.075), xticks=[-0.9, 0, 0.9], yticks=[-0.1, -0.05, 0, 0.05]
    )
    slopes.frame(xlabel="Popularity–length correlation", ylabel="Slope (stars per word)")
    slopes.straight(_DIRECT_SLOPE, 0, TRUTH, linewidth=1.5, label="built-in slope")

    @cache
    def slopes_at_every_link(effect: float) -> Column:
        samples = (confounded_reviews(link, effect) for link in links)
        return np.array([[_fit(y, x)[1], _fit(y, x, z)[1]] for x, z, y in samples]).T

    def draw(link: float, effect: float) -> Readout:
        words, popularity, rating = confounded_reviews(link, effect)
        simple, adjusted = _fit(rating, words), _fit(rating, words, popularity)
        ends = []
        for (name, thousands), role in zip(_POPULARITY.items(), GROUPS, strict=False):
            rows = popularity == thousands
            data.points(words[rows], rating[rows], role, 4.5, label=name)
            ends.append([words[rows].min(), words[rows].max()])
        left, right = np.transpose(ends)
        heights = adjusted[0] + adjusted[2] * np.array(list(_POPULARITY.values()))
        starts, stops = heights + adjusted[1] * left, heights + adjusted[1] * right
        data.straight(simple[0], simple[1], BASELINE, linewidth=3, label="unadjusted")
        data.segments(left, starts, right, stops, FIT, linewidth=3, label="adjusted")
        for curve, now, role in zip(
            slopes_at_every_link(effect), (simple[1], adjusted[1]), (BASELINE, FIT), strict=True
        ):
            slopes.line(links, curve, role)
            slopes.points(link, now, role, 11)
        return Readout(
            f"Unadjusted slope, ignoring popularity: **{simple[1]:+.3f}** stars per word.\n"
            f"Adjusted for popularity: **{adjusted[1]:+.3f}**. The slope built into these "
            f"reviews is {_DIRECT_SLOPE}.",
            simple=simple[1],
            adjusted=adjusted[1],
        )

    return drawing.driven_by(
        draw,
        link=slider("Correlation", -0.9, 0.9, -0.75, 0.05),
        effect=slider("Effect (stars per 1,000 reviews)", 0, 0.2, 0.18, 0.01),
    )


@live_figure
def residuals_on_residuals() -> Drawing:
    columns = load("reviews")[["word_count", "rating", "total_reviews"]].to_numpy(float)
    centred, popularity = columns[:, :2] - columns[:, :2].mean(axis=0), columns[:, 2]
    explained = Refits(with_intercept(popularity), centred).fitted
    thirds = np.digitize(popularity, np.quantile(popularity, [1 / 3, 2 / 3]))
    drawing = Drawing(
        "Rating against length, each measured from its mean, for obscure, middling and hit films. "
        "As popularity is taken out of both, the three groups slide together and the line flattens."
    )
    (data,) = drawing.panels
    data.frame(xlim=(-13, 26), ylim=(-2.3, 2.3))
    data.frame(xlabel="Words more than expected", ylabel="Stars more than expected")
    data.straight(0, _fit(centred[:, 1], centred[:, 0])[1], BASELINE, label="unadjusted slope")

    def draw(removed: int) -> Readout:
        x, y = (centred - removed / 100 * explained).T
        groups = [(thirds == third, GROUPS[third]) for third in range(3)]
        for (rows, role), name in zip(groups, _POPULARITY, strict=True):
            data.points(x[rows], y[rows], role, 3.5, label=name)
        slope = _fit(y, x)[1]
        data.straight(0, slope, linewidth=3, label="line through these points")
        for rows, role in groups:
            data.points(x[rows].mean(), y[rows].mean(), role, 15, mec="#222222", markeredgewidth=2)
        what = {
            0: "Expected here means the overall mean, so this is the unadjusted slope.",
            100: "Both axes are now residuals, and this is the adjusted slope.",
        }
        return Readout(
            f"With {removed}% of popularity's part taken out of both, the slope is "
            f"**{slope:.4f}**.\n{what.get(removed, 'The large marks are group means.')}",
            slope=slope,
        )

    return drawing.driven_by(draw, removed=slider("Take out popularity (%)", 0, 100, 100, 5))


@live_figure
def contribution_graph() -> Drawing:
    reviews = load("reviews")
    features = reviews[[*_MOVING, *_STILL]].to_numpy(float)
    means = features.mean(axis=0)
    coefficients = _fit(reviews["rating"].to_numpy(float), features - means)
    names, units = zip(*_MOVING.values(), strict=True)
    average, weights = coefficients[0], coefficients[1:5] * units
    drawing = Drawing(
        "The model as a graph, with four inputs measured from their averages and a constant 1. "
        "Beside each input, a bar shows how many stars it adds to the prediction or takes away.",
        widths=(5, 2),
        height=4,
    )
    diagram, bars = drawing.panels
    labels = [f"× {weight:.3f}".replace("-", "−") for weight in (average, *weights)]
    graph = Graph(diagram, ["always 1", *names], labels, ["add up", "prediction"], node_size=43)
    rows = np.array([0.7, 0.5, 0.3, 0.1])
    bars.frame(xlim=(-0.65, 0.65), ylim=(0, 1), xticks=[-0.5, 0, 0.5], yticks=rows)
    bars.frame(yticklabels=[name.split()[0] for name in names], xlabel="Contribution (stars)")
    bars.line(0, [0, 0.8], BASELINE, linewidth=1.2)

    def draw(**values: int) -> Readout:
        inputs = (np.array([values[name] for name in _MOVING]) - means[:4]) / units
        parts = inputs * weights
        prediction = average + parts.sum()
        shown = [f"{value:+.{int(abs(value) < 9.95)}f}" for value in inputs]
        graph.show(["1", *shown], ["+", f"{prediction:.2f}"])
        for side, role in ((np.maximum(parts, 0), FIT), (np.minimum(parts, 0), DATA)):
            bars.boxes(0, rows - 0.05, side, rows + 0.05, role, alpha=0.8)
        terms = " ".join(f"{'−' if part < 0 else '+'} {abs(part):.2f}" for part in parts)
        return Readout(
            f"Starting from the mean rating: {average:.2f} {terms} ≈ **{prediction:.2f} stars**.\n"
            "Each input is the distance from that feature's mean.",
            prediction=prediction,
            **dict(zip(_MOVING, parts, strict=True)),
        )

    return drawing.driven_by(
        draw,
        word_count=slider("Words", 1, 34, 20),
        length_minutes=slider("Film's minutes", 85, 155, 135),
        children_in_home=slider("Children", 0, 3, 2),
        total_reviews=slider("Total reviews", 200, 9800, 8000, 100),
    )


@cache
def _critic_draws(n: int) -> tuple[Column, Column]:
    """Two exactly uncorrelated standardised columns, and errors for 1,000 samples."""
    rng = np.random.default_rng(50)
    columns = np.linalg.qr(with_intercept(rng.uniform(-1, 1, (n, 2))))[0][:, 1:]
    return columns * np.sqrt(n), rng.normal(0, CRITIC_NOISE, (n, 1000))


def critic_samples(correlation: float, n: int) -> tuple[Column, Column]:
    """A design matrix of two critics' scores, and 1,000 columns of ratings for those films."""
    columns, errors = _critic_draws(n)
    shared, apart = (columns * np.sqrt([(1 + correlation) / 2, (1 - correlation) / 2])).T
    design = with_intercept(shared + apart, shared - apart)
    return design, (design @ CRITIC_TRUTH)[:, None] + errors


@live_figure
def collinear_critics() -> Drawing:
    new_films = with_intercept([1, 1], [1, -1])
    drawing = Drawing(
        "Two critics' scores lie close to a diagonal. Their coefficients in 1,000 fits stretch "
        "along the opposite diagonal. The prediction is steady for a film on which the critics "
        "agree, and unsteady for one on which they differ.",
        widths=(1, 1.15, 0.85),
        height=3.6,
    )
    films, cloud, predictions = drawing.panels
    films.frame(xlim=(-2.9, 2.9), ylim=(-2.9, 2.9), xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    films.frame(xlabel="Critic A (SDs)", ylabel="Critic B (SDs)", title="The features")
    cloud.frame(xlim=(-1, 1.6), ylim=(-1, 1.6), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    cloud.frame(
        xlabel="A's (stars per SD)", ylabel="B's (stars per SD)", title="Coefficients, 1,000 fits"
    )
    cloud.segments([-1, 0], [0, -1], [1.6, 0], [0, 1.6], BASELINE, linewidth=1)
    predictions.frame(xlim=(-0.6, 1.6), ylim=(1, 5), xticks=[0, 1], xticklabels=["agree", "differ"])
    predictions.frame(yticks=[1, 2, 3, 4, 5])
    predictions.frame(xlabel="The critics", ylabel="Prediction (stars)", title="Two new films")

    def draw(correlation: float, n: int) -> Readout:
        design, ratings = critic_samples(correlation, n)
        fits = Refits(design, ratings)
        predicted, (_, first, second) = fits.predict(new_films), fits.coefficients
        low, high = np.quantile(predicted, [0.025, 0.975], axis=1)
        films.points(design[:, 1], design[:, 2], size=4, alpha=0.6)
        films.points(1, 1, GROUPS[0], 12, label="new film: agree")
        films.points(1, -1, GROUPS[2], 13, label="new film: differ")
        cloud.points(first, second, FIT, 3, alpha=0.4)
        cloud.points(CRITIC_TRUTH[1], CRITIC_TRUTH[2], TRUTH, 7, label="truth")
        predictions.segments(
            [0, 1], low, [0, 1], high, INTERVAL, linestyle="-", linewidth=12, label="95% of fits"
        )
        predictions.points([0, 1], new_films @ CRITIC_TRUTH, TRUTH, 7)
        agree, differ = predicted.std(axis=1)
        return Readout(
            f"From fit to fit, A's coefficient has a standard deviation of **{first.std():.2f}**, "
            f"and the wrong sign in {np.mean(first < 0):.0%}.\nThe prediction's is **{agree:.2f}** "
            f"stars where the critics agree, and **{differ:.2f}** where they differ.",
            coefficient_spread=first.std(),
            wrong_sign=np.mean(first < 0),
            agree_spread=agree,
            differ_spread=differ,
        )

    return drawing.driven_by(
        draw,
        correlation=slider("Correlation between critics", 0, 0.98, 0.96, 0.02),
        n=steps("Films in each sample", (50, 100, 200, 400), 50),
    )
