"""Prediction."""

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "essay",
    "Someone posts a review of 100 words, far longer than any that the model has seen. What "
    "does `.predict` give you?",
    Option(
        "An error or a warning, since 100 is outside the data",
        "That would be helpful, but `.predict` never compares a new case with the old ones. It "
        "multiplies and adds.",
    ),
    Option(
        "One star, the lowest rating that there is",
        "You know that ratings stop at one star. The model does not: a straight line has no floor.",
    ),
    Option(
        "A negative rating, without complaint",
        "Each word takes off the same amount, however many came before. The line runs through "
        "one star, then through zero, and keeps going.",
        right=True,
    ),
    Option(
        "The same as for the longest review that it has seen",
        "Some models, such as decision trees, do level off at the edge of their data. A line "
        "keeps its slope for ever.",
    ),
)

lesson.question(
    "spread",
    "The observed ratings run from about 1 star to about 5. How widely do the 1,000 fitted "
    "values range?",
    Option(
        "Much less widely",
        "A fitted value is an average for reviews of one length, and averages vary less than "
        "single reviews do. The weaker the feature, the closer they all stay to the overall mean.",
        right=True,
    ),
    Option(
        "About as widely: the line was fitted to those ratings",
        "The fit matches the ratings' mean, but not their spread. To predict 5 stars it would "
        "need a length at which reviews give 5 stars *on average*, and there is none.",
    ),
    Option(
        "More widely: a line has no floor or ceiling",
        "That matters beyond the data. On its own cases a least-squares line never has a larger "
        "standard deviation than the target has.",
    ),
)

lesson.question(
    "steady_or_wild",
    "One model, Steady, is off on each of four reviews by half a star. Another, Wild, gets three "
    "exactly right and is off on the fourth by two stars. Which scores better?",
    Option(
        "Steady, on both MAE and RMSE",
        "Add up the sizes of the errors: each model is out by two stars in all. MAE does not "
        "care how that total is shared out.",
    ),
    Option(
        "Wild on MAE, and Steady on RMSE",
        "MAE gives no bonus for an exact prediction. Each model is out by two stars in all, so "
        "their MAEs are equal.",
    ),
    Option(
        "They tie on both, since the root undoes the square",
        "It would if you took the root of each square. But the squares are averaged first, and "
        "Wild's one square of 4 outweighs Steady's four squares of 0.25.",
    ),
    Option(
        "They tie on MAE, and Steady wins on RMSE",
        "Both have an MAE of 0.5. Steady's RMSE is 0.5 too, but Wild's is √(4/4) = 1. "
        "RMSE prefers many small errors to one large one.",
        right=True,
    ),
)

lesson.question(
    "bug",
    "A bug adds half a star to every prediction. What happens to the correlation between the "
    "predicted and the observed ratings?",
    Option(
        "It falls, because the predictions are worse",
        "They are worse, but correlation subtracts each column's mean before it does anything "
        "else, and the extra half star goes with the mean.",
    ),
    Option(
        "It stays exactly as it was",
        "Correlation asks only whether higher predictions go with higher ratings. You could add "
        "a hundred stars and it would not notice.",
        right=True,
    ),
    Option(
        "It rises or falls, depending on the signs of the residuals",
        "Some single errors shrink and others grow, but correlation never looks at an error. It "
        "compares each column with that column's own mean.",
    ),
)

lesson.question(
    "new_reviews",
    "On its own rows, the line from ten reviews has an R² of 0.45. The line from 1,000 has only "
    "0.13. Which will do better on new reviews?",
    Option(
        "The line from ten: it has the higher R²",
        "That score came from the ten reviews that the line was chosen to suit. Whatever was "
        "luck in them will not come again.",
    ),
    Option(
        "The line from 1,000",
        "Its modest score rests on enough reviews for luck to average out. The other line has "
        "fitted the chance patterns of ten reviews, and been scored on the same ten.",
        right=True,
    ),
    Option(
        "Neither: with the same feature, they must tie",
        "They will tie on correlation, which cannot tell one falling line from another. But they "
        "make different predictions, so their errors differ.",
    ),
)

