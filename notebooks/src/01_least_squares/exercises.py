"""Least squares."""

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "zero_sum",
    "A line's residuals add up to exactly zero. What does that tell you about the line?",
    Option(
        "It passes through every point",
        "Such a line would have a total of zero, but so would one with residuals of +2 and −2. "
        "A total cannot tell the two apart.",
    ),
    Option(
        "It is the best line, though it may miss some points",
        "The best line does have this property, but it shares it with endlessly many bad ones. "
        "The next cell builds one of them.",
    ),
    Option(
        "Very little: it could be a terrible line",
        "Positive residuals cancel negative ones, however large they are. Zero says only "
        "that the line is not too high or too low *on average*.",
        right=True,
    ),
)

lesson.question(
    "valley",
    "You have a good line for these reviews, and you make its slope more negative. To keep the "
    "SSE as low as you can, what should you do to the intercept?",
    Option(
        "Raise it",
        "The line pivots at zero words, to the left of all the data, so a steeper fall lowers "
        "*every* prediction. Raising the intercept lifts the line back into the points.",
        right=True,
    ),
    Option(
        "Lower it",
        "Every review has more than zero words, so a more negative slope has already lowered every "
        "prediction. A lower intercept would push the line further below the points.",
    ),
    Option(
        "Leave it: height and tilt are separate matters",
        "They would be if the line pivoted in the middle of the data. It pivots at zero words, so "
        "a change of tilt also moves it up or down where the points are.",
    ),
)

lesson.question(
    "odd_review",
    "One review lies well above the line. You move it further up still. Which line follows it?",
    Option(
        "Both, by about the same amount",
        "Both losses grow, but not in the same way. One more star costs the same under absolute "
        "loss wherever the point is, while under squared loss it costs more and more.",
    ),
    Option(
        "Only the least-squares line",
        "Under squared loss a point pulls in proportion to its distance. Under absolute loss "
        "every point above the line pulls equally hard, so going further up changes nothing.",
        right=True,
    ),
    Option(
        "Only the least-absolute line",
        "It is the other way round. A residual of 3 costs 9 when squared but only 3 in absolute "
        "value, so least squares has far more to gain by moving towards it.",
    ),
    Option(
        "Neither: ten points count for more than one",
        "That is a good description of absolute loss, where each point has one vote. Under squared "
        "loss a point's vote grows with its distance from the line.",
    ),
)

lesson.question(
    "reversed",
    "The first line's slope is in grams per millimetre. Now swap the roles and predict flipper "
    "length from mass. What is the new slope, in millimetres per gram?",
    Option(
        "Exactly 1 over the first slope: it is the same line, turned round",
        "That is so only if every point lies on the line. The first fit made residuals in grams "
        "small and the second makes residuals in millimetres small. Those are different problems.",
    ),
    Option(
        "Less than 1 over the first slope",
        "Each slope is r times a ratio of standard deviations. The ratio turns upside down when "
        "you swap, but r does not, so the two slopes multiply to r², which is less than 1.",
        right=True,
    ),
    Option(
        "More than 1 over the first slope",
        "Scatter makes a fitted line flatter, never steeper: it stays nearer the mean of "
        "whatever it predicts. That holds in both directions.",
    ),
)

