"""Brain age. Every message is true of the published table and of its stand-in."""

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "all_regions",
    "You give the model all 68 volumes, and fit it to the same 70 people. How will it do on the "
    "other rows?",
    Option(
        "Better than one region, since it knows all that one region knew",
        "It has more information, but must estimate 69 coefficients from 70 people. That leaves "
        "almost nothing with which to tell a pattern from an accident.",
    ),
    Option(
        "About as well as guessing the mean",
        "That is what a model does when it learns nothing. This one learns a great deal that is "
        "false, and applies it with confidence.",
    ),
    Option(
        "Far worse than guessing the mean",
        "With nearly as many coefficients as people, least squares matches the pilot by using huge "
        "weights that cancel. For anyone else, they do not cancel.",
        right=True,
    ),
)

lesson.question(
    "young_brain",
    "An honestly tested model says that a 75-year-old's brain looks 63. What may you tell her?",
    Option(
        "Her brain has aged 12 years less than is usual",
        "That assumes that the usual prediction for a 75-year-old is 75. An imperfect model "
        "predicts closer to the mean age, so the usual prediction is well below that.",
    ),
    Option(
        "Not much: most old people are guessed too young",
        "When the evidence is weak, the best guess stays near the mean. So old people are guessed "
        "too young and young people too old, whatever their health.",
        right=True,
    ),
    Option(
        "The model is overfitted, and needs a stronger penalty",
        "A stronger penalty pulls every prediction further towards the mean, which would make her "
        "look younger still.",
    ),
)

lesson.exercise(
    "region",
    accept="isinstance(answer, str) and answer in volumes",
    why="The next check will follow your choice. Come back and try another whenever you like.",
    hints=[
        "Display `volumes` to see the 68 names.",
        "Give one whole name, in quotes and not in a list. It starts with `lh_` or `rh_` and ends "
        "with `_volume`.",
    ],
    mistakes=[
        Mistake(
            "not a volume",
            '"Age"',
            "`Age` is the target and `ID` is a label. Choose one of the names in `volumes`.",
            when='answer in ("Age", "ID")',
        ),
        Mistake(
            "part of a name",
            '"insula"',
            "Give the column's whole name, with its side in front and `_volume` behind.",
            when="answer not in volumes and any(answer in name for name in volumes)",
        ),
        Mistake(
            "column for name",
            "pilot[region]",
            "Give just one name, in quotes, with no list or column round it.",
            when="isinstance(answer, list | pd.Series | pd.DataFrame)",
        ),
        Mistake(
            "no such region",
            '"lh_hippocampus_volume"',
            "The table has no column of that name. Display `volumes`, and copy a name from it.",
            when="isinstance(answer, str) and answer not in volumes",
        ),
    ],
    also=['"lh_entorhinal_volume"', "volumes[-1]"],
)


def _one_region_another_way(pilot, region, rest):
    b = np.polyfit(pilot[region] / 1000, pilot["Age"], 1)
    return [b[0], cl.metrics(rest["Age"], np.polyval(b, rest[region] / 1000))["rmse"]]


def _fitted_to_all_rows(smf, region, scans, rmse, rest):
    seen = smf.ols(f"Age ~ {region}", data=scans).fit()
    return [1000 * seen.params[region], rmse(rest["Age"], seen.predict(rest))]


def _fitted_to_the_test_rows(smf, region, rest, rmse):
    seen = smf.ols(f"Age ~ {region}", data=rest).fit()
    return [1000 * seen.params[region], rmse(rest["Age"], seen.predict(rest))]


lesson.exercise(
    "one_region",
    given={"region": "brain_age.region"},
    why="Set that error beside the baseline's. The best single regions save two or three years, "
    "and the worst save nothing.",
    hints=[
        'Fit to `pilot`, with `Age` as the target. `f"Age ~ {region}"` builds the formula.',
        "The fitted slope is in years per mm³, so multiply it by 1,000. For the error, compare "
        '`.predict(rest)` with `rest["Age"]`.',
    ],
    mistakes=[
        Mistake(
            "slope per mm³",
            "[line.params[region], slope_and_error[1]]",
            "The error is right, but that slope is for one mm³. How many years go with 1,000?",
        ),
        Mistake(
            "slope divided by 1,000",
            "[line.params[region] / 1000, slope_and_error[1]]",
            "The error is right, but you divided the slope. A difference of 1,000 mm³ goes with "
            "more years than a difference of one.",
        ),
        Mistake(
            "scored on training rows",
            "[slope_and_error[0], np.sqrt(np.mean(line.resid**2))]",
            "The slope is right, but that is the error on the pilot's own people. Score on `rest`.",
        ),
        Mistake(
            "fitted to all rows",
            _fitted_to_all_rows,
            "That line was fitted to all of `scans`. The pilot study has only its own 70 rows.",
        ),
        Mistake(
            "fitted to the test rows",
            _fitted_to_the_test_rows,
            "That line was fitted to `rest`, who are meant to be new to it. Fit to `pilot`.",
        ),
    ],
    also=[_one_region_another_way],
)


