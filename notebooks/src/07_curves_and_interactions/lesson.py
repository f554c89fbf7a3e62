# %% [markdown]
# # 07 · Curves and interactions
#
# An analyst at the film site has written a two-line report. "Age has nothing to do with ratings. Longer
# reviews are harsher, whoever writes them." (*Harsher* means fewer stars.) Each line is based on a model that was fitted correctly.
# **Neither is justified. What did the models miss, and can a linear model find it?**
#
# So far our models have assumed two things: that a feature has the same slope all along its range, and that it
# has the same slope for everyone. This lesson removes both assumptions, just by adding new columns.
#
# By the end you will be able to:
#
# - fit curves with squares, splines and logs, and say why the model is still linear;
# - read a slope on a log scale as a percentage;
# - let one feature's slope depend on another, and give each such slope an interval;
# - explain any such model through its predictions, and know where to stop trusting them.
#
# **Time:** about 75 minutes. There is a natural break after Exercise 3. The optional parts after the recap take another 20. It uses dummies and F from [lesson 06](06_categorical_features.ipynb), with a
# reminder of each.

# %% [markdown] tags=["slide-only"] slide="A report with two mistakes"
# > Age has nothing to do with ratings.
# >
# > Longer reviews are harsher, whoever writes them.
#
# Both models were fitted correctly. **What could they have missed?**

# %% [markdown] tags=["notes"]
# Ask for a pattern that is strong but has a slope of zero. Have someone draw it in the air.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()
reviews = cl.load("reviews")

# %% [markdown]
# ## A slope of zero
#
# Single ratings are too noisy to show a shape, so we average them in age groups seven years wide, and add the
# analyst's line.

