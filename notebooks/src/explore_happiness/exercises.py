"""World happiness. Each check works from the student's own features and countries."""

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

_FEATURES = {"features": "happiness.features"}
_COUNTRIES = {**_FEATURES, "invented": "happiness.invented"}

# With one feature, a simple slope is the right answer and so no rival to it.
_IF_SEVERAL = "if len(features) > 1 else np.nan"
_INTERCEPT_LEFT_IN = Mistake(
    "intercept included",
    "my_model.params * countries[list(features)].std()",
    "The intercept has come along from `.params`. It belongs to no feature, so drop it first.",
    when='"Intercept" in answer.index',
)

lesson.question(
    "shared_credit",
    "Richer countries are happier, and they are also healthier. You add life expectancy to a "
    "model that has only log GDP. What happens to the slope for log GDP?",
    Option(
        "It grows, since the model now fits better",
        "A better fit does not make each slope larger. Alone, wealth was also getting the credit "
        "for the health that comes with it.",
    ),
    Option(
        "It stays the same, since the countries are the same",
        "The countries are the same, but the comparison is not. It would stay put only if wealth "
        "and health were uncorrelated, or health added nothing.",
    ),
    Option(
        "It shrinks, but stays positive",
        "It now compares countries of equal life expectancy, so it loses the part of the "
        "happiness gap that went with health.",
        right=True,
    ),
    Option(
        "It turns negative",
        "Adjusting can reverse a slope, but here the richer of two equally healthy countries is "
        "still the happier, on average.",
    ),
)

lesson.question(
    "odd_country",
    "Log GDP runs from about 7 to 11.5 here, and life expectancy from 48 to 75. You predict for a "
    "country with log GDP 11 and life expectancy 52. Is that extrapolation?",
    Option(
        "Yes, if no country has both",
        "The data fill a narrow band, not the whole rectangle. Each value is familiar, but the "
        "pair is far from every country in the table.",
        right=True,
    ),
    Option(
        "No: both values are inside their ranges",
        "That test is enough for one feature. With two, there can be empty corners inside both "
        "ranges. How many very rich countries have very short lives?",
    ),
    Option(
        "Only if the prediction falls outside 0 to 10",
        "An impossible prediction gives extrapolation away, but a plausible one does not rule it "
        "out. What counts is whether the model has seen similar cases.",
    ),
)

lesson.question(
    "headline",
    "Log GDP has a positive slope, with a tiny p-value, after adjusting for life expectancy. "
    "Which headline does the model support?",
    Option(
        "Economic growth makes a nation happier",
        "That is about what happens when one country changes. The table compares different "
        "countries in one year, and they differ in much besides wealth and health.",
    ),
    Option(
        "Of two equally healthy nations, the richer tends to be happier",
        "It is about countries, it is a comparison, it says what is held equal, and 'tends' leaves "
        "room for the residuals.",
        right=True,
    ),
    Option(
        "Of two equally healthy people, the richer tends to be the happier",
        "That may be true, but there are no people in this table. National averages could line "
        "up like this even if, inside every country, income and happiness were unrelated.",
    ),
)

