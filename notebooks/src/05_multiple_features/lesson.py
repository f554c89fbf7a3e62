# %% [markdown]
# # 05 · Multiple features
#
# For four lessons we have said that longer reviews give fewer stars. A colleague objects: "Long reviews
# are about obscure (little-known) films, and people like those less. Your slope only shows the effect of popularity."
#
# **Is she right? And what would it mean to "adjust for" popularity?** You meet that phrase in nearly
# every report of a study. This lesson shows exactly what it does, and what it cannot do.
#
# By the end you will be able to:
#
# - fit a model with several features, read its summary, and predict from it;
# - say what an adjusted slope compares, and why it differs from an unadjusted one;
# - write the model as a matrix product;
# - avoid being misled by the size of a coefficient, or by features that overlap.
#
# **Time:** about 70 minutes, with a natural break after Exercise 2. The optional parts after the recap take another 25.

# %% [markdown] tags=["slide-only"] slide="Is our slope only about popularity?"
# We found that longer reviews give fewer stars. A colleague objects:
#
# > Long reviews are about obscure films, and people like those less.
#
# How could the data settle it?

# %% [markdown] tags=["notes"]
# Wait for someone to say "compare films that are equally popular". Write that on the board: the lesson
# is a way of doing it without throwing any rows away.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## A third column
#
# We measure a film's popularity by `total_reviews`, the number of reviews it has had. First see whether
# the correlations support the objection.

# %% slide="Popularity is tied to both"
reviews = cl.load("reviews")
reviews[["rating", "word_count", "total_reviews"]].corr().round(2)

# %% [markdown]
# They do. Popular films get shorter reviews, and they get more stars.

# %% slide="+"
cl.quiz("05.add_popularity")

# %% [markdown] tags=["notes"]
# Read the last row of the table aloud first. A is tempting, as a slope seems to be a
# property of two columns. Draw a triangle with popularity at the top.

# %% tags=["claim"]
ties = reviews[["rating", "word_count", "total_reviews", "children_in_home"]].corr()
assert ties.loc["total_reviews", "rating"] > 0.3 and ties.loc["total_reviews", "word_count"] < -0.3
assert abs(ties.loc["children_in_home", "word_count"]) < 0.06

# %% [markdown]
# Before trying our own data, look at a cleaner world, with just three kinds of film: obscure, middling (in between) and hits (very popular).
# We have built the same gentle slope into each kind. The **unadjusted** slope comes from one line through all the points. The
# **adjusted** slope comes from parallel lines, one for each level of popularity.
#
# **Try it.** The sliders set popularity's *correlation* with length and its *effect* on ratings. Move the
# correlation to 0, then on to +0.9. Put it back, and turn the effect down to 0 instead. When do the two slopes agree?

# %% slide="A confounder pulls the unadjusted slope away"
cl.figures.confounder_dial()

# %% [markdown] tags=["notes"]
# The sliders are popularity's two links, to length and to rating. Have the room find both ways of making
# the slopes agree. Then go to +0.9 and ask how every group can
# slope down while the whole slopes up.

# %% tags=["claim"]
dial = cl.figures.confounder_dial()
assert dial.readout["simple"] < 3 * dial.readout["adjusted"]
dial.set(link=0.9)
assert dial.readout["simple"] > 0 > dial.readout["adjusted"]
for setting in [{"link": 0}, {"link": -0.75, "effect": 0}]:
    dial.set(**setting)
    assert abs(dial.readout["simple"] - dial.readout["adjusted"]) < 0.003

# %% [markdown]
# The unadjusted line mixes two comparisons: long against short reviews of the same kind of film, and obscure
# films against hits. The second can exaggerate the first, hide it, or reverse it. The adjusted slope
# hardly moves.
#
# Something that influences both a feature and the target, as popularity does here, is a **confounder**. It
# needs both links. If either is missing, the two slopes agree, apart from chance.
#
# ## Two features, one sum
#
# To adjust for popularity, give it a term of its own:
#
# $$\hat y = b_0 + b_1 \times \text{words} + b_2 \times \text{popularity}$$
#
# Multiplying each of several things by a number, and adding the results, makes a **linear combination** of them.
# It is the standard name for a weighted sum. The linear combination of the features, plus the intercept, is the
# model's **linear predictor**. Here it is the prediction itself. In lesson 10, one more step will turn it into a probability.
#
# Least squares works as before, now choosing three coefficients together. In a formula, `+` means "and
# also use this feature". It does not add the two columns.

# %% slide="Add a feature, and the slope changes"
import statsmodels.formula.api as smf

unadjusted = smf.ols("rating ~ word_count", data=reviews).fit()
adjusted = smf.ols("rating ~ word_count + total_reviews", data=reviews).fit()

print(f"unadjusted: {unadjusted.params['word_count']:.4f} stars per word")
print(f"adjusted:   {adjusted.params['word_count']:.4f} stars per word")

# %% [markdown] tags=["notes"]
# Ask which is the correct slope. Both are. Make the room say each as a sentence that begins "Of two
# reviews…", and listen for the words "equally popular".

