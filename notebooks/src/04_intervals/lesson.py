# %% [markdown]
# # 04 · Intervals
#
# Two people ask you about 20-word reviews. The site's editor wants to know their average rating. A film
# director is waiting for one such review of her film, and wants to know what rating *it* will give.
# Your line gives them both the same number. **How far from that number could the answer be?**
#
# They need very different answers, and confusing the two is one of the most common mistakes in
# applied statistics.
#
# By the end you will be able to:
#
# - give an interval for a mean and an interval for a new case, and say which a question needs;
# - test an interval by counting how often it is right;
# - recognise when an interval cannot be trusted.
#
# **Time:** about 60 minutes. The optional parts after the recap take 10 more. It builds on
# [03 · Reading coefficients](03_reading_coefficients.ipynb).

# %% [markdown] tags=["slide-only"] slide="Plus or minus how much?"
# Two questions about 20-word reviews:
#
# - **The editor:** what is their *average* rating?
# - **A director:** what will the *next one* give my film?
#
# The line gives both the same number. Should they be equally sure of it?

# %% [markdown] tags=["notes"]
# Ask for a "plus or minus" for each, in stars, and write both on the board. The two intervals' names are
# easy to confuse, so each time ask who wants it: the editor or the director.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## How ratings scatter round the line
#
# So far the model has given one number for each length. To give a range, it must also say how ratings
# scatter round that number. The usual choice is a normal distribution, the bell curve:
#
# $$y \sim \text{Normal}(\beta_0 + \beta_1 x,\ \sigma)$$
#
# Here $\sim$ reads "is drawn from". The distribution's mean lies on the true line. Its standard deviation,
# $\sigma$ ("sigma"), says how far ratings typically lie from that line. We estimate it by $s$, the residual standard error of
# lesson 02.
#
# **Try it.** Slide the normal curve along the line. What changes, and what does not?

# %% slide="The model: a normal curve that slides along a line"
cl.figures.spread_round_line()

# %% [markdown] tags=["notes"]
# Slide from end to end. Ask the room to list what the picture claims: straight path, one width, normal
# shape. Leave the list up: each of the three fails somewhere in this lesson.

# %% tags=["claim"]
for length in range(2, 21):
    nearby = cl.load("reviews").query(f"abs(word_count - {length}) <= 1")["rating"]
    assert 0.45 < nearby.std() < 0.68

# %% [markdown]
# Only the mean moves. So the model makes three assumptions: the means lie on a **straight line**, the
# spread is **the same everywhere**, and its shape is **normal**. The bars of actual ratings follow the curve
# fairly well, though they are irregular where reviews are few. As in lesson 03, we also assume that the reviews are independent.
#
# ## The confidence interval for a mean
#
# The editor wants the mean rating at 20 words. Our line only estimates it, so its height at 20 words has a
# standard error, just as the slope had in lesson 03:
#
# $$\text{SE}_\text{mean} = s \sqrt{\frac{1}{n} + \frac{(x - \bar x)^2}{\sum (x_i - \bar x)^2}}$$
#
# Here $x$ is the length that we ask about, the $x_i$ are the lengths in our sample, and $\bar x$ is their mean. Under the square root, the
# first term is uncertainty about the line's height at $\bar x$. The second is uncertainty about its slope, which matters more
# the further you go from $\bar x$.

# %%
import statsmodels.formula.api as smf
from scipy import stats

reviews = cl.load("reviews")
model = smf.ols("rating ~ word_count", data=reviews).fit()

words, n, s = reviews["word_count"], len(reviews), np.sqrt(model.scale)
slope_term = (20 - words.mean()) ** 2 / ((words - words.mean()) ** 2).sum()
se_mean = s * np.sqrt(1 / n + slope_term)

print(f"s is {s:.3f} stars; the standard error at 20 words is {se_mean:.3f}")

# %% [markdown]
# Multiply this standard error by $t^*$, lesson 03's multiplier of about two. The result is the **margin**. The prediction,
# plus or minus the margin, is a 95% **confidence interval for the mean**.