lesson.exercise(
    "features",
    accept="1 <= len(answer) <= 3 and set(answer) <= set(countries.columns)",
    why="That choice will do. Every check from here on is worked out from it, so if you change "
    "it, run the later cells again.",
    hints=[
        "Could you know the column's value for a country without asking anyone there how they "
        "rate their life? If not, it is the target in disguise.",
        "`countries.columns` has the exact names. Put one to three of them in a list, in quotes.",
    ],
    mistakes=[
        Mistake(
            "not a list",
            '"social_support"',
            "Put the names in square brackets, even if there is only one, each in its own quotes.",
            when="isinstance(answer, str | set | dict | pd.DataFrame)",
        ),
        Mistake(
            "columns for names",
            '[countries["generosity"]]',
            "Each item should be just a name in quotes, not the column itself or another list.",
            when="not all(isinstance(item, str) for item in answer)",
        ),
        Mistake(
            "target as a feature",
            '["happiness_score"]',
            "`happiness_score` is the target. It would predict itself perfectly and tell you "
            "nothing. What else could you know about a country?",
            when='"happiness_score" in list(answer)',
        ),
        Mistake(
            "made from the target",
            '["life_ladder", "generosity"]',
            "`life_ladder` is the same survey question as the target, and `dystopia_residual` is "
            "calculated from the target. Either would flatter the fit by handing the model part "
            "of the answer. Choose something measured separately.",
            when="echoes & set(answer)",
        ),
        Mistake(
            "label as a feature",
            '["country"]',
            "`country` names the row. With a coefficient for each name, the model would memorise "
            "every score and have nothing to say about a new country. Choose a measurement.",
            when='"country" in list(answer)',
        ),
        Mistake(
            "constant feature",
            '["year", "generosity"]',
            "`year` is the same in every row, so there are no two countries to compare and no "
            "slope to find. Choose a column that varies.",
            when='"year" in list(answer)',
        ),
        Mistake(
            "same feature twice",
            '["life_exp_sc", "healthy_life_expectancy_at_birth"]',
            "Two of those are one measurement: a name ending in `_sc` is a standardised copy. "
            "Neither can vary while the other is held fixed, so their slopes cannot be told "
            "apart. Keep one.",
            when="any(pair <= set(answer) for pair in twins)",
        ),
        Mistake(
            "GDP twice",
            '["gdp_pc_sc", "log_gdp_per_capita"]',
            "`gdp_pc_sc` is GDP per person again, standardised and without the log. No two "
            "countries differ in one and agree in the other, so neither slope could be read by "
            "itself. Keep one.",
            when='{"gdp_pc_sc", "log_gdp_per_capita"} <= set(answer)',
        ),
        Mistake(
            "name repeated",
            '["generosity", "generosity"]',
            "One name is there twice. Give each feature once.",
            when="len(set(answer)) < len(answer)",
        ),
        Mistake(
            "no such column",
            '["gdp"]',
            "One of those is not a column. Copy the names from `countries.columns`.",
            when="not set(answer) <= set(countries.columns)",
        ),
        Mistake(
            "too many features",
            "list(countries.columns[3:7])",
            "That is more than three. Which would you miss least?",
            when="len(answer) > 3",
        ),
    ],
    also=['["generosity"]', '("gdp_pc_sc", "corrupt_sc")', "countries.columns[6:9]"],
)

lesson.exercise(
    "slopes",
    given=_FEATURES,
    why="Each is in points of happiness for one unit of its feature, among countries that are "
    "alike in any others that you chose.",
    hints=[
        'Fit one model with all your features. `" + ".join(features)` writes the right-hand side '
        "of its formula.",
        "The coefficients are in `.params`. Leave out the intercept.",
    ],
    mistakes=[
        Mistake(
            "simple slopes for adjusted",
            f"slopes_alone(features) {_IF_SEVERAL}",
            "Those come from a separate model for each feature. Put them in one formula, so that "
            "each slope is adjusted for the others.",
        ),
        Mistake(
            "intercept included",
            "my_model.params",
            "The model is right, but the first of those is its intercept. Give only the slopes.",
        ),
        Mistake(
            "no intercept",
            'np.linalg.lstsq(countries[list(features)], countries["happiness_score"])[0]',
            "That fit has no intercept. Use `smf.ols`, or add a column of ones.",
        ),
        Mistake(
            "wrong target",
            'smf.ols("life_ladder ~ " + "+".join(features), countries).fit().params.iloc[1:]',
            "That model predicts `life_ladder`. The target is `happiness_score`.",
        ),
    ],
    also=["by_algebra(features)[1:]"],
)

lesson.exercise(
    "gaps",
    given=_FEATURES,
    why="These are all in points of happiness, for steps that real countries span. They describe "
    "this model; they do not rank causes.",
    hints=[
        "`.quantile(0.75)` and `.quantile(0.25)` give the upper and lower quartiles of a column.",
        "A slope is points per unit. Multiply it by the number of units between the quartiles.",
    ],
    tolerance=0.02,
    within=0.01,
    mistakes=[
        Mistake(
            "raw slopes compared",
            "my_model.params.iloc[1:]",
            "Those are the slopes, each for a step of one unit. How many units lie between the "
            "quartiles?",
        ),
        Mistake(
            "steps without slopes",
            "quartiles.diff().iloc[1]",
            "Those are the steps, in the features' own units. What turns each into points of "
            "happiness?",
        ),
        Mistake(
            "standard deviations for quartiles",
            "my_model.params.iloc[1:] * countries[list(features)].std()",
            "Those are for steps of one standard deviation, which is another fair way to compare. "
            "This asks for the step from the lower quartile to the upper.",
        ),
        Mistake(
            "simple slopes for adjusted",
            f"slopes_alone(features) * quartiles.diff().iloc[1] {_IF_SEVERAL}",
            "The steps are right, but those slopes come from one feature at a time. Use the "
            "model that has them all.",
        ),
        _INTERCEPT_LEFT_IN,
    ],
    also=["by_algebra(features)[1:] * countries[list(features)].describe().diff()[5:7].sum()"],
)

