"""Repeated measures. The id that begins with 11 is one that saved notebooks call."""

import warnings

import numpy as np
import pandas as pd

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "forgotten_pairs",
    "You fit `extra_hours ~ drug` to the 20 rows, as if they came from 20 different patients. What "
    "happens to the standard error of the difference between the drugs?",
    Option(
        "It is too small, since there are only 10 patients",
        "That is what happens when you compare *different* people. Here each patient is on both "
        "sides of the comparison. Look at how much the lines' heights vary, and how little their "
        "rises do.",
    ),
    Option(
        "It is right, since each drug has 10 rows",
        "The formula also assumes that the two sets of rows are unrelated. But a patient who is "
        "high on A is high on B too.",
    ),
    Option(
        "It is too large, since differences between patients count as noise",
        "A patient's own level is in both of their rows, so it cannot disturb the comparison. A "
        "model that does not know the pairs counts it as noise all the same.",
        right=True,
    ),
)

lesson.question(
    "more_of_what",
    "Half of the variance lies between people. You have 10 people with 20 trials each. Which "
    "would tell you most about the population's mean?",
    Option(
        "The same 10 people, with 100 trials each: 1,000 rows",
        "You would know these ten people very well. But you know them quite well already, and "
        "they may be an unusually quick or slow ten.",
    ),
    Option(
        "20 people, with 5 trials each: 100 rows",
        "Half as many rows as now, and a smaller standard error. Most of the uncertainty is about "
        "which people you happened to get, and only more people reduce that.",
        right=True,
    ),
    Option(
        "5 people, with 400 trials each: 2,000 rows",
        "That has the most rows and the largest standard error. However well you measure five "
        "people, they are only five.",
    ),
)

lesson.question(
    "intercept_only",
    "Noise slows some people and helps others, with an average effect of zero. You test 24 people "
    "many times, and fit a random intercept only. How often will you get p < 0.05 for noise?",
    Option(
        "In about 5% of studies: the model knows who is who",
        "It knows that people differ in *level*. It still assumes that noise does the same to all "
        "of them.",
    ),
    Option(
        "In fewer than 5%: the opposite effects cancel",
        "They cancel in the population. In 24 people they never cancel exactly, and the standard "
        "error has to allow for that.",
    ),
    Option(
        "In far more than 5%",
        "The average effect in these 24 people is not exactly zero. With many trials the model "
        "detects that, and mistakes it for a fact about the population.",
        right=True,
    ),
)

lesson.question(
    "two_walks",
    "You make two random walks of 100 steps, separately, and regress one on the other. How often "
    "is the slope significant at the 5% level?",
    Option(
        "About 1 time in 20, since they are unrelated",
        "That promise needs independent errors. A walk that is high now will still be high ten "
        "steps later, so 100 rows are far from 100 pieces of evidence.",
    ),
    Option(
        "About 1 time in 5",
        "The direction is right, but the failure is much larger than that.",
    ),
    Option(
        "About 3 times in 4",
        "Each walk tends to end far from where it began, so both often seem to have a trend. Two "
        "series with trends are correlated, whatever made them.",
        right=True,
    ),
)


def _clustered(formula, table, group, term):
    """Code for a clustered standard error."""
    options = f'cov_type="cluster", cov_kwds={{"groups": {table}["{group}"]}}'
    return f'smf.ols("{formula}", {table}).fit({options}).bse["{term}"]'


_GAMERS = '"time_ms ~ gamer", trials'

