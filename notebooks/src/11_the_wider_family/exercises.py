"""The wider family."""

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "log_link",
    "With a log link, one more unit of a feature takes the mean count from 2 to 4. Where does the "
    "next unit take it?",
    Option(
        "To 6",
        "Equal steps in the mean belong to the identity link. Here the steps are equal in its "
        "*log*.",
    ),
    Option(
        "To 8",
        "Each unit adds the same amount to the log of the mean, and so multiplies the mean by the "
        "same factor, here 2.",
        right=True,
    ),
    Option(
        "To about 5, as a log flattens out",
        "That is what taking the log of a *feature* does. The link takes the log of the mean, so "
        "the mean itself is an exponential, and grows ever faster.",
    ),
)

lesson.question(
    "overdispersion",
    "The counts vary seven times as much as the Poisson family allows. What does that do to our "
    "fit?",
    Option(
        "The rate ratios are biased towards 1",
        "The fitted means are just the groups' own means, however widely people vary round them. "
        "As in lesson 09, a wrong variance does not spoil a right model of the mean.",
    ),
    Option(
        "The intervals come out too wide",
        "Least squares would widen them, because it measures the spread from the residuals. A "
        "Poisson fit never looks: it works the spread out from the mean.",
    ),
    Option(
        "Nothing, with so many rows",
        "More rows shrink the true uncertainty and the reported one alike, so the second stays "
        "too small by the same factor.",
    ),
    Option(
        "The intervals come out too narrow",
        "The fit takes the variance to be the mean, so it believes the data to be far less noisy "
        "than they are. The estimates are sound, but their standard errors are too small.",
        right=True,
    ),
)

lesson.question(
    "robust_errors",
    "One day lies far from the fit. You refit least squares with the robust (HC3) standard errors "
    "of lesson 09. What happens to the coefficients?",
    Option(
        "They stay exactly as they were",
        "Robust *standard errors* change only the uncertainty reported for the same fit. To move "
        "the fit itself, you must change the loss.",
        right=True,
    ),
    Option(
        "They move a little, as that day counts for less",
        "That describes robust *regression*, which comes next. The two share a word and little "
        "else: HC3 is worked out after the coefficients are settled.",
    ),
    Option(
        "They become those of a fit without that day",
        "No row is dropped. The loss is still the sum of all the squares, and it has the same "
        "lowest point.",
    ),
    formerly="11.robust",
)

lesson.question(
    "pooling",
    "Each film has a true mean rating. These means average 3 stars, with a standard deviation of "
    "0.3. Single reviews vary round their film's mean with a standard deviation of 0.6. A new "
    "film has one review, of 4.5. What is your best guess at its true mean?",
    Option(
        "4.5: it is all that we know of this film",
        "We also know that it is a film, and hardly any film is that good. A fairly good film and "
        "a generous reviewer is a far likelier story.",
    ),
    Option(
        "About 4: trust it, but not fully",
        "The direction is right. But reviews of one film vary more than the films' means do, so "
        "one review deserves less than half of the weight.",
    ),
    Option(
        "About 3.3: mostly distrust it",
        "The review's variance (0.6²) is four times the films' (0.3²). So the overall mean gets "
        "four times as much weight as the review: (4.5 + 4 × 3) / 5.",
        right=True,
    ),
    Option(
        "3: one review tells us nothing",
        "It tells us a little, since good films get high ratings more often. Ignoring it is "
        "complete pooling, which goes too far.",
    ),
)


def _rate_ratio_another_way(rand):
    plan_means = rand.groupby("coinsurance")["doctor_visits"].mean()
    return 6 * plan_means[50] / plan_means[0]


