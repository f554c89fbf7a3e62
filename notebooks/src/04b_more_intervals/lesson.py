# %% [markdown]
# # 04b · More intervals
#
# A courier (a firm that delivers parcels) wants to tell each customer when their parcel will arrive, and to be right nine times in ten. But
# long trips vary more than short ones, and parcels are sometimes very late but never very early. The formulas of
# lesson 04 assume equal spread and normal errors. **How else can you get an interval, and what does each method
# promise?**
#
# By the end you will be able to:
#
# - use the bootstrap to get an interval when there is no formula;
# - combine a prior with data, and read a credible interval;
# - build a range for a new case by quantile regression and by conformal prediction;
# - choose among these methods, and say what each assumes.
#
# **Time:** about 70 minutes, with a natural break after Exercise 3. The optional parts after the recap take 5 more.
# This whole lesson is optional. It builds on [04 · Intervals](04_intervals.ipynb).

# %% [markdown] tags=["slide-only"] slide="Four more ways to get an interval"
# The bootstrap, a Bayesian fit, quantile regression and conformal prediction. Ask two things of each:
#
# - Is its interval for **the mean**, or for **a new case**?
# - What does it **assume**?

# %% [markdown] tags=["notes"]
# Ask for lesson 04's three assumptions and write them up: straight line, equal spread, normal errors.
# Cross out the ones that each method can do without, as it arrives.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()
reviews = cl.load("reviews")

# %% [markdown]
# ## The bootstrap: resample your sample
#
# In lesson 03 we drew sample after sample from the population. Real life gives you one sample. The
# **bootstrap** uses that sample in place of the population. From its $n$ rows, draw $n$ *with replacement*: put each row back
# before you draw the next, so that some come twice and some not at all. This is a **resample**. Fit a line to it, and
# repeat. We use only 60 reviews, so that the lines differ visibly.

# %%
x = reviews["word_count"].to_numpy()[:60]
y = reviews["rating"].to_numpy()[:60]

# %% slide="The bootstrap: resample, refit, repeat"
rng = np.random.default_rng(4)
slopes, intercepts = np.zeros(1000), np.zeros(1000)
for i in range(1000):
    rows = rng.choice(60, size=60, replace=True)  # 60 row numbers, with repeats
    slopes[i], intercepts[i] = np.polyfit(x[rows], y[rows], 1)  # a least-squares line

at_20 = intercepts + 20 * slopes  # one prediction from each line
print("Middle 95% at 20 words:", np.quantile(at_20, [0.025, 0.975]).round(2))

# %% [markdown] tags=["notes"]
# Ask what would happen without replacement: the same 60 rows, and the same line, every time.
# x and y are 60 reviews' lengths and ratings, and np.polyfit is a quick least-squares line.

# %% [markdown]
# The 2.5% **quantile** is the value with 2.5% of the numbers below it. So the 2.5% and 97.5% quantiles cut off the lowest 25
# and the highest 25 of the 1,000 predictions.

# %% slide="Which interval is that?"
cl.quiz("04.what_is_resampled")

# %% [markdown] tags=["notes"]
# B is a mistake that reaches print. Ask what would happen to the spread of the lines with a million rows.

# %% [markdown]
# **Try it.** Go back to one resample and step forwards, watching which reviews are left out. Go on to
# 1,000, then tick *Compare with the formula*.

# %% slide="Bootstrap lines form a band"
cl.figures.bootstrap_band()

# %% [markdown] tags=["notes"]
# Step through the first five slowly. At 1,000, ask how many of the reviews lie inside the band, and
# only then show the formula.

# %%
import statsmodels.formula.api as smf

# %% tags=["claim"]
piled = cl.figures.bootstrap_band()
piled.set(resamples=1000)
usual = cl.predict(smf.ols("rating ~ word_count", reviews.head(60)).fit(), {"word_count": 20})
usual = usual.iloc[0]
assert abs(piled.readout["low"] - usual["mean_low"]) < 0.08
assert abs(piled.readout["high"] - usual["mean_high"]) < 0.08

