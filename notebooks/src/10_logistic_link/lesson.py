# %% [markdown]
# # 10 · The logistic link
#
# The film site wants to put a thumbs-up badge on favourable reviews, including those that arrive
# without stars. Here comes one, 20 words long. **What is the chance that it is favourable, and how high
# must a chance be before you act on it?**
#
# Until now the target has been an amount. This one is a yes or a no, like recovery, a vote or a missed
# payment. We can keep the weighted sum, and nearly all that you know about it, by adding one step.
#
# By the end you will be able to:
#
# - move between probability, odds and log-odds;
# - fit a logistic regression, and say what it maximises;
# - read an odds ratio without overstating it;
# - turn probabilities into decisions, and judge both.
#
# **Time:** about 90 minutes, best in two sittings. Break after Exercise 4.

# %% [markdown] tags=["slide-only"] slide="A 20-word review: thumbs up, or not?"
# The site puts a badge on favourable reviews. This one has no stars.
#
# - What is the **chance** that it is favourable?
# - How high must that chance be before you **act**?

# %% [markdown] tags=["notes"]
# Collect answers to the second question. 50% is the natural one. Put it on the board: it is
# right only when the two mistakes cost the same.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()
reviews = cl.load("reviews")

# %% [markdown]
# ## Try a line first
#
# The column `rating_good` is 1 for three stars or more, and 0 otherwise. The two outcomes are called
# **classes**, and the one coded 1 is the **event**. The mean of such a column is the share of ones,
# here {{ reviews["rating_good"].mean():.3f }}. So a model of its mean is a model of a
# **probability**, and we already have a tool for means.

# %% slide="Fit a line to zeros and ones"
cl.quiz("10.line")

# %% [markdown] tags=["notes"]
# B is tempting. Ask what in the formula for a line knows about 0 and 1.

# %% [markdown]
# Each circle below is the share of good ratings at one length, and larger circles hold more reviews.
# `np.polyfit` is a quick way to fit the least-squares line, and `np.polyval` predicts from it. No
# probability can lie in the shaded strip.

# %%
shares = reviews.groupby("word_count")["rating_good"].agg(["mean", "size"])
line = np.polyfit(reviews["word_count"], reviews["rating_good"], 1)

# %% slide="The line walks through the floor" alt="The share of good ratings falls with review length. A straight line follows it, but goes below zero at about 30 words."
plt.figure(figsize=(7, 2.9))
plt.scatter(shares.index, shares["mean"], s=10 + 2 * shares["size"])
plt.plot([0, 40], np.polyval(line, [0, 40]), color="C1")
plt.axhspan(-0.35, 0, color="C3", alpha=0.15)
plt.gca().set(xlabel="Review length (words)", ylabel="Share rated good")
plt.title("The line gives long reviews a chance below zero")
plt.show()

# %% [markdown] tags=["notes"]
# Point out that the line is fine in the middle. Ask someone to draw in the air what it ought to do
# at the right: flatten out, like the lower half of an S.

# %% tags=["claim"]
assert np.polyval(line, reviews["word_count"].max()) < 0
assert 29 < -line[1] / line[0] < 30

# %% [markdown]
# In the middle the line does well. But it gives our longest review a probability of
# {{ np.polyval(line, reviews["word_count"].max()):.2f }}. The fault is its constant slope: a chance
# of 50% can fall by three percentage
# points a word, and a chance of 2% cannot. We need a curve that flattens as
# it nears 0 or 1.
#
# ## A scale with no floor and no ceiling
#
# We could bend the line to fit the scale. It is neater to stretch the scale to fit the line, in two
# moves.
#
# The **odds** of an event with probability $P$ are $P/(1-P)$: how many times it happens for each time
# that it doesn't. A probability of 0.8 is odds of 4. Odds can be as large as you like, so the ceiling
# has gone. Their natural log, the **log-odds**, can be as negative as you like, so the floor has gone
# too.

# %% slide="Stretch the scale: odds, then log-odds"
scales = pd.DataFrame({"probability": [0.01, 0.2, 0.5, 0.8, 0.99]})
scales["odds"] = scales["probability"] / (1 - scales["probability"])
scales["log_odds"] = np.log(scales["odds"])
scales.round(2)

# %% [markdown] tags=["notes"]
# Ask for the odds at 0.9 and 0.999. Point to the symmetry of the last column: swapping yes and no
# only changes the sign.