def _greedy_another_way(smf, volumes, pilot, rest):
    fit = smf.ols("Age ~ " + " + ".join(volumes), pilot).fit()
    return [np.sqrt(fit.ssr / 70), cl.metrics(rest["Age"], fit.predict(rest))["rmse"]]


def _refitted_to_the_test_rows(LinearRegression, rest, volumes, both_errors, rmse):
    again = LinearRegression().fit(rest[volumes], rest["Age"])
    return [both_errors[0], rmse(rest["Age"], again.predict(rest[volumes]))]


def _fitted_to_all_rows_again(LinearRegression, scans, volumes, rmse, pilot, rest):
    seen = LinearRegression().fit(scans[volumes], scans["Age"])
    return [rmse(rows["Age"], seen.predict(rows[volumes])) for rows in (pilot, rest)]


def _id_as_a_feature(LinearRegression, pilot, rmse, rest):
    with_id = LinearRegression().fit(pilot.drop(columns="Age"), pilot["Age"])
    return [rmse(r["Age"], with_id.predict(r.drop(columns="Age"))) for r in (pilot, rest)]


lesson.exercise(
    "greedy",
    why="About a year for the people it has seen, and far more than the baseline's error for the "
    "rest. Look at the predictions themselves: some of those people have negative ages.",
    hints=[
        "`pilot[volumes]` is the table of 68 features, ready for `LinearRegression`.",
        "Fit once, to `pilot`. Predict twice, for `pilot[volumes]` and for `rest[volumes]`.",
    ],
    mistakes=[
        Mistake(
            "refitted to the test rows",
            _refitted_to_the_test_rows,
            "The second number comes from a new fit to `rest`, so it is another training error. "
            "Use the pilot's model for both.",
        ),
        Mistake(
            "fitted to all rows",
            _fitted_to_all_rows_again,
            "That model was fitted to all of `scans`, so neither set of rows is new to it. Fit to "
            "`pilot` alone.",
        ),
        Mistake(
            "R² for RMSE",
            '[everything.score(rows[volumes], rows["Age"]) for rows in (pilot, rest)]',
            "`.score` gives R². This asks for errors in years.",
        ),
        Mistake(
            "ID as a feature",
            _id_as_a_feature,
            "A training error of zero means that an extra column got in, most likely `ID`. "
            "Use only the columns in `volumes`.",
            when="len(answer) == 2 and 0 <= min(answer) < 1e-6 < max(answer)",
        ),
        Mistake(
            "MSE for RMSE",
            "np.square(both_errors)",
            "Those are in squared years. One step is missing.",
        ),
    ],
    within=0.05,
    also=[_greedy_another_way],
)


def _noise_another_way(noise, pilot, rest):
    design = noise.assign(one=1.0)
    b = np.linalg.lstsq(design.loc[pilot.index], pilot["Age"])[0]
    return [cl.metrics(rows["Age"], design.loc[rows.index] @ b)["r2"] for rows in (pilot, rest)]


def _squared_correlation_for_r2(nonsense, noise, rest, noise_r2):
    guesses = nonsense.predict(noise.loc[rest.index])
    return [noise_r2[0], np.corrcoef(rest["Age"], guesses)[0, 1] ** 2]


def _refitted_to_the_test_rows_again(LinearRegression, noise, rest, noise_r2):
    again = LinearRegression().fit(noise.loc[rest.index], rest["Age"])
    return [noise_r2[0], again.score(noise.loc[rest.index], rest["Age"])]


def _observed_and_predicted_swapped(nonsense, noise, pilot, rest):
    guesses = pd.Series(nonsense.predict(noise))
    return [cl.metrics(guesses[rows.index], rows["Age"])["r2"] for rows in (pilot, rest)]


