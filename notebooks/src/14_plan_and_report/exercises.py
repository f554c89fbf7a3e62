"""Plan it and report it."""

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "chance",
    "The app adds 4 marks, the noise is 10 marks, and each group has 25 students. What is the "
    "chance that your study gives p < 0.05?",
    Option(
        "About 95%",
        "95% is how often p is above 0.05 when there is *no* effect. It says nothing about "
        "how often a real effect is found.",
    ),
    Option(
        "About 70%",
        "Most people expect this. But by chance alone, the means of two such groups often differ "
        "by 3 marks, which is nearly the whole effect.",
    ),
    Option(
        "About 30%",
        "The standard error is nearly 3 marks, so the estimate must be almost 6 to be significant. "
        "Most studies will fall short of that.",
        right=True,
    ),
    Option("5%", "That is the chance if the app does nothing. A real effect raises it."),
)

lesson.question(
    "lucky",
    "The true effect is 4 marks. Many teams run the study with 25 students a group, and only "
    "those with p < 0.05 publish. What is the mean of the published estimates?",
    Option(
        "About 4, because least squares is unbiased",
        "That is the mean of *all* the estimates. Would an estimate of 4 have been published?",
    ),
    Option(
        "About 7",
        "An estimate must be almost 6 to be significant, so each team that publishes has "
        "overestimated the effect, without doing anything wrong.",
        right=True,
    ),
    Option(
        "About 2, because small studies miss part of the effect",
        "Small studies scatter more widely, in both directions. Which side gets published?",
    ),
)

lesson.question(
    "mean_fill",
    "Final marks rise with midterm marks. Some final marks are lost by pure chance, and you fill "
    "each blank with the mean of the others. What happens to the slope?",
    Option(
        "Nothing, because the mean is a neutral value",
        "It is neutral for the mean. But it is too high for a weak student and too low for a "
        "strong one.",
    ),
    Option(
        "It stays the same, and becomes more precise",
        "The model counts more rows, but nothing new was measured. And the new points do not "
        "follow the line.",
    ),
    Option(
        "It becomes flatter",
        "The filled points lie on a horizontal line, and pull the fit towards it.",
        right=True,
    ),
    Option("It becomes steeper", "Picture the filled points. They are all at the same height."),
)


def _exact_power(per_group):
    from statsmodels.stats.power import TTestIndPower

    return TTestIndPower().power(0.4, per_group, 0.05)


lesson.exercise(
    "power",
    why="More than twice as many students, and the study would still miss the effect about four "
    "times in ten. A power from 1,000 simulated studies is itself uncertain by about 0.03.",
    hints=[
        "`simulate` asks for the number of students in *each* group.",
        "Find the share of its rows in which `p_value` is below 0.05.",
    ],
    within=0.04,
    mistakes=[
        Mistake(
            "rows in all used as rows a group",
            '(simulate(120, 4, 10)["p_value"] < 0.05).mean()',
            "That is the power with 120 students in *each* group. You have 120 in all.",
            when=lambda answer: 0.84 < answer < 0.9,
        ),
        Mistake(
            "percentage for proportion",
            "100 * funded_power",
            "That is a percentage. Give it as a proportion, between 0 and 1.",
            when=lambda answer: 54 < answer < 63,
        ),
        Mistake(
            "share of studies that miss",
            "1 - funded_power",
            "That is the share of studies that are *not* significant.",
        ),
        Mistake(
            "mean p-value",
            'funded["p_value"].mean()',
            "That is the mean p-value. Power is the share of p-values that are below 0.05.",
        ),
    ],
    also=[lambda: _exact_power(60)],
)

_PILOT = (
    "You planned with the pilot's 11 points. So small a study is significant only when its "
    "estimate is large, so that is probably too high. Which effect must the study not miss?"
)

