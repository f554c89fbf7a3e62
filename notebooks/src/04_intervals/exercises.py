"""Intervals."""

import numpy as np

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
        "The interval says where the centre of the bell is. We know that well, so it is a thin "
        "slice, and nearly all of the bell lies outside it.",
        right=True,
    ),
)

lesson.question(
    "more_data",
    "You go from 100 reviews to 10,000. What happens to the widths of the two intervals?",
    Option(
        "Both shrink to about a tenth",
        "Standard errors do shrink to a tenth. But most of the prediction interval is the next "
        "reviewer's own departure from the line, and other people's reviews cannot foretell that.",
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
    "what_is_resampled",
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
        "Reviews went in, but each resample was boiled down to a line, and that averages their "
        "scatter away. What varies from line to line is an estimate of the mean.",
    ),
    Option(
        "Neither: reusing the same data can tell you nothing new",
        "It cannot improve the line. It can show how much the line depends on which reviews "
        "happened to be drawn, and that is what a confidence interval reports.",
    ),
)

lesson.question(
    "long_trips",
    "Long trips vary much more than short ones. The courier quotes a 90% split conformal band. "
    "You live 20 km away, as far as they go. How often does your parcel arrive within the band?",
    Option(
        "At least 90% of the time: that is guaranteed",
        "The guarantee is for a customer picked at random from all distances. It allows some "
        "distances to do badly, so long as others make up for them.",
    ),
    Option(
        "More than 90%: the band widens where trips vary",
        "This band is the line plus or minus a single margin, so it has one width everywhere. It "
        "was never told which misses came from long trips.",
    ),
    Option(
        "Well under 90% of the time",
        "One margin serves all distances. It is too generous for short trips and too tight for "
        "long ones, and only the average is 90%.",
        right=True,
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
    section="The editor's interval",
    why="It is wider than the 95% interval at 20 words, though it asks for less confidence. Thirty "
    "words is far from the average length, where doubt about the slope counts for most.",
    hints=[
        "Is the editor asking about one review, or about the centre of very many?",
        "An 80% interval misses 20% of the time. Pass that share to `summary_frame` as `alpha`.",
    ],
    mistakes=[
        Mistake(
            "new case's interval for the mean",
            "essay.conf_int(obs=True, alpha=0.2)[0]",
            "That is the range for *one* 30-word review. In an average of all of them, the "
            "reviewers' quirks cancel. Which columns leave those out?",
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
            "That is a 90% interval. `alpha` counts the misses on both sides together, and "
            "statsmodels splits it between them for you.",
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
            "count for share",
            "tiny_coverage * len(fresh)",
            "That is how many reviews fall inside. What share of `fresh` are they?",
        ),
    ],
    also=[_small_sample_another_way],
)

lesson.exercise(
    "bootstrap_error",
    why="A standard error is the standard deviation of an estimate over repeated samples, and the "
    "resamples stand in for those. Compare it with `.bse` from `smf.ols` on the same 60 reviews.",
    hints=[
        "In lesson 03 you drew sample after sample and watched the slopes pile up. What feature "
        "of that pile was the standard error?",
        "`slopes` is such a pile. You need its spread, with nothing further done to it.",
    ],
    mistakes=[
        Mistake(
            "divided by the root of the resamples",
            "slopes.std(ddof=1) / np.sqrt(1000)",
            "Dividing by the root of 1,000 would let you shrink the error just by resampling for "
            "longer. Each slope is already a whole sample's estimate.",
        ),
        Mistake(
            "divided by the root of n",
            "slopes.std(ddof=1) / np.sqrt(60)",
            "The sample size has been allowed for already, since each slope comes from 60 "
            "reviews. There is no need to divide by its root again.",
        ),
        Mistake(
            "variance for standard error",
            "slopes.var(ddof=1)",
            "That is the variance. A standard error has the slope's own units.",
        ),
        Mistake(
            "centre for spread",
            "slopes.mean()",
            "That is the centre of the pile, close to the fitted slope. How *wide* is the pile?",
        ),
        Mistake(
            "formula for bootstrap",
            'smf.ols("rating ~ word_count", reviews.head(60)).fit().bse["word_count"]',
            "That is the formula's standard error. The bootstrap's is close to it, but comes from "
            "`slopes` alone.",
        ),
        Mistake(
            "height for slope",
            "(intercepts + 20 * slopes).std(ddof=1)",
            "That is the standard error of the line's height at 20 words. This asks about its "
            "slope.",
        ),
    ],
    also=["np.sqrt(np.mean((slopes - slopes.mean()) ** 2))"],
)


def _fitted_to_every_row_or_one_place(smf, engel, second_part, place):
    whole = smf.ols("food_spending ~ income", engel).fit()
    return np.sort(whole.resid[second_part.index].abs())[place - 1]


lesson.exercise(
    "conformal_margin",
    why="Every household gets that same margin, however poor or rich. It is right on average, and "
    "as ill-suited to either end as the usual band.",
    hints=[
        "Fit to `first_part`. Predict `second_part`, and take the size of each miss.",
        "Sort the sizes. With m of them, you want the one in place 0.9 × (m + 1), rounded up. "
        "Python counts places from 0.",
    ],
    mistakes=[
        Mistake(
            "calibrated on the fitted rows",
            "np.sort(food_line.resid.abs())[int(np.ceil(0.9 * 121)) - 1]",
            "Those misses come from the rows that the line was fitted to. It was chosen to make "
            "them small, so they are no fair sample of new misses. Calibrate on `second_part`.",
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
            "You sorted the misses with their signs, so large misses below the line counted as "
            "small. The margin goes both ways: sort their sizes.",
        ),
        Mistake(
            "one place too far",
            "np.sort(gaps.abs())[place]",
            "That is one place too far along. Python counts from 0, so the k-th smallest is at "
            "index k − 1.",
        ),
        Mistake(
            "plain quantile",
            "np.quantile(gaps.abs(), 0.9)",
            "That is the ordinary 90% quantile, which is a little too small for the guarantee. "
            "The new case needs a place in the queue too: use m + 1, and round up.",
        ),
        Mistake(
            "width for margin",
            "2 * food_margin",
            "That is the band's whole width. The margin is how far it reaches on each side.",
        ),
        Mistake(
            "not sorted",
            "gaps.abs().iloc[place - 1]",
            "That is the k-th miss in the table's own order. Sort the sizes first.",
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
            "That is k, the place in the queue. How large is the miss in that place?",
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
    "fair_band",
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
            "The 10% and 90% lines have only 80% between them. Share the 10% of misses between "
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
            "That is the usual formula's band, with its usual tilt in favour of the poorer "
            "households. Use `smf.quantreg`.",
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
