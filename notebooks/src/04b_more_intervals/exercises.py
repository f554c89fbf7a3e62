"""More intervals. The ids that begin with 04 are those that saved notebooks call."""

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

from .cases import share_of_moves_over

lesson = Lesson(__file__)

lesson.question(
    "04.what_is_resampled",
    "At 20 words, you keep the middle 95% of the 1,000 bootstrap lines. Which interval have you "
    "made?",
    Option(
        "One for the mean rating of such reviews",
        "Each line is an estimate of the mean, so their spread shows how well the mean is known. "
        "No single review's scatter has been added.",
        right=True,
    ),
    Option(
        "One for a new review, since single reviews were resampled",
        "Reviews went in, but each resample was reduced to a line, and that averages their "
        "scatter away. What varies from line to line is an estimate of the mean.",
    ),
    Option(
        "Neither: reusing the same data can tell you nothing new",
        "It cannot improve the line. It can show how much the line depends on which reviews "
        "happened to be drawn, and that is what a confidence interval reports.",
    ),
)

lesson.question(
    "04.long_trips",
    "Long trips vary much more than short ones. The courier gives a 90% split conformal band. "
    "You live 20 km away, the longest trip. How often does your parcel arrive within the band?",
    Option(
        "At least 90% of the time: that is guaranteed",
        "The guarantee is for a customer picked at random from all distances. It allows some "
        "distances to do badly, so long as others make up for them.",
    ),
    Option(
        "More than 90%: the band widens where trips vary",
        "This band is the line plus or minus a single margin, so it has one width everywhere. It "
        "was never told which residuals came from long trips.",
    ),
    Option(
        "Well under 90% of the time",
        "One margin serves all distances. It is too generous for short trips and too tight for "
        "long ones, and only the average is 90%.",
        right=True,
    ),
)

lesson.question(
    "two_priors",
    "One analyst's prior says that the slope is probably positive. Another's says that it is "
    "probably negative. Neither is certain. Both see the same reviews, more and more of them. What "
    "happens to their posteriors?",
    Option(
        "They stay as far apart as the priors",
        "A prior is only where each analyst starts. Its weight is fixed, while the weight of the "
        "data grows with every review.",
    ),
    Option(
        "Each ends halfway between its prior and the data",
        "Halfway is right only when the prior and the data are equally precise. The data become "
        "more precise as the sample grows.",
    ),
    Option(
        "Both move towards the least-squares slope",
        "The posterior gives more weight to whichever is more precise. In the end that is the "
        "data, though a very narrow prior takes a very large sample to overcome.",
        right=True,
    ),
)


def _with_either_divisor(spread):
    """numpy divides by n and pandas by n − 1, and a slip is the same slip with either."""
    return f"np.allclose(answer, {spread}, rtol=0.005)"


lesson.exercise(
    "04.bootstrap_error",
    why="A standard error is the standard deviation of an estimate over repeated samples, and the "
    "resamples stand in for those. Compare it with `.bse` from `smf.ols` on the same 60 reviews.",
    hints=[
        "In lesson 03 you drew sample after sample and kept the slopes. What feature of their "
        "sampling distribution was the standard error?",
        "`slopes` imitates that distribution. You need its spread, and nothing more.",
    ],
    mistakes=[
        Mistake(
            "divided by the root of the resamples",
            "slopes.std() / np.sqrt(1000)",
            "Dividing by the root of 1,000 would let you shrink the error just by resampling for "
            "longer. Each slope is already a whole sample's estimate.",
            when=_with_either_divisor("slopes.std() / np.sqrt(1000)"),
        ),
        Mistake(
            "divided by the root of n",
            "slopes.std() / np.sqrt(60)",
            "The sample size has been allowed for already, since each slope comes from 60 "
            "reviews. There is no need to divide by its root again.",
            when=_with_either_divisor("slopes.std() / np.sqrt(60)"),
        ),
        Mistake(
            "variance for standard error",
            "slopes.var()",
            "That is the variance. A standard error has the slope's own units.",
            when=_with_either_divisor("slopes.var()"),
        ),
        Mistake(
            "centre for spread",
            "slopes.mean()",
            "That is the centre of the slopes, close to the fitted one. How much do they *vary*?",
        ),
        Mistake(
            "formula for bootstrap",
            'smf.ols("rating ~ word_count", reviews.head(60)).fit().bse["word_count"]',
            "That is the formula's standard error. The bootstrap's is close to it, but comes from "
            "`slopes` alone.",
        ),
        Mistake(
            "height for slope",
            "(intercepts + 20 * slopes).std()",
            "That is the standard error of the line's height at 20 words. This asks about its "
            "slope.",
            when=_with_either_divisor("(intercepts + 20 * slopes).std()"),
        ),
    ],
    also=["np.sqrt(np.mean((slopes - slopes.mean()) ** 2))"],
)