# %% slide="Confidence interval: where is the mean at 20 words?"
twenty = pd.DataFrame({"word_count": [20]})
guess = model.predict(twenty).iloc[0]
multiplier = stats.t.ppf(0.975, df=n - 2)  # leaves 2.5% in each tail
margin = multiplier * se_mean

print(f"{guess:.2f} ± {margin:.3f}: {guess - margin:.2f} to {guess + margin:.2f}")

# %% [markdown] tags=["notes"]
# The recipe is lesson 03's: estimate, plus or minus t* standard errors. Here the estimate is the
# line's height. Do not comment on how narrow it is yet.

# %% slide="How many reviews does it hold?"
cl.quiz("04.inside_the_interval")

# %% [markdown] tags=["notes"]
# A is tempting. Go back to the normal curve and hold two fingers at the interval's ends.

# %% tags=["claim"]
from course_lib.data import population

crowd = population.draw_reviews(200_000, seed=1).query("word_count == 20")["rating"]
assert crowd.between(guess - margin, guess + margin).mean() < 0.17
assert s > 10 * se_mean

# %% [markdown]
# ## The prediction interval for a new case
#
# The director asks about one review. It will differ from our prediction for two separate reasons. Our line is not quite the true line,
# and her reviewer will not be on the true line anyway. The two differences are independent, so their
# variances add:

# %% [markdown] slide="Prediction interval: two sources of uncertainty"
# $$\text{SE}_\text{new} = \sqrt{\underbrace{\text{SE}_\text{mean}^2}_{\text{where is the line?}} + \underbrace{s^2}_{\text{how far from it is this case?}}}$$

# %% slide="+"
se_new = np.sqrt(se_mean**2 + s**2)
margin = multiplier * se_new

print(f"{guess:.2f} ± {margin:.2f}: {guess - margin:.2f} to {guess + margin:.2f}")

# %% [markdown] tags=["notes"]
# Compare with the guesses on the board. Did the director get enough room?

# %% [markdown]
# This is a 95% **prediction interval**, a range for one new case. It is {{ se_new / se_mean:.0f }} times as wide as
# the confidence interval for the mean. statsmodels gives both at once: `mean_ci` is for the mean, and `obs_ci` for one new
# *obs*ervation. Its table has a row for each case, and `.iloc[0]` takes our one row.

# %% slide="statsmodels gives both"
model.get_prediction(twenty).summary_frame(alpha=0.05).iloc[0].round(3)

# %% [markdown]
# Be careful with `alpha`. It says how often the interval may **miss**, half on each side, so 95% is `alpha=0.05`. Writing
# `alpha=0.95` raises no error, and gives a very narrow 5% interval. The course's shortcut, `cl.predict`, takes the
# level itself. You may use either:

# %% slide="+"
cl.predict(model, twenty, level=0.95).round(3)

# %% [markdown] tags=["notes"]
# Ask whose interval each pair of numbers is. Then change alpha to 0.95 and run it: no error, and a
# delightfully narrow answer.

# %% tags=["claim"]
by_library = model.get_prediction(twenty)
assert np.allclose([se_mean, se_new], [by_library.se_mean[0], by_library.se_obs[0]])
at_thirty = cl.predict(model, {"word_count": 30}, level=0.8).iloc[0]
assert at_thirty["mean_high"] - at_thirty["fit"] > multiplier * se_mean

# %% [markdown]
# ### Exercise 1: the next review
#
# A 3-word review is about to be posted. Use `model` to give a 95% interval for its rating, as
# `[low, high]`.

# %% tags=["exercise"]
short_range = [..., ...]

cl.exercise("04.one_review").check(short_range)

# %% tags=["solution"]
short = model.get_prediction(pd.DataFrame({"word_count": [3]}))
short_range = short.summary_frame().loc[0, ["obs_ci_lower", "obs_ci_upper"]].tolist()

# %% [markdown]
# ### Exercise 2: the editor again
#
# What is the average rating of all the site's 30-word reviews? The editor wants an 80%
# interval. Give `[low, high]`.

# %% tags=["exercise"]
essay_range = [..., ...]

cl.exercise("04.long_average").check(essay_range)