lesson.exercise(
    "noise",
    why="Random numbers fit the pilot about as well as brains did. The negative R² says that on "
    "the other rows they do far worse than guessing the mean.",
    hints=[
        "Fit once. The other rows of noise are `noise.loc[rest.index]`.",
        "A fitted scikit-learn model's `.score(features, target)` is R². So is the `r2` of "
        "`cl.metrics`.",
    ],
    mistakes=[
        Mistake(
            "squared correlation for R²",
            _squared_correlation_for_r2,
            "The second number is a squared correlation, which cannot see how wild the guesses "
            "are. Lesson 02's R² is 1 − SSE/SST, and may be negative.",
        ),
        Mistake(
            "refitted to the test rows",
            _refitted_to_the_test_rows_again,
            "The second number comes from a fresh fit to `rest`. Score the pilot's model there.",
        ),
        Mistake(
            "RMSE for R²",
            '[rmse(r["Age"], nonsense.predict(noise.loc[r.index])) for r in (pilot, rest)]',
            "Those are errors in years. This time we want R², which papers often report.",
        ),
        Mistake(
            "observed and predicted swapped",
            _observed_and_predicted_swapped,
            "Observed and predicted are the wrong way round, which matters for R². The real ages "
            "go first.",
        ),
    ],
    also=[_noise_another_way],
)


def _repeats_another_way(scans, rest, pilot):
    again = scans.loc[scans.duplicated("ID"), "ID"]
    return [scans["ID"].nunique(), again.nunique(), len(rest.merge(pilot, on="ID"))]


lesson.exercise(
    "repeats",
    why="Those rows of `rest` were not new to the model at all. It got them right from memory, so "
    "even its very large test error was too low.",
    hints=[
        'Try `scans["ID"].value_counts()`.',
        'For the last number, `rest["ID"].isin(pilot["ID"])` is true or false for each row.',
    ],
    mistakes=[
        Mistake(
            "only exact copies dropped",
            "[len(scans.drop_duplicates()), *head_count[1:]]",
            "You counted distinct *rows*. Some people appear with two different ages, so their "
            "rows are not exact copies. Count by `ID`.",
        ),
        Mistake(
            "spare rows for people",
            '[head_count[0], scans["ID"].duplicated().sum(), head_count[2]]',
            "The middle number counts the spare rows. How many different people do they belong to?",
        ),
        Mistake(
            "people for rows",
            '[*head_count[:2], pilot["ID"].isin(rest["ID"]).sum()]',
            "The last number counts people in the pilot who turn up again. Count their rows in "
            "`rest`.",
        ),
        Mistake(
            "repeated rows for people",
            '[head_count[0], scans["ID"].duplicated(keep=False).sum(), head_count[2]]',
            "The middle number counts every row of the repeated people. Count each person once.",
        ),
    ],
    also=[_repeats_another_way],
)

lesson.exercise(
    "folds",
    accept="isinstance(answer, int | np.integer) and 4 <= answer <= 10",
    why="Keep these folds for every model from here on, so that a difference in score comes from "
    "the model and not from the split.",
    hints=[
        "More folds train each model on more people, and take longer. Five and ten are customary.",
        "Give a whole number from 4 to 10, not the `KFold` itself.",
    ],
    mistakes=[
        Mistake(
            "too few folds",
            "2",
            "With so few folds, each model goes without a third or more of the people, and the "
            "score is too pessimistic. Choose from 4 to 10.",
            when="answer in (2, 3)",
        ),
        Mistake(
            "too many folds",
            "len(people)",
            "That is sound, but slow for what it adds. Choose from 4 to 10.",
            when="10 < answer <= len(people)",
        ),
        Mistake(
            "not a whole number",
            "KFold(5)",
            "Give just the number of folds, with no quotes, decimal point or `KFold` round it.",
            when="not isinstance(answer, int | np.integer)",
        ),
    ],
    also=["4", "np.int64(10)"],
)

_FOLDS = {"fold_count": "brain_age.folds"}


def _is_baseline_not_cross_validated(answer, y, honest_errors):
    return np.isclose(answer[0], [y.std(), y.std(ddof=0)], rtol=1e-9, atol=0).any() and np.isclose(
        answer[1], honest_errors[1]
    )