# %% tags=["claim"]
alone, held = unadjusted.params["word_count"], adjusted.params["word_count"]
assert alone < held < adjusted.conf_int().loc["word_count", 1] < 0
family = smf.ols("rating ~ children_in_home + word_count", reviews).fit().params.iloc[1]
assert 0.85 < family / np.polyfit(reviews["children_in_home"], reviews["rating"], 1)[0] < 1

# %% [markdown]
# Neither number is a mistake. They answer different questions:
#
# - **Unadjusted:** of any two reviews ten words apart, the longer gives {{ -10 * alone:.2f }} fewer stars, on average.
# - **Adjusted:** of two reviews ten words apart, *of equally popular films*, the longer gives {{ -10 * held:.2f }} fewer.
#
# "Adjusting for", "controlling for" and "holding fixed" all mean that second comparison. A coefficient
# belongs to a model, not to a column, so always say what else was in the model.
#
# ### Exercise 1: reviews of the same length
#
# Among reviews with the same `word_count`, how many more stars go with each extra child in the home
# (`children_in_home`)? Adjust for nothing else.

# %% tags=["exercise"]
per_child = ...

cl.exercise("05.same_length").check(per_child)

# %% tags=["solution"]
family_model = smf.ols("rating ~ children_in_home + word_count", data=reviews).fit()
per_child = family_model.params["children_in_home"]

# %% [markdown]
# ## What adjusting really does
#
# Hardly any two of our films are *exactly* as popular as each other, so how can the model compare equally popular films?
# It uses residuals. A residual is the part of a value that a fitted line does not predict.
#
# 1. Predict length from popularity. The residual says how much **longer than expected** a review is, for
#    such a film.
# 2. Predict rating from popularity. The residual says how much **higher than expected** it is.
# 3. Fit a line to the two sets of residuals. Do reviews that are longer than expected give fewer stars than expected?

# %% slide="Adjusting is residuals on residuals"
words = smf.ols("word_count ~ total_reviews", data=reviews).fit().resid
stars = smf.ols("rating ~ total_reviews", data=reviews).fit().resid
left_over = pd.DataFrame({"words": words, "stars": stars})

slope = smf.ols("stars ~ words", data=left_over).fit().params["words"]
print(f"residuals on residuals: {slope:.8f}")
print(f"two-feature model:      {adjusted.params['word_count']:.8f}")

# %% [markdown] tags=["notes"]
# Three one-feature fits, nothing new. Ask whether the match is luck. It is a theorem, and holds with any
# number of other features.

# %% [markdown]
# The match is exact, and always is, however many features you take out.
#
# **Try it.** Slide back to 0%, where the axes are length and rating, each minus its mean. The three
# large marks are the average obscure, middling and hit film. Watch them as you return to 100%.

# %% slide="Take popularity out of both axes"
cl.figures.residuals_on_residuals()

# %% [markdown] tags=["notes"]
# Start from 0. The three large marks lie on a steep line of their own: that is the colleague's
# objection, drawn. Slide slowly and watch it disappear.

# %% tags=["claim"]
assert np.isclose(slope, held)
third = pd.qcut(reviews["total_reviews"], 3, labels=False)
centres = reviews.groupby(third)[["word_count", "rating"]].mean()
assert np.polyfit(centres["word_count"], centres["rating"], 1)[0] < 2 * alone
assert (left_over.groupby(third).mean().std() < 0.2 * centres.std().to_numpy()).all()
drift = smf.ols("total_reviews ~ word_count", reviews).fit().params["word_count"]
assert np.isclose(alone, held + drift * adjusted.params["total_reviews"])
own_part = smf.ols("total_reviews ~ word_count", reviews).fit().resid
assert 0.25 < own_part.corr(unadjusted.resid) < ties.loc["rating", "total_reviews"]

# %% [markdown]
# At 0% the groups lie along a steep line, and pull the fit towards it. At 100% they sit on top of each
# other, and only the slope within them is left. **A coefficient is estimated from the part of its feature
# that the other features cannot predict.** We will need this again when features overlap.
#
# ### Adjusted is not the same as causal
#
# It is tempting to conclude that cutting ten words from a review would raise its rating by {{ -10 * held:.2f }} stars. But
# nobody's review was cut. We compared different reviews, and that can mislead in at least three ways.

# %% [markdown] slide="Adjusted is not the same as causal"
# - **A confounder is missing.** You can adjust only for what was measured, and only as well as it was measured.
# - **The cause runs the other way.** Perhaps hating a film makes people write more.
# - **You adjusted for too much.** A drug prevents strokes by lowering blood pressure. If you hold blood pressure fixed, the drug looks useless.

# %% [markdown] tags=["notes"]
# Ask whether the site could raise its ratings by capping reviews at ten words. Then ask what study
# would find out: impose the cap on a random half of the reviewers.

