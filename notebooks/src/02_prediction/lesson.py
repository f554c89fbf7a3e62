# %% [markdown]
# # 02 · Prediction
#
# The film site likes your line, and wants to show its guess beside every review that has no stars.
# The editor has one question first. **When you guess the rating of a 20-word review, how far
# off will you be?**
#
# "It is the least-squares line" is no answer, since the best of all lines may still be poor. By the end
# of this lesson you will have a reply that the editor can use, and you will be able to:
#
# - predict new cases, and tell when a prediction has no data behind it;
# - draw and read a residual plot;
# - work out MAE, RMSE and R², and choose between them;
# - judge a model against a baseline, on cases that it has not seen.
#
# **Time:** about 70 minutes, and 20 more for the optional parts after the recap. It builds on
# [01 · Least squares](01_least_squares.ipynb).

# %% [markdown] tags=["slide-only"] slide="We have the best line. Is it any good?"
# A film site wants to publish our guess for a 20-word review.
#
# - **How far off** will it be?
# - How far off would we be with no model at all?

# %% [markdown] tags=["notes"]
# Get two numbers from the room, in stars, and keep them on the board. It is natural to expect the line to
# halve the error or better.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## Predicting a new case
#
# Here are the ratings of all our simulated reviews that have about 20 words. We must make the same guess
# for them all.

# %%
reviews = cl.load("reviews")
about_twenty = reviews[reviews["word_count"].between(18, 22)]

# %% slide="One guess must serve for all of these" alt="Histogram of the ratings of reviews of 18 to 22 words. They spread over more than two stars."
plt.figure(figsize=(7, 2.6))
plt.hist(about_twenty["rating"], bins=np.arange(0.75, 5.5, 0.5), rwidth=0.94)
plt.title("Reviews of 18 to 22 words span more than two stars")
plt.gca().set(xlabel="Rating (stars)", ylabel="Reviews")
plt.show()

# %% [markdown] tags=["notes"]
# Ask where the room would put its one guess, and whether anyone wants to change the numbers on the board.

# %% tags=["claim"]
assert np.ptp(about_twenty["rating"]) > 2

# %% [markdown]
# No guess can be close to every one of them, so the line aims at their average. To predict one new case, put its feature into the equation.

# %%
import statsmodels.formula.api as smf

model = smf.ols("rating ~ word_count", data=reviews).fit()

b0, b1 = model.params
print(f"20 words: {b0 + b1 * 20:.2f} stars")

# %% [markdown]
# For many cases at once, give `.predict` a table. It finds each feature by name, so the column must be
# spelt as it is in the formula. The table needs no target. (`.assign` gives a copy of a table with one
# more column.)

# %% slide="To predict, put the feature into the equation"
new = pd.DataFrame({"word_count": [5, 12.5, 20]})
new.assign(predicted=model.predict(new).round(2))

# %% [markdown] tags=["notes"]
# Ask what is odd about the middle row, and whether any review could give exactly the last row's rating.

# %% [markdown]
# No review has 12.5 words, but the line still answers, halfway between its answers for 12
# and 13. Nor will any review give exactly {{ b0 + b1 * 20:.2f }} stars, since ratings have one decimal. A prediction
# is an estimate of the **average** target among cases with those features. That is why you will also
# hear it called the *expected value* or the *conditional mean*.
#
# ### Exercise 1: two new films
#
# Here is a second model for you to practise on. It uses the length of the *film*.

# %%
film_model = smf.ols("rating ~ length_minutes", data=reviews).fit()

# %% [markdown]
# What ratings does `film_model` predict for a film of 95 minutes and for one of 150? Give both, in that order.

# %% tags=["exercise"]
film_guesses = ...

cl.exercise("02.predict").check(film_guesses)

# %% tags=["solution"]
films = pd.DataFrame({"length_minutes": [95, 150]})
film_guesses = film_model.predict(films)

# %% tags=["checker"]
y = reviews["rating"]

# %% [markdown]
# ### Beyond the data

# %% slide="What about a 100-word review?"
cl.quiz("02.essay")

# %% [markdown] tags=["notes"]
# A may tempt programmers. Ask what the fitted equation consists of: two numbers, neither of which
# records where the data stopped.

