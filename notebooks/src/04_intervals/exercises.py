"""Intervals."""

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "inside_the_interval",
    "You have that 95% confidence interval for 20 words. Now a thousand new 20-word reviews come "
    "in. How many of their ratings fall inside it?",
    Option(
        "About 950",
        "The 95% says how often such intervals catch the *true line*. It promises nothing about "
        "single reviews, which scatter far to either side of that line.",
    ),
    Option(
        "About 700",
        "That would take an interval of one standard deviation of the *ratings* each way. This "
        "one is built from the standard error of their *mean*, which is many times smaller.",
    ),
    Option(
        "Fewer than 200",
        "The interval says where the mean rating is. We know that well, so the interval is "
        "narrow, and most single ratings lie outside it.",
        right=True,
    ),
)

lesson.question(
    "more_data",
    "You go from 100 reviews to 10,000. What happens to the widths of the two intervals?",
    Option(
        "Both shrink to about a tenth",
        "Standard errors do shrink to a tenth. But most of the prediction interval is the next "
        "reviewer's own distance from the line, and other people's reviews cannot predict that.",
    ),
    Option(
        "The mean's shrinks to a tenth; the other hardly changes",
        "A hundred times the data gives a tenth of the standard error. The scatter round the "
        "line belongs to the world, so more data only measure it better.",
        right=True,
    ),
    Option(
        "The mean's shrinks; the other grows, as more extreme reviews turn up",
        "The most extreme review does get more extreme. But the interval aims to hold 95% of "
        "reviews, not all, and the middle 95% stays where it is.",
    ),
)

lesson.question(
    "far_away",
    "You ask for the 95% confidence interval for the mean rating of 80-word reviews. No review in "
    "the sample is even half as long. What do you get?",
    Option(
        "An error or a warning",
        "The formula works for any length, so the software prints its result as usual. Only you "
        "can notice that there are no data there.",
    ),
    Option(
        "An interval so wide that it still holds the true mean",
        "It does widen, but only for doubt about the *slope*. It allows nothing for the chance "
        "that the pattern stops being a straight line.",
    ),
    Option(
        "A wider interval than at 20 words, which may still be far from the truth",
        "The interval says where the straight line would be. Whether the means follow that line "
        "beyond the data is an assumption, and the interval does not test it.",
        right=True,
    ),
)

lesson.question(
    "poorest",
    "Richer households scatter more widely round the line. Over all the households, the usual "
    "90% prediction band does fairly well. How many of the *poorest* quarter will it hold?",
    Option(
        "About 90%, as in any group",
        "That would be so if the spread were the same at every income. Here one value of s has "
        "to serve households that vary little and households that vary a lot.",
    ),
    Option(
        "All, or very nearly all",
        "The band is built from one s, an average over rich and poor. That is far more than "
        "poor households need.",
        right=True,
    ),
    Option(
        "Well under 90%, since they are far from the mean income",
        "Distance from the mean is already allowed for, by the standard error of the line. What "
        "is not allowed for is that poor households vary *less* than the others.",
    ),
)

lesson.exercise(
    "one_review",
    why="It spans more than two stars of a scale that only runs from 1 to 5. Knowing a review's "
    "length does not tell you much about that review.",
    hints=[
        "Make a one-row table with a `word_count` of 3, and pass it to `model.get_prediction`.",
        "In `summary_frame()`, one pair of columns is for the mean and one for a single "
        "observation. You are asked about one review.",
    ],
    mistakes=[
        Mistake(
            "mean's interval for a new case",
            "short.conf_int()[0]",
            "That is the interval for the *average* rating of such reviews. One new review varies "
            "much more. Which columns of `summary_frame()` allow for that?",
        ),
        Mistake(
            "level for alpha",
            "short.conf_int(obs=True, alpha=0.95)[0]",
            "That is a 5% interval. `alpha` is the share that the interval is allowed to *miss*, "
            "not the share that it should catch.",
        ),
        Mistake(
            "one standard deviation",
            "short.predicted_mean + np.array([-1, 1]) * short.se_obs",
            "That reaches one standard deviation each way, which holds about two reviews in "
            "three. How many standard deviations does 95% take?",
        ),
        Mistake(
            "wrong length",
            'model.get_prediction(pd.DataFrame({"word_count": [20]})).conf_int(obs=True)[0]',
            "That is the right kind of interval, but for 20 words. Make a new table for 3.",
        ),
    ],
    also=['cl.predict(model, {"word_count": 3})[["obs_low", "obs_high"]]'],
    variants=["short.predicted_mean + np.array([-2, 2]) * short.se_obs"],
)