lesson.exercise(
    "predict",
    why="The longer film is expected to get the higher rating. Both lengths lie inside the range "
    "of the data, so neither prediction is an extrapolation.",
    hints=[
        "Make a table with two rows. Its column must have the name that the formula uses.",
        'Pass `pd.DataFrame({"length_minutes": [...]})` to the `.predict` of `film_model`.',
    ],
    mistakes=[
        Mistake(
            "intercept left out",
            'film_model.params["length_minutes"] * films["length_minutes"]',
            "That is the slope times each length. What else goes into the weighted sum?",
        ),
        Mistake(
            "wrong model",
            'model.predict(pd.DataFrame({"word_count": [95, 150]}))',
            "Those are predictions for *reviews* of 95 and 150 words. Which model takes minutes?",
        ),
        Mistake(
            "fitted values for new cases",
            "film_model.predict()",
            "Those are predictions for the 1,000 old reviews. Give `.predict` a table that holds "
            "the two new films.",
        ),
    ],
    also=['np.polyval(np.polyfit(reviews["length_minutes"], y, 1), [95, 150])'],
    variants=["films.assign(predicted=film_guesses)"],
)

lesson.exercise(
    "margin",
    why='You could put that on the site as it is: "nine times in ten, we are within this many '
    'stars". The margin for the word-count line is a little narrower.',
    hints=[
        "You need the sizes of the residuals, whichever side of the line they are on.",
        "Take `.abs()` of the residuals. `.quantile(0.5)` would then give the size that half of "
        "them stay within.",
    ],
    tolerance=0.005,
    mistakes=[
        Mistake(
            "signs kept",
            "film_model.resid.quantile(0.9)",
            "Nine in ten *signed* residuals are below that, but they include the large negative "
            "ones. A residual of −1.5 is not small. What should you do first?",
        ),
        Mistake(
            "wrong end",
            "film_model.resid.abs().quantile(0.1)",
            "Only one residual in ten is smaller than that. You want the size that nine in ten "
            "stay under.",
        ),
        Mistake(
            "wrong model",
            "model.resid.abs().quantile(0.9)",
            "The method is right, but that is the margin for the word-count line. Use "
            "`film_model`.",
        ),
        Mistake(
            "share for margin",
            "(film_model.resid.abs() <= 0.9).mean()",
            "That is the share of residuals within 0.9 stars. Read the curve the other way: start "
            "from the share, and find the stars.",
        ),
        Mistake(
            "upper end only",
            "film_model.resid.quantile(0.95)",
            "That is the upper end of the middle 90% of the *signed* residuals, and the lower end "
            "is not the same distance from zero. Work with their sizes.",
        ),
        Mistake(
            "bell curve assumed",
            "1.645 * film_model.resid.std()",
            "That would be the margin if the residuals followed a normal curve exactly. You have "
            "all 1,000 residuals, so take the margin from them.",
        ),
        Mistake(
            "one decimal",
            "round(film_margin, 1)",
            "To one decimal, this model's margin cannot be told from the word-count line's. Work "
            "it out from `film_model`, and keep two decimals or more.",
        ),
    ],
    also=["np.sort(np.abs(y - film_model.fittedvalues))[899]"],
    variants=['film_model.resid.abs().quantile(0.9, interpolation="higher")'],
)