lesson.exercise(
    "rate_ratio",
    why="The same ratio takes away more visits from people who make more. That is what a log link "
    "assumes, and an interaction would let you test it.",
    hints=[
        "Find the rate ratio for the 50% plan. It is `np.exp` of a coefficient.",
        "A ratio multiplies the mean that you start from.",
    ],
    tolerance=0.005,
    mistakes=[
        Mistake(
            "coefficient read as a difference",
            "6 + half_bill",
            "You added the coefficient to the visits. It is added to their *log*. What does that "
            "do to the visits themselves?",
        ),
        Mistake(
            "rate ratio read as a difference",
            "6 - np.exp(half_bill)",
            "You took the rate ratio away, as if it were a number of visits. It has no units: it "
            "is a factor.",
        ),
        Mistake(
            "average gap carried over",
            '6 + np.exp(poisson.params["Intercept"]) * (np.exp(half_bill) - 1)',
            "That takes off the gap between the two plans' means. Under a log link it is the "
            "*ratio* that carries over to another group.",
        ),
        Mistake(
            "coefficient read as a percentage",
            "6 * (1 + half_bill)",
            "Reading a coefficient as a percentage change works only when it is near zero. Use "
            "`np.exp` for the exact factor.",
        ),
        Mistake(
            "visits lost for visits made",
            "6 - frequent_visits",
            "That is how many visits they would give up. How many would they still make?",
        ),
        Mistake(
            "share of the bill for rate ratio",
            "6 * 0.5",
            "Paying half of the bill need not halve the visits. The 50% only names the plan: find "
            "its rate ratio in the table.",
        ),
        Mistake(
            "wrong plan",
            '6 * np.exp(poisson.params["C(coinsurance)[T.95]"])',
            "The method is right, but that is for the 95% plan.",
        ),
        Mistake(
            "rate ratio for the mean",
            "np.exp(half_bill)",
            "That is the right rate ratio. Now apply it to this group's 6 visits.",
        ),
        Mistake(
            "coefficient for rate ratio",
            "6 * half_bill",
            "Nobody makes a negative number of visits. The coefficient is the *log* of the rate "
            "ratio, so undo that first.",
        ),
    ],
    also=[_rate_ratio_another_way],
)


def _honest_error_another_way(illness, rand):
    plain = illness.fit()
    return plain.bse.iloc[1] * np.sqrt((plain.resid_pearson**2).sum() / (len(rand) - 2))


def _negative_binomial_glm(alpha, fit=""):
    family = f"sm.families.NegativeBinomial(alpha={alpha})"
    return f"smf.glm(illness.formula, rand, family={family}).fit({fit}).bse.iloc[1]"


_NEGATIVE_BINOMIAL = "smf.negativebinomial(illness.formula, rand)"
_ALPHA_BY_LIKELIHOOD = f'{_NEGATIVE_BINOMIAL}.fit().params["alpha"]'
_ALPHA_BY_MOMENTS = (
    "(illness.fit().resid_response**2 - illness.endog).sum() / (illness.fit().mu**2).sum()"
)

lesson.exercise(
    "honest_error",
    why="Illness explains little of the extra variation, so the Poisson standard error is "
    "less than half of what it should be. Check the dispersion whenever you fit counts.",
    hints=[
        "Use `smf.glm` with the Poisson family. Standard errors are in `.bse`.",
        "Look at `pearson_chi2 / df_resid`. If it is well above 1, fit as quasi-Poisson.",
    ],
    tolerance=0.02,
    variants=[
        'illness.fit(cov_type="HC0").bse.iloc[1]',
        'illness.fit(scale="dev").bse.iloc[1]',
        f"{_NEGATIVE_BINOMIAL}.fit().bse.iloc[1]",
        f'{_NEGATIVE_BINOMIAL}.fit(cov_type="HC0").bse.iloc[1]',
        'smf.negativebinomial(illness.formula, rand, loglike_method="nb1").fit().bse.iloc[1]',
        _negative_binomial_glm(_ALPHA_BY_LIKELIHOOD),
        _negative_binomial_glm(_ALPHA_BY_MOMENTS),
        _negative_binomial_glm(1, 'scale="X2"'),
    ],
    mistakes=[
        Mistake(
            "overdispersion ignored",
            'illness.fit().bse["chronic_diseases"]',
            "That is the plain Poisson standard error, which takes the variance to equal the "
            "mean. What is this model's dispersion?",
        ),
        Mistake(
            "dispersion for its root",
            'illness_error * np.sqrt(illness.fit(scale="X2").scale)',
            "You multiplied by the dispersion, which is a ratio of *variances*. A standard error "
            "is on the scale of a standard deviation.",
        ),
        Mistake(
            "slope for standard error",
            'illness.fit().params["chronic_diseases"]',
            "That is the slope itself. Standard errors are in `.bse`.",
        ),
        Mistake(
            "the intercept's standard error",
            'illness.fit(scale="X2").bse["Intercept"]',
            "The fit is right, but that standard error is the intercept's.",
        ),
        Mistake(
            "family left out",
            'smf.ols("doctor_visits ~ chronic_diseases", rand).fit().bse["chronic_diseases"]',
            "That comes from least squares, which is also what `smf.glm` fits if you name no "
            "family. We want the slope on the log scale.",
        ),
        Mistake(
            "negative binomial spread assumed",
            _negative_binomial_glm(1),
            "`sm.families.NegativeBinomial` does not estimate the extra variation: it assumes an "
            "amount. `smf.negativebinomial` estimates it from the data.",
        ),
    ],
    also=[_honest_error_another_way],
)