# %% [markdown]
# **Try it.** Drag the new review back into the cloud, and then slowly out again. Watch the count of past
# reviews that resemble it. Where would you stop believing the line?

# %% slide="The line does not know where the data end"
cl.figures.beyond_the_data()

# %% [markdown] tags=["notes"]
# Start at 10 words and move right. Ask the room to call "stop" when they no longer believe it. If they
# wait for the shaded region, go back to 45 words and ask what evidence there is for that guess.

# %% tags=["claim"]
assert b0 + b1 * 100 < 0 and 1 < b0 + b1 * 45 < 2 and reviews["word_count"].max() < 43
assert 80 < reviews["length_minutes"].min() < 95 < 150 < reviews["length_minutes"].max() < 165
assert film_model.params.iloc[1] > 0

# %% [markdown]
# Predicting outside the range of the data is **extrapolation**. In the shaded region the line
# predicts less than one star, and anyone can see that it is wrong. The greater danger comes
# before that. At 45 words it says {{ b0 + b1 * 45:.1f }} stars, which looks reasonable, yet no review that it has
# seen is nearly so long. Perhaps very long reviews are written by fans. These data cannot say.
#
# ## Look at the residuals
#
# Inside the data we can check, because we know what 1,000 reviewers really gave. Predictions for the
# very cases that a model was fitted to are called **fitted values**, and statsmodels keeps them in
# `.fittedvalues`.

# %% slide="How widely do the predictions range?"
cl.quiz("02.spread")

# %% [markdown] tags=["notes"]
# B is tempting. Ask how widely the baseline's predictions range, and where our line should fall between
# the baseline and a perfect model.

# %% [markdown]
# Two plots show how a model is doing, and both put the prediction on the horizontal axis, because that
# is what you will know. The first shows **observed against predicted**: a perfect model would put every
# point on the diagonal. The second, the **residual plot**, shows observed *minus* predicted: a perfect model would put
# every point on the horizontal line at zero. To draw one yourself, `plt.scatter(model.fittedvalues, model.resid)` is enough.

# %%
y, fitted = reviews["rating"], model.fittedvalues

# %% slide="Narrow predictions, wide residuals" alt="Left: observed against predicted ratings, a tall narrow cloud across the diagonal. Right: residuals against predicted ratings, a level band round zero."
fig, (left, right) = plt.subplots(1, 2, figsize=(8, 2.8))
left.plot(fitted, y, ".", [1, 5], [1, 5], "C1", markersize=3)  # dots, then the diagonal
left.set(title="Predictions vary little", xlabel="Predicted (stars)", ylabel="Observed (stars)")
right.plot(fitted, y - fitted, ".", [2, 3.5], [0, 0], "C1", markersize=3)  # dots, then zero
right.set(title="Residuals have no pattern", xlabel="Predicted (stars)", ylabel="Residual (stars)")
plt.show()

# %% [markdown] tags=["notes"]
# Ask why the points stand in columns (whole numbers of words), and what a bad residual plot might look
# like. One comes at the end of the lesson.

# %% tags=["claim"]
assert fitted.std() < y.std() / 2 and y.min() < 1.3 and y.max() > 4.7
thirds = model.resid.groupby(pd.qcut(fitted, 3), observed=True)
assert thirds.mean().abs().max() < 0.05 and thirds.std().max() < 1.15 * thirds.std().min()

# %% [markdown]
# The ratings cover almost the whole scale, but the predictions cover only a small part of it. That
# is right: length says little about a review, so the line stays near the mean.
#
# In a residual plot you hope to see no pattern. A **curve** would mean that a straight line is the wrong shape.
# A **fan**, narrow at one end and wide at the other, would mean that some predictions are more accurate than others.
# Here there is a level band, which thins on the left only because long reviews are rare.
#
# ## One number for the errors
#
# To compare models we want a single score. The SSE is a poor choice, since it grows with every case that we
# add. We need an average, and the plain average of a least-squares line's residuals is zero, as lesson 01 showed. So first drop
# the signs, with `.abs()`, or square.
#
# The same scores work for new cases, where observed minus predicted is called a **prediction error**. That is
# the "error" in their names.