lesson.exercise(
    "mae",
    section="One number for the errors",
    why="That is a little worse than the word-count line. The two can be compared because they "
    "predict the same ratings.",
    hints=[
        "Read the name backwards: error, absolute, mean.",
        "The errors to use are in `film_model.resid`. Drop their signs *before* you average.",
    ],
    mistakes=[
        Mistake(
            "mean error for MAE",
            "film_model.resid.mean()",
            "That is zero, but for rounding: you averaged the residuals with their signs, so they "
            "cancelled. What must happen to each one before the mean?",
            when="abs(float(np.squeeze(answer))) < 1e-6",
        ),
        Mistake(
            "median for mean",
            "film_model.resid.abs().median()",
            "That is the *median* size of a residual. It is a useful number, but the M here is for "
            "mean.",
        ),
        Mistake(
            "sum for mean",
            "film_model.resid.abs().sum()",
            "That is the total over 1,000 reviews. How much is it for each?",
        ),
        Mistake(
            "RMSE for MAE",
            "np.sqrt((film_model.resid**2).mean())",
            "That is the RMSE. The MAE needs no squares and no root.",
        ),
        Mistake(
            "wrong model",
            "model.resid.abs().mean()",
            "That is the MAE of the word-count line. Use the residuals of `film_model`.",
        ),
        Mistake(
            "MSE for MAE",
            "(film_model.resid**2).mean()",
            "That is the MSE, in squared stars. The MAE gets rid of the signs without squaring.",
        ),
        Mistake(
            "signs dropped, not averaged",
            "film_model.resid.abs()",
            "Those are the sizes of the 1,000 residuals. One more step makes them a single score.",
        ),
    ],
    also=['cl.metrics(y, film_model.predict(reviews))["mae"]'],
)

lesson.exercise(
    "rmse",
    why="It is the root of a tenth of the least SSE that you looked for in lesson 01.",
    hints=[
        "Read the name backwards: error, squared, mean, root.",
        "Square `small_model.resid`, take the mean of the ten squares, and then `np.sqrt`.",
    ],
    mistakes=[
        Mistake(
            "MSE for RMSE",
            "(small_model.resid**2).mean()",
            "That is the MSE, which is in squared stars. One more step brings it back to stars.",
        ),
        Mistake(
            "n − 2 for n",
            "np.sqrt(small_model.scale)",
            "That divides by n − 2, as `.scale` and `.mse_resid` do. It is the residual standard "
            "error, which comes soon. RMSE takes a plain mean of the squares.",
        ),
        Mistake(
            "n − 1 for n",
            "small_model.resid.std()",
            "That divides by n − 1, as pandas' `.std()` does. RMSE takes a plain mean of the "
            "squares.",
        ),
        Mistake(
            "root before mean",
            "np.sqrt(small_model.resid**2).mean()",
            "That is the MAE. If the root comes before the mean, it only strips the signs. Take "
            "it last.",
        ),
        Mistake(
            "sum for mean",
            "np.sqrt(small_model.ssr)",
            "That is the root of the *sum* of the squares, which grows with the number of "
            "reviews. Average them first.",
        ),
        Mistake(
            "scored on all the reviews",
            'cl.metrics(y, small_model.predict(reviews))["rmse"]',
            "That scores the small line on all 1,000 reviews. Its residuals on its own ten are in "
            "`small_model.resid`.",
        ),
        Mistake(
            "scale for RMSE",
            "small_model.scale",
            "That is `.scale`, or `.mse_resid`, which is in squared stars and divides by n − 2. "
            "Start from the residuals themselves.",
        ),
        Mistake(
            "root before dividing",
            "np.sqrt(small_model.ssr) / len(few)",
            "You took the root of the sum, and then divided by ten. The division belongs inside "
            "the root.",
        ),
        Mistake(
            "wrong model",
            "np.sqrt((model.resid**2).mean())",
            "That is the RMSE of the line through all 1,000 reviews. Use `small_model`.",
        ),
        Mistake(
            "wrong model on the few",
            'cl.metrics(few["rating"], model.predict(few))["rmse"]',
            "Those are the right ten reviews, but `model` is the line through all 1,000. Use the "
            "predictions of `small_model`.",
        ),
    ],
    also=["np.linalg.norm(small_model.resid) / np.sqrt(10)"],
)


def _is_divisors_mixed(answer, y, by_eye):
    slip = 1 - ((y - by_eye) ** 2).mean() / y.var()
    return np.isclose(answer, [slip, round(slip, 3)]).any()