lesson.exercise(
    "residuals",
    why="Most of them are negative, so this line runs too high for most of these reviews.",
    hints=[
        "Start with the predictions. Arithmetic on `x` works on all ten reviews at once.",
        "A residual is the observed rating minus the predicted one. Put brackets round the "
        "prediction, or give it a name first.",
    ],
    mistakes=[
        Mistake(
            "residual's sign flipped",
            "predicted - y",
            "You took predicted minus observed. A review *above* the line should have a "
            "*positive* residual. Which way round gives that?",
        ),
        Mistake(
            "predictions for residuals",
            "predicted",
            "Those are the line's predictions, which is the first step. How far is each real "
            "rating from its prediction?",
        ),
        Mistake(
            "brackets missing",
            "y - 4 - 0.05 * x",
            "This subtracts the intercept, but then also subtracts `0.05 * x`, which should have "
            "changed sign. The *whole* prediction must be taken away: try brackets.",
        ),
        Mistake(
            "signs dropped",
            "abs(residuals)",
            "Those are the sizes of the residuals. A residual keeps its sign, which says on which "
            "side of the line the review lies.",
        ),
        Mistake(
            "squares for residuals",
            "residuals**2",
            "Those are the squares of the residuals, which come next. Here, leave each residual as "
            "it is.",
        ),
        Mistake(
            "all the reviews",
            'reviews["rating"] - (4 - 0.05 * reviews["word_count"])',
            "The method is right, but those are for all 1,000 reviews. Use `x` and `y`, which hold "
            "the ten.",
        ),
    ],
    also=["[rating - 4 + words / 20 for words, rating in zip(x, y)]"],
)

lesson.exercise(
    "sse",
    why="That beats the flat line at the mean, though it was only picked by eye. The next "
    "figure lets you do better.",
    hints=[
        "You need the same residuals as in the last exercise.",
        "Square first, with `**2`, and add up second, with `.sum()`.",
    ],
    mistakes=[
        Mistake(
            "residuals summed unsquared",
            "line_residuals.sum()",
            "You added the residuals as they are, so those above the line cancelled those below "
            "it. What must happen to each one first?",
        ),
        Mistake(
            "summed before squaring",
            "line_residuals.sum() ** 2",
            "You added first and squared afterwards, by which time the residuals had already "
            "cancelled. Swap the two steps.",
        ),
        Mistake(
            "mean for sum",
            "(line_residuals**2).mean()",
            "That is the *mean* of the squares. It ranks lines in the same order, and lesson 02 "
            "uses it, but the SSE is their total.",
        ),
        Mistake(
            "absolute for squared",
            "line_residuals.abs().sum()",
            "That is the total of the absolute residuals: a useful score, which we will try "
            "later. This one asks for squares.",
        ),
        Mistake(
            "squares not summed",
            "line_residuals**2",
            "Those are the ten squares. One more step turns them into a single score.",
        ),
        Mistake(
            "brackets missing",
            "((y - 4 - 0.05 * x) ** 2).sum()",
            "The squaring and adding are right, but the slope has the wrong sign. The *whole* "
            "prediction must be taken from `y`: try brackets.",
        ),
        Mistake(
            "baseline's score",
            "((y - y.mean()) ** 2).sum()",
            "That is the baseline's score again. Put this line's predictions in the place of the "
            "mean.",
        ),
        Mistake(
            "all the reviews",
            '((reviews["rating"] - (4 - 0.05 * reviews["word_count"])) ** 2).sum()',
            "The method is right, but that is the SSE on all 1,000 reviews. Use `x` and `y`.",
        ),
        Mistake(
            "doubled, not squared",
            "(line_residuals * 2).sum()",
            "One `*` multiplies each residual by 2. To square it, write two: `**2`.",
        ),
        Mistake(
            "predictions squared",
            "(y - (4 - 0.05 * x) ** 2).sum()",
            "That squares only the prediction. Put brackets around the whole residual, and then "
            "square it.",
        ),
    ],
    also=["np.linalg.norm(y - 4 + x / 20) ** 2"],
)