# %% [markdown] slide="Three ways to average the errors"
# | Score | Name | Formula | Unit |
# | --- | --- | --- | --- |
# | **MAE** | mean absolute error | $\frac1n \sum \lvert y_i - \hat y_i \rvert$ | stars |
# | **MSE** | mean squared error | $\frac1n \sum (y_i - \hat y_i)^2$ | stars² |
# | **RMSE** | root mean squared error | $\sqrt{\text{MSE}}$ | stars |

# %% slide="+"
mae = (y - fitted).abs().mean()
mse = ((y - fitted) ** 2).mean()
print(f"MAE {mae:.3f}, MSE {mse:.3f}, RMSE {np.sqrt(mse):.3f}")

# %% [markdown] tags=["notes"]
# Read each name backwards to get its recipe. Ask whether the MSE, being the smallest number, is the best
# news. It is in other units.

# %% [markdown]
# The MAE is the easiest to say: *our guesses are off by {{ mae:.2f }} stars on average*. The MSE is what least
# squares makes small, but nobody can picture a squared star, so we report its root. That leaves two
# scores in stars, and they disagree.

# %% slide="Steady, or usually perfect?"
cl.quiz("02.steady_or_wild")

# %% [markdown] tags=["notes"]
# Give a minute to work it out on paper. Then ask which model they would want for guessing stars, and
# which for the dose of a drug.

# %% [markdown]
# **Try it.** Nine predictions each have an error of half a star. Drag the tenth error down until the two scores meet,
# then up as far as it goes.

# %% slide="One large error pulls RMSE away from MAE"
cl.figures.one_bad_miss()

# %% [markdown] tags=["notes"]
# The scores meet at 0.5. Ask whether going lower will take RMSE below MAE, then try it: they part again,
# the same way round.

# %% [markdown]
# The scores are equal when all the errors are the same size. Otherwise RMSE is the larger. For residuals that follow
# a normal curve, RMSE is about 1.25 times MAE, as it is here. A much higher ratio suggests a few very large errors.
#
# Choose between them by what an error costs. If an error of two stars is just twice as bad as an error of one
# star, use MAE. If it is far worse, use RMSE.
#
# ### Exercise 2: RMSE on ten reviews
#
# Here is the line through the ten reviews that we began with in lesson 01. What is its RMSE on those ten?

# %%
few = cl.load("ten_reviews")
small_model = smf.ols("rating ~ word_count", data=few).fit()

# %% tags=["exercise"]
small_rmse = ...

cl.exercise("02.rmse").check(small_rmse)

# %% tags=["solution"]
small_rmse = np.sqrt((small_model.resid**2).mean())

# %% tags=["claim"]
assert abs(np.sqrt(mse) / mae - 1.25) < 0.03

# %% [markdown]
# ### Exercise 3: which forecast should the baker use?
#
# Two programs, A and B, forecast how many loaves of bread a bakery will sell. The baker loses one euro for each loaf that a
# forecast is too high or too low. On these eight invented days, which program costs less? Give its letter, and its
# score in loaves, using whichever of MAE and RMSE matches the baker's costs.

# %%
loaves = pd.DataFrame({"sold": [120, 135, 110, 150, 128, 142, 165, 118]})
loaves["A"] = [126, 128, 116, 143, 134, 137, 157, 124]
loaves["B"] = [121, 133, 110, 152, 127, 143, 138, 119]

# %% tags=["exercise"]
cheaper = ...  # "A" or "B"
cheaper_score = ...

cl.exercise("02.baker").check(cheaper, cheaper_score)

# %% tags=["solution"]
errors_a = loaves["sold"] - loaves["A"]
errors_b = loaves["sold"] - loaves["B"]
print(errors_a.abs().mean(), errors_b.abs().mean())

cheaper = "B"
cheaper_score = errors_b.abs().mean()

# %% [markdown] tags=["notes"]
# The two scores pick different winners, so ask for the reason with each answer. Then change the
# story: running far short loses customers for good. Which wins now?

