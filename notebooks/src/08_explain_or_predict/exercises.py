"""Explain or predict."""

import numpy as np

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "tiny_p",
    "Salt's p-value is below 10⁻²⁰. For new people, guessing the mean has an RMSE of about "
    "15 mmHg. What will the salt model's be?",
    Option(
        "Close to zero",
        "The p-value says how sure we are that the slope is not zero. It says nothing of how far "
        "people lie from the line, and that is what RMSE measures.",
    ),
    Option(
        "About half as large",
        "Halving the RMSE takes an R² of 0.75. With 20,000 people, an R² below 0.01 is enough "
        "for a p-value as small as this one.",
    ),
    Option(
        "Still about 15",
        "A large study can be certain of a small slope. The people are as scattered round the "
        "line as they ever were.",
        right=True,
    ),
    Option(
        "Well above 15",
        "That happens when a fit follows chance patterns in its sample. Two coefficients from "
        "20,000 people leave almost no room for that.",
    ),
)

lesson.question(
    "no_stars",
    "Every reading's confidence interval includes zero. What does that tell you about how well "
    "the model predicts?",
    Option(
        "It can do no better than guessing the mean",
        "That would follow if all five coefficients could be zero *together*. Each interval asks "
        "only whether one could be zero while the other four stay in.",
    ),
    Option(
        "Nothing: it could be good or bad",
        "Each test asks what one reading adds to the other four. If they repeat each other, each "
        "adds little, even if together they predict well.",
        right=True,
    ),
    Option(
        "It may fit these 40 people, but will fail on new ones",
        "Uncertain coefficients need not mean uncertain predictions. When features move together, "
        "an error in one weight is cancelled by errors in the others.",
    ),
)

lesson.question(
    "pure_noise",
    "Replace all 39 markers by random numbers, and fit the model to the same 40 people. What is "
    "its R² on those people?",
    Option(
        "About 0",
        "That is how much the random numbers really know. But least squares is free to use any "
        "chance resemblance between a column and the target, and every column has some.",
    ),
    Option(
        "About 0.05",
        "You may be thinking of the 5% of useless features that come out significant. The fit "
        "uses all of them, significant or not, and each adds about 1/39 to R².",
    ),
    Option(
        "About 0.5",
        "That is what you would expect from 20 random columns. Each further one takes its share "
        "of what is left.",
    ),
    Option(
        "Exactly 1",
        "With the intercept there are 40 coefficients to choose and 40 pressures to match. Forty "
        "equations in forty unknowns can be solved exactly, whatever the columns mean.",
        right=True,
    ),
)

lesson.question(
    "more_people",
    "The truth is a curve, and you fit a straight line to 25 people. Then you fit one to 400 "
    "people. Which part of its error becomes much smaller?",
    Option(
        "Both the bias and the variance",
        "More people bring the fit closer to the best *straight* line. That line is as far from "
        "the curve as it ever was.",
    ),
    Option(
        "Only the variance",
        "Large studies agree closely with each other, but all of them still fit a straight line "
        "to a curve. Only a different model can reduce that bias.",
        right=True,
    ),
    Option(
        "Only the bias",
        "Bias is what remains after averaging over many studies, so pooling more people cannot "
        "remove it. Which part comes from the luck of one sample?",
    ),
    Option(
        "The noise",
        "Noise is how far one new person lies from the true mean. It does not depend on how many "
        "other people you measured.",
    ),
)

lesson.question(
    "choose_first",
    "From 2,000 columns of random numbers you keep the ten that correlate best with the 40 "
    "pressures. Then you cross-validate a model of those ten. How does it score?",
    Option(
        "Much better than the baseline",
        "The ten were picked for matching all 40 people, including those who are later held out. "
        "The folds come too late to undo that.",
        right=True,
    ),
    Option(
        "The same as the baseline, since the columns know nothing",
        "They know nothing about new people. But are the held-out people new? Think about whose "
        "pressures were used to pick the ten.",
    ),
    Option(
        "Worse than the baseline, since it overfits",
        "That is how it would do on new people, and what an honest score would show. "
        "Cross-validation can only catch the steps that happen inside it.",
    ),
)

