# %% [markdown]
# # 09 · Assumptions
#
# Give statsmodels any two columns and it will print a slope and a 95% interval. The "95%" is not
# something that it measured. It follows from assumptions about where the data came from, and real
# data never meet them all. **When an assumption fails, which results can you still believe?**
#
# The usual advice is a checklist, on which every item looks equally serious. They are not. In this
# lesson you break them one at a time, in a world where the truth is known, and measure the harm.
#
# By the end you will be able to:
#
# - say what a linear model assumes, and what it does not;
# - tell which failure harms the slope, which its interval, and which a prediction;
# - read residual and Q-Q plots, and find the cases that change a fit most;
# - choose a remedy that matches the fault.
#
# **Time:** about 75 minutes, up to the recap. Four optional sections follow it: more of the lab (10 minutes),
# mending uneven spread (10), telling a pattern from noise (5), and leverage in real data (5).
# It builds on [04](04_intervals.ipynb) and [05](05_multiple_features.ipynb).

# %% [markdown] tags=["slide-only"] slide="The software says 95%. When is that true?"
# A fitted model makes three promises:
#
# 1. The **slope** is right on average.
# 2. Its **confidence interval** catches the true slope in 95% of samples.
# 3. A **prediction interval** catches 95% of new cases.
#
# When an assumption fails, which promises survive?

# %% [markdown] tags=["notes"]
# Draw an empty grid on the board, with a column for each promise. The room will fill in a row for
# each world in the lab. Ask first for every assumption that they have ever heard of, and keep the
# list: some of it will turn out to be rumour.

# %%
import matplotlib.pyplot as plt
import numpy as np

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## What is assumed
#
# Begin with the best-known assumption: that something follows the normal distribution, or bell curve. But what?

# %% slide="The target is not bell-shaped. Is that a problem?"
cl.quiz("09.what_is_normal")

# %% [markdown] tags=["notes"]
# A is tempting. Before the next slide, ask what could make a histogram of penguins lopsided.

# %%
penguins = cl.load("penguins").dropna()
mass, gentoo = penguins["body_mass_g"], penguins["species"] == "Gentoo"
bins = range(2500, 6600, 250)

# %% slide="Mixing groups can make a target lopsided" alt="Histogram of penguins' body mass, with a peak on the left and a long tail to the right. The peak is a heap of Adelie and Chinstrap penguins, and the tail a heap of Gentoos."
plt.figure(figsize=(7, 2.4))
plt.hist(mass, bins, histtype="step", linewidth=2, label="all penguins")
plt.hist(mass[~gentoo], bins, color="C6", alpha=0.6, label="Adelie and Chinstrap")
plt.hist(mass[gentoo], bins, color="C7", alpha=0.6, label="Gentoo")
plt.gca().set(xlabel="Body mass (g)", ylabel="Penguins", title="The long tail is a heavier species")
plt.legend()
plt.show()

# %% [markdown] tags=["notes"]
# Trace the outline, then each heap. Ask what the outline would be if no Gentoos had been caught.
# Its shape depends on which birds were sampled, so the model cannot assume anything of it.

# %% tags=["claim"]
assert max(abs(mass[gentoo].skew()), abs(mass[~gentoo].skew())) < 0.6 * mass.skew()

# %% [markdown]
# Each group is more symmetrical than the total, and a model that knows the species can tell them apart. Normality is
# assumed only of what the features leave unexplained: the errors, $\varepsilon$, in $y = \beta_0 + \beta_1 x + \varepsilon$. We cannot see the
# errors, so we check the residuals, which estimate them.
#
# Here is the full list. The first three items are about the model and the sample. The other four are about the errors.

# %% [markdown] slide="Seven assumptions"
# | Assumption | In plain words |
# | --- | --- |
# | A fair specification | The formula has the features and the shapes that the question needs |
# | A representative sample | The cases resemble those that you want to talk about |
# | Linear in the coefficients | The mean of the target is a weighted sum of the columns |
# | Errors unrelated to the features | At every value of the features, the errors average zero |
# | Independent errors | One case's error tells you nothing about another's |
# | Constant variance | The errors have the same spread everywhere |
# | Normal errors | The errors follow a normal distribution |

# %% [markdown] tags=["notes"]
# Cross off the board whatever is not here: normal features, a normal target, straight lines and
# uncorrelated features. The order is roughly that of importance, and normality comes last.

# %% [markdown]
# Four things are *not* on the list. **Features need not be normal**, and **the target need not be normal**.
# **Lines need not be straight**: a column may be the square or the log of a feature, as in lesson 07. And **features may be
# correlated**, so long as none is an exact combination of the others. That widens the intervals, as in
# lesson 05, but they stay honest.
#
# ### Exercise 1: check the right thing
#
# **Skewness** measures how far a distribution is from symmetrical, and is zero for a normal distribution. Any pandas Series has a
# `.skew()` method. For the model `body_mass_g ~ species + sex`, fitted to `penguins`, give the skewness
# that matters for the model's assumptions.

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf

# %% tags=["exercise"]
skewness = ...

cl.exercise("09.normality").check(skewness)

# %% tags=["solution"]
mass_model = smf.ols("body_mass_g ~ species + sex", data=penguins).fit()
skewness = mass_model.resid.skew()

# %% tags=["claim"]
assert penguins["body_mass_g"].skew() > 0.4
assert abs(smf.ols("body_mass_g ~ species + sex", penguins).fit().resid.skew()) < 0.05

# %% [markdown]
# ## The assumptions lab
#
# A fitted model makes three promises, and we can test each by taking many samples.
#
# 1. The slope is right on average. The gap between its average and the true slope is its **bias**.
# 2. The slope's confidence interval catches the true slope in 95% of samples.
# 3. A prediction interval catches 95% of new cases.
#
# The lab simulates 1,000 samples of reviews, and fits `rating ~ word_count` to each. Each fit then predicts 50 new
# reviews. The **true slope** is the number in the lab's recipe, the formula that makes the data. It says how much the mean rating changes for one more word,
# *when everything else in the recipe stays the same*. The lab opens with every assumption met.

