"""Assumptions."""

import numpy as np

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "what_is_normal",
    "You are about to model penguins' body mass. Its histogram is skewed, and far from "
    "normal. What does that say about the linear model's assumptions?",
    Option(
        "One is broken: the target must be normal",
        "The model says that mass is normal *among birds with the same features*. Pool light "
        "species with heavy ones, and the histogram can take almost any shape.",
    ),
    Option(
        "They hold only if the features are normal instead",
        "Features may have any distribution. A 0/1 column for sex is as far from normal as a "
        "column can be, and lesson 06 was full of such columns.",
    ),
    Option(
        "Nothing yet",
        "The assumption is about the errors, which are what is left once the features have done "
        "their work. You cannot check it until you have fitted the model.",
        right=True,
    ),
)

lesson.question(
    "uneven",
    "Suppose that long reviews scatter far more widely round the line than short ones. You fit "
    "the usual model to sample after sample. What goes wrong?",
    Option(
        "The slopes are biased, so the intervals miss",
        "Wild reviews land above the line as often as below it. They make each slope less "
        "certain, but push it in no particular direction.",
    ),
    Option(
        "The slopes are right on average, but the intervals mislead",
        "The errors still average zero at every length, which is all that the slope needs. Both "
        "intervals, though, are worked out from one spread for all reviews.",
        right=True,
    ),
    Option(
        "Nothing, provided that each sample is large enough to average it out",
        "More rows give a better estimate of the *average* spread, but that is the wrong spread "
        "to use. Try the largest sample in the lab.",
    ),
)

lesson.question(
    "more_data",
    "You have 25 reviews, and leave a confounder out of the model. To be safe, you switch to "
    "robust standard errors and collect 400. How often does the 95% interval now "
    "catch the true slope?",
    Option(
        "Less often than before",
        "The interval shrinks, but round the same wrong value. A wide interval sometimes reached "
        "the truth by luck, and a narrow one no longer does.",
        right=True,
    ),
    Option(
        "About as often as before",
        "The bias does stay the same. But the interval becomes about a quarter as wide. What "
        "happens to a narrower interval whose centre is in the wrong place?",
    ),
    Option(
        "More often, because of the extra rows",
        "Extra rows average away chance. Each of them carries the same confounding, so there is "
        "nothing to cancel it.",
    ),
    Option(
        "95% of the time, because the standard errors are robust",
        "They are robust to uneven spread, and to nothing else. They change the interval's "
        "width and leave its centre exactly where it was.",
    ),
)

lesson.question(
    "skewed",
    "The errors are strongly skewed, with a long tail of very low ratings. Nothing else is wrong, "
    "and you have 400 rows. Which interval should you distrust?",
    Option(
        "Both: each formula assumes normal errors",
        "Each was derived that way, but only one depends on it. A slope blends hundreds of "
        "errors, and such a blend is close to normal whatever went into it.",
    ),
    Option(
        "The confidence interval for the slope",
        "That is the safe one. The slope is a weighted sum of 400 errors, and their skew almost "
        "vanishes in the sum.",
    ),
    Option(
        "Neither: 400 rows are plenty",
        "Plenty for anything that averages over the rows. But the next review is one review, "
        "however many came before it.",
    ),
    Option(
        "The prediction interval",
        "A new review has a single error, with nothing to average it against. A symmetrical "
        "interval is too short on one side and too long on the other, at any sample size.",
        right=True,
    ),
)

lesson.question(
    "lever",
    "Ten reviews have about 12 words each, and an eleventh has 34. Its rating was typed in "
    "wrongly, by two whole stars. After the fit, how large is its residual?",
    Option(
        "About two stars, the largest of all",
        "It would be if the line did not move. But the other ten are too close together to hold "
        "the slope, so the line swings to meet the eleventh.",
    ),
    Option(
        "Close to zero",
        "The line can pass through the group of ten and through the far point, so it does. "
        "The case that does most damage can be the one that looks best fitted.",
        right=True,
    ),
    Option(
        "About one star: the line meets it halfway",
        "Only other points could hold the line back. Turning it round the middle of the other "
        "ten hardly changes their residuals.",
    ),
)