# %% tags=["claim"]
steady, uneven = (cl.metrics(loaves["sold"], loaves[name]) for name in "AB")
assert uneven["mae"] < steady["mae"] and uneven["rmse"] > steady["rmse"]

# %% [markdown]
# Software often reports a score that is very like RMSE. A line is fitted to be close to its own points, so its
# residuals make the scatter look too small. With two points it would pass through both and show no scatter at
# all. To allow for the two fitted coefficients, the **residual standard error** divides by $n - 2$:
#
# $$s = \sqrt{\frac{\text{SSE}}{n - 2}}$$
#
# In statsmodels it is `np.sqrt(model.scale)`. With ten reviews it is clearly above the RMSE, and with
# 1,000 the two are almost equal. Use RMSE to score predictions. The next lesson needs $s$.
#
# ## Compared with what?
#
# Is an RMSE of {{ np.sqrt(mse):.2f }} good? A score means nothing until you know what you would get without
# the model. So score the baseline, which always guesses the mean.

# %% slide="Always score the baseline too"
y = reviews["rating"]
baseline_mse = ((y - y.mean()) ** 2).mean()
line_mse = (model.resid**2).mean()
print(f"RMSE of the baseline: {np.sqrt(baseline_mse):.3f}")
print(f"RMSE of the line:     {np.sqrt(line_mse):.3f}")

# %% [markdown]
# All our work has cut the RMSE by {{ 1 - np.sqrt(mse / baseline_mse):.0% }}. The usual way to report this comparison is
# **R²** ("R squared"), the share of the baseline's squared error that the model removes. The baseline's
# SSE has its own name, the total sum of squares, or SST.

# %% [markdown] slide="+"
# $$R^2 = 1 - \frac{\text{SSE}}{\text{SST}} = 1 - \frac{\text{the model's MSE}}{\text{the baseline's MSE}}$$

# %% slide="+"
r2 = 1 - line_mse / baseline_mse
print(f"By hand: {r2:.4f}   statsmodels: {model.rsquared:.4f}")

# %% [markdown] tags=["notes"]
# Compare the two RMSEs with the guesses on the board. Ask what R² a model needs to halve the RMSE. The
# tempting answer is 0.5; it is 0.75.

# %% [markdown]
# A perfect model scores 1 and the baseline scores 0. Predictions that are worse than the baseline's get a **negative** R².
# People say that length "explains {{ model.rsquared:.0% }} of the variance" in ratings. That means only that the squared errors are smaller
# by that share, and says nothing about causes. Because R² is about *squares*, it can sound better than it is: to halve the RMSE,
# you need an R² of 0.75.
#
# R² has no units, and no value is good enough for every purpose. A value that is excellent for forecasting share prices
# would mean a broken instrument in a physics laboratory. Report it beside a score in the target's units.
#
# ### Exercise 4: a line picked by eye
#
# In lesson 01 the line $\hat y = 4 - 0.05x$ beat the baseline on ten reviews. What is its R² on all 1,000?
# As before, $x$ is `word_count`.

# %% tags=["exercise"]
eye_r2 = ...

cl.exercise("02.r_squared").check(eye_r2)

# %% tags=["solution"]
by_eye = 4 - 0.05 * reviews["word_count"]
eye_r2 = 1 - ((y - by_eye) ** 2).sum() / ((y - y.mean()) ** 2).sum()

# %% tags=["claim"]
eye_scores = cl.metrics(y, 4 - 0.05 * reviews["word_count"])
assert eye_scores["r2"] < 0 < eye_scores["bias"]
assert (round(small_model.rsquared, 2), round(model.rsquared, 2)) == (0.45, 0.13)

# %% [markdown]
# ## The fair test: new reviews
#
# So far we have scored each fitted line on the reviews that it was fitted to. The editor cares about
# reviews that have not been written yet.

# %% slide="Which line will do better on new reviews?"
cl.quiz("02.new_reviews")

# %% [markdown] tags=["notes"]
# Make those who choose B say what is wrong with 0.45, and guess what it will become.