lesson.question(
    "units",
    "You change one feature from grams to kilograms, and refit a ridge model with the same α "
    "and no scaling. What happens to that feature's part in the predictions?",
    Option(
        "Nothing: its coefficient just grows to make up for it",
        "That is true of least squares. But a coefficient 1,000 times larger pays a million "
        "times the penalty, and ridge will not pay that.",
    ),
    Option(
        "It gets smaller",
        "To play the same part it needs a coefficient 1,000 times larger, and the penalty looks "
        "only at the size of the coefficient. So the feature almost disappears.",
        right=True,
    ),
    Option(
        "It gets larger",
        "The feature's numbers are smaller, but the penalty is charged on its coefficient, which "
        "has to be larger to do the same job.",
    ),
)

lesson.exercise(
    "one_person",
    why="That runs from healthy to seriously high. The *average* pressure of such people is known "
    "to within half a mmHg, from the same model. Lesson 04's two intervals are this lesson's two "
    "questions.",
    hints=[
        "Lesson 04 had two intervals. Which one is for a single new case?",
        "Use `salt_model.get_prediction(...)` and `.summary_frame()`, or `cl.predict`, on a table "
        "with one row and a `salt` column. You want the two columns that begin with `obs`.",
    ],
    mistakes=[
        Mistake(
            "interval for the mean",
            '[at_twelve["mean_ci_lower"], at_twelve["mean_ci_upper"]]',
            "That is the interval for the *average* pressure of everyone who eats 12 g: the "
            "question about the population. Which columns allow for one person's scatter?",
        ),
        Mistake(
            "interval for the slope",
            'salt_model.conf_int().loc["salt"]',
            "That is the confidence interval for the slope, in mmHg per gram. This asks for a "
            "range of pressures, for one person.",
        ),
        Mistake(
            "alpha for level",
            'cl.predict(salt_model, {"salt": 12}, level=0.05).iloc[0][["obs_low", "obs_high"]]',
            "That interval holds only 5% of people. In statsmodels `alpha` is the share left "
            "*outside*.",
        ),
        Mistake(
            "one standard deviation",
            'at_twelve["mean"] + np.array([-1, 1]) * np.sqrt(salt_model.scale)',
            "One residual standard error either side holds only about two people in three. How "
            "many do you need for 95%?",
        ),
        Mistake(
            "coefficients' intervals combined",
            "salt_model.conf_int().T @ [1, 12]",
            "You combined the ends of the coefficients' intervals. Those are about the line, and "
            "leave out how far one person lies from it. Ask for a prediction interval.",
        ),
    ],
    also=[
        'cl.predict(salt_model, {"salt": 12})[["obs_low", "obs_high"]]',
        'at_twelve["mean"] + np.array([-2, 2]) * np.sqrt(salt_model.scale)',
    ],
    within=0.5,
)


def _one_reading_another_way(cuffs, rmse, new_cuffs):
    line = np.polyfit(cuffs["reading_1"], cuffs["pressure"], 1)
    return rmse(new_cuffs["pressure"], np.polyval(line, new_cuffs["reading_1"]))


def _all_five_readings(smf, cuffs, rmse, new_cuffs):
    all_five = smf.ols("pressure ~ " + "+".join(cuffs.columns[1:]), cuffs).fit()
    return rmse(new_cuffs["pressure"], all_five.predict(new_cuffs))


lesson.exercise(
    "one_reading",
    why="One reading predicts as well as five. The reading that seemed not to matter, both to "
    "the forest and in the table of coefficients, is highly significant when it is alone. A "
    "feature's importance depends on which other features are in the model.",
    hints=[
        "Two tables are involved: one to fit to, and one to be scored on.",
        "Fit to `cuffs`, call `.predict(new_cuffs)`, and compare the result with "
        '`new_cuffs["pressure"]`.',
    ],
    mistakes=[
        Mistake(
            "scored on training rows",
            "np.sqrt(np.mean(one_reading.resid**2))",
            "That is the error on the 40 people whom the model was fitted to. Predict for "
            "`new_cuffs`, and score those predictions.",
        ),
        Mistake(
            "refitted to the new people",
            'np.sqrt(np.mean(smf.ols("pressure ~ reading_1", new_cuffs).fit().resid ** 2))',
            "You fitted to the new people, so they are no longer new. Keep the coefficients that "
            "came from `cuffs`.",
        ),
        Mistake(
            "all five readings",
            _all_five_readings,
            "That is the error of the model with all five readings. Fit a new one, with "
            "`reading_1` as its only feature.",
        ),
        Mistake(
            "MSE for RMSE",
            "one_reading_rmse**2",
            "That is the mean squared error, in mmHg². One more step brings it back to mmHg.",
        ),
        Mistake(
            "MAE for RMSE",
            '(new_cuffs["pressure"] - one_reading.predict(new_cuffs)).abs().mean()',
            "That is the mean absolute error. To compare with the figure, we need the RMSE.",
        ),
        Mistake(
            "residual standard error",
            "np.sqrt(one_reading.scale)",
            "That is the residual standard error, which comes from the 40 people in `cuffs`. "
            "Predict for `new_cuffs`, and score those predictions.",
        ),
        Mistake(
            "fitted values for predictions",
            'np.sqrt(((new_cuffs["pressure"] - one_reading.fittedvalues) ** 2).mean())',
            "You compared new people's pressures with the predictions for the original 40. Give "
            "`new_cuffs` to `.predict`.",
        ),
    ],
    also=[_one_reading_another_way],
)