def _fitted_to_every_row_or_one_place(smf, engel, second_part, place):
    whole = smf.ols("food_spending ~ income", engel).fit()
    return np.sort(whole.resid[second_part.index].abs())[place - 1]


lesson.exercise(
    "04.conformal_margin",
    why="Every household gets that same margin, however poor or rich. It is right on average, and "
    "as badly suited to either end as the usual band.",
    hints=[
        "Fit to `first_part`. Predict `second_part`, and take the size of each residual.",
        "Sort the sizes. With m of them, you want the one in place 0.9 × (m + 1), rounded up. "
        "Python counts places from 0.",
    ],
    mistakes=[
        Mistake(
            "calibrated on the fitted rows",
            "np.sort(food_line.resid.abs())[int(np.ceil(0.9 * 121)) - 1]",
            "Those residuals come from the rows that the line was fitted to. It was chosen to make "
            "them small, so they are no fair sample of new residuals. Calibrate on `second_part`.",
        ),
        Mistake(
            "fitted to every row, or one place short",
            _fitted_to_every_row_or_one_place,
            "Two slips give about that number. Was the line fitted to `first_part` alone, so that "
            "it has not seen the calibration rows? And is k worked out from m + 1, and rounded "
            "*up*?",
        ),
        Mistake(
            "signs kept",
            "np.sort(gaps)[place - 1]",
            "You sorted the residuals with their signs, so large negative ones counted as "
            "small. The margin goes both ways: sort their sizes.",
        ),
        Mistake(
            "one place too far",
            "np.sort(gaps.abs())[place]",
            "That is one place too far along. Python counts from 0, so the k-th smallest is at "
            "index k − 1. (`np.quantile` with `method='higher'` can also land one place too far.)",
        ),
        Mistake(
            "plain quantile",
            "np.quantile(gaps.abs(), 0.9)",
            "That is the ordinary 90% quantile, which is a little too small for the guarantee. "
            "The new case needs a place in the list too: use m + 1, and round up.",
        ),
        Mistake(
            "width for margin",
            "2 * food_margin",
            "That is the band's whole width. The margin is how far it reaches on each side.",
        ),
        Mistake(
            "not sorted",
            "gaps.abs().iloc[place - 1]",
            "That is the k-th residual in the table's own order. Sort the sizes first.",
        ),
        Mistake(
            "label for place",
            "gaps.abs().loc[place - 1]",
            "On a pandas column, `[k - 1]` finds the row with that *label*, however it is sorted. "
            "Sort, then pick by place with `.iloc`.",
        ),
        Mistake(
            "k for margin",
            "float(place)",
            "That is k, the place in the list. How large is the residual in that place?",
        ),
    ],
    also=["gaps.abs().nlargest(11).min()"],
)


def _10_in_each_tail(food_quantiles, second_part, richer):
    edges = [food_quantiles.fit(q=q).predict(second_part) for q in (0.1, 0.9)]
    return second_part["food_spending"].between(*edges).groupby(richer).mean().tolist()


def _2_5_in_each_tail(food_quantiles, second_part, richer):
    edges = [food_quantiles.fit(q=q).predict(second_part) for q in (0.025, 0.975)]
    return second_part["food_spending"].between(*edges).groupby(richer).mean().tolist()