# %% [markdown]
# The lines give nearly the same band as lesson 04's formula **for the mean**, without assuming normal errors or
# equal spread. The bootstrap does need independent rows, and enough of them to resemble the
# population. And it is not a prediction interval: most of the reviews lie outside it.
#
# ### Exercise 1: a standard error without a formula
#
# Recall from lesson 03 what a standard error *is*. Then use `slopes` to estimate the standard error of
# the slope fitted to these 60 reviews.

# %% tags=["exercise"]
slope_error = ...

cl.exercise("04.bootstrap_error").check(slope_error)

# %% tags=["solution"]
slope_error = slopes.std(ddof=1)

# %% tags=["claim"]
edges = np.quantile(intercepts[:, None] + slopes[:, None] * x, [0.025, 0.975], axis=0)
assert np.mean((edges[0] <= y) & (y <= edges[1])) < 0.5

# %% [markdown]
# The bootstrap is most useful when you know no formula. Any number that you can work out from a fit, you can work
# out from every resample. (It works well for numbers such as means and slopes, and badly for extremes such as the largest value.)
#
# ### Exercise 2: an interval with no formula
#
# The editor asks for the mean rating of 20-word reviews *divided by* that of 5-word reviews. From the 1,000 resamples
# above, give the middle 95% of that ratio, as `[low, high]`.

# %% tags=["exercise"]
ratio_range = [..., ...]

cl.exercise("04b.ratio").check(ratio_range)

# %% tags=["solution"]
at_5 = intercepts + 5 * slopes
ratio_range = np.quantile(at_20 / at_5, [0.025, 0.975])

# %% [markdown]
# ## A Bayesian fit: start from what you knew
#
# So far, each interval has used the sample alone. A **Bayesian** fit also uses what you knew before. It has three parts.
#
# - The **prior** is a distribution that says which slopes seem plausible before you see the data.
# - The **likelihood** says how well each slope fits the data. It is close to a normal curve. Its centre is the
#   least-squares slope, and its standard deviation is that slope's standard error.
# - The **posterior** says which slopes are plausible afterwards. It is the prior times the likelihood, scaled to have an area of 1.

# %% slide="Two analysts, two priors"
cl.quiz("04b.two_priors")

# %% [markdown] tags=["notes"]
# A is the usual worry about Bayesian methods. Ask whether anyone could never be persuaded: only someone
# whose prior gives the truth no chance at all.

# %% [markdown]
# **Try it.** The prior below belongs to a sceptic, who doubts that length matters: "the slope is probably near zero". Make it wider, then narrower, and watch
# the posterior. Then put its standard deviation back to 0.02, drag its centre to the right, and raise the number of reviews to 1,000.

# %% slide="The posterior lies between the prior and the data"
cl.figures.prior_and_posterior()

# %% [markdown] tags=["notes"]
# Widen the prior until the posterior covers the likelihood. Then make it as narrow as it goes, at 0.06:
# even 1,000 reviews do not rescue a confident, wrong prior. Ask how the picture warns of that.

# %% tags=["claim"]
updating = cl.figures.prior_and_posterior()
sceptical = updating.readout
updating.set(spread=0.5)
assert updating.readout["data_share"] > 0.99
updating.set(spread=0.02, centre=0.06, n=1000)
assert updating.readout["data_share"] > 0.95
updating.set(spread=0.002)
assert updating.readout["low"] > 0

# %% [markdown]
# The posterior lies between the prior and the likelihood, nearer to the narrower one. With a wide prior, or
# many reviews, it almost equals the likelihood. But a narrow prior in the wrong place can mislead even after 1,000
# reviews. If the two curves hardly overlap, question the prior and the model.
#
# When both curves are normal, the posterior's mean is a weighted average of the prior's mean and the least-squares slope, $b_1$. Each weight is a **precision**: 1 divided by a variance.

# %% [markdown] slide="A weighted average of the prior and the data"
# $$w_\text{prior} = \frac{1}{\text{prior SD}^2} \qquad w_\text{data} = \frac{1}{\text{SE}(b_1)^2}$$
#
# $$\text{posterior mean} = \frac{w_\text{prior} \times \text{prior mean} + w_\text{data} \times b_1}{w_\text{prior} + w_\text{data}}$$
#
# $$\text{posterior SD} = \frac{1}{\sqrt{w_\text{prior} + w_\text{data}}}$$