# %% [markdown]
# An even chance sits at zero, and swapping yes for no only flips the sign. Any number at all is a valid
# log-odds, so this is a safe place for a weighted sum. That is **logistic regression**:

# %% [markdown] slide="The weighted sum gives the log-odds"
# $$\log \frac{P}{1-P} = z = b_0 + b_1 x \qquad\qquad P = \frac{1}{1 + \exp(-z)}$$
#
# - The **logit** takes a probability to its log-odds. It is the model's **link**: the function that
#   joins the target's mean to the weighted sum.
# - The **sigmoid**, or logistic function, is its inverse. It takes any $z$ back to a probability,
#   along an S-shaped curve.

# %% [markdown] tags=["notes"]
# The two equations say the same thing. Try z = 0, a huge z and a hugely negative z aloud. The
# sigmoid is often called the link; it is the link's inverse.

# %% [markdown]
# As in lesson 07, $\exp$ is `np.exp`, which undoes a log. Books often write $\exp(-z)$ as $e^{-z}$, where
# $e$ is the constant 2.718… and not a residual.
#
# ### Exercise 1: back to a probability
#
# A model says that the log-odds of a good rating are $2 - 0.15 \times \text{words}$. What probability
# does it give to a review of 4 words?

# %% tags=["exercise"]
short_chance = ...

cl.exercise("10.probability").check(short_chance)

# %% tags=["solution"]
weighted_sum = 2 - 0.15 * 4
short_chance = 1 / (1 + np.exp(-weighted_sum))

# %% tags=["checker"]
from scipy.special import expit

# %% [markdown]
# ## Likelihood in place of squares
#
# Which S-curve is best? A model that states probabilities can be judged like a weather forecaster: by
# how much probability it gave to what then happened. For independent cases, the probability of all
# the outcomes together is the product of the separate ones.

# %% slide="Who forecast the weather better?"
cl.quiz("10.confident")

# %% [markdown] tags=["notes"]
# B is tempting, since 99.9 is nearer to 90 than 70 is. Do the two products on the board. Then ask
# which forecast would beat both: 90%.

# %% tags=["claim"]
assert round(0.7**9 * 0.3, 3) == 0.012 and round(0.999**9 * 0.001, 3) == 0.001

# %% [markdown]
# That product is the **likelihood**. With many cases it is too small for a computer to hold, so we
# add logs instead. A good review contributes $\log P$, any other contributes $\log(1-P)$, and the
# total is the **log-likelihood**. It is always negative, and nearer zero is better.
#
# Here is the score of the baseline, which gives every review the same chance, on the first 40 reviews.
# `np.where` takes that chance for each good review, and 1 minus it for each of the others.

# %% slide="Score the probability given to what happened"
x, y = reviews["word_count"].head(40), reviews["rating_good"].head(40)

given = np.where(y == 1, y.mean(), 1 - y.mean())
print(f"Log-likelihood of the baseline: {np.log(given).sum():.2f}")

# %% [markdown] tags=["notes"]
# Read the `where` aloud: P if it was good, 1 − P if not. This is the number to beat, and beating it
# means going up, towards zero.

# %% [markdown]
# **Try it.** Drag the rings to move the straight line, and watch the S-curve follow. Raise the
# log-likelihood as far as you can, then reveal the best curve. Notice where the line crosses zero,
# and what the curve is doing at that length.

# %% slide="One model, two scales: raise the likelihood"
cl.figures.fit_s_curve()

# %% [markdown] tags=["notes"]
# The opening curve looks convincing, yet scores worse than the baseline. Ask why, and point to the cross.
# Then flatten the curve, and have it pass a half at about 12 words.

# %% tags=["claim"]
by_hand = cl.figures.fit_s_curve()
opening = by_hand.readout["log_likelihood"]
by_hand.set(reveal=True)
assert opening < np.log(given).sum()
by_hand.set(intercept=2.35, slope=-0.19)
assert by_hand.readout["highest"] - by_hand.readout["log_likelihood"] < 0.02