lesson.exercise(
    "scores",
    given=_FEATURES,
    why="Set the RMSE beside the baseline's. Both scores come from the countries that the model "
    "was fitted to, so they are a little optimistic.",
    hints=[
        "RMSE is the root of the mean of the squared residuals, which are in `.resid`.",
        "R² is in `.rsquared`. Put the RMSE first.",
    ],
    mistakes=[
        Mistake(
            "MSE for RMSE",
            "[np.mean(my_model.resid**2), my_model.rsquared]",
            "The R² is right, but the first number is in squared points. One step is missing.",
        ),
        Mistake(
            "residual standard error for RMSE",
            "[np.sqrt(my_model.scale), my_model.rsquared]",
            "The first number is the residual standard error, which divides by the residual "
            "degrees of freedom. RMSE divides by the number of countries.",
        ),
        Mistake(
            "adjusted R²",
            "[rmse_and_r2[0], my_model.rsquared_adj]",
            "The RMSE is right, but the second number is the *adjusted* R². Give the plain one.",
        ),
        Mistake(
            "R² as a percentage",
            "[rmse_and_r2[0], 100 * my_model.rsquared]",
            "The RMSE is right. Give R² as a share between 0 and 1, not as a percentage.",
        ),
        Mistake(
            "MAE for RMSE",
            "[my_model.resid.abs().mean(), my_model.rsquared]",
            "The first number is the mean absolute error. RMSE squares the residuals first.",
        ),
        Mistake(
            "standard deviation for RMSE",
            "[my_model.resid.std(), my_model.rsquared]",
            "Nearly: pandas' `.std()` divides by one less than the number of countries. RMSE is "
            "the root of a plain mean.",
        ),
        Mistake(
            "observed and predicted swapped",
            'cl.metrics(my_model.predict(), countries["happiness_score"])[["rmse", "r2"]]',
            "The RMSE is right, but that R² has observed and predicted the wrong way round. The "
            "observed scores go first.",
        ),
    ],
    # A weak feature's R² rounds to 0.00.
    variants=["np.round(rmse_and_r2, 2)"],
    also=['cl.metrics(countries["happiness_score"], my_model.predict())[["rmse", "r2"]]'],
)

lesson.exercise(
    "shortfall",
    given=_FEATURES,
    why="Its residual is everything about the place that your features leave out, along with any "
    "error in the survey. Look at its row: does anything there stand out?",
    hints=[
        "A residual is observed minus predicted. What sign has it for a country that is less "
        "happy than predicted?",
        "`.idxmin()` gives the label of the row with the lowest value. Look up `country` there.",
    ],
    mistakes=[
        Mistake(
            "residual's sign flipped",
            'countries.loc[my_model.resid.idxmax(), "country"]',
            "That country is the furthest *above* its prediction. Look at the other end.",
        ),
        Mistake(
            "number for name",
            "my_model.resid.idxmin()",
            "That is a number, and this asks for a name. Find the row, then look up its `country`.",
            when="isinstance(answer, int | float | np.number)",
        ),
        Mistake(
            "lowest prediction",
            'countries.loc[my_model.fittedvalues.idxmin(), "country"]',
            "That country has the lowest prediction. This asks who falls furthest below their own "
            "prediction, however high it was.",
        ),
        Mistake(
            "lowest score",
            'countries.loc[countries["happiness_score"].idxmin(), "country"]',
            "That country has the lowest score, but your model may have expected a low one. "
            "Compare each score with its prediction.",
        ),
        Mistake(
            "row for name",
            "countries.loc[my_model.resid.idxmin()]",
            "That is a whole row. Give only what is in its `country` column.",
            when='"happiness_score" in answer.keys()',
        ),
    ],
    also=['countries["country"][np.argmax(my_model.predict() - countries["happiness_score"])]'],
)