lesson.exercise(
    "r_squared",
    why="It is negative: over all the reviews, this line does worse than always guessing the "
    "mean. Its slope is not far out, but it runs too high.",
    hints=[
        "There is nothing to fit. Work out the line's 1,000 predictions, and then its SSE.",
        "Divide that SSE by the SSE of always guessing `y.mean()`, and take the result from 1.",
    ],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "squared correlation for R²",
            "y.corr(by_eye) ** 2",
            "That is the squared correlation, which is also the R² of the *best* line. It cannot "
            "see that this line runs too high. Work from this line's own errors.",
        ),
        Mistake(
            "not taken from 1",
            "1 - eye_r2",
            "That is this line's SSE as a multiple of the baseline's. R² is the share *removed*, "
            "so there is one more step.",
        ),
        Mistake(
            "observed and predicted swapped",
            'cl.metrics(by_eye, y)["r2"]',
            "You divided by the spread of the *predictions*. The baseline's SSE comes from the "
            "observed ratings. In a scoring function, observed goes first.",
        ),
        Mistake(
            "bias removed",
            "1 - (y - by_eye).var() / y.var()",
            "A variance subtracts the mean error before squaring, which forgives the line for "
            "running too high. Square the errors as they are.",
        ),
        Mistake(
            "only the few",
            'cl.metrics(few["rating"], by_eye[few.index])["r2"]',
            "That is its R² on the ten reviews in `few`. Use all of `reviews`.",
        ),
        Mistake(
            "RMSEs for MSEs",
            "1 - np.sqrt(1 - eye_r2)",
            "That compares the two RMSEs. R² compares *squared* errors, so leave out the roots.",
        ),
        Mistake(
            "correlation for R²",
            "y.corr(by_eye)",
            "That is the correlation, which never looks at an error. Compare this line's SSE with "
            "the baseline's.",
        ),
        Mistake(
            "spread of the predictions",
            "((by_eye - y.mean()) ** 2).sum() / ((y - y.mean()) ** 2).sum()",
            "That measures how far the predictions are from the mean, which gives R² only for a "
            "least-squares line on its own rows. Measure how far they are from the ratings.",
        ),
        Mistake(
            "ratio upside down",
            "1 - 1 / (1 - eye_r2)",
            "The two SSEs have changed places. The baseline's goes underneath, even when it is the "
            "smaller.",
        ),
        Mistake(
            "divisors mixed",
            "1 - ((y - by_eye) ** 2).mean() / y.var()",
            "Very nearly. A mean divides by n, but pandas' `.var()` divides by n − 1. Use sums of "
            "squares above and below, and round only at the end.",
            when=_is_divisors_mixed,
        ),
        Mistake(
            "brackets missing",
            'cl.metrics(y, 4 + 0.05 * reviews["word_count"])["r2"]',
            "That is the R² of a line that *rises*. The whole prediction must be taken from `y`: "
            "put it in brackets.",
        ),
        Mistake(
            "sum over mean",
            "1 - ((y - by_eye) ** 2).sum() / ((y - y.mean()) ** 2).mean()",
            "You divided a *sum* of squares by a *mean* of squares. Use two sums, or two means.",
        ),
    ],
    also=['cl.metrics(y, 4 - reviews["word_count"] / 20)["r2"]'],
)


def _richer_another_way(poorer, richer):
    line = np.polyfit(poorer["income"], poorer["food_spending"], 1)
    over = np.polyval(line, richer["income"]) - richer["food_spending"]
    return [np.sqrt(np.mean(over**2)), over.mean()]


