"""Multiple features."""

from itertools import permutations

import numpy as np
import pandas as pd

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "add_popularity",
    "Popular films get shorter reviews, and higher ratings. You add popularity to the model as a "
    "second feature. What happens to the slope for word count?",
    Option(
        "Nothing: the words and ratings have not changed",
        "The data are the same, but the question is new. The slope now compares reviews of "
        "*equally popular* films. It would stay put if the two features were uncorrelated.",
    ),
    Option(
        "It moves towards zero",
        "Long reviews are disproportionately of obscure films, which are rated lower anyway. "
        "The unadjusted slope included that difference between films. The adjusted one does not.",
        right=True,
    ),
    Option(
        "It gets steeper, as there is less noise to hide it",
        "Less noise makes a slope more precise, not larger. Ask instead which films the long "
        "reviews are about, and how such films are rated.",
    ),
)

lesson.question(
    "junk",
    "You add 200 columns of random numbers to the seven features, and refit on the same 1,000 "
    "reviews. What happens to R²?",
    Option(
        "It falls, because the junk confuses the model",
        "Least squares could give every junk column a weight of zero and keep its old score. So "
        "on the rows that it is fitted to, it can never do worse.",
    ),
    Option(
        "It stays put, because the junk gets weights of zero",
        "The *true* weights are zero. But in a sample each column lines up a little with the "
        "residuals by chance, and least squares takes whatever it can get.",
    ),
    Option(
        "It rises by a good deal",
        "Each column removes about a thousandth of what was left unexplained, by luck alone. Two "
        "hundred of them remove about a fifth.",
        right=True,
    ),
)

lesson.question(
    "two_critics",
    "You predict a film's audience rating from two critics' scores. The critics nearly always "
    "agree. Compared with two unrelated critics, what gets much less precise?",
    Option(
        "Each critic's coefficient",
        "The data show what the two scores do together, but hardly how to split the credit. Any "
        "split gives much the same prediction for a film on which they agree.",
        right=True,
    ),
    Option(
        "The prediction for a typical film",
        "For a typical film the critics agree, so the prediction needs only the *sum* of their "
        "coefficients. That is estimated precisely.",
    ),
    Option(
        "Both, since predictions are made from the coefficients",
        "They are, but the two coefficients err in opposite directions. When one comes out too "
        "high the other is too low, and for a typical film the errors cancel.",
    ),
    Option(
        "Neither: least squares adjusts for the overlap",
        "It does adjust, and is right on average. But adjusting uses only the part of each score "
        "that the other cannot predict, and very little of that is left.",
    ),
)

lesson.question(
    "within_species",
    "Across all these penguins, longer bills are shallower. What does that tell you about the "
    "slope within a single species?",
    Option(
        "It is negative too, and about as steep",
        "That would follow if the species were alike in their bills. If they differ, the overall "
        "line also compares one species with another.",
    ),
    Option(
        "It is negative in at least one species",
        "That sounds safe, but the overall slope is not an average of the slopes within. It also "
        "depends on where the groups sit, and can have a sign that none of them has.",
    ),
    Option(
        "Nothing, not even its sign",
        "Species may be a confounder, and you have seen a confounder reverse a slope. "
        "The only way to know is to look.",
        right=True,
    ),
)


def _same_length_another_way(reviews):
    spread = reviews[["children_in_home", "word_count", "rating"]].cov().to_numpy()
    return np.linalg.solve(spread[:2, :2], spread[:2, 2])[0]


def _popularity_kept_in(smf, reviews):
    return (
        smf.ols("rating ~ children_in_home + word_count + total_reviews", reviews)
        .fit()
        .params["children_in_home"]
    )


