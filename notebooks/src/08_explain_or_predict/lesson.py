# %% [markdown]
# # 08 · Explain or predict
#
# A clinic wants to estimate its patients' blood pressure without making each one wear a monitor for 24 hours.
# Three teams offer it a linear model. (A *cuff* is the band round your arm that takes one quick reading.)
#
# | Study | People | Features | What the team reports |
# | --- | --- | --- | --- |
# | Salt | 20,000 | daily salt | a p-value below $10^{-20}$ |
# | Cuff | 40 | five quick cuff readings | not one significant coefficient |
# | Blood | 40 | 39 blood markers | a perfect fit, $R^2 = 1$ |
#
# **Which model would you use on the next patient?** Pick one now.
#
# By the end you will be able to:
#
# - tell a question about a population from a question about a new individual;
# - say why a better fit can be a worse model, in terms of bias and variance;
# - measure the error on new cases with only the data that you have, using scikit-learn;
# - notice when a reported error is misleadingly small.
#
# **Time:** about 75 minutes, up to the recap. Three optional sections follow it: ridge, the lasso and the
# elastic net (25 minutes), choosing a spline's `df` (10), and feature importance (10). The exploration on
# [brain age](explore_brain_age.ipynb) needs the first of these.

# %% [markdown] tags=["slide-only"] slide="Which model would you use on the next patient?"
# Each predicts a person's 24-hour blood pressure.
#
# | Study | People | Features | What the team reports |
# | --- | --- | --- | --- |
# | Salt | 20,000 | daily salt | a p-value below $10^{-20}$ |
# | Cuff | 40 | five quick cuff readings | not one significant coefficient |
# | Blood | 40 | 39 blood markers | a perfect fit, $R^2 = 1$ |

# %% [markdown] tags=["notes"]
# Take a vote and leave it on the board. Then ask which study a journal would reject. Say that all
# three are simulated, so that we can send each model 2,000 new people.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.data.clinic import cuff_study, marker_study, salt_study

cl.use_style()

# %% [markdown]
# ## Two questions for one model
#
# To **explain** is to ask about a population: do people who eat more salt have higher pressure, and by
# how much? The answer is a coefficient with its interval. (The word is traditional. As lesson 05 showed,
# a coefficient alone does not establish a cause.)
#
# To **predict** is to ask about an individual whom the model has never met: what is *this* person's
# pressure? The answer is a guess, and we judge it by the size of its errors.
#
# The same fitted model serves both, so it is tempting to think that success at one means success at the
# other. Our three studies are simulated, which lets us test that on as many new people as we like.
#
# ### The salt study
#
# The first team asked 20,000 people how many grams of salt they eat a day. Pressure is measured in
# millimetres of mercury, mmHg, and averages about 130 in all three studies. The team's report sorts people into five
# groups of about 4,000 by salt, and plots each group's means.

# %% slide="The salt team's evidence" alt="Mean blood pressure in five groups, from those who eat least salt to those who eat most. It climbs at every step, close to a straight line."
salt = salt_study(20_000, seed=5)
fifths = salt.groupby(pd.qcut(salt["salt"], 5, labels=False)).mean()

_, ax = plt.subplots(figsize=(7, 2.6))
ax.plot(fifths["salt"], fifths["pressure"], "o-", markersize=9)
ax.set(xlabel="Salt (grams a day)", ylabel="Mean (mmHg)")
ax.set_title("Blood pressure climbs with every step in salt")
plt.show()

# %% [markdown] tags=["notes"]
# Let it convince them. After the next figure, come back and ask how tall this axis is, and where the
# individuals would be.

# %% tags=["claim"]
assert fifths["pressure"].is_monotonic_increasing and fifths.corr().iloc[0, 1] > 0.98

# %% [markdown]
# The pattern is very clear, and a fitted line agrees. (In the output, `e-29` means "times $10^{-29}$".)

# %%
import statsmodels.formula.api as smf

salt_model = smf.ols("pressure ~ salt", data=salt).fit()

print(f"{salt_model.params['salt']:.2f} mmHg per daily gram")
print(f"p = {salt_model.pvalues['salt']:.0e}")

# %% slide="Salt: a tiny p-value. How good are the predictions?"
cl.quiz("08.tiny_p")

# %% [markdown] tags=["notes"]
# B is the cautious choice. Ask its voters which number in the report told them how far people lie
# from the line. None did.

# %% [markdown]
# **Try it.** Reduce the study to 40 people, and then make it large again. Watch the interval on the left, and
# the new people on the right. Good predictions would lie along the diagonal.

# %% slide="More people sharpen the slope, not the predictions"
cl.figures.explain_and_predict("salt")

# %% [markdown] tags=["notes"]
# Start at 40 and step up, asking the room to shout when the result becomes publishable, and again when
# it becomes useful to a patient. The second shout never comes.

# %% tags=["claim"]
salt_card = cl.figures.explain_and_predict("salt").readout
assert np.isclose(salt_card["p_value"], salt_model.pvalues["salt"], atol=0)
assert 1e-29 < salt_card["p_value"] < 1e-28 and salt_model.rsquared < 0.01
assert 0.99 < salt_card["new_rmse"] / salt_card["baseline_rmse"] < 1
assert round(salt_card["new_rmse"]) == round(salt_card["baseline_rmse"]) == 15
twelve = cl.predict(salt_model, {"salt": 12}).iloc[0]
assert twelve["mean_high"] - twelve["fit"] < 0.5
assert twelve["obs_low"] < 110 and twelve["obs_high"] > 160

# %% [markdown]
# The interval becomes narrow, but the points on the right stay in a vertical band: the model predicts
# about 130 for nearly everyone. Its RMSE is {{ salt_card["new_rmse"]:.2f }} mmHg, against {{ salt_card["baseline_rmse"]:.2f }} for the baseline. More people reduce our
# uncertainty about the line. They do not reduce the scatter round it. The team's plot of means hid that scatter: its five
# dots differ by only {{ np.ptp(fifths["pressure"]):.0f }} mmHg.
#
# The study is still useful. If salt is the cause, eating less would lower a whole country's average pressure
# a little, which could prevent many strokes. That is a health minister's question. The clinic asked a different one.
#
# ### Exercise 1: one person
#
# A patient eats 12 g of salt a day. From `salt_model`, give the 95% interval for *that patient's*
# pressure, as `[low, high]`.

