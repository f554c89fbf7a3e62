"""Curves and interactions."""

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "linear",
    "Each of these rules draws a curve. With a, b and c as the coefficients to be fitted, which "
    "one is *not* a linear model?",
    Option(
        "a + b × age + c × age²",
        "Work out age² first and it is one more column of numbers. The prediction is then a "
        "weighted sum of columns, which is all that 'linear' asks.",
    ),
    Option(
        "a + b × log(age)",
        "The log is taken of the data, before any fitting. The coefficient b just multiplies the "
        "resulting column, so this is a linear model.",
    ),
    Option(
        "a + b × exp(c × age)",
        "You cannot make the column exp(c × age) until you know c. A coefficient is *inside* the "
        "function, so this is no weighted sum, and fitting it needs a search.",
        right=True,
    ),
    Option(
        "All three, since none is a straight line",
        "'Linear' describes how the coefficients enter, not the shape drawn against age. Two of "
        "these are weighted sums of columns that you can work out beforehand.",
    ),
)

lesson.question(
    "past",
    "A polynomial and a spline, with five columns each, are fitted to ages 30 to 68. Their SSEs "
    "are almost equal. What does that say about their predictions at age 80?",
    Option(
        "Next to nothing",
        "The SSE only measures what happens where there are data. Beyond them, each curve does "
        "whatever its columns do: powers explode, and a natural spline runs straight on.",
        right=True,
    ),
    Option(
        "They will be almost equal too",
        "The two curves are held together only where there are reviews. Twelve years "
        "further on, nothing holds them.",
    ),
    Option(
        "The one with the lower SSE will be nearer the truth",
        "A lower SSE may only mean that it followed the noise more closely. No review aged 80 "
        "played any part in that score.",
    ),
)

lesson.question(
    "log_slope",
    "You predict the log of food spending from the log of income, and the slope is 0.86. One "
    "household has 1% more income than another. How much more does it spend on food?",
    Option(
        "About 0.86 francs",
        "That would be the reading for one more *franc* of income, with no logs. A difference "
        "between logs is a ratio, and has no unit.",
    ),
    Option(
        "About 86%",
        "1% more income raises its log by only about 0.01, not by 1. Multiply that by the slope.",
    ),
    Option(
        "It depends on the income, in percentage terms too",
        "The number of *francs* does depend on where you start. But equal ratios are equal steps "
        "on a log scale, so the percentage is the same everywhere.",
    ),
    Option(
        "About 0.86%",
        "1% more income adds about 0.01 to its log, and so 0.0086 to the log of spending. That is "
        "about 0.86% more, for rich and poor alike.",
        right=True,
    ),
)

lesson.question(
    "main_effect",
    "The coefficient of `children_in_home` was positive. With the product in the model it is "
    "negative, and significant. What does it now tell you?",
    Option(
        "On average, parents are really the harsher reviewers",
        "It is no longer an average over the reviews. The product also changes with the number of "
        "children, and for most reviews it more than makes up the difference.",
    ),
    Option(
        "The gap per child, for a review of zero words",
        "Only at zero words does the product vanish and leave this coefficient on its own. No "
        "review is that short, so by itself the number says little.",
        right=True,
    ),
    Option(
        "The gap per child, for a review of average length",
        "That would be so if length had been centred, making zero mean 'average'. Here zero means "
        "no words at all.",
    ),
    Option(
        "Nothing: the flip shows that collinearity broke the fit",
        "The product is correlated with its parts, but the fit is sound. The coefficient changed "
        "because it now answers a different question.",
    ),
)