lesson.exercise(
    "same_length",
    why="That is the difference per child *between reviews of the same length*. It is only a "
    "little below the unadjusted slope, because children and length are barely correlated.",
    hints=[
        '"Of the same length" means that `word_count` must be in the model too.',
        "Put both features on the right of the `~`, joined by `+`, and pick one coefficient out "
        "of `.params` by name.",
    ],
    mistakes=[
        Mistake(
            "unadjusted slope for adjusted",
            'smf.ols("rating ~ children_in_home", reviews).fit().params["children_in_home"]',
            "That is the unadjusted slope, which compares reviews of any length. What must be in "
            "the formula to hold length fixed?",
        ),
        Mistake(
            "the other coefficient",
            'family_model.params["word_count"]',
            "The model is right, but that is the difference per *word*, with children held fixed. "
            "You want it the other way round.",
        ),
        Mistake(
            "film's length for review's",
            'smf.ols("rating ~ children_in_home + length_minutes", reviews).fit().params.iloc[1]',
            "That holds the length of the *film* fixed. The length of the review is `word_count`.",
        ),
        Mistake(
            "every coefficient",
            "family_model.params",
            "The model is right, and those are all its coefficients. Pick out one by name.",
        ),
        Mistake(
            "popularity kept in",
            _popularity_kept_in,
            "That holds popularity fixed as well. Adjust for `word_count` and nothing else.",
        ),
    ],
    also=[_same_length_another_way],
)


def _partial_correlation_another_way(smf, reviews):
    both = smf.ols("rating ~ word_count + total_reviews", reviews).fit()
    return both.tvalues["total_reviews"] / np.sqrt(both.tvalues["total_reviews"] ** 2 + 997)


def _the_lesson_residuals(smf, reviews):
    pair = [
        smf.ols(f"{name} ~ total_reviews", reviews).fit().resid for name in ("rating", "word_count")
    ]
    return pair[0].corr(pair[1])


lesson.exercise(
    "partial_correlation",
    why="It is smaller than the plain correlation in the first table, but far from zero. Part of "
    "that plain correlation arises because popular films get shorter reviews.",
    hints=[
        "This time it is `word_count` that is taken out, so it goes on the right of both formulas.",
        "Keep `.resid` from each of the two fits. `a.corr(b)` correlates two columns.",
    ],
    mistakes=[
        Mistake(
            "nothing taken out",
            'reviews["rating"].corr(reviews["total_reviews"])',
            "That is the plain correlation. First replace each column by its residuals from a "
            "line on `word_count`.",
        ),
        Mistake(
            "taken out of the target only",
            'stars_left.corr(reviews["total_reviews"])',
            "You took word count out of the rating, but popularity still contains it. Take it out "
            "of both.",
        ),
        Mistake(
            "taken out of the feature only",
            'reviews["rating"].corr(popularity_left)',
            "You took word count out of popularity, but the rating still contains it. Take it out "
            "of both.",
        ),
        Mistake(
            "whole table",
            "np.corrcoef(stars_left, popularity_left)",
            "Those are the right residuals. `np.corrcoef` gives a table, with each column against "
            "each: pick the entry for one against the other.",
        ),
        Mistake(
            "slope for correlation",
            "stars_left.cov(popularity_left) / popularity_left.var()",
            "Those are the right residuals, and that is their slope: popularity's adjusted "
            "coefficient. The exercise asks for their correlation.",
        ),
        Mistake(
            "the lesson's residuals",
            _the_lesson_residuals,
            "That is rating against word count, with popularity taken out. Swap the roles of the "
            "two features.",
        ),
    ],
    also=[_partial_correlation_another_way],
)


def _one_feature_only(smf, reviews, obscure):
    return (
        smf.ols("rating ~ word_count", reviews).fit().get_prediction(obscure).conf_int(obs=True)[0]
    )


def _years_swapped(obscure, model):
    swapped = obscure.assign(review_year=1999, release_year=2020)
    return model.get_prediction(swapped).conf_int(obs=True)[0]


def _the_lesson_case(features, model):
    case = pd.DataFrame([[20, 8000, 135, 2, 49, 2016, 2009]], columns=features)
    return model.get_prediction(case).conf_int(obs=True)[0]


def _values_in_the_sentence_order(features, model):
    jumbled = pd.DataFrame([[60, 0, 25, 2020, 95, 1999, 800]], columns=features)
    return model.get_prediction(jumbled).conf_int(obs=True)[0]