# %% [markdown]
# Because our reviews are simulated, we can make more. The baseline is a rule like any other: it goes on
# guessing the *old* mean.
#
# `cl.metrics(observed, predicted)` gives all the scores at once, and two more. One is the correlation between
# observed and predicted. The other is the **bias**: the mean of predicted minus observed, which is positive when the
# predictions are too high on average. (A residual subtracts in the other order.) Pick one score by its name, as in
# `cl.metrics(observed, predicted)["rmse"]`.

# %%
from course_lib.data.population import draw_reviews

fresh = draw_reviews(20_000, seed=2)

# %% slide="New reviews are the fair test"
guesses = pd.DataFrame({"from 1,000": model.predict(fresh)})
guesses["from ten"] = small_model.predict(fresh)
guesses["baseline"] = y.mean()
pd.DataFrame({name: cl.metrics(fresh["rating"], guesses[name]) for name in guesses}).round(3)

# %% [markdown] tags=["notes"]
# Read across the r2 row, then across the correlation row. The second cannot tell the lines apart.

# %% tags=["claim"]
big, small, flat = (cl.metrics(fresh["rating"], guesses[name]) for name in guesses)
assert abs(big["r2"] - model.rsquared) < 0.02 and abs(small["r2"]) < 0.04
assert -0.001 < flat["r2"] < 0
assert np.isclose(big["correlation"], small["correlation"])

# %% [markdown]
# The line from 1,000 reviews does about as well as on its own rows. The line from ten had an R² of
# {{ small_model.rsquared:.2f }} on its own rows, and now has {{ small["r2"]:.2f }}, hardly different from the baseline. Their correlations are identical,
# because correlation ignores the height and steepness of a line. So it is not a measure of error. (The baseline's
# correlation is `NaN`, "not a number", because its guess never varies. Its R² is just below 0, because R² compares
# with the *new* reviews' own mean.)
#
# A score on a model's own rows tends to be too good, and more so when the rows are few.
# [Lesson 08](08_explain_or_predict.ipynb) shows how to get a fair score when you cannot get more data.
#
# Now we can put the editor's question directly, to the new reviews that have exactly 20 words. Here
# `.quantile(0.9)` finds the size that 90% of the errors stay below.

# %%
twenty = fresh[fresh["word_count"] == 20]
off_by = (twenty["rating"] - model.predict(twenty)).abs()

print(f"{len(twenty)} reviews. MAE {off_by.mean():.2f}; 90% within {off_by.quantile(0.9):.2f}")
print(f"MAE of the baseline: {(twenty['rating'] - y.mean()).abs().mean():.2f}")

# %% tags=["claim"]
assert abs(off_by.mean() - mae) < 0.06
assert (twenty["rating"] - y.mean()).abs().mean() - off_by.mean() > 2 * (flat["mae"] - big["mae"])

# %% [markdown]
# The MAE at 20 words is much like the MAE overall, as the level residual plot suggested. The gain over
# the baseline is larger here, because at 20 words the line's guess is well below the mean.
#
# ## Real data: what will a household spend on food?
#
# In 1857 the statistician Ernst Engel studied the budgets of Belgian working-class households. We have
# the yearly income and food spending of 235 of them, in francs.

# %% slide="Real data: Engel's food budgets"
engel = cl.load("engel")
food_model = smf.ols("food_spending ~ income", data=engel).fit()

food_scores = cl.metrics(engel["food_spending"], food_model.fittedvalues)
food_scores[["mae", "rmse", "r2"]].round(2)

# %% [markdown] tags=["notes"]
# Ask whether this is a better model than ours, and whether anything in the three numbers is a warning.
# Steer them to the ratio of RMSE to MAE.

# %% [markdown]
# An R² of {{ food_scores["r2"]:.2f }} is far above anything that we reached with reviews. But RMSE is {{ food_scores["rmse"] / food_scores["mae"]:.2f }} times MAE,
# which suggests a few very large residuals. Look at them.

# %% slide="A high R² can hide a fan" alt="Residuals against predicted food spending. They fan out from left to right, and the household with the highest prediction has the largest residual, far below zero."
plt.scatter(food_model.fittedvalues, food_model.resid, alpha=0.5)
plt.axhline(0, color="C1")
plt.title("The larger the prediction, the wider the residuals")
plt.gca().set(xlabel="Predicted food spending (francs)", ylabel="Residual (francs)")
plt.show()