# %% tags=["exercise"]
person_range = [..., ...]

cl.exercise("08.one_person").check(person_range)

# %% tags=["solution"]
at_twelve = salt_model.get_prediction(pd.DataFrame({"salt": [12]})).summary_frame().iloc[0]
person_range = [at_twelve["obs_ci_lower"], at_twelve["obs_ci_upper"]]

# %% [markdown]
# ### The cuff study
#
# The second team took five cuff readings, a minute apart, from each of 40 people. `new_cuffs` holds
# 2,000 more, for later.

# %%
cuffs, new_cuffs = cuff_study(40, seed=5), cuff_study(2000, seed=0)
readings = "reading_1 + reading_2 + reading_3 + reading_4 + reading_5"
cuff_model = smf.ols(f"pressure ~ {readings}", data=cuffs).fit()

shown = ["estimate", "conf_low", "conf_high", "p_value"]
cl.coefficients(cuff_model).drop("Intercept")[shown].round(2)

# %% slide="Cuff: nothing is significant. Can it predict?"
cl.quiz("08.no_stars")

# %% [markdown] tags=["notes"]
# A and C are tempting. Before revealing, ask whether they really believe that a blood pressure reading says
# nothing about blood pressure.

# %% [markdown]
# **Try it.** Look at the right-hand panel first. Then add people until some interval no longer
# includes zero, and see how much the predictions gain.

# %% slide="Any one reading can go, but not all five"
cl.figures.explain_and_predict("cuff")

# %% [markdown] tags=["notes"]
# Five people carry a light table: any one can let go, but not all five. Slide to 20,000, where every
# coefficient is significant and the RMSE has barely moved.

# %% tags=["claim"]
cuff_figure = cl.figures.explain_and_predict("cuff")
cuff_card = cuff_figure.readout
cuff_figure.set(people=20_000)
assert 0.9 < cuff_figure.readout["new_rmse"] / cuff_card["new_rmse"] < 1
assert smf.ols(f"pressure ~ {readings}", cuff_study(20_000, 5)).fit().pvalues.max() < 0.05
assert cuff_model.pvalues.iloc[1:].min() > 0.2 and cuff_model.f_pvalue < 1e-9
assert cuff_card["new_rmse"] < cuff_card["baseline_rmse"] / 2
alone = smf.ols("pressure ~ reading_1", cuffs).fit()
assert alone.pvalues.iloc[1] < 1e-10
assert cl.metrics(new_cuffs["pressure"], alone.predict(new_cuffs))["rmse"] < cuff_card["new_rmse"]

# %% [markdown]
# This model cuts the error from {{ cuff_card["baseline_rmse"]:.1f }} to {{ cuff_card["new_rmse"]:.1f }} mmHg. It is lesson 05's collinearity: the readings
# nearly repeat each other, so 40 people cannot say how the weight should be shared among them. But a
# prediction needs only the *total* weight, and that is known well. (Lesson 06's F test, which drops all
# five at once, does detect them.) With 20,000 people every reading is significant, yet the RMSE falls only to {{ cuff_figure.readout["new_rmse"]:.1f }}.

# %% [markdown]
# ## Overfitting
#
# So p-values cannot choose a model for the clinic. Why not choose by the size of the errors, and take the
# third model, which makes none?
#
# The rows that a model is fitted to are its **training rows**, and its error on them is the **training
# error**. The blood team's features are *markers*: the levels of substances in a blood sample. It began with
# those that earlier research favoured and kept adding more, since each one lowered the training error.

# %% slide="Blood: would random numbers fit as well?"
cl.quiz("08.pure_noise")

# %% [markdown] tags=["notes"]
# A is tempting. Ask how well a line fits two points, then a plane three, and let them carry on to 40.

# %% [markdown]
# **Try it.** The figure opens on the team's final model. Slide back to no markers, then add them one at
# a time, and find where you would have stopped. Repeat with *All a little useful* and with *Pure noise*.
# Recruit another 40 people a few times, to see what stays the same. (A point that is outside a plot is drawn at
# its edge.)

# %% slide="Training error reaches zero. New error explodes"
cl.figures.greedy_fit()

# %% [markdown] tags=["notes"]
# Go to 0 and climb slowly, asking "shall we add another?" while pointing only at the left panel. Then
# switch to pure noise at 39 and ask what changed on the left. Nothing that the team could have seen.

# %% tags=["claim"]
greedy, curves = cl.figures.greedy_fit(), {}
for world in greedy.controls["kind"].options:
    steps_taken = []
    for used in (0, 5, 20, 39):
        greedy.set(kind=world, markers=used)
        steps_taken.append(greedy.readout)
    curves[world] = pd.DataFrame(steps_taken, index=[0, 5, 20, 39])
    assert curves[world].loc[39, "training_rmse"] < 1e-6 and curves[world].loc[39, "new_rmse"] > 70
team, noise = curves["Five useful, then noise"]["new_rmse"], curves["Pure noise"]["new_rmse"]
assert team.idxmin() == 5 and noise.min() > 0.98 * noise[0]
others = []
for recruited in range(1, 6):
    greedy.set(kind="Five useful, then noise", markers=39, sample=recruited)
    others.append(greedy.readout["new_rmse"])
    assert greedy.readout["training_rmse"] < 1e-6
assert max(others) > 2 * min(others) and min(others) > 1.5 * team[0]

# %% [markdown]
# The training error never rises. Least squares could always give a new marker a weight of zero, so it
# uses the marker only to fit these people better. At 39 markers there are 40 coefficients for 40 people,
# and the fit is exact for the same reason that a line fits any two points.
#
# The error on new people behaves differently. The first five markers are useful, and bring the RMSE down from
# {{ team[0]:.1f }} to {{ team[5]:.1f }} mmHg. The rest can only fit chance patterns in these 40, which new people do not share. The
# "perfect" model has an RMSE of **{{ team[39]:.0f }} mmHg**, {{ team[39] / team[0]:.0f }} times as much as having no model. This is **overfitting**.
#
# Pure noise gives the same perfect fit, with an error of {{ noise[39]:.0f }} on new people. The error on new people
# becomes huge even when every marker is useful. To see why, we split it into parts.
#
# ### Bias and variance
#
# Imagine repeating a study many times, and fitting the same model each time. Its predictions can be wrong for three reasons.
#
# - **Bias:** the *average* of all the fitted models is not the truth.
# - **Variance:** each fitted model differs from that average, because each had a different sample.
# - **Noise:** people differ from the true mean in ways that the features cannot predict. We measure it by its variance.
#
# The mean squared error (MSE, the square of the RMSE) that we expect on new people has one part for each:

# %% [markdown] slide="The error on new cases has three parts"
# $$\text{expected MSE} = \text{bias}^2 + \text{variance} + \text{noise}$$

# %% [markdown] tags=["notes"]
# Ask which of the three a single study can see. None directly: bias needs the truth, and variance needs
# other studies. That is why the next figure is a simulation.

# %% [markdown]
# This is easiest to see with one feature. Blood pressure rises and falls through the day. Each simulated study
# measures its people at different hours, and fits one of lesson 07's polynomials. The **degree** is its highest
# power, so degree 1 is a straight line.

# %% slide="A straight line for a curve. What do more people buy?"
cl.quiz("08.more_people")

# %% [markdown] tags=["notes"]
# A is tempting, since more data has helped in every lesson so far. Ask what the line would look like with a
# million people, and whether it would then be the curve.

# %% [markdown]
# **Try it.** Raise the degree from 1 to 12. On the left, watch whether the average fit follows the truth, and how
# far the single fits spread round it. Then repeat with 400 people in each study.

# %% slide="Flexibility lowers bias and raises variance"
cl.figures.bias_and_variance()

# %% [markdown] tags=["notes"]
# At degree 1 the studies agree with each other, and all are wrong. At 12 they are right on average, and no single
# one is. Remind the room that a real team gets one thin line, never the average. Then go to 400 people.

# %% tags=["claim"]
trading, parts = cl.figures.bias_and_variance(), {}
for size in (25, 400):
    for power in (1, 12):
        trading.set(people=size, degree=power)
        parts[size, power] = trading.readout
assert parts[25, 1]["squared_bias"] > 4 * parts[25, 1]["variance"]
assert parts[25, 12]["squared_bias"] < 0.5 and parts[25, 12]["variance"] > 70
assert np.isclose(parts[400, 1]["squared_bias"], parts[25, 1]["squared_bias"], rtol=0.02)
assert parts[400, 1]["variance"] < parts[25, 1]["variance"] / 10
assert 1 < parts[25, 1]["best_degree"] < parts[400, 1]["best_degree"]

# %% [markdown]
# The straight lines agree with each other, but none can follow the curve. That is high bias, or **underfitting**. At
# degree 12 the average fit is almost exact, but each single fit follows its own sample's noise. That is high
# variance, or overfitting. A real team gets only one fit, so it needs bias² + variance to be small. With 25 people the best degree is {{ parts[25, 1]["best_degree"] }}.
#
# More people reduce the variance and hardly change the bias, so with 400 the best degree rises to {{ parts[400, 1]["best_degree"] }}. The blood
# team's model had no bias. Its trouble was variance: every coefficient that is estimated adds some.
#
# ## Test rows and cross-validation
#
# A real team cannot order 2,000 new patients. But it can set some of its own aside before fitting.
# These are the **test rows**, and the error on them is the **test error**.
#
# For this work we turn to **scikit-learn**, a library built for prediction. In place of a formula it takes
# a table of features, `X`, and a target, `y`. It adds the intercept itself, and offers no p-values. Suppose
# that the team had stopped at 20 markers: `.iloc[:, :20]` keeps every row of the first 20 columns.

# %%
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import KFold, cross_val_score, train_test_split

blood = marker_study(40, seed=5)
markers, y = blood.drop(columns="pressure"), blood["pressure"]
X = markers.iloc[:, :20]

# %% [markdown]
# `train_test_split` picks ten people at random for the test, and cuts both `X` and `y` in two
# (`random_state` makes the pick repeatable). `LinearRegression` is least squares, and its `.fit` sees only
# the other 30.

# %% slide="Lock ten people away before you fit"
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=10, random_state=5)
model = LinearRegression().fit(X_train, y_train)

print(f"Training RMSE: {rmse(y_train, model.predict(X_train)):.1f} mmHg")
print(f"Test RMSE:     {rmse(y_test, model.predict(X_test)):.1f} mmHg")

# %% [markdown] tags=["notes"]
# X holds the first 20 markers. Point out that fit sees only the training rows. Change random_state two
# or three times and ask which test error the team should publish.

# %% tags=["claim"]
small = LinearRegression().fit(X_train.iloc[:, :5], y_train)
assert rmse(y_train, small.predict(X_train.iloc[:, :5])) > rmse(y_train, model.predict(X_train))
assert rmse(y_test, small.predict(X_test.iloc[:, :5])) < rmse(y_test, model.predict(X_test))
assert rmse(y_test, model.predict(X_test)) > 3 * rmse(y_train, model.predict(X_train))

# %% [markdown]
# The test error is more than three times the training error. Ten people were enough to reveal the overfitting.
#
# ### Exercise 2: fewer markers
#
# Keep the same split, but use only the first five columns of `X_train` and `X_test`. Give
# `[training RMSE, test RMSE]`.

# %% tags=["exercise"]
five_rmses = [..., ...]

cl.exercise("08.held_out").check(five_rmses)

# %% tags=["solution"]
five_train, five_test = X_train.iloc[:, :5], X_test.iloc[:, :5]
five = LinearRegression().fit(five_train, y_train)
five_rmses = [rmse(y_train, five.predict(five_train)), rmse(y_test, five.predict(five_test))]

# %% [markdown]
# ### Cross-validation
#
# A score from ten people depends heavily on which ten. **Cross-validation** deals the rows at random, like cards, into several
# groups, called **folds**. In each round one fold is **held out**: it gives the test rows, and a new model is fitted to the other folds.
# So everyone is predicted once, by a model that has never seen them.
#
# **Try it.** Go back to round 1 and step through the rounds. Then deal the folds again a few times. Which
# varies more: a single round's score, or the mean of five?

# %% slide="Cross-validation: everyone is new once"
cl.figures.folds_in_turn()

# %% [markdown] tags=["notes"]
# Ask how many models are fitted (five), and which one goes to the clinic (none: refit to all 40). What
# gets scored is the method. Deal again to show that the mean is steadier than any round.

# %% [markdown]
# The mean varies much less. In code, `KFold` deals the folds and `cross_val_score` runs the rounds.
# scikit-learn likes scores for which higher is better, so it reports errors with a minus sign, which we undo.

