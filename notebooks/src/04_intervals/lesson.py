# %% [markdown]
# # 04 · Intervals
#
# Two people ask you about 20-word reviews. The site's editor wants to know their average rating. A
# director has heard that one such review of her film is on its way, and wants to know what *it* will say.
# Your line gives them both the same number. **Give or take how much?**
#
# They need very different answers, and giving one the other's is among the commonest mistakes in
# applied statistics.
#
# By the end you will be able to:
#
# - give an interval for a mean and an interval for a new case, and say which a question needs;
# - test an interval by counting how often it is right;
# - build intervals in four other ways, and say what each does and does not promise.
#
# **Time:** about 90 minutes, best in two sittings. Break after Exercise 3.

# %% [markdown] tags=["slide-only"] slide="Give or take how much?"
# Two questions about 20-word reviews:
#
# - **The editor:** what is their *average* rating?
# - **A director:** what will the *next one* give my film?
#
# The line gives both the same number. Should they be equally sure of it?

# %% [markdown] tags=["notes"]
# Ask for a "give or take" for each, in stars, and write both on the board. Keep calling the two
# intervals the editor's and the director's: the official names are easy to confuse.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## A bell on every point of the line
#
# So far the model has given one number for each length. To give a range, it must also say how ratings
# scatter round that number. The usual choice is a normal distribution, the bell curve:
#
# $$y \sim \text{Normal}(\beta_0 + \beta_1 x,\ \sigma)$$
#
# Here $\sim$ reads "is drawn from". The bell's centre lies on the true line. Its standard deviation,
# $\sigma$ ("sigma"), is that of the errors, and we estimate it by $s$, the residual standard error of
# lesson 02.
#
# **Try it.** Slide the bell along the line. What changes, and what does not?

# %% slide="The model is a bell that slides along a line"
cl.figures.spread_round_line()

# %% [markdown] tags=["notes"]
# Slide from end to end. Ask the room to list what the picture claims: straight path, one width, bell
# shape. Leave the list up; the courier breaks two of the three later.

# %% tags=["claim"]
for length in range(2, 21):
    nearby = cl.load("reviews").query(f"abs(word_count - {length}) <= 1")["rating"]
    assert 0.45 < nearby.std() < 0.68

# %% [markdown]
# Only the bell's centre moves. So the model makes three claims: the means lie on a **straight line**, the
# spread is **the same everywhere**, and its shape is **normal**. The bars of actual ratings fill the bell
# fairly well, though they turn ragged where reviews are few.
#
# ## The editor's interval
#
# The editor wants the centre of the bell. Our line only estimates it, so its height at 20 words has a
# standard error, just as the slope had in lesson 03:
#
# $$\text{SE}_\text{mean} = s \sqrt{\frac{1}{n} + \frac{(x - \bar x)^2}{\sum (x_i - \bar x)^2}}$$
#
# Here $x$ is the length that we ask about, and the $x_i$ are the lengths in our sample. Under the root, the
# first term is doubt about the line's height. The second is doubt about its tilt, which counts for more
# the further you go from the middle of the data.

# %%
import statsmodels.formula.api as smf
from scipy import stats

reviews = cl.load("reviews")
model = smf.ols("rating ~ word_count", data=reviews).fit()

words, n, s = reviews["word_count"], len(reviews), np.sqrt(model.scale)
tilt_term = (20 - words.mean()) ** 2 / ((words - words.mean()) ** 2).sum()
se_mean = s * np.sqrt(1 / n + tilt_term)

print(f"s is {s:.3f} stars; the standard error at 20 words is {se_mean:.3f}")

# %% [markdown]
# Go $t^*$ standard errors each way, with lesson 03's multiplier of about two, and you have a 95%
# **confidence interval for the mean**.

# %% slide="The editor's interval: where is the mean at 20 words?"
twenty = pd.DataFrame({"word_count": [20]})
guess = model.predict(twenty).iloc[0]
multiplier = stats.t.ppf(0.975, df=n - 2)
reach = multiplier * se_mean

print(f"{guess:.2f} ± {reach:.3f}: {guess - reach:.2f} to {guess + reach:.2f}")

# %% [markdown] tags=["notes"]
# The recipe is lesson 03's: estimate, plus or minus t* standard errors. Here the estimate is the
# line's height. Do not comment on how narrow it is yet.

# %% slide="How many reviews does it hold?"
cl.quiz("04.inside_the_interval")