lesson.exercise(
    "square",
    why="`.predict` squared the 30 for you. Compare this with the straight line's prediction, and "
    "remember that very few reviews are so long.",
    hints=[
        "Keep `word_count` in the formula, and add its square. `.params` should have three rows.",
        "Arithmetic in a formula goes inside `I()`. Then give `.predict` only the word count.",
    ],
    mistakes=[
        Mistake(
            "x**2 without I()",
            'guess_at_thirty("word_count + word_count**2")',
            "That is the straight line's prediction. Count your coefficients: a bare `**2` in a "
            "formula adds no column. What must go round it?",
        ),
        Mistake(
            "square alone",
            'guess_at_thirty("I(word_count**2)")',
            "That model has the square but not `word_count` itself, which forces the curve to be "
            "flat at zero words. Keep both.",
        ),
        Mistake(
            "new value not squared",
            "bent.params @ [1, 30, 30]",
            "The model is right, but its last coefficient multiplies the *square* of the length.",
        ),
        Mistake(
            "^ for a power",
            'guess_at_thirty("word_count + I(word_count ^ 2)")',
            "In Python `^` is not a power: it flips the bits of whole numbers, with no error. A "
            "square is `**2`.",
        ),
        Mistake(
            "both terms inside I()",
            'guess_at_thirty("I(word_count + word_count**2)")',
            "Inside `I()`, `+` adds the two into one column, with one weight. Put only the square "
            "inside.",
        ),
        Mistake(
            "coefficients rounded too soon",
            "bent.params.round(4) @ [1, 30, 900]",
            "The method is right, but the square's coefficient is tiny, and multiplying by 900 "
            "magnifies its rounding. Use `.params` unrounded, or `.predict`.",
        ),
    ],
    also=['np.polyval(np.polyfit(reviews["word_count"], reviews["rating"], 2), 30)'],
)

lesson.exercise(
    "decade",
    why="Ten years go with a higher rating here, and with a lower one between 20 and 30. On a "
    "curve, 'the effect of ten years' needs a starting age.",
    hints=[
        "No single coefficient holds this. Ask the model for two predictions.",
        'Predict for `pd.DataFrame({"age": [65, 75]})`, and subtract the first from the second.',
    ],
    mistakes=[
        Mistake(
            "one coefficient read as the slope",
            '10 * curve.params["age"]',
            "That uses the `age` coefficient alone, which is the slope at age zero. When age "
            "changes, its square changes too.",
        ),
        Mistake(
            "difference squared",
            "curve.params @ [0, 10, 100]",
            "You squared the difference in age. The square's column changes by 75² − 65², which "
            "is much more than 10².",
        ),
        Mistake(
            "straight line",
            '10 * np.polyfit(reviews["age"], reviews["rating"], 1)[0]',
            "That comes from the straight line, which averages the fall and the rise away. Use "
            "`curve`.",
        ),
        Mistake(
            "coefficients rounded too soon",
            "curve.params.round(4) @ [0, 10, 75**2 - 65**2]",
            "The method is right, but four decimals leave only one figure of the square's "
            "coefficient. Use `.params` unrounded, or `.predict`.",
        ),
        Mistake(
            "slope at the starting age",
            "10 * (curve.params @ [0, 1, 2 * 65])",
            "That is ten years at a 65-year-old's slope, but the curve steepens on the way to 75. "
            "Compare the predictions at the two ages.",
        ),
    ],
    tolerance=0.01,
    variants=["at_ages.round(2).diff().iloc[1]"],
    also=['10 * np.polyval(np.polyder(np.polyfit(reviews["age"], reviews["rating"], 2)), 70)'],
)


def _logs_compared_as_amounts(log_log):
    logs = log_log.predict(pd.DataFrame({"income": [1000, 1500]}))
    return 100 * (logs[1] / logs[0] - 1)