# %% slide="The lab, with every assumption met"
cl.figures.assumptions_lab("Uneven spread", dose=0)

# %% [markdown] tags=["notes"]
# Walk through the five panels: A to C are one sample, D is the first two promises and E the third. Show a few
# samples, so that the room sees how much healthy plots vary. Come back here after the next question, and raise the
# dose: the histogram widens but stays put. Apply robust standard errors. Next choose Clusters: robust standard
# errors fail, and clustered ones work until you cut the sample to 25.

# %% tags=["claim"]
lab = cl.figures.assumptions_lab()


def trial(broken, remedy="None", n=200, level="95%", dose=1.0):
    lab.set(broken=broken, remedy=remedy, n=n, level=level, dose=dose)
    return lab.readout


def unbiased(result):
    return abs(result["bias"]) < 0.0015


def slope_holds(result):
    return unbiased(result) and abs(result["slope_coverage"] - 0.95) < 0.02


def predictions_hold(result):
    regions = all(abs(result[part] - 0.95) < 0.01 for part in ["short", "middle", "long"])
    return regions and abs(result["below"] - result["above"]) < 0.005


healthy, uneven = trial("Uneven spread", dose=0.0), trial("Uneven spread")
uneven_robust, uneven_weighted = (
    trial("Uneven spread", r) for r in ["Robust standard errors", "Weights"]
)
assert slope_holds(healthy) and predictions_hold(healthy)
assert unbiased(uneven) and uneven["slope_coverage"] < 0.87
assert trial("Uneven spread", n=400)["slope_coverage"] < 0.87
assert uneven["case_coverage"] > 0.93 and uneven["short"] > 0.99 and uneven["long"] < 0.8
assert slope_holds(uneven_robust) and not predictions_hold(uneven_robust)
assert slope_holds(uneven_weighted) and predictions_hold(uneven_weighted)

clumped, clumped_robust = trial("Clusters"), trial("Clusters", "Robust standard errors")
clumped_mended, clumped_few = (trial("Clusters", "Clustered standard errors", n) for n in [200, 25])
assert unbiased(clumped) and max(clumped["slope_coverage"], clumped_robust["slope_coverage"]) < 0.7
assert slope_holds(clumped_mended) and clumped_few["slope_coverage"] < 0.88
assert clumped["case_coverage"] > 0.925 and trial("Clusters", n=25)["case_coverage"] < 0.85

# %% [markdown]
# ### How to read the lab
#
# | Panel | What it shows | When all is well |
# | --- | --- | --- |
# | A | One sample, with its fitted line, its prediction interval and the true line | The two lines nearly agree |
# | B | That sample's residuals | A level, even band |
# | C | The same residuals, compared with a normal distribution | Dots along the dotted line |
# | D | All 1,000 slopes: blue if their confidence interval caught the true slope, orange if not | Centred on the true slope, and 95% blue |
# | E | The share of new reviews below (left) or above (right) their prediction interval | Every bar ends at a dotted line, 2.5% a side |
#
# B and C are **diagnostics**: plots for checking assumptions, which you can draw for real data. D and E need the truth, so only a
# simulation has them. They show **coverage**, the share of intervals that catch what they aim at.

# %% [markdown]
# Panel C is a **Q-Q plot** (Q for quantile). It sorts the residuals, and measures them in standard deviations. It plots the smallest
# against the smallest value expected in a normal sample of this size, then the second smallest, and so on. Normal residuals make a straight line.
#
# **Try it.** Press *Show another sample* a few times, to learn how much healthy plots vary.
#
# Panel B often seems to narrow on the right. That is only because long reviews are rare, and a few points seldom reach as far as
# many do. The two outer lines are a better guide. With an even spread, about 1 point in 20 lies beyond them, at every length.
#
# ### When the spread is uneven

# %% slide="Long reviews scatter more. What breaks?"
cl.quiz("09.uneven")

# %% [markdown] tags=["notes"]
# Bias is a tempting answer. Ask a voter for A in which direction the slope would be pushed. Then go back to the lab.

# %% [markdown]
# **Try it.** In the lab, *World* chooses a fault, and *Dose* sets how severe it is. Raise *Dose* slowly to 1, watching B, then D,
# then E. Does a sample of 400 help?
#
# At full dose the residuals in B *fan out*: they spread more widely on the right. Constant variance has failed, which is called **heteroscedasticity**.
# The histogram in D still centres on the true slope, but the slope's coverage is only
# {{ uneven["slope_coverage"]:.0% }}, and more data do not help. The long reviews tilt the line most, and they are noisier than the usual
# standard error supposes. If the noisy cases were near the mean length, the interval would be too wide instead. (A rate from 1,000 samples varies by chance, so read 93% to 97% as 95%.)
#
# The prediction intervals seem healthy, at {{ uneven["case_coverage"]:.0% }}. But E shows that this is a mixture of
# {{ uneven["short"]:.0% }} for short reviews and {{ uneven["long"]:.0% }} for long ones. **Overall coverage can hide a failure.**

# %% [markdown]
# **Try it.** *Remedy* changes how the same reviews are analysed. At full dose and 200 reviews, choose *Robust standard errors*.
# Does that mend D? Does it mend E?
#
# The usual standard error gives every case the same spread. **Robust standard errors** let each case's own residual stand for
# its spread. We use the version called **HC3**. It leaves the slope alone, but here gives it a wider interval, with a coverage of
# {{ uneven_robust["slope_coverage"]:.0% }}. It does nothing for the prediction intervals, which need a model of the spread itself.

# %% [markdown]
# ### When cases come in clusters
#
# A **cluster** is a group of cases whose errors are alike, and so not independent. Pupils in schools and repeated measurements
# of patients come in clusters. In the next world each reviewer writes five reviews of similar length, and is generous or harsh in all five.
#
# **Try it.** Set *World* to *Clusters* and *Remedy* back to *None*, and look at D. Try *Robust standard errors*, then
# *Clustered standard errors*. Then cut the sample to 25.
#
# Five reviews by one person hold less information than reviews by five people. The usual standard error ignores that, so the slope's
# coverage falls to {{ clumped["slope_coverage"]:.0% }}. Robust standard errors ignore it too. **Clustered standard errors** treat each
# reviewer as one piece of evidence, and reach {{ clumped_mended["slope_coverage"]:.0% }}. They need a few dozen clusters: with 25 reviews
# from five people, they manage {{ clumped_few["slope_coverage"]:.0% }}.