def _held_out_another_way(smf, markers, blood, y_train, y_test, X_test):
    fit = smf.ols("pressure ~ " + "+".join(markers.columns[:5]), blood.loc[y_train.index]).fit()
    return [np.sqrt(fit.ssr / 30), cl.metrics(y_test, fit.predict(X_test))["rmse"]]


def _fitted_to_all_rows(LinearRegression, markers, y, rmse, y_train, five_train, y_test, five_test):
    seen = LinearRegression().fit(markers.iloc[:, :5], y)
    return [rmse(y_train, seen.predict(five_train)), rmse(y_test, seen.predict(five_test))]


def _refitted_to_the_test_rows(LinearRegression, five_test, y_test, five_rmses, rmse):
    again = LinearRegression().fit(five_test, y_test)
    return [five_rmses[0], rmse(y_test, again.predict(five_test))]


def _all_twenty_markers(LinearRegression, X_train, y_train, rmse, y_test, X_test):
    every = LinearRegression().fit(X_train, y_train)
    return [rmse(y_train, every.predict(X_train)), rmse(y_test, every.predict(X_test))]


def _only_four_columns(LinearRegression, X_train, y_train, rmse, y_test, X_test):
    four = LinearRegression().fit(X_train.iloc[:, :4], y_train)
    return [
        rmse(y_train, four.predict(X_train.iloc[:, :4])),
        rmse(y_test, four.predict(X_test.iloc[:, :4])),
    ]


def _first_column_skipped(LinearRegression, X_train, y_train, rmse, y_test, X_test):
    skipped = LinearRegression().fit(X_train.iloc[:, 1:5], y_train)
    return [
        rmse(y_train, skipped.predict(X_train.iloc[:, 1:5])),
        rmse(y_test, skipped.predict(X_test.iloc[:, 1:5])),
    ]


lesson.exercise(
    "held_out",
    why="Five markers fit the training rows worse than twenty did, and the test rows better. "
    "Training error would have picked the wrong model.",
    hints=[
        "`X_train.iloc[:, :5]` is the first five columns. Take the same five from `X_test`.",
        "Fit once, to the training rows. Then call `.predict` twice, and pass each result to "
        "`rmse` with the matching target.",
    ],
    mistakes=[
        Mistake(
            "fitted to all rows",
            _fitted_to_all_rows,
            "That model was fitted to all 40 people, so it has already seen the test rows. Give "
            "`.fit` the training rows only.",
        ),
        Mistake(
            "refitted to the test rows",
            _refitted_to_the_test_rows,
            "The second number comes from a model fitted to the test rows, which makes it another "
            "training error. One model should make both sets of predictions.",
        ),
        Mistake(
            "R² for RMSE",
            "[five.score(five_train, y_train), five.score(five_test, y_test)]",
            "Those are values of R², which is what `.score` gives. Pass the predictions to `rmse`.",
        ),
        Mistake(
            "all twenty markers",
            _all_twenty_markers,
            "Those are the scores for all twenty markers. Keep only the first five columns.",
        ),
        Mistake(
            "first column skipped",
            _first_column_skipped,
            "Those are markers 2 to 5. Python counts from 0, and stops before a slice's end.",
        ),
        Mistake(
            "only four columns",
            _only_four_columns,
            "Those are the first four markers. A slice stops before its end, so `:5` gives five.",
        ),
    ],
    also=[_held_out_another_way],
)