lesson.exercise(
    "normality",
    why="That is almost no skew, though body mass itself is clearly skewed. That skew "
    "came from pooling species and sexes, and the model has taken it out.",
    hints=[
        "Which of the seven assumptions mentions the normal distribution, and of what?",
        "Errors cannot be seen, but residuals estimate them. Fit the model and use `.resid`.",
    ],
    within=0.002,
    mistakes=[
        Mistake(
            "testing the target's normality",
            'penguins["body_mass_g"].skew()',
            "That is the skewness of the target, about which the model assumes nothing. What is "
            "left of each bird's mass once its species and sex are allowed for?",
        ),
        Mistake(
            "fitted values for residuals",
            "mass_model.fittedvalues.skew()",
            "That is the skewness of the predictions, which only reflects how many birds of each "
            "kind were caught. The assumption is about the errors.",
        ),
        Mistake(
            "a feature left out",
            'smf.ols("body_mass_g ~ species", penguins).fit().resid.skew()',
            "Residuals are the right thing, but these come from a model without `sex`. Each "
            "model has residuals of its own.",
        ),
    ],
    also=[
        '(penguins["body_mass_g"] - mass_model.predict(penguins)).skew()',
        "(mass_model.resid**3).mean() / (mass_model.resid**2).mean() ** 1.5",
    ],
)


def _adjusted_for_log_popularity(smf, reviews):
    fit = smf.ols("rating ~ word_count + np.log(total_reviews)", reviews).fit()
    return fit.params["word_count"]


def _bias_another_way(smf, reviews):
    unexplained = smf.ols("word_count ~ total_reviews", reviews).fit().resid
    return np.polyfit(unexplained, reviews["rating"], 1)[0]


lesson.exercise(
    "bias",
    why="A good part of the unadjusted slope belonged to popularity. Only a change to the model "
    "could show that: `cov_type` never moves a coefficient. This slope compares films of equal "
    "popularity. It is not yet the effect of length, since other confounders may remain.",
    hints=[
        "Which remedy moved the histogram back on to the truth in the lab?",
        "To compare films of equal popularity, adjust for it, as in lesson 05: put "
        "`total_reviews` in the formula too.",
    ],
    mistakes=[
        Mistake(
            "robust errors as a cure for bias",
            'smf.ols("rating ~ word_count", reviews).fit(cov_type="HC3").params["word_count"]',
            "That is the unadjusted slope, with robust standard errors or without. They "
            "change the standard error only. What must change for the *estimate* to move?",
        ),
        Mistake(
            "standard error for slope",
            'smf.ols("rating ~ word_count", reviews).fit(cov_type="HC3").bse["word_count"]',
            "That is the robust standard error of the unadjusted slope. It says how much a "
            "confounded slope varies between samples. This asks for the fair slope itself.",
        ),
        Mistake(
            "the confounder's coefficient",
            'adjusted.params["total_reviews"]',
            "The model is right, but that is the slope for popularity. Pick out the one for the "
            "review's length.",
        ),
    ],
    variants=[_adjusted_for_log_popularity],
    also=[_bias_another_way],
)


def _robust_another_way(food):
    X = food.exog
    pull = np.linalg.pinv(X)
    return np.linalg.norm(pull[1] * food.fit().resid / (1 - np.diag(X @ pull)))


lesson.exercise(
    "robust",
    why="That is more than four times the usual standard error, and both faults contribute. "
    "Without the richest household it would be half as large, and still over twice the usual one. "
    "HC3 reports that the slope is fragile. It does not make it less so.",
    hints=[
        "The formula stays as it is. The kind of standard error is an argument of `.fit()`.",
        'Pass `cov_type="HC3"`, and look in `.bse` under the name of the feature.',
    ],
    mistakes=[
        Mistake(
            "usual standard error",
            'food.fit().bse["income"]',
            "That is the usual standard error, which assumes one spread for rich and poor alike. "
            "Pass `cov_type` to `.fit()`, not to `smf.ols()`.",
        ),
        Mistake(
            "slope for standard error",
            'food.fit().params["income"]',
            "That is the slope, which HC3 leaves alone. Standard errors are in `.bse`.",
        ),
        Mistake(
            "another robust formula",
            'food.fit(cov_type="HC1").bse["income"]',
            "That is an older robust formula, HC0 or HC1, which comes out too small when a few "
            "cases have high leverage. Ask for HC3.",
            when='abs(answer / food.fit(cov_type="HC1").bse["income"] - 1) < 0.01',
        ),
        Mistake(
            "the richest household left out",
            'without.HC3_se["income"]',
            "That is the HC3 standard error without the richest household. Use all of `engel`.",
        ),
        Mistake(
            "the reviews' standard error",
            'smf.ols("rating ~ word_count", reviews).fit(cov_type="HC3").bse["word_count"]',
            "That belongs to `robust`, the fit to the reviews. Fit Engel's households in that way.",
        ),
        Mistake(
            "the intercept's standard error",
            'food.fit(cov_type="HC3").bse["Intercept"]',
            "The fit is right, but that standard error is the intercept's.",
        ),
    ],
    also=[_robust_another_way],
)