lesson.exercise(
    "gamers",
    why="The standard error is about five times as large as the one that counts rows, and the "
    "interval easily includes zero. **The truth:** gaming does nothing in this simulation. These "
    "12 gamers just happen to be quicker than these 12 others.",
    hints=[
        "`gamer` is the same in all 40 rows of a person. How many independent cases are there?",
        "Fit `time_ms ~ gamer` to the table of each person's means, and read `.bse`.",
    ],
    variants=[
        _clustered("time_ms ~ gamer", "trials", "person", "gamer"),
        'smf.ols("time_ms ~ gamer", person_means).fit(cov_type="HC3").bse["gamer"]',
        "gamer_error * np.sqrt(22 / 24)",  # a mixed model by maximum likelihood
        'smf.mixedlm("time_ms ~ gamer + noise", trials, groups="person", re_formula="~noise")'
        '.fit().bse["gamer"]',
    ],
    mistakes=[
        Mistake(
            "rows counted as people",
            f'smf.ols({_GAMERS}).fit().bse["gamer"]',
            "That counts 960 independent cases, as if each trial came from a new person. Fit the "
            "model to one row for each person.",
        ),
        Mistake(
            "two rows a person",
            'smf.ols("time_ms ~ gamer", trials.groupby(["person", "noise"]).mean()).fit()'
            '.bse["gamer"]',
            "You averaged by person *and* condition, so each person still counts twice.",
        ),
        Mistake(
            "one mean for a difference",
            'person_means["time_ms"].sem()',
            "That is for the mean of all 24 people. We want the one for the difference between "
            "two groups of 12.",
        ),
        Mistake(
            "the intercept's standard error",
            'gamer_fit.bse["Intercept"]',
            "That is for the mean of those who are not gamers. We want the one for the difference.",
        ),
        Mistake(
            "estimate for standard error",
            'gamer_fit.params["gamer"]',
            "That is the difference itself. How uncertain is it?",
        ),
    ],
    also=['np.sqrt((person_means.groupby("gamer")["time_ms"].var() / 12).sum())'],
)

_NOISE = '"time_ms ~ noise", trials'

lesson.exercise(
    "noise",
    why="This is a paired t test on each person's two means. The same 24 people give a standard "
    "error far smaller than for gaming, because each is compared with themselves. **The truth:** "
    "noise adds 20 ms on average.",
    hints=[
        "Noise changes within a person, as the drug did. What did we work out for each patient?",
        'Use `trials.pivot_table(index="person", columns="noise", values="time_ms")`, subtract '
        "column `0` from column `1`, and find the standard error of the mean of those differences.",
    ],
    variants=[
        "slowing.std(ddof=0) / np.sqrt(24)",
        _clustered("time_ms ~ noise + C(person)", "trials", "person", "noise"),
    ],
    mistakes=[
        Mistake(
            "rows counted as people",
            f'smf.ols({_NOISE}).fit().bse["noise"]',
            "That treats the 960 trials as independent. Reduce each person to one number first.",
        ),
        Mistake(
            "pairs ignored",
            "np.sqrt((cell_means.var() / 24).sum())",
            "You averaged, but then compared the two conditions as if different people did them. "
            "Take each person's own difference.",
        ),
        Mistake(
            "random slope missing",
            'smf.ols("time_ms ~ noise + C(person)", trials).fit().bse["noise"]',
            "That gives each person their own level, but assumes that noise affects all of them "
            "equally. Work out each person's own effect, and see how much those vary.",
        ),
        Mistake(
            "standard deviation for standard error",
            "slowing.std()",
            "That is how much people's effects differ. We want the uncertainty of their *mean*.",
        ),
        Mistake(
            "divided by the rows",
            "slowing.std() / np.sqrt(960)",
            "You divided by the root of the number of rows. How many differences did you average?",
        ),
        Mistake(
            "estimate for standard error",
            "slowing.mean()",
            "That is the average effect itself. How uncertain is it?",
        ),
    ],
    also=[_clustered("time_ms ~ noise", "trials", "person", "noise")],
)


def _pooled_by_formula(growth, electric):
    design = np.column_stack([np.ones(8), electric["decade"]])
    residuals = electric["log_investment"] - design @ growth.fe_params
    spread = np.asarray(growth.cov_re)
    total = design @ spread @ design.T + growth.scale * np.eye(8)
    distance = spread @ design.T @ np.linalg.solve(total, residuals)
    own = np.polyfit(electric["decade"], electric["log_investment"], 1)[0]
    return [own, growth.fe_params["decade"] + distance[1]]


lesson.exercise(
    "electric",
    why="The mixed model moves this firm's slope more than half of the way to the mean slope. "
    "Eight noisy years are weak evidence, and the steepest of 11 slopes is likely to have been "
    "helped by luck.",
    hints=[
        "For its own slope, fit `smf.ols` to this firm's rows of `early`.",
        "The mixed model's slope for a firm is the mean slope plus that firm's `v`.",
    ],
    within=0.004,
    mistakes=[
        Mistake(
            "distance for slope",
            '[own_slope, distances.loc["General Electric", "v"]]',
            "Your second number is `v`, the firm's *distance* from the mean slope. Add the mean.",
        ),
        Mistake(
            "mean slope for the firm's",
            '[own_slope, growth.params["decade"]]',
            "Your second number is the mean slope of all firms. Add this firm's distance from it.",
        ),
        Mistake(
            "distance added to the own slope",
            '[own_slope, own_slope + distances.loc["General Electric", "v"]]',
            "`v` is a distance from the *mean* slope, not from the firm's own.",
        ),
        Mistake(
            "order reversed",
            "electric_slopes[::-1]",
            "Those are the two slopes, in the wrong order. Put the firm's own first.",
        ),
        Mistake(
            "all twenty years",
            """[np.polyfit(*firms.query("firm == 'General Electric'")"""
            '[["decade", "log_investment"]].to_numpy().T, 1)[0], electric_slopes[1]]',
            "Your first number uses all 20 years. Use only the firm's rows of `early`.",
        ),
    ],
    also=[_pooled_by_formula],
)