def _checked_on_the_fitted_rows_again(food_quantiles, first_part):
    edges = [food_quantiles.fit(q=q).predict(first_part) for q in (0.05, 0.95)]
    return (
        first_part["food_spending"]
        .between(*edges)
        .groupby(first_part["income"] > 900)
        .mean()
        .tolist()
    )


def _usual_band(smf, first_part, second_part, richer):
    usual = smf.ols("food_spending ~ income", first_part).fit()
    edges = usual.get_prediction(second_part).conf_int(obs=True, alpha=0.1).T
    return second_part["food_spending"].between(*edges).groupby(richer).mean().tolist()


def _fitted_to_every_row(smf, engel, second_part, richer):
    whole = smf.quantreg("food_spending ~ income", engel)
    edges = [whole.fit(q=q).predict(second_part) for q in (0.05, 0.95)]
    return second_part["food_spending"].between(*edges).groupby(richer).mean().tolist()


lesson.exercise(
    "04.fair_band",
    why="Both are near 90%, because this band is about twice as wide for the richer group. With "
    "only 50 or 60 households in each, such a share has a standard error of about 4 points, so "
    "another shuffle could look less tidy.",
    hints=[
        "Fit `smf.quantreg` to `first_part` twice. Which two quantiles have 90% between them?",
        "Predict `second_part` with both, and use `.between` to mark the households inside.",
        'Take the mean of those marks separately for each value of `second_part["income"] > 900`.',
    ],
    mistakes=[
        Mistake(
            "10% in each tail",
            _10_in_each_tail,
            "The 10% and 90% lines have only 80% between them. Share the 10% outside between "
            "the two sides.",
        ),
        Mistake(
            "2.5% in each tail",
            _2_5_in_each_tail,
            "The 2.5% and 97.5% lines make a 95% band. This one may miss 10% in all.",
        ),
        Mistake(
            "checked on the fitted rows",
            _checked_on_the_fitted_rows_again,
            "Those are the shares for `first_part`, which the lines were fitted to. Test them on "
            "the households that they have not seen.",
        ),
        Mistake(
            "usual band",
            _usual_band,
            "That is the usual formula's band, which is too wide for the poorer "
            "households. Use `smf.quantreg`.",
        ),
        Mistake(
            "shares of all the households",
            "[(held & ~richer).mean(), (held & richer).mean()]",
            "You divided each group's count by *all* the households. Divide it by the number in "
            "that group.",
        ),
        Mistake(
            "groups pooled",
            "held.mean()",
            "That is the coverage overall, which can hide a band that fails one group. Give a "
            "share for each.",
        ),
        Mistake(
            "fitted to every row",
            _fitted_to_every_row,
            "Those lines were fitted to all of `engel`, so they have seen the households that "
            "test them. Fit to `first_part` alone.",
        ),
    ],
    also=["held.groupby(richer).mean()"],
)

lesson.exercise(
    "ratio",
    why="No formula in this course gives an interval for a ratio of two means. The bootstrap needs "
    "none: work out the quantity in every resample, and keep the middle 95%.",
    hints=[
        "Each resample has its own line, so each has its own ratio. Work out all 1,000 at once.",
        "Divide `intercepts + 20 * slopes` by the same thing at 5 words. Then use `np.quantile`.",
    ],
    mistakes=[
        Mistake(
            "ends divided",
            "np.quantile(at_20, [0.025, 0.975]) / np.quantile(at_5, [0.025, 0.975])",
            "You divided one interval by the other. Their ends come from different resamples. "
            "Divide first, within each resample, and take the quantiles last.",
        ),
        Mistake(
            "opposite ends divided",
            "np.quantile(at_20, [0.025, 0.975]) / np.quantile(at_5, [0.975, 0.025])",
            "That pairs the most extreme ends of two intervals, which seldom come from the same "
            "resample. Work out the ratio in each resample first.",
        ),
        Mistake(
            "ratio upside down",
            "np.quantile(at_5 / at_20, [0.025, 0.975])",
            "That is the mean at 5 words divided by the mean at 20. Turn it over.",
        ),
        Mistake(
            "90% for 95%",
            "np.quantile(at_20 / at_5, [0.05, 0.95])",
            "That leaves 5% in each tail, so it is a 90% interval.",
        ),
        Mistake(
            "difference for ratio",
            "np.quantile(at_20 - at_5, [0.025, 0.975])",
            "That is an interval for the difference, in stars. Divide instead.",
        ),
    ],
    also=["np.percentile(1 + 15 * slopes / (intercepts + 5 * slopes), [2.5, 97.5])"],
)