# %% [markdown]
# In the last example, blood pressure is a **mediator**: a step on the way from the cause to its effect. A confounder comes *before* the
# feature, and a mediator comes after it.
#
# No output warns of any of these three problems. What to adjust for is decided by knowing the subject, and more is not
# always safer. Lesson 06 finds a second confounder of our slope, the season, and shows an adjustment that misleads.
#
# ## Seven features
#
# Now add the film's running time (`length_minutes`) and year of release, the reviewer's children and age,
# and the year of the review.
#
# Here is the whole summary, which you learnt to read in lesson 03. (The loop only hides its date and time, which change at every run.
# For your own models, `print(model.summary())` is enough.)

# %%
features = ["word_count", "total_reviews", "length_minutes", "children_in_home"]
features += ["age", "review_year", "release_year"]
model = smf.ols("rating ~ " + " + ".join(features), data=reviews).fit()

summary = model.summary()
for line in summary.tables[0][3:5]:
    line[1].data = ""
print(summary)

# %% tags=["slide-only"] slide="Seven features, each adjusted for the other six"
print(summary.tables[1])

# %% [markdown] tags=["notes"]
# Ask whom the intercept describes. Then ask whether age is irrelevant. The table says only that it has
# no straight-line trend; lesson 07 finds the curve.

# %% tags=["claim"]
from course_lib.data.population import draw_reviews

assert (model.pvalues[features[:4]] < 0.0005).all() and (model.pvalues[features[4:]] > 0.3).all()
assert abs(model.params["word_count"] - held) < 0.002
assert smf.ols("rating ~ age + I(age**2)", reviews).fit().pvalues.iloc[2] < 0.001
standard = (reviews[features] - reviews[features].mean()) / reviews[features].std()
assert "[2] The condition" in str(summary) and np.linalg.cond(standard) < 4
many = draw_reviews(50_000, seed=1)
closer = [
    smf.ols(f"rating ~ word_count{more}", many).fit().params["word_count"]
    for more in ("", " + total_reviews", " + total_reviews + season")
]
assert abs(closer[1] / closer[0] - held / alone) < 0.05 and closer[1] + 0.004 < closer[2] < 0

# %% [markdown]
# These entries change their meaning when there are several features.
#
# | Entry | How to read it now |
# | --- | --- |
# | `coef` | An adjusted slope. Ten more words go with {{ -10 * model.params["word_count"]:.2f }} fewer stars, *with the other six features held fixed* |
# | `t` and its p-value | Does this feature add anything *to the other six*? It is not a test of the feature alone |
# | `Df Model`, `Df Residuals` | There are $p$ = {{ model.df_model:.0f }} slopes, which with the intercept leave $n - p - 1$ = {{ model.df_resid:.0f }} degrees of freedom |
# | `R-squared` | All seven together account for {{ model.rsquared:.0% }} of the variance. Adding a feature never lowers it, even a useless one |
# | `Adj. R-squared` | R² minus roughly what {{ model.df_model:.0f }} useless features would gain by chance |
# | `F-statistic` | One test that *all seven* slopes are zero. A small p-value says that at least one is not, but does not say which |
# | `Cond. No.`, note `[2]` | Large when features overlap, but also when their scales differ or their values are far from zero. Here the years and `total_reviews` cause it, and it does no harm |

# %% [markdown]
# The first four features have clear slopes. (`e-05` means "× 10⁻⁵", and a p-value printed as
# `0.000` is small but not zero.) The last three show no clear *straight-line* trend. They may still matter: lesson 07
# finds a curve for age. The intercept is the prediction when every feature is zero, even the years, so it describes no real review.
#
# To predict, work out the linear predictor. Multiply each value by its coefficient, and add the intercept.

# %%
values = [20, 8000, 135, 2, 49, 2016, 2009]  # in the same order as `features`
case = pd.DataFrame([values], columns=features)

by_hand = model.params["Intercept"] + np.sum(model.params[features] * values)
print(f"by hand {by_hand:.2f} stars, statsmodels {model.predict(case).iloc[0]:.2f}")

# %% [markdown]
# The model is **additive**: ten more words change the prediction by the same amount, whoever writes them about
# whatever film. We assumed that; we did not discover it. Lesson 07 removes the assumption.
#
# ### Exercise 2: one new review
#
# A 60-year-old with no children at home writes 25 words, in 2020, about a 95-minute film from 1999 that has
# 800 reviews. Use `model` to give a 95% interval for the rating of this one review, as `[low, high]`.

# %% tags=["exercise"]
obscure_range = [..., ...]

cl.exercise("05.one_review").check(obscure_range)

# %% tags=["solution"]
obscure = pd.DataFrame(
    {
        "word_count": [25],
        "total_reviews": 800,
        "length_minutes": 95,
        "children_in_home": 0,
        "age": 60,
        "review_year": 2020,
        "release_year": 1999,
    }
)
forecast = model.get_prediction(obscure)
obscure_range = forecast.summary_frame().loc[0, ["obs_ci_lower", "obs_ci_upper"]].tolist()

# %% tags=["claim"]
gloomy = pd.DataFrame([[25, 800, 95, 0, 60, 2020, 1999]], columns=features)
full, bare = (cl.predict(fit, gloomy).iloc[0] for fit in (model, unadjusted))
assert full["fit"] < bare["fit"] - 0.4 and full["obs_low"] < 1
assert 0.85 < (full["obs_high"] - full["fit"]) / (bare["obs_high"] - bare["fit"]) < 0.93