# %% [markdown] tags=["notes"]
# A is tempting. Go back to the bell and hold two fingers at the interval's ends.

# %% tags=["claim"]
from course_lib.data import population

crowd = population.draw_reviews(200_000, seed=1).query("word_count == 20")["rating"]
assert crowd.between(guess - reach, guess + reach).mean() < 0.17
assert s > 10 * se_mean

# %% [markdown]
# ## The director's interval
#
# Her review will miss our prediction for two separate reasons. Our line is not quite the true line,
# and her reviewer will not be on the true line anyway. The two misses are independent, so their
# variances add:

# %% [markdown] slide="The director's interval: two ways to miss"
# $$\text{SE}_\text{new} = \sqrt{\underbrace{\text{SE}_\text{mean}^2}_{\text{where is the line?}} + \underbrace{s^2}_{\text{how far from it is this case?}}}$$

# %% slide="+"
se_new = np.sqrt(se_mean**2 + s**2)
reach = multiplier * se_new

print(f"{guess:.2f} ± {reach:.2f}: {guess - reach:.2f} to {guess + reach:.2f}")

# %% [markdown] tags=["notes"]
# Compare with the guesses on the board. Did the director get enough room?

# %% [markdown]
# This is a 95% **prediction interval**, a range for one new case. It is {{ se_new / se_mean:.0f }} times as wide as
# the editor's. statsmodels gives both at once: `mean_ci` is for the mean, and `obs_ci` for one new
# *obs*ervation. Its table has a row for each case, and we asked about one.

# %% slide="statsmodels gives both"
model.get_prediction(twenty).summary_frame(alpha=0.05).iloc[0].round(3)

# %% [markdown]
# Beware of `alpha`. It is the share that an interval may **miss**, so 95% is `alpha=0.05`. Writing
# `alpha=0.95` raises no error, and gives a very narrow 5% interval. The course's shortcut takes the
# level itself:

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
# What do 30-word reviews give on average, across the whole site? The editor will settle for 80%
# confidence. Give `[low, high]`.

# %% tags=["exercise"]
essay_range = [..., ...]

cl.exercise("04.long_average").check(essay_range)

# %% tags=["solution"]
essay = model.get_prediction(pd.DataFrame({"word_count": [30]}))
ends = essay.summary_frame(alpha=0.20)
essay_range = ends.loc[0, ["mean_ci_lower", "mean_ci_upper"]].tolist()

# %% [markdown]
# ## What more data can buy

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
# The band for the mean has a waist at the average length, where a wrong tilt does least harm, and it
# closes in on the true line. The band for a new review settles at ± {{ growing.readout["case_margin"]:.1f }} stars, or
# $1.96\,\sigma$. More rows cure our ignorance of the line. They do not make reviewers agree. To narrow
# that band you need better *features*.
#
# The 95% applies at each length separately. The true line slips out of the shaded band *somewhere*
# in more than one sample in twenty.
#
# ## Count the hits
#
# A prediction interval makes a promise that anyone can test: collect new cases and count how many land
# inside. That share is its coverage. In pandas, `.between(low, high)` marks each value `True` or `False`,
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
# Close to the promise. Only {{ fresh["rating"].between(band["mean_ci_lower"], band["mean_ci_upper"]).mean():.0% }} of them fall in the band for the mean, and that is no fault: it
# was never trying to catch them.
#
# Coverage alone is cheap, since "between 1 and 5 stars" is always right. A good interval keeps its
# promise *and* is narrow.
#
# ### Exercise 3: a band from very little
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
# ## Four other ways to get an interval
#
# The formulas rest on the model's three claims. Here are four other routes. Ask the same two things of
# each: *whose* interval is it, the editor's or the director's, and what does it take on trust?
#
# ### The bootstrap: resample your sample
#
# In lesson 03 we drew sample after sample from the population. Real life gives you one sample. The
# **bootstrap** lets it stand in for the population: draw $n$ of its rows *with replacement*, so that some
# come twice and some not at all, and refit. We use 60 reviews, so that the wobble can be seen.

# %%
x = reviews["word_count"].to_numpy()[:60]
y = reviews["rating"].to_numpy()[:60]

# %% slide="The bootstrap: resample, refit, repeat"
rng = np.random.default_rng(4)
slopes, intercepts = np.zeros(1000), np.zeros(1000)
for i in range(1000):
    rows = rng.choice(60, size=60, replace=True)
    slopes[i], intercepts[i] = np.polyfit(x[rows], y[rows], 1)