lesson.exercise(
    "plan",
    why="About 500 children, or 250 in each group. Planning with the pilot's 11 points would give "
    "fewer than 40, and a power of about 12% for a gain of 3 points.",
    hints=[
        "Two effects are mentioned. Which is the smallest effect of interest?",
        "Divide that effect by 2.8 to get the standard error that you need. Then use the formula.",
    ],
    tolerance=0.07,
    mistakes=[
        # A sample size is rounded up, so each of these slips covers a range.
        Mistake(
            "power from the observed effect",
            "(2 * 12 / (11 / 2.8)) ** 2",
            _PILOT,
            when=lambda answer: 36 <= answer <= 42,
        ),
        Mistake(
            "rows a group for rows in all",
            "children_needed / 2",
            "That is about half of what is needed. Is it the number for *one* group? Check too "
            "that you divided the effect by 2.8, and not by 2.",
            when=lambda answer: 240 <= answer <= 260,
        ),
        Mistake(
            "the total doubled",
            "children_needed * 2",
            "The formula's N already counts both groups, so do not double it.",
            when=lambda answer: 980 <= answer <= 1030,
        ),
        Mistake(
            "observed effect, and one group",
            "(2 * 12 / (11 / 2.8)) ** 2 / 2",
            f"{_PILOT} Count both groups, too.",
            when=lambda answer: 18 <= answer <= 21,
        ),
        Mistake(
            "brackets left out",
            "(2 * 12 / 3 / 2.8) ** 2",
            "Check your brackets. The standard error is `(effect / 2.8)`, and you divide by all "
            "of it.",
        ),
        Mistake(
            "not squared",
            "np.sqrt(children_needed)",
            "That is the square root of N. One step of the formula remains.",
        ),
    ],
    also=["2 * sm.stats.TTestIndPower().solve_power(3 / 12, alpha=0.05, power=0.8)", "504"],
)

lesson.exercise(
    "outcomes",
    why="Among eight tests of a useless app, a p-value as small as 0.012 turns up in as many as "
    "one study in ten. The app may raise confidence, but this study has not shown it.",
    hints=[
        "How many of the tests could have become the study's main finding?",
        "Adjust all of `tested`, then take the value in the place of `confidence`.",
    ],
    mistakes=[
        Mistake(
            "not adjusted",
            'tested["confidence"]',
            "That would be right if `confidence` had been named beforehand as the primary "
            "outcome. It was chosen for having the smallest p-value.",
        ),
        Mistake(
            "adjusted for the reported tests only",
            '3 * tested["confidence"]',
            "You counted only the tests that were mentioned. The others were also chances of a "
            "false positive.",
        ),
        Mistake(
            "the default adjustment",
            "multipletests(tested)[1][2]",
            "That is from the function's default, a slightly different method. Pass "
            '`method="holm"`.',
        ),
        Mistake(
            "positions counted from one",
            "adjusted.iloc[3]",
            "That belongs to another outcome. Python counts positions from 0.",
        ),
        Mistake(
            "another outcome's p-value",
            "adjusted.iloc[0]",
            "That belongs to `exam`. The adjusted values come back in the order of `tested`.",
        ),
    ],
    also=["len(tested) * tested.min()"],
)

lesson.exercise(
    "pool",
    why="It is larger than the standard error from any one filled table, as it should be: "
    "imputing uses the information that you have, and does not pretend to add more.",
    hints=[
        "Work with variances: square the standard errors first, and take a square root last.",
        "`W` is `(std_errors**2).mean()`, `B` is `estimates.var(ddof=1)`, and `m` is 20.",
    ],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "within tables only",
            "np.sqrt(within)",
            "That treats the imputed marks as if they had been measured. Add the variation "
            "between the tables.",
        ),
        Mistake(
            "between tables only",
            "np.sqrt(between)",
            "That is only the uncertainty that the blanks add. Each table has its own as well.",
        ),
        Mistake(
            "standard deviations added",
            "std_errors.mean() + 1.05 * np.sqrt(between)",
            "Variances add, but standard deviations do not. Square first.",
        ),
        Mistake(
            "standard deviation for B",
            "np.sqrt(within + 1.05 * np.sqrt(between))",
            "`B` is the *variance* of the estimates. Use `.var`, and not `.std`.",
        ),
        Mistake("no square root", "pooled_error**2", "That is the variance. One step remains."),
    ],
    also=["np.hypot(np.linalg.norm(std_errors) / 20**0.5, np.std(estimates) * (21 / 19) ** 0.5)"],
)


def _by_t_test(gentoo):
    from scipy import stats

    male, female = (gentoo.flipper_length_mm[gentoo.sex == sex] for sex in ("male", "female"))
    return len(male) + len(female), *stats.ttest_ind(male, female).confidence_interval()


def _all_species(penguins, smf):
    model = smf.ols("flipper_length_mm ~ sex + species", penguins).fit()
    return model.nobs, *model.conf_int().loc["sex[T.male]"]