lesson.exercise(
    "slope",
    why="The unit is stars per minute, which is why the number looks small. Multiply it by 30 to "
    "compare two films that differ by half an hour.",
    hints=[
        "The feature, in the place of x, is `length_minutes`. The target is still `rating`. Take "
        "both from `reviews`, not `few`.",
        "Subtract each column's mean from it. Then divide the sum of their products by the sum of "
        "the squares of the *feature's* differences.",
    ],
    mistakes=[
        Mistake(
            "x and y swapped",
            "(minutes * stars).sum() / (stars**2).sum()",
            "That slope predicts a film's length from its rating, in minutes per star. Whose "
            "squares belong underneath: the feature's or the target's?",
        ),
        Mistake(
            "not centred",
            'np.linalg.lstsq(reviews[["length_minutes"]], reviews["rating"])[0]',
            "You used the columns without subtracting their means. That gives the best line with "
            "*no intercept*, forced through zero stars at zero minutes.",
        ),
        Mistake(
            "correlation for slope",
            "minutes.corr(stars)",
            "That is the correlation, which has no units. A slope is in stars per minute. Look "
            "again at what goes underneath.",
        ),
        Mistake(
            "only the few",
            'np.polyfit(few["length_minutes"], few["rating"], 1)[0]',
            "The method is right, but that is the slope for the ten reviews in `few`. Use all of "
            "`reviews`.",
        ),
        Mistake(
            "wrong feature",
            'np.polyfit(reviews["word_count"], reviews["rating"], 1)[0]',
            "That is the slope for the length of the *review*. This asks about the length of the "
            "*film*.",
        ),
        Mistake(
            "the example's slope",
            "np.polyfit(x, y, 1)[0]",
            "That is the slope from the example above: `x`, `y`, `dx` and `dy` still describe the "
            "ten reviews' word counts. Start from the two columns of `reviews`.",
        ),
        Mistake(
            "not divided",
            "(minutes * stars).sum()",
            "That is the top of the fraction, in minutes × stars. What goes underneath?",
        ),
        Mistake(
            "divided before summing",
            "(minutes * stars / minutes**2).sum()",
            "You divided review by review, and then added. The top and the bottom of the fraction "
            "each need a sum of their own.",
        ),
    ],
    also=[
        'smf.ols("rating ~ length_minutes", reviews).fit().params["length_minutes"]',
        "minutes.corr(stars) * stars.std() / minutes.std()",
    ],
)


def _is_mean_rating_of_the_few(answer, y, per_minute, film_length):
    slip = y.mean() - per_minute * film_length.mean()
    return np.isclose(answer, [slip, round(slip, 2)]).any()


lesson.exercise(
    "intercept",
    why="Taken literally, it is the rating of a film that lasts no time at all. Its real job is to "
    "hold the line at the right height where the films are, around two hours.",
    hints=[
        "The line must pass through the mean of the feature and the mean of the target.",
        "Start from the mean rating, and take away the slope times the mean film length. Use "
        "`film_slope` itself: a rounded copy, multiplied by 120, gives a poor answer.",
    ],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "mean for intercept",
            'reviews["rating"].mean()',
            "That is the line's height at the *average* film length. The intercept is its height "
            "at zero minutes, so follow the slope back from there.",
        ),
        Mistake(
            "added, not subtracted",
            'reviews["rating"].mean() + per_minute * film_length.mean()',
            "You added the slope times the mean length. Going from the average film back to zero "
            "minutes means *taking away* what those minutes contributed.",
        ),
        Mistake(
            "means swapped",
            'film_length.mean() - per_minute * reviews["rating"].mean()',
            "The two means have changed places. An intercept is in the target's units, stars, so "
            "it starts from the target's mean.",
        ),
        Mistake(
            "word-count slope",
            'reviews["rating"].mean() - np.polyfit(x, y, 1)[0] * film_length.mean()',
            "That uses `slope`, which belongs to the ten reviews' word counts. Use `film_slope`.",
        ),
        Mistake(
            "means of the few",
            "y.mean() - per_minute * x.mean()",
            "`x` and `y` still hold the word counts and ratings of the ten reviews. Take both "
            "means from `reviews`, with the film's length as the feature.",
        ),
        Mistake(
            "mean rating of the few",
            "y.mean() - per_minute * film_length.mean()",
            "Nearly, but `y` holds only ten ratings, whose mean happens to be close. Take the mean "
            "rating from `reviews`. If you did, use `film_slope` unrounded, and keep more digits.",
            when=_is_mean_rating_of_the_few,
        ),
        Mistake(
            "wrong feature",
            'np.polyfit(reviews["word_count"], reviews["rating"], 1)[1]',
            "That is the intercept of the line for the length of the *review*. Use the length of "
            "the *film*, as in the last exercise.",
        ),
    ],
    also=['np.polyfit(reviews["length_minutes"], reviews["rating"], 1)[1]'],
)