def _clustered_another_way(spending, by_firm, grunfeld):
    totals = (np.linalg.pinv(spending.exog)[1] * by_firm.resid).groupby(grunfeld["firm"]).sum()
    return np.sqrt((totals**2).sum() * 11 / 10 * 219 / 218)


def _clustered_by_year(spending, grunfeld):
    by_year = spending.fit(cov_type="cluster", cov_kwds={"groups": grunfeld["year"]})
    return by_year.bse["capital"]


lesson.exercise(
    "clustered",
    why="That is well over three times the usual standard error. With so few clusters, even this "
    "is probably too small, as the lab showed. More firms would help far more than more years.",
    hints=[
        "Which column says that two rows share much the same error? Look at the lines in the plot.",
        'Pass `cov_type="cluster"` and `cov_kwds={"groups": grunfeld["firm"]}` to `.fit()`.',
    ],
    mistakes=[
        Mistake(
            "rows treated as independent",
            'spending.fit().bse["capital"]',
            "That is the usual standard error, which counts every row as a fresh piece of "
            "evidence. Tell `.fit()` which rows belong together.",
        ),
        Mistake(
            "robust for clustered",
            'spending.fit(cov_type="HC3").bse["capital"]',
            "HC3 lets each row have its own spread, but still takes the rows to be independent. "
            "These come in groups.",
        ),
        Mistake(
            "clustered by year",
            _clustered_by_year,
            "That allows for errors shared within a *year*. In the plot, what stays on the same "
            "side of zero for row after row?",
        ),
        Mistake(
            "slope for standard error",
            'by_firm.params["capital"]',
            "That is the slope, which clustering does not change. Its standard error is in `.bse`.",
        ),
        Mistake(
            "the intercept's standard error",
            'by_firm.bse["Intercept"]',
            "The fit is right, but that standard error is the intercept's.",
        ),
    ],
    # Without the allowance for few clusters, which some software leaves out.
    variants=["clustered_se / np.sqrt(11 / 10 * 219 / 218)"],
    also=[_clustered_another_way],
)

lesson.exercise(
    "leverage",
    why="Its poverty rate is the furthest from the mean. In this model the District of Columbia is "
    "the outlier, and the most influential case, but it does not have the most leverage.",
    hints=[
        "Leverage depends on the features alone, so it changes when the feature does.",
        "Take the `hat_diag` column of the new model's influence table. `.idxmax()` gives the "
        "label of a column's largest value.",
    ],
    mistakes=[
        Mistake(
            "outlier for leverage",
            "poverty_model.resid.abs().idxmax()",
            "It has the largest residual here, and the largest Cook's distance. Leverage takes no "
            "notice of the target: it asks whose *poverty rate* is most unusual.",
        ),
        Mistake(
            "the leverage for its row",
            'poverty_model.get_influence().summary_frame()["hat_diag"].max()',
            "That is the highest leverage itself. Which row has it? Give its name, in quotes.",
        ),
        Mistake(
            "least leverage",
            'poverty_model.get_influence().summary_frame()["hat_diag"].idxmin()',
            "That state has the *least* leverage, with a poverty rate almost exactly at the mean. "
            "Look at the other end of the column.",
        ),
    ],
    also=['(states["poverty_pct"] - states["poverty_pct"].mean()).abs().idxmax()'],
)


def _influence_another_way(states):
    fifty = states.query("state != 'District of Columbia'")
    return [np.polyfit(t["urban_pct"], t["violent_crime_rate"], 1)[0] for t in (states, fifty)]


def _leverage_for_influence(states, pulls, both_slopes, smf, urban_formula):
    others = states.drop(pulls["hat_diag"].idxmax())
    return [both_slopes[0], smf.ols(urban_formula, others).fit().params["urban_pct"]]