def _mean_of_own_slopes(diary):
    varied = [rows for _, rows in diary.groupby("person") if rows["cups"].nunique() > 1]
    return np.mean([np.polyfit(rows["cups"], rows["tiredness"], 1)[0] for rows in varied])


def _within_with_random_slopes(diary, smf):
    model = smf.mixedlm("tiredness ~ habit + extra", diary, groups="person", re_formula="~extra")
    # People's slopes do not differ here, so the fit lies on the boundary and says so.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return model.fit(method="powell").params["extra"]


lesson.exercise(
    "coffee",
    why="The question compares a person with themselves. Between people the slope is positive, "
    "and so is the slope of all the rows together. **The truth:** in this simulation, people who "
    "are always tired drink more coffee, and each extra cup takes 3 points off a day's tiredness.",
    hints=[
        "Is that a comparison within one person, or between people?",
        "Subtract each person's mean from `cups`, and use the slope of what is left.",
    ],
    variants=[_mean_of_own_slopes, _within_with_random_slopes],
    within=0.05,  # On the boundary, where a fit with random slopes stops depends on the optimiser.
    mistakes=[
        Mistake(
            "within and between blended",
            'smf.ols("tiredness ~ cups", diary).fit().params["cups"]',
            "That is the slope of all the rows together, which mostly compares heavy drinkers "
            "with light ones. The question compares one person's days.",
        ),
        Mistake(
            "between for within",
            'coffee_fit.params["habit"]',
            "That compares people who usually drink more with people who usually drink less. The "
            "question is about one person's unusual days.",
        ),
        Mistake(
            "random intercept without the split",
            'smf.mixedlm("tiredness ~ cups", diary, groups="person").fit().params["cups"]',
            "Close, but a random intercept still mixes in some of the slope between people. Split "
            "`cups` into each person's mean and the distance from it.",
        ),
    ],
    also=['smf.ols("tiredness ~ cups + C(person)", diary).fit().params["cups"]'],
)


def _one_wearer_at_a_time(readings, fitness, wearer):
    design, scores = np.column_stack([np.ones(len(wearer)), readings]), []
    for left_out in np.unique(wearer):
        seen = wearer != left_out
        line = np.linalg.lstsq(design[seen], fitness[seen])[0]
        scores.append(np.sqrt(np.mean((fitness[~seen] - design[~seen] @ line) ** 2)))
    return np.mean(scores)


lesson.exercise(
    "customers",
    why="For new people the model is *worse* than guessing the mean. With random folds, a test "
    "row's near-copies were among the training rows, so the model scored by recognising wearers. "
    "It has 25 features and only 60 independent cases. Split the data as the future will split "
    "it. (The exact number depends on who falls in which fold.)",
    hints=[
        "A customer has no rows in the training data. Which folds imitate that?",
        "Import `GroupKFold` from `sklearn.model_selection`. Pass `cv=GroupKFold(5)` and "
        "`groups=wearer` to `cross_val_score`.",
    ],
    accept=lambda answer: np.size(answer) == 1 and 12 < np.ravel(answer)[0] < 19,
    mistakes=[
        Mistake(
            "random folds on repeated people",
            "shuffled",
            "A score that low comes from testing on wearers whom the model has already seen. Keep "
            "all the rows of a wearer in one fold.",
            when=lambda answer: 0 < np.mean(answer) < 10.4,
        ),
        Mistake(
            "baseline for model",
            "fitness.std()",
            "That is about the error of always guessing the mean. Cross-validate the model itself.",
            when=lambda answer: 10.6 < np.mean(answer) < 11.1,
        ),
        Mistake(
            "sign left on",
            "-customer_rmse",
            "scikit-learn gives the RMSE with a minus sign, so that higher is better. Remove it.",
            when=lambda answer: np.mean(answer) < 0,
        ),
    ],
    also=[_one_wearer_at_a_time],
)

