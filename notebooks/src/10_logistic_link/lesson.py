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
# - read its `.summary()`, and say what an odds ratio means without overstating it;
# - compare two models by their deviance and AIC;
# - turn a probability into a decision.
#
# **Time:** about 75 minutes, with a good place for a break after Exercise 3. The three optional
# sections after the recap take about 40 minutes more.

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

# %% slide="The line predicts a probability below zero" alt="The share of good ratings falls with review length. A straight line follows it, but goes below zero at about 30 words."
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
# ## Odds and log-odds
#
# A probability stays between 0 and 1, but a weighted sum can be any number. So we stretch the scale
# of probability until it has no limits either. This takes two steps.
#
# The **odds** of an event with probability $P$ are $P/(1-P)$: how many times it happens for each time
# that it doesn't. A probability of 0.8 is odds of 0.8/0.2 = 4. To go back, use $P = \text{odds}/(1+\text{odds})$, here 4/5.
#
# Odds can be as large as you like, so the upper
# limit has gone. Their natural log, the **log-odds**, can be as negative as you like, so the lower limit
# has gone too.

# %% slide="Stretch the scale: odds, then log-odds"
scales = pd.DataFrame({"probability": [0.01, 0.2, 0.5, 0.8, 0.99]})
scales["odds"] = scales["probability"] / (1 - scales["probability"])
scales["log_odds"] = np.log(scales["odds"])
scales.round(2)

# %% [markdown] tags=["notes"]
# Ask for the odds at 0.9 and 0.999. Point to the symmetry of the last column: swapping yes and no
# only changes the sign.

# %% [markdown]
# A probability of 0.5 has log-odds of zero, and swapping yes for no only changes the sign. Any number at all is a valid
# log-odds, so we can let the weighted sum, or linear predictor, give the log-odds. That is **logistic regression**:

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
# how much probability it gave to what really happened. For independent cases, the probability of all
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
# total is the **log-likelihood**. No probability exceeds 1, so it is negative, and nearer zero is better.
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
# The probability is 0.5 where the log-odds are zero. The first curve looks convincing, yet scores
# worse than the baseline. The best score, {{ by_hand.readout["highest"]:.2f }}, comes from a gentler
# one. A steep curve is a confident one, so each review on the wrong side lowers its score a lot.
#
# Choosing the coefficients this way is called **maximum likelihood**. You have used it already:
# if errors are normal with a constant spread, the line of maximum likelihood *is* the least-squares
# line.

# %% [markdown]
# ## The fit in statsmodels
#
# No formula gives the best coefficients, so statsmodels searches for them step by step, much as you did.
# We now use all the reviews. Write `logit` in place of `ols`; `disp=False` hides its report on the search.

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
# The log-odds fall without limit, and the probability only comes closer to zero. You write dummy columns,
# interactions and splines in the formula as before. But they now describe the log-odds, and we will see
# that this changes how their coefficients are read.
#
# `.predict` runs the whole graph and returns probabilities. (Be careful: `.fittedvalues` gives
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
# Each word *adds* {{ b1:.3f }} to the log-odds, which is hard to picture. But
# $\exp(z + b_1) = \exp(z) \times \exp(b_1)$, and $\exp(z)$ is the odds. So each word *multiplies* the odds by $\exp(b_1)$. That factor is the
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
# ratio of 1 would mean no association, and the whole interval is below 1.
#
# ### Exercise 2: half an hour more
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
# ## An odds ratio is not a risk ratio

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
from scipy.special import expit

tripled = cl.figures.same_odds_ratio()
tripled.set(start=0.01)
rare = tripled.readout
tripled.set(start=0.9)
common = tripled.readout
assert 2.9 < rare["risk_ratio"] < 3 and round(expit(3), 2) == 0.95

# %% [markdown]
# The same odds ratio takes 1% to {{ rare["end"]:.1% }}, 50% to 75%, and 90% to
# {{ common["end"]:.1% }}. Only for a rare event is the risk ratio close to 3. Otherwise "three times
# the odds" is much less than "three times as likely". And a feature with one slope in log-odds changes
# the probability most for cases near 50%. The other features decide how near 50% a case is. So in probability, features interact even when the formula has
# no interaction.
#
# So report probabilities as well. Either predict for a few typical cases, as we did above, or add a
# word to *every* review and average the change:

# %%
one_more = reviews.assign(word_count=reviews["word_count"] + 1)
change = model.predict(one_more) - model.predict(reviews)
print(f"Average change in probability for one more word: {change.mean():.3f}")
print(f"Slope of the least-squares line: {line[0]:.3f}")

# %% tags=["claim"]
assert abs(change.mean() - line[0]) < 0.002
assert abs(change.mean() - model.get_margeff().margeff[0]) < 0.001

# %% [markdown]
# This is the **average marginal effect**; `model.get_margeff()` gives nearly the same, with a
# standard error. It is close to the slope of our first line, {{ line[0]:.3f }}, so that line was a fair
# summary, although it predicts badly for long reviews.
#
# ### Exercise 3: correct a headline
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
# Ask where the S is steepest, and where it fits badly. Take a vote on whether the gap in the last row
# could be chance. We test it shortly.

# %% tags=["claim"]
seen, said = by_place["voted_dole"].mean(), by_place["predicted"].mean()
assert (seen - said).abs().idxmax() == 7 and seen[7] < seen[6]
assert (seen - said).loc[2:6].abs().max() < 0.04
assert said[5] - said[4] > 8 * (said[2] - said[1])

# %% [markdown]
# Each step up this scale, to the political right, multiplies the model's odds of choosing Dole by the same factor. That adds
# {{ 100 * (said[2] - said[1]):.0f }}
# percentage points from 1 to 2, and {{ 100 * (said[5] - said[4]):.0f }} from 4 to 5.
#
# The curve fits well from 2 to 6, but at 7 it predicts {{ said[7]:.2f }} where the data show {{ seen[7]:.2f }}. We will soon test
# whether chance can explain gaps like this one.
#
# ### The whole summary
#
# Now add age, and household income in 24 bands from lowest to highest. (We blank the summary's date and
# time, which change at every run.)

# %%
adjusted = smf.logit("voted_dole ~ self_left_right + age + income_band", voters).fit(disp=False)

summary = adjusted.summary()
for row in summary.tables[0][3:5]:
    row[1].data = ""

# %% slide="The summary of a logistic regression"
print(summary)

# %% [markdown] tags=["notes"]
# Ask what has gone since lesson 03's summary: R², F and t. Have the room find what replaces each.
# Point to `converged` first: if it is False, nothing else here can be used.

# %% [markdown]
# | Entry | How to read it |
# | --- | --- |
# | `Dep. Variable` | The target. The model gives the probability that it is 1: here, a vote for Dole |
# | `No. Observations` | The rows used. Rows with a blank are left out without a warning |
# | `Df Model`, `Df Residuals` | The number of slopes, and the rows minus all the coefficients |
# | `Method`, `converged` | Maximum likelihood, and whether the search found a maximum. If `False`, do not use the table |
# | `Log-Likelihood`, `LL-Null` | The score of this model, and of the baseline with only an intercept |
# | `Pseudo R-squ.` | 1 minus the ratio of those two scores. It is not a share of variance, so do not compare it with an R² |
# | `LLR p-value` | A test that all the slopes are zero, like the F test of a linear model |
# | `Covariance Type` | `nonrobust` means the usual standard errors, which assume independent rows |
# | `coef`, `std err` | Each coefficient and its standard error, in **log-odds** |
# | `z`, `P>\|z\|` | `coef` divided by `std err`, and its p-value, from the normal distribution in place of t |
# | `[0.025`, `0.975]` | The 95% confidence interval, also in log-odds |
#
# No odds ratio appears in the summary. Take $\exp$ to get them.

# %% slide="Adjusted odds ratios"
ratios = np.exp(cl.coefficients(adjusted)[["estimate", "conf_low", "conf_high"]])
ratios.drop("Intercept").round(3)

# %% [markdown] tags=["notes"]
# Have someone read the first row aloud. Listen for four things: who is compared, what is held equal,
# the word "odds", and the interval. Stop them at "times as likely".