lesson.exercise(
    "influence",
    why="One row in 51 supplies over a third of the slope. It is the District of Columbia, "
    "which is a city and not a state. That is a reason to leave it out of a question about states, "
    "and to say that you did. Disliking its effect is no reason.",
    hints=[
        "Influence is measured by Cook's distance, the `cooks_d` column.",
        "`states.drop(name)` is the table without that row. Fit the same formula to it.",
    ],
    mistakes=[
        Mistake(
            "leverage for influence",
            _leverage_for_influence,
            "You dropped the row with the most leverage. It *could* pull hard, but it lies near "
            "the line that the others make. Which measure allows for the residual too?",
        ),
        Mistake(
            "nothing dropped",
            "[both_slopes[0], both_slopes[0]]",
            "Both slopes come from all 51 rows. `states.drop(...)` returns a new table and leaves "
            "`states` alone, so fit the second model to what it returns.",
        ),
        Mistake(
            "intercepts for slopes",
            '[with_all.params["Intercept"], with_fifty.params["Intercept"]]',
            "The two models are right, but those are their intercepts.",
        ),
    ],
    also=[_influence_another_way],
)


def _richest_another_way(richest, in_francs, in_logs, eaten):
    plain, logged = (cl.predict(m, richest) for m in (in_francs, in_logs))
    return [eaten.between(e["obs_low"], e["obs_high"]).mean() for e in (plain, np.exp(logged))]


def _overall_coverage(engel, in_francs, in_logs):
    all_ends = [(m.model.endog, cl.predict(m, engel)) for m in (in_francs, in_logs)]
    return [((e["obs_low"] <= y) & (y <= e["obs_high"])).mean() for y, e in all_ends]


def _interval_for_the_mean(in_francs, richest, in_logs, eaten):
    bands = [cl.predict(in_francs, richest), np.exp(cl.predict(in_logs, richest))]
    return [eaten.between(band["mean_low"], band["mean_high"]).mean() for band in bands]


def _fitted_to_the_richest_alone(smf, richest, in_francs, in_logs, share_inside, eaten):
    refits = [smf.ols(m.model.formula, richest).fit() for m in (in_francs, in_logs)]
    return [share_inside(refits[0], eaten), share_inside(refits[1], np.log(eaten))]


lesson.exercise(
    "richest",
    why="Households stray from the line by a similar *percentage* at every income, and logs turn "
    "that into a similar distance. A better model did what no standard error could. These "
    "households helped to fit the lines, so both shares are a little too high.",
    hints=[
        'Fit both models to all of `engel`, and check them on `engel.nlargest(50, "income")`.',
        "`cl.predict(model, rows)` gives `obs_low` and `obs_high`, and "
        "`.between(low, high).mean()` the share inside them.",
        "The second model's intervals are for the *log* of spending, so compare them with that.",
    ],
    mistakes=[
        Mistake(
            "overall coverage",
            _overall_coverage,
            "Those are the shares for all households, where too many hits among the poor hide the "
            "failures among the rich. Count only the 50 highest incomes.",
        ),
        Mistake(
            "francs against logs",
            "[rich_coverage[0], share_inside(in_logs, eaten)]",
            "The second model's intervals are in logs, and you compared them with francs. Take "
            "the log of spending, or `np.exp` of both ends.",
        ),
        Mistake(
            "interval for the mean",
            _interval_for_the_mean,
            "Those intervals are for the *average* household at each income, so most single "
            "households fall outside. Use the ones for a new case.",
        ),
        Mistake(
            "fitted to the richest alone",
            _fitted_to_the_richest_alone,
            "Those models were fitted to the 50 richest alone, so they learnt that group's spread. "
            "Fit to all of `engel`, and use the 50 only for the check.",
        ),
        Mistake(
            "counts for shares",
            "[50 * share for share in rich_coverage]",
            "Those are the numbers of households inside. What share of the 50 is each?",
        ),
        Mistake(
            "misses for hits",
            "[1 - share for share in rich_coverage]",
            "Those are the shares that fall *outside* their intervals. Coverage is the rest.",
        ),
    ],
    also=[_richest_another_way],
)