def _updated(prior_spread, power=2):
    weights = np.array([prior_spread, 1.5]) ** -float(power)
    return [np.average([1, 4], weights=weights), weights.sum() ** (-1 / power)]


lesson.exercise(
    "posterior",
    why="The prior is more precise than the study, so the posterior mean is nearer to 1 than to 4. "
    "The posterior is narrower than either, because it holds the information in both.",
    hints=[
        "The prior's mean is the middle of its range. A normal distribution holds 95% within "
        "about two standard deviations of its mean.",
        "Each weight is 1 divided by a variance. The posterior's variance is 1 divided by the sum "
        "of the two weights.",
    ],
    mistakes=[
        Mistake(
            "margin for standard deviation",
            lambda: _updated(2),
            "You used half of the prior's range as its standard deviation. How many standard "
            "deviations each way does a 95% range cover?",
        ),
        Mistake(
            "range for standard deviation",
            lambda: _updated(4),
            "You used the prior's whole range as its standard deviation. A 95% range is about "
            "four standard deviations wide.",
        ),
        Mistake(
            "weights not squared",
            "[(1 + 4 / 1.5) / (1 + 1 / 1.5), (1 + 1 / 1.5) ** -0.5]",
            "Your weights are 1 divided by each standard deviation. Use the *variances*.",
        ),
        Mistake(
            "variance for standard deviation",
            "[sleep_posterior[0], sleep_posterior[1] ** 2]",
            "The mean is right, but the second number is the variance. Take its root.",
        ),
        Mistake(
            "prior centred on zero",
            "[4 * study_weight / both_weights, sleep_posterior[1]]",
            "That uses a prior mean of zero, as in the example. Where is this prior's centre?",
        ),
    ],
    variants=[lambda: _updated(1)],
    also=[lambda: _updated(2 / 1.96)],
)

lesson.exercise(
    "report",
    why="A resample must have as many rows as the sample, since it imitates drawing that sample "
    "again. Resamples of 2,000 imitate a study 25 times as large, so the standard error came out "
    "five times too small. The honest interval, about −1 to 7 euros, includes zero.",
    hints=[
        "The bootstrap imitates collecting the same study again. Which step imitates a different "
        "study?",
        "A standard error shrinks with the square root of the number of rows. How many times too "
        "many rows were drawn?",
    ],
    choices={
        "A": "Drawing with replacement is right. Without it, no row could appear twice, and a "
        "resample of the same size would always be the original table.",
        "C": "Many resamples do no harm. They make the estimate of the standard error steadier, "
        "not smaller.",
        "D": "That is right: a standard error is the standard deviation of an estimate over "
        "samples. There is nothing more to divide by.",
    },
    mistakes=[
        Mistake(
            "the report's own value",
            "0.4",
            "That is the report's value, which describes samples of 2,000 rows. How much larger "
            "is a standard error with only 80?",
        ),
        Mistake(
            "root left out",
            "0.4 * 25",
            "There were 25 times too many rows, but a standard error goes with the square *root* "
            "of the sample size.",
        ),
        Mistake(
            "scaled the wrong way",
            "0.4 / 5",
            "That is smaller still. Does a sample of 80 give more precision than 2,000, or less?",
        ),
        Mistake(
            "resamples for rows",
            "0.4 * np.sqrt(5000 / 80)",
            "That uses the number of resamples. What matters is the number of rows in each.",
        ),
    ],
    also=['["B", 0.4 * 5]'],
)