def _values_in_any_wrong_order(answer, features, model, obscure):
    """Whether the answer is off the scale, and is the interval for some shuffle of the values."""
    if np.size(answer) != 2 or np.abs(np.ravel(answer)).max() <= 6:
        return False
    shuffles = pd.DataFrame(permutations(obscure[features].iloc[0]), columns=features)
    intervals = model.get_prediction(shuffles).conf_int(obs=True)
    return np.isclose(intervals, np.ravel(answer), rtol=0, atol=0.005).all(axis=1).any()


lesson.exercise(
    "one_review",
    why="Six more features have moved the interval a long way down, but made it only about a "
    "tenth narrower than word count alone would. Most of what makes a rating is still unexplained. "
    "The lower end is just under 1 star, because the normal curve ignores the scale's limits.",
    hints=[
        "Make a one-row table like `case`, under a new name, with all seven columns.",
        "As in lesson 04, use `model.get_prediction(...).summary_frame()`. Is this about one "
        "review, or about an average?",
    ],
    mistakes=[
        Mistake(
            "mean's interval for a new case",
            "forecast.conf_int()[0]",
            "That is the interval for the *average* of all such reviews. Which columns allow for "
            "one reviewer's own scatter?",
        ),
        Mistake(
            "one feature only",
            _one_feature_only,
            "That comes from the model with word count alone. Use `model`, which has all seven.",
        ),
        Mistake(
            "level for alpha",
            "forecast.conf_int(obs=True, alpha=0.95)[0]",
            "That is a 5% interval. `alpha` is the share that it may miss.",
        ),
        Mistake(
            "90% for 95%",
            "forecast.conf_int(obs=True, alpha=0.1)[0]",
            "That is a 90% interval. `alpha` is the share that it may miss, on both sides in all.",
        ),
        Mistake(
            "one residual standard error",
            "forecast.predicted_mean[0] + np.sqrt(model.scale) * np.array([-1, 1])",
            "The centre is right, but one residual standard error on each side holds only about "
            "two thirds of reviews.",
        ),
        Mistake(
            "years swapped",
            _years_swapped,
            "The two years have changed places, so the review comes before the film. Display your "
            "table, and check each value against its column.",
        ),
        Mistake(
            "no interval",
            "forecast.predicted_mean[0]",
            "That is the right prediction. Now put a range round it.",
        ),
        Mistake(
            "the lesson's case",
            _the_lesson_case,
            "That is the interval for the lesson's `case`. Make a table for this review, and pass "
            "that.",
        ),
        Mistake(
            "values in the sentence's order",
            _values_in_the_sentence_order,
            "That is far off the scale of 1 to 5 stars, so some values may be in the wrong "
            "columns. Display your table, and check each against its name.",
            when=_values_in_any_wrong_order,
        ),
    ],
    also=['cl.predict(model, obscure)[["obs_low", "obs_high"]]'],
    # No rating is below 1 star, so an interval cut off there holds just as many.
    # With 1,000 rows, the prediction ± 2s is nearly the same interval.
    variants=[
        "np.clip(obscure_range, 1, 5)",
        "forecast.predicted_mean[0] + np.sqrt(model.scale) * np.array([-2, 2])",
        "forecast.predicted_mean[0] + np.sqrt(model.scale) * np.array([-1.96, 1.96])",
    ],
)

lesson.exercise(
    "lstsq",
    why="Three columns in, three coefficients out, in the same order. To numpy the intercept is "
    "nothing special: it is the weight on a column that happens to be all ones.",
    hints=[
        "There is one coefficient for each column of the matrix. How many columns do you need?",
        "`np.column_stack` joins columns side by side. `lstsq` returns several things, of which "
        "the first is the coefficients.",
    ],
    mistakes=[
        Mistake(
            "column of ones forgotten",
            'np.linalg.lstsq(two_columns, reviews["rating"])[0]',
            "There are only two coefficients, and both are distorted, because this fit has no "
            "intercept. `smf.ols` adds a column for it unasked; numpy does not.",
        ),
        Mistake(
            "all that lstsq returns",
            'np.array(np.linalg.lstsq(design, reviews["rating"]), dtype=object)',
            "That is all four things that `lstsq` returns. The coefficients are the first.",
            when="len(answer) == 4 and np.ndim(answer[0]) == 1",
        ),
        Mistake(
            "ones last",
            "np.roll(three_coefficients, -1)",
            "The fit is right, but the intercept has come last. Coefficients come in the order of "
            "the columns.",
        ),
        Mistake(
            "features swapped",
            "three_coefficients[[0, 2, 1]]",
            "The fit is right, but the two features have changed places. Put `word_count` first.",
        ),
        Mistake(
            "all seven",
            "model.params.to_numpy()",
            "That is the seven-feature fit. Build a new matrix, from just the two features.",
        ),
    ],
    also=['smf.ols("rating ~ word_count + length_minutes", reviews).fit().params'],
)