def _row_deleted(states):
    others = states[states["state"] != "District of Columbia"]
    return np.polyfit(others["poverty_pct"], others["murder_rate"], 1)[0]


def _huber_in_scikit_learn(states):
    from sklearn.linear_model import HuberRegressor

    return HuberRegressor().fit(states[["poverty_pct"]], states["murder_rate"]).coef_[0]


_MURDER = '"murder_rate ~ poverty_pct", states'

lesson.exercise(
    "robust",
    why="Least squares gives 0.64 with the District and 0.47 without. The robust fit lands near "
    "the second, though nobody told it which row was odd. Its `.weights` show that it found out.",
    hints=[
        '`cl.load("statecrime")` gives the table. Keep all of its rows.',
        "`smf.rlm` takes the same formula as `smf.ols`, and uses Huber's loss unless told not to.",
    ],
    variants=[
        _huber_in_scikit_learn,
        f"smf.rlm({_MURDER}).fit(scale_est=sm.robust.scale.HuberScale()).params.iloc[1]",
    ],
    mistakes=[
        Mistake(
            "absolute loss for Huber's",
            f"smf.quantreg({_MURDER}).fit().params.iloc[1]",
            "That is the slope under absolute loss. It is robust too, but this asks for Huber's.",
        ),
        Mistake(
            "Tukey's loss for Huber's",
            f"smf.rlm({_MURDER}, M=sm.robust.norms.TukeyBiweight()).fit().params.iloc[1]",
            "That is the slope under Tukey's loss. It is robust too, but this asks for Huber's.",
        ),
        Mistake(
            "robust errors for robust regression",
            'smf.ols("murder_rate ~ poverty_pct", states).fit(cov_type="HC3").params.iloc[1]',
            "That is the least-squares slope, which robust standard errors leave as it is. Which "
            "function changes the loss?",
        ),
        Mistake(
            "row deleted",
            _row_deleted,
            "That is least squares without the District. Keep every row, and let the loss decide "
            "how much each one counts.",
        ),
        Mistake(
            "intercept for slope",
            'smf.rlm("murder_rate ~ poverty_pct", states).fit().params["Intercept"]',
            "The fit is right, but that is its intercept.",
        ),
        Mistake(
            "x and y swapped",
            'smf.rlm("poverty_pct ~ murder_rate", states).fit().params.iloc[1]',
            "That predicts poverty from murder. The target goes on the left of the `~`.",
        ),
    ],
    also=['sm.RLM(states["murder_rate"], sm.add_constant(states["poverty_pct"])).fit().params[1:]'],
)


def _softmax_another_way(species):
    raised = np.exp(np.array([1, 45, 203]) @ species.params.to_numpy())
    return raised[0] / (1 + raised.sum())


def _reference_class_left_out(species):
    raised = np.exp([1, 45, 203] @ species.params)
    return raised[0] / raised.sum()


def _rounded_coefficients(species):
    raised = np.exp([1, 45, 203] @ species.params.round(2))
    return raised[0] / (1 + raised.sum())