# %% [markdown]
# ### When the line is in the wrong place
#
# So far the slope has been unbiased, and only its interval was wrong. Now bring back lesson 05's confounder.
# Little-known films get both longer reviews and lower ratings, and we leave popularity out of the model. It becomes part of
# the errors, which are then related to the feature. The true slope is still the recipe's: the one among films of *equal* popularity.

# %% slide="Can more data and robust standard errors beat a confounder?"
cl.quiz("09.more_data")

# %% [markdown] tags=["notes"]
# C and D are both tempting, so let someone defend each.

# %% [markdown]
# **Try it.** Robust standard errors are already on. Go from 25 reviews to 400. Look for a warning in panels A to C.
# Remember that with real data you cannot see the dashed true line. Then choose the remedy *Add popularity*, which puts
# it in the formula.

# %% slide="A confounder: clean residuals, wrong slope"
cl.figures.assumptions_lab("Omitted confounder", "Robust standard errors")

# %% [markdown] tags=["notes"]
# Cover the bottom row and ask whether this model passes its checks. Uncover it. Slide from 25 reviews
# to 400, then add popularity. Go on to Missed curve, which the residuals do show, and Selected sample,
# where you can offer the room any remedy it likes.

# %% tags=["claim"]
confounded = trial("Omitted confounder")
small, large = (trial("Omitted confounder", "Robust standard errors", n) for n in [25, 400])
assert confounded["bias"] < -0.035 and confounded["slope_coverage"] < 0.01
assert predictions_hold(confounded)
assert abs(small["bias"] - large["bias"]) < 0.003
assert large["slope_coverage"] < 0.01 and small["slope_coverage"] > 0.5
assert slope_holds(trial("Omitted confounder", "Add popularity"))

curved, straightened = trial("Missed curve"), trial("Missed curve", "Add a square")
assert curved["bias"] > 0.02 and curved["slope_coverage"] < 0.2 and not predictions_hold(curved)
assert slope_holds(straightened) and predictions_hold(straightened)

selected = trial("Selected sample")
assert -0.02 < selected["mean_slope"] < 0 and selected["below"] > 0.3
for cure in lab.controls["remedy"].options:
    tried = trial("Selected sample", cure)
    assert tried["slope_coverage"] < 0.02 and tried["case_coverage"] < 0.7

# %% [markdown]
# The slopes average {{ confounded["mean_slope"]:.3f }}, about twice the truth, so the whole histogram in D is off to one side.
# More data take coverage *down*, from
# {{ small["slope_coverage"]:.0% }} to {{ large["slope_coverage"]:.0% }}. **A standard error measures chance, and cannot mend bias.** Worse, the
# diagnostics show nothing wrong. Least squares always leaves residuals uncorrelated with the feature, whether
# or not the errors were. You find a confounder by thinking about the subject.
#
# Bias is always bias *for some question*. If you ask only how long and short reviews differ, across all films, then
# {{ confounded["mean_slope"]:.3f }} is the right answer. That is why the prediction intervals still work: length is a clue to popularity, and a
# prediction may use any clue, so long as new cases arise as the old ones did. The slope is wrong if you ask what length itself does to a rating.

# %% [markdown]
# Two more worlds put the line in the wrong place.
#
# In *Missed curve* the truth bends, so we aim for its slope averaged over all reviews. Here a straight line gets that wrong, and
# predicts too low at both ends. This time panel B warns you, with a U, and the remedy *Add a square* mends everything.
#
# In *Selected sample* the site hides reviews under 3 stars, and we aim for the slope of all reviews. Long reviews are hidden most
# often, and only their high ratings remain. So the line flattens to {{ selected["mean_slope"]:.3f }}. No remedy on the menu helps. You need the missing reviews, or a model of how they went missing.

# %% tags=["claim"]
assert 1.8 < confounded["mean_slope"] / (confounded["mean_slope"] - confounded["bias"]) < 2.1

# %% [markdown]
# Outside the lab, you ask for robust standard errors with `cov_type="HC3"`. `use_t=True` keeps the t distribution for
# intervals and p-values, as in the usual fit. A model's standard errors are in `.bse`.

# %% slide="Robust standard errors never move the estimate"
reviews = cl.load("reviews")
usual = smf.ols("rating ~ word_count", data=reviews).fit()
robust = smf.ols("rating ~ word_count", data=reviews).fit(cov_type="HC3", use_t=True)

print(f"usual:  slope {usual.params.iloc[1]:.4f}, standard error {usual.bse.iloc[1]:.5f}")
print(f"robust: slope {robust.params.iloc[1]:.4f}, standard error {robust.bse.iloc[1]:.5f}")

# %% [markdown] tags=["notes"]
# The spread in these reviews is even, so the two standard errors nearly agree: robust standard errors cost
# little when they are not needed. Ask what, in this output, would reveal the confounder. Nothing would.

# %% tags=["claim"]
assert np.allclose(usual.params, robust.params)
assert np.allclose(usual.bse, robust.bse, rtol=0.1)

# %% [markdown]
# The slope is the same, as it always is. The standard errors are close too, because these reviews have an even
# spread: robust standard errors cost little when they are not needed.
#
# ### Exercise 2: the right remedy
#
# A colleague fears that popularity, `total_reviews`, confounds this slope, and says that the robust fit
# has dealt with it. What slope for `word_count` would *you* report, for films of equal popularity? Adjust
# for nothing else.

# %% tags=["exercise"]
fair_slope = ...

cl.exercise("09.bias").check(fair_slope)

# %% tags=["solution"]
adjusted = smf.ols("rating ~ word_count + total_reviews", data=reviews).fit()
fair_slope = adjusted.params["word_count"]