# %% [markdown]
# ## The design matrix
#
# Writing out seven terms is slow. Put the features side by side in a **design matrix** $X$, with a row for
# each of the $n$ cases. Its first column is all ones, because the intercept is added once to every prediction. The $p$ features follow.
# statsmodels built this matrix from our formula, and keeps it in `model.model.exog`. Here are its first rows.

# %% slide="The design matrix: a row for each review"
X = pd.DataFrame(model.model.exog, columns=model.params.index)
X.head(4).astype(int)

# %% [markdown] tags=["notes"]
# Ask for the shape of X. 1,000 by 7 is tempting. Ask what the first column is for, and where the rating is.

# %% [markdown]
# Put the coefficients in a column $b$. The **matrix product** $Xb$ takes each row of $X$, multiplies it by $b$ entry
# by entry, and adds up. That is the linear predictor for every case at once. In Python it is written `X @ b`.

# %% [markdown] slide="Every prediction at once"
# $$\underset{n}{\hat y} \;=\; \underset{n \times (p + 1)}{X} \;\; \underset{p + 1}{b}$$

# %% slide="+"
b = model.params

print("Shapes:", X.shape, "@", b.shape, "gives", (X @ b).shape)
print("X @ b:      ", (X @ b).head(4).round(2).tolist())
print("statsmodels:", model.fittedvalues.head(4).round(2).tolist())

# %% [markdown] tags=["notes"]
# Write out the first row times b on the board, as far as the third term.

# %% tags=["claim"]
assert np.allclose(X @ b, model.fittedvalues)
assert np.allclose(X.T @ model.resid / np.linalg.norm(X, axis=0), 0)

# %% [markdown]
# A formula is only a convenient way to build $X$. The next two lessons handle groups and curves by giving $X$ new columns.
#
# ## Which feature matters most?
#
# In the table, `total_reviews` has a tiny coefficient. But that is stars per *single review*, and films differ
# by thousands. Count in thousands, and the coefficient is a thousand times larger with no prediction changed.
# Coefficients in different units cannot be ranked. As in lesson 03, compare a step of one standard deviation (SD) in each feature.

# %% slide="A coefficient's size depends on its unit"
per_review = model.params["total_reviews"]
spread = reviews["total_reviews"].std()

print(f"{per_review:.5f} stars per review")
print(f"{per_review * 1000:.5f} stars per thousand reviews")
print(f"{per_review * spread:.5f} stars per SD of {spread:,.0f} reviews")
print(f"{per_review * spread / reviews['rating'].std():.5f} SDs of rating per SD")

# %% [markdown] tags=["notes"]
# Ask how to make any feature top the table: change its unit. The next exercise has three features and three
# different winners, depending on the measure, so it makes a good vote.

# %% tags=["claim"]
standardised = per_review * spread / reviews["rating"].std()
popularity_t = model.tvalues["total_reviews"]
assert not np.isclose(standardised, popularity_t / np.sqrt(popularity_t**2 + model.df_resid))
three = ["word_count", "length_minutes", "children_in_home"]
assert model.params[three].abs().idxmin() == "length_minutes"

# %% [markdown]
# Divide by the rating's standard deviation too, and you have the standardised slope, {{ standardised:.2f }}. With several
# features it is no longer the correlation ({{ ties.loc["rating", "total_reviews"]:.2f }}). And it is not
# "importance": it depends on how varied your sample happens to be, and on what else is in the model.
#
# ### Exercise 3: the largest step
#
# Take `word_count`, `length_minutes` and `children_in_home`. For which does a step of one standard deviation
# change `model`'s prediction most, up or down? Give its name, in quotes.

# %% tags=["exercise"]
largest_step = ...

cl.exercise("05.largest_step").check(largest_step)

# %% tags=["solution"]
rivals = ["word_count", "length_minutes", "children_in_home"]
stars_per_sd = model.params[rivals] * reviews[rivals].std()
largest_step = stars_per_sd.abs().idxmax()

# %% [markdown]
# ## When features say the same thing

# %% slide="Two critics who nearly always agree"
cl.quiz("05.two_critics")

# %% [markdown] tags=["notes"]
# C is the natural answer. Two people always carry the sofa together: you know what they can lift, but
# not who is the stronger.

# %% [markdown]
# The figure predicts audience ratings from two critics' standardised scores. Both true coefficients are 0.3.
# On the left are the films. We simulate their ratings 1,000 times and refit, so each dot in the middle is one
# fit's pair of coefficients. On the right is what those fits predict for two new films.
#
# **Try it.** Take the correlation down to 0 and back up, watching the middle cloud and the two bars. Then try a
# larger sample.

# %% slide="The coefficients vary; a typical prediction does not"
cl.figures.collinear_critics()

# %% [markdown] tags=["notes"]
# Each dot in the middle is a whole fit. Ask what stays constant along the streak: the sum. Then point to
# the triangle on the left, and ask how many films like it the model has seen.