lesson.exercise(
    "percent",
    why="Food spending rises by less than income does, so the richer household gives a smaller "
    "*share* of its income to food. Any two incomes in that ratio give the same answer.",
    hints=[
        "Predict for two such incomes, say 1,000 and 1,500. The predictions are logs.",
        "Undo the logs with `np.exp`, divide one by the other, and turn the ratio into a "
        "percentage rise.",
    ],
    mistakes=[
        Mistake(
            "log coefficient read in raw units",
            "elasticity * 0.5",
            "You multiplied the slope by 0.5, as if the columns were in francs. Both are logs: by "
            "how much does the *log* of income change, and how do you undo the other log?",
        ),
        Mistake(
            "small-change rule for a large change",
            "elasticity * 50",
            "'Slope times the percentage' is close only for small changes, and 50% is not small. "
            "Work with the ratio of the incomes.",
        ),
        Mistake(
            "log not undone",
            "100 * elasticity * np.log(1.5)",
            "That is 100 times the change in the *log* of spending. Use `np.exp` to turn the "
            "change into a ratio first.",
        ),
        Mistake(
            "ratio for percentage",
            "1.5**elasticity",
            "That is the right ratio of the two households' spending. By what percentage does it "
            "exceed 1?",
        ),
        Mistake(
            "percentage of for percentage more",
            "100 * 1.5**elasticity",
            "That is the richer household's spending as a percentage *of* the other's. Equal "
            "spending would give 100. How much *higher* is it?",
        ),
        Mistake(
            "logs compared as amounts",
            _logs_compared_as_amounts,
            "Those two predictions are logs. Turn each back into francs before you divide.",
        ),
        Mistake(
            "rise used as the ratio",
            "100 * 0.5**elasticity",
            "Multiplying income by 0.5 halves it. What do you multiply by to make it 50% *higher*?",
        ),
        Mistake(
            "percentage used as the ratio",
            "50**elasticity",
            "That treats the income as 50 *times* as high. What do you multiply by to make it "
            "50% higher?",
        ),
        Mistake(
            "income treated as unlogged",
            "100 * np.expm1(0.5 * elasticity)",
            "That adds 0.5 to the *log* of income, which is more than a 50% rise. Income is "
            "logged too: which row of the table is that?",
        ),
    ],
    tolerance=0.006,
    also=['100 * np.expm1(np.diff(log_log.predict(pd.DataFrame({"income": [800, 1200]}))))'],
)

lesson.exercise(
    "average_slope",
    why="It is gentler than the `word_count` coefficient, and near the single slope of lesson 01. "
    "It is a fair summary, though it is the slope of none of the four lines.",
    hints=[
        "A reviewer's slope is the `word_count` coefficient, plus the product's coefficient for "
        "each child.",
        'Work that out with the whole column `reviews["children_in_home"]`, and take the mean.',
    ],
    mistakes=[
        Mistake(
            "main effect read as an average",
            'fan.params["word_count"]',
            "That main effect is the slope for reviewers with *no* children. The others have "
            "slopes of their own, which belong in the average.",
        ),
        Mistake(
            "households counted equally",
            "own_slopes.unique().mean()",
            "That averages the four lines equally, but most reviewers have no children and few "
            "have three. Average over the rows.",
        ),
        Mistake(
            "no interaction",
            'smf.ols("rating ~ word_count + children_in_home", reviews).fit().params.iloc[1]',
            "That is the shared slope of the model with parallel lines. It is close, but it "
            "weights the reviewers differently. Use the slopes in `fan`.",
        ),
        Mistake(
            "slope for one child",
            'fan.params["word_count"] + fan.params["word_count:children_in_home"]',
            "That is the slope with exactly one child. How many does the average reviewer have?",
        ),
        Mistake(
            "length alone",
            'np.polyfit(reviews["word_count"], reviews["rating"], 1)[0]',
            "That is the slope of one line through all the reviews, with children left out. It is "
            "close, but this asks for the mean of the slopes in `fan`.",
        ),
        Mistake(
            "product read as a slope",
            'fan.params["word_count:children_in_home"]',
            "That is how much the slope *changes* with each child. Use it to work out each "
            "reviewer's own slope.",
        ),
        Mistake(
            "slope for children",
            'fan.params @ [0, 0, 1, reviews["word_count"].mean()]',
            "That is the average slope for *children*. Gather the terms that multiply "
            "`word_count` instead.",
        ),
    ],
    tolerance=0.013,
    also=['(fan.predict(reviews.eval("word_count = word_count + 1")) - fan.fittedvalues).mean()'],
)


def _species_slope_another_way(smf, penguins):
    return (
        smf.ols("body_mass_g ~ flipper_length_mm", penguins[penguins["species"] == "Gentoo"])
        .fit()
        .params.iloc[1]
    )