lesson.exercise(
    "softmax",
    why="This bird lies where the three species meet, and none is ruled out. A bare label would "
    "have hidden that.",
    hints=[
        "Give `species.predict` a table of one row, with both measurements.",
        "The result has a column for each code. Which code is Chinstrap?",
    ],
    mistakes=[
        Mistake(
            "wrong class",
            "species.predict(stray).iloc[0, 0]",
            "That is the probability of an Adelie. In `.params` column 0 is Chinstrap, because "
            "the reference is left out, but `.predict` has a column for every code.",
        ),
        Mistake(
            "the third class",
            "species.predict(stray).iloc[0, 2]",
            "That is the probability of a Gentoo. The columns are the codes, which start at 0.",
        ),
        Mistake(
            "the earlier bird",
            "species.predict(stray.assign(bill_length_mm=43, flipper_length_mm=195)).iloc[0, 1]",
            "That is for `bird`, the penguin in the example. Make a table for the new one.",
        ),
        Mistake(
            "sigmoid for softmax",
            "1 / (1 + np.exp(-species.params[0] @ [1, 45, 203]))",
            "That is the chance of Chinstrap if the only other choice were Adelie. Gentoo needs "
            "its share too.",
        ),
        Mistake(
            "log-odds for probability",
            "species.params[0] @ [1, 45, 203]",
            "That is Chinstrap's weighted sum: its log-odds against Adelie. Put all three sums "
            "through the softmax.",
        ),
        Mistake(
            "all three classes",
            "species.predict(stray).iloc[0]",
            "Those are all three probabilities. Pick out the one for Chinstrap.",
        ),
        Mistake(
            "reference class left out",
            _reference_class_left_out,
            "That shares the probability between Chinstrap and Gentoo only. Adelie's sum is zero, "
            "but its exponential still counts in the total.",
        ),
        Mistake(
            "rounded coefficients",
            _rounded_coefficients,
            "The method is right, but the printed coefficients are too rounded to multiply by "
            "203. Use `species.params` itself.",
        ),
    ],
    also=[_softmax_another_way],
)


def _seasons_another_way(film_reviews, smf, sm):
    pair = film_reviews[film_reviews["season"].isin(["Summer", "Winter"])]
    two = smf.glm("word_count ~ season", pair, family=sm.families.Poisson())
    return np.exp(two.fit(scale="X2").conf_int().iloc[1])


def _wrong_reference_level(smf, film_reviews, sm):
    usual = smf.glm("word_count ~ season", film_reviews, family=sm.families.Poisson())
    return np.exp(usual.fit(scale="X2").conf_int().loc["season[T.Winter]"])


def _wrong_reference_level_and_overdispersion_ignored(smf, film_reviews, sm):
    usual = smf.glm("word_count ~ season", film_reviews, family=sm.families.Poisson())
    return np.exp(usual.fit().conf_int().loc["season[T.Winter]"])


def _log_of_the_target_for_a_log(smf, by_season, film_reviews, winter):
    logged = smf.ols(by_season.replace("word_count", "np.log(word_count)"), film_reviews)
    return np.exp(logged.fit().conf_int().loc[winter])


def _negative_binomial_spread_assumed_again(sm, smf, by_season, film_reviews, winter):
    assumed = sm.families.NegativeBinomial(alpha=1)
    return np.exp(smf.glm(by_season, film_reviews, family=assumed).fit().conf_int().loc[winter])