# %% slide="The line is flat. The ratings are not" alt="Mean rating in nine age groups. The means form a U, high for the young and the old, while the fitted line is flat."
age_groups = reviews.groupby((reviews["age"] - 18) // 7)[["age", "rating"]].mean()  # // rounds down
flat = np.polyfit(reviews["age"], reviews["rating"], 1)  # the least-squares line

_, ax = plt.subplots(figsize=(7, 2.6))
ax.plot(age_groups["age"], age_groups["rating"], "o")
ax.plot([18, 80], np.polyval(flat, [18, 80]))  # its predictions at 18 and 80
ax.set(xlabel="Reviewer's age (years)", ylabel="Mean rating (stars)")
ax.set_title("The best straight line misses the U")
plt.show()

# %% [markdown] tags=["notes"]
# The line is the best straight line, and its p-value is correct. Ask what that p-value tested.

# %%
import statsmodels.formula.api as smf

line = smf.ols("rating ~ age", data=reviews).fit()
print(f"slope {line.params['age']:.4f} stars a year, p = {line.pvalues['age']:.2f}")

# %% [markdown]
# The young and the old give more stars than the middle-aged. The fall and the rise cancel, so the
# best line is flat. That large p-value says that there is no sign of a *straight-line* trend, which
# does not mean that age and ratings are unrelated. We need a curve. Can a linear model draw one?
# (For the question, all you need to know about `log` and `exp` is that each is a curve.)

# %% slide="Which curve is out of reach?"
cl.quiz("07.linear")

# %% [markdown] tags=["notes"]
# D is tempting. Ask of each rule: could you fill in its columns in a spreadsheet before fitting?

# %% [markdown]
# ## Linear in the coefficients
#
# Least squares sees only columns of numbers, and finds a weight for each. It makes no difference that
# one column is the square of another. A model is linear if it is **linear in the coefficients**: a
# weighted sum of columns that we can work out before fitting. Those columns may be any curves of the features.

# %% [markdown] slide="To bend the line, add a column"
# $$\hat y = b_0 + b_1\,\text{age} + b_2\,\text{age}^2$$

# %% slide="+"
curve = smf.ols("rating ~ age + I(age**2)", data=reviews).fit()
curve.params.round(6)

# %% [markdown] tags=["notes"]
# Delete the I( ) and run it again: two coefficients, and no error. Put it back. Then ask whether the
# age coefficient means that ratings fall with age.

# %% [markdown]
# `I()` says "this is ordinary arithmetic". You need it because `+`, `*` and `**` have meanings of their
# own in a formula. Leave it out and you get no error, just the straight line again:

# %%
smf.ols("rating ~ age + age**2", data=reviews).fit().params.round(5)

# %% [markdown]
# ### Exercise 1: add a square
#
# Fit `rating` on `word_count` and its square. What rating does that model predict for a review of 30 words?

# %% tags=["exercise"]
at_thirty = ...

cl.exercise("07.square").check(at_thirty)

# %% tags=["solution"]
bent = smf.ols("rating ~ word_count + I(word_count**2)", data=reviews).fit()
at_thirty = bent.predict(pd.DataFrame({"word_count": [30]})).iloc[0]


# %% tags=["checker"]
def guess_at_thirty(terms):
    fitted = smf.ols(f"rating ~ {terms}", reviews).fit()
    return fitted.predict(pd.DataFrame({"word_count": [30]}))


# %% [markdown]
# ### Read the predictions, not the coefficients
#
# It is tempting to read {{ curve.params["age"]:.3f }} as "stars per year, holding the other column fixed". But nobody can grow
# older while the square of their age stays the same. The curve's slope changes with age. Calculus shows that it is
# $b_1 + 2 b_2 \times \text{age}$, so $b_1$ alone is
# the slope for a newborn.
#
# From here on, one habit works for every model: **make a table of the cases that you care about,
# predict for them, and plot the result**. The model remembers its formula, and squares the new ages itself.

# %% slide="Read a curve through its predictions" alt="The fitted U-shaped curve with its confidence band. It follows the groups' means, and is lowest near age 49."
ages = pd.DataFrame({"age": range(18, 81)})
along = cl.predict(curve, ages)

_, ax = plt.subplots(figsize=(7, 2.6))
ax.fill_between(ages["age"], along["mean_low"], along["mean_high"], color="C4", alpha=0.2)
ax.plot(age_groups["age"], age_groups["rating"], "o", ages["age"], along["fit"], "-")
ax.set(xlabel="Reviewer's age (years)", ylabel="Mean rating (stars)")
ax.set_title("One more column follows the U")
plt.show()

# %%
print(f"t for the square: {curve.tvalues['I(age ** 2)']:.1f}")
along["fit"].set_axis(ages["age"])[[18, 49, 80]].round(2)

# %% [markdown] tags=["notes"]
# Ask for "the effect of ten more years". The only right reply is "starting from what age?"

# %% tags=["claim"]
lowest = ages["age"][along["fit"].idxmin()]
at_age = along["fit"].set_axis(ages["age"])
assert lowest == 49 and line.pvalues["age"] > 0.5 and curve.pvalues.iloc[2] < 0.001
assert at_age[30] < at_age[20] and at_age[75] > at_age[65]
assert len(smf.ols("rating ~ age + age**2", data=reviews).fit().params) == 2
assert (reviews["word_count"] >= 30).sum() < 10

# %% [markdown]
# Predicted ratings fall from {{ at_age[18]:.2f }} stars at 18 to {{ at_age[lowest]:.2f }} at {{ lowest }}, and climb back to {{ at_age[80]:.2f }} at 80. The shaded
# band is lesson 04's confidence interval for the mean. Is the bend real? The square's coefficient has a t of
# {{ curve.tvalues.iloc[2]:.1f }}, far beyond chance. All our tools still work, because this is still a linear model.
#
# ### Exercise 2: ten years older
#
# According to `curve`, how many more stars does a 75-year-old give than a 65-year-old?

# %% tags=["exercise"]
decade_gap = ...

cl.exercise("07.decade").check(decade_gap)

# %% tags=["solution"]
at_ages = curve.predict(pd.DataFrame({"age": [65, 75]}))
decade_gap = at_ages.iloc[1] - at_ages.iloc[0]

# %% [markdown]
# ## Curves from pieces
#
# A square allows one bend. Adding cubes and higher powers makes a **polynomial**, which allows more. But
# every power acts on the whole range at once, so a few unusual teenagers can move the curve at age 80.
#
# A **spline** uses more local columns. Choose a few ages, called **knots**, and give each a smooth bump (a hill-shaped curve)
# that equals 1 at its own knot and 0 at the others. Columns made to be added up into a curve, whether
# powers or bumps, are called **basis functions**.
#
# **Try it.** On the left are four bumps, each multiplied by a weight. On the right they are added to 3 stars to
# make one curve. Drag each ring up and down, and see which part of the curve moves. Get the SSE as low as you
# can, then press *Least squares*.

# %% slide="A spline is a weighted sum of bumps"
cl.figures.spline_pieces()

# %% [markdown] tags=["notes"]
# Let the room steer, as with the line in lesson 01. Point out that the bumps never change shape or
# place: only their weights do, which is why this is a linear model.

# %% [markdown]
# Each weight sets the curve's height at one knot and mostly affects the ages near it. The shapes are fixed
# and only the weights move, so least squares finds the best curve in one step, just as it found the best line.
#
# In a formula, `cr()` makes such columns for a **natural cubic spline**: pieces of cubic (third-power)
# curve that join smoothly at the knots, and run straight beyond the outer ones. `df` is the number of columns.
#
# At every age the unweighted bumps add up to 1, which repeats the intercept's column of ones. So we must remove one column, as we
# did for the seasons in lesson 06, and `constraints='center'` does that. Four knots therefore give `df=3`.
# (A model's `.ssr` is its SSE.)

# %% slide="A spline in a formula"
spline = smf.ols("rating ~ cr(age, df=3, constraints='center')", data=reviews).fit()

print(f"SSE: line {line.ssr:.1f}, square {curve.ssr:.1f}, spline {spline.ssr:.1f}")
print(f"Spline against line: F = {cl.compare(line, spline)['F']:.1f}")

# %% [markdown] tags=["notes"]
# The SSE matches the button on the last slide. Nobody reads a spline's coefficients one by one: test
# them together with F, and plot the predictions.

# %% tags=["claim"]
assert np.isclose(cl.figures.spline_pieces().readout["least_sse"], spline.ssr)
assert abs(spline.ssr - curve.ssr) < 1 and cl.compare(line, spline)["p_value"] < 0.001

# %% [markdown]
# Lesson 06's F tests the extra columns together. It would be about 1 if the truth were straight, and is far
# above that. The spline has found
# the U without being told what shape to look for. It hardly improves on the square, because we
# simulated these reviews with a square. With real data nobody tells you the shape, and a spline with three
# to five columns is a good first try.
#
# <details><summary><b>Optional: B-splines</b></summary>
#
# `bs(age, df=5)` makes B-splines, another set of bumps. They are not held straight at the ends, so they are
# wilder there, and `.predict` raises an error for an age beyond the outer knots. Both functions put their
# knots at quantiles of the ages that occur, unless you pass `knots=`.
#
# </details>
#
# ### Past the edge of the data
#
# Suppose that the site had only ever heard from reviewers aged 30 to 68.

# %% slide="Two curves that fit equally well"
cl.quiz("07.past")

# %% [markdown] tags=["notes"]
# Ask which reviews went into the SSE, and how many of them were written by someone of 80.

# %% [markdown]
# **Try it.** Start at two columns and work up to eight, watching the shaded ages. Then draw other samples.

# %% slide="Past the data, the columns decide"
cl.figures.past_the_data()

# %% [markdown] tags=["notes"]
# At five columns, draw several samples: the polynomial's tails flip up and down while the middle
# barely moves. At two columns the polynomial is right only because the truth is a square.

# %% tags=["claim"]
edge = cl.figures.past_the_data()


def typical_errors(columns):
    misses = []
    for sample in range(9):
        edge.set(columns=columns, sample=sample)
        misses.append([edge.readout[k] - edge.readout["truth"] for k in ("polynomial", "spline")])
    return np.median(np.abs(misses), axis=0)


simple, wiggly = typical_errors(2), typical_errors(8)
assert simple[0] < 0.25 and wiggly[0] > 10 and simple[1] < wiggly[1] < 1.5
middle = reviews[reviews["age"].between(30, 68)]
powers = np.polyfit(middle["age"] - 49, middle["rating"], 5, full=True)[1][0]
bumps = smf.ols("rating ~ cr(age, df=5, constraints='center')", middle).fit().ssr
assert abs(powers / bumps - 1) < 0.005

# %% [markdown]
# Where there are data, the two curves look almost the same. Outside, the polynomial's highest power grows fastest,
# and with enough columns it predicts impossible ratings. The spline continues as a straight line, which is
# less extreme, but its direction depends on the last few points and changes from sample to sample.
#
# More columns tend to make both worse out there, even as the SSE falls. An optional part of
# [lesson 08](08_explain_or_predict.ipynb) chooses a spline's `df` by testing on rows that were left out of the fit. That helps within the
# range of the data, but not beyond it.
#
# ## Real data: when ratios matter
#
# Some curves have a reason. Think of Engel's households, from lesson 02. An extra 100 francs is a lot to a poor household and little to a
# rich one, while an extra 10% may mean much the same to both. The **logarithm** turns equal ratios into
# equal steps: every doubling adds 0.693 to `np.log`, whether from 1 to 2 or from 500 to 1,000. `np.exp`
# undoes it. Here we take the logs of both food spending and income.

# %% slide="Logs turn ratios into steps"
engel = cl.load("engel")
log_log = smf.ols("np.log(food_spending) ~ np.log(income)", data=engel).fit()
log_log.params.round(3)

# %% slide="What does that slope mean?"
cl.quiz("07.log_slope")

# %% [markdown] tags=["notes"]
# A is the habit from six lessons of "units of y per unit of x". Ask what the unit of a log is.

# %% [markdown]
# **Try it.** Slide the starting income, and see which of the two bold numbers stays fixed. Then change
# what is logged, and slide again.

# %% slide="What does doubling the income add?"
cl.figures.doubling_income()

# %% [markdown] tags=["notes"]
# With both logged, the step keeps its size on the left and the percentage is fixed. With income only,
# the francs are fixed. Logging only the spending bends the curve the wrong way for these data.

# %% tags=["claim"]
b = log_log.params.iloc[1]
doubling = cl.figures.doubling_income()


def steady(logged, number):
    values = []
    for income in (400, 1500):
        doubling.set(logged=logged, income=income)
        values.append(doubling.readout[number])
    return np.isclose(*values)


assert steady("both", "ratio") and steady("income only", "francs") and round(b, 2) == 0.86
assert not steady("both", "francs") and not steady("income only", "ratio")

# %% [markdown]
# With both logged, doubling the income always multiplies spending by $2^{b} = {{ 2**b:.2f }}$, where $b$ is the slope.
# With only income logged,
# it always adds the same number of francs. Each choice is a different claim about what stays constant:

# %% [markdown] slide="Reading a slope b"
# | Formula | When $x$… | the prediction of $y$… |
# | --- | --- | --- |
# | `y ~ x` | goes up by 1 | goes up by $b$ |
# | `y ~ np.log(x)` | is multiplied by $k$ | goes up by $b \log k$ |
# | `np.log(y) ~ x` | goes up by 1 | is multiplied by $\exp(b)$ |
# | `np.log(y) ~ np.log(x)` | is multiplied by $k$ | is multiplied by $k^b$ |

# %% [markdown] tags=["notes"]
# One rule covers the table: a logged side speaks in ratios. Ask what b = 1 would mean in the last row
# (food takes a fixed share of income).

# %% [markdown]
# Here $k$ is a ratio: 2 for a doubling, or 1.1 for a rise of 10%.
# In the last row, 1% more $x$ goes with about $b$% more $y$, a shortcut that holds only for small changes.
# Economists call that slope an **elasticity**. Ours is below 1, so richer households spend a smaller
# share on food, which is Engel's law.
#
# Logs need positive numbers. And a model of a logged target predicts logs: undo them with `np.exp`, and
# you have a *typical* value, nearer the median than the mean. Its SSE and R² are on the log scale too, so
# they cannot be compared with those of a model in francs.
#
# ### Exercise 3: a richer household
#
# One household's income is 50% higher than another's. According to `log_log`, by what percentage is
# its food spending higher? Give a number such as 12.3 for 12.3%, and do not use the shortcut.

# %% tags=["exercise"]
percent_more = ...

cl.exercise("07.percent").check(percent_more)

# %% tags=["solution"]
elasticity = log_log.params["np.log(income)"]
percent_more = 100 * (1.5**elasticity - 1)

# %% [markdown]
# ## When the slope depends on who you are
#
# Now the report's second line. Long reviews give fewer stars on average, but is that true of parents
# as well as of other reviewers? A model that merely adds the two features could never tell us:
# it draws parallel lines, whatever the data say.
#
# Once more the remedy is a new column, this time the *product* of two features. It is called an
# **interaction**. In a formula `a:b` is the product, and `a * b` is short for `a + b + a:b`.

# %% slide="An interaction is a product of two columns"
parallel = smf.ols("rating ~ word_count + children_in_home", data=reviews).fit()
fan = smf.ols("rating ~ word_count * children_in_home", data=reviews).fit()

table = pd.DataFrame({"parallel": parallel.params, "fan": fan.params, "fan's t": fan.tvalues})
table.loc[fan.params.index].round(4)

# %% [markdown] tags=["notes"]
# The product's t is large, so the lines are not parallel. Let someone notice that the children
# coefficient has changed sign.

# %% slide="The sign for children has flipped"
cl.quiz("07.main_effect")

# %% [markdown] tags=["notes"]
# A and C both turn up in published papers.

# %% [markdown]
# Gather the terms that involve children, and see what multiplies them:
#
# $$\hat y = b_0 + b_1\,\text{words} + (b_2 + b_3\,\text{words}) \times \text{children}$$
#
# The slope for children is no longer a number but a line of its own, $b_2 + b_3\,\text{words}$. In the same way,
# the slope for words is $b_1 + b_3\,\text{children}$. One coefficient, $b_3$, says how fast each changes with the other.
# So the model assumes that every extra child changes the slope by the same amount.
#
# **Try it.** Set the product's weight, $b_3$, to zero, then raise it again while you watch the SSE. (The other
# coefficients are refitted as you go.) Then slide the length down to zero words.

# %% slide="The product fans the lines out"
cl.figures.fanning_lines()

# %% [markdown] tags=["notes"]
# At a weight of zero the lines are parallel and the right panel is flat. Restore it and slide the
# length to zero, where the ring lands on the main effect. Ask how many reviews have no words.

# %% tags=["claim"]
_, b1, b2, b3 = fan.params
crossing = -b2 / b3
three = fan.t_test([0, 1, 0, 3]).conf_int()[0]
assert b2 < 0 < parallel.params["children_in_home"] and fan.pvalues.iloc[2:].max() < 0.01
assert (reviews["word_count"] > crossing).mean() > 0.7 and three[0] < 0 < three[1]
assert fan.t_test([0, 1, 0, 2]).pvalue > 0.05 and reviews["word_count"].min() > 0
assert abs(b1 + b3 * reviews["children_in_home"].mean() + 0.042) < 0.005

# %% [markdown]
# Without children, each word goes with {{ -b1:.3f }} fewer stars. With two the line is nearly flat, and with three it rises a little.
# The lines cross at about {{ crossing:.0f }} words, and for longer reviews, which are most of them, parents give more stars.
#
# $b_1$ and $b_2$ are called **main effects**, a misleading name. Each is a feature's slope **when the other
# feature is zero**. Centring, from lesson 03, moves zero to somewhere useful:

# %% slide="Centre, and zero means something"
centred = reviews.assign(words=reviews["word_count"] - reviews["word_count"].mean())
refit = smf.ols("rating ~ words * children_in_home", data=centred).fit()
refit.params.round(3)

# %% [markdown] tags=["notes"]
# Same lines, same SSE, same product. The children coefficient is now the gap at the mean length. Ask
# why the words coefficient did not change (children was not centred).

# %% tags=["claim"]
assert np.allclose(refit.fittedvalues, fan.fittedvalues) and refit.params["children_in_home"] > 0

# %% [markdown]
# The predictions are identical, but the coefficient for children, {{ refit.params["children_in_home"]:+.3f }}, is now the gap for a review of
# average length. Since a main effect depends on where zero happens to be, so does its p-value. Keep both
# main effects whenever you keep their product, significant or not.
#
# ### An interval for each slope
#
# The slope for words at a given number of children is called a **conditional slope**. With two children it is
# $b_1 + 2 b_3$. No row of the summary gives its interval, and you cannot add the ends of two intervals: the errors in
# $b_1$ and $b_3$ partly cancel. `.t_test` allows for that. Write the sum that you want, with each coefficient's name exactly as `.params` prints it.

# %% slide="Each conditional slope has its own interval"
for children in range(4):
    slope = fan.t_test(f"word_count + {children} * word_count:children_in_home")
    low, high = slope.conf_int()[0]
    print(f"children = {children}: {slope.effect[0]:+.3f} stars a word ({low:+.3f} to {high:+.3f})")

# %% [markdown] tags=["notes"]
# Ask why the last interval is the widest. Then ask whether it shows that the slope is zero for three children.

# %% tags=["claim"]
ends = np.array([fan.t_test([0, 1, 0, k]).conf_int()[0] for k in range(4)])
assert (ends[:2, 1] < 0).all() and (ends[2:, 0] < 0).all() and (ends[2:, 1] > 0).all()
assert np.ptp(ends, axis=1).argmax() == 3 == reviews["children_in_home"].value_counts().idxmin()
moved = smf.ols("rating ~ word_count * I(children_in_home - 2)", reviews).fit()
assert np.allclose(moved.conf_int().loc["word_count"], ends[2])

# %% [markdown]
# With no children or one, the 95% interval is clearly below zero. With two or three it includes zero, so we cannot tell
# the slope's direction. That does not show that the slope is zero. The last interval is the widest, because three children is far
# from the average.
#
# To ask whether the slopes *differ*, read the product's own row. "Significant in one group and not in another" is not a
# test of that.
#
# Centring gives the same intervals. Subtract 2 from `children_in_home` and refit, and the `word_count` row is the slope for two children.
#
# ### Exercise 4: the slope for one species
#
# `*` works with a categorical feature too. Each level except the reference gets a dummy (a column of 0s and 1s), and each
# dummy is multiplied by the other feature. The products' coefficients are gaps from the reference level's *slope*.
#
# Fit one model of `body_mass_g` in which each `species` has its own line for `bill_length_mm`. Give the 95% confidence
# interval for the Chinstraps' slope, in grams per millimetre, as `[low, high]`.

# %%
penguins = cl.load("penguins").dropna(subset=["flipper_length_mm", "body_mass_g"])

# %% tags=["exercise"]
chinstrap_interval = [..., ...]

cl.exercise("07.slope_interval").check(chinstrap_interval)

# %% tags=["solution"]
own_lines = smf.ols("body_mass_g ~ bill_length_mm * species", data=penguins).fit()
chinstrap = own_lines.t_test("bill_length_mm + bill_length_mm:species[T.Chinstrap]")
chinstrap_interval = chinstrap.conf_int()[0]

# %% tags=["claim"]
square = smf.ols("crop_g ~ light_hours + I(light_hours**2)", cl.load("tomato_plants")).fit()
peak = -square.params.iloc[1] / (2 * square.params.iloc[2])
assert 12 < peak < 16 and square.pvalues.iloc[2] < 1e-6

# %% [markdown]
# ## Use your judgement
#
# ### Exercise 5: draw it
#
# A grower gave tomato plants different hours of lamp light each day, and weighed the fruit (the data are simulated). Her
# adviser fits a square and writes: "The bend is highly significant. The crop (the weight of fruit) is largest at {{ peak:.0f }} hours, and more light than that harms the plants."

# %% slide="Does too much light harm the plants?"
plants = cl.load("tomato_plants")
adviser = smf.ols("crop_g ~ light_hours + I(light_hours**2)", data=plants).fit()
cl.coefficients(adviser)[["estimate", "conf_low", "conf_high"]].round(1)

# %% [markdown]
# Plot the plants, with the adviser's curve or a better one. Beyond the adviser's peak, does the crop really go `"down"`, stay `"level"`
# or go `"up"`? And at roughly how many hours does the crop stop rising?

# %% tags=["exercise"]
# Draw your plot here.

beyond_peak = ...  # "down", "level" or "up"
enough_hours = ...

cl.exercise("07.lamps").check(beyond_peak, enough_hours)

# %% tags=["solution"]
flexible = smf.ols("crop_g ~ cr(light_hours, df=5, constraints='center')", data=plants).fit()
hours = pd.DataFrame({"light_hours": np.linspace(2, 20, 100)})
plt.plot(plants["light_hours"], plants["crop_g"], ".", alpha=0.5)
plt.plot(hours["light_hours"], adviser.predict(hours), "--", label="square")
plt.plot(hours["light_hours"], flexible.predict(hours), "C6", label="spline")
plt.gca().set(xlabel="Light (hours a day)", ylabel="Crop (g)")
plt.legend()
plt.show()

beyond_peak = "level"
enough_hours = 8.0  # read from the plot

# %% [markdown] tags=["notes"]
# Ask whether a square can rise and then stay level. It cannot: the fall was in the model before any plant was weighed.

# %% [markdown]
# ### Exercise 6: the maths app
#
# A school gave its pupils a maths test in September. It then chose half of them at random to use a practice app
# (`app` is 1), and tested everyone again in June. The data are simulated.
#
# A teacher has a new pupil who scored 35 in September. She asks: "How many points higher can I expect his June score
# to be with the app than without it?" Give your best estimate.

# %%
pupils = cl.load("pupils")
pupils.head(3)

# %% tags=["exercise"]
expected_gain = ...

cl.exercise("07.app").check(expected_gain)

# %% tags=["solution"]
trial = smf.ols("june ~ september * app", data=pupils).fit()
with_and_without = trial.predict(pd.DataFrame({"september": 35, "app": [1, 0]}))
expected_gain = with_and_without.iloc[0] - with_and_without.iloc[1]

# %% [markdown] tags=["notes"]
# Ask who plotted the two groups first. The teacher's question named the score in advance, which is why this is not
# a search through subgroups for one that looks good.

# %% [markdown]
# ### Say it: rewrite the report
#
# The analyst wrote: "Age has nothing to do with ratings. Longer reviews are harsher, whoever writes them."
#
# Replace this with three or four sentences that the site's editor could understand. Give sizes in stars, and say where
# you are unsure. Do not quote a coefficient that means nothing alone.

# %% tags=["exercise"] slide="Rewrite the analyst's two lines"
cl.writing("07.rewrite").save("""
...
""")

# %% [markdown] tags=["notes"]
# Listen for "no effect for parents". Ask the room which numbers in that interval the sentence has ruled out.

# %% [markdown]
# ## Recap
#
# The analyst's models could only draw straight, parallel lines, so that is what they found. Age does matter:
# the youngest and oldest reviewers give about {{ at_age[[18, 80]].mean() - at_age[lowest]:.2f }} stars more than those near {{ lowest }}. And ten more words go with
# {{ -10 * b1:.2f }} fewer stars from reviewers with no children, but with no clear change from those with two or three. Each
# discovery took one more column.

# %% [markdown] slide="New columns, same least squares"
# - **Linear** means linear in the coefficients. The columns may bend.
# - `I(x**2)` adds a bend, and `cr(x, df=4, constraints='center')` finds the shape.
# - A **log** turns ratios into steps, so its slopes are read as percentages.
# - `a * b` lets each slope depend on the other feature. A **main effect** is the slope at zero; `.t_test` gives the others.
# - Read these models through **predictions**, and only where there are data.

# %% [markdown] tags=["notes"]
# Ask why we should not add every square and every product, since the SSE can only fall. The slides after
# this one are optional.

# %% [markdown]
# We can now invent as many columns as we like, and none can raise the SSE. When should we stop?
#
# **To read next**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, chapter 7: polynomials and splines.
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 12: logs and other transformations.
# - Brambor, Clark and Golder (2006), "Understanding interaction models", *Political Analysis*: how to report conditional slopes.
#
# **Next:** [08 · Explain or predict](08_explain_or_predict.ipynb)

# %% [markdown]
# ## Optional: more practice with interactions
#
# A report often wants one slope, even when the model has many. Averaging the conditional slopes over the rows gives one.
#
# ### Exercise 7: the average slope
#
# In `fan`, each reviewer has a slope for `word_count` that depends on their children. What is the mean of
# those slopes over the 1,000 reviews?

# %% tags=["exercise"]
average_slope = ...

cl.exercise("07.average_slope").check(average_slope)

# %% tags=["solution"]
own_slopes = (
    fan.params["word_count"]
    + fan.params["word_count:children_in_home"] * reviews["children_in_home"]
)
average_slope = own_slopes.mean()

# %% [markdown]
# ### Exercise 8: a slope for each species
#
# Model `body_mass_g` on `flipper_length_mm`, `species` and their interaction. What is the slope for Gentoos,
# in grams per millimetre?

# %% tags=["exercise"]
gentoo_slope = ...

cl.exercise("07.species_slope").check(gentoo_slope)

# %% tags=["solution"]
by_species = smf.ols("body_mass_g ~ flipper_length_mm * species", data=penguins).fit().params
steeper = by_species["flipper_length_mm:species[T.Gentoo]"]
gentoo_slope = by_species["flipper_length_mm"] + steeper

# %% [markdown]
# ## Optional: forecasting the Keeling curve
#
# In 1958 Charles Keeling began measuring carbon dioxide, in parts per million (ppm), on Mauna Loa in Hawaii. The weekly record has two
# shapes in it: a rising trend, and a yearly cycle as northern plants grow and decay. We can give each its
# own columns, and let the model add them up.
#
# Imagine that it is New Year's Day, 1990. We fit to the years so far, and keep the rest to check our
# forecasts. Time is counted from 1980, because powers of a number near 2,000 are huge and almost perfectly collinear.

# %%
co2 = cl.load("co2").dropna()
co2["t"] = co2["year"] - 1980
early, late = co2[co2["year"] < 1990], co2[co2["year"] >= 1990]

# %% slide="Real data: a trend and a yearly cycle" alt="Weekly carbon dioxide from 1958 to 1989. It rises from about 315 to 355 ppm, ever more steeply, with a yearly ripple."
_, ax = plt.subplots(figsize=(8, 2.6))
ax.plot(early["year"], early["co2"], linewidth=1)
ax.axvspan(1990, 2002, color="C0", alpha=0.12)  # the years to forecast
ax.set(title="Where will it go next?", xlabel="Year", ylabel="CO₂ (ppm)", ylim=(310, 380))
plt.show()

# %% [markdown] tags=["notes"]
# Carbon dioxide at Mauna Loa, weekly from 1958. Ask someone to draw the shaded years by hand.

# %% [markdown]
# For the cycle, `C(month)` treats the month numbers as labels, and so lets each month add its own amount. For the trend, we try three polynomials.

# %% slide="Three forecasts from 1990"
trends = {"line": "t", "square": "t + I(t**2)", "cube": "t + I(t**2) + I(t**3)"}
fits = {name: smf.ols(f"co2 ~ {terms} + C(month)", early).fit() for name, terms in trends.items()}

for name, fit in fits.items():
    rmse = [cl.metrics(part["co2"], fit.predict(part))["rmse"] for part in (early, late)]
    print(f"{name:6}  RMSE before 1990: {rmse[0]:.2f} ppm   from 1990: {rmse[1]:.2f} ppm")

# %% [markdown] tags=["notes"]
# Each model is a trend, plus a level for each month. Cover the last
# column and ask the room to pick a model, and to guess its error over the next twelve years.

# %% slide="A close fit is not a forecast" alt="Each model's weekly residuals from 1958 to 2001. The line's make a U, and climb to 7 ppm after 1990. The square's stay near zero until 1990, then fall to minus 7."
_, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 2.8))
for ax, name, side in zip(axes, ["line", "square"], ["above", "below"], strict=True):
    ax.plot(co2["year"], co2["co2"] - fits[name].predict(co2), "C3.", markersize=2)
    ax.axhline(0, color="C1")
    ax.axvspan(1990, 2002, color="C0", alpha=0.12)  # the forecast
    ax.set(title=f"CO₂ ends up {side} the {name}", xlabel="Year")