def _largest_step_another_way(reviews, features, smf, model, rivals):
    scaled = reviews[features] / reviews[features].std()
    fit = smf.ols(model.model.formula, scaled.assign(rating=reviews["rating"])).fit()
    return fit.params[rivals].abs().idxmax()


lesson.exercise(
    "largest_step",
    why="It has the *smallest* raw coefficient of the three. Children win on raw coefficients, "
    "word count on plain correlations and film length on this measure, so say which you mean.",
    hints=[
        "A coefficient is the change in stars for one unit. What is the change for one standard "
        "deviation?",
        "Multiply each of the three entries of `model.params` by its column's `.std()`, and "
        "compare their sizes, ignoring the signs.",
    ],
    mistakes=[
        Mistake(
            "raw coefficients ranked as importance",
            "model.params[rivals].abs().idxmax()",
            "That feature has the largest *raw* coefficient, but one child is a much bigger step "
            "than one word or one minute. Compare a step of one standard deviation in each.",
        ),
        Mistake(
            "unadjusted slope for adjusted",
            'reviews[rivals].corrwith(reviews["rating"]).abs().idxmax()',
            "That feature would win if each were fitted alone, with popularity left out. "
            "Use the coefficients in `model`, times the standard deviations.",
        ),
        Mistake(
            "not one of the three",
            "(model.params[features] * reviews[features].std()).abs().idxmax()",
            "That one wins among all seven. Compare only the three that the exercise names.",
        ),
    ],
    also=[_largest_step_another_way],
)

lesson.exercise(
    "inflation",
    why="Its square root is over 40: the standard error is that many times what it would be if "
    "GNP were unrelated to the other five, with the same residual spread. Hardly any of GNP's "
    "variation is its own.",
    hints=[
        "The VIF is about the features alone. `employed` plays no part in it.",
        "Fit a model with `gnp` on the left and the other five features on the right. Put its "
        "`.rsquared`, unrounded, into the formula.",
    ],
    mistakes=[
        Mistake(
            "R² for the inflation",
            "overlap",
            "That is how much of GNP the other features explain. One more step turns it into the "
            "factor by which the variance is multiplied.",
        ),
        Mistake(
            "the target's R²",
            '1 / (1 - smf.ols(f"employed ~ gnp + {others}", longley).fit().rsquared)',
            "You used the R² for predicting `employed`. The VIF asks how well the other features "
            "predict *this feature*.",
        ),
        Mistake(
            "target among the features",
            '1 / (1 - smf.ols(f"gnp ~ employed + {others}", longley).fit().rsquared)',
            "`employed` is on the right of your formula. It is the target, so leave it out.",
        ),
        Mistake(
            "root of the inflation",
            "np.sqrt(gnp_vif)",
            "That is the factor for the standard error. The VIF is the one for the variance.",
        ),
        Mistake(
            "adjusted R²",
            '1 / (1 - smf.ols(f"gnp ~ {others}", longley).fit().rsquared_adj)',
            "The model is right, but the formula takes the plain R², not the adjusted one.",
        ),
        Mistake(
            "R² rounded",
            "1 / (1 - round(overlap, 3))",
            "The method is right, but R² was rounded. So near to 1, its last digits decide the "
            "answer: put `.rsquared` straight into the formula.",
            when="any(abs(answer * (1 - round(overlap, d)) - 1) < 0.001 for d in (3, 4))",
        ),
        Mistake(
            "the target's R² from gnp alone",
            '1 / (1 - smf.ols("employed ~ gnp", longley).fit().rsquared)',
            "That R² is for predicting `employed` from `gnp`. The VIF needs `gnp` on the left, "
            "and the other five features on the right.",
        ),
    ],
    also=['np.linalg.inv(longley[["gnp", *others.split(" + ")]].corr())[0, 0]'],
)