# %% tags=["solution"]
essay = model.get_prediction(pd.DataFrame({"word_count": [30]}))
ends = essay.summary_frame(alpha=0.20)
essay_range = ends.loc[0, ["mean_ci_lower", "mean_ci_upper"]].tolist()

# %% [markdown]
# ### Exercise 3: from a report
#
# An imaginary study fits a line to the heights and ages of 10 children. It reports: "At eight years the predicted
# height is 128 cm, with a standard error of 2.4 cm. The residual standard error is 5.5 cm."
#
# A parent asks how tall their child will be at eight. With 95% confidence, it is 128 cm plus or minus how much?

# %% tags=["exercise"]
height_margin = ...

cl.exercise("04.from_a_report").check(height_margin)

# %% tags=["solution"]
se_child = np.sqrt(2.4**2 + 5.5**2)
height_margin = stats.t.ppf(0.975, df=10 - 2) * se_child

# %% [markdown]
# ## What more data can do

# %% slide="A hundred times the data"
cl.quiz("04.more_data")

# %% [markdown] tags=["notes"]
# A is tempting straight after lesson 03, where every interval shrank with n. Ask which term under
# the square root has n in it.

# %% [markdown]
# Work out an interval at every length and you get a **band**. The next figure draws its reviews from a
# world where the model is exactly true.
#
# **Try it.** Press *Draw another sample* a few times, and see whether the shaded band holds the true
# line. Then raise the sample size to 10,000.

# %% slide="One band vanishes. The other cannot"
cl.figures.two_bands()

# %% [markdown] tags=["notes"]
# Redraw at 30 reviews and point out the waist. Then go to 10,000 and ask what would narrow the outer
# band, if more rows will not. Better features: that is lesson 05.

# %% tags=["claim"]
growing = cl.figures.two_bands()
growing.set(n=100)
hundred = growing.readout
growing.set(n=10_000)
assert 8 < hundred["mean_margin"] / growing.readout["mean_margin"] < 12
assert hundred["case_margin"] / growing.readout["case_margin"] < 1.15

# %% [markdown]
# The band for the mean is narrowest at the average length, where an error in the slope matters least. As the sample grows, it
# shrinks towards the true line. The band for a new review settles at ± {{ growing.readout["case_margin"]:.1f }} stars, or
# $1.96\,\sigma$. More rows tell us where the line is. They do not make reviewers agree. To narrow
# that band you need better *features*.
#
# The 95% applies at each length separately. The chance that the shaded band holds the *whole* true line is
# less than 95%.
#
# ## Test an interval by its coverage
#
# A prediction interval makes a promise that anyone can test: collect new cases and count how many fall
# inside. That share is its **coverage**. In pandas, `.between(low, high)` marks each value `True` or `False`,
# and the mean of the marks is the share that are `True`.

# %% slide="Does 95% mean 95%? Count"
from course_lib.data.population import draw_reviews

fresh = draw_reviews(5000, seed=4)
band = model.get_prediction(fresh).summary_frame(alpha=0.05)
inside = fresh["rating"].between(band["obs_ci_lower"], band["obs_ci_upper"])

print(f"{inside.mean():.1%} of new reviews fall in their interval")

# %% [markdown] tags=["notes"]
# Swap obs for mean in both column names and run it again. Ask why the editor's interval cannot be
# tested like this: with real data we never see the true mean.

# %% tags=["claim"]
assert abs(inside.mean() - 0.95) < 0.012
assert fresh["rating"].between(1, 5).all()
assert smf.ols("rating ~ word_count", reviews.head(15)).fit().scale > 1.2 * model.scale

# %% [markdown]
# That is close to the promised 95%. Only {{ fresh["rating"].between(band["mean_ci_lower"], band["mean_ci_upper"]).mean():.0% }} of them fall in the band for the mean, and that is no fault: it
# was never trying to catch them.
#
# High coverage alone is easy to get, since "between 1 and 5 stars" is always right. A good interval keeps its
# promise *and* is narrow.
#
# ### Exercise 4: a band from a small sample
#
# Fit the same formula to only the first 15 rows of `reviews`. What share of the reviews in `fresh` fall
# inside that model's **80%** prediction intervals? Give a number between 0 and 1.