lesson.exercise(
    "penguin_fit",
    why="Of two penguins whose flippers differ by a millimetre, the longer-flippered one is that "
    "many grams heavier, on average.",
    hints=[
        'A formula reads `"target ~ feature"`. Which of the two columns is the one to predict?',
        "After `.fit()`, the coefficients are in `.params`, under the columns' names.",
    ],
    mistakes=[
        Mistake(
            "x and y swapped",
            'smf.ols("flipper_length_mm ~ body_mass_g", penguins).fit().params["body_mass_g"]',
            "That model predicts flipper length from mass, so its slope is in millimetres per "
            "gram. The target goes on the *left* of the `~`.",
        ),
        Mistake(
            "no intercept",
            'smf.ols("body_mass_g ~ 0 + flipper_length_mm", penguins).fit().params',
            "That line has no intercept, so it is forced through zero grams at zero millimetres "
            "and is too flat for the birds. `smf.ols` includes one unless the formula has `0 +` "
            "or `- 1`; `sm.OLS` does not.",
        ),
        Mistake(
            "intercept for slope",
            'mass_model.params["Intercept"]',
            "The model is right, but that is its intercept. The slope is stored under the "
            "feature's name.",
        ),
        Mistake(
            "both coefficients",
            "mass_model.params",
            "The model is right, and that is both of its coefficients. Pick out the slope by name.",
        ),
    ],
    also=['np.polyfit(penguins["flipper_length_mm"], penguins["body_mass_g"], 1)[0]'],
)

lesson.exercise(
    "best_feature",
    why="Among Gentoos, bill depth has the lowest SSE, narrowly ahead of the flipper. The three "
    "scores can be compared because they share a target and the same birds. Which feature is "
    "best depends on whom you are predicting for.",
    hints=[
        'Keep one species with `penguins[penguins["species"] == "Gentoo"]`.',
        "Fit three models on that table, each with `body_mass_g` on the left. A fitted model's "
        "residuals are in `.resid`.",
        "Square and sum each model's residuals, and put the three results in a list.",
    ],
    mistakes=[
        Mistake(
            "all species",
            '[smf.ols(f"body_mass_g ~ {m}", penguins).fit().ssr for m in measurements]',
            "Those are the scores for all three species together. Keep only the Gentoos before "
            "you fit.",
        ),
        Mistake(
            "x and y swapped",
            '[smf.ols(f"{m} ~ body_mass_g", gentoos).fit().ssr for m in measurements]',
            "Those models predict each measurement from mass, so each score has a different "
            "target and they cannot be compared. Mass should be the target every time.",
        ),
        Mistake(
            "slopes for scores",
            '[smf.ols(f"body_mass_g ~ {m}", gentoos).fit().params[m] for m in measurements]',
            "Those are the three slopes. A steep line is not the same as a close one: score each "
            "by its residuals.",
        ),
        Mistake(
            "residuals summed unsquared",
            '[smf.ols(f"body_mass_g ~ {m}", gentoos).fit().resid.sum() for m in measurements]',
            "Those are zero but for rounding, as the plain sum of a least-squares line's "
            "residuals always is. Square them first.",
            when="np.abs(answer).max() < 1e-3",
        ),
        Mistake(
            "mean for sum",
            "np.array(gentoo_sses) / len(gentoos)",
            "Those are the *means* of the squares. They rank the three in the same order, but the "
            "SSE is the total.",
        ),
        Mistake(
            "explained for residual",
            '[smf.ols(f"body_mass_g ~ {m}", gentoos).fit().ess for m in measurements]',
            "In statsmodels `.ess` is the *explained* sum of squares: how much the line takes off "
            "the baseline's score. Work from `.resid`.",
        ),
        Mistake(
            "absolute for squared",
            '[sum(abs(smf.ols(f"body_mass_g ~ {m}", gentoos).fit().resid)) for m in measurements]',
            "Those are totals of the absolute residuals. The SSE adds up their squares.",
        ),
    ],
    also=[
        '[np.polyfit(gentoos[m], gentoos["body_mass_g"], 1, full=True)[1] for m in measurements]'
    ],
)