# %% tags=["claim"]
both = smf.ols("rating ~ word_count + total_reviews", reviews).fit()
assert 0.4 < both.params["word_count"] / usual.params["word_count"] < 0.75

# %% [markdown]
# ### When the errors are not normal

# %% slide="Skewed errors, and plenty of data"
cl.quiz("09.skewed")

# %% [markdown] tags=["notes"]
# A is tempting, and so is C to anyone who has met the central limit theorem. Ask how many errors go into a
# slope, and how many into the next review.

# %% [markdown]
# **Try it.** Look at the Q-Q plot, and compare the two sides of panel E, at 25 reviews and at 400.

# %% slide="Non-normal errors: the slope survives, predictions don't"
cl.figures.assumptions_lab("Skewed errors")

# %% [markdown] tags=["notes"]
# The Q-Q plot looks dreadful and the slope does not care. All the failures are on one side. With time to spare, choose
# Heavy tails, which look harmless at 95%, and change the level. Apply Conformal. End on Skewed feature, and let the
# room hunt for damage that is not there.

# %% tags=["claim"]
skewed, heavy, odd_feature = map(trial, ["Skewed errors", "Heavy tails", "Skewed feature"])
skewed_small = trial("Skewed errors", n=25)
heavy_50, heavy_99 = (trial("Heavy tails", level=level) for level in ["50%", "99%"])
assert all(map(slope_holds, [skewed, skewed_small, heavy, odd_feature]))
for lopsided in [skewed, trial("Skewed errors", n=400)]:
    assert lopsided["below"] > 0.05 and lopsided["above"] < 0.001
assert predictions_hold(heavy) and predictions_hold(odd_feature)
assert heavy_50["case_coverage"] > 0.6 and heavy_99["case_coverage"] < 0.98
evened = trial("Skewed errors", "Conformal")
assert abs(evened["below"] - 0.025) < 0.003 and abs(evened["above"] - 0.025) < 0.003
for level, promised in [("50%", 0.5), ("99%", 0.99)]:
    assert abs(trial("Heavy tails", "Conformal", level=level)["case_coverage"] - promised) < 0.005
assert trial("Uneven spread", "Conformal")["long"] < 0.85

# %% [markdown]
# Skew bends the Q-Q plot into a curve. The slope is hardly affected: with only 25 reviews, its coverage is {{ skewed_small["slope_coverage"]:.0% }}. A slope is a
# weighted sum of many errors, and such sums are close to normal unless a few cases dominate them. That is the **central limit theorem**.
#
# A new review has just one error, and gets no such help: {{ skewed["below"]:.1% }} of reviews fall below their
# intervals and {{ skewed["above"]:.1% }} above. The remedy *Conformal* does not assume normal errors. It takes its margins from the line's actual errors on further
# reviews, which the new ones must resemble. (The optional [lesson 04b](04b_more_intervals.ipynb) shows how.)
#
# ## What breaks what
#
# Here is the lab at full dose, with 200 reviews. There is a column for each promise, and bold marks a
# broken one. The percentages are coverages, which should be 95%.

# %% [markdown] slide="What breaks what"
# | World | Slope | Its 95% interval | Prediction interval | Remedy |
# | --- | --- | --- | --- | --- |
# | Selected sample | **biased** | **{{ selected["slope_coverage"]:.0% }}** | **{{ selected["case_coverage"]:.0% }}** | a better sample |
# | Omitted confounder | **biased** | **{{ confounded["slope_coverage"]:.0% }}** | holds | add the feature |
# | Missed curve | **biased** | **{{ curved["slope_coverage"]:.0% }}** | **off-centre** | add the curve |
# | Clusters | unbiased | **{{ clumped["slope_coverage"]:.0% }}** | holds, given many clusters | clustered standard errors |
# | Uneven spread | unbiased | **{{ uneven["slope_coverage"]:.0% }}** | **fails long reviews** | robust standard errors (for the slope) |
# | Skewed errors | unbiased | holds | **fails on one side** | margins from actual errors (conformal) |

# %% [markdown] tags=["notes"]
# Compare with the grid on the board. Ask which rows a residual plot can detect, and which rows matter
# most. The top two are the hardest to see. The percentages belong to these doses; the pattern is general.

# %% [markdown]
# Other doses would give other percentages, so remember only the pattern. **Get the line in the right place first, then the
# independence, then the spread, and worry about normality last.** A failed assumption seldom costs you
# everything, so ask which column your question needs.

# %% [markdown]
# ## Influential cases
#
# A fit can also depend heavily on a single row.

# %% slide="Will a typing error show in the residuals?"
cl.quiz("09.lever")

# %% [markdown] tags=["notes"]
# A is tempting to anyone taught to hunt for large residuals. Recall the see-saw from lesson 01.

# %% [markdown]
# Three ideas are easy to confuse.
#
# - An **outlier** has an unusual *target*, given its features. We judge it by its **standardised
#   residual**: the residual divided by its own standard error. Values beyond about ±3 are rare.
# - A case with high **leverage** has unusual *features*. Leverage runs from 0 to 1: at a leverage of 0.3,
#   raising a case's rating by one star pulls the line up by 0.3 stars at that case.
# - An **influential** case changes the fit when you remove it. **Cook's distance** measures the change,
#   and grows with both of the above. A value near 1, or far above the rest, deserves a look.

# %% [markdown]
# The four sets below follow an idea of Francis Anscombe's. They share one line and one SSE, so a table of
# results could not tell them apart. The right-hand panel places each point of one set by its leverage and its
# standardised residual. Beyond the dotted curves, Cook's distance is over 1.
#
# **Try it.** In the set called *Lever*, drag the ringed point up and down, and watch its residual. Then, in *Outlier*,
# drag the high point up and down, and out to the right. From the keyboard, choose a set and a point (the
# outlier is number 6), then use the sliders.

# %% slide="Four data sets, one fitted line"
cl.figures.four_look_alikes()

# %% [markdown] tags=["notes"]
# Ask for which set the line is a fair summary. Drag the lever: the line follows, and its residual stays
# tiny. Drag the outlier upwards: the slope does not move. Then carry it to the right, and watch it
# cross the dotted curve.