# %% slide="Five fits in one line"
folds = KFold(5, shuffle=True, random_state=0)
scores = -cross_val_score(LinearRegression(), X, y, cv=folds, scoring="neg_root_mean_squared_error")

print(f"Rounds: {scores.round(1)}, mean {scores.mean():.1f} mmHg")

# %% [markdown] tags=["notes"]
# The same five numbers as the figure's first deal. Two traps: without scoring= you get R², and without
# shuffling a sorted table gives folds that are unlike each other.

# %% tags=["claim"]
dealing, deals = cl.figures.folds_in_turn(), []
assert np.isclose(dealing.readout["mean_rmse"], scores.mean())
for deal in range(6):
    dealing.set(shuffle=deal)
    deals.append(dealing.readout)
assert pd.DataFrame(deals)["mean_rmse"].std() < pd.DataFrame(deals)["fold_rmse"].std() / 1.5
assert scores.mean() > team[20]

# %% [markdown]
# Cross-validation scores a *method*, here "least squares on 20 markers". None of its five models goes to the
# clinic: for that, you fit once more, to all 40 people. That fit scores {{ team[20]:.1f }} on new people, better than the
# {{ scores.mean():.1f }} forecast. This is partly luck, and partly because each round had only 32 people to learn from.
#
# ### Exercise 3: how many markers?
#
# Using `folds`, find the mean cross-validated RMSE for the first 1, the first 5 and the first 15 columns
# of `markers`. Give the three as a list.

# %% tags=["exercise"]
size_rmses = [..., ..., ...]

cl.exercise("08.cross_validate").check(size_rmses)

# %% tags=["solution"]
measure = "neg_root_mean_squared_error"
choices = [markers.iloc[:, :count] for count in (1, 5, 15)]
size_rmses = [
    -cross_val_score(LinearRegression(), some, y, cv=folds, scoring=measure).mean()
    for some in choices
]

# %% tags=["checker"]
from sklearn.model_selection import cross_val_predict


def rmse_over(model, X, y, cv=folds):
    return -cross_val_score(model, X, y, cv=cv, scoring="neg_root_mean_squared_error").mean()


# %% [markdown]
# ## Choosing features without leakage
#
# We shall cross-validate often, so we give it a short name, and score the baseline with it.
# `DummyRegressor` is scikit-learn's name for guessing the training mean.

# %%
from sklearn.dummy import DummyRegressor


def cv_rmse(model, X, y):
    return -cross_val_score(model, X, y, cv=folds, scoring="neg_root_mean_squared_error").mean()


print(f"Baseline: {cv_rmse(DummyRegressor(), X, y):.1f} mmHg")

# %% [markdown]
# The blood team now decides to use few features and to cross-validate. It buys a machine that measures
# 2,000 genes, and will keep the best ten. Unknown to anyone, the machine prints random numbers.

# %% slide="Keep the best ten of 2,000, then cross-validate"
cl.quiz("08.choose_first")

# %% [markdown] tags=["notes"]
# To someone who has just learnt to trust cross-validation, B or C seems safe. This mistake has
# reached print many times.

# %% [markdown]
# `SelectKBest(f_regression, k=10)` looks for the ten columns that correlate most strongly with the target, in
# either direction. Its `.fit_transform` finds them, and returns just those columns.

# %% slide="Random numbers pass the test"
from sklearn.feature_selection import SelectKBest, f_regression

genes = np.random.default_rng(2).normal(size=(40, 2000))
best_ten = SelectKBest(f_regression, k=10).fit_transform(genes, y)

print(f"Chosen first, then cross-validated: {cv_rmse(LinearRegression(), best_ten, y):.1f} mmHg")

# %% [markdown] tags=["notes"]
# The baseline is about 15. Ask which line is the guilty one, and what y is doing in it.

# %% [markdown]
# Random numbers have beaten even the five useful markers of Exercise 3. Among 2,000 columns, some match these 40 pressures by
# luck, and we picked them by looking at *all 40*. The held-out people had already helped to build the
# model. When information from the test rows reaches the model, we call it **leakage**.
#
# The cure is to treat choosing as part of fitting. A **pipeline** joins steps into one model, so that
# cross-validation repeats all of them in each round, on that round's training rows alone.

# %% slide="Put every step inside the folds"
from sklearn.pipeline import make_pipeline

honest = make_pipeline(SelectKBest(f_regression, k=10), LinearRegression())

print(f"Chosen inside each round: {cv_rmse(honest, genes, y):.1f} mmHg")

# %% [markdown] tags=["notes"]
# Worse than the baseline, as it should be. Ask for other leaks: one patient in two rows, a feature
# recorded after the outcome, trying fifty models on one test set.

# %% tags=["claim"]
first_counts = [cv_rmse(LinearRegression(), markers.iloc[:, :k], y) for k in (1, 5, 15)]
assert first_counts[0] > first_counts[1] < first_counts[2]
assert cv_rmse(LinearRegression(), best_ten, y) < first_counts[1]
assert cv_rmse(honest, genes, y) > cv_rmse(DummyRegressor(), X, y)
assert round(cv_rmse(DummyRegressor(), X, y)) == 15
searching = make_pipeline(SelectKBest(f_regression, k=5), LinearRegression())
assert cv_rmse(searching, markers, y) > first_counts[1] + 1
assert searching.fit(markers, y)[0].get_support()[5:].any()

# %% [markdown]
# This score is honest, and it is worse than the baseline. Here are three other kinds of leak, which a pipeline cannot stop.
#
# - **One person in several rows**, some in training and some in test. To keep each person's rows together, give
#   `cross_val_score` both `cv=GroupKFold(5)` and `groups=`, the column that says who is who. (Import it as we did `KFold`.)
#   [Lesson 13](13_repeated_measures.ipynb) is about such data.
# - **Knowledge from the future**, such as a drug prescribed *because* the pressure was high. To predict
#   forward in time, test on later rows than you train on.
# - **Choosing by the test score.** The best of fifty scores is partly the luckiest. Choose by
#   cross-validation within the training rows, and use the test rows once.
#
# ### Exercise 4: score the search
#
# Back to the 39 blood `markers`. The team's method is now "keep the five that correlate best with pressure,
# and fit least squares". Using `folds`, what is its honest cross-validated RMSE?

# %% tags=["exercise"]
picked_rmse = ...