def _cross_validate_another_way(rmse, y, folds, choices):
    def by_hand(some, fit, held):
        design = np.column_stack([np.ones(40), some])
        return rmse(y[held], design[held] @ np.linalg.lstsq(design[fit], y[fit])[0])

    return [np.mean([by_hand(some, *rows) for rows in folds.split(y)]) for some in choices]


def _one_marker_at_a_time(folds, cross_val_score, LinearRegression, y, choices):
    rounds = {"cv": folds, "scoring": "neg_root_mean_squared_error"}
    last_columns = [some.iloc[:, -1:] for some in choices]
    return [-cross_val_score(LinearRegression(), one, y, **rounds).mean() for one in last_columns]


def _mse_for_rmse(folds, cross_val_score, LinearRegression, y, choices):
    squared = {"cv": folds, "scoring": "neg_mean_squared_error"}
    return [-cross_val_score(LinearRegression(), some, y, **squared).mean() for some in choices]


lesson.exercise(
    "cross_validate",
    why="Down and then up again: the shape that took 2,000 new people to draw, found here from "
    "the 40 alone.",
    hints=[
        "`markers.iloc[:, :count]` is the first `count` markers. Loop over the three counts.",
        "Copy the `cross_val_score` line above, with its `cv`, its `scoring` and its minus sign, "
        "and take the mean of the five scores.",
    ],
    mistakes=[
        Mistake(
            "scored on training rows",
            "[rmse(y, LinearRegression().fit(some, y).predict(some)) for some in choices]",
            "Those are training errors, which can only fall as markers are added. Each person "
            "must be predicted by a model that was not fitted to them.",
        ),
        Mistake(
            "scores left negative",
            "-np.array(size_rmses)",
            "scikit-learn negates errors, so that higher is always better. Turn them back.",
        ),
        Mistake(
            "R² for RMSE",
            "[-cross_val_score(LinearRegression(), some, y, cv=folds).mean() for some in choices]",
            "Without `scoring=`, `cross_val_score` gives R², so these are not errors in mmHg. "
            "Name the measure that you want.",
            when="np.shape(answer) == (3,) and np.abs(answer).max() < 1",
        ),
        Mistake(
            "other folds",
            "[rmse_over(LinearRegression(), some, y, cv=5) for some in choices]",
            "`cv=5` cuts the rows into five blocks in their stored order, which goes wrong "
            "whenever a table is sorted. Pass the shuffled `folds`.",
        ),
        Mistake(
            "one marker at a time",
            _one_marker_at_a_time,
            "Each of your models has only one marker. The second needs all of the first 5, and the "
            "third all of the first 15.",
        ),
        Mistake(
            "MSE for RMSE",
            _mse_for_rmse,
            "Those are mean squared errors, in mmHg². Use the `scoring` with `root` in its name.",
        ),
    ],
    variants=[
        "[rmse(y, cross_val_predict(LinearRegression(), some, y, cv=folds)) for some in choices]"
    ],
    also=[_cross_validate_another_way],
)


def _no_leak_another_way(markers, y, smf, blood, rmse, folds):
    def by_hand(fit, held):
        best = markers.iloc[fit].corrwith(y[fit]).abs().nlargest(5).index
        model = smf.ols("pressure ~ " + "+".join(best), blood.iloc[fit]).fit()
        return rmse(y[held], model.predict(blood.iloc[held]))

    return np.mean([by_hand(*rows) for rows in folds.split(y)])


def _features_chosen_before_the_split(
    SelectKBest, f_regression, markers, y, cv_rmse, LinearRegression
):
    early = SelectKBest(f_regression, k=5).fit_transform(markers, y)
    return cv_rmse(LinearRegression(), early, y)


def _ten_for_five(make_pipeline, SelectKBest, f_regression, LinearRegression, cv_rmse, markers, y):
    pick_ten = make_pipeline(SelectKBest(f_regression, k=10), LinearRegression())
    return cv_rmse(pick_ten, markers, y)