# %% [markdown] tags=["notes"]
# Ask for whom "off by {{ food_scores["mae"]:.0f }} francs on average" is true. It is too large on the left and too small on
# the right. An optional part of lesson 04 builds ranges that widen with income.

# %%
half = np.where(engel["income"] > engel["income"].median(), "richer half", "poorer half")
food_model.resid.abs().groupby(half).mean().round()  # the MAE of each half

# %% tags=["claim"]
by_half = food_model.resid.abs().groupby(engel["income"] > engel["income"].median()).mean()
assert len(engel) == 235 and food_model.resid.abs().idxmax() == engel["income"].idxmax()
assert food_model.resid[engel["income"].idxmax()] < 0
assert by_half[True] > 1.8 * by_half[False]
low, high = engel.query("income < 1000"), engel.query("income >= 1000")
low_fit, high_fit = (smf.ols("food_spending ~ income", part).fit() for part in (low, high))
beyond = cl.metrics(high["food_spending"], low_fit.predict(high))
assert beyond["rmse"] > 3 * np.sqrt(low_fit.ssr / len(low)) and beyond["bias"] > 0
assert high_fit.params["income"] < low_fit.params["income"] and high_fit.scale > low_fit.scale

# %% [markdown]
# The plot shows a fan, perhaps because a poor household has little choice about what it spends on food. In the last cell,
# `np.where` labels each household, and `.groupby` takes one mean for each label. The MAE is
# {{ by_half[False]:.0f }} francs in the poorer half and {{ by_half[True]:.0f }} in the richer half, so the overall
# {{ food_scores["mae"]:.0f }} describes neither. The largest residual belongs to the richest household, alone at the bottom right.
#
# ### Exercise 5: what does extrapolation cost?
#
# Suppose that Engel had only visited households with an `income` below 1,000 francs. Fit the same formula
# to those alone, and use that line to predict the food spending of all the other households. Give the RMSE
# and the bias of those predictions as a list, in that order. Before you run it, guess the sign of the bias.

# %% tags=["exercise"] slide="Your turn: fit below 1,000 francs, and predict the rest"
rmse_and_bias = [..., ...]

cl.exercise("02.richer").check(rmse_and_bias)

# %% tags=["solution"]
poorer = engel[engel["income"] < 1000]
richer = engel[engel["income"] >= 1000]
poorer_model = smf.ols("food_spending ~ income", data=poorer).fit()
richer_scores = cl.metrics(richer["food_spending"], poorer_model.predict(richer))
rmse_and_bias = [richer_scores["rmse"], richer_scores["bias"]]

# %% [markdown] tags=["notes"]
# Vote on the sign of the bias first. An easy slip is to score the line on the rows that it was fitted
# to, which a bias of zero gives away.

# %% [markdown]
# ## Use your judgement
#
# ### Advise an official
#
# An official reads about `food_model` and writes: "R² is 0.83, so the line is right for 83% of households. I will use it
# to set a food budget for families with an income of 8,000 francs." Reply in three or four sentences.

# %%
engel["income"].describe().round()

# %% tags=["exercise"]
cl.writing("02.official").save("""
...
""")

# %% [markdown] tags=["notes"]
# There are two faults, and it is easy to stop at one. Ask for a number that the official could use in
# place of R².

# %% tags=["claim"]
assert [round(food_scores["r2"], 2), round(food_scores["mae"])] == [0.83, 77]
assert 4900 < engel["income"].max() < 5000 and engel["income"].nlargest(2).min() < 3000

# %% [markdown]
# ### Exercise 6: would you approve this line?
#
# An engineer has fitted a line that predicts a car's stopping distance from its speed, using simulated tests. R² is
# very high, and she asks you to approve the line for a safety guide.

# %%
stops = cl.load("braking_tests")
stop_model = smf.ols("distance_m ~ speed_kmh", data=stops).fit()
print(f"R² = {stop_model.rsquared:.2f}")