_TYPING = '"speed ~ new", keyboards'


def _typists_differences(keyboards):
    means = keyboards.groupby(["typist", "new"])["speed"].mean().unstack()
    return "C", (means[1] - means[0]).sem()


lesson.exercise(
    "report",
    why="The model has no random slope, so it assumes that the keyboard helps every typist "
    "equally. The honest standard error is three times as large, and the interval includes zero. "
    "**The truth:** in this simulation the keyboard suits some typists and slows others, and its "
    "average effect is zero.",
    hints=[
        "Work out each typist's own gain. Are they alike? Does the report's model allow for that?",
        'Add `re_formula="~new"` to the model, or analyse the 14 gains.',
    ],
    choices={
        "A": "That is a good design. Each typist is compared with themselves, and the random order "
        "keeps practice from favouring one keyboard.",
        "B": "A typist has the same age and experience on both keyboards, so these cannot confound "
        "the comparison.",
        "D": "That standard error is indeed too small, but D only reports what the model gave, in "
        "sensible units. Which step made it too small?",
    },
    variants=[
        "honest_error * np.sqrt(13 / 14)",  # by maximum likelihood
        _clustered("speed ~ new + C(typist)", "keyboards", "typist", "new"),
    ],
    mistakes=[
        Mistake(
            "random slope missing",
            f'smf.mixedlm({_TYPING}, groups="typist").fit().bse["new"]',
            "That is the report's own standard error. Let the keyboard's effect differ from one "
            "typist to another.",
        ),
        Mistake(
            "rows counted as people",
            f'smf.ols({_TYPING}).fit().bse["new"]',
            "That treats the 560 passages as independent. There are only 14 typists.",
        ),
        Mistake(
            "pairs ignored",
            'np.sqrt((keyboards.groupby(["typist", "new"])["speed"].mean().unstack().var() / 14)'
            ".sum())",
            "That compares the keyboards as if different typists used them. Keep the pairs.",
        ),
    ],
    also=[_typists_differences],
)

_KNEES = '"bend ~ week * app", knees'


def _patients(knees):
    """One row for each patient: the bend in each week, and the slope through those."""
    wide = knees.pivot(index=["patient", "app"], columns="week", values="bend")
    rates = np.polyfit(wide.columns, wide.T, 1)[0]
    return wide.add_prefix("week_").assign(rate=rates).reset_index()


def _a_slope_for_each_patient(knees, smf):
    fit = smf.ols("rate ~ app", _patients(knees)).fit()
    return "yes" if fit.pvalues["app"] < 0.05 else "no", fit.bse["app"]


def _by_patient(formula, cov_type="nonrobust"):
    return lambda knees, smf: smf.ols(formula, _patients(knees)).fit(cov_type=cov_type).bse["app"]


lesson.exercise(
    "knees",
    why='"Faster" is a difference in slopes, so it is the interaction of `week` and `app`. A '
    "random slope for `week`, clustering by patient, and comparing the patients' own slopes all "
    "give about this standard error. **The truth:** the app adds 1.5 degrees a week, and patients' "
    "own rates vary with a standard deviation of 1.5.",
    hints=[
        "Draw one line for each patient. Which one number from each answers the question?",
        "Compare the patients' own slopes between the groups. Or fit `bend ~ week * app`, and "
        "allow each patient their own level and their own rate.",
    ],
    choices={
        "no": "Compare the patients' *rates* of improvement, and see whether the interval for the "
        "difference includes zero. A model of separate rows can miss it, because it counts "
        "their very different starting levels as noise."
    },
    variants=[
        _clustered("bend ~ week * app", "knees", "patient", "week:app"),
        "rate_error * np.sqrt(34 / 36)",  # by maximum likelihood
        _by_patient("rate ~ app", "HC3"),
        _by_patient("rate ~ app + week_0"),
        _by_patient("I((week_6 - week_0) / 6) ~ app"),
        _by_patient("I(week_6 / 6) ~ app + week_0"),
    ],
    mistakes=[
        Mistake(
            "random slope missing",
            f'smf.mixedlm({_KNEES}, groups="patient").fit().bse["week:app"]',
            "That model lets patients start at different levels, but makes everyone in a group "
            "improve at the same rate. Do they?",
        ),
        Mistake(
            "rows counted as people",
            f'smf.ols({_KNEES}).fit().bse["week:app"]',
            "That treats the 252 rows as independent. Which rows belong together?",
        ),
        Mistake(
            "six weeks for one",
            _by_patient("I(week_6 - week_0) ~ app"),
            "That is for the gain over all six weeks. Give it in degrees a week.",
        ),
        Mistake(
            "interaction left out",
            'smf.mixedlm("bend ~ week + app", knees, groups="patient", re_formula="~week").fit()'
            '.bse["app"]',
            "`week + app` gives both groups the same rate. Which formula lets their slopes differ?",
        ),
        Mistake(
            "level for rate",
            'knee_fit.bse["app"]',
            "That is for the difference between the groups at week 0. Which coefficient is the "
            "difference in their *slopes*?",
        ),
        Mistake(
            "one group's rate",
            'knee_fit.bse["week"]',
            "That is for the rate without the app. We want the *difference* between the rates.",
        ),
    ],
    also=[_a_slope_for_each_patient],
)