def _lowest_sse(chinstraps):
    mass = chinstraps["body_mass_g"]
    r = chinstraps.filter(like="_mm").corrwith(mass)
    return r.idxmax(), (1 - r.max() ** 2) * mass.var() * (len(mass) - 1)


lesson.exercise(
    "one_measure",
    why="The three lines share a target and the same birds, so their SSEs can be compared. The "
    "flipper has the lowest SSE although it has the smallest slope. A slope says how steep a line "
    "is, not how close the points are to it.",
    hints=[
        "Fit three lines to `chinstraps`, each with `body_mass_g` on the left of the `~`. Which "
        "number says how well a line predicts?",
        "For each fitted model, square `.resid` and add up. Lower is better.",
    ],
    choices={
        "bill_length_mm": "Another measurement leaves smaller residuals. Work out the SSE of all "
        "three lines, and remember that lower is better.",
        "bill_depth_mm": "That line is the steepest, but steep does not mean close. A slope would "
        "change if you measured in centimetres, and the predictions would not. Compare the SSEs.",
    },
    mistakes=[
        Mistake(
            "all species",
            "(forward.resid**2).sum()",
            "That is the SSE for all three species together. Fit to `chinstraps`.",
        ),
        Mistake(
            "slope for SSE",
            'flipper_model.params["flipper_length_mm"]',
            "That is the line's slope. Its SSE comes from its residuals.",
        ),
        Mistake(
            "x and y swapped",
            'smf.ols("flipper_length_mm ~ body_mass_g", chinstraps).fit().ssr',
            "That line predicts the flipper from the mass. The target goes on the left of the `~`.",
        ),
        Mistake(
            "mean for sum",
            "its_sse / len(chinstraps)",
            "That is the *mean* of the squares. The SSE is their total.",
        ),
        Mistake(
            "absolute for squared",
            "flipper_model.resid.abs().sum()",
            "That is the total of the absolute residuals. The SSE adds up their squares.",
        ),
        Mistake(
            "residuals summed unsquared",
            "flipper_model.resid.sum()",
            "That is zero but for rounding, because the residuals cancel. Square them first.",
            when="np.abs(answer).max() < 1e-3",
        ),
    ],
    also=[_lowest_sse],
)

lesson.writing(
    "two_numbers",
    prompt="The line for penguins is: mass in grams = −5,781 + 49.7 × flipper length in mm. A "
    'friend says: "So a penguin gains 50 g whenever its flipper grows by 1 mm. But the model must '
    'be broken, because a mass cannot be negative." What does each number really say?',
    model_answer="Of two penguins whose flippers differ by 1 mm, the one with the longer flipper "
    "is about 50 g heavier, on average. That compares different birds, from three species: nobody "
    "watched a bird grow. The intercept is the prediction for a flipper of 0 mm, but every "
    "flipper here is longer than 170 mm. It only sets the height of the line where the birds "
    "are, so its negative value is no fault.",
    points=[
        "Gives the slope with its units: about 50 grams for each millimetre.",
        'Says "on average", or that single birds differ from the line.',
        "Compares different birds, and does not describe one bird growing.",
        "Says that the intercept is for a flipper of 0 mm, far outside the data.",
    ],
)