lesson.exercise(
    "honest",
    given=_FOLDS,
    why="The same 68 features that were a disaster with 70 people now take about a quarter off "
    "the baseline's error. The difference is the number of training people.",
    hints=[
        "Build the folds with `KFold(fold_count, shuffle=True, random_state=0)`. The baseline is "
        "`DummyRegressor()`.",
        'Use `cross_val_score` on `X` and `y` with `scoring="neg_root_mean_squared_error"`. Take '
        "the mean, and undo the minus sign.",
    ],
    mistakes=[
        Mistake(
            "scored on training rows",
            "[y.std(ddof=0), rmse(y, LinearRegression().fit(X, y).predict(X))]",
            "Those are errors on the people who were fitted. Cross-validate both models.",
        ),
        Mistake(
            "repeated people left in",
            "[cv_error(model, folds, scans) for model in (DummyRegressor(), LinearRegression())]",
            "You used `scans`, so some people were on both sides of a split. Use `X` and `y`, "
            "which have one row a person.",
        ),
        Mistake(
            "folds not shuffled",
            "[cv_error(model, fold_count) for model in (DummyRegressor(), LinearRegression())]",
            "A bare number for `cv` cuts the table in its stored order, which need not be random. "
            "Pass the shuffled `KFold`.",
        ),
        Mistake(
            "R² for RMSE",
            '[-cv_error(m, folds, measure="r2") for m in (DummyRegressor(), LinearRegression())]',
            "Those are values of R², which `cross_val_score` gives unless you set `scoring`.",
        ),
        Mistake(
            "the pilot's baseline",
            '[rmse(rest["Age"], np.full(len(rest), pilot["Age"].mean())), honest_errors[1]]',
            "The second number is right, but the first is the pilot study's baseline. Score "
            "guessing the mean on the same folds as least squares.",
        ),
        Mistake(
            "baseline not cross-validated",
            "[y.std(ddof=0), honest_errors[1]]",
            "The first number is the standard deviation of everyone's ages. That is close, as one "
            "mean can hardly overfit, but score the baseline on your folds too.",
            when=_is_baseline_not_cross_validated,
        ),
    ],
    variants=["[pooled_error(model, folds) for model in (DummyRegressor(), LinearRegression())]"],
    also=["[by_hand(1e15, fold_count), by_hand(0, fold_count)]"],
)

lesson.exercise(
    "penalty",
    given=_FOLDS,
    accept="np.ndim(answer) == 0 and answer > 0 and gain(answer, fold_count) >= 0.1",
    why="That beats least squares on your folds. A wide range of values would: what matters about "
    "α is its order of magnitude.",
    hints=[
        "Try values ten times apart, from 1 to 10,000, and cross-validate each on your folds.",
        "The model is `make_pipeline(StandardScaler(), Ridge(alpha=...))`. Give the value of α, "
        "as a plain number.",
    ],
    mistakes=[
        Mistake(
            "not a plain number",
            "Ridge(alpha=100)",
            "Give just the value of α, with no model, list or dictionary round it.",
            when="not isinstance(answer, int | float | np.number | np.ndarray) or np.ndim(answer)",
        ),
        Mistake(
            "penalty too weak",
            "1",
            "That penalty is too light to gain a tenth of a year: the fit is still almost least "
            "squares. Try a much larger one.",
            when="0 <= answer < 50 and gain(answer, fold_count) < 0.1",
        ),
        Mistake(
            "penalty too strong",
            "1e6",
            "That shrinks the real pattern away along with the noise. If it looked good to you, "
            "check that you standardised: raw volumes need a vastly larger α.",
            when="answer > 150 and gain(answer, fold_count) < 0.1",
        ),
    ],
    also=["60", "np.float64(150)"],
)


def _ridge_another_way(scans, volumes, pilot, alpha, strangers, by_hand, fold_count, rmse):
    z = (scans[volumes] - pilot[volumes].mean()) / pilot[volumes].std(ddof=0)
    own = z.loc[pilot.index].to_numpy()
    b = np.linalg.solve(own.T @ own + alpha * np.eye(68), pilot["Age"].to_numpy() @ own)
    guesses = pilot["Age"].mean() + z.loc[strangers.index] @ b
    return [by_hand(alpha, fold_count), rmse(strangers["Age"], guesses)]


def _unscaled_features_penalised(Ridge, alpha, pilot, volumes, cv_error, folds, rmse, strangers):
    raw = Ridge(alpha=alpha).fit(pilot[volumes], pilot["Age"])
    return [cv_error(raw, folds), rmse(strangers["Age"], raw.predict(strangers[volumes]))]


def _fitted_to_all_rows_again_again(scaled_ridge, alpha, X, y, crossed, rmse, strangers, volumes):
    seen = scaled_ridge(alpha).fit(X, y)
    return [crossed, rmse(strangers["Age"], seen.predict(strangers[volumes]))]


def _strangers_counted_twice(rest, pilot, crossed, rmse, chosen, volumes):
    others = rest[~rest["ID"].isin(pilot["ID"])]
    return [crossed, rmse(others["Age"], chosen.predict(others[volumes]))]


def _pilot_dropped_by_row(people, pilot, crossed, rmse, chosen, volumes):
    others = people.drop(pilot.index, errors="ignore")
    return [crossed, rmse(others["Age"], chosen.predict(others[volumes]))]