at_20 = intercepts + 20 * slopes
print("Middle 95% at 20 words:", np.quantile(at_20, [0.025, 0.975]).round(2))

# %% [markdown] tags=["notes"]
# Ask what would happen without replacement: the same 60 rows, and the same line, every time.
# x and y are 60 reviews' lengths and ratings, and np.polyfit is a quick least-squares line.

# %% [markdown]
# The 2.5% and 97.5% quantiles cut off the lowest and highest 25 of the 1,000 lines.

# %% slide="Whose interval is that?"
cl.quiz("04.what_is_resampled")

# %% [markdown] tags=["notes"]
# B is a mistake that reaches print. Ask what would happen to the pile of lines with a million rows.

# %% [markdown]
# **Try it.** Go back to one resample and step forwards, watching which reviews are left out. Go on to
# 1,000, then tick *Compare with the formula*.

# %% slide="Bootstrap lines pile up into a band"
cl.figures.bootstrap_band()

# %% [markdown] tags=["notes"]
# Step through the first five slowly. At 1,000, ask how many of the reviews lie inside the band, and
# only then show the formula.

# %% tags=["claim"]
piled = cl.figures.bootstrap_band()
piled.set(resamples=1000)
sixty = smf.ols("rating ~ word_count", reviews.head(60)).fit()
usual = cl.predict(sixty, twenty).iloc[0]
assert abs(piled.readout["low"] - usual["mean_low"]) < 0.08
assert abs(piled.readout["high"] - usual["mean_high"]) < 0.08

# %% [markdown]
# The lines trace nearly the formula's band **for the mean**, waist and all, without assuming a bell or
# an even spread. The bootstrap does need independent rows, and enough of them to resemble the
# population. And it is no prediction interval: most of the reviews lie outside it.
#
# ### Exercise 4: a standard error without a formula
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
# ### A Bayesian fit: weigh every line
#
# A **Bayesian** fit starts from a **prior**, a distribution saying which lines seem plausible before you
# see the data. The data update it to a **posterior**, saying which seem plausible afterwards. We
# choose a *conjugate* prior: one whose form makes that update plain arithmetic.
#
# Let our prior be a sceptic: "the slope is near zero, and I am as sure as if I had seen 20 reviews". It has
# no view on the line's height or on $\sigma$. On our 60 reviews, its only effect on lesson 01's slope
# formula is to enlarge the denominator, as 20 more reviews with no trend would.

# %%
dx, dy = x - x.mean(), y - y.mean()
denominator = np.sum(dx**2) * (60 + 20) / 60
tilt = np.sum(dx * dy) / denominator

print(f"least squares: {np.sum(dx * dy) / np.sum(dx**2):.3f} stars per word")
print(f"posterior:     {tilt:.3f} stars per word")

# %% [markdown]
# Sixty reviews against twenty: the slope ends up three quarters of the way from the prior to the data.
# Now draw 100,000 plausible worlds from the posterior, each with its own $\sigma$, height and slope. This
# recipe comes from algebra that we skip, so just run it.

# %%
unexplained = np.sum(dy**2) - denominator * tilt**2
sigmas = np.sqrt(unexplained / rng.chisquare(60 - 1, size=100_000))
heights = rng.normal(y.mean(), sigmas / np.sqrt(60))  # at the average length
tilts = rng.normal(tilt, sigmas / np.sqrt(denominator))

# %% [markdown]
# The next two steps are the ones to remember. Ask each world for its mean at 20 words, and then for one review.

# %% slide="A Bayesian fit: draw a line, then draw a review"
# 100,000 plausible worlds, each with its own height, tilt and sigma
means = heights + tilts * (20 - x.mean())  # each world's line, at 20 words
cases = rng.normal(means, sigmas)  # one review from each world

print("95% for the mean:    ", np.quantile(means, [0.025, 0.975]).round(2))
print("95% for a new review:", np.quantile(cases, [0.025, 0.975]).round(2))

# %% [markdown] tags=["notes"]
# The prior here says "no slope" with the weight of 20 reviews, against 60 real ones. The
# worlds were drawn off the slide. Ask which line of code is the editor's, and which the director's.

# %% tags=["claim"]
assert np.isclose(tilt, 0.75 * sixty.params["word_count"])
assert usual["fit"] < means.mean() < y.mean()