lesson.exercise(
    "chatbot",
    section="Real data: weighing a penguin with a ruler",
    why="The arithmetic was right, but the line was made to predict mass. The museum needs the "
    "line that makes the residuals small in millimetres. Its guess is nearer to the mean flipper "
    "length, because mass tells us only part of what there is to know about a flipper.",
    hints=[
        "What does the museum know, and what does it want to predict? Which is the target of the "
        "chatbot's line?",
        "Fit the line whose target is the unknown value. Then work out intercept + slope × 5500.",
    ],
    choices={
        "A": "Those are the coefficients in `forward.params`. A negative intercept is no fault, "
        "since no flipper is near 0 mm. Look at what the line is then used for.",
        "B": "Both statements are true of a least-squares line with an intercept. But notice "
        "*what* this line is best at predicting.",
        "C": "Look at the plot of the penguins: many are near 5,500 g. That step is sound.",
    },
    mistakes=[
        Mistake(
            "line rearranged",
            "(5500 - forward.params.iloc[0]) / forward.params.iloc[1]",
            "That is the chatbot's guess again. Fit a new line, with flipper length as its target.",
        ),
        Mistake(
            "intercept left out",
            'from_mass.params["body_mass_g"] * 5500',
            "That is the slope times the mass. A prediction has one more part.",
        ),
        Mistake(
            "mass put in as a length",
            "forward.params.iloc[0] + forward.params.iloc[1] * 5500",
            "That is the mass predicted for a flipper of 5,500 mm. Which column is the target now?",
        ),
    ],
    # A curve, a line for the Gentoos, or the mean of birds of about that mass is a sound guess too.
    within=1.5,
    also=['"D", np.polyval(np.polyfit(penguins.body_mass_g, penguins.flipper_length_mm, 1), 5500)'],
)


def _slope_with_the_fare_mended(rides):
    fares = rides["fare_eur"]
    return np.polyfit(rides["distance_km"], fares.where(fares < 100, fares / 10), 1)[0]


lesson.exercise(
    "taxi",
    section="Why squares?",
    why="**The truth:** the fares were made as 4 euros, plus 1.60 for each kilometre, plus "
    "random errors. Then one fare had its decimal point typed in the wrong place. That single row "
    "doubles the least-squares slope, and only a look at the data shows it. In real work, check "
    "the receipt and report what you changed. Never remove a point only because it fits badly.",
    hints=[
        "What should you do before you trust any fit?",
        'Try `plt.scatter(rides["distance_km"], rides["fare_eur"])`. Could every fare be real?',
        "Keep the rows that you believe, with a comparison in square brackets, and fit again.",
    ],
    within=0.02,
    mistakes=[
        Mistake(
            "fitted without looking",
            'np.polyfit(rides["distance_km"], rides["fare_eur"], 1)[0]',
            "That is the least-squares slope for the table as it was typed. Plot the rides. Does "
            "a line with that slope describe most of them?",
        ),
        Mistake(
            "ratio for slope",
            'believable["fare_eur"].sum() / believable["distance_km"].sum()',
            "That is total fare over total distance, which includes the fixed charge for starting "
            "a ride. What does one *extra* kilometre add?",
        ),
        Mistake(
            "ratio for slope, on every row",
            'rides["fare_eur"].sum() / rides["distance_km"].sum()',
            "That divides all the fares by all the kilometres. Plot the rides first. Would a ride "
            "of almost no distance be free?",
        ),
        Mistake(
            "x and y swapped",
            'np.polyfit(believable["fare_eur"], believable["distance_km"], 1)[0]',
            "You chose the rows well, but that slope is in kilometres per euro. The target goes "
            "on the left of the `~`.",
        ),
        Mistake(
            "mean of the ratios",
            '(rides["fare_eur"] / rides["distance_km"]).mean()',
            "That is the mean of each fare divided by its distance. Plot the rides first. Would a"
            " ride of almost no distance be free?",
        ),
    ],
    variants=[
        _slope_with_the_fare_mended,
        'smf.quantreg("fare_eur ~ distance_km", rides).fit().params["distance_km"]',
    ],
    also=['believable.cov().at["distance_km", "fare_eur"] / believable["distance_km"].var()'],
)