lesson.exercise(
    "ridge",
    given={**_FOLDS, "alpha": "brain_age.penalty"},
    why="With everyone, ridge gains months. With 70 people it gains decades or more, and turns a "
    "useless model into one that beats the baseline.",
    hints=[
        "The first number is the score that you found while choosing α.",
        'The strangers are `people[~people["ID"].isin(pilot["ID"])]`. Fit the same pipeline to '
        "`pilot`, and score it on them.",
    ],
    mistakes=[
        Mistake(
            "unscaled features penalised",
            _unscaled_features_penalised,
            "You penalised raw volumes. In years per mm³ the coefficients are so tiny that the "
            "penalty barely notices them. Standardise inside a pipeline.",
        ),
        Mistake(
            "repeated people left in",
            '[crossed, rmse(rest["Age"], chosen.predict(rest[volumes]))]',
            "The first number is right. The second is for `rest`, which still holds repeats and "
            "copies of pilot people. Start from `people`, and drop the pilot's IDs.",
        ),
        Mistake(
            "fitted to all rows",
            _fitted_to_all_rows_again_again,
            "The first number is right. For the second, your model had been fitted to everyone, "
            "strangers included. Fit it to `pilot`.",
        ),
        Mistake(
            "strangers counted twice",
            _strangers_counted_twice,
            "The first number is right. For the second you dropped the pilot's people, but "
            "others still have several rows. Start from `people`.",
        ),
        Mistake(
            "pilot dropped by row",
            _pilot_dropped_by_row,
            "The first number is right. For the second you dropped the pilot's *rows*, but some "
            "of its people are in `people` under another row. Drop them by `ID`.",
        ),
        Mistake(
            "pilot left in",
            "[crossed, rmse(y, chosen.predict(X))]",
            "The first number is right. The second is for all of `people`, including those whom "
            "the model was fitted to. Drop the pilot's IDs.",
        ),
        Mistake(
            "minus sign kept",
            "[-crossed, ridge_errors[1]]",
            "An RMSE cannot be negative. scikit-learn negates it so that higher is better: "
            "undo that.",
        ),
    ],
    variants=["[pooled_error(chosen, folds), ridge_errors[1]]"],
    also=[_ridge_another_way],
)

lesson.writing(
    "slope_meaning",
    prompt="You predicted age from the volume of one brain region. Say what your slope means. "
    "Does it tell you how fast that region shrinks?",
    model_answer="Suppose that the slope is −3. Then of two people whose volumes differ by 1,000 "
    "mm³, the one with the larger region is three years younger, on average. That is "
    "not a rate of shrinking: a line that predicts age from volume cannot be "
    "rearranged to predict volume from age. Nor was anyone followed over time, so the "
    "old and the young here are different people, who grew up in different decades.",
    points=[
        "Gives the slope in years per 1,000 mm³, as a comparison between people.",
        "Says that the line cannot be rearranged to give volume per year.",
        "Says that nobody was followed as they aged.",
    ],
)

lesson.writing(
    "colleague",
    prompt="A model with 68 volumes fits 70 people almost perfectly. A colleague says that a fit "
    "so close must have found something about ageing. Reply in two sentences.",
    model_answer="With 69 coefficients for 70 people, least squares can match almost any list of "
    "ages, and random numbers reach a training R² above 0.95 too. So the close fit is "
    "no evidence about brains, for or against; only people whom the model has not "
    "seen can give us that.",
    points=[
        "Compares the number of coefficients with the number of people.",
        "Uses the result for random numbers as evidence.",
        "Says that only a score on new people can show what the model has found.",
    ],
)

lesson.writing(
    "doctor",
    prompt="Write four or five sentences for a doctor who is thinking of using your brain-age "
    "model. Say how well it works, compared with what, how you know, and what it should "
    "not be used for.",
    model_answer="We predicted age from 68 cortical volumes by ridge regression, after reducing "
    "the table to one row a person. In cross-validation, with the scaling and the "
    "penalty chosen inside each round, the RMSE was about 12 years, against 16 to 17 "
    "for guessing the mean age. For about one person in twenty the error is more than "
    "22 years, so the model can usually tell a young adult from an old one, and "
    "little more. "
    "It overestimates the young and underestimates the old, and we have not shown "
    "that its gap says anything about health. It has not been tested on children, on "
    "patients or on scans from other hospitals.",
    points=[
        "Gives the error in years, beside the baseline's.",
        "Says that the score is from people whom the model had not seen, each counted once.",
        "Warns that the brain-age gap depends on age, and is not a diagnosis.",
        "Names people or scans on which the model has not been tested.",
    ],
)