# %% [markdown] tags=["notes"]
# SD is the standard deviation. Ask what happens to each line as the prior's SD grows without limit: they
# become the least-squares slope and its standard error.

# %% [markdown]
# Here SD is the standard deviation. The formula treats $\sigma$ as known, which does little harm with 60 cases. We
# use the sceptic's prior, with mean 0 and standard deviation 0.02.

# %%
sixty = smf.ols("rating ~ word_count", data=reviews.head(60)).fit()
estimate, std_error = sixty.params["word_count"], sixty.bse["word_count"]

w_prior, w_data = 1 / 0.02**2, 1 / std_error**2
posterior_mean = (w_prior * 0 + w_data * estimate) / (w_prior + w_data)
posterior_sd = 1 / np.sqrt(w_prior + w_data)

print(f"Least squares: {estimate:.4f}, standard error {std_error:.4f}")
print(f"Posterior:     {posterior_mean:.4f}, standard deviation {posterior_sd:.4f}")

# %% [markdown]
# The middle 95% of a posterior is a **credible interval**. Here you *may* say "there is a 95% probability that the
# slope is in this interval", if you accept the prior and the model.
#
# To predict, draw many plausible lines from the posterior. Each needs a slope, and a height at the average length. Our
# prior says nothing about that height, so it comes from the data alone: the mean rating, with standard error $s/\sqrt{n}$.
# Each line gives a mean at 20 words, and we draw one review round that mean.

# %% slide="A Bayesian prediction: draw a line, then draw a review"
s = np.sqrt(sixty.scale)
drawn_slopes = rng.normal(posterior_mean, posterior_sd, size=100_000)
drawn_heights = rng.normal(y.mean(), s / np.sqrt(60), size=100_000)
means = drawn_heights + drawn_slopes * (20 - x.mean())  # each line, at 20 words
cases = rng.normal(means, s)  # one review from each line

print("95% for the mean:    ", np.quantile(means, [0.025, 0.975]).round(2))
print("95% for a new review:", np.quantile(cases, [0.025, 0.975]).round(2))

# %% [markdown] tags=["notes"]
# Ask which line of code answers the editor, and which the director.

# %% tags=["claim"]
assert np.allclose([sceptical["mean"], sceptical["deviation"]], [posterior_mean, posterior_sd])
assert usual["fit"] < means.mean() < y.mean()

# %% [markdown]
# The first is a credible interval for the mean. The second is a **posterior predictive interval** for a new case.
# The sceptic's flatter slope has moved both towards the overall mean rating. This fit still assumes equal spread
# and normal errors, so it fails where lesson 04's formulas fail.
#
# ### Exercise 3: one study among many
#
# Earlier research says that, with 95% probability, the slope of exam marks on hours of sleep is between −1 and 3.
# Turn that range into a normal prior. A large new study finds a slope of 4, with a standard error of 1.5. Give the
# posterior's `[mean, standard deviation]`.

# %% tags=["exercise"]
sleep_posterior = [..., ...]

cl.exercise("04b.posterior").check(sleep_posterior)

# %% tags=["solution"]
earlier_weight = 1 / (2 / 1.96) ** 2  # the range is 1 ± 2, or 1.96 standard deviations each way
study_weight = 1 / 1.5**2
both_weights = earlier_weight + study_weight
sleep_posterior = [(earlier_weight * 1 + study_weight * 4) / both_weights, both_weights**-0.5]

# %% [markdown]
# ## Quantile regression: fit the edges
#
# The next two methods give a range for a new case without assuming normal errors. They learn the scatter from the data. Very few cases lie far from the line,
# which leaves little to learn from, so from here on we ask for **90%**.
#
# Least squares aims at the mean. A line that makes the *absolute* residuals as small as possible aims at the median. Now give
# a residual above the line 19 times the weight of one below. One point above then balances 19 below, so the best line has
# about one point in 20 above it. That is **quantile regression** for the 95% quantile. Together with the line for the 5% quantile, it makes a 90% band **for a
# new case**. We test it on 5,000 new reviews from the population.