# %% [markdown]
# The curve passes a half where the line passes zero. The opening curve looks convincing, yet scores
# worse than the baseline. The best score, {{ by_hand.readout["highest"]:.2f }}, comes from a gentler
# one. A steep curve is a confident one, and it pays heavily for each review on the wrong side.
#
# Choosing the coefficients this way is called **maximum likelihood**. It is no break with the past:
# if errors are normal with a constant spread, the line of maximum likelihood *is* the least-squares
# line.
#
# ### Exercise 2: score a curve
#
# On the 40 reviews in `x` and `y`, what is the log-likelihood of the model whose log-odds are $2 - 0.1x$?
# SciPy has the sigmoid, under the name `expit`.

# %%
from scipy.special import expit

# %% tags=["exercise"]
curve_score = ...

cl.exercise("10.likelihood").check(curve_score)

# %% tags=["solution"]
says_good = expit(2 - 0.1 * x)
said_of_outcome = np.where(y == 1, says_good, 1 - says_good)
curve_score = np.log(said_of_outcome).sum()

# %% tags=["checker"]
import statsmodels.formula.api as smf

# %% [markdown]
# ## The fit in statsmodels
#
# No formula gives the best coefficients, so statsmodels climbs to them in a few steps, much as you did.
# We now use all the reviews. Write `logit` in place of `ols`; `disp=False` silences its report on the climb.

# %% slide="smf.logit, and the same graph with one more step"
import statsmodels.formula.api as smf

model = smf.logit("rating_good ~ word_count", data=reviews).fit(disp=False)
print(model.params.round(4).to_dict())

# %% [markdown]
# **Try it.** This is the graph from lesson 01, with the sigmoid added at the end. Make the review
# absurdly long, and compare the log-odds with the probability.

# %% slide="+"
cl.figures.logistic_graph()

# %% [markdown] tags=["notes"]
# Slide to 60 words: the sum keeps falling and the probability only creeps towards zero. Anyone who
# has met neural networks will recognise a single neuron.

# %% [markdown]
# The log-odds fall without limit, and the probability only creeps towards zero. Everything before the
# sigmoid is unchanged, so dummy columns, interactions and splines all work as they did.
#
# `.predict` runs the whole graph and returns probabilities. (Beware `.fittedvalues`, which stops at the
# log-odds.) `cl.predict` adds a confidence interval for each probability.

# %%
lengths = pd.DataFrame({"word_count": [5, 20, 34]}, index=["5 words", "20 words", "34 words"])
print(model.predict(lengths).round(3).to_dict())
cl.predict(model, lengths).round(3)

# %% tags=["claim"]
b0, b1 = model.params
assert np.allclose(model.fittedvalues, b0 + b1 * reviews["word_count"])
twenty = cl.predict(model, lengths).loc["20 words"]

# %% [markdown]
# ## What the slope means
#
# Each word *adds* {{ b1:.3f }} to the log-odds, which means little to anyone. But adding to a log
# multiplies the number inside it, so each word *multiplies* the odds by $\exp(b_1)$. That factor is the
# **odds ratio**. For its confidence interval, take $\exp$ of both ends of the slope's interval.

# %% slide="Each word multiplies the odds"
low, high = np.exp(model.conf_int().loc["word_count"])
print(f"Odds ratio for one word: {np.exp(model.params['word_count']):.3f}")
print(f"95% interval: {low:.3f} to {high:.3f}")

# %% [markdown] tags=["notes"]
# Ask what "no association" looks like on this scale: 1, not 0. Then ask for the ratio for two
# words. It is the square, not the double.

# %% tags=["claim"]
assert high < 1

# %% [markdown]
# Reviews that are one word longer have {{ 1 - np.exp(b1):.0% }} lower odds of being good. An odds
# ratio of 1 would mean no association, and the interval is well clear of it.
#
# ### Exercise 3: half an hour more
#
# Fit a logistic regression of `rating_good` on `length_minutes` alone, using all of `reviews`. By what
# factor are the odds of a good rating multiplied when a film is 30 minutes longer?

# %% tags=["exercise"]
half_hour_ratio = ...

cl.exercise("10.odds_ratio").check(half_hour_ratio)

# %% tags=["solution"]
film_fit = smf.logit("rating_good ~ length_minutes", data=reviews).fit(disp=False)
per_minute = film_fit.params["length_minutes"]
half_hour_ratio = np.exp(30 * per_minute)

# %% [markdown]
# ## Three times the odds

# %% slide="Triple the odds"
cl.quiz("10.triple")