lesson.exercise(
    "seasons",
    why="You chose a family, a link and a reference level, and checked the variance. The recipe "
    "behind these reviews has a true ratio of about 1.31, which your interval catches.",
    hints=[
        "`word_count` is a count, and a log link gives ratios. Make summer the reference level, as "
        "in lesson 06: `C(season, Treatment('Summer'))`.",
        "Check the dispersion before you trust `.conf_int()`, and take `np.exp` of both ends.",
    ],
    within=0.005,
    variants=[
        'np.exp(wordiness.fit(cov_type="HC0").conf_int().loc[winter])',
        "np.exp(smf.negativebinomial(by_season, film_reviews).fit().conf_int().loc[winter])",
    ],
    mistakes=[
        Mistake(
            "overdispersion ignored",
            "np.exp(wordiness.fit().conf_int().loc[winter])",
            "That is the plain Poisson interval. Compare the variance of `word_count` with its "
            "mean: is the interval wide enough?",
        ),
        Mistake(
            "left on the log scale",
            "np.log(winter_interval)",
            "That is the interval for the coefficient, on the log scale. Turn each end into a "
            "ratio.",
        ),
        Mistake(
            "wrong reference level",
            _wrong_reference_level,
            "That compares winter with autumn, which comes first in the alphabet. Change the "
            "reference level.",
        ),
        Mistake(
            "wrong reference level, and overdispersion ignored",
            _wrong_reference_level_and_overdispersion_ignored,
            "That compares winter with autumn, which comes first in the alphabet. Change the "
            "reference level, and then check the dispersion.",
        ),
        Mistake(
            "difference for ratio",
            "smf.ols(by_season, film_reviews).fit().conf_int().loc[winter]",
            "That is a difference, in words. Which link makes a coefficient the log of a ratio?",
        ),
        Mistake(
            "log of the target for a log link",
            _log_of_the_target_for_a_log,
            "You modelled the mean of the logs, which is not the log of the mean. For a ratio of "
            "mean lengths, leave the target alone and use a log *link*.",
        ),
        Mistake(
            "negative binomial spread assumed",
            _negative_binomial_spread_assumed_again,
            "`sm.families.NegativeBinomial` does not estimate the extra variation: it assumes an "
            "amount. `smf.negativebinomial` estimates it from the data.",
        ),
        Mistake(
            "ratio upside down",
            "1 / winter_interval.to_numpy()[::-1]",
            "That is summer as a multiple of winter. Make summer the reference level.",
        ),
    ],
    also=[_seasons_another_way],
)


def _crossing_ratio(features="raised", extra=""):
    fit = f'smf.glm("near_accidents ~ {features}", crossings, family=sm.families.Poisson(){extra})'
    return f'np.exp({fit}.fit().params["raised"])'


def _ratio_of_total_rates(crossings):
    totals = crossings.groupby("raised").sum()
    rates = totals["near_accidents"] / totals["days"]
    return rates[1] / rates[0]


def _ratio_of_mean_rates(crossings):
    rates = (crossings["near_accidents"] / crossings["days"]).groupby(crossings["raised"]).mean()
    return rates[1] / rates[0]


lesson.exercise(
    "crossings",
    why="The raised crossings have more near-accidents in total only because they were filmed for "
    "longer. For each day of filming they have fewer. The simulation's true rate ratio is 0.6.",
    hints=[
        "Were the two kinds of crossing filmed for equally long? Compare their mean `days`.",
        "Fit a Poisson model with `exposure=`, and take `np.exp` of the coefficient.",
    ],
    tolerance=0.01,
    variants=[_ratio_of_mean_rates, _crossing_ratio("raised + np.log(days)")],
    mistakes=[
        Mistake(
            "exposure ignored",
            _crossing_ratio(),
            "That compares the counts for each crossing. Was every crossing filmed for as long?",
        ),
        Mistake(
            "exposure as a plain feature",
            _crossing_ratio("raised + days"),
            "With `days` as a feature, each extra day *multiplies* the count. We want twice the "
            "days to give twice the count. Which kind of term does that?",
        ),
        Mistake(
            "log taken twice",
            _crossing_ratio(extra=', exposure=np.log(crossings["days"])'),
            "`exposure=` takes the log for you. Give it the days themselves.",
        ),
        Mistake(
            "offset without a log",
            _crossing_ratio(extra=', offset=crossings["days"]'),
            "`offset=` is added to the log of the mean as it is, so give it the *log* of the days.",
        ),
        Mistake(
            "coefficient for rate ratio",
            "np.log(raised_ratio)",
            "That is the coefficient, on the log scale. Turn it into a ratio.",
        ),
        Mistake(
            "ratio upside down",
            "1 / raised_ratio",
            "That is the rate at flat crossings as a multiple of the rate at raised ones.",
        ),
    ],
    also=[_ratio_of_total_rates],
)