# %%
from course_lib.data.population import draw_reviews

fresh = draw_reviews(5000, seed=4)

# %% slide="Quantile regression: a line for each edge"
quantiles = smf.quantreg("rating ~ word_count", data=reviews)
low = quantiles.fit(q=0.05).predict(fresh)
high = quantiles.fit(q=0.95).predict(fresh)

inside = fresh["rating"].between(low, high)
print(f"Coverage {inside.mean():.0%}, average width {(high - low).mean():.1f}")

# %% [markdown] tags=["notes"]
# Point out the switch to 90%. Ask what these two lines can do that the formula's cannot: have
# different slopes, and sit at different distances from the middle.

# %% [markdown]
# Each edge has its own slope, so the band can widen, or reach further on one side. But the method assumes that the edges are
# straight. It also treats the fitted edges as exact, so in small samples it tends to cover too little.
#
# ## Conformal prediction: measure the residuals on new rows
#
# Fit the line to some rows. Use the other $m$ rows only to measure its errors, which is called **calibration**. Sort their
# absolute residuals, and use one of the largest as the margin **for a new case**. For 90%, take the $k$-th
# smallest, where $k$ is $0.9\,(m + 1)$ rounded up.

# %% slide="Split conformal: fit on half, measure on the rest"
fitting, calibration = reviews.iloc[:500], reviews.iloc[500:]
half_model = smf.ols("rating ~ word_count", data=fitting).fit()

distances = (calibration["rating"] - half_model.predict(calibration)).abs()
k = int(np.ceil(0.9 * (len(distances) + 1)))  # np.ceil rounds up
margin = np.sort(distances)[k - 1]  # Python counts from 0
covered = (fresh["rating"] - half_model.predict(fresh)).abs() <= margin
print(f"Prediction ± {margin:.2f} stars: coverage {covered.mean():.0%}")

# %% [markdown] tags=["notes"]
# Line up nine students by height and ask for the chance that a tenth is the tallest. One in ten,
# whatever the distribution of heights. That is the whole proof.

# %% tags=["claim"]
assert abs(covered.mean() - 0.9) < 0.025
assert abs(fresh["rating"].between(low, high).mean() - 0.9) < 0.025

# %% [markdown]
# This is **split conformal** prediction. To see why it works, put a new case's absolute residual in the list with the
# {{ len(distances) }} others, and sort it. (Equal values go in random order.) Suppose that the cases are **exchangeable**: they were equally likely
# to arrive in any order. Then the new case is equally likely to take any of the {{ len(distances) + 1 }} places. It is within the margin if it takes one of the first
# {{ k }}, and the chance of that is at least 90%. That needs neither normal errors nor a good line.
#
# It does need calibration rows that the fit **has not seen**. A line is chosen to make its own residuals
# small, so they are not exchangeable with the residuals of new cases. And if your table is sorted, shuffle before you split.
#
# ## Five methods compared
#
# The reviews fit the usual model too well to tell these methods apart. So we return to the courier, who gives a 90%
# range for each delivery, from its distance. We simulate the times, and can break the assumptions in two ways.
# With *uneven spread*, long trips vary more than short ones. With *skew*, parcels are sometimes very late
# but never very early.

# %% slide="A guarantee, and a customer who lives far away"
cl.quiz("04.long_trips")

# %% [markdown] tags=["notes"]
# A is tempting straight after the proof. Ask where in the proof the distance was mentioned. It was not.

# %% [markdown]
# After every change, the figure fits the method to 1,000 past deliveries and tests it on 40,000 new ones.
#
# **Try it.** Go through the methods, looking for a flat line at 90% on the right. Then set *Uneven spread*
# to 0 and *Skew* to 1, and go through them again, comparing early with late arrivals.

# %% slide="90% on average is not 90% for everyone"
cl.figures.interval_methods()

# %% [markdown] tags=["notes"]
# Read out the overall coverage first, then point at 20 km. Take a vote before each method. With skew
# alone, read the early and late shares. Redraw the sample to show that 90% itself wobbles.