# %% tags=["claim"]
critics = cl.figures.collinear_critics()
close = critics.readout
critics.set(correlation=0)
apart = critics.readout
assert close["coefficient_spread"] > 3 * apart["coefficient_spread"] and close["wrong_sign"] > 0.05
assert close["agree_spread"] <= apart["agree_spread"] < close["differ_spread"] / 3

# %% [markdown]
# This is **collinearity**: one feature can nearly be predicted from the others. At a correlation of 0.96, each
# coefficient's standard deviation is {{ close["coefficient_spread"] / apart["coefficient_spread"]:.1f }} times what it is at 0, and in {{ close["wrong_sign"]:.0% }} of samples critic A gets a
# *negative* coefficient. Yet the cloud stays centred on the truth, and it stretches along a line on which the two coefficients have
# the same sum. Where the critics agree, that sum is all that a prediction needs.
#
# Where they differ, the prediction is poor. Each score is ordinary, but the *pair* is far from any film in the
# data. With several features, you can extrapolate without leaving the range of any of them.
#
# The reason is that a coefficient is estimated from the part of its feature that the others cannot predict, and little of that is left.

# %% [markdown]
# The standard errors already allow for collinearity, so the intervals are wider, but no less trustworthy. Both critics can have large
# p-values although the pair predicts well, since neither adds much *to the other*. You can gather more data, or average the
# two scores into one feature, or do nothing if you only predict typical cases. If you drop one critic, the other's interval gets narrower. But its
# slope is no longer adjusted for the first, so confounding can return.
#
# ## Real data: penguins' bills
#
# Back to the penguins. A bill (a beak) has a length, and a depth from top to bottom.

# %%
penguins = cl.load("penguins").dropna(subset=["bill_length_mm", "bill_depth_mm"])
overall = smf.ols("bill_depth_mm ~ bill_length_mm", data=penguins).fit()

cl.coefficients(overall)[["estimate", "conf_low", "conf_high"]].round(3)

# %% slide="Real data: longer bills are shallower"
cl.quiz("05.within_species")

# %% [markdown] tags=["notes"]
# B tempts the careful. Remind them of the three kinds of film at a correlation of +0.9.

# %% slide="Within every species, longer bills are deeper" alt="Bill depth against bill length. The line through all penguins falls, but the line within each of the three species rises."
for name, mark in {"Adelie": "oC6", "Chinstrap": "sC7", "Gentoo": "^C8"}.items():
    group = penguins[penguins["species"] == name]
    within = smf.ols("bill_depth_mm ~ bill_length_mm", data=group).fit()
    plt.plot("bill_length_mm", "bill_depth_mm", mark, data=group, ms=3, label=name)
    plt.plot(group["bill_length_mm"], within.fittedvalues, color=mark[1:])
plt.plot([32, 60], overall.predict({"bill_length_mm": [32, 60]}), ":k", label="overall")
plt.gca().set(xlabel="Bill length (mm)", ylabel="Bill depth (mm)")
plt.legend(loc="center left", bbox_to_anchor=(1, 0.5))
plt.title("The overall line falls, but each species' line rises")
plt.show()

# %% [markdown] tags=["notes"]
# Ask which line to use if you find a bill and do not know the species, and which if you do. Each is right
# for its own question.

# %% tags=["claim"]
assert overall.conf_int().loc["bill_length_mm", 1] < 0
for _, group in penguins.groupby("species", observed=True):
    assert smf.ols("bill_depth_mm ~ bill_length_mm", group).fit().conf_int().iloc[1, 0] > 0
typical = penguins.groupby("species", observed=True).mean(numeric_only=True)
assert typical["bill_depth_mm"].idxmin() == typical["body_mass_g"].idxmax() == "Gentoo"
assert typical["bill_length_mm"].idxmin() == "Adelie"
assert typical.loc["Chinstrap", "body_mass_g"] < 1.02 * typical.loc["Adelie", "body_mass_g"]
assert (typical["bill_length_mm"].drop("Adelie") > 1.2 * typical["bill_length_mm"].min()).all()
mass = [
    smf.ols(f"body_mass_g ~ bill_length_mm{more}", penguins).fit().params["bill_length_mm"]
    for more in ("", " + species", " + I(species == 'Gentoo')", " + I(species == 'Chinstrap')")
]
assert abs(mass[1] / mass[0] - 1) < 0.06 and mass[2] < 0.5 * mass[0] and mass[3] > 1.4 * mass[0]

# %% [markdown]
# Within each species, longer bills are *deeper*. Gentoos have long, shallow bills and Adelies short, deep ones, and
# the overall line mostly joins one cluster to the other. Such a reversal is known as **Simpson's paradox**.
#
# Here species is a confounder. But a slope can also reverse when you adjust for a mediator, or for something else that the
# feature *causes*. So a reversal does not prove that the adjusted slope is the one you want. That depends on
# your question, and on what causes what.
#
# ### Exercise 4: do long bills go with heavy birds?
#
# A species is not a number, but "is it a Gentoo?" can be: 1 for yes and 0 for no. Add such a column to `penguins`,
# and another for `"Chinstrap"`. (`.astype(int)` turns `True` and `False` into 1 and 0.) An Adelie is then a bird with 0 in both.
#
# Predict `body_mass_g` from `bill_length_mm`. Give the unadjusted slope, then the slope adjusted for both of your
# columns, in grams per millimetre. Guess first: will this one reverse too?