# %% [markdown] tags=["notes"]
# Give them half a minute with a pencil. Then ask whether tripling the odds always adds 25 points.

# %% [markdown]
# **Try it.** Leave the odds ratio at 3, and drag the starting probability from one end to the other.
# Watch the rise, and also the **risk ratio**: the new probability divided by the old.

# %% slide="One odds ratio, many changes in probability"
cl.figures.same_odds_ratio()

# %% [markdown] tags=["notes"]
# Stop at 1%, 50% and 90%. The step sideways never changes. Ask where "three times as likely" is
# nearly true: only at the far left.

# %% tags=["claim"]
tripled = cl.figures.same_odds_ratio()
tripled.set(start=0.01)
rare = tripled.readout
tripled.set(start=0.9)
common = tripled.readout
assert 2.9 < rare["risk_ratio"] < 3 and round(expit(3), 2) == 0.95

# %% [markdown]
# The same odds ratio takes 1% to {{ rare["end"]:.1% }}, 50% to 75%, and 90% to
# {{ common["end"]:.1% }}. Only for a rare event is the risk ratio close to 3. Otherwise "three times
# the odds" is much less than "three times as likely".
#
# So report probabilities as well. Either predict for a few telling cases, as we did above, or add a
# word to *every* review and average the change:

# %%
one_more = reviews.assign(word_count=reviews["word_count"] + 1)
change = model.predict(one_more) - model.predict(reviews)
print(f"Average change in probability for one more word: {change.mean():.3f}")

# %% tags=["claim"]
assert abs(change.mean() - line[0]) < 0.002
assert abs(change.mean() - model.get_margeff().margeff[0]) < 0.001

# %% [markdown]
# This is the **average marginal effect**; `model.get_margeff()` gives nearly the same, with a
# standard error. It is close to the slope of our first line, {{ line[0]:.3f }}, which was a fair
# summary though a poor predictor at the edges.
#
# ### Exercise 4: mend a headline
#
# In an imaginary trial, 40% of untreated patients recover, and the treatment has an odds ratio of
# 2.2. A newspaper says that it makes recovery "more than twice as likely". What is a treated
# patient's probability of recovery?

# %% tags=["exercise"]
treated_chance = ...

cl.exercise("10.headline").check(treated_chance)

# %% tags=["solution"]
treated_odds = 2.2 * 0.4 / (1 - 0.4)
treated_chance = treated_odds / (1 + treated_odds)

# %% [markdown]
# ## From a chance to a decision
#
# A review gets the badge or it doesn't, so we must choose a **threshold** and call everything above
# it good. We give the model two more features and, as in [lesson 08](08_explain_or_predict.ipynb),
# judge it on reviews that it has not seen.

# %%
from course_lib.data.population import draw_reviews

formula = "rating_good ~ word_count + length_minutes + total_reviews"
fuller = smf.logit(formula, data=reviews).fit(disp=False)

new = draw_reviews(2000, seed=10)
chance, actual = fuller.predict(new), new["rating_good"]

# %% [markdown]
# A table of what was true against what we called is a **confusion matrix**. The right calls lie on
# its diagonal.

# %% slide="2,000 new reviews, called good above 0.5"
called = (chance >= 0.5).astype(int)
print(f"Accuracy: {(called == actual).mean():.1%}. Calling them all good: {actual.mean():.1%}")
pd.crosstab(actual, called, rownames=["really good"], colnames=["called good"])

# %% [markdown] tags=["notes"]
# Have the room find the two kinds of mistake. Ask what accuracy a test for a disease of one in a
# hundred gets by always saying "healthy".

# %% tags=["claim"]
(true_no, false_yes), (false_no, true_yes) = pd.crosstab(actual, called).to_numpy()
assert 0.5 < actual.mean() < (called == actual).mean()

# %% [markdown]
# **Accuracy** is the share of right calls. Never quote it without the **majority guess**, the
# baseline that always names the commoner class. If one patient in a hundred is ill, "nobody is ill"
# is 99% accurate.
#
# Accuracy also lumps two mistakes together. We gave {{ false_yes }} badges wrongly (**false
# positives**) and missed {{ false_no }} good reviews (**false negatives**). Three other shares keep
# them apart:
#
# | Measure | Out of | The share that | Here |
# | --- | --- | --- | --- |
# | **Sensitivity**, or recall | the good reviews | got a badge | {{ true_yes / (true_yes + false_no):.0% }} |
# | **Specificity** | the other reviews | got none | {{ true_no / (true_no + false_yes):.0% }} |
# | **Precision** | the reviews with a badge | are good | {{ true_yes / (true_yes + false_yes):.0% }} |