lesson.exercise(
    "no_leak",
    why="That is clearly worse than the *first* five markers scored in exercise 3. With so few "
    "people, a search picks some useless markers, and an honest score includes the cost of "
    "searching.",
    hints=[
        "The choosing is part of the method, so it has to be repeated inside every fold.",
        "Make a pipeline like `honest`, with `k=5`, and give `cv_rmse` all of `markers`.",
    ],
    mistakes=[
        Mistake(
            "features chosen before the split",
            _features_chosen_before_the_split,
            "You chose the five using all 40 people and cross-validated afterwards, so the "
            "held-out people had a say in the choice. Put the choosing inside a pipeline.",
        ),
        Mistake(
            "scored on training rows",
            "rmse(y, pick_five.fit(markers, y).predict(markers))",
            "The pipeline is right, but that is its error on the people it was fitted to. Hand it "
            "to `cv_rmse`.",
        ),
        Mistake(
            "first five for best five",
            "cv_rmse(LinearRegression(), markers.iloc[:, :5], y)",
            "Those are the first five markers, fixed in advance. This method searches for its "
            "five: let `SelectKBest` choose from all 39.",
        ),
        Mistake(
            "chosen from twenty markers",
            "cv_rmse(pick_five, markers.iloc[:, :20], y)",
            "The pipeline is right, but `X` holds only 20 of the markers. Let it choose from all "
            "39, in `markers`.",
        ),
        Mistake(
            "ten for five",
            _ten_for_five,
            "That pipeline keeps ten markers. Set `k` to keep five.",
        ),
        Mistake(
            "chosen by hand before the split",
            "cv_rmse(LinearRegression(), markers[markers.corrwith(y).nlargest(5).index], y)",
            "You ranked the markers on all 40 people, which leaks, and passed over strong "
            "*negative* correlations. Let `SelectKBest` choose, inside a pipeline.",
        ),
        Mistake(
            "default score for choosing",
            # The default score warns and is nan for every marker, so the last five are kept.
            "cv_rmse(LinearRegression(), markers.iloc[:, -5:], y)",
            "By default `SelectKBest` treats the target as labels, not as a number. Give it "
            "`f_regression`.",
        ),
        Mistake(
            "target among the features",
            "cv_rmse(pick_five, blood, y)",
            "`blood` holds the pressure itself, which is the worst leak of all. Choose from "
            "`markers`.",
        ),
        Mistake(
            "genes for markers",
            "cv_rmse(pick_five, np.random.default_rng(2).normal(size=(40, 2000)), y)",
            "The pipeline is right, but it chose among the random `genes`. Give it `markers`.",
        ),
        Mistake(
            "other folds",
            "rmse_over(pick_five, markers, y, cv=5)",
            "The pipeline is right, but those are other folds, and with 40 people the deal "
            "matters. Pass `cv=folds`, or use `cv_rmse`.",
        ),
    ],
    variants=["rmse(y, cross_val_predict(pick_five, markers, y, cv=folds))"],
    also=[_no_leak_another_way],
)


def _short_list_another_way(measurements, LassoLars, progression):
    scaled = (measurements - measurements.mean()) / measurements.std()
    return list(measurements.columns[LassoLars(alpha=10).fit(scaled, progression).coef_ != 0])


def _default(make_pipeline, StandardScaler, Lasso, measurements, progression):
    mild = make_pipeline(StandardScaler(), Lasso()).fit(measurements, progression)
    return set(measurements.columns[mild[-1].coef_ != 0])


lesson.exercise(
    "short_list",
    why="This is a short list for predicting, not a list of causes. `glucose` is clearly related "
    "to progression, and was dropped because the survivors already carry most of what it knows.",
    hints=[
        "The features are in years, mmHg, mg/dL and more. What must come before the penalty?",
        "Fit a pipeline of `StandardScaler()` and `Lasso(alpha=10)`. Its `[-1].coef_ != 0` is "
        "true or false for each of `measurements.columns`.",
    ],
    mistakes=[
        Mistake(
            "unscaled features penalised",
            "set(measurements.columns[Lasso(alpha=10).fit(measurements, progression).coef_ != 0])",
            "You penalised the features in their own units. That threw out `log_triglycerides`, "
            "one of the best, only because its numbers vary little and it needs a large "
            "coefficient. Standardise first.",
        ),
        Mistake(
            "negative coefficients dropped",
            "set(measurements.columns[lasso[-1].coef_ > 0])",
            "Those are the features with positive coefficients. A negative one has survived too.",
        ),
        Mistake(
            "dropped for kept",
            "set(measurements.columns[lasso[-1].coef_ == 0])",
            "Those are the features whose coefficients are zero. Give the others.",
        ),
        Mistake(
            "ridge for lasso",
            "set(measurements.columns)",
            "That is all ten. Ridge shrinks coefficients without ever reaching zero; did you use "
            "`Lasso`, with `alpha=10`?",
        ),
        Mistake(
            "default α",
            _default,
            "Those survive a milder penalty, such as the default α of 1. Set `alpha=10`.",
        ),
        Mistake(
            "flags for names",
            "lasso[-1].coef_ != 0",
            "That is a true or false for each feature. Use it to pick the names out of "
            "`measurements.columns`.",
            when="np.asarray(answer).dtype == bool and np.size(answer) == 10",
        ),
    ],
    also=[_short_list_another_way],
)