# %% tags=["claim"]
sets = cl.figures.four_look_alikes()
lever = sets.readout
sets.set(stars=sets.values["stars"] + 2)
assert abs(lever["residual"]) < 0.1 and abs(sets.readout["residual"]) < 0.1
assert lever["slope"] < 0 < lever["slope_without"]
sets.controls["chosen"].value, sets.controls["point"].value = "Outlier", 6
outlier = sets.readout
assert abs(outlier["slope"] - outlier["slope_without"]) < 1e-9 and outlier["cooks"] < 1
sets.set(words=30)
assert sets.readout["cooks"] > 1

# %% [markdown]
# Only *Scatter* is fairly described by its line. The outlier has a residual of {{ outlier["residual"]:.1f }} stars, but sits at the
# mean length, with a leverage of {{ outlier["leverage"]:.2f }}, and cannot tilt the line. The far point in *Lever* has a residual of just
# {{ abs(lever["residual"]):.2f }} stars, but has a leverage of {{ lever["leverage"]:.2f }}. Its residual is small because it has pulled the line to itself.
# The standardised residual corrects for that, and is much further from zero. Without this point the slope changes sign.
#
# An influential case is not always a wrong one. Check it for mistakes, ask whether it belongs to the
# population that you care about, and report the fit both with it and without.
#
# ## Real data: households, states and firms
#
# ### Food budgets
#
# Here are both diagnostics for Engel's households, from lesson 02. The first plots residuals against fitted values, so it works for any number of features.
# `sm.qqplot` draws the second, and `fit=True` standardises the residuals. Its "Theoretical Quantiles" are the lab's "Expected if normal".

# %% slide="Real data: richer households vary more" alt="Left: residuals of food spending fan out as the fitted value grows, and one household lies alone at the far right, far below zero. Right: their Q-Q plot leaves the line at both ends."
engel = cl.load("engel")
budget = smf.ols("food_spending ~ income", data=engel).fit()
_, (left, right) = plt.subplots(1, 2, figsize=(8, 2.6))
left.scatter(budget.fittedvalues, budget.resid, s=10)
left.set(xlabel="Fitted spending (francs)", ylabel="Residual (francs)", title="The spread grows")
sm.qqplot(budget.resid, fit=True, ax=right)
right.axline((0, 0), slope=1, color="C0", linestyle=":")
right.set(title="Both ends leave the line")
plt.show()

# %% [markdown] tags=["notes"]
# Ask which world of the lab this is. The Q-Q plot suggests heavy tails. A mixture of small
# and large spreads looks just like that, so read the residual plot first. Then ask about the point in the corner.

# %% [markdown]
# Both ends of the Q-Q plot leave the line, which suggests **heavy tails**: more extreme errors than a normal distribution has. But
# read the residual plot first. The spread grows, and a mixture of small and large spreads bends a Q-Q plot in the same way.
#
# There is a second fault. The point alone at the lower right is the richest household. In the table below, `hat_diag` is
# the leverage, `standard_resid` the standardised residual and `cooks_d` Cook's distance.

# %% slide="One household of 235 steers the slope"
households = budget.get_influence().summary_frame()
steering = households["cooks_d"].idxmax()  # the label of the row with the largest value
without = smf.ols("food_spending ~ income", data=engel.drop(steering)).fit()

print(f"Slope with it {budget.params['income']:.3f}, without it {without.params['income']:.3f}")
households[["hat_diag", "standard_resid", "cooks_d"]].nlargest(3, "cooks_d").round(2)

# %% [markdown] tags=["notes"]
# Ask whether to delete it. Nothing suggests a mistake, and it may be telling us that food spending levels off among
# the rich. Ask whether robust standard errors would move the slope back. They would not.

# %% tags=["claim"]
assert steering == engel["income"].idxmax() and len(engel) == 235
assert (without.params["income"] - budget.params["income"]) / budget.bse["income"] > 4
assert 0.45 < without.HC3_se["income"] / budget.HC3_se["income"] < 0.55
assert without.HC3_se["income"] > 2 * without.bse["income"]
logged = smf.ols("np.log(food_spending) ~ np.log(income)", engel).fit()
assert logged.get_influence().cooks_distance[0].max() < 0.25

# %% [markdown]
# Its Cook's distance is {{ households["cooks_d"].max():.1f }}. This one household lowers the slope from {{ without.params["income"]:.3f }} to {{ budget.params["income"]:.3f }} francs of food for each franc of income.
# We have no reason to think that its record is wrong, so we report both slopes. It may be a sign that the line should bend:
# in lesson 07's model, with both columns in logs, no household has much influence.
#
# ### Exercise 3: an honest standard error
#
# The usual standard error of this slope is {{ budget.bse["income"]:.4f }}, with all the households. What is its HC3 standard error?

# %% tags=["exercise"]
robust_se = ...

cl.exercise("09.robust").check(robust_se)

# %% tags=["solution"]
food = smf.ols("food_spending ~ income", data=engel)
robust_se = food.fit(cov_type="HC3").bse["income"]

# %% tags=["claim"]
assert budget.HC3_se["income"] > 4 * budget.bse["income"]
assert budget.resid[engel["income"].nlargest(50).index].std() > 3 * (
    budget.resid[engel["income"].nsmallest(50).index].std()
)

# %% [markdown]
# ### Exercise 4: with and without
#
# Lesson 03's crime table has 50 states and the District of Columbia. Is violent crime higher in more urban places? Fit `violent_crime_rate ~ urban_pct`, find the most
# influential row, and fit again without it. Give the two slopes, the one from all 51 rows first.

# %%
states = cl.load("statecrime").set_index("state")

# %% tags=["exercise"]
both_slopes = [..., ...]

cl.exercise("09.influence").check(both_slopes)

# %% tags=["solution"]
urban_formula = "violent_crime_rate ~ urban_pct"
with_all = smf.ols(urban_formula, data=states).fit()
pulls = with_all.get_influence().summary_frame()
with_fifty = smf.ols(urban_formula, data=states.drop(pulls["cooks_d"].idxmax())).fit()
both_slopes = [with_all.params["urban_pct"], with_fifty.params["urban_pct"]]