lesson.exercise(
    "richer",
    why="The RMSE is more than three times what the same line scores on the poorer households, "
    "and the predictions run high. Richer households vary more, and put less of each extra franc "
    "into food. No score on the poorer households could have warned you.",
    hints=[
        'Make two tables, starting with `engel[engel["income"] < 1000]`. Fit on that one only.',
        "Pass the richer table to that model's `.predict`.",
        "Give `cl.metrics` the richer households' observed spending, then your predictions.",
    ],
    mistakes=[
        Mistake(
            "scored on its own rows",
            "[np.sqrt(poorer_model.ssr / len(poorer)), 0.0]",
            "A bias of zero is the mark of a line scored on rows that it was fitted to. Fit on "
            "the poorer households, and score on the richer.",
            when="len(answer) == 2 and abs(list(answer)[1]) < 1e-6",
        ),
        Mistake(
            "fitted to everyone",
            'cl.metrics(richer["food_spending"], food_model.predict(richer))[["rmse", "bias"]]',
            "Those are the scores of the line fitted to *all* the households, which has already "
            "seen the richer ones. Fit a new line to the poorer ones alone.",
        ),
        Mistake(
            "bias's sign flipped",
            '[richer_scores["rmse"], -richer_scores["bias"]]',
            "The RMSE is right, but the second number is the mean residual. Bias is predicted "
            "minus observed, and in `cl.metrics` observed goes first.",
        ),
        Mistake(
            "scored on everyone",
            'cl.metrics(engel["food_spending"], poorer_model.predict(engel))[["rmse", "bias"]]',
            "The line is right, but you scored it on all the households. Keep only the richer.",
        ),
        Mistake(
            "MSE for RMSE",
            '[richer_scores["rmse"] ** 2, richer_scores["bias"]]',
            "The bias is right, but the first number is in squared francs. Take its root.",
        ),
        Mistake(
            "MAE for RMSE",
            'richer_scores[["mae", "bias"]]',
            "The bias is right, but the first number is the MAE. This asks for the RMSE.",
        ),
        Mistake(
            "all five scores",
            "richer_scores",
            "Those are the right scores, all five of them. Pick out the two that are asked for, by "
            "name.",
        ),
    ],
    also=[_richer_another_way],
)

lesson.exercise(
    "baker",
    why="Every loaf of error costs the same, so the average daily cost in euros is exactly the "
    "MAE. B has one very bad day, and RMSE would choose A. That would be the better choice if one "
    "large error did more harm than several small ones.",
    hints=[
        "What does an error of 10 loaves cost, compared with an error of 1? Which score counts "
        "errors in that way?",
        'The errors of A are `loaves["sold"] - loaves["A"]`. Use `.abs()` to drop their signs.',
    ],
    choices={
        "A": "A is steadier, and wins if you square the errors. But the baker pays one euro for "
        "each loaf, however many there are. Add up what each program would have cost."
    },
    mistakes=[
        Mistake(
            "RMSE for MAE",
            "np.sqrt((errors_b**2).mean())",
            "That is its RMSE, which gives extra weight to the one bad day. The baker's costs do "
            "not.",
        ),
        Mistake(
            "sum for mean",
            "errors_b.abs().sum()",
            "That is the total over the eight days. The score is the average for one day.",
        ),
        Mistake(
            "signs kept",
            "errors_b.mean()",
            "You let loaves too many cancel loaves too few, but the baker pays for both. Drop the "
            "signs before you average.",
        ),
        Mistake(
            "the other program",
            "errors_a.abs().mean()",
            "That is the right score, but for program A.",
        ),
        Mistake(
            "signs kept, forecast first",
            "-errors_b.mean()",
            "That is the bias, in which days too high cancel days too low. The baker pays for "
            "both, so drop the signs before you average.",
        ),
    ],
    also=['"B", cl.metrics(loaves["sold"], loaves["B"])["mae"]'],
)