# %% tags=["exercise"]
tiny_coverage = ...

cl.exercise("04.small_sample").check(tiny_coverage)

# %% tags=["solution"]
tiny_model = smf.ols("rating ~ word_count", data=reviews.head(15)).fit()
limits = tiny_model.get_prediction(fresh).summary_frame(alpha=0.20)
tiny_coverage = fresh["rating"].between(limits["obs_ci_lower"], limits["obs_ci_upper"]).mean()

# %% [markdown]
# ## Outside the data
#
# Both intervals depend on the model's three assumptions. One is that the means lie on a straight line.

# %% slide="An interval for 80-word reviews"
cl.quiz("04.far_away")

# %% [markdown] tags=["notes"]
# B is tempting, since they have just seen the band widen. Ask which term of the formula knows that
# ratings stop at one star.

# %% slide="An interval does not check its own model"
cl.predict(model, pd.DataFrame({"word_count": [80]})).iloc[0].round(2)

# %% tags=["claim"]
assert cl.predict(model, {"word_count": 80})["mean_high"].iloc[0] < 1 and words.max() < 40

# %% [markdown]
# The whole confidence interval lies below one star, which is the lowest rating that anyone can give. It is
# certainly wrong. An interval measures the uncertainty that comes from *sampling*, if the model is right. It
# does not get wider to warn you that the model is wrong.

# %% [markdown]
# ## Real data: a range for the food bill
#
# Another assumption is equal spread. Engel's table gives the income and food spending of Belgian households,
# and in lesson 02 the richer ones had larger residuals. What does that do to the usual 90% prediction band?

# %% slide="Does the band serve rich and poor alike?"
cl.quiz("04.poorest")

# %% [markdown] tags=["notes"]
# A is tempting. Ask how many values of s the model has.

# %%
engel = cl.load("engel")
food_model = smf.ols("food_spending ~ income", data=engel).fit()
# Put each household's interval beside its own row.
food = engel.join(cl.predict(food_model, engel, level=0.9)).sort_values("income")
food["inside"] = food["food_spending"].between(food["obs_low"], food["obs_high"])

# %% slide="Real data: one width does not fit all" alt="Food spending against income, with a prediction band of nearly constant width. Poor households fill little of it, while many richer ones lie outside."
# To shade a band, the rows must be sorted by x. In a plot, alpha is how solid the colour is.
plt.fill_between("income", "obs_low", "obs_high", data=food, facecolor="C4", alpha=0.2)
plt.scatter("income", "food_spending", data=food[food["inside"]], s=12)
plt.scatter("income", "food_spending", data=food[~food["inside"]], marker="X", color="C3")
plt.gca().set(xlabel="Income (francs a year)", ylabel="Food (francs a year)")
plt.axis((300, 3000, 0, 2200))
plt.legend(["90% band", "inside", "outside"])
plt.title("The band is too wide for the poor, and too narrow for the rich")
plt.show()

# %% [markdown] tags=["notes"]
# Ask where the crosses are, and which of the three assumptions has failed. The richest
# household is one more cross, off the plot.

# %% [markdown]
# Most of the crosses are richer households. (The richest of all is outside the band too, beyond the edge of the plot.)
# `pd.qcut` cuts the households into four equal groups by income, so that we can find the coverage in each.

# %%
quarter = pd.qcut(food["income"], 4, labels=["poorest", "second", "third", "richest"])
by_quarter = food.groupby(quarter, observed=True)[["inside"]].mean()
by_quarter.round(2)

# %% tags=["claim"]
assert food.query("income > 3000 or food_spending > 2200")["inside"].tolist() == [False]
assert by_quarter.loc["poorest", "inside"] == 1 and by_quarter.loc["richest", "inside"] < 0.8

# %% [markdown]
# Overall the band holds {{ food["inside"].mean():.0% }} of the households, which sounds fine. But it holds every one of the
# poorest quarter and only {{ by_quarter.loc["richest", "inside"]:.0% }} of the richest, although it was fitted to these same rows.
# **Check coverage in groups, not only overall.** An optional part after the recap builds a band that widens with income.