# %% tags=["claim"]
step = ratios.loc["self_left_right"]
assert adjusted.mle_retvals["converged"]
assert np.isclose(adjusted.prsquared, 1 - adjusted.llf / adjusted.llnull)
assert np.round(ratios.loc["income_band"] ** 5, 1).tolist() == [1.6, 1.4, 1.9]

# %% [markdown]
# Each is an **adjusted odds ratio**, because the other features are held equal. Read the first row aloud:
#
# > Among people **of the same age and income band**, those who place themselves **one step** further right
# > have {{ step["estimate"]:.1f }} times the **odds** of choosing Dole (95% confidence interval
# > {{ step["conf_low"]:.1f }} to {{ step["conf_high"]:.1f }}).
#
# ### Adjusting changes an odds ratio, even without confounding
#
# In a linear model, adjusting moves a slope only if the added feature is correlated with the first one. Odds
# ratios behave differently. In this imaginary trial, half of the treated patients are severely ill, and so are half of the
# untreated ones. So severity is not a confounder. The table gives the chance of recovery.

# %% slide="The odds ratio is 9 in each half, but not in the whole"
trial = pd.DataFrame({"untreated": [0.1, 0.5], "treated": [0.5, 0.9]}, index=["severe", "mild"])
trial.loc["everyone"] = trial.mean()

odds = trial / (1 - trial)
trial["difference"] = trial["treated"] - trial["untreated"]
trial["odds_ratio"] = odds["treated"] / odds["untreated"]
trial.round(2)

# %% [markdown] tags=["notes"]
# Cover the last row and ask for its odds ratio. Nearly everyone says 9. Then work it out:
# (0.7 / 0.3) / (0.3 / 0.7). The difference in probability has no such surprise.

# %% tags=["claim"]
assert np.allclose(trial["odds_ratio"], [9, 9, 49 / 9]) and np.allclose(trial["difference"], 0.4)

# %% [markdown]
# The odds ratio is 9 for severe patients and 9 for mild ones, but {{ trial["odds_ratio"]["everyone"]:.1f }} for everyone together. The reason
# is that mixing the groups averages their *probabilities*, and odds are a curved function of probability.
# We say that odds ratios are **not collapsible**.
#
# Both numbers are right. One compares patients of the same severity, and the other compares the whole groups.
# So adding a strong predictor of the target tends to move an odds ratio away from 1, and that alone is no
# evidence of confounding. Always say what an odds ratio is adjusted for.
#
# ## Comparing models: deviance and AIC
#
# For a yes-or-no target, the **deviance** is −2 times the log-likelihood (`.llf` in code). Like the SSE, it is better when lower,
# and adding columns never raises it. So we ask whether it fell by more than chance would give.
#
# Return to the voters at position 7, whom we predicted badly. The model `leaning` assumes a straight line in log-odds. With `C(...)`, each of the
# seven positions gets its own probability. The straight line is a special case of that, so the models are **nested**.

# %% slide="Is the line in log-odds really straight?"
seven_levels = smf.logit("voted_dole ~ C(self_left_right)", data=voters).fit(disp=False)

for name, fit in [("straight", leaning), ("seven levels", seven_levels)]:
    print(f"{name:>12}: deviance {-2 * fit.llf:.1f}, AIC {fit.aic:.1f}")
cl.compare(leaning, seven_levels).round(4)

# %% [markdown] tags=["notes"]
# Subtract the deviances on the board, and find the result in `chi_sq`. Useless columns lower the
# deviance by about 1 each, so we expected about 5. Go back to the vote on the last row.

# %% tags=["claim"]
from scipy import stats

bend = cl.compare(leaning, seven_levels)
assert np.isclose(bend["chi_sq"], 2 * (seven_levels.llf - leaning.llf)) and bend["df"] == 5
assert seven_levels.aic < leaning.aic and bend["p_value"] < 0.01
people = by_place.size()
assert stats.binomtest(round(seen[7] * people[7]), people[7], said[7]).pvalue < 0.001
gain = seven_levels.model.loglikeobs(seven_levels.params) - leaning.model.loglikeobs(leaning.params)
assert 2 * gain[voters["self_left_right"] == 7].sum() > bend["chi_sq"] / 2