def _small_clinic_variant(
    make_pipeline,
    StandardScaler,
    RidgeCV,
    folds,
    clinic_rmses,
    rmse,
    y_other,
    X_few,
    y_few,
    X_other,
):
    by_folds = make_pipeline(StandardScaler(), RidgeCV(alphas=[0.1, 1, 10, 100], cv=folds))
    return [*clinic_rmses[:2], rmse(y_other, by_folds.fit(X_few, y_few).predict(X_other))]


def _small_clinic_another_way(X_few, X_other, y_few, rmse, y_other):
    centre, spread = X_few.mean(), X_few.std(ddof=0)
    z, new_z = ((rows - centre) / spread for rows in (X_few, X_other))

    def error(alpha):
        b = np.linalg.solve(z.T @ z + alpha * np.eye(10), z.T @ y_few)
        return rmse(y_other, y_few.mean() + new_z @ b)

    return [error(alpha) for alpha in (1e15, 0, 1)]


def _unscaled_features_penalised(RidgeCV, X_few, y_few, clinic_rmses, rmse, y_other, X_other):
    raw = RidgeCV(alphas=[0.1, 1, 10, 100]).fit(X_few, y_few)
    return [*clinic_rmses[:2], rmse(y_other, raw.predict(X_other))]


def _scored_on_training_rows(rmse, y_few, X_few, plain, tuned):
    fits = [rmse(y_few, model.predict(X_few)) for model in (plain, tuned)]
    return [y_few.std(ddof=0), *fits]


def _test_rows_scaled_separately(tuned, StandardScaler, X_other, clinic_rmses, rmse, y_other):
    apart = tuned[-1].predict(StandardScaler().fit_transform(X_other))
    return [*clinic_rmses[:2], rmse(y_other, apart)]


def _fitted_to_the_other_patients(
    make_pipeline, StandardScaler, RidgeCV, X_other, y_other, LinearRegression, rmse
):
    again = make_pipeline(StandardScaler(), RidgeCV(alphas=[0.1, 1, 10, 100]))
    seen = [model.fit(X_other, y_other) for model in (LinearRegression(), again)]
    return [y_other.std(ddof=0), *(rmse(y_other, model.predict(X_other)) for model in seen)]


lesson.exercise(
    "small_clinic",
    why="With 20 patients, least squares gains little on the baseline. Ridge, from the same 20, "
    "gets most of the way to what hundreds of patients gave. A penalty matters most when cases "
    "are scarce.",
    hints=[
        "Everything is learnt from `X_few` and `y_few`, even the baseline's mean. "
        "Everything is scored against `y_other`.",
        "For the baseline, predict `y_few.mean()` for every patient. For ridge, put "
        "`StandardScaler()` and `RidgeCV(alphas=[0.1, 1, 10, 100])` in a pipeline.",
    ],
    mistakes=[
        Mistake(
            "unscaled features penalised",
            _unscaled_features_penalised,
            "The first two are right. Your ridge model met the features in their own units, so it "
            "shrank some hard and others hardly at all. What goes before it in the pipeline?",
        ),
        Mistake(
            "scored on training rows",
            _scored_on_training_rows,
            "Those are errors on the 20 training patients, where least squares cannot lose. "
            "Score on the other patients.",
        ),
        Mistake(
            "baseline saw the test rows",
            "[y_other.std(ddof=0), *clinic_rmses[1:]]",
            "The two models are right, but your baseline guesses the mean of the *test* patients, "
            "which the clinic cannot know. It must learn from the 20 like the others.",
        ),
        Mistake(
            "test rows scaled separately",
            _test_rows_scaled_separately,
            "You standardised the test patients by their own means and spreads, so the model got "
            "them on another scale than it was fitted on. A pipeline reuses the training scale.",
        ),
        Mistake(
            "fitted to the other patients",
            _fitted_to_the_other_patients,
            "Those models were fitted to the patients that they are scored on. The clinic has "
            "only `X_few` and `y_few` to learn from.",
        ),
    ],
    variants=[_small_clinic_variant],
    also=[_small_clinic_another_way],
)