cl.exercise("08.no_leak").check(picked_rmse)

# %% tags=["solution"]
pick_five = make_pipeline(SelectKBest(f_regression, k=5), LinearRegression())
picked_rmse = cv_rmse(pick_five, markers, y)

# %% [markdown]
# ## Real data: a year of diabetes
#
# Efron and his colleagues published ten measurements on each of 442 patients with diabetes, with a score
# for how far the disease had progressed a year later. We try three of the features, one at
# a time (`bmi` is the body mass index). For each we print a p-value, to explain, and a cross-validated RMSE, to predict.
# (The double brackets make a table of one column, which scikit-learn needs.)

# %%
diabetes = cl.load("diabetes")
measurements, progression = diabetes.drop(columns="progression"), diabetes["progression"]

# %% slide="Real data: all significant, not all useful"
print(f"{'baseline':24} RMSE {cv_rmse(DummyRegressor(), measurements, progression):.1f}")
for name in ["age", "glucose", "bmi"]:
    p_value = smf.ols(f"progression ~ {name}", data=diabetes).fit().pvalues[name]
    error = cv_rmse(LinearRegression(), measurements[[name]], progression)
    print(f"{name:10} p = {p_value:.0e}     RMSE {error:.1f}")
print(f"{'all ten':24} RMSE {cv_rmse(LinearRegression(), measurements, progression):.1f}")

# %% [markdown] tags=["notes"]
# The target is a score for the progress of diabetes after a year, in 442 patients. Cover the RMSE column
# and ask which features "work". Then uncover it: age is the salt study again.

# %% tags=["claim"]
flat, full = (
    cv_rmse(rule, measurements, progression) for rule in (DummyRegressor(), LinearRegression())
)
by_age = cv_rmse(LinearRegression(), measurements[["age"]], progression)
assert len(diabetes) == 442 and smf.ols("progression ~ age", diabetes).fit().pvalues["age"] < 1e-4

# %% [markdown]
# Age is like salt in the first study: the evidence of a link is strong, yet it takes only {{ 1 - by_age / flat:.1% }} off the error.
# All ten features together take off {{ 1 - full / flat:.0% }}.
#
# ### Exercise 5: one more test
#
# A clinic predicts `progression` from `bmi` and `log_triglycerides`. It can pay for one more blood test:
# `"cholesterol_hdl_ratio"`, `"hdl"` or `"glucose"`. Which would help its predictions most? Give that name, and the
# cross-validated RMSE, using `folds`, of the least-squares model that the clinic would then use.

# %% tags=["exercise"]
next_test = ...  # a name, in quotes
next_rmse = ...

cl.exercise("08.next_test").check(next_test, next_rmse)

# %% tags=["solution"]
in_use = ["bmi", "log_triglycerides"]
with_each = {
    test: cv_rmse(LinearRegression(), measurements[[*in_use, test]], progression)
    for test in ["cholesterol_hdl_ratio", "hdl", "glucose"]
}
next_test = min(with_each, key=with_each.get)
next_rmse = with_each[next_test]

# %% tags=["claim"]
links = diabetes.corr()["progression"][["cholesterol_hdl_ratio", "hdl", "glucose"]].abs()
assert links.idxmax() == "cholesterol_hdl_ratio"
assert diabetes["cholesterol_hdl_ratio"].corr(diabetes["log_triglycerides"]) > 0.6
two, three = (
    cv_rmse(LinearRegression(), measurements[["bmi", "log_triglycerides", *more]], progression)
    for more in ([], ["hdl"])
)
assert 0.005 < 1 - three / two < 0.015

# %% [markdown]
# ## Your judgement
#
# ### Exercise 6: a chatbot's analysis
#
# A researcher gave a chatbot records of 120 patients, one row each, and asked for a model of days in hospital. All
# the features were recorded on arrival. It replied:
#
# > **A.** I set aside 30 patients at random as test rows, and kept 90 for training.
# >
# > **B.** I fitted 500 least-squares models to the training rows, each with a different set of features.
# >
# > **C.** I kept the model with the lowest test RMSE, 2.1 days, so that is the error to expect on new patients.
# >
# > **D.** Two of its six coefficients are not significant, but I left them in, since the aim is to predict.
#
# Which step should the researcher refuse to accept?

# %% tags=["exercise"]
faulty_step = ...  # "A", "B", "C" or "D"

cl.exercise("08.chatbot").check(faulty_step)

# %% tags=["solution"]
faulty_step = "C"

# %% [markdown] tags=["notes"]
# Every step sounds careful, and no model was fitted to a test row. Ask how many times the test rows were looked at.

# %% [markdown]
# ### Exercise 7: an app that listens
#
# A company wants to estimate a patient's `tremor`, a score for shaking, from 24 measures of their voice. Anyone
# could download its app, speak once, and get a score. Here are its data, which are simulated.

# %%
recordings = cl.load("voice_recordings")
voice, tremor = recordings.loc[:, "voice_1":"voice_24"], recordings["tremor"]

recordings.iloc[:3, :7]

# %% [markdown]
# The app would use least squares on all of `voice`. Would it serve its users better than telling everyone the mean
# score? Answer `"yes"` or `"no"`, and estimate its RMSE for those users by five rounds of cross-validation.

# %% tags=["exercise"]
app_helps = ...  # "yes" or "no"
app_rmse = ...

cl.exercise("08.app").check(app_helps, app_rmse)

# %% tags=["solution"]
from sklearn.model_selection import GroupKFold

by_patient = {
    "cv": GroupKFold(5),
    "groups": recordings["patient"],
    "scoring": "neg_root_mean_squared_error",
}
app_rmse = -cross_val_score(LinearRegression(), voice, tremor, **by_patient).mean()
mean_rmse = -cross_val_score(DummyRegressor(), voice, tremor, **by_patient).mean()
app_helps = "yes" if app_rmse < mean_rmse else "no"

# %% [markdown] tags=["notes"]
# Let pairs work without a hint, and collect their RMSEs on the board. Expect two camps, near 9 and from 13 upwards.
# Ask each camp who was in its held-out rows. The voices were simulated to have no link with tremor.

# %% [markdown]
# ### In your own words: advise the clinic
#
# The clinic's director writes: "Surely we want the blood model, which fits perfectly, or the salt model, with its
# tiny p-value. Nothing in the cuff model is even significant." Reply in four or five sentences, for a reader who
# knows no statistics. Use numbers from this lesson's figures.