def _is_first_country_not_well_off(answer, countries, wealth_and_health, better_low, features):
    def falls_short(name):
        value, column = answer[name].iloc[0], countries[name]
        # A little beyond each quartile, so that a rounded quartile passes.
        if name in better_low:
            return value > column.quantile(0.78)
        return value < (column.median() if name in wealth_and_health else column.quantile(0.22))

    return any(map(falls_short, features))


lesson.exercise(
    "invented",
    given=_FEATURES,
    accept="within_range(answer, features)",
    why="Each value is one that some country could have. The next two checks use these rows.",
    hints=[
        "`countries[features].describe()` shows each feature's minimum, median (50%) and maximum.",
        'Give each feature a list of two values: `pd.DataFrame({"social_support": [0.8, 0.7]})`.',
    ],
    mistakes=[
        Mistake(
            "not a table of two rows",
            "invented.iloc[:1]",
            "This asks for a `pd.DataFrame` with two rows, one for each country.",
            when="not isinstance(answer, pd.DataFrame) or len(answer) != 2",
        ),
        Mistake(
            "feature missing",
            "invented.iloc[:, 1:]",
            "The table needs a column for each of your features, named exactly as in `features`.",
            when="not set(features) <= set(answer.columns)",
        ),
        Mistake(
            "values as text",
            "invented.astype(str)",
            "Those values are not stored as numbers. Remove any quotes, or use `.astype(float)`.",
            when="any(answer[name].dtype.kind not in 'iuf' for name in features)",
        ),
        Mistake(
            "outside the data",
            "invented * 100",
            "One value is blank, or beyond every country in the table. Check the units: shares "
            "run from 0 to 1, and log GDP is not in dollars.",
            when="not within_range(answer, features)",
        ),
        Mistake(
            "not below the median",
            "invented.iloc[::-1]",
            "The second row should be below the median on *every* feature that you chose. "
            "Compare it with `countries[features].median()`.",
            when="any(answer[name].iloc[1] >= countries[name].median() for name in features)",
        ),
        Mistake(
            "the same country twice",
            "invented.iloc[[1, 1]]",
            "The two rows are the same, which leaves nothing to compare. Change the first.",
            when="answer[list(features)].duplicated().any()",
        ),
        Mistake(
            "first country not well off",
            "countries[list(features)].quantile([0.1, 0.3])",
            "The first row should be well off: at least the median in wealth and health, and not "
            "in the worst quarter on anything else. (For corruption and bad feelings, high is "
            "worse.) Compare it with `countries[features].describe()`.",
            when=_is_first_country_not_well_off,
        ),
    ],
    also=["countries[list(features)].quantile([0.9, 0.1])"],
)

lesson.exercise(
    "forecasts",
    given=_COUNTRIES,
    why="See whether the two intervals overlap. Most of their width is the scatter of countries "
    "about the model, which more rows would not remove.",
    hints=[
        "`.get_prediction(invented).summary_frame()` has predictions and two kinds of interval.",
        "You want the interval for one new case, not for a mean. Keep three of the six columns.",
    ],
    mistakes=[
        Mistake(
            "confidence for prediction interval",
            'prediction.summary_frame()[["mean", "mean_ci_lower", "mean_ci_upper"]]',
            "Those intervals are for the *average* of all such countries. One country varies much "
            "more. Which columns allow for that?",
        ),
        Mistake(
            "alpha=0.95",
            'prediction.summary_frame(alpha=0.95)[["mean", "obs_ci_lower", "obs_ci_upper"]]',
            "Those are 5% intervals. `alpha` is the share of cases that an interval may *miss*.",
        ),
        Mistake(
            "too many columns",
            "cl.predict(my_model, invented)",
            "That table has more than three columns. Keep only the prediction and the two ends of "
            "the interval for one country.",
            when="len(answer) == 2 and np.shape(answer)[1] > 3",
        ),
        Mistake(
            "no intervals",
            "prediction.predicted_mean",
            "Those are the two predictions. Each needs its interval beside it.",
        ),
        Mistake(
            "prediction in the middle",
            "forecasts.iloc[:, [1, 0, 2]]",
            "The numbers are right. Put the prediction first, then the low end, then the high.",
        ),
    ],
    also=['cl.predict(my_model, invented)[["fit", "obs_low", "obs_high"]]'],
)