def _by_hand(table, columns, folds):
    """The cross-validated RMSE for progression, without scikit-learn's fit or score."""
    design, y = np.column_stack([np.ones(len(table)), table[columns]]), table["progression"].values
    errors = [
        y[held] - design[held] @ np.linalg.lstsq(design[fit], y[fit])[0]
        for fit, held in folds.split(y)
    ]
    return np.mean([np.sqrt(np.mean(each**2)) for each in errors])


def _next_test_another_way(diabetes, in_use, with_each, folds):
    scores = {test: _by_hand(diabetes, [*in_use, test], folds) for test in with_each}
    return min(scores.items(), key=lambda pair: pair[1])


def _three_on_training_rows(measurements, in_use, progression, LinearRegression, rmse):
    three = measurements[[*in_use, "hdl"]]
    return rmse(progression, LinearRegression().fit(three, progression).predict(three))


def _three_pooled(
    measurements, in_use, progression, LinearRegression, rmse, cross_val_predict, folds
):
    three = measurements[[*in_use, "hdl"]]
    return rmse(progression, cross_val_predict(LinearRegression(), three, progression, cv=folds))


lesson.exercise(
    "next_test",
    why="Alone, the cholesterol ratio is the best of the three, but it largely repeats "
    "`log_triglycerides`. What counts is what a feature *adds*. Even `hdl` takes only about 1% off "
    "the error, so the clinic might reasonably buy no test at all.",
    hints=[
        "The clinic keeps its two features. So each model that you compare has three.",
        'Score `measurements[["bmi", "log_triglycerides", name]]` with `cv_rmse`, for each name.',
    ],
    choices={
        "cholesterol_hdl_ratio": "On its own it predicts best of the three. But the clinic already "
        "has two features. How much does it add to those?",
        "glucose": "Its p-value on its own is tiny, but that does not say what it adds to the "
        "clinic's two features. Cross-validate a model of all three.",
    },
    mistakes=[
        Mistake(
            "scored on training rows",
            _three_on_training_rows,
            "That is the training error. Use `cv_rmse`, so that each patient is predicted by a "
            "model that was not fitted to them.",
        ),
        Mistake(
            "the new feature alone",
            'cv_rmse(LinearRegression(), measurements[["hdl"]], progression)',
            "That model has the new test alone. The clinic keeps its other two features.",
        ),
        Mistake(
            "the new feature left out",
            "cv_rmse(LinearRegression(), measurements[in_use], progression)",
            "That is the clinic's present model. Add the test that you chose.",
        ),
    ],
    variants=[_three_pooled],
    also=[_next_test_another_way],
)

lesson.exercise(
    "chatbot",
    why="The test rows chose the winner, so they are no longer new. Among 500 scores from only 30 "
    "patients, the lowest is partly luck, and the error on new patients will probably be higher. "
    "The repair is to choose by cross-validation within the 90, and score that one model on the "
    "30.",
    hints=[
        "For each step, ask whether the test rows had any influence on the final model.",
        "How many test scores were worked out, and which one was reported?",
    ],
    choices={
        "A": "A random split is right here, because each patient has one row. Thirty is few, which "
        "makes a score uncertain, but does not make it too low.",
        "B": "Trying many models is allowed, and these were fitted to the training rows only. What "
        "matters is how the winner is then chosen and scored.",
        "D": "That is sound. In the cuff study no coefficient was significant, and the model "
        "predicted well. Look at where the 2.1 days came from.",
    },
)


def _each_patient_in_turn(recordings, voice, tremor):
    design, errors = np.column_stack([np.ones(len(voice)), voice]), []
    for patient in recordings["patient"].unique():
        held = (recordings["patient"] == patient).to_numpy()
        errors += [*tremor[held] - design[held] @ np.linalg.lstsq(design[~held], tremor[~held])[0]]
    error = np.sqrt(np.mean(np.square(errors)))
    return "yes" if error < tremor.std() else "no", error