# %% tags=["exercise"]
mass_slopes = [..., ...]

cl.exercise("05.mass_slopes").check(mass_slopes)

# %% tags=["solution"]
birds = penguins.assign(
    gentoo=(penguins["species"] == "Gentoo").astype(int),
    chinstrap=(penguins["species"] == "Chinstrap").astype(int),
)
bills = smf.ols("body_mass_g ~ bill_length_mm + gentoo + chinstrap", data=birds).fit()
pooled = smf.ols("body_mass_g ~ bill_length_mm", data=birds).fit()
mass_slopes = [pooled.params["bill_length_mm"], bills.params["bill_length_mm"]]

# %% tags=["claim"]
two_measures = smf.ols("body_mass_g ~ flipper_length_mm + bill_depth_mm", penguins).fit()
assert two_measures.pvalues["bill_depth_mm"] > 0.05
assert -0.5 < penguins["bill_depth_mm"].corr(penguins["body_mass_g"]) < -0.45

# %% [markdown]
# ## Use your judgement
#
# ### Exercise 5: find the fault
#
# A field team asks a chatbot to analyse the penguins. It fits `body_mass_g ~ flipper_length_mm + bill_depth_mm`, and
# writes the following. Every number in it is right.
#
# > **A.** Together, the two measurements account for {{ two_measures.rsquared:.0% }} of the variance in mass.
# >
# > **B.** Among birds with the same bill depth, each extra millimetre of flipper goes with {{ two_measures.params["flipper_length_mm"]:.0f }} g more.
# >
# > **C.** Bill depth has p = {{ two_measures.pvalues["bill_depth_mm"]:.2f }}, so if you can measure only a bird's bill depth, you learn little about its mass.
# >
# > **D.** These are comparisons between birds. They do not show what would happen if one bird's flipper grew.
#
# Which sentence does not follow from the model? Give its letter. Then fit the model that this sentence
# really needs, and give its slope, in grams per millimetre.

# %% tags=["exercise"]
faulty_sentence = ...  # "A", "B", "C" or "D"
relevant_slope = ...

cl.exercise("05.chatbot").check(faulty_sentence, relevant_slope)

# %% tags=["solution"]
faulty_sentence = "C"
depth_alone = smf.ols("body_mass_g ~ bill_depth_mm", data=penguins).fit()
relevant_slope = depth_alone.params["bill_depth_mm"]

# %% [markdown] tags=["notes"]
# Ask what question the p-value in C answers. Have someone finish the sentence "among birds with the same…".

# %% [markdown]
# ### Exercise 6: the barley fields
#
# A farmers' union has records of fields of barley, a grain (simulated for this course). Each farmer tested the soil in March, and
# then chose how much fertiliser to spread in April. The plants were measured in June, and harvested in August.
#
# `soil_score` is the soil's quality, from 0 to 100, and `height_cm` the plants' height. `fertiliser_kg` and `harvest_kg`
# are both in kilograms per hectare.
#
# A farmer asks: "If I spread one more kilogram of fertiliser on a hectare, how many more kilograms of barley will I
# harvest from it?" Give your best estimate.

# %%
fields = cl.load("barley_fields")
fields.head(3)

# %% tags=["exercise"]
extra_barley = ...

cl.exercise("05.barley").check(extra_barley)

# %% tags=["solution"]
same_soil = smf.ols("harvest_kg ~ fertiliser_kg + soil_score", data=fields).fit()
extra_barley = same_soil.params["fertiliser_kg"]

# %% [markdown] tags=["notes"]
# Collect answers before anyone checks. Expect three: one negative, one near zero and one near the truth, which
# is 12. The model with the highest R² is a wrong one. Ask which columns were settled before the fertiliser was spread.

# %% [markdown]
# ### Say it: answer your colleague
#
# She said: "Your slope only shows the effect of popularity." Reply in three or four sentences, for a reader who has
# not studied statistics. Use these numbers, which are in stars for **ten** more words. Say also what they cannot show.

# %% slide="Answer your colleague: stars for ten more words"
rows = {"unadjusted": unadjusted, "adjusted for popularity": adjusted}
rows = {name: cl.coefficients(fit).loc["word_count"] for name, fit in rows.items()}
(10 * pd.DataFrame(rows).T[["estimate", "conf_low", "conf_high"]]).round(2)

# %% tags=["exercise"] slide="Is it only popularity? Write your reply"
cl.writing("05.reply").save("""
...
""")

# %% [markdown] tags=["notes"]
# Read two answers aloud. Listen for "equally popular", and for any verb that claims a cause.