# %% slide="When one mistake costs more"
cl.quiz("10.costs")

# %% [markdown] tags=["notes"]
# Get the direction first, then the number. Work out the expected cost of each choice for a review
# at 0.6.

# %% [markdown]
# **Try it.** The left panel piles up the reviews by their predicted chance, the good ones upwards and
# the others downwards. Drag the threshold each way, and try to shrink both kinds of mistake at once.
# Then make a false positive cost 4, and find the cheapest threshold in the middle panel.

# %% slide="The threshold trades one mistake for the other"
cl.figures.move_threshold()

# %% [markdown] tags=["notes"]
# The left panel is the confusion matrix, with the reviews drawn in. Go to both ends, following the
# triangle on the ROC curve. Then change the costs: the cost curve moves and the ROC curve does not.

# %% tags=["claim"]
dial = cl.figures.move_threshold()
assert np.array_equal(dial.readout["counts"], pd.crosstab(actual, called))
dial.set(alarm_cost=4)
assert abs(dial.readout["cheapest"] - 0.8) < 0.07

# %% [markdown]
# You can only trade one mistake for the other. If the probabilities are right, the cheapest threshold
# in the long run is the cost of a false positive divided by the sum of the two costs.
# For costs of 4 and 1, that is $4/(4+1) = 0.8$, and these particular reviews put it at {{ dial.readout["cheapest"]:.2f }}. The model
# supplies the chances; the costs must come from you.
#
# The **ROC curve**, on the right, shows every threshold at once. It plots the share of good reviews that
# get a badge (sensitivity) against the share of the others that do (the false positive rate).
# The area under it, the **AUC**, is the chance that a random good review is
# ranked above a random other one: 0.5 for guessing, and 1 for perfect sorting.

# %%
from sklearn.metrics import roc_auc_score

print(f"AUC: {roc_auc_score(actual, chance):.3f}")
print(f"AUC with every probability halved: {roc_auc_score(actual, chance / 2):.3f}")

# %% [markdown]
# Halving every probability makes them badly wrong, and the AUC does not notice. Like correlation in
# lesson 02, it is blind to a shift or a stretch.
#
# So check **calibration** too: of the reviews given about 70%, are about 70% good? (Lesson 04 used the
# word for something else.) `pd.qcut` sorts all the new reviews into ten equal groups by their chance,
# and we plot observed against predicted.

# %%
tenths = pd.DataFrame({"said": chance, "saw": actual}).groupby(pd.qcut(chance, 10, labels=False))

# %% slide="Does 70% mean 70%?" alt="The share of good reviews against the mean predicted probability, in ten groups. The points lie close to the diagonal."
plt.figure(figsize=(7, 2.9))
plt.plot([0, 1], [0, 1], "--", color="C2", label="perfect calibration")
plt.plot("said", "saw", "o", data=tenths.mean(), markersize=8, label="a group of 200 reviews")
plt.gca().set(xlabel="Predicted probability", ylabel="Share really good")
plt.title("The predicted chances match what happened")
plt.legend()
plt.show()

# %% [markdown] tags=["notes"]
# Ask where the points would lie if every probability were halved, and whether the ROC curve would
# change. It would not: it depends only on the order.

# %% tags=["claim"]
gaps = (tenths.mean()["said"] - tenths.mean()["saw"]).abs()
plenty = draw_reviews(50_000, seed=1)
told = fuller.predict(plenty)
drift = (plenty["rating_good"] - told).groupby(pd.qcut(told, 10, labels=False)).mean()
assert drift.abs().max() < 0.05
assert gaps.mean() < 0.035
worst = gaps.idxmax()
assert gaps[[worst - 1, worst + 1]].max() < 0.04

# %% [markdown]
# The points follow the diagonal, missing it by {{ 100 * gaps.mean():.0f }} percentage points on
# average. A share of 200 reviews wobbles by about that much anyway. One group is
# {{ 100 * gaps.max():.0f }} points out, but its neighbours are not, so there is no sign of a steady drift.
#
# ### Exercise 5: can readers trust the badge?
#
# The site gives the badge when `chance` is 0.75 or more. Of the new reviews that get it, what
# proportion are really good?