def _mass_slopes_another_way(penguins):
    pair = penguins[["bill_length_mm", "body_mass_g"]]
    within = pair - pair.groupby(penguins["species"], observed=True).transform("mean")
    return [np.polyfit(*table.to_numpy().T, 1)[0] for table in (pair, within)]


def _gentoos_not_marked(mass_slopes, smf, birds):
    return [
        mass_slopes[0],
        smf.ols("body_mass_g ~ bill_length_mm + chinstrap", birds).fit().params["bill_length_mm"],
    ]


def _chinstraps_not_marked(mass_slopes, smf, birds):
    return [
        mass_slopes[0],
        smf.ols("body_mass_g ~ bill_length_mm + gentoo", birds).fit().params["bill_length_mm"],
    ]


def _species_numbered(birds, mass_slopes, smf):
    numbered = birds.assign(code=birds.chinstrap + 2 * birds.gentoo)
    return [
        mass_slopes[0],
        smf.ols("body_mass_g ~ bill_length_mm + code", numbered).fit().params["bill_length_mm"],
    ]


def _the_lesson_columns(smf, birds):
    return [
        smf.ols(f"bill_depth_mm ~ bill_length_mm{more}", birds).fit().params["bill_length_mm"]
        for more in ("", " + gentoo + chinstrap")
    ]


def _too_many_rows_dropped(smf, birds):
    return [
        smf.ols(f"body_mass_g ~ bill_length_mm{more}", birds.dropna())
        .fit()
        .params["bill_length_mm"]
        for more in ("", " + gentoo + chinstrap")
    ]


lesson.exercise(
    "mass_slopes",
    why="Hardly a change, because two pulls nearly cancel. Gentoos are long-billed and heavy, "
    "which steepens the unadjusted slope. Chinstraps are long-billed and light, which flattens it. "
    "Drop either column and see: adjusting for part of a confounder can be worse than ignoring it.",
    hints=[
        '`(penguins["species"] == "Gentoo").astype(int)` is 1 for Gentoos and 0 for the rest. '
        "Store it as a new column, and make another for Chinstraps.",
        "Fit `body_mass_g ~ bill_length_mm`, then the same with your two columns added. Take the "
        "coefficient of `bill_length_mm` from each.",
    ],
    mistakes=[
        Mistake(
            "unadjusted slope for adjusted",
            "[mass_slopes[0], mass_slopes[0]]",
            "Both of those are the unadjusted slope. Making the two columns is not enough: they "
            "must go in the second formula.",
        ),
        Mistake(
            "Gentoos not marked",
            _gentoos_not_marked,
            "That second model still treats Adelies and Gentoos as one species. It needs both of "
            "your columns.",
        ),
        Mistake(
            "Chinstraps not marked",
            _chinstraps_not_marked,
            "That second model still treats Adelies and Chinstraps as one species, though their "
            "bills differ. It needs both of your columns.",
        ),
        Mistake(
            "species numbered",
            _species_numbered,
            "One column of 0, 1 and 2 forces Chinstraps to lie halfway between the other two. Use "
            "two separate columns of 0 and 1.",
        ),
        Mistake(
            "the lesson's columns",
            _the_lesson_columns,
            "Those are the slopes of bill depth on bill length. Here the target is `body_mass_g`.",
        ),
        Mistake(
            "too many rows dropped",
            _too_many_rows_dropped,
            "Those slopes come from fewer birds: a bare `.dropna()` also drops any whose sex is "
            "unknown. Use `penguins` as the lesson made it.",
        ),
    ],
    also=[_mass_slopes_another_way],
)


def _depth_after_flipper(smf, penguins):
    fit = smf.ols("body_mass_g ~ bill_depth_mm + flipper_length_mm", penguins).fit()
    return fit.params["bill_depth_mm"]