lesson.exercise(
    "app",
    why="The truth: these voices were simulated to have no link with tremor at all. But each of "
    "the 48 patients was recorded six times, with nearly the same voice and score. Random folds "
    "let the model recognise a patient whom it has already met, so it seems to beat the baseline. "
    "The app's users are strangers, and for them it is worse than the mean. Its true RMSE for "
    "them is about 15. With only 48 patients an estimate is rough: most ways of dealing them into "
    "five folds give between 15 and 22, partly because each round learns from fewer patients.",
    hints=[
        "Who will use the app? Look at every column of `recordings`, and ask whether your held-out "
        "rows are as new to the model as those users will be.",
        'Count the rows for each patient, with `recordings["patient"].value_counts()`. Then read '
        "the list of leaks above Exercise 4 again.",
    ],
    choices={
        "yes": "It does look that way if rows are held out at random. But the app's users will be "
        "people whom the model has never heard. Is that true of your held-out rows?"
    },
    # Any deal of whole patients into five folds is sound, and their scores vary this widely.
    accept="13.5 < float(np.squeeze(answer)) < 26",
    mistakes=[
        Mistake(
            "one person on both sides of the split",
            "cv_rmse(LinearRegression(), voice, tremor)",
            "An error that low usually means that the model was scored on patients whom it had "
            "met in training. Hold out whole patients, and average over several folds.",
            when="0 < float(np.squeeze(answer)) < 10.5",
        ),
        Mistake(
            "the baseline's error",
            "mean_rmse",
            "That is about the error of telling everyone the mean. Give the error of the app's "
            "model, averaged over several folds.",
            when="10.5 <= float(np.squeeze(answer)) <= 12",
        ),
        Mistake(
            "one round, or an MSE",
            "app_rmse**2",
            "That is higher than five rounds give. Check that it is an RMSE and not its square, "
            "and that it is the mean of all five rounds.",
            when="float(np.squeeze(answer)) >= 26",
        ),
        Mistake(
            "scores left negative",
            "-app_rmse",
            "scikit-learn reports errors with a minus sign. Undo it.",
            when="-26 < float(np.squeeze(answer)) < -13.5",
        ),
    ],
    also=[_each_patient_in_turn],
)

lesson.writing(
    "advice",
    prompt="A clinic's director prefers the blood model (a perfect fit) or the salt model (a tiny "
    "p-value) to the cuff model (nothing significant). Reply, for a reader who knows no "
    "statistics.",
    model_answer="I recommend the cuff model: on people it had never seen, its typical error was "
    "about 7 mmHg, against about 15 if we simply guess the average. Salt's tiny p-value shows that "
    "salt and pressure are linked, but the link is so weak that the error is still about 15. The "
    "blood model has 40 numbers to adjust for 40 people, so it would fit even random data "
    "perfectly, and on new people it was far worse than guessing. No single cuff reading is "
    "significant only because the five repeat each other. Before relying on it, we should check "
    "its error on our own patients, and decide whether 7 mmHg is small enough.",
    points=[
        "Chooses the cuff model for its error on new people, given in mmHg beside the baseline's.",
        "Says that a tiny p-value is evidence of a link, and not of accurate predictions.",
        "Says that the perfect fit is to the training rows, and that any 39 features would give "
        "it.",
        "Explains that the readings are not significant because they repeat each other.",
        "Notes that the error holds only for people like those in the study.",
    ],
)

lesson.exercise(
    "curve_size",
    why="Here the straight line is enough. The small spline scores almost the same, so it gains "
    "nothing for its extra columns, and the large one is clearly worse. Cross-validation can also "
    "tell you that you need no curve.",
    hints=[
        "Write three formulas, like those for age, and score each with `formula_rmse`.",
        'The line is `formula_rmse("progression ~ bmi", diabetes, "progression")`.',
    ],
    choices={
        "small spline": "A small spline suited age in the reviews, and it is close here. But does "
        "it predict better than the simpler model? Compare their cross-validated errors.",
        "large spline": "It has the lowest *training* error, as the most flexible model usually "
        "does. Compare the errors on held-out rows.",
    },
    mistakes=[
        Mistake(
            "scored on training rows",
            'np.sqrt(np.mean(smf.ols("progression ~ bmi", diabetes).fit().resid ** 2))',
            "That is the line's training error. Use `formula_rmse`, which holds rows out.",
        ),
        Mistake(
            "another model's score",
            'by_shape["large spline"]',
            "That score belongs to the large spline. Give the one for the model that you chose.",
        ),
    ],
    also=[lambda diabetes, folds: ("line", _by_hand(diabetes, ["bmi"], folds))],
)