lesson.exercise(
    "vans",
    why="The residuals make a U against temperature: the vans were simulated to use more energy "
    "in both cold and heat. Add its square or a spline. The fan against load is real too, but it "
    "leaves the line in the right place, and calls for robust standard errors. Mend the curve "
    "first, and then draw the plots again.",
    hints=[
        'Start with `plt.scatter(trips["speed"], van_model.resid)` and `plt.show()`. Then do the '
        "same for the other two features.",
        "In each plot, follow the *middle* of the band from left to right. Does it stay at zero?",
    ],
    choices={
        "speed": "Against speed the residuals make a level, even band, which is what a sound "
        "formula gives. Draw the other two plots.",
        "load": "The residuals do fan out as the load grows, but they stay centred on zero. That "
        "is uneven spread, which harms the intervals and not the formula. Where does the centre "
        "of the band move?",
        "none": "A high R² does not show that the shape is right. In each plot, check whether the "
        "residuals average zero on the left, in the middle and on the right.",
    },
)


def _tank_means(smf, trout):
    return smf.ols("gain ~ supplement", trout.groupby("tank").mean()).fit()


def _clustered_by_dose(growth, trout):
    by_dose = growth.fit(cov_type="cluster", cov_kwds={"groups": trout["supplement"]})
    return by_dose.bse["supplement"]


def _trout_another_way(growth, trout):
    pulls = np.linalg.pinv(growth.exog)[1] * growth.fit().resid
    error = np.sqrt((pulls.groupby(trout["tank"]).sum() ** 2).sum() * 30 / 29 * 359 / 358)
    return "yes" if abs(growth.fit().params["supplement"]) > 2.05 * error else "no", error


lesson.exercise(
    "trout",
    why="The truth: the supplement was simulated to do nothing. Doses were given to 30 tanks, and "
    "the 12 fish in a tank share its conditions. Counting 360 independent fish gives p below "
    "0.001. Clustering by tank, or fitting to the 30 tank means, gives p near 0.2. That does not "
    "prove that there is no effect: the interval is wide, and only more tanks would narrow it "
    "much.",
    hints=[
        "Go through the seven assumptions with the story in mind. How many times was a dose "
        "chosen?",
        'Plot the residuals against `trout["tank"]`. Does one fish\'s residual tell you about '
        "another's?",
    ],
    choices={
        "yes": "The usual p-value is tiny, and so is the HC3 one. Both count every row as a "
        "separate piece of evidence. Look at how the doses were given out."
    },
    mistakes=[
        Mistake(
            "rows treated as independent",
            'growth.fit().bse["supplement"]',
            "That is the usual standard error, by which the slope would be significant. It takes "
            "the fish to be independent. What do some of them share?",
        ),
        Mistake(
            "robust for clustered",
            'growth.fit().HC3_se["supplement"]',
            "HC3 allows for uneven spread, but still takes the fish to be independent.",
        ),
        Mistake(
            "clustered by dose",
            _clustered_by_dose,
            "You clustered by dose, which leaves too few clusters to trust. To what was each dose "
            "given?",
        ),
        Mistake(
            "slope for standard error",
            'by_tank.params["supplement"]',
            "That is the slope. Its standard error is in `.bse`.",
        ),
        Mistake(
            "p-value for standard error",
            'by_tank.pvalues["supplement"]',
            "That is the p-value, and the fit is right. The standard error is in `.bse`.",
        ),
    ],
    # A random intercept for each tank gives the first of these too.
    variants=[
        lambda smf, trout: _tank_means(smf, trout).bse["supplement"],
        lambda smf, trout: _tank_means(smf, trout).HC3_se["supplement"],
    ],
    tolerance=0.025,
    also=[_trout_another_way],
)

lesson.writing(
    "review",
    prompt="A report finds 0.8 more exam marks for each visit to an optional study centre, with "
    "healthy plots and robust standard errors, and concludes that ten required visits would add 8 "
    "marks. What do you believe, what do you not, and what would you ask for?",
    model_answer="I believe the description: among students like these, those who made one more "
    "visit scored about 0.8 marks more on average, and that could help to predict a mark. I do not "
    "believe that required visits would add 8 marks. Students chose whether to go, so motivation "
    "or earlier attainment may raise both visits and marks. Such a confounder need leave no trace "
    "in the plots, and neither robust standard errors nor 4,000 students would remove its bias. I "
    "would ask for the slope adjusted for earlier marks or, better, a trial that assigns visits at "
    "random.",
    points=[
        "Accepts the slope as a description, or for prediction, and not as the effect of a visit.",
        "Names a possible confounder, and links it to both visits and marks.",
        "Says that healthy residual plots cannot rule out a confounder.",
        "Says that robust standard errors and a large sample do not remove bias.",
        "Asks for adjustment, or for a randomised trial.",
    ],
)