lesson.exercise(
    "lake",
    why="There is a peak at zero, a gap, and a second peak. In this simulation 40% of the visitors "
    "did not fish at all, and the others caught a Poisson number with a mean of 6. That is a "
    "zero-inflated model, and a hurdle model would fit as well. The dispersion alone could not "
    "have told you this.",
    hints=[
        '`lake["fish"].value_counts()` counts the visitors with each catch. `plt.bar` draws them.',
        "How many peaks are there? Compare with the shapes in the plot of visits to the doctor.",
    ],
    choices={
        "A": "A Poisson distribution has one peak, near its mean. Is that what your plot shows?",
        "B": "The variance is well above the mean, so this is tempting. But a negative binomial "
        "distribution has only one peak. Look at the bars for 0, 1 and 6.",
        "D": "In truncated data, some values never reach the table, as when only people with a "
        "catch are asked. Are the zeros missing here?",
    },
)


def _tank_means_compared(salmon, smf):
    tanks = salmon.groupby("tank")[["new_feed", "weight_g"]].mean()
    fit = smf.ols("weight_g ~ new_feed", tanks).fit()
    return "yes" if fit.pvalues["new_feed"] < 0.05 else "no", fit.bse["new_feed"]


_FEED = '"weight_g ~ new_feed", salmon'
_BY_TANK = 'cov_type="cluster", cov_kwds={"groups": pd.factorize(salmon["tank"])[0]}'
_TANK_MEANS = '"weight_g ~ new_feed", salmon.groupby("tank").mean()'

lesson.exercise(
    "feed",
    why="In this simulation the feed does nothing at all. Tanks differ, and by chance the better "
    "ones received the new feed. The feed was assigned 8 times, not 240 times. A mixed model and a "
    "comparison of the eight tank means give the same standard error, and an interval that "
    "includes zero. That interval is wide, so these data could not rule out a benefit either.",
    hints=[
        "What was assigned at random: fish, or tanks? Compare the mean weights of the eight tanks.",
        "Fish in one tank are not independent. Make a table with one row for each tank, using "
        '`salmon.groupby("tank").mean()`, and fit `smf.ols` to that.',
    ],
    choices={
        "yes": "The fish on the new feed are heavier on average. But look at how much tanks on the "
        "*same* feed differ. How many independent cases does this experiment have?"
    },
    tolerance=0.01,
    variants=[
        f'smf.mixedlm({_FEED}, groups="tank").fit(reml=False).bse["new_feed"]',
        f'smf.ols({_FEED}).fit({_BY_TANK}).bse["new_feed"]',
        f'smf.ols({_TANK_MEANS}).fit(cov_type="HC3").bse["new_feed"]',
    ],
    mistakes=[
        Mistake(
            "grouped rows treated as independent",
            f'smf.ols({_FEED}).fit().bse["new_feed"]',
            "That standard error counts 240 independent fish. Which rows belong together?",
        ),
        Mistake(
            "estimate for standard error",
            'feed_row["estimate"]',
            "That is the difference itself. How uncertain is it?",
        ),
        Mistake(
            "the intercept's standard error",
            'feed_fit.bse["Intercept"]',
            "That is for the mean weight on the old feed. We want the one for the difference.",
        ),
    ],
    also=[_tank_means_compared],
)

lesson.writing(
    "minister",
    prompt="In three or four sentences, tell a health minister what paying 95% of the bill did to "
    "visits in the RAND experiment, how sure we are, and what these data cannot tell us.",
    model_answer="People who paid 95% of their bills made about 41% fewer visits than people with "
    "free care: 2.1 a year, against 3.6. Plans were assigned at random, so paying is very probably "
    "the cause. A 95% confidence interval runs from about 36% to 45% fewer, and the real "
    "uncertainty is somewhat larger, because the same people appear in several years. This "
    "analysis does not say whether the lost visits were needed, and it describes the United States "
    "in the 1970s.",
    points=[
        "The size is given as a ratio or a percentage (about 41% fewer), and in visits a year.",
        "The interval allows for overdispersion: it is not the plain Poisson one.",
        "Random assignment is the reason for speaking of a cause.",
        "Repeated people and households make even that interval too narrow.",
        "It names a limit, such as that fewer visits need not mean worse or better health.",
    ],
)