# %% tags=["claim"]
trial = cl.figures.interval_methods()


def tried(method, uneven, skew):
    trial.set(method=method, uneven=uneven, skew=skew)
    return trial.readout


names = ["Usual formula", "Bayesian", "Split conformal", "Quantile regression"]
fan = [tried(name, 1, 0) for name in [*names, "Bootstrap of the line"]]
skewed = [tried(name, 0, 1) for name in names]
assert all(abs(tried(name, 0, 0)["coverage"] - 0.9) < 0.025 for name in names)
assert all(r["nearest"] > 0.99 and r["furthest"] < 0.78 for r in fan[:3])
assert all(abs(r["coverage"] - 0.9) < 0.02 for r in fan[:4])
assert abs(fan[3]["furthest"] - 0.9) < 0.03 and fan[3]["width"] < min(r["width"] for r in fan[:3])
assert all(r["early"] < 0.002 for r in skewed[:3]) and skewed[2]["width"] < skewed[0]["width"]
assert abs(skewed[3]["early"] - skewed[3]["late"]) < 0.02

# %% [markdown]
# With both sliders at 0, the four bands for a new case all work. With uneven spread, the averages hide a lot:
#
# | Method | Coverage overall | At 1 km | At 20 km | Average width (minutes) |
# | --- | --- | --- | --- | --- |
# | Usual formula | {{ fan[0]["coverage"]:.0% }} | {{ fan[0]["nearest"]:.0% }} | {{ fan[0]["furthest"]:.0% }} | {{ fan[0]["width"]:.1f }} |
# | Bayesian, with a weak prior | {{ fan[1]["coverage"]:.0% }} | {{ fan[1]["nearest"]:.0% }} | {{ fan[1]["furthest"]:.0% }} | {{ fan[1]["width"]:.1f }} |
# | Split conformal | {{ fan[2]["coverage"]:.0% }} | {{ fan[2]["nearest"]:.0% }} | {{ fan[2]["furthest"]:.0% }} | {{ fan[2]["width"]:.1f }} |
# | Quantile regression | {{ fan[3]["coverage"]:.0% }} | {{ fan[3]["nearest"]:.0% }} | {{ fan[3]["furthest"]:.0% }} | {{ fan[3]["width"]:.1f }} |
# | Bootstrap of the line (meant for the mean) | {{ fan[4]["coverage"]:.0% }} | {{ fan[4]["nearest"]:.0% }} | {{ fan[4]["furthest"]:.0% }} | {{ fan[4]["width"]:.1f }} |
#
# Only quantile regression serves near and far alike, and it has the narrowest of the four bands. The test
# suits it, though: this courier's true quantiles are straight lines.
#
# With skew alone, the usual band covers {{ skewed[0]["coverage"]:.0% }}, but wastes its lower part on times that hardly ever
# happen. The conformal band is narrower, and covers nearer to 90%. But with both bands, nearly all the parcels outside are late. More data would not correct
# the shape of either band.
#
# So be exact about the conformal guarantee:

# %% [markdown] slide="What conformal prediction promises"
# **It promises** at least 90% coverage *on average*, over new cases and calibration sets, if they are exchangeable.
#
# **It does not promise:**
#
# - 90% at each value of a feature, or in each group;
# - 90% for your one calibration set, which may be lucky or unlucky;
# - anything after the world changes, for example from vans to bicycles;
# - a narrow band. A bad model gets an honest, wide one.

# %% [markdown] tags=["notes"]
# Ask for a case where "right on average" would not be good enough: a dose, a loan, a flood wall.

# %% [markdown]
# ## Real data: a fairer range for the food bill
#
# In lesson 04, the usual band for Engel's households was too wide for the poor and too narrow for the rich. We
# cannot draw new households from 1857, so we shuffle the table and keep some rows back.

# %%
engel = cl.load("engel")
shuffled = engel.sample(frac=1, random_state=4)  # all the rows, in random order
first_part, second_part = shuffled.iloc[:120], shuffled.iloc[120:]