axes[0].set_ylabel("Residual (ppm)")
plt.show()

# %% [markdown] tags=["notes"]
# The line is visibly wrong before 1990; the square looks perfect until then. Ask what in the early
# data could have warned us. Not the size of the errors: they say nothing of whether the old pace will hold.

# %% tags=["claim"]
before = {name: np.sqrt((fit.resid**2).mean()) for name, fit in fits.items()}
misses = {name: late["co2"] - fit.predict(late) for name, fit in fits.items()}
after = {name: np.sqrt((miss**2).mean()) for name, miss in misses.items()}
assert misses["line"].mean() > 0 > misses["square"].mean()
assert before["line"] > 2 * before["square"] and abs(before["cube"] - before["square"]) < 0.01
assert after["square"] > 0.8 * after["line"] and after["square"] - after["cube"] > 0.9
natural = smf.ols("co2 ~ cr(t, df=5, constraints='center') + C(month)", early).fit()
natural_after = np.sqrt(((late["co2"] - natural.predict(late)) ** 2).mean())
assert 3 * np.sqrt(natural.scale) < natural_after < min(after.values())

# %% [markdown]
# The shaded years are forecasts, and a positive residual is a forecast that was too low. The line cannot follow the
# steepening of the trend, so its residuals bend, and its forecast runs low. The square fits the first three decades with
# an RMSE of {{ before["square"]:.1f }} ppm, yet its forecast runs high, with an error {{ after["square"] / before["square"]:.0f }} times as large.
# It assumed that the rise would keep getting faster at the old rate. The cube fits the past almost identically
# and forecasts differently. A curve describes the data; it does not know why they curved.
#
# We have shown no p-values here. Each week's residual tends to resemble the last week's, so the weeks are not
# independent pieces of evidence, and the usual standard errors are too small. Such **time series** need methods of their own,
# which [lesson 13](13_repeated_measures.ipynb) introduces. Hyndman and Athanasopoulos, *Forecasting: Principles and Practice*, is a free book about them.
#
# ### Exercise 9: forecast with a spline
#
# Replace the polynomial with a natural spline of `t`, with `df=5` and `constraints='center'`, and keep the
# months. Fit it to `early`. What is its RMSE on `late`?

# %% tags=["exercise"]
forecast_rmse = ...

cl.exercise("07.forecast").check(forecast_rmse)

# %% tags=["solution"]
spline_formula = "co2 ~ cr(t, df=5, constraints='center') + C(month)"
forecaster = smf.ols(spline_formula, data=early).fit()
late_misses = late["co2"] - forecaster.predict(late)
forecast_rmse = np.sqrt((late_misses**2).mean())

# %% tags=["claim"]
assert fits["square"].resid.autocorr() > 0.4