# %% [markdown]
# ### Firms
#
# Yehuda Grunfeld's table follows {{ cl.load("grunfeld")["firm"].nunique() }} American firms for 20 years. We predict a firm's investment
# from the value of its factories and machines, `capital`. In the plot, each line shows one firm's residuals.

# %% slide="220 rows, but only 11 firms" alt="Residuals by year, with a line for each of 11 firms. Most lines stay on one side of zero for many years."
grunfeld = cl.load("grunfeld")
grunfeld["residual"] = smf.ols("investment ~ capital", data=grunfeld).fit().resid

plt.figure(figsize=(6, 2.2))
plt.plot(grunfeld.pivot(index="year", columns="firm", values="residual"), color="C0", linewidth=1)
plt.gca().set(xlabel="Year", ylabel="Residual ($ million)", xticks=range(1935, 1955, 5))
plt.title("A firm's residuals are alike from year to year")
plt.show()

# %% [markdown] tags=["notes"]
# Ask what independent errors would look like here: a tangle. Then ask how many pieces of evidence the
# table holds. Exercise 5 puts a number on it.

# %% tags=["claim"]
assert len(grunfeld) == 220 and grunfeld["firm"].nunique() == 11
assert grunfeld["residual"].corr(grunfeld.groupby("firm")["residual"].shift()) > 0.9
firms = smf.ols("investment ~ capital", grunfeld)
grouped = firms.fit(cov_type="cluster", cov_kwds={"groups": grunfeld["firm"]})
assert grouped.bse["capital"] > 3.5 * firms.fit().bse["capital"]

# %% [markdown]
# With independent errors, each line would jump across zero at random. Here, a firm's residual changes little from one year to the next. To
# allow for clusters, tell `.fit()` which rows belong together:
#
# ```python
# .fit(cov_type="cluster", cov_kwds={"groups": table["column"]}, use_t=True)
# ```
#
# ### Exercise 5: count the evidence properly
#
# For `investment ~ capital`, give the standard error of the slope that allows for the dependence in the plot.

# %% tags=["exercise"]
clustered_se = ...

cl.exercise("09.clustered").check(clustered_se)

# %% tags=["solution"]
spending = smf.ols("investment ~ capital", data=grunfeld)
by_firm = spending.fit(cov_type="cluster", cov_kwds={"groups": grunfeld["firm"]})
clustered_se = by_firm.bse["capital"]

# %% [markdown]
# ## What the assumptions do not give you
#
# A model can keep all three promises and still be of little use: at dose 0 the prediction interval is honest, and over two stars wide.
# It also says nothing about cases beyond the range of the data.
#
# Nor do clean plots make a slope causal. In the lab we know that the true slope is an effect, because we wrote the recipe. With real
# data, the errors contain *every other cause* of the target. The slope is an effect only if they are unrelated to the feature, and no plot can check that.
#
# A flexible model, such as a random forest or a neural network, finds curves for itself and needs no normal errors. But a selected sample, a
# missing confounder and clusters come from how the *data* arose, and no flexibility removes them.

# %% [markdown] tags=["slide-only"] slide="What the assumptions do not give you"
# A model can pass every check and still be **useless**, **not causal**, or **wrong beyond the data**.
#
# A random forest or a neural network needs no straight lines and no normal errors. It still needs:
#
# - a representative sample;
# - the confounders, if you want to explain;
# - test rows that are independent of its training rows.

# %% [markdown] tags=["notes"]
# Go back to the table and ask which rows a neural network would escape. Only the missed curve is
# mended for free.

# %% [markdown]
# ## Your judgement
#
# ### Exercise 6: draw the diagnostics
#
# A delivery firm models the `energy` that its electric vans use (kWh per 100 km) from their `speed` (km/h), their `load` (kg) and the outside
# `temperature` (°C). The data are simulated.

# %%
trips = cl.load("van_trips")
van_model = smf.ols("energy ~ speed + load + temperature", data=trips).fit()

print(f"R² = {van_model.rsquared:.2f}")

# %% [markdown]
# A fault can be hard to see against the fitted values, which mix all the features. So plot the residuals against each feature in turn. For which
# feature does the *formula* need to change: `"speed"`, `"load"`, `"temperature"` or `"none"`?

# %% tags=["exercise"]
# Draw your plots here.
needs_changing = ...

cl.exercise("09.vans").check(needs_changing)

# %% tags=["solution"]
van_figure, van_axes = plt.subplots(1, 3, figsize=(8, 2.4), sharey=True)
for van_ax, feature in zip(van_axes, ["speed", "load", "temperature"], strict=True):
    van_ax.scatter(trips[feature], van_model.resid, s=8)
    van_ax.axhline(0, color="C0", linestyle=":")
    van_ax.set(xlabel=feature)
van_axes[0].set(ylabel="Residual (kWh)")
plt.show()
needs_changing = "temperature"

# %% [markdown] tags=["notes"]
# Two of the three plots show a fault. Ask for the row of the table that each belongs to, and which of them moves the line.

# %% [markdown]
# ### Exercise 7: a supplement for trout
#
# A fish farm added a `supplement` to the food in its tanks, at doses from 0 to 8 grams per kilogram, chosen at random. It recorded each trout's
# `gain` in weight, in grams. The data are simulated.

# %%
trout = cl.load("trout_growth")
trout.head(3)

# %% [markdown]
# Do these data give good evidence, at the 5% level, that the gain rises or falls with the dose? Answer `"yes"` or `"no"`, and give the standard
# error of the slope that you used to decide.

# %% tags=["exercise"]
good_evidence = ...  # "yes" or "no"
trout_se = ...

cl.exercise("09.trout").check(good_evidence, trout_se)

# %% tags=["solution"]
growth = smf.ols("gain ~ supplement", data=trout)
by_tank = growth.fit(cov_type="cluster", cov_kwds={"groups": trout["tank"]}, use_t=True)
good_evidence = "yes" if by_tank.pvalues["supplement"] < 0.05 else "no"
trout_se = by_tank.bse["supplement"]