# %% [markdown]
# ### Exercise 4: a conformal margin
#
# Fit `food_spending ~ income` to `first_part`, and calibrate on `second_part`. By the rule for $k$ above,
# what is the 90% split conformal margin, in francs?

# %% tags=["exercise"]
food_margin = ...

cl.exercise("04.conformal_margin").check(food_margin)

# %% tags=["solution"]
food_line = smf.ols("food_spending ~ income", data=first_part).fit()
gaps = second_part["food_spending"] - food_line.predict(second_part)
place = int(np.ceil(0.9 * (len(gaps) + 1)))
food_margin = np.sort(gaps.abs())[place - 1]

# %% [markdown]
# ### Exercise 5: a band for rich and poor
#
# Build a 90% band by quantile regression on `first_part`, leaving equal shares above and below it. Then
# test it on `second_part`. Give its coverage among households with an `income` of up to 900 francs, then
# among those above 900, as two numbers between 0 and 1.

# %% tags=["exercise"]
fair_coverage = [..., ...]

cl.exercise("04.fair_band").check(fair_coverage)

# %% tags=["solution"]
food_quantiles = smf.quantreg("food_spending ~ income", data=first_part)
floor = food_quantiles.fit(q=0.05).predict(second_part)
ceiling = food_quantiles.fit(q=0.95).predict(second_part)
held = second_part["food_spending"].between(floor, ceiling)
richer = second_part["income"] > 900
fair_coverage = [held[~richer].mean(), held[richer].mean()]

# %% tags=["claim"]
food_edges = [
    smf.quantreg("food_spending ~ income", first_part).fit(q=q).predict(second_part)
    for q in (0.05, 0.95)
]
above_900 = second_part["income"] > 900
in_band = second_part["food_spending"].between(*food_edges).groupby(above_900)
widths = (food_edges[1] - food_edges[0]).groupby(above_900).mean()
assert in_band.mean().between(0.87, 0.93).all() and in_band.size().between(48, 65).all()
assert 1.8 < widths[True] / widths[False] < 2.3

# %% [markdown]
# ## Which method, and what does it promise?
#
# ### Exercise 6: find the fault
#
# An imaginary report relates rent to floor area in **80** flats. One step in its method is wrong.
#
# > **A.** We drew rows from our table at random, with replacement.
# >
# > **B.** Each resample had 2,000 rows, so that its line would be stable.
# >
# > **C.** We made 5,000 resamples, and fitted a line to each.
# >
# > **D.** The slopes had a standard deviation of 0.4, which we report as the standard error. Our slope is 3 euros a square metre.
#
# Give the letter of the wrong step, in quotes, and roughly what the standard error should have been.

# %% tags=["exercise"]
wrong_step = ...  # "A", "B", "C" or "D"
honest_error = ...

cl.exercise("04b.report").check(wrong_step, honest_error)

# %% tags=["solution"]
honest_error = 0.4 * np.sqrt(2000 / 80)
wrong_step = "B"

# %% [markdown] tags=["notes"]
# Some will accuse C. Ask which of the two large numbers could make the standard error as small as the
# authors liked, with no new flats.

# %% [markdown]
# ### Exercise 7: say it
#
# A hospital predicts how many days each patient will stay, with a 90% split conformal band. It was calibrated on
# last year's adult patients. A manager says: "It is mathematically guaranteed. So it is right 90% of the time for our oldest
# patients, and we can use it in the new children's ward." Reply in three or four sentences, and say what you would check.

# %% tags=["exercise"]
cl.writing("04b.guarantee").save("""
...
""")

# %% [markdown] tags=["notes"]
# There are two different faults. The oldest patients are inside the guarantee, but only as part of an
# average. The children are outside it.

# %% [markdown]
# ### Exercise 8: moving house
#
# A simulated firm moves furniture to people's new homes. It has recorded the `volume_m3` of each move, and the `hours` that it took. It
# must book its workers in advance. For moves of every size, it wants 1 move in 10 to take longer than the time booked.
#
# How many hours should it book for **10 m³**, and for **55 m³**? Keep at least one decimal place. Your two answers are judged by how often
# new moves would really take longer, and need only be close.

# %% tags=["exercise"]
moves = cl.load("house_moves")