# %% [markdown]
# This is the **likelihood-ratio test**, which does the work of lesson 06's F test. If the smaller model is right
# and the sample is large, the fall in deviance roughly follows a **chi-squared** distribution, whose mean is the number of extra coefficients (`df`).
# Seven coefficients replace two, so we expected a fall of about 5. We got {{ bend["chi_sq"]:.1f }}, with p = {{ bend["p_value"]:.3f }}. So chance is a poor explanation.
# The test covers all seven positions together, and does not say where the line fails. The table does: the largest gap is at 7.
#
# The **AIC** (Akaike information criterion) is the deviance plus 2 for each coefficient. The model with the lower AIC is
# expected to predict new cases better, and a difference below about 2 means little. AIC can also compare models that are
# not nested. Both tools need the **same rows and the same target**.
#
# ### Exercise 4: does education add anything?
#
# `education` has seven levels. Does it improve the model `adjusted`? Give the p-value of one likelihood-ratio
# test for education as a whole. Then decide: at the 5% level, is there evidence that it does?

# %% tags=["exercise"]
evidence = ...  # "yes" or "no"
education_p = ...

cl.exercise("10.education").check(evidence, education_p)

# %% tags=["solution"]
with_education = "voted_dole ~ self_left_right + age + income_band + education"
schooled = smf.logit(with_education, data=voters).fit(disp=False)
evidence = "no"
education_p = cl.compare(adjusted, schooled)["p_value"]

# %% tags=["claim"]
longer = smf.logit(adjusted.model.formula + " + education", voters).fit(disp=False)
assert (longer.pvalues.filter(like="education") < 0.05).sum() == 1
assert 0 < longer.aic - adjusted.aic < 2

# %% [markdown]
# ## From a probability to a decision
#
# Back to the film site. A review gets the badge or it does not, so we must choose a **threshold**, and give
# the badge when the probability is above it. There are two ways to be wrong. A **false positive** is a badge on a
# review that is not good. A **false negative** is a good review with no badge.

# %% slide="When one mistake costs more"
cl.quiz("10.costs")

# %% [markdown] tags=["notes"]
# Get the direction first, then the number. Work out the expected cost of each choice for a review
# at 0.6.

# %% [markdown] slide="The costs set the threshold"
# For a review with probability $P$, a badge is wrong with probability $1-P$, and no badge is wrong with
# probability $P$. Multiply each by the cost of that mistake, and choose the action with the smaller result. The two results are equal when $P$ is
#
# $$\text{threshold} = \frac{\text{cost of a false positive}}{\text{cost of a false positive} + \text{cost of a false negative}}$$

# %% [markdown] tags=["notes"]
# Try equal costs, then 4 and 1, then a screening test where a missed illness costs 99 times a false alarm.

# %% [markdown]
# For costs of 4 and 1, that is $4/(4+1) = 0.8$. The usual threshold of 0.5 is best only when the two mistakes cost the
# same. The rule is only as good as the model's probabilities, and the costs must come from you.
#
# ## Use your judgement
#
# ### Exercise 5: say it to a journalist
#
# A journalist asks what the model `adjusted` says about income. In two or three sentences, compare people who
# are **five** income bands apart. Work out the numbers that you need first, in a new cell.

# %% tags=["exercise"]
cl.writing("10.income").save("""
...
""")

# %% [markdown] tags=["notes"]
# Have pairs exchange answers, and underline any "likely", "makes" or "leads to".

# %% [markdown]
# ### Exercise 6: check a chatbot's analysis
#
# In an invented trial, 2,000 smokers were assigned at random to a phone app or a leaflet. A chatbot was given the
# results. Its arithmetic is right, but one statement does not follow. Which?
#
# > **A.** 40% of the app group stopped smoking, and 25% of the leaflet group. The odds ratio is 2.0, and app users
# > were 1.6 times as likely to stop.
# >
# > **B.** Adding a score for nicotine dependence, measured before the trial, lowers the deviance by 520 for one
# > coefficient. So dependence is a strong predictor of stopping.
# >
# > **C.** With dependence in the model, the app's odds ratio rises to 2.5. So the app group must have had more heavily
# > dependent smokers, which hid part of the benefit.
# >
# > **D.** Adding age lowers the deviance by a further 0.6, and so raises the AIC. There is no sign that age improves
# > the predictions.