lesson.exercise(
    "long_average",
    section="The confidence interval for a mean",
    why="It is wider than the 95% interval at 20 words, though it asks for less confidence. Thirty "
    "words is far from the average length, where an error in the slope matters a lot.",
    hints=[
        "Is the editor asking about one review, or about the centre of very many?",
        "An 80% interval misses 20% of the time. Pass that share to `summary_frame` as `alpha`.",
    ],
    mistakes=[
        Mistake(
            "new case's interval for the mean",
            "essay.conf_int(obs=True, alpha=0.2)[0]",
            "That is the range for *one* 30-word review. In an average of all of them, the "
            "reviewers' differences cancel. Which columns leave those out?",
        ),
        Mistake(
            "level for alpha",
            "essay.conf_int(alpha=0.8)[0]",
            "That is a 20% interval. `alpha` is the share of intervals that *miss*.",
        ),
        Mistake(
            "level left at 95%",
            "essay.conf_int()[0]",
            "Those are the right columns, at the default level of 95%. Set `alpha` to get 80%.",
        ),
        Mistake(
            "alpha halved",
            "essay.conf_int(alpha=0.1)[0]",
            "That is a 90% interval. `alpha` counts both tails together, and statsmodels "
            "splits it between them for you.",
        ),
        Mistake(
            "new case's interval, at 95%",
            "essay.conf_int(obs=True)[0]",
            "That is the 95% range for *one* 30-word review. The editor asks about their average, "
            "and at 80%: change both the columns and `alpha`.",
        ),
        Mistake(
            "new case's interval, and level for alpha",
            "essay.conf_int(obs=True, alpha=0.8)[0]",
            "That is a 20% range for *one* review. `alpha` is the share that may *miss*, and the "
            "editor asks about the average.",
        ),
        Mistake(
            "wrong length",
            'model.get_prediction(pd.DataFrame({"word_count": [20]})).conf_int(alpha=0.2)[0]',
            "That is the right kind of interval, but for 20 words. Make a new table for 30.",
        ),
    ],
    also=['cl.predict(model, {"word_count": 30}, level=0.8)[["mean_low", "mean_high"]]'],
)


def _small_sample_another_way(tiny_model, fresh):
    band = cl.predict(tiny_model, fresh, level=0.8)
    return ((fresh["rating"] - band["fit"]).abs() <= band["obs_high"] - band["fit"]).mean()


def _checked_on_the_fitted_rows(tiny_model, reviews):
    own = tiny_model.get_prediction().conf_int(obs=True, alpha=0.2)
    return reviews["rating"].head(15).between(*own.T).mean()


def _level_for_alpha(fresh, tiny_model):
    return (
        fresh["rating"]
        .between(*tiny_model.get_prediction(fresh).conf_int(obs=True, alpha=0.8).T)
        .mean()
    )


def _all_the_reviews(fresh, model):
    return (
        fresh["rating"].between(*model.get_prediction(fresh).conf_int(obs=True, alpha=0.2).T).mean()
    )


def _sixteen_rows(smf, reviews, fresh):
    sixteen = smf.ols("rating ~ word_count", reviews.loc[:15]).fit()
    return (
        fresh["rating"]
        .between(*sixteen.get_prediction(fresh).conf_int(obs=True, alpha=0.2).T)
        .mean()
    )


lesson.exercise(
    "small_sample",
    why="Well over 80%. These 15 reviews happen to be more scattered than most, so their band is "
    "too wide; another 15 could give one too narrow. The stated level is the average over "
    "samples, and a small sample's own band can be far from it.",
    hints=[
        "Fit to `reviews.head(15)`, under a new name. Then ask that model about `fresh`.",
        "Use `alpha=0.20` and the `obs_ci` columns. The mean of a column of True and False is the "
        "share that are True.",
    ],
    mistakes=[
        Mistake(
            "checked on the fitted rows",
            _checked_on_the_fitted_rows,
            "That is the share of the 15 reviews that the band was fitted to. The promise is "
            "about reviews that it has not seen: use `fresh`.",
        ),
        Mistake(
            "mean's interval for a new case",
            'fresh["rating"].between(limits["mean_ci_lower"], limits["mean_ci_upper"]).mean()',
            "You counted reviews inside the band for the *mean*, which does not try to hold them. "
            "Use the other pair of columns.",
        ),
        Mistake(
            "level for alpha",
            _level_for_alpha,
            "That is the coverage of a 20% band. `alpha` is the share to be *missed*.",
        ),
        Mistake(
            "level left at 95%",
            'fresh["rating"].between(*tiny_model.get_prediction(fresh).conf_int(obs=True).T).mean()',
            "That is the coverage of the default 95% band. Set `alpha` to get 80%.",
        ),
        Mistake(
            "all the reviews",
            _all_the_reviews,
            "That is for the model fitted to all 1,000 reviews. Fit a new one to the first 15.",
        ),
        Mistake(
            "sixteen rows",
            _sixteen_rows,
            "That model was fitted to 16 rows: `.loc[:15]` includes both ends. Use `.head(15)`.",
        ),
        Mistake(
            "level for coverage",
            "0.8",
            "That is what the band promises, on average over many samples. Count how many of "
            "`fresh` the band from these 15 reviews really holds.",
        ),
        Mistake(
            "count for share",
            "tiny_coverage * len(fresh)",
            "That is how many reviews fall inside. What share of `fresh` are they?",
        ),
    ],
    also=[_small_sample_another_way],
)