booked_hours = [..., ...]

cl.exercise("04b.movers").check(booked_hours)

# %% tags=["solution"]
moves = cl.load("house_moves")
sizes = pd.DataFrame({"volume_m3": [10, 55]})
booked_hours = smf.quantreg("hours ~ volume_m3", data=moves).fit(q=0.9).predict(sizes)

# %% [markdown] tags=["notes"]
# Ask who plotted first. Collect methods before answers: the 90% quantile of moves of about that size
# also works here, since there are many rows.

# %% [markdown]
# ## Recap
#
# The courier's spread changes with distance, so quantile regression is the best method there. No method is best everywhere.

# %% [markdown] slide="Ask what the interval is for, and what it assumes"
# | Method | An interval for | What it assumes |
# | --- | --- | --- |
# | `mean_ci` | the mean | a straight line, equal spread; normal errors if $n$ is small |
# | `obs_ci` | a new case | a straight line, equal spread, normal errors |
# | Bootstrap of the line | the mean | a straight line, a fairly large sample |
# | Our Bayesian fit | either | the prior, and all that `obs_ci` assumes |
# | Quantile regression | a new case | straight edges, a large sample |
# | Split conformal | a new case, on average | calibration rows unseen by the fit |
#
# All six are safe only if past and future cases are drawn alike. None repairs dependent rows.

# %% [markdown] tags=["notes"]
# Cover the middle column and have the room fill it in.

# %% [markdown]
# **To read next**
#
# - Efron and Tibshirani, *An Introduction to the Bootstrap*, which also gives better intervals than the middle 95%.
# - McElreath, *Statistical Rethinking*, chapter 4, which builds a Bayesian line step by step.
# - Angelopoulos and Bates, "A Gentle Introduction to Conformal Prediction and Distribution-Free Uncertainty Quantification".
#
# **Next:** [05 · Multiple features](05_multiple_features.ipynb)

# %% [markdown]
# ## Optional: a posterior for the spread too
#
# Above, we treated $\sigma$ as known. A full Bayesian fit draws it from its posterior as well. That is still plain
# arithmetic if the prior has a convenient form, called **conjugate**. Let it say: "the slope is near zero, and I am as sure
# as if I had seen 20 reviews". It has no opinion on the line's height or on $\sigma$. Its only effect on lesson 01's slope formula
# is to enlarge the denominator, as 20 more reviews with no trend would. We skip the algebra for $\sigma$.

# %%
dx, dy = x - x.mean(), y - y.mean()
denominator = np.sum(dx**2) * (60 + 20) / 60
centre = np.sum(dx * dy) / denominator

unexplained = np.sum(dy**2) - denominator * centre**2
sigmas = np.sqrt(unexplained / rng.chisquare(60 - 1, size=100_000))
drawn_heights = rng.normal(y.mean(), sigmas / np.sqrt(60))
drawn_slopes = rng.normal(centre, sigmas / np.sqrt(denominator))
cases = rng.normal(drawn_heights + drawn_slopes * (20 - x.mean()), sigmas)

print(f"Posterior mean of the slope: {centre:.4f}")
print("95% for sigma:       ", np.quantile(sigmas, [0.025, 0.975]).round(2))
print("95% for a new review:", np.quantile(cases, [0.025, 0.975]).round(2))

# %% tags=["claim"]
assert np.isclose(centre, 0.75 * estimate)

# %% [markdown]
# With 60 reviews against 20, the slope moves three quarters of the way from the prior to the data. The courier's figure
# uses this fit, with a prior that is worth one delivery.
#
# ## Optional: combining the methods
#
# *Conformalised quantile regression* fits the two quantile lines to one part of the data, then moves them
# in or out by a margin calibrated on the other. It keeps the fan's shape and gains the guarantee, which is
# still only on average.
#
# Conformal prediction needs enough calibration rows. With fewer than nine, $k$ exceeds $m$, and the only 90% interval that keeps the
# guarantee is infinitely wide.
#
# The bootstrap can be extended to a new case by adding a randomly drawn residual to each line. That brings
# back the assumption of equal spread.