lesson.exercise(
    "species_slope",
    why="A line fitted to the Gentoos alone has the same slope. What the joint model adds is a "
    "test of whether the species' slopes differ.",
    hints=[
        "Join the two features with `*`. Which species is the reference?",
        "The flipper's coefficient is the reference species' slope. A row with a colon in its name "
        "is the gap from that slope.",
    ],
    mistakes=[
        Mistake(
            "reference level's slope",
            'by_species["flipper_length_mm"]',
            "That is the slope for Adelies, the reference level. Gentoos switch on one more term "
            "that involves the flipper.",
        ),
        Mistake(
            "gap read as a slope",
            'by_species["flipper_length_mm:species[T.Gentoo]"]',
            "That is how much *steeper* the Gentoos' line is than the reference species' line. "
            "What is it added to?",
        ),
        Mistake(
            "parallel lines",
            'smf.ols("body_mass_g ~ flipper_length_mm + species", penguins).fit().params.iloc[-1]',
            "With `+`, all three species share one slope. Which operator lets each have its own?",
        ),
        Mistake(
            "dummy added to the slope",
            'gentoo_slope + by_species["species[T.Gentoo]"]',
            "The plain `species[T.Gentoo]` row moves the line up or down, and does not tilt it. A "
            "slope uses only rows with the flipper in their names.",
            when="np.squeeze(answer) < -1000",
        ),
        Mistake(
            "every product switched on",
            'by_species.filter(like="flipper").sum()',
            "That includes the Chinstraps' product. For a Gentoo, the Chinstrap dummy is 0.",
        ),
        Mistake(
            "product without main effects",
            'smf.ols("body_mass_g ~ flipper_length_mm:species", penguins).fit().params.iloc[-1]',
            "With `:` alone, all three lines must share one intercept. Use `*`, which keeps the "
            "main effects.",
        ),
        Mistake(
            "species left out",
            'np.polyfit(penguins["flipper_length_mm"], penguins["body_mass_g"], 1)[0]',
            "That is one line through all three species. Put `species` in the model, so that each "
            "can have its own slope.",
        ),
    ],
    also=[_species_slope_another_way],
)


def _forecast_another_way(late, smf, spline_formula, early):
    return cl.metrics(
        late["co2"], smf.ols(spline_formula.replace("(t,", "(year,"), early).fit().predict(late)
    )["rmse"]


def _month_used_as_a_number(late, smf, spline_formula, early):
    return cl.metrics(
        late["co2"], smf.ols(spline_formula.replace("C(month)", "month"), early).fit().predict(late)
    )["rmse"]


def _no_seasons(late, smf, spline_formula, early):
    return cl.metrics(
        late["co2"], smf.ols(spline_formula.replace("+ C(month)", ""), early).fit().predict(late)
    )["rmse"]


def _constraint_left_out(smf, spline_formula, early, late):
    # Five knots, as without the constraint, but with no spare column to warn of.
    fewer = smf.ols(spline_formula.replace("df=5", "df=4"), early).fit()
    return cl.metrics(late["co2"], fewer.predict(late))["rmse"]


lesson.exercise(
    "forecast",
    why="That beats all three polynomial trends, but is still several times the model's error on "
    "the years that it was fitted to. Running straight on is a cautious guess, not knowledge.",
    hints=[
        "The formula has two terms: `cr(t, df=5, constraints='center')`, and the month as a "
        "categorical feature.",
        "Fit to `early`, call `.predict(late)`, and compare with `late['co2']`.",
        "RMSE is the square root of the mean squared error, as in lesson 02.",
    ],
    mistakes=[
        Mistake(
            "scored on the fitted years",
            "np.sqrt((forecaster.resid**2).mean())",
            "That is the error on `early`, which the model has already seen. Predict for `late`.",
        ),
        Mistake(
            "fitted to all years",
            'np.sqrt((smf.ols(spline_formula, co2).fit().resid[co2["year"] >= 1990] ** 2).mean())',
            "That model was fitted to all the years, so it had seen the answers. Fit to `early` "
            "only.",
        ),
        Mistake(
            "month used as a number",
            _month_used_as_a_number,
            "That draws a straight line from January to December. The months are stored as "
            "numbers, so tell the formula that they are categories.",
        ),
        Mistake(
            "no seasons",
            _no_seasons,
            "That model has the trend but not the yearly cycle. Add a term for the month.",
        ),
        Mistake(
            "MSE for RMSE",
            "forecast_rmse**2",
            "That is the mean squared error, in squared units. One more step brings it back to "
            "ppm.",
        ),
        Mistake(
            "fitted to the later years",
            "np.sqrt((smf.ols(spline_formula, late).fit().resid ** 2).mean())",
            "That model was fitted to `late`, so it forecasts nothing. Fit to `early`, and only "
            "predict for `late`.",
        ),
        Mistake(
            "MAE for RMSE",
            "late_misses.abs().mean()",
            "That is the mean absolute error. To compare with the polynomials, we need the RMSE.",
        ),
        Mistake(
            "constraint left out",
            _constraint_left_out,
            "That spline has one knot too few. Check that you gave both `df=5` and "
            "`constraints='center'`: without the constraint, one of the five columns is spare.",
        ),
    ],
    also=[_forecast_another_way],
)