# %% tags=["exercise"]
unsound = ...  # "A", "B", "C" or "D"

cl.exercise("10.chatbot").check(unsound)

# %% tags=["solution"]
unsound = "C"

# %% [markdown]
# ### Exercise 7: Arrow or Comet?
#
# A shop sends parcels with two couriers, Arrow and Comet. In these simulated records, `late` is 1 for a parcel
# that arrived late.
#
# An important parcel must travel 300 km. Which courier should take it, and what is the probability that it
# arrives late with that courier?

# %%
parcels = cl.load("parcels")
parcels.head(3)

# %% tags=["exercise"]
best_courier = ...  # "Arrow" or "Comet"
late_chance = ...

cl.exercise("10.parcel").check(best_courier, late_chance)

# %% tags=["solution"]
delays = smf.logit("late ~ courier + distance_km", data=parcels).fit(disp=False)
offers = pd.DataFrame({"courier": ["Arrow", "Comet"], "distance_km": 300})
best_courier = "Comet"
late_chance = delays.predict(offers).min()

# %% [markdown] tags=["notes"]
# Name no method. Those who compare the two shares of late parcels will choose the other courier.
# Let one of each explain, and then ask which courier is given the long trips.

# %% tags=["claim"]
assert twenty["mean_high"] < 0.5

# %% [markdown]
# ## Recap
#
# A 20-word review has a {{ twenty["fit"]:.0% }} chance of being favourable, with a 95% interval from
# {{ twenty["mean_low"]:.0% }} to {{ twenty["mean_high"]:.0% }}. If both mistakes cost the same, it
# gets no badge. It would deserve one only if a false negative cost more than
# {{ (1 - twenty["fit"]) / twenty["fit"]:.1f }} times as much as a wrong badge.

# %% [markdown] slide="Recap: the model gives a chance, and the costs make the decision"
# - **Logistic regression** is a weighted sum for the **log-odds**. The sigmoid turns it into a probability.
# - It is fitted by **maximum likelihood**: `smf.logit("target ~ feature", data=table).fit()`.
# - $\exp(b)$ is an **odds ratio**, not a risk ratio. Say what it is adjusted for, and report probabilities too.
# - Compare models by the fall in **deviance** (the likelihood-ratio test), or by **AIC**.
# - Choose the **threshold** from the costs of the two mistakes.

# %% [markdown] tags=["notes"]
# Return to the 50% on the board: the 20-word review's chance is {{ twenty["fit"]:.0% }}. Then ask what we changed from ordinary regression: the link, and
# the distribution of the target. Lesson 11 changes them again.

# %% [markdown]
# ## Optional: judging a classifier
#
# A model with a threshold is a **classifier**: it names a class for each case. How good is ours? We give the
# model two more features and, as in [lesson 08](08_explain_or_predict.ipynb), judge it on reviews that it has not seen.

# %%
from course_lib.data.population import draw_reviews

formula = "rating_good ~ word_count + length_minutes + total_reviews"
fuller = smf.logit(formula, data=reviews).fit(disp=False)

new = draw_reviews(2000, seed=10)
chance, actual = fuller.predict(new), new["rating_good"]

# %% [markdown]
# A table of the true class against the class that we predicted, or *called*, is a **confusion matrix**. The correct answers lie on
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
# Accuracy also counts both mistakes alike. We have {{ false_yes }} false positives and {{ false_no }} false negatives.
# Three other shares keep them apart:
#
# | Measure | Out of | The share that | Here |
# | --- | --- | --- | --- |
# | **Sensitivity**, or recall | the good reviews | got a badge | {{ true_yes / (true_yes + false_no):.0% }} |
# | **Specificity** | the other reviews | got none | {{ true_no / (true_no + false_yes):.0% }} |
# | **Precision** | the reviews with a badge | are good | {{ true_yes / (true_yes + false_yes):.0% }} |