lesson.writing(
    "write_up",
    "Write up the effect of noise on reaction time for a thesis: what was measured on whom, how "
    "you analysed it, and what you found.",
    model_answer="Each of 24 people did 20 trials in quiet and 20 in noise, in random order. We "
    "fitted a linear mixed model of reaction time, with a fixed effect of noise, and a random "
    "intercept and a random slope of noise for each person. On average, noise slowed responses by "
    "20 ms (95% confidence interval 7 to 32 ms, with Satterthwaite's degrees of freedom). The "
    "effect differed between people, with an estimated standard deviation of 27 ms, so noise "
    "probably does not slow everyone.",
    points=[
        "Gives the number of people and the trials for each, not only the number of rows.",
        "Names the random intercept and the random slope, or the averaging by person.",
        "Gives the average effect in milliseconds, with an interval that counts people.",
        "Says how much the effect differs between people, and does not claim it for everyone.",
    ],
)


def _firms_another_way(firms, smf):
    by_firm = {"groups": pd.factorize(firms["firm"])[0]}
    return smf.ols("np.log(investment) ~ 1", firms).fit(cov_type="cluster", cov_kwds=by_firm).bse


def _the_earlier_model_intercept(smf, firms):
    with_capital = "np.log(investment) ~ np.log(capital)"
    return smf.mixedlm(with_capital, firms, groups="firm").fit().bse["Intercept"]


lesson.exercise(
    "11.firms",
    why="It is what you get from the 11 firms' own means, and over four times the figure for "
    "220 independent rows. To learn about firms in general you need more firms, not more years.",
    hints=[
        "Twenty years of one firm are not twenty independent looks at firms in general.",
        'Fit that formula with `smf.mixedlm` and `groups="firm"`, and read `.bse["Intercept"]`.',
    ],
    variants=['smf.mixedlm("np.log(investment) ~ 1", firms, groups="firm").fit(reml=False).bse_fe'],
    mistakes=[
        Mistake(
            "grouped rows treated as independent",
            'np.log(firms["investment"]).sem()',
            "That counts 220 independent cases. How many different firms were seen? Tell the "
            "model which rows belong together.",
        ),
        Mistake(
            "standard deviation for standard error",
            "np.sqrt(level_only.cov_re.iloc[0, 0])",
            "That is how much firms differ from one another. We want the uncertainty of their "
            "*mean*.",
        ),
        Mistake(
            "estimate for standard error",
            'level_only.params["Intercept"]',
            "That is the mean log investment itself. Its standard error is in `.bse`.",
        ),
        Mistake(
            "grouped by year",
            'np.log(firms["investment"]).groupby(firms["year"]).mean().sem()',
            "That takes the years as the groups. It is the rows of one *firm* that are alike.",
        ),
        Mistake(
            "log left out",
            'firms.groupby("firm")["investment"].mean().sem()',
            "The grouping is right, but that is in millions of dollars. Take the log of "
            "`investment` first.",
        ),
        Mistake(
            "the earlier model's intercept",
            _the_earlier_model_intercept,
            "That is from the model with capital in it, whose intercept is not the mean. Fit the "
            "formula that has only an intercept.",
        ),
    ],
    also=[
        'np.log(firms["investment"]).groupby(firms["firm"]).mean().sem()',
        _firms_another_way,
    ],
)