# %% [markdown] tags=["notes"]
# Collect p-values on the board: they will be near 0.001 or near 0.2. Ask each side how many times a dose was chosen.
# The supplement was simulated to do nothing.

# %% [markdown]
# ### In your own words: review a report
#
# A college's report says:
#
# > Among 4,000 students, each visit to our optional study centre goes with 0.8 more marks in the exam (95% interval 0.7 to 0.9). The residual
# > and Q-Q plots look healthy, and we used robust standard errors. So the assumptions are met, and ten required visits would raise marks by 8.
#
# In three to five sentences, say what you believe in this report, what you do not, and what you would ask for.

# %% tags=["exercise"]
cl.writing("09.review").save("""
...
""")

# %% [markdown]
# ## Recap
#
# Which results can you still believe? That depends on what failed.

# %% tags=["claim"]
from course_lib.data.population import TRUE_NOISE

assert 2 * 1.96 * TRUE_NOISE > 2

# %% [markdown] slide="Ask what failed, and which promise you need"
# - A **misplaced line** (confounder, selection, missed curve) can bias the slope. More data and robust standard errors do not help.
# - **Clusters** and **uneven spread** leave the slope unbiased but spoil its interval. Use clustered or robust standard errors.
# - **Non-normal errors** spoil prediction intervals, and seldom the slope's. The target and features need not be normal.
# - **Leverage** is unusual features, an **outlier** is an unusual target, and influence combines them.
# - Plots show some faults. For the worst, ask **how the data were collected**.

# %% [markdown] tags=["notes"]
# Ask each student for a data set from their own field, and the row of the table that threatens it most.
# Then ask what the errors look like when the target can only be 0 or 1, which is lesson 10.

# %% [markdown]
# **To read next**
#
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 11, which also ranks the assumptions by importance.
# - Francis Anscombe, "Graphs in Statistical Analysis", *The American Statistician* (1973): five pages, and the original four data sets.
# - Cameron and Miller, "A Practitioner's Guide to Cluster-Robust Inference", *Journal of Human Resources* (2015).
#
# Some targets break the assumptions by their very nature. If the answer can only be yes or no, the errors
# cannot be normal, their spread cannot be even, and a straight line will sooner or later predict the
# impossible.
#
# **Next:** [10 · The logistic link](10_logistic_link.ipynb)

# %% [markdown]
# ## Optional: more of the lab
#
# **Try it.** Go back to any copy of the lab, with no remedy. Choose the world *Heavy tails*, where most errors are small and a few are
# huge. *Level* is what both intervals promise: set it to 50% and to 99%, and then try *Conformal*. Last, with no remedy, look for any harm in *Skewed
# feature*, where most reviews are very short.
#
# Heavy tails pull both ends of the Q-Q plot away from the line, the low end down and the high end up. The slope and its interval survive. The
# prediction interval happens to be right at 95%, but the 50% interval covers {{ heavy_50["case_coverage"]:.0% }}, and the 99% interval fails {{ (1 - heavy_99["case_coverage"]) / 0.01:.1f }} times as often as it should.
#
# Conformal intervals mend this, as they did for skew. Ours use 200 further reviews, with one margin for each side. They do not mend uneven spread, since they promise
# only overall coverage.
#
# The skewed feature breaks nothing, because nothing was assumed of it.

# %% [markdown]
# **Try it.** Visit *Missed curve* and *Selected sample*. Does panel B warn you? Does any remedy bring the histogram in D back to the true slope?
#
# With the missed curve, the straight line's slope is {{ curved["mean_slope"]:.3f }}, because the few very long reviews have high leverage.
#
# In the selected sample, the dose is the share of low ratings that are hidden. Panel B shows little, yet {{ selected["below"]:.0% }} of new reviews fall below their
# intervals. Selecting on a *feature*, say by keeping only short reviews, is far safer than selecting on the target: if the line is right, any stretch of it has the same slope.
#
# Clusters can also be stretches of time. Neighbouring weeks in a record such as the CO₂ in the air have similar errors, and there too the usual standard error is too small.
# [Lesson 13](13_repeated_measures.ipynb) treats time series, and models for rows that come in clusters.

# %% [markdown]
# <details><summary><b>How the lab works, in detail</b></summary>
#
# - Every sample has the same lengths (and popularities) and fresh errors. The lengths are mildly skewed.
#   Ratings are neither rounded nor kept within 1 to 5, and a point beyond a plot is pinned to its edge.
# - New reviews come from the same world as the sample, except that none is hidden. Each has a new reviewer.
# - The outer lines in panel B are two residual standard errors from zero. The first sample was picked to look even.
# - Panel E has a square-root scale. Its "short" and "long" are the shortest and the longest fifth.
# - With *Weights*, the residuals shown are the weighted ones. With
#   *Add popularity*, the lines are for a film of average popularity.
# - Robust and clustered standard errors replace only the slope's interval, and *Conformal* only the prediction interval.
# - *Add a square* centres the square on the mean length, so the coefficient of length is the slope there.
#   For this curve, that is also the average slope.
# - Some harm depends on the layout. With perfectly symmetrical lengths, the straight line would get this
#   curve's average slope right, though not its predictions. If the noisy reviews were those of middling
#   length, the slope's interval would be too *wide*. And a wrong remedy can help by luck, as the square
#   does for the slope's interval under uneven spread.
# - The bias from a confounder is its own coefficient times its slope on the feature: at full dose,
#   $0.25 \times -0.16 = -0.04$. There is no $n$ in that formula.
#
# </details>

# %% tags=["claim"]
assert abs(confounded["bias"] - 0.25 * -0.16) < 0.001
assert slope_holds(trial("Uneven spread", "Add a square"))