# %% [markdown]
# ## Would you trust this range?
#
# ### Exercise 5: draw it
#
# A simulated workshop has recorded how many `minutes` each repair took, and how many `parts` were replaced. It wants to
# give each customer a 90% range. Fit a line, and plot the repairs with the usual 90% prediction band.
#
# Which assumption fails: the straight `"line"`, the equal `"spread"` or the `"normal"` shape? Give that word, and
# the number of repairs that lie **above** the band.

# %% tags=["exercise"]
repairs = cl.load("repairs")

assumption = ...  # "line", "spread" or "normal"
late = ...

cl.exercise("04.repairs").check(assumption, late)

# %% tags=["solution"]
repairs = cl.load("repairs")
repair_model = smf.ols("minutes ~ parts", data=repairs).fit()
repair_band = cl.predict(repair_model, repairs, level=0.9)
plt.scatter(repairs["parts"], repairs["minutes"], s=10, alpha=0.5)
plt.plot(repairs["parts"], repair_band[["obs_low", "obs_high"]], "C4")
plt.gca().set(xlabel="Parts replaced", ylabel="Repair time (minutes)")
plt.show()
late = (repairs["minutes"] > repair_band["obs_high"]).sum()
assumption = "normal"

# %% [markdown] tags=["notes"]
# Ask how many repairs lie below the band, and whether more data would change that. It would not. Then ask
# whether the interval for the mean is harmed: hardly, since an average of many skewed errors is nearly normal.

# %% [markdown]
# ### Exercise 6: say it
#
# Here are both 95% intervals for penguins with 200 mm flippers, from the real penguins of lesson 01.

# %% slide="Penguins with 200 mm flippers: mass in grams"
penguins = cl.load("penguins")
mass_model = smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()
cl.predict(mass_model, pd.DataFrame({"flipper_length_mm": [200]})).iloc[0].round()

# %% tags=["claim"]
bird = cl.predict(mass_model, {"flipper_length_mm": 200}).iloc[0]
assert bird[["mean_low", "mean_high"]].round().tolist() == [4114, 4198]
assert bird[["obs_low", "obs_high"]].round(-1).tolist() == [3380, 4930]

# %% [markdown]
# A colleague writes: "Today's penguin has 200 mm flippers and weighs 3,700 g. That is far below the 95%
# interval, {{ bird["mean_low"]:,.0f }} to {{ bird["mean_high"]:,.0f }} g, so it is unusually light and may be ill." Reply in three or four sentences.

# %% tags=["exercise"] slide="Is a penguin of 3,700 g, with 200 mm flippers, unusually light?"
cl.writing("04.penguin").save("""
...
""")

# %% [markdown] tags=["notes"]
# Ask what the colleague's rule would say about most penguins, and what it would say if we had weighed a
# million. It would call nearly every one unusual.

# %% [markdown]
# ### Exercise 7: a delivery by drone
#
# In simulated tests, a drone flew until its battery was empty. Each row gives its `load_kg` and the `minutes` that it
# flew. Tomorrow it must carry **2 kg** across a lake, which takes **21 minutes**. The operator accepts a risk of 1 in 40
# that the battery will not last.
#
# Should the drone fly? Answer `"yes"` or `"no"`. Then give the longest flight that the operator
# can plan with this load and this risk. Give it in minutes, to at least one decimal place.

# %% tags=["exercise"]
flights = cl.load("drone_flights")

decision = ...  # "yes" or "no"
longest_flight = ...

cl.exercise("04.drone").check(decision, longest_flight)

# %% tags=["solution"]
flights = cl.load("drone_flights")
flight_model = smf.ols("minutes ~ load_kg", data=flights).fit()
loaded = cl.predict(flight_model, pd.DataFrame({"load_kg": [2.0]})).iloc[0]
decision = "no"  # 2.5% of flights fall below a 95% interval
longest_flight = loaded["obs_low"]