# %% tags=["exercise"]
badge_precision = ...

cl.exercise("10.precision").check(badge_precision)

# %% tags=["solution"]
badged = chance >= 0.75
badge_precision = actual[badged].mean()

# %% [markdown]
# ## Another link, and a fit that fails
#
# The logit is not the only way to stretch the scale. With the **probit** link, the sigmoid gives way to another S: the share
# of a normal bell that lies below $z$. That arises when a hidden amount with normal errors crosses a cut-off, as our
# stars cross 3.

# %%
probit = smf.probit("rating_good ~ word_count", data=reviews).fit(disp=False)

print(f"Slopes: logit {model.params['word_count']:.3f}, probit {probit.params['word_count']:.3f}")
print(f"Largest gap in probability: {abs(model.predict() - probit.predict()).max():.3f}")

# %% tags=["claim"]
assert abs(model.predict() - probit.predict()).max() < 0.02

# %% [markdown]
# The slopes are on different scales, but the predictions hardly differ. The logit is the usual choice
# because it gives odds ratios. With either link, there is one way for the fit to go badly wrong.

# %% slide="A feature that is too good"
cl.quiz("10.separation")

# %% [markdown] tags=["notes"]
# B is the natural guess. Recall that steep curves were held back only by the reviews on the wrong
# side, and ask what happens when there are none.

# %% [markdown]
# Centre an S-curve at 2.95 stars, in the gap between the two classes, and make it ever steeper.

# %%
for steepness in [1, 10, 100, 200]:
    curve = expit(steepness * (reviews["rating"] - 2.95))
    score = np.log(np.where(reviews["rating_good"] == 1, curve, 1 - curve)).sum()
    print(f"slope {steepness:>3}: log-likelihood {score:.3f}")

# %% tags=["claim"]
import warnings

assert reviews.groupby("rating_good")["rating"].max()[0] < 2.95
assert round(expit(3.5 - 2.95), 2) == 0.63 and -0.01 < score < 0
with warnings.catch_warnings(record=True) as complaints:
    warnings.simplefilter("always")
    runaway = smf.logit("rating_good ~ rating", data=reviews.head(40)).fit(disp=False)
    assert complaints and runaway.bse["rating"] > runaway.params["rating"] > 50

# %% [markdown]
# The score climbs towards zero and never peaks. This is **separation**. statsmodels may warn and
# still print a table, whose huge coefficients and standard errors mean nothing. It also happens when
# one level of a category holds only yeses, or only noes.
#
# First look for leakage: a feature that gives the answer away, as here. If the feature is fair, merge rare levels, collect more cases, or
# hold the slope back with a ridge penalty.
#
# ## Real data: Clinton or Dole?
#
# In 1996 the American National Election Study asked people how they expected to vote for president,
# and where they placed themselves from 1 (extremely liberal) to 7 (extremely conservative). The
# column `voted_dole` is 1 for Bob Dole and 0 for Bill Clinton.

# %% slide="Real data: Clinton or Dole in 1996?"
voters = cl.load("anes96")
leaning = smf.logit("voted_dole ~ self_left_right", data=voters).fit(disp=False)

by_place = voters.assign(predicted=leaning.predict(voters)).groupby("self_left_right")
by_place[["voted_dole", "predicted"]].mean().assign(people=by_place.size()).round(2)

# %% [markdown] tags=["notes"]
# Ask where the S is steepest, and where it misses. Have them count the people in the last row
# before they invent a story about it.

# %% tags=["claim"]
seen, said = by_place["voted_dole"].mean(), by_place["predicted"].mean()
assert (seen - said).abs().idxmax() == 7 and seen[7] < seen[6]
assert (seen - said).loc[2:6].abs().max() < 0.04
assert said[5] - said[4] > 8 * (said[2] - said[1])