lesson.writing(
    "official",
    prompt="An official reads about the line that predicts Engel's food spending from income: "
    '"R² is 0.83, so the line is right for 83% of households. I will use it to set a food budget '
    'for families with an income of 8,000 francs." Reply in three or four sentences.',
    model_answer="R² does not count households: it says that the line's squared errors are 83% "
    "smaller than those from always guessing the mean. The line is off by about 77 francs on "
    "average, by less for poorer households and by more for richer ones. No household in the data "
    "has an income above 5,000 francs, and only one is above 3,000, so a prediction at 8,000 is "
    "an extrapolation. It would probably be too high, since richer households put less of each "
    "extra franc into food, and you need data on such families before you set their budget.",
    points=[
        "Says that R² compares squared errors with the baseline's, and is not a share of cases.",
        "Gives the size of the errors in francs.",
        "Says that the errors grow with income.",
        "Says that 8,000 francs is outside the data, where a high R² promises nothing.",
    ],
)

lesson.exercise(
    "braking",
    section="Look at the residuals",
    why="The residuals make a U, so a straight line is the wrong shape. **The truth:** the "
    "distances were made to grow with the *square* of the speed, as braking distances do. Despite "
    "its R², the line promises too short a stop at the highest speeds, where that is most "
    "dangerous. Do not approve it.",
    hints=[
        "Put `stop_model.fittedvalues` across and `stop_model.resid` up, as we did for Engel's "
        "households. Higher predictions belong to higher speeds.",
        "A residual is observed minus predicted. What is its sign when a car needs more distance "
        "than predicted?",
    ],
    choices={
        "A": "A high R² cannot tell you that. Draw the residuals against the fitted values, with "
        "a line at zero, and follow them from left to right.",
        "B": "There is a pattern there, but check its sign. A point *below* zero is a car that "
        "stopped in *less* distance than predicted.",
        "C": "The residuals are positive there. Now look at the other end of the plot.",
    },
)

lesson.exercise(
    "pizza",
    section="Compared with what?",
    why='By MAE or by RMSE, the app is worse than the baseline of "30 minutes". **The truth:** '
    "the app knows well which orders will be slow, but it leaves out 9 minutes of cooking. Its "
    "correlation with the real times is high, and so is the size of its bias. With 9 minutes "
    "added, it would be much better than the baseline.",
    hints=[
        "A score means little by itself. What does the shop do now, and how well does that work?",
        "Work out real minus predicted for the app, and again for a prediction of 30. Give both "
        "the same score. There is nothing to fit.",
    ],
    choices={
        "yes": "The app's times do rise and fall with the real ones. But a customer sees the "
        "number itself. How far is it from the real time, and how far is 30?"
    },
    mistakes=[
        Mistake(
            "correlation for error",
            'orders["real_minutes"].corr(orders["app_minutes"])',
            "That is a correlation, which has no units. Give a score in minutes.",
        ),
        Mistake(
            "baseline's MAE",
            "shop_errors.abs().mean()",
            'That is the MAE of "30 minutes". Give the same score for the app.',
        ),
        Mistake(
            "baseline's RMSE",
            "np.sqrt((shop_errors**2).mean())",
            'That is the RMSE of "30 minutes". Give the same score for the app.',
        ),
        Mistake(
            "bias for size",
            "-app_errors.mean()",
            "That is the app's bias, and it shows what is wrong. A typical *size* of error has no "
            "sign: use MAE or RMSE.",
        ),
        Mistake(
            "MSE for RMSE",
            "(app_errors**2).mean()",
            "That is in squared minutes. One more step brings it back to minutes.",
        ),
        Mistake(
            "spread of the errors for their size",
            "app_errors.std()",
            "That is the standard deviation of the errors, which measures them from their own "
            "mean and so hides any bias. A customer meets the whole error: use MAE or RMSE.",
        ),
        Mistake(
            "refitted line's MAE",
            'smf.ols("real_minutes ~ app_minutes", orders).fit().resid.abs().mean()',
            "That scores a new line, which corrects the app. Score its predictions as they are.",
        ),
    ],
    variants=["np.sqrt((app_errors**2).mean())", "app_errors.abs().median()"],
    also=['"no", cl.metrics(orders["real_minutes"], orders["app_minutes"])["mae"]'],
)