# %% [markdown]
# ## Recap
#
# Your colleague was partly right. Adjusting for popularity shrinks the slope by {{ 1 - held / alone:.0% }}. But among equally
# popular films, a review ten words longer still gives {{ -10 * held:.2f }} fewer stars (95% interval
# {{ -10 * adjusted.conf_int().loc["word_count", 1]:.2f }} to {{ -10 * adjusted.conf_int().loc["word_count", 0]:.2f }}). Adjusting meant taking popularity out of both length and rating, and
# fitting a line to what was left.

# %% [markdown] slide="A coefficient belongs to its model"
# - An **adjusted** slope compares cases that differ in one feature and match on the rest.
# - Leaving out a **confounder** can inflate, hide or reverse a slope. Adjusting does not prove cause.
# - The **linear predictor** is $Xb$, a linear combination of the columns of $X$.
# - Raw coefficients cannot be ranked, and R² rises even for useless features.
# - **Collinearity** makes coefficients imprecise, but not predictions for typical cases.

# %% [markdown] tags=["notes"]
# Set the happiness exploration as homework. The slides after this one are optional.

# %% [markdown]
# You now know enough for a whole analysis of your own: try [exploring happiness](explore_happiness.ipynb).
#
# **To read next**
#
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 10: slopes as comparisons.
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 3.2: the same model, with advertising data.
# - McElreath, *Statistical Rethinking* (second edition), chapters 5 and 6: when adjusting helps, and when it harms.
#
# **Next:** [06 · Categorical features](06_categorical_features.ipynb)

# %% [markdown]
# ## Optional: where the rest of the slope went
#
# The gap between the unadjusted and adjusted slopes can be worked out exactly.

# %%
drift = smf.ols("total_reviews ~ word_count", data=reviews).fit().params["word_count"]
worth = adjusted.params["total_reviews"]
print(f"{drift:.0f} reviews a word × {worth:.6f} stars a review = {drift * worth:.4f}")

# %% [markdown]
# Each extra word goes with {{ -drift:.0f }} fewer reviews of the film, and each of those with
# {{ worth:.6f }} stars. Their product, {{ drift * adjusted.params["total_reviews"]:.4f }} stars a word, is exactly the gap between the unadjusted
# and adjusted slopes. In general:
#
# unadjusted slope = adjusted slope + (slope of the omitted feature on ours) × (its own coefficient).
#
# Those two factors are the two links that a confounder needs. But the equation is only arithmetic. It holds just as exactly for a
# mediator, so it cannot tell you which of the two slopes to report.
#
# ### Exercise 7: turn it round
#
# The correlation between two sets of residuals, with the same feature taken out of both,
# is called a **partial correlation**. Find the partial correlation of `rating` and `total_reviews`, with `word_count` taken out of both. (It is not the same
# as the standardised slope.)

# %% tags=["exercise"]
partial = ...

cl.exercise("05.partial_correlation").check(partial)

# %% tags=["solution"]
stars_left = smf.ols("rating ~ word_count", data=reviews).fit().resid
popularity_left = smf.ols("total_reviews ~ word_count", data=reviews).fit().resid
partial = stars_left.corr(popularity_left)

# %% [markdown]
# ## Optional: what each feature contributes
#
# The seven-feature sum is easier to read with the features centred. It then starts from the mean rating, and each
# feature **contributes** its weight times its distance from its own mean. In the graph, age and the two
# years stay at their means, so they contribute nothing and are not drawn.
#
# **Try it.** Move one slider, and watch the other three bars. Then find two quite different reviews with
# the same prediction.

# %% slide="Each feature adds its own piece"
cl.figures.contribution_graph()

# %% [markdown] tags=["notes"]
# This is lesson 01's graph with more arrows. Ask whether ten more words cost a parent more than anyone
# else. This model cannot say so, whatever the truth.

# %% tags=["claim"]
assert abs(cl.figures.contribution_graph().readout["prediction"] - by_hand) < 0.002

# %% [markdown]
# The other bars never move, because the model is additive. Each feature's contribution depends on its own value
# and on nothing else.

# %% [markdown]
# ## Optional: fitting without a formula
#
# Least squares needs only $X$ and the target. In numpy, `np.column_stack` joins columns side by side, and `lstsq` finds
# the least-squares $b$. It returns four things, and `[0]` picks the coefficients.

# %%
by_columns = np.column_stack([np.ones(len(reviews)), reviews[features]])
solved = np.linalg.lstsq(by_columns, reviews["rating"])[0]
print("Same coefficients as statsmodels:", np.allclose(solved, model.params))

# %% tags=["claim"]
assert np.allclose(solved, model.params)

# %% [markdown]
# In lesson 01 the best line left residuals that added to zero and were uncorrelated with the feature. Now
# the same must hold for every column: $X^\top (y - Xb) = 0$. Solving gives $b = (X^\top X)^{-1} X^\top y$. Software
# avoids that inverse, which magnifies rounding errors.
#
# ### Exercise 8: no formula allowed
#
# Use `np.linalg.lstsq` to predict `rating` from `word_count` and `length_minutes`. Give the intercept and the
# two slopes, in that order.

# %% tags=["exercise"]
three_coefficients = ...