lesson.exercise(
    "from_a_report",
    why="It is two and a half times the margin for the mean. A report that gives only the "
    "interval for the mean tells a parent little about their own child.",
    hints=[
        "The parent asks about one child. Which two variances add up to that child's?",
        "Square the standard error of the mean, add s squared, and take the root. The multiplier "
        "comes from the t distribution with n − 2 degrees of freedom.",
    ],
    mistakes=[
        Mistake(
            "mean's interval for a new case",
            "stats.t.ppf(0.975, 8) * 2.4",
            "That is the margin for the *average* height at this age. One child also differs "
            "from that average. Which number in the report says by how much?",
        ),
        Mistake(
            "standard errors added",
            "height_margin / se_child * (2.4 + 5.5)",
            "You added the standard error and s. It is their *squares* that add.",
        ),
        Mistake(
            "line taken as known",
            "height_margin / se_child * 5.5",
            "That allows for the child's distance from the line, but treats the line as exact. "
            "With 10 children it is not. Include its standard error.",
        ),
        Mistake(
            "1.96 for a small sample",
            "1.96 * se_child",
            "The standard error is right, but 1.96 is the multiplier for large samples, such as "
            "the 1,000 reviews. Work out a new one for 10 children, with `stats.t.ppf`.",
            when="np.allclose(answer, 1.96 * se_child, rtol=0.004)",  # or the page's `multiplier`
        ),
        Mistake(
            "5% in each tail",
            "stats.t.ppf(0.95, 8) * se_child",
            "That is a 90% margin: `ppf(0.95)` leaves 5% in *each* tail. For 95%, leave 2.5%.",
        ),
        Mistake(
            "2 for a small sample",
            "2 * se_child",
            "The standard error is right, but with 10 children the multiplier is more than 2. "
            "Take it from the t distribution.",
        ),
        Mistake(
            "n − 1 degrees of freedom",
            "stats.t.ppf(0.975, 9) * se_child",
            "That uses n − 1 degrees of freedom. A line has two fitted coefficients.",
        ),
        Mistake(
            "multiplier left out",
            "se_child",
            "That is the standard error for one child. A 95% margin needs a multiplier too.",
        ),
        Mistake(
            "root left out",
            "height_margin * se_child",
            "You used the variance as a standard error. Take its root first.",
        ),
    ],
    also=["stats.t.interval(0.95, 8, 0, np.hypot(2.4, 5.5))[1]"],
)

lesson.exercise(
    "repairs",
    why="The cloud is straight and equally wide throughout, but it has a sharp lower edge and a "
    "long upper tail. The band should leave 5% on each side. Here all that it leaves out "
    "are late repairs, and its lower part is empty. **The truth:** the simulation adds skewed "
    "delays to an exactly straight line.",
    hints=[
        "Get the band from `cl.predict(your_model, repairs, level=0.9)`. Plot the points, then "
        "`obs_low` and `obs_high` against `parts`.",
        "Look for a bend, for a fan, and at which side of the band the outside points lie. Then "
        'count with `(repairs["minutes"] > band["obs_high"]).sum()`.',
    ],
    choices={
        "line": "With a bend, the points would be mostly above the line in some stretches and "
        "below it in others. Here the cloud rises steadily. Compare its top with its bottom.",
        "spread": "With uneven spread, the cloud would be a fan, narrow at one end. Here it is "
        "about as tall on the left as on the right. Compare its top with its bottom.",
    },
    mistakes=[
        Mistake(
            "band for the mean",
            '(repairs["minutes"] > repair_band["mean_high"]).sum()',
            "That counts repairs above the band for the *mean*. Use the one for a new case.",
        ),
        Mistake(
            "level left at 95%",
            '(repairs["minutes"] > cl.predict(repair_model, repairs)["obs_high"]).sum()',
            "That is the count for the default 95% band. Ask for 90%.",
        ),
        Mistake(
            "share for count",
            "late / len(repairs)",
            "That is the share of the repairs. Give how many there are.",
        ),
    ],
    also=['["normal", (repair_model.resid > repair_band["obs_high"] - repair_band["fit"]).sum()]'],
)