# %% [markdown]
# In the model, each step to the right multiplies the odds of choosing Dole by
# {{ np.exp(leaning.params.iloc[1]):.1f }}. That is worth {{ 100 * (said[2] - said[1]):.0f }}
# percentage points from 1 to 2, and {{ 100 * (said[5] - said[4]):.0f }} from 4 to 5.
#
# The curve fits well from 2 to 6, and overshoots at 7. That group is only {{ by_place.size()[7] }}
# people, but it is a reminder that a straight line in log-odds is an assumption, to be checked like
# those of [lesson 09](09_assumptions.ipynb).
#
# ### Exercise 6: one respondent
#
# Model `voted_dole` on `self_left_right`, `age` and `income_band`, all as plain numbers. For a
# 30-year-old who is at 4 on the scale and in income band 22, what is the probability of a vote for
# **Clinton**?

# %% tags=["exercise"] slide="Your turn: Clinton's chance at self_left_right 4, age 30, income_band 22"
clinton_chance = ...

cl.exercise("10.clinton").check(clinton_chance)

# %% tags=["solution"]
vote_formula = "voted_dole ~ self_left_right + age + income_band"
vote_fit = smf.logit(vote_formula, data=voters).fit(disp=False)
respondent = pd.DataFrame({"self_left_right": [4], "age": [30], "income_band": [22]})
clinton_chance = 1 - vote_fit.predict(respondent).iloc[0]

# %% [markdown] tags=["notes"]
# Fit `voted_dole` on those three features as the room dictates. Submit whatever `.predict` returns,
# and let the feedback ask whose probability it is.

# %% [markdown]
# ### Exercise 7: an honest score
#
# `party_scale` runs from 0 (strong Democrat) to 6 (strong Republican). Train a model of `voted_dole`
# on `self_left_right` and `party_scale`, as plain numbers, using the rows `voters.iloc[::2]`. Test it
# on the others, `voters.iloc[1::2]`.
#
# Give two accuracies on the test rows, as proportions: the model's at a threshold of 0.5, and then
# the majority guess's.

# %% tags=["exercise"]
two_accuracies = [..., ...]

cl.exercise("10.held_out").check(two_accuracies)

# %% tags=["solution"]
training, testing = voters.iloc[::2], voters.iloc[1::2]
party_formula = "voted_dole ~ self_left_right + party_scale"
party_fit = smf.logit(party_formula, data=training).fit(disp=False)
calls_dole = party_fit.predict(testing) >= 0.5
commoner = training["voted_dole"].mode()[0]
two_accuracies = [(guess == testing["voted_dole"]).mean() for guess in (calls_dole, commoner)]

# %% tags=["claim"]
half = smf.logit("voted_dole ~ self_left_right + party_scale", voters.iloc[::2]).fit(disp=False)
rest = voters.iloc[1::2]
assert round(((half.predict(rest) >= 0.5) == rest["voted_dole"]).mean(), 1) == 0.9
assert actual[chance >= 0.75].mean() > 0.75 and (chance[actual == 1] >= 0.75).mean() < 0.5
assert expit(2 - 0.1 * x[x > 15]).mean() > y[x > 15].mean()
assert twenty["mean_high"] < 0.5

# %% [markdown]
# ## Recap
#
# A 20-word review has a {{ twenty["fit"]:.0% }} chance of being favourable, with a 95% interval from
# {{ twenty["mean_low"]:.0% }} to {{ twenty["mean_high"]:.0% }}. If both mistakes cost the same, it
# gets no badge. It would deserve one only if a miss cost more than
# {{ (1 - twenty["fit"]) / twenty["fit"]:.1f }} times as much as a wrong badge.

# %% [markdown] slide="Recap: the model gives a chance, and the costs make the decision"
# - **Logistic regression** is a weighted sum for the **log-odds**. The sigmoid turns it into a probability.
# - It is fitted by **maximum likelihood**: `smf.logit("target ~ feature", data=table).fit()`.
# - $\exp(b)$ is an **odds ratio**, not a risk ratio. Report probabilities too.
# - Choose the **threshold** from the costs, and compare accuracy with the majority guess.
# - **AUC** judges the ranking, and **calibration** the probabilities.

# %% [markdown] tags=["notes"]
# Return to the 50% on the board: the 20-word review's chance is {{ twenty["fit"]:.0% }}. Then ask what we changed from ordinary regression: the link, and
# the distribution of the target. Lesson 11 changes them again.

# %% [markdown]
# You now have all that you need for [a table of your own](explore_your_data.ipynb). And if one new
# link opened up yes-or-no targets, what might others do?
#
# **Next:** [11 · The wider family](11_the_wider_family.ipynb)