lesson.writing(
    "guarantee",
    "A hospital's 90% conformal band for length of stay was calibrated on last year's adult "
    "patients. Is it guaranteed for the oldest patients, and in a new children's ward?",
    model_answer="The guarantee is that, on average, at least 90% of new patients fall in their "
    "range, if they are exchangeable with last year's adults. It is an average over all of them, "
    "so the oldest patients may be covered much less often if their stays vary more. Children are "
    "a different population, so for them there is no guarantee at all. I would count the coverage "
    "in each age group on patients that the model has not seen, and calibrate again on children "
    "before using it in their ward.",
    points=[
        "Says that the 90% is an average over patients, not a promise for each group.",
        "Says that new cases must be like the calibration cases, and that children are not.",
        "Proposes counting coverage by group, on new cases.",
    ],
)


def _overruns(answer):
    """The true share of moves that take longer than each of the two answers."""
    small, large = np.ravel(np.asarray(answer, dtype=float))
    return np.array([share_of_moves_over(small, 10), share_of_moves_over(large, 55)])


lesson.exercise(
    "movers",
    why="Large moves vary much more than small ones, and the delays are skewed, so no band of one "
    "width can serve both. Quantile regression at 0.9 aims straight at the question. **The "
    "truth:** in this simulation, 9 in 10 moves finish within 2.7 hours at 10 m³, and within 9.3 "
    "hours at 55 m³.",
    hints=[
        "Plot the hours against the volume. Is the spread the same everywhere?",
        "The firm needs one edge of the cloud, with 90% of moves below it. Which method fits an "
        "edge, and lets it have its own slope?",
    ],
    accept=lambda answer: (np.abs(_overruns(answer) - 0.1) < 0.035).all(),
    mistakes=[
        Mistake(
            "the lower edge",
            'smf.quantreg("hours ~ volume_m3", moves).fit(q=0.1).predict(sizes)',
            "Most moves would take longer than those times. A quantile is named by the share "
            "*below* it, and the firm wants 1 move in 10 *above*.",
            when=lambda answer: (_overruns(answer) > 0.7).all(),
        ),
        Mistake(
            "mean for a new case",
            'smf.ols("hours ~ volume_m3", moves).fit().predict(sizes)',
            "More than a quarter of moves would exceed those times. They are near the *average* "
            "move, and the firm needs a time that 9 in 10 single moves stay under.",
            when=lambda answer: (_overruns(answer) > 0.25).all(),
        ),
        Mistake(
            "one width for all",
            'cl.predict(smf.ols("hours ~ volume_m3", moves).fit(), sizes, level=0.8)["obs_high"]',
            "Your time for the small move is longer than it needs to be, but your time for the "
            "large move is not. That happens when one margin serves every size. Plot the data.",
            when=lambda answer: _overruns(answer)[0] < 0.02 and _overruns(answer)[1] > 0.07,
        ),
        Mistake(
            "too cautious",
            'smf.quantreg("hours ~ volume_m3", moves).fit(q=0.95).predict(sizes)',
            "Far fewer than 1 move in 10 would exceed those times. The top of a 90% *band* has "
            "only 5% above it. The firm allows 10% on that one side.",
            when=lambda answer: (_overruns(answer) < 0.07).all(),
        ),
        Mistake(
            "too short",
            'smf.quantreg("hours ~ volume_m3", moves).fit(q=0.8).predict(sizes)',
            "Clearly more than 1 move in 10 would exceed at least one of those times. Draw "
            "them on a plot of the data, and look at the share of points above each.",
            when=lambda answer: (_overruns(answer) > 0.135).any(),
        ),
        Mistake(
            "one time too long",
            "booked_hours * [1, 1.5]",
            "One of your times is longer than it needs to be: clearly fewer than 1 move in 10 "
            "would exceed it. If you rounded it up, keep a decimal place.",
            when=lambda answer: (_overruns(answer) < 0.065).any(),
        ),
    ],
    also=[
        '[moves["hours"][(moves["volume_m3"] - v).abs() <= 3].quantile(0.9) for v in (10, 55)]',
    ],
)