cl.exercise("05.lstsq").check(three_coefficients)

# %% tags=["solution"]
two_columns = reviews[["word_count", "length_minutes"]]
design = np.column_stack([np.ones(len(reviews)), two_columns])
three_coefficients = np.linalg.lstsq(design, reviews["rating"])[0]

# %% [markdown]
# ## Optional: is a bigger model a better one?
#
# Going from one feature to seven raised R² to {{ model.rsquared:.2f }}. How impressed should we be? For
# comparison, try features that are junk: they have nothing to do with the ratings.

# %% slide="Feed the model junk"
cl.quiz("05.junk")

# %% [markdown] tags=["notes"]
# B is the thoughtful wrong answer. Ask what R² would be with as many coefficients as reviews.

# %% slide="R² rewards junk. Adjusted R² does not"
import statsmodels.api as sm

junk = np.random.default_rng(0).normal(size=(1000, 200))
stuffed = sm.OLS(reviews["rating"], np.column_stack([X, junk])).fit()

fits = {"1 feature": unadjusted, "7 features": model, "7 and junk": stuffed}
for name, fit in fits.items():
    print(f"{name:10}  R² {fit.rsquared:.3f}  adjusted {fit.rsquared_adj:.3f}")

# %% [markdown] tags=["notes"]
# sm.OLS takes a design matrix in place of a formula. Change the seed: adjusted R² moves a little either
# way, while R² is always well up.

# %% tags=["claim"]
assert 0.16 < 1 - stuffed.ssr / model.ssr < 0.24
assert abs(stuffed.rsquared_adj - model.rsquared_adj) < 0.025
assert np.isclose(stuffed.rsquared_adj, 1 - (1 - stuffed.rsquared) * 999 / (1000 - 207 - 1))

# %% [markdown]
# (`sm.OLS` takes a design matrix in place of a formula. Like `lstsq`, it adds no column of ones.)
#
# On the rows that a model was fitted to, another feature can never lower R². **Adjusted R²** subtracts, for each
# feature, what a junk feature would add on average:
#
# $$R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$
#
# The junk does not raise it, apart from chance, while going from one feature to seven does. That is a guide, not a test: a single
# useless feature raises it about one time in three. ("Adjusted" here means
# for the *number* of features; it has nothing to do with confounding.) The stricter test is new data, which is
# the subject of lesson 08.

# %% [markdown]
# ## Optional: measuring collinearity
#
# Recall that a coefficient is estimated from the part of its feature that the others cannot predict. Call the feature
# $j$, and write $R_j^2$ for the R² of predicting it from those others. Only a share $1 - R_j^2$ of its variance is left to learn from.
# Compared with a study that has unrelated features, and is otherwise the same, the coefficient's
# variance is multiplied by the **variance inflation factor**:
#
# $$\text{VIF} = \frac{1}{1 - R_j^2}$$
#
# Longley's table follows the US economy from 1947 to 1962. Output (`gnp`), prices (`gnp_deflator`) and population
# all climbed together. Predict employment from output alone, and then from all six features.

# %% slide="Real data: does a bigger economy mean fewer jobs?"
longley = cl.load("longley")
six = "gnp + population + year + gnp_deflator + unemployed + armed_forces"

for label, terms in [("alone", "gnp"), ("among six", six)]:
    fit = smf.ols(f"employed ~ {terms}", data=longley).fit()
    low, high = fit.conf_int().loc["gnp"]
    estimate = f"{fit.params['gnp']:+.3f} ({low:+.3f} to {high:+.3f})"
    print(f"gnp {label}: {estimate}, R² {fit.rsquared:.3f}")

# %% [markdown] tags=["notes"]
# Ask for a year in which output grew while the calendar, prices and population stood still. There is
# none, and the wide interval is the model saying so.

# %% tags=["claim"]
only_gnp = smf.ols("employed ~ gnp", longley).fit()
assert only_gnp.conf_int().loc["gnp", 0] > 0 > fit.params["gnp"] and low < 0 < high
assert longley[["gnp", "gnp_deflator", "population", "year"]].corr().min().min() > 0.97
assert 40 < fit.bse["gnp"] * longley["gnp"].std() * np.sqrt(15 / fit.scale) < 50

# %% [markdown]
# The fit is nearly perfect, and the slope for output has turned negative. Does growth destroy jobs? The slope's 95%
# interval is {{ (high - low) / np.ptp(only_gnp.conf_int().loc["gnp"]):.0f }} times as wide as before, and includes zero. We asked what happens when output grows while the year,
# prices and population stand still, and these {{ len(longley) }} years hardly show that happening.
#
# ### Exercise 9: how inflated?
#
# Find the variance inflation factor for `gnp` in the six-feature model.

# %% tags=["exercise"]
gnp_vif = ...

cl.exercise("05.inflation").check(gnp_vif)

# %% tags=["solution"]
others = "population + year + gnp_deflator + unemployed + armed_forces"
overlap = smf.ols(f"gnp ~ {others}", data=longley).fit().rsquared
gnp_vif = 1 / (1 - overlap)