# %% [markdown]
# The first is a **credible interval** for the mean, and the second a **posterior predictive interval**
# for a new case. The usual formulas give {{ usual["mean_low"]:.2f }} to {{ usual["mean_high"]:.2f }} and {{ usual["obs_low"]:.2f }} to {{ usual["obs_high"]:.2f }} on these 60 reviews; the
# sceptic has pulled both towards the overall mean.
#
# Here you *may* say "there is a 95% probability that the mean is in this interval", provided that you
# accept the prior and the model. As data pile up the prior fades, and the answers approach the usual
# ones. This fit assumes the same bell, so it has the same blind spots.
#
# ### Quantile regression: fit the edges
#
# The last two methods drop the bell, and learn the scatter from the data. Far tails hold few cases to learn
# from, so from here on we ask for **90%**.
#
# Lesson 01's least-absolute line aims at the median. Now make its loss lopsided: charge 19 times as much
# for a point above the line as for one below. The line rises until only one point in 20 is left above
# it. That is **quantile regression** for the 95% quantile. With the 5% line, it makes a 90% band **for a
# new case**.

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
# Each edge has its own slope, so the band can fan out or sit lopsidedly. But it trusts the edges to be
# straight, and makes no allowance for having estimated them, so in small samples it tends to cover too little.
#
# ### Split conformal: measure your misses
#
# Fit the line to some rows, and keep the other $m$ back for **calibration**. See how far the line misses
# those, and use a miss near the top of the list as the margin **for a new case**. For 90%, take the $k$-th
# smallest, where $k$ is $0.9\,(m + 1)$ rounded up.

# %% slide="Split conformal: fit on half, measure on the rest"
fitting, calibration = reviews.iloc[:500], reviews.iloc[500:]
half_model = smf.ols("rating ~ word_count", data=fitting).fit()

misses = (calibration["rating"] - half_model.predict(calibration)).abs()
k = int(np.ceil(0.9 * (len(misses) + 1)))
margin = np.sort(misses)[k - 1]
covered = (fresh["rating"] - half_model.predict(fresh)).abs() <= margin
print(f"Prediction ± {margin:.2f} stars: coverage {covered.mean():.0%}")

# %% [markdown] tags=["notes"]
# Line up nine students by height and ask for the chance that a tenth is the tallest. One in ten,
# whatever the distribution of heights. That is the whole proof.

# %% tags=["claim"]
assert abs(covered.mean() - 0.9) < 0.025
assert abs(fresh["rating"].between(low, high).mean() - 0.9) < 0.025

# %% [markdown]
# This is **split conformal** prediction, and its logic is that of a queue. Add the new case's miss to the
# {{ len(misses) }} others and sort them. If the cases are **exchangeable**, meaning that any order of arrival was equally
# likely, the newcomer is equally likely to take any of the {{ len(misses) + 1 }} places. So its chance of being in the first
# {{ k }} is at least 90%. That needs no bell, nor even a good line.
#
# It does need calibration rows that the fit **has not seen**. A line is chosen to make its own residuals
# small, so they are not exchangeable with new misses. And if your table is sorted, shuffle before you split.
#
# ## Five methods on trial
#
# The reviews are too well behaved to tell these methods apart. So picture a courier who quotes a 90%
# window for each delivery, from its distance. We simulate the times, and can spoil them in two ways.
# With *uneven spread*, long trips vary more than short ones. With *skew*, parcels are sometimes very late
# but never very early.

# %% slide="A guarantee, and a customer who lives far away"
cl.quiz("04.long_trips")

# %% [markdown] tags=["notes"]
# A is tempting straight after the proof. Ask where in the proof the distance was mentioned. It was not.

# %% [markdown]
# At every move, the figure fits the method afresh to 1,000 past deliveries and tests it on 40,000 new ones.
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
# happen. Conformal gets nearer 90% with a narrower band, yet its misses too are nearly all late. More data would mend
# neither band's shape.
#
# So be exact about the conformal guarantee:

# %% [markdown] slide="What conformal prediction promises"
# **It promises** at least 90% coverage *on average*, over new cases and calibration sets, if they are exchangeable.
#
# **It does not promise:**
#
# - 90% at each value of a feature, or in each group;
# - 90% for your one calibration set, which may be lucky or unlucky;
# - anything once the world changes, say when the courier swaps vans for bicycles;
# - a narrow band. A bad model gets an honest, wide one.

# %% [markdown] tags=["notes"]
# Ask for a case where "right on average" would not be good enough: a dose, a loan, a flood wall.