# %% [markdown]
# Draw its residual plot. Where do cars usually need **more** distance than the line predicts?
#
# - **A.** Nowhere in particular: the residuals have no pattern.
# - **B.** At middle speeds.
# - **C.** At the highest speeds only.
# - **D.** At both the lowest and the highest speeds.

# %% tags=["exercise"]
# Draw your plot here.

too_short = ...  # "A", "B", "C" or "D"

cl.exercise("02.braking").check(too_short)

# %% tags=["solution"]
plt.scatter(stop_model.fittedvalues, stop_model.resid)
plt.axhline(0, color="C1")
plt.gca().set(xlabel="Predicted distance (m)", ylabel="Residual (m)")
plt.show()

too_short = "D"

# %% [markdown] tags=["notes"]
# Those who answer B have read the sign of a residual backwards. Ask which of the two ends matters for a
# safety guide. Lesson 07 fits curves.

# %% [markdown]
# ### Exercise 7: should the shop buy the app?
#
# A pizza shop tells every customer: "about 30 minutes". A seller offers an app that predicts the time for each order,
# and says that its predictions "follow the real times very closely". The shop has tried it on some (simulated) orders.
#
# Would customers get more accurate times if the shop showed the app's predictions, just as they are? Answer `"yes"` or
# `"no"`, and say how many minutes the app is typically off by.

# %%
orders = cl.load("pizza_orders")
orders.head(3)

# %% tags=["exercise"]
use_the_app = ...  # "yes" or "no"
app_off_by = ...

cl.exercise("02.pizza").check(use_the_app, app_off_by)

# %% tags=["solution"]
app_errors = orders["real_minutes"] - orders["app_minutes"]
shop_errors = orders["real_minutes"] - 30
print(app_errors.abs().mean(), shop_errors.abs().mean())

use_the_app = "no"
app_off_by = app_errors.abs().mean()

# %% [markdown] tags=["notes"]
# Name no method. Ask each side what it compared the app with. Afterwards, ask how the shop could
# repair the app with one number, and how it would test the repair.

# %% [markdown]
# ## Recap
#
# Here is a reply for the editor. *For a 20-word review we guess {{ b0 + b1 * 20:.2f }} stars. On new reviews of that
# length we were off by {{ off_by.mean():.2f }} stars on average, and within {{ off_by.quantile(0.9):.2f }} stars nine times in ten. Over reviews of all
# lengths we do only a little better than always guessing the mean. Do not use the line past about 30 words, where we have almost no data.*

# %% [markdown] slide="Expect to be off by about {{ off_by.mean():.2f }} stars"
# - `.predict` answers any question, even an **extrapolation** with no data behind it.
# - Plot the residuals before you average them.
# - **MAE** and **RMSE** are in the target's units. RMSE gives more weight to large errors.
# - **R²** compares squared errors with the baseline's, and can be negative.
# - Correlation ignores **bias**, so it is not a measure of error.
# - The fair score is on cases that the model has not seen.

# %% [markdown] tags=["notes"]
# Return to the two numbers on the board. Then ask how we could have known, from the ten reviews alone,
# not to trust their slope. That is lesson 03.

# %% [markdown]
# It took new reviews to show which of our two lines had been lucky. Usually one sample is all that you
# have. Can it tell you, by itself, how far to trust its slope?
#
# **To read next**
#
# - Hyndman and Athanasopoulos, *Forecasting: Principles and Practice*, third edition, the section "Evaluating point
#   forecast accuracy": more scores, and when each is useful.
# - Anscombe (1973), "Graphs in statistical analysis", *The American Statistician*: four data sets with the same
#   line and the same R², and very different plots.
#
# **Next:** [03 · Reading coefficients](03_reading_coefficients.ipynb). The rest of this page is optional.

# %% [markdown]
# ## Optional: how often are we close enough?
#
# Suppose that the editor will accept any guess within some margin of the real rating. For each margin
# we can count the share of reviews that fall inside it. Plotted, those shares make the **cumulative
# curve** of the absolute residuals.
#
# **Try it.** Find the margin that includes about nine reviews in ten. Then find the one that includes
# every review.

# %% slide="How often are we close enough?"
cl.figures.sizes_of_misses()