# %% tags=["exercise"]
cl.writing("08.advice").save("""
...
""")

# %% tags=["claim"]
assert [round(card["new_rmse"]) for card in (cuff_card, salt_card)] == [7, 15] and team[39] > 70

# %% [markdown]
# ## Recap
#
# The clinic should take the cuff model, although none of its coefficients is significant. On new people its RMSE is
# {{ cuff_card["new_rmse"]:.0f }} mmHg, against {{ salt_card["new_rmse"]:.0f }} for the salt model and {{ team[39]:.0f }} for the perfect fit. None of the three teams had reported the
# one number that the clinic needed. Even that number holds only for people like those in the study; at
# another hospital, measure it again.

# %% [markdown] slide="On new people: cuff {{ cuff_card['new_rmse']:.0f }}, salt {{ salt_card['new_rmse']:.0f }}, blood {{ team[39]:.0f }} mmHg"
# - To **explain**, report a coefficient and its interval. To **predict**, report the error on new cases, beside a baseline.
# - **Training error** falls with every feature, even noise. Fitting chance patterns is **overfitting**.
# - A more flexible model usually has less **bias** and more **variance**. More data reduce the variance, but cannot mend a wrong shape.
# - **Test rows** and **cross-validation** take the place of new cases.
# - To prevent **leakage**, put every step that learns from the data inside a **pipeline**, and keep each person's rows together.

# %% [markdown] tags=["notes"]
# Return to the opening vote. Ask each student for one question from their own field, and whether it is
# about a population or about the next individual.

# %% [markdown]
# **To read next**
#
# - Galit Shmueli, "To Explain or to Predict?", *Statistical Science* (2010), on how the two aims change each step of a study.
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*: chapter 2 for bias and variance, 5 for
#   cross-validation and 6 for penalties.
# - pni-lab's *Gentle Introduction to Predictive Modelling*, which treats the same contrast with brain data.
#
# A prediction can be checked by waiting for new cases. A coefficient's interval cannot: it rests on
# assumptions, and it is time to see what happens when they fail.
#
# **Next:** [09 · Assumptions](09_assumptions.ipynb)

# %% [markdown]
# ## Optional: ridge, the lasso and the elastic net
#
# Read this section before the exploration on [brain age](explore_brain_age.ipynb), which relies on it.
#
# An overfitted model has huge coefficients, which cancel each other exactly for the training rows and for
# nobody else. So we could keep every marker, but make large coefficients costly. This is called **regularisation**. It accepts
# some bias in return for less variance, by adding a **penalty** to lesson 01's loss:

# %% [markdown] slide="One more term in the loss"
# $$\textbf{ridge:}\quad \text{SSE} + \alpha \sum_{j=1}^{p} b_j^2
# \qquad\qquad
# \textbf{lasso:}\quad \frac{\text{SSE}}{2n} + \alpha \sum_{j=1}^{p} |b_j|$$
#
# A coefficient can now be large only if it reduces the SSE enough. You set the penalty's strength, $\alpha$. The intercept is not penalised.

# %% [markdown] tags=["notes"]
# Ask what each gives when α is zero (least squares) and when it is huge (the baseline). The 2n is
# scikit-learn's convention, and means that the two αs are on different scales.

# %% [markdown]
# Ridge penalises the squares of the coefficients, and the lasso their absolute values. The $2n$ is
# scikit-learn's convention, and puts the two strengths on different scales. This $\alpha$ has nothing to do
# with the `alpha` of an interval; many books call it $\lambda$.
#
# **Try it.** Slide $\alpha$ from one end to the other, watching the bars and both errors. Do the same for
# the lasso. Then see which penalty does better when the markers are *All a little useful*.

# %% slide="A worse fit makes better predictions"
cl.figures.shrinking_coefficients()

# %% [markdown] tags=["notes"]
# Start at the far left, where useless markers have the tallest bars. Under the lasso, count the survivors
# at its best α and ask whether they are the true five. They are not.

# %% tags=["claim"]
shrinking, best = cl.figures.shrinking_coefficients(), {}
for world, rule, price in [
    ("Five useful, then noise", "Ridge", 50),
    ("Five useful, then noise", "Lasso", 2),
    ("All a little useful", "Ridge", 20),
    ("All a little useful", "Lasso", 1),
]:
    shrinking.set(kind=world, penalty=rule)
    shrinking.set(alpha=price)
    best[world[:3], rule] = shrinking.readout
assert best["Fiv", "Lasso"]["new_rmse"] < best["Fiv", "Ridge"]["new_rmse"] < team[0]
assert best["All", "Ridge"]["new_rmse"] < best["All", "Lasso"]["new_rmse"]
impostors = np.count_nonzero(best["Fiv", "Lasso"]["coefficients"][5:])
assert (np.abs(best["Fiv", "Lasso"]["coefficients"][:5]) < [8, 6, 5, 4, 3]).all()
assert best["Fiv", "Lasso"]["kept"] - impostors == 4
assert impostors > 1 and best["Fiv", "Ridge"]["kept"] == 39

# %% [markdown]
# As $\alpha$ grows the training error only rises, yet the new error falls a long way before it turns back
# towards the baseline. The same 39 markers that had an RMSE of {{ team[39]:.0f }} mmHg now score {{ best["Fiv", "Ridge"]["new_rmse"]:.1f }} with ridge and
# {{ best["Fiv", "Lasso"]["new_rmse"]:.1f }} with the lasso, each at its best.
#
# **Ridge** shrinks the coefficients but keeps them all, since a tiny coefficient costs almost nothing once
# squared. It tends to win when every marker is a little useful. The **lasso** sets some to exactly zero, and tends to win
# when only a few matter.
#
# The markers that the lasso keeps need not be the real ones. At $\alpha = 2$ it keeps {{ best["Fiv", "Lasso"]["kept"] }} markers: {{ impostors }} are noise, and one of the
# real five is missing. The real ones are pulled below their true size, too. We have made the coefficients too
# small on purpose, to get better guesses for individuals, so lesson 03's p-values and intervals no longer apply.

# %% slide="Does a penalty care about units?"
cl.quiz("08.units")

# %% [markdown] tags=["notes"]
# A was right in every earlier lesson, which makes it tempting. Write b² on the board and multiply b by 1,000.