# %% [markdown] tags=["notes"]
# The whole confidence interval for the mean is above 21 minutes, so expect some "yes". Ask for a question
# about this drone that the interval for the mean would answer: how many batteries a year's flights will need.

# %% [markdown]
# ## Recap
#
# Tell the editor {{ guess:.2f }} stars, plus or minus {{ multiplier * se_mean:.3f }}. Tell the director {{ guess:.2f }}, plus or minus
# {{ multiplier * se_new:.2f }}. More data would shrink the first margin towards zero, and the second hardly at all.
#
# The two intervals do not need normal errors equally. The fitted line is a kind of average, and an average of many
# errors is nearly normal whatever their own shape. A prediction interval is about *one* error, so its shape
# matters at any sample size.

# %% [markdown] slide="Ask what the interval is for, then check its coverage"
# | | Confidence interval for the mean | Prediction interval |
# | --- | --- | --- |
# | Is about | the average of all such cases | one new case |
# | In statsmodels | `mean_ci` | `obs_ci` |
# | With more data | shrinks to nothing | settles at about $\pm 2\sigma$, for 95% |
# | Needs normal errors | only in a small sample | always |
#
# Both assume a straight line, equal spread and independent cases. Check coverage on new cases, and in groups.

# %% [markdown] tags=["notes"]
# Return to the two guesses on the board. Cover the last column and have the room fill it in.

# %% [markdown]
# **To read next**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 3.2, which compares the two intervals.
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 9, which builds them by simulation.
# - The optional lesson [04b · More intervals](04b_more_intervals.ipynb), for the bootstrap, Bayesian intervals, and
#   ranges that need neither equal spread nor normal errors.
#
# The prediction interval is wide because a review's length says so little about its rating. We know
# much more about each review than its length.
#
# **Next:** [05 · Multiple features](05_multiple_features.ipynb)

# %% [markdown]
# ## Optional: a range that widens with income
#
# Perhaps households differ from the line by a similar *percentage* at every income, not by a similar number of
# francs. Logarithms turn equal percentages into equal distances. So fit the line to the logarithms, make the
# interval there, and turn its ends back into francs with `np.exp`.

# %% slide="Optional: on the log scale, the band widens with income"
log_model = smf.ols("np.log(food_spending) ~ np.log(income)", data=food).fit()
in_francs = np.exp(log_model.get_prediction(food).conf_int(obs=True, alpha=0.1))
food["from_logs"] = food["food_spending"].between(in_francs[:, 0], in_francs[:, 1])
food.groupby(quarter, observed=True)[["inside", "from_logs"]].mean().round(2)

# %% [markdown] tags=["notes"]
# Compare the two columns from top to bottom. Ask why the ends may be turned back: the logarithm keeps
# the order, so a household is inside on one scale exactly when it is inside on the other.

# %% tags=["claim"]
shares = food.groupby(quarter, observed=True)[["inside", "from_logs"]].mean()
assert np.ptp(shares["from_logs"]) < 0.7 * np.ptp(shares["inside"])
assert shares.loc["richest", "inside"] < shares.loc["richest", "from_logs"] < 0.9

# %% [markdown]
# The coverage is now more even, though it is still below 90% for the richest quarter. This works for a prediction
# interval, because a logarithm keeps the cases in the same order. It does not give an interval for the mean
# in francs: the mean of the logarithms is not the logarithm of the mean.
#
# ## Optional: the average of a few new cases
#
# Some questions lie between one case and all cases. The average of $m$ new, independent cases at the same $x$ has
#
# $$\text{SE}_m = \sqrt{\text{SE}_\text{mean}^2 + \frac{s^2}{m}}$$
#
# With $m = 1$ this gives the prediction interval. As $m$ grows, it approaches the confidence interval for the mean.
#
# ### Exercise 8: twenty-five reviews
#
# The editor will print 25 new reviews, each of 20 words and each of a different film. What is the margin, in stars, of a 95%
# interval for their average rating?

# %% tags=["exercise"]
average_margin = ...

cl.exercise("04.few_cases").check(average_margin)

# %% tags=["solution"]
average_margin = multiplier * np.sqrt(se_mean**2 + s**2 / 25)