# %% [markdown] tags=["notes"]
# Ask for the 90% margin before you drag. Then point at the dotted curve, which uses no feature at all,
# and let the room notice how near it is. Its steps come from ratings having one decimal.

# %% tags=["claim"]
sizes = model.resid.abs()
assert sizes.quantile(0.9) < film_model.resid.abs().quantile(0.9) < 1.1 * sizes.quantile(0.9)
assert sizes.mean() < film_model.resid.abs().mean() < 1.1 * sizes.mean()
assert 0 < (sizes <= 0.5).mean() - ((y - y.mean()).abs() <= 0.5).mean() < 0.08

# %% [markdown]
# Half a star includes {{ (sizes <= 0.5).mean():.0% }} of the reviews, and it needs {{ sizes.quantile(0.9):.1f }} stars to include nine in ten.
# The curve's long flat end belongs to a few large residuals. Always look at the largest: it may be a typing
# error, or it may show you what the model lacks.

# %%
worst = model.resid.abs().idxmax()  # the row with the largest residual
reviews.loc[[worst], ["word_count", "rating", "genre", "total_reviews"]]

# %% tags=["claim"]
assert reviews.loc[worst, "genre"] == "Horror" and reviews.loc[worst, "word_count"] <= 6
assert reviews.loc[worst, "total_reviews"] < reviews["total_reviews"].quantile(0.05)

# %% [markdown]
# The line saw a short review and said {{ fitted[worst]:.1f }} stars. It could not know that this was a
# horror film with unusually few reviews. [Lesson 05](05_multiple_features.ipynb) gives it more features.
#
# ### Exercise 8: nine times in ten
#
# What margin includes 90% of the residuals of `film_model`? Give it in stars, to at least two decimals.
# A pandas column has a
# `.quantile(q)` method, which gives the value that a share `q` of the column lies below.

# %% tags=["exercise"]
film_margin = ...

cl.exercise("02.margin").check(film_margin)

# %% tags=["solution"]
film_margin = film_model.resid.abs().quantile(0.9)

# %% [markdown]
# ### Exercise 9: the second model's MAE
#
# What is the MAE of `film_model` on the 1,000 reviews?

# %% tags=["exercise"]
film_mae = ...

cl.exercise("02.mae").check(film_mae)

# %% tags=["solution"]
film_mae = film_model.resid.abs().mean()

# %% [markdown]
# ## Optional: why not just use the correlation?
#
# Good predictions should rise and fall with the real ratings, so it is tempting to score them by how well
# the two correlate. Many published papers do.

# %% slide="A bug adds half a star to every guess"
cl.quiz("02.bug")

# %% [markdown] tags=["notes"]
# A is tempting. Ask whether the correlation between height and weight changes if everyone stands on a box.

# %% [markdown]
# The bug gives our line a bias of half a star.
#
# **Try it.** *Shift* adds the same amount to every prediction, and *stretch* spreads them out round their
# mean. Move both, and try to change the correlation. Then try to make R² as high as you can.

# %% slide="Correlation ignores a shift, and R² does not"
cl.figures.shift_and_stretch()

# %% [markdown] tags=["notes"]
# Take the shift to zero, so that the ring touches the squared correlation. Then ask whether bolder predictions
# would score better, and stretch. At 2 the line is no better than the baseline.

# %% tags=["claim"]
spoilt = cl.figures.shift_and_stretch()
assert spoilt.readout["r2"] < 0
spoilt.set(shift=0, stretch=2)
assert abs(spoilt.readout["r2"]) < 1e-9
assert np.isclose(y.corr(fitted) ** 2, model.rsquared)

# %% [markdown]
# The correlation stays at {{ y.corr(fitted):.3f }}. It asks whether the points lie near *some* rising line, while a
# good prediction needs them near one line in particular, the diagonal. So correlation is not a measure
# of error.
#
# R² does notice. It equals the squared correlation at just one setting, with no shift and no stretch.
# That is where the name comes from: the two agree for a least-squares line with an intercept, scored on
# its own rows. For other predictions R² is never the higher of the two, and it can be **negative**, which means "worse
# than guessing the mean". Notice, too, that stretching our predictions only makes them worse.