# %% [markdown]
# <details><summary><b>Optional: the best of both, and the small print</b></summary>
#
# *Conformalised quantile regression* fits the two quantile lines to one part of the data, then moves them
# in or out by a margin calibrated on the other. It keeps the fan's shape and gains the guarantee, which is
# still only on average.
#
# With fewer than nine calibration rows, $k$ exceeds $m$, and the only honest 90% interval is endless.
#
# The bootstrap can be extended to a new case by adding a randomly drawn residual to each line. That brings
# back the assumption that the scatter is the same everywhere.
#
# </details>
#
# ## Real data: a range for the food bill
#
# In lesson 02, Engel's line missed rich households by more than poor ones. See what that does to the
# usual 90% prediction band.

# %%
engel = cl.load("engel")
food_model = smf.ols("food_spending ~ income", data=engel).fit()
food = engel.join(cl.predict(food_model, engel, level=0.9)).sort_values("income")
food["inside"] = food["food_spending"].between(food["obs_low"], food["obs_high"])

# %% slide="Real data: one width does not fit all" alt="Food spending against income, with a prediction band of nearly constant width. Poor households fill little of it, while many richer ones lie outside."
plt.fill_between("income", "obs_low", "obs_high", data=food, fc="C4", alpha=0.2)
plt.scatter("income", "food_spending", data=food[food["inside"]], s=12)
plt.plot("income", "food_spending", "XC3", data=food[~food["inside"]], ms=7)
plt.gca().set(xlabel="Income (francs a year)", ylabel="Food (francs a year)")
plt.axis((300, 3000, 0, 2200))
plt.legend(["90% band", "inside", "outside"])
plt.title("The band is too wide for the poor, and too narrow for the rich")
plt.show()

# %% [markdown] tags=["notes"]
# Ask where the crosses are, and which setting of the courier's sliders this looks like. The richest
# household is one more cross, off the plot.

# %% [markdown]
# The crosses gather among the richer households, and the richest of all is one more, off the plot. To count them, cut the households into four equal groups by income.

# %%
quarter = pd.qcut(food["income"], 4, labels=["poorest", "second", "third", "richest"])
by_quarter = food.groupby(quarter, observed=True)[["inside"]].mean()
by_quarter.round(2)

# %% tags=["claim"]
assert food.query("income > 3000 or food_spending > 2200")["inside"].tolist() == [False]
assert by_quarter.loc["poorest", "inside"] == 1 and by_quarter.loc["richest", "inside"] < 0.8

# %% [markdown]
# Overall the band holds {{ food["inside"].mean():.0% }} of the households, which sounds fine. But it holds every one of the
# poorest quarter and only {{ by_quarter.loc["richest", "inside"]:.0% }} of the richest, and these are the very rows that it was fitted to.
# **Check coverage in groups, not only overall.**
#
# We cannot draw new Belgians from 1857, so for the last two exercises we shuffle the households and keep some back.

# %%
shuffled = engel.sample(frac=1, random_state=4)
first_part, second_part = shuffled.iloc[:120], shuffled.iloc[120:]

# %% [markdown]
# ### Exercise 5: a conformal margin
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
# ### Exercise 6: a band for rich and poor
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
# ## Recap
#
# Tell the editor {{ guess:.2f }} stars, give or take {{ multiplier * se_mean:.3f }}. Tell the director {{ guess:.2f }}, give or take
# {{ multiplier * se_new:.2f }}. More data would sharpen the first answer without limit, and the second hardly at all.

# %% [markdown] slide="Ask what the interval is for, then count its hits"
# | Method | An interval for | What it takes on trust |
# | --- | --- | --- |
# | `mean_ci` | the mean | a straight line and even spread; a bell, if $n$ is small |
# | `obs_ci` | a new case | a straight line, even spread and a bell, at any $n$ |
# | Bootstrap of the line | the mean | a straight line, and a fair-sized sample |
# | Bayesian fit | either | the prior, and all that `obs_ci` trusts |
# | Quantile regression | a new case | straight edges, and a large sample |
# | Split conformal | a new case, on average | calibration rows unseen by the fit |
#
# All six assume that cases are drawn independently, and that past and future ones are drawn alike.

# %% [markdown] tags=["notes"]
# Return to the two guesses on the board. Cover the middle column and have the room fill it in.

# %% [markdown]
# The director's interval is wide because a review's length says so little about its rating. We know
# much more about each review than its length.
#
# **Next:** [05 · Multiple features](05_multiple_features.ipynb)