lesson.exercise(
    "gentoo",
    why="The table has 124 Gentoo penguins, but 5 have no recorded sex. Take the number for a "
    "paper from the model's `nobs`, and say what happened to the rest.",
    hints=[
        "Keep the Gentoo rows, and fit `flipper_length_mm` on `sex`.",
        "`.conf_int()` has the interval. Did the model use every row? Look at `.nobs`.",
    ],
    mistakes=[
        Mistake(
            "rows in the table for rows in the model",
            "len(gentoo), flipper_low, flipper_high",
            "The interval is right, but it does not rest on that many birds. What does the model "
            "do with a row that has a blank?",
        ),
        Mistake(
            "blanks counted in the target only",
            'gentoo["flipper_length_mm"].count(), flipper_low, flipper_high',
            "That many have a flipper length. The model needs their sex too.",
        ),
        Mistake(
            "difference reversed",
            "birds_used, -flipper_high, -flipper_low",
            "That is females minus males. The sentence says how much longer the *males'* are.",
        ),
        Mistake(
            "mass for flipper length",
            'birds_used, *smf.ols("body_mass_g ~ sex", gentoo).fit().conf_int().iloc[1]',
            "That interval is for body mass, in grams. This paper is about `flipper_length_mm`.",
        ),
        Mistake("all species", _all_species, "That uses all three species. Keep only Gentoo."),
        Mistake(
            "the intercept's interval",
            'birds_used, *flippers.conf_int().loc["Intercept"]',
            "That is the interval for the females' mean. Which row is the difference?",
        ),
    ],
    also=[_by_t_test],
)

lesson.exercise(
    "draft",
    why="Observed power is worked out from the same estimate and standard error as the p-value, "
    "and is low whenever p is large. It cannot show that an effect is real. The interval says all "
    "that is known: the data are compatible with a gain of zero, and also with a "
    "gain that matters.",
    hints=[
        "Which statement claims more than its numbers can show?",
        "Suppose that the true effect were zero. Could each statement's numbers still appear?",
    ],
    choices={
        "A": "This is sound. A pilot's estimate is imprecise, and is often too large if it is "
        "the reason for going on.",
        "B": "This is sound. Loss in the post is unrelated to the answers, few rows are affected, "
        "and the report says so.",
        "D": "This is sound. Exploring is useful, so long as the report calls it that.",
    },
)


def _by_imputing(homes, impute):
    rng = np.random.default_rng(0)
    return np.mean([impute(homes, "kwh", "floor_m2", rng)["kwh"].mean() for _ in range(20)])


lesson.exercise(
    "town",
    why="Larger homes use more, and replied less often, so the replies alone give too low a mean. "
    "The town was simulated with a mean of 3,500 kWh, and with replies that depend only on floor "
    "area (MAR). Filling with predictions is enough for this estimate. Its standard error would "
    "need multiple imputation.",
    hints=[
        "Compare the two counts. Are the homes that replied like those that did not?",
        'Try `homes.groupby(homes["kwh"].isna())["floor_m2"].mean()`. What could predict the '
        "missing values?",
    ],
    within=110,  # room for weighting, bands of floor area, or a curve
    mistakes=[
        Mistake(
            "blanks dropped or filled with the mean",
            'homes["kwh"].mean()',
            "That is the mean of the homes that replied, and filling the blanks with it changes "
            "nothing. Are those homes the same size as the others?",
        ),
        Mistake(
            "blanks counted as zero",
            'homes["kwh"].fillna(0).mean()',
            "That counts a home that did not reply as using no electricity.",
        ),
        Mistake(
            "intercept for mean",
            'by_size.params["Intercept"]',
            "That is the line's intercept: a home with no floor area. Predict for the real homes.",
        ),
        Mistake(
            "only the imputed homes",
            'by_size.predict(homes)[homes["kwh"].isna()].mean()',
            "That is the mean for the homes that did not reply. The town wants all of them.",
        ),
    ],
    also=[_by_imputing, 'np.polyval(by_size.params.to_numpy()[::-1], homes["floor_m2"].mean())'],
)

lesson.writing(
    "results",
    prompt="Write the results of the app's trial for a paper, in four or five sentences.",
    model_answer="We randomised 400 students, 200 to each group. Final marks were missing for "
    "76 students, all in the control group and mostly with low midterm marks, so we imputed them "
    "20 times from group and midterm mark, and pooled linear models of final mark on group by "
    "Rubin's rules. The app raised the final mark by 4.0 marks (95% CI 2.0 to 6.1) on average. "
    "Complete cases alone gave 0.6 marks, which we expect to be too low, because the control group "
    "lost its weaker students. Our estimate assumes that those who left would have scored like "
    "those in their group who had the same midterm mark and stayed, which the data cannot confirm.",
    points=[
        "Says how many were randomised, and how many marks were missing in each group.",
        "Names the model, and says how the blanks were imputed: from what, and how many times.",
        "Gives the effect in marks, with its interval.",
        "Mentions that complete cases give a different answer.",
        "States the assumption about those who left (MAR) as a limit.",
    ],
)