# %% [markdown]
# **Try it.** The left panel is a histogram of the predicted probabilities, with the good reviews upwards and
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
# Moving the threshold trades one kind of mistake for the other. Only a better model can reduce both. For costs of 4 and 1, our formula gave a threshold
# of 0.8, and these particular reviews put the cheapest at {{ dial.readout["cheapest"]:.2f }}.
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
# So check **calibration** too: of the reviews given about 70%, are about 70% good?
# `pd.qcut` sorts all the new reviews into ten equal groups by their chance,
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
# The points follow the diagonal, with a gap of {{ 100 * gaps.mean():.0f }} percentage points on
# average. A share of 200 reviews varies by about that much by chance. One group is
# {{ 100 * gaps.max():.0f }} points out, which is a lot for chance. But its neighbours are not, so there is no sign of a steady drift.

# %% [markdown]
# ### Exercise 8: can readers trust the badge?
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
# ### Exercise 9: a small poll
#
# Suppose that you could interview only the people in `poll`, and must predict the votes of the `others`.
# Here are two candidate formulas. For each, give the accuracy that you would then achieve with a logistic
# regression and a threshold of 0.5. Give proportions, with the short formula first.

# %%
poll = voters.iloc[::10]
others = voters.drop(poll.index)

short = "voted_dole ~ self_left_right + clinton_left_right"
long = short + " + dole_left_right + age + income_band + tv_news_days + place_population"

# %% tags=["exercise"]
poll_accuracies = [..., ...]

cl.exercise("10.small_poll").check(poll_accuracies)

# %% tags=["solution"]
poll_fits = [smf.logit(each, data=poll).fit(disp=False) for each in (short, long)]
poll_calls = [each.predict(others) >= 0.5 for each in poll_fits]
poll_accuracies = [(calls == others["voted_dole"]).mean() for calls in poll_calls]

# %% tags=["claim"]
both = [smf.logit(each, poll).fit(disp=False) for each in (short, long)]
inside, outside = (
    [((each.predict(rows) >= 0.5) == rows["voted_dole"]).mean() for each in both]
    for rows in (poll, others)
)
assert inside[1] > inside[0] > outside[0] > outside[1] > 0.8
assert round(1 - others["voted_dole"].mean(), 1) == 0.6
assert actual[chance >= 0.75].mean() > 0.75 and (chance[actual == 1] >= 0.75).mean() < 0.5
assert expit(2 - 0.1 * x[x > 15]).mean() > y[x > 15].mean()

# %% [markdown]
# ## Optional: the probit link, and separation
#
# The logit is not the only way to stretch the scale. With the **probit** link, another S-curve replaces the sigmoid: the share
# of a normal distribution that lies below $z$. That arises when a hidden amount with normal errors crosses a cut-off, as our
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
# Centre an S-curve at 2.95 stars, in the gap between the two classes, and make it ever steeper. SciPy has the
# sigmoid, under the name `expit`.

# %%
from scipy.special import expit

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

# %% [markdown]
# ## Optional: more practice
#
# ### Exercise 10: score a curve
#
# On the 40 reviews in `x` and `y`, what is the log-likelihood of the model whose log-odds are $2 - 0.1x$?
# You can use SciPy's `expit` for the sigmoid.

# %%
from scipy.special import expit

# %% tags=["exercise"]
curve_score = ...

cl.exercise("10.likelihood").check(curve_score)

# %% tags=["solution"]
says_good = expit(2 - 0.1 * x)
said_of_outcome = np.where(y == 1, says_good, 1 - says_good)
curve_score = np.log(said_of_outcome).sum()

# %% [markdown]
# ### Exercise 11: one respondent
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
# ## Where to read next
#
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapters 13 and 14: building, reading and checking a logistic regression.
# - James, Witten, Hastie, Tibshirani and Taylor, *An Introduction to Statistical Learning*, chapter 4: classifiers, and how to judge them.
#
# You now have all that you need for [a table of your own](explore_your_data.ipynb). The next lesson uses other
# links, for other kinds of target.
#
# **Next:** [11 · The wider family](11_the_wider_family.ipynb)