lesson.exercise(
    "chatbot",
    section="Seven features",
    why="Alone, bill depth says a good deal about mass: deeper bills go with *lighter* birds, and "
    "the correlation is nearly −0.5. The chatbot's p-value asked something else: whether depth "
    "adds anything once you know the flipper.",
    hints=[
        "For each sentence, ask which features the reader is supposed to know. Are they the "
        "features in the model?",
        "One sentence is about using a single measurement. Fit the model that has only that one.",
    ],
    choices={
        "A": "That is what R² means, and it belongs to the two features together. Look for a "
        "sentence that needs a different model.",
        "B": "That reads an adjusted slope correctly: it says what is held fixed, and claims no "
        "cause. Which sentence forgets that something is held fixed?",
        "D": "That caution is right, since nobody changed any bird's flipper. Look for a sentence "
        "that claims more than the model shows.",
    },
    mistakes=[
        Mistake(
            "adjusted slope for unadjusted",
            _depth_after_flipper,
            "That slope compares birds with the same flipper length. The team in that sentence "
            "has not measured the flipper.",
        ),
        Mistake(
            "bill length for depth",
            'smf.ols("body_mass_g ~ bill_length_mm", penguins).fit().params.iloc[1]',
            "That is the slope for the bill's *length*. The sentence is about its depth.",
        ),
        Mistake(
            "species held fixed",
            'smf.ols("body_mass_g ~ bill_depth_mm + species", penguins).fit().params.iloc[-1]',
            "That is the slope within a species, which is useful if you know the species. The "
            "sentence allows you the bill's depth and nothing else.",
        ),
    ],
    also=['"C", np.polyfit(penguins["bill_depth_mm"], penguins["body_mass_g"], 1)[0]'],
)


def _barley_slope(more):
    return f'smf.ols("harvest_kg ~ fertiliser_kg{more}", fields).fit().params["fertiliser_kg"]'


lesson.exercise(
    "barley",
    section="Adjusted is not the same as causal",
    why="The simulation's true value is 12. Farmers spread more on poor soil, so soil is a "
    "confounder and must be held fixed. Height must not be: fertiliser works by making the plants "
    "grow, so height is a mediator. With real "
    "records, you could not be sure that soil was the only confounder.",
    hints=[
        "Put the columns in order of time. Which could have influenced the farmer's choice, and "
        "which could that choice have influenced?",
        "Compare fields that were alike *before* the fertiliser was spread.",
    ],
    mistakes=[
        Mistake(
            "confounder left out",
            _barley_slope(""),
            "That compares all fields with each other, and says that fertiliser does harm. Which "
            "fields were given the most? Look at how the columns are correlated.",
        ),
        Mistake(
            "mediator held fixed",
            _barley_slope(" + soil_score + height_cm"),
            "That compares fields whose plants reached the same height. If the farmer spreads "
            "more in April, will the height in June stay the same?",
        ),
        Mistake(
            "mediator in place of the confounder",
            _barley_slope(" + height_cm"),
            "You held fixed something that was measured after the fertiliser was spread. What "
            "differed between the fields *before* it?",
        ),
        Mistake(
            "the other coefficient",
            'same_soil.params["soil_score"]',
            "The model is right, but that is the slope for soil. The farmer asked about "
            "fertiliser.",
        ),
    ],
    # A curve for soil, or bands of similar soil, are sound too. The standard error is 1.2.
    within=1.0,
    also=[
        'np.linalg.solve(fields.cov().iloc[:2, :2], fields.cov()["harvest_kg"].iloc[:2])[1]',
    ],
)

lesson.writing(
    "reply",
    prompt='A colleague says that the slope of rating on length "only shows the effect of '
    'popularity". Reply with the unadjusted and adjusted slopes, and say what they cannot show.',
    model_answer="You are partly right. Over all reviews, one that is ten words longer gives 0.42 "
    "fewer stars on average, but among equally popular films it gives only 0.25 fewer (95% "
    "confidence interval 0.18 to 0.32). That is still clearly more than zero, so popularity is not "
    "the whole explanation. It does not show that writing more lowers a rating: long and short "
    "reviews may differ in other ways, or disliking a film may make people write more.",
    points=[
        "You give both slopes, in stars for a stated number of words.",
        "You say that the adjusted slope compares reviews of *equally popular* films.",
        "You use its interval to say that some of the slope remains.",
        "You do not claim a cause, and you give a reason why not.",
    ],
)