lesson.writing(
    "penguin",
    "A penguin with 200 mm flippers weighs 3,700 g, below the 95% confidence interval for the "
    "mean. A colleague calls it unusually light. Reply.",
    model_answer="The interval that you used, 4,114 to 4,198 g, is for the *average* mass of "
    "penguins with 200 mm flippers. It is narrow because we weighed many birds, and most healthy "
    "penguins lie outside it. For one bird we need the prediction interval, which runs from about "
    "3,380 to 4,930 g. At 3,700 g this penguin is lighter than average, but well within the usual "
    "range, so its mass alone gives no reason to worry.",
    points=[
        "Says that the colleague's interval is for the mean, not for one penguin.",
        "Gives the prediction interval, in grams.",
        "Says why it is wider: penguins of the same flipper length differ from each other.",
        "Concludes that 3,700 g is below average but not unusual.",
    ],
)

lesson.exercise(
    "drone",
    why="The *average* battery lasts more than 21 minutes with this load, but a flight needs its "
    "own battery to last. So the question is about one new case, and 1 in 40 is the 2.5% below a "
    "95% prediction interval. **The truth:** in this simulation, 26% of such flights would run out "
    "of power before 21 minutes.",
    hints=[
        "Plot the flights, and fit a line. Is the operator worried about the average flight, or "
        "about this one?",
        "Only short flights are a danger. Which interval leaves 1 case in 40 below its lower end?",
    ],
    choices={
        "yes": "The average flight with this load does last more than 21 minutes. But does the "
        "drone fall when the *average* is too short, or when *this flight* is?",
    },
    mistakes=[
        Mistake(
            "mean's interval for a new case",
            'loaded["mean_low"]',
            "That is a lower limit for the *average* flight. Single flights vary round it.",
        ),
        Mistake(
            "prediction for limit",
            'loaded["fit"]',
            "That is the prediction. About half of all flights are shorter than that.",
        ),
        Mistake(
            "1 in 20 below",
            'cl.predict(flight_model, {"load_kg": 2.0}, level=0.9)["obs_low"].iloc[0]',
            "That is the end of a 90% interval, which has 1 flight in 20 below it.",
        ),
        Mistake(
            "1 in 80 below",
            'cl.predict(flight_model, {"load_kg": 2.0}, level=0.975)["obs_low"].iloc[0]',
            "A 97.5% interval shares its 2.5% between the two sides, so only 1 flight in 80 is "
            "below it. You want 2.5% on the low side alone.",
        ),
        Mistake(
            "upper end",
            'loaded["obs_high"]',
            "Only 1 flight in 40 lasts *longer* than that. The danger is on the other side.",
        ),
    ],
    tolerance=0.006,
    also=['["no", flight_model.get_prediction([1, 2], False).conf_int(obs=True)[0, 0]]'],
)

lesson.exercise(
    "few_cases",
    why="It lies between the other two intervals. The reviewers' errors partly cancel in an "
    "average, but all 25 share the same error in our line, so that part does not shrink.",
    hints=[
        "`se_mean` and `s` are already those for 20 words. Which is divided by 25, and when?",
        "The variance is `se_mean**2 + s**2 / 25`. The margin is `multiplier` times its root.",
    ],
    mistakes=[
        Mistake(
            "both terms divided",
            "multiplier * se_new / 5",
            "You divided both variances by 25. The line's error is the same for all 25 reviews, "
            "so it does not cancel.",
        ),
        Mistake(
            "line taken as known",
            "multiplier * s / 5",
            "That treats our line as the true line. Add the variance of its height.",
        ),
        Mistake(
            "mean of all reviews",
            "multiplier * se_mean",
            "That is for the mean of *all* 20-word reviews. The average of only 25 differs from "
            "it by chance.",
        ),
        Mistake(
            "multiplier left out",
            "average_margin / multiplier",
            "That is the standard error. A 95% margin needs the multiplier too.",
        ),
    ],
    variants=["2 * average_margin / multiplier"],
    also=["stats.t.ppf(0.975, 998) * np.hypot(se_mean, s / 5)"],
)