# %% [markdown]
# A penalty sees only a coefficient's size, and that depends on the feature's units. So standardise the
# features first, with `StandardScaler` inside the pipeline.
#
# As for $\alpha$, we found the best one by looking at new people. In practice `RidgeCV` tries each value that
# you offer, and chooses by a cross-validation of its own within the training rows. (`LassoCV` does the same for
# the lasso.) Below, `ridge[-1]` is the pipeline's last step, and `.alpha_` is the value that it chose.

# %% slide="Standardise, penalise, and let the data set α"
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler

ridge = make_pipeline(StandardScaler(), RidgeCV(alphas=[0.1, 1, 10, 100])).fit(markers, y)
new_blood = marker_study(2000, seed=0)
new_error = rmse(new_blood["pressure"], ridge.predict(new_blood[markers.columns]))

print(f"Chose α = {ridge[-1].alpha_:g}. RMSE on new people: {new_error:.1f} mmHg")

# %% [markdown] tags=["notes"]
# ridge[-1] is the pipeline's last step. Stress that the new people played no part in choosing α.

# %% tags=["claim"]
assert best["Fiv", "Ridge"]["new_rmse"] < new_error < team[0] < 1.1 * new_error

# %% [markdown]
# Without the new people we do a little worse, and only just beat the baseline's {{ team[0]:.1f }}. A penalty prevents a disaster, but
# it cannot supply what 40 people do not know.
#
# ### Back to the diabetes data
#
# With more than 40 patients for each feature there is little overfitting, and ridge would change the cross-validated
# RMSE by less than 1%. A penalty can still shorten the list of features, and it matters when patients are few.

# %% tags=["claim"]
assert abs(cv_rmse(ridge, measurements, progression) / full - 1) < 0.01

# %% [markdown]
# ### Exercise 8: a shorter list
#
# Measurements cost money. Import `Lasso` from `sklearn.linear_model`, and fit `Lasso(alpha=10)` to all the
# patients, preparing the features as a penalty requires. Which features keep a coefficient other than zero?
# Give a list of their names.
#
# If your fitted pipeline is called `lasso`, its coefficients are `lasso[-1].coef_`, in the order of
# `measurements.columns`.

# %% tags=["exercise"] slide="Your turn: which features survive a lasso with α = 10?"
survivors = ...

cl.exercise("08.short_list").check(survivors)

# %% tags=["solution"]
from sklearn.linear_model import Lasso

lasso = make_pipeline(StandardScaler(), Lasso(alpha=10)).fit(measurements, progression)
survivors = set(measurements.columns[lasso[-1].coef_ != 0])

# %% tags=["checker"]
from sklearn.linear_model import LassoLars

# %% [markdown] tags=["notes"]
# The features are in measurements and the target is progression. Run it without the scaler first, and read the
# feedback: a different list comes out, chosen partly by the units.

# %% [markdown]
# ### Exercise 9: a small clinic
#
# Now suppose that a clinic has records for only 20 of these patients, and the rest are yet to arrive.

# %%
X_few, X_other, y_few, y_other = train_test_split(
    measurements, progression, train_size=20, random_state=1
)

# %% [markdown]
# Train three models on the 20 in `X_few` and `y_few`: the baseline; least squares on all ten features; and ridge, choosing
# $\alpha$ from 0.1, 1, 10 and 100 as above. Give their RMSEs on the other patients, in that order.

# %% tags=["exercise"]
clinic_rmses = [..., ..., ...]

cl.exercise("08.small_clinic").check(clinic_rmses)

# %% tags=["solution"]
plain = LinearRegression().fit(X_few, y_few)
tuned = make_pipeline(StandardScaler(), RidgeCV(alphas=[0.1, 1, 10, 100]))
tuned.fit(X_few, y_few)
guesses = [
    np.full(len(y_other), y_few.mean()),
    plain.predict(X_other),
    tuned.predict(X_other),
]
clinic_rmses = [rmse(y_other, guess) for guess in guesses]

# %% tags=["claim"]
guess_mean, least, shrunk = (
    rmse(y_other, rule.fit(X_few, y_few).predict(X_other))
    for rule in (
        DummyRegressor(),
        LinearRegression(),
        make_pipeline(StandardScaler(), RidgeCV([0.1, 1, 10, 100])),
    )
)
assert 0.9 < least / guess_mean < 1 and guess_mean - shrunk > (guess_mean - full) * 0.6

# %% [markdown]
# ### The elastic net
#
# When features nearly repeat each other, the lasso tends to keep some and drop others, and chance decides which. The
# **elastic net** adds both penalties to the loss. Its lasso part can still set coefficients to zero, and its ridge part
# shares the weight among similar features. `l1_ratio` is the lasso's share of the penalty. Here are both on the five cuff
# readings, which were simulated to be equally good.

# %% slide="The elastic net shares weight among similar features"
from sklearn import linear_model

five_readings = cuffs.drop(columns="pressure")
penalties = {
    "lasso": linear_model.Lasso(alpha=1, max_iter=10_000),
    "elastic net": linear_model.ElasticNet(alpha=1, l1_ratio=0.5),
}
weights = {
    name: make_pipeline(StandardScaler(), penalty).fit(five_readings, cuffs["pressure"])[-1].coef_
    for name, penalty in penalties.items()
}
pd.DataFrame(weights, index=five_readings.columns).round(1)

# %% [markdown] tags=["notes"]
# Ask what a reader of the lasso's column would conclude about the first reading. The five are interchangeable by design.

# %% tags=["claim"]
assert np.count_nonzero(weights["lasso"]) == 3 and np.ptp(weights["elastic net"]) < 0.5

# %% [markdown]
# The lasso drops two readings that are as good as the others. The elastic net gives all five a similar weight.
#
# Settings such as $\alpha$ and `l1_ratio`, which are fixed before the coefficients are fitted, are called
# **hyperparameters**. `ElasticNetCV` chooses among the values that you offer for both. To try penalties with less help,
# [tell a person's age from their brain](explore_brain_age.ipynb).
#
# <details><summary><b>For the curious: the formulas, and more features than people</b></summary>
#
# With $p$ normally distributed features that include all the useful ones, and errors of variance
# $\sigma^2$, the expected MSE of least squares is $\sigma^2 (n - p - 1)/n$ on the training rows and
# $\sigma^2 \, \frac{n+1}{n} \cdot \frac{n-2}{n-p-2}$ on new ones. One falls to zero as $p$ nears $n$, and the
# other grows without limit.
#
# With still more features, many sets of coefficients fit exactly. Software then returns the smallest
# set, which acts like a ridge penalty, and the error on new cases can come down again. This is
# known as *double descent*.
#
# </details>