lesson.exercise(
    "shares",
    given=_COUNTRIES,
    why="Add them up and you have the gap between your two predictions exactly. The intercept is "
    "in both, so it cancels.",
    hints=[
        "Each prediction is a weighted sum. Subtract one from the other, term by term.",
        "For each feature, multiply its slope by the first country's value minus the second's.",
    ],
    tolerance=0.02,
    mistakes=[
        Mistake(
            "second minus first",
            "-contributions",
            "You took the second country minus the first. Turn the subtraction round.",
        ),
        Mistake(
            "differences without slopes",
            "first - second",
            "Those are the differences in the features' own units. What turns each into points "
            "of happiness?",
        ),
        Mistake(
            "one country's terms",
            "my_model.params.iloc[1:] * first",
            "Those are the terms of the first country's prediction. How much larger is each than "
            "the second country's?",
        ),
        Mistake(
            "fractions of the gap",
            f"contributions / contributions.sum() {_IF_SEVERAL}",
            "Those are fractions of the gap. Give each contribution in points of happiness.",
        ),
        Mistake(
            "total for parts",
            f"contributions.sum() {_IF_SEVERAL}",
            "That is the whole gap. Now split it, with one number for each feature.",
        ),
        _INTERCEPT_LEFT_IN,
    ],
    also=["by_algebra(features)[1:] * -np.diff(invented[list(features)], axis=0)[0]"],
)

lesson.writing(
    "one_slope",
    prompt="Write one sentence about one of your slopes, for a reader who has never seen a "
    "regression. Say what is compared, by how much, what is held equal and how sure you "
    "are.",
    model_answer="For the three suggested features: among countries with the same wealth and life "
    "expectancy, those where ten more people in a hundred have someone to help them "
    "score about 0.3 points higher on average (95% interval: roughly 0.1 to 0.5). "
    "Or, for a less certain slope: among countries with the same wealth and social "
    "support, those with ten more years of healthy life score about 0.35 points "
    "higher on average, but the data fit anything from about 0 to about 0.7.",
    points=[
        "Uses a step that real countries differ by, with its units.",
        "Names what is held equal, if the model has other features.",
        "Gives the interval, and not only a p-value.",
        'Compares countries ("score higher"), and does not claim a change ("become happier").',
    ],
)

lesson.writing(
    "two_countries",
    prompt="How far apart are the predictions for your two invented countries, and which feature "
    "contributes most? If both were surveyed, how sure are you that the first would have the "
    "higher score?",
    model_answer="With the suggested features, and the second country at each lower quartile: the "
    "well-off country is predicted to score about 5.8, a little over a point above "
    "the other. Wealth supplies the largest part of that gap and social support the "
    "smallest, since 0.8 is itself below the median. The confidence intervals for the "
    "two *means* are far apart, so I am confident that countries like the first are "
    "happier on average. But either single country could be up to 1.2 points from its "
    "prediction (95% prediction interval), so the first would usually be the happier, "
    "but not always.",
    points=[
        "Gives the predicted gap, in points.",
        "Says which feature contributes most to it.",
        "Separates the average of such countries from one single country.",
        "Uses the prediction intervals to say how sure you are about these two.",
    ],
)

lesson.writing(
    "minister",
    prompt='A minister reads your analysis and asks, "So if we improve these features, our people '
    'will be happier?" Say what the model does show, and at least three things that it '
    "cannot.",
    model_answer="Countries that are richer, healthier and better supported report happier lives, "
    "and those three facts predict a country's score with an RMSE of about 0.6 "
    "points. That does not tell you what a policy would do. Such countries also "
    "differ in peace, schooling and government, and any of those could be a "
    "confounder. The cause may run the other way, too: contented people may work "
    "better and make more friends. We have one year, so we have not watched any "
    "country change. And these are national averages, which say little about any one "
    "citizen.",
    points=[
        "Says what the model does show, and how well it predicts.",
        "Names a possible confounder.",
        "Says that the cause could run the other way, or that no country was seen to change.",
        "Says that a pattern among countries need not hold for people.",
    ],
)