def _chinstraps_alone(smf, penguins):
    birds = penguins[penguins["species"] == "Chinstrap"]
    return smf.ols("body_mass_g ~ bill_length_mm", birds).fit().conf_int().iloc[1]


def _chinstraps_as_reference(smf, penguins):
    formula = "body_mass_g ~ bill_length_mm * C(species, Treatment('Chinstrap'))"
    return smf.ols(formula, penguins).fit().conf_int().loc["bill_length_mm"]


_PRODUCT_ROW = 'own_lines.conf_int().loc["bill_length_mm:species[T.Chinstrap]"]'

lesson.exercise(
    "slope_interval",
    why="The slope is clearly positive, though gentler than the Adelies'. Making Chinstraps the "
    "reference level gives the same interval, in the `bill_length_mm` row.",
    hints=[
        "Join the two features with `*`, and display `.params`. Which two coefficients add up to "
        "the Chinstraps' slope?",
        "Give `.t_test` their full names, joined by `+`. Or make Chinstraps the reference level.",
    ],
    mistakes=[
        Mistake(
            "reference level's slope",
            'own_lines.conf_int().loc["bill_length_mm"]',
            "That is the interval for Adelies, the reference level. The Chinstraps' slope has one "
            "more term.",
        ),
        Mistake(
            "gap read as a slope",
            _PRODUCT_ROW,
            "That is the interval for how much the Chinstraps' slope *differs* from the Adelies'. "
            "You want the slope itself.",
        ),
        Mistake(
            "ends of intervals added",
            f'{_PRODUCT_ROW} + own_lines.conf_int().loc["bill_length_mm"]',
            "You added the ends of two intervals. The centre is right, but it is much too wide: "
            "when one coefficient is too high, the other tends to be too low. Use `.t_test`.",
        ),
        Mistake(
            "one species fitted alone",
            _chinstraps_alone,
            "That is a sound interval from the Chinstraps alone. This asks for one model of all "
            "three species, which estimates the noise from every bird.",
        ),
        Mistake(
            "parallel lines",
            'smf.ols("body_mass_g ~ bill_length_mm + species", penguins).fit().conf_int().iloc[-1]',
            "With `+`, all three species share one slope. Which operator lets each have its own?",
        ),
        Mistake(
            "product without main effects",
            'smf.ols("body_mass_g ~ bill_length_mm:species", penguins).fit().conf_int().iloc[2]',
            "With `:` alone, all three lines must share one intercept. Use `*`, which keeps the "
            "main effects.",
        ),
    ],
    also=[_chinstraps_as_reference],
)