# %% [markdown]
# ## Optional: choosing a spline's `df`
#
# Lesson 07 fitted a spline for a reviewer's age, and left open how many columns, `df`, it should have. The SSE cannot
# decide, because it tends to fall as columns are added. Cross-validation can.
#
# `cross_val_score` does not take formulas, so we write the rounds ourselves. `folds.split` gives the row numbers for each
# round. The spline's knots are placed inside `smf.ols`, from the training rows alone, so nothing leaks.


# %% slide="Cross-validate a formula"
def formula_rmse(formula, table, target):
    rounds = []
    for training, held_out in folds.split(table):
        fitted = smf.ols(formula, data=table.iloc[training]).fit()
        rounds.append(rmse(table[target].iloc[held_out], fitted.predict(table.iloc[held_out])))
    return np.mean(rounds)


# %% [markdown] tags=["notes"]
# This is all that cross_val_score does. Ask where the knots are chosen, and from which rows.

# %% slide="A few columns are enough for age"
reviews = cl.load("reviews")
formulas = {"line": "rating ~ age"}
for df in [2, 3, 5, 10, 20]:
    formulas[f"df={df}"] = f"rating ~ cr(age, df={df}, constraints='center')"

for name, formula in formulas.items():
    training_error = np.sqrt(smf.ols(formula, data=reviews).fit().ssr / len(reviews))
    cv_error = formula_rmse(formula, reviews, "rating")
    print(f"{name:6} training RMSE {training_error:.4f}, cross-validated {cv_error:.4f}")

# %% [markdown] tags=["notes"]
# Cover the last column and ask for a choice. Then uncover it, and ask what to do about the tie.

# %% tags=["claim"]
by_df = pd.Series({key: formula_rmse(text, reviews, "rating") for key, text in formulas.items()})
assert by_df.round(4)["df=2"] == by_df.round(4)["df=3"] == by_df.round(4).min()
assert by_df.iloc[2:].is_monotonic_increasing and by_df.idxmax() == "line"
assert np.all(np.diff([smf.ols(text, reviews).fit().ssr for text in formulas.values()]) < 0)

# %% [markdown]
# The training error is lowest with the most columns. The cross-validated error is highest for the line, which underfits. It is lowest at
# 2 or 3 columns, and then rises slowly as variance grows. When scores are this close, take the simpler model.
#
# Two cautions apply. Scores can be compared only if the models have the same target, so not `y` with `np.log(y)`. And random
# folds test predictions *within* the range of the data. They say nothing about a forecast beyond it.
#
# ### Exercise 10: how much curve?
#
# In `diabetes`, predict `progression` from `bmi` alone. Compare a straight line with natural splines of 3 and 20 columns.
# Which would you use: `"line"`, `"small spline"` or `"large spline"`? Give its cross-validated RMSE too.

# %% tags=["exercise"]
shape = ...
shape_rmse = ...

cl.exercise("08.curve_size").check(shape, shape_rmse)

# %% tags=["solution"]
shapes = {
    "line": "progression ~ bmi",
    "small spline": "progression ~ cr(bmi, df=3, constraints='center')",
    "large spline": "progression ~ cr(bmi, df=20, constraints='center')",
}
by_shape = {key: formula_rmse(text, diabetes, "progression") for key, text in shapes.items()}
shape = min(by_shape, key=by_shape.get)
shape_rmse = by_shape[shape]

# %% [markdown]
# ## Optional: feature importance when features are correlated
#
# A flexible model, such as a **random forest** (an average of many decision trees), has no coefficients to read. So people
# ask software how much each feature contributes. One common measure is **permutation importance**: shuffle one column of
# the test rows, and see how much the RMSE rises. We try it on a cuff study of 400 people.

# %% slide="Five equally good readings, ranked by a forest"
from sklearn.ensemble import RandomForestRegressor
from sklearn.inspection import permutation_importance

many_cuffs = cuff_study(400, seed=5)
cuff_X, new_X = many_cuffs.drop(columns="pressure"), new_cuffs.drop(columns="pressure")
forest = RandomForestRegressor(50, min_samples_leaf=5, random_state=0)
forest.fit(cuff_X, many_cuffs["pressure"])
shuffled = permutation_importance(
    forest, new_X, new_cuffs["pressure"], scoring="neg_root_mean_squared_error", random_state=0
)
pd.DataFrame({"rise in RMSE (mmHg)": shuffled.importances_mean}, index=new_X.columns).round(1)

# %% [markdown] tags=["notes"]
# Ask which reading the nurses could skip, and which they must never skip. Then remind the room that the five
# were simulated alike. Exercise 11 uses the "least important" one alone.

# %% tags=["claim"]
rises = shuffled.importances_mean
assert rises.argmin() == 0 and rises[0] < 0.15 and rises.max() > 2.5

# %% [markdown]
# The table seems to say that reading {{ rises.argmax() + 1 }} matters most, and that reading 1 is useless. But we simulated all five in exactly the same
# way. The forest happened to rely on some of them, and the table describes *this fitted model*, not blood pressure.
#
# It is collinearity again, with no wide intervals to warn you. There is a second problem. Shuffling one reading invents
# patients whose readings disagree wildly, so the model is scored on cases unlike any that it learnt from. Other measures, such as SHAP
# values, must also divide the credit among correlated features, and none of them shows a cause.
#
# To learn whether you need a feature, fit the model again without it and compare the errors on new cases. Treat
# strongly correlated features as one group.
#
# ### Exercise 11: is one reading enough?
#
# Test the "useless" reading. Fit a line for `pressure` on `reading_1` alone, using the 40 people in `cuffs`.
# What is that model's RMSE on `new_cuffs`?

# %% tags=["exercise"]
one_reading_rmse = ...

cl.exercise("08.one_reading").check(one_reading_rmse)

# %% tags=["solution"]
one_reading = smf.ols("pressure ~ reading_1", data=cuffs).fit()
one_reading_rmse = cl.metrics(new_cuffs["pressure"], one_reading.predict(new_cuffs))["rmse"]

# %% tags=["checker"]
from sklearn.metrics import root_mean_squared_error as rmse