# %% [markdown]
# ## Optional: mending uneven spread
#
# Robust standard errors mend the slope's interval, as Welch's test (optional in lesson 06) does for two groups. Prediction intervals need more.
#
# **Try it.** In the lab, choose *Uneven spread* at full dose, and the remedy *Weights*. Watch panels A and E.
#
# This is **weighted least squares** (`smf.wls`), which divides each squared residual by that case's variance before adding up, so that noisy cases count for less.
# It mends both intervals, and the band in A now fans out with the reviews. But the lab is told the true spread, which you would have to estimate.

# %% [markdown]
# ### Exercise 8: change the scale
#
# Another remedy is lesson 07's model, `np.log(food_spending) ~ np.log(income)`, which predicts the *log* of
# spending. Fit both it and `food_spending ~ income` to all of `engel`. Then take the 50 households with the highest
# incomes, `engel.nlargest(50, "income")`. For each model, what share of them lie inside their own 95% prediction
# intervals? Give two numbers between 0 and 1, the model without logs first.

# %% tags=["exercise"]
rich_coverage = [..., ...]

cl.exercise("09.richest").check(rich_coverage)

# %% tags=["solution"]
richest = engel.nlargest(50, "income")


def share_inside(fitted, observed):
    ends = cl.predict(fitted, richest)
    return observed.between(ends["obs_low"], ends["obs_high"]).mean()


in_francs = smf.ols("food_spending ~ income", data=engel).fit()
in_logs = smf.ols("np.log(food_spending) ~ np.log(income)", data=engel).fit()
eaten = richest["food_spending"]
rich_coverage = [share_inside(in_francs, eaten), share_inside(in_logs, np.log(eaten))]

# %% tags=["claim"]
log_misses = smf.ols("np.log(food_spending) ~ np.log(income)", engel).fit().resid
assert log_misses[engel["income"].nlargest(50).index].std() < 1.8 * (
    log_misses[engel["income"].nsmallest(50).index].std()
)

# %% [markdown]
# ## Optional: is that a pattern, or noise?
#
# Outside the lab you have only the top row, and the eye finds shapes in anything. A **line-up** guards against
# that. Hide the real residual plot among plots simulated from a model that meets every assumption. If
# you can pick it out, the pattern is probably real.
#
# **Try it.** Make your pick for each data set, and press *Deal again* to hide the real plot somewhere
# new. Then try with 15 cases.

# %% slide="Which residual plot is the real one?"
cl.figures.residual_lineup()

# %% [markdown] tags=["notes"]
# Have everyone show a number on their fingers at once. CO₂ and food spending stand out, and the
# penguins do not. Then drop to 15 cases, where even the curve often gets lost.

# %% tags=["claim"]
lineup = cl.figures.residual_lineup()
assert np.polyfit(lineup.readout["x"], lineup.readout["y"], 2)[0] > 0


def stands_out(data, n):
    """The share of deals in which the real plot has a clear bend or fan."""
    found = []
    for deal in range(20):
        shown = lineup.drawing.compose(
            {**lineup.values, "data": data, "deal": deal, "n": n}
        ).numbers
        across = shown["x"] - shown["x"].mean()
        bent = sm.OLS(shown["y"], np.vander(across, 3)).fit()
        fan = sm.OLS(np.abs(bent.resid), np.vander(across, 2)).fit()
        found.append(min(bent.pvalues[0], fan.pvalues[0]) < 0.005)
    return np.mean(found)


carbon, food_budgets, gentoo_birds = lineup.controls["data"].options
assert min(stands_out(carbon, 120), stands_out(food_budgets, 120)) > 0.9
assert (
    max(stands_out(gentoo_birds, 120), stands_out(carbon, 15), stands_out(food_budgets, 15)) < 0.5
)

# %% [markdown]
# The real plot for CO₂ sags in the middle, because CO₂ rises along a curve. Food spending fans out.
# The penguins are hard to find, which is what a sound model looks like. With 15 cases even real faults
# often hide, so a clean plot from a small sample proves little.
#
# Formal tests of assumptions share that weakness, and add another: in a large sample they flag departures
# too small to matter. Prefer plots, and ask how large the fault is.

# %% [markdown]
# ## Optional: leverage in real data
#
# Leverage, a large residual and influence often belong to the same row, but not always. Here they are for murder rates in `states`.

# %% slide="One row of 51 steers the fit"
murder = smf.ols("murder_rate ~ single_parent_pct", data=states).fit()

influence = murder.get_influence().summary_frame()
influence[["hat_diag", "standard_resid", "cooks_d"]].nlargest(3, "cooks_d").round(2)

# %% [markdown] tags=["notes"]
# Ask whether to delete the District. Steer the room from "it is an outlier" to "it is a city, and our
# question was about states". Either way, report both fits.

# %% tags=["claim"]
district = "District of Columbia"
assert influence["hat_diag"].idxmax() == influence["standard_resid"].abs().idxmax() == district
no_district = smf.ols("murder_rate ~ single_parent_pct", states.drop(district)).fit()
poor = smf.ols("murder_rate ~ poverty_pct", states).fit().get_influence().summary_frame()
assert poor["cooks_d"].idxmax() == poor["standard_resid"].idxmax() == district
assert poor["hat_diag"].idxmax() != district
urban = [
    smf.ols("violent_crime_rate ~ urban_pct", rows).fit()
    for rows in [states, states.drop(district)]
]
assert urban[0].get_influence().summary_frame()["cooks_d"].idxmax() == district
assert urban[1].params["urban_pct"] < 2 / 3 * urban[0].params["urban_pct"]

# %% [markdown]
# The District has both high leverage and a large residual, and its Cook's distance is far above the rest. Without
# it the slope falls from {{ murder.params.iloc[1]:.2f }} to {{ no_district.params.iloc[1]:.2f }} murders per 100,000 people for each percentage point.
#
# ### Exercise 9: who has the leverage?
#
# Change the model to `murder_rate ~ poverty_pct`. Give the name of the row with the highest leverage.

# %% tags=["exercise"]
most_leverage = ...

cl.exercise("09.leverage").check(most_leverage)

# %% tags=["solution"]
poverty_model = smf.ols("murder_rate ~ poverty_pct", data=states).fit()
most_leverage = poverty_model.get_influence().summary_frame()["hat_diag"].idxmax()