lesson.exercise(
    "lamps",
    section="Curves from pieces",
    why="In the simulation the crop rises until 8 hours, and then stays exactly level. A square "
    "that bends downwards *must* have a peak and then fall, whatever the plants do. Its p-value "
    "showed only that the pattern is not straight. The adviser's plan would waste hours of light.",
    hints=[
        'Start with `plt.plot(plants["light_hours"], plants["crop_g"], ".")`.',
        "Judge by the points, not by the square. A spline with `df=5` can follow them.",
    ],
    choices={
        "down": "The adviser's curve goes down, but do the points? Plot them, and compare the "
        "plants at 12 hours with those at 20.",
        "up": "The crop rises at first. Look only at the right-hand half of the plot.",
    },
    mistakes=[
        Mistake(
            "the square's peak",
            "-adviser.params.iloc[1] / (2 * adviser.params.iloc[2])",
            "That is near the top of the adviser's curve. The points stop rising well before it.",
            when="11.5 < answer <= 16",
        ),
        Mistake(
            "still rising",
            "5.0",
            "The crop is still rising there. Look at the plants that had two more hours.",
            when="4 <= answer < 6.5",
        ),
    ],
    # A spline rounds off the corner: with three to five columns, it tops out at 10 to 11.4 hours.
    accept="6.5 <= answer <= 11.5",
    also=['"level", 7', '"Level", 10', '"level", 11.4'],
)


def _gain_among_similar_pupils(pupils):
    means = pupils[pupils["september"].between(28, 42)].eval("gain = june - september")
    return means.groupby("app")["gain"].mean().diff().iloc[1]


def _gap_within_ten_points(pupils):
    similar = pupils[pupils["september"].between(25, 45)]
    return similar.groupby("app")["june"].mean().diff().iloc[1]


def _gain_from_two_lines(pupils):
    without, with_app = (np.polyfit(g["september"], g["june"], 1) for _, g in pupils.groupby("app"))
    return np.polyval(with_app - without, 35)


lesson.exercise(
    "app",
    section="When the slope depends on who you are",
    why="The simulation's true gain for such a pupil is 8 points. The app helps weak pupils most, "
    "and does nothing for one who scored 75, so the average gain is only about 3.5. That is an "
    "interaction. Because the app was given at random, this time we may call the gap an effect.",
    hints=[
        "Plot June against September, with a colour for each group. Is the gap the same "
        "everywhere?",
        "Fit a model that allows what you see. Predict for this pupil twice, with the app and "
        "without it.",
    ],
    mistakes=[
        Mistake(
            "one effect for everyone",
            'smf.ols("june ~ september + app", pupils).fit().params["app"]',
            "That is the average gain over all pupils. Your model assumes that it is the same for "
            "everyone. Plot the two groups to see whether it is.",
        ),
        Mistake(
            "raw gap",
            'smf.ols("june ~ app", pupils).fit().params["app"]',
            "That is a fair estimate of the *average* gain, since the groups were random. But you "
            "know something about this pupil. Could it matter?",
        ),
        Mistake(
            "main effect read as the gain",
            'trial.params["app"]',
            "The model is right, but that coefficient is the gain for a pupil who scored *zero* "
            "in September.",
        ),
        Mistake(
            "prediction for gain",
            "with_and_without.iloc[0]",
            "That is his predicted score with the app. Compare it with his score without it.",
        ),
        Mistake(
            "rise since September",
            "with_and_without.iloc[0] - 35",
            "That is his rise since September, part of which would happen without the app. "
            "Compare two predictions for June.",
        ),
    ],
    # Curves, or a comparison of similar pupils only, are sound too.
    within=1.2,
    variants=[_gain_among_similar_pupils, _gap_within_ten_points],
    also=[_gain_from_two_lines],
)

lesson.writing(
    "rewrite",
    prompt='Rewrite this report for the editor: "Age has nothing to do with ratings. Longer '
    'reviews are harsher, whoever writes them." Give sizes in stars, and say where you are unsure.',
    model_answer="Ratings follow a U with age: the youngest and oldest reviewers give about a "
    "third of a star more, on average, than those near 50. Among reviewers with no children at "
    "home, a review that is ten words longer gives 0.55 fewer stars (95% confidence interval 0.47 "
    "to 0.63). That slope weakens with each child, and with three children we cannot tell its "
    "direction (from 0.04 fewer stars to 0.40 more). These are comparisons between reviews, and do "
    "not show what causes a rating.",
    points=[
        "You describe the U in stars and ages, not by its coefficients.",
        "You say *for whom* longer reviews give fewer stars, and how many fewer.",
        "You give at least one interval for a conditional slope.",
        'For three children you say "unclear", not "no effect".',
        "You do not claim a cause.",
    ],
)
