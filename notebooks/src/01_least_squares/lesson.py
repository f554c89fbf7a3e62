# %% [markdown]
# # 01 · Least squares
#
# A film site shows you a review with its stars hidden. All you know is that it is 20 words long.
# **What rating should you guess, and what would make one guess better than another?**
#
# The usual answer is to draw a line through past reviews and read the guess from it. But many lines
# look about right. This lesson is about what it means for one of them to be *best*.
#
# By the end you will be able to:
#
# - write a linear model as a weighted sum, and say what its intercept and slope mean;
# - score any line by its residuals;
# - find the best line by dragging, by formula and with statsmodels;
# - say why we square the residuals, and when that is a problem.
#
# **Time:** about 75 minutes, and 15 more for the optional parts after the recap. New to notebooks? Begin with
# [00 · Start here](00_start_here.ipynb). New to pandas? The [primer](00b_primer.ipynb) has what you need.

# %% [markdown] tags=["slide-only"] slide="A review is 20 words long. How many stars?"
# You may look at 1,000 past reviews first.
#
# - What would you guess?
# - What would make one guess **better** than another?

# %% [markdown] tags=["notes"]
# Collect three or four guesses and leave them on the board; the last slide returns to them. Ask how
# the room would settle whose guess is best. Steer them to "see how far off it is", which is the
# whole lesson.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## A feature and a target
#
# Our running example is a table of 1,000 film reviews. They are **simulated**: we wrote the recipe that
# made them, so in later lessons we can compare a model with the truth. Every lesson also uses real data.

# %%
reviews = cl.load("reviews")
reviews[["word_count", "rating"]].head()

# %% [markdown]
# Each row is a **case**, here one review. The column that we want to predict, `rating`, is the
# **target**. A column that we predict it from, such as `word_count`, is a **feature**.
#
# We begin with just ten reviews, so that you can see each one. Square brackets pick a column by its name.
# We call the feature `x` and the target `y`. In the plot's code, only `plt.scatter(x, y)` is needed to draw the points.
# The other lines add labels, and you need not learn them.

# %%
few = cl.load("ten_reviews")
x, y = few["word_count"], few["rating"]

# %% slide="Ten reviews: one feature, one target" alt="Rating against length for ten reviews. The longest have low ratings. An upright line marks 20 words, where there is no review."
plt.scatter(x, y, s=60)
plt.axvline(20, color="C5", linestyle="--")
plt.text(20.4, 4.2, "20 words:\nhow many stars?")
plt.title("The longer reviews tend to give fewer stars")
plt.gca().set(xlabel="Review length (words)", ylabel="Rating (stars)", xlim=(0, 30), ylim=(1, 5))
plt.show()

# %% [markdown] tags=["notes"]
# Name the target and the feature. Say that the data are simulated. Ask for the simplest possible
# rule for guessing a rating, one that does not even look at the review.

# %% [markdown]
# ## The first model: guess the mean
#
# A **model** is a rule that turns features into a prediction. The simplest rule ignores the features
# and predicts the mean rating for everyone.

# %%
print(f"Mean rating: {y.mean():.2f} stars")

# %% [markdown]
# We call this simplest model the **baseline**. If another
# rule cannot do better than "always say {{ y.mean():.2f }}", it has gained nothing from its features.
#
# The plot suggests that we can do better: the shortest reviews lie above the mean and the longest below it.

# %% tags=["claim"]
assert y[x.nlargest(2).index].max() < y.mean() < y[x.nsmallest(4).index].min()

# %% [markdown]
# ## A line is a weighted sum
#
# To do better, let the prediction depend on the feature:

# %% [markdown] slide="A line is a weighted sum"
# $$\hat y = b_0 + b_1 x$$
#
# | Symbol | Name | Meaning | Unit |
# | --- | --- | --- | --- |
# | $\hat y$ | prediction ("y hat") | the model's guess at the target | stars |
# | $b_0$ | **intercept** | the prediction when $x$ is zero | stars |
# | $b_1$ | **slope** | how much the prediction changes for one more word | stars per word |

# %% [markdown] tags=["notes"]
# Insist on the units: they make most later mistakes visible. Ask which line the baseline is (slope
# zero, intercept at the mean).

# %% [markdown]
# That is a **linear model**. It multiplies each feature by a weight, adds up the results, and adds
# the intercept. Such a total is a weighted sum, or **linear combination**. The intercept and the weights
# together are the model's **coefficients**. The baseline is the special case with a slope of zero.
#
# Here is a line picked by eye, with no calculation: $\hat y = 4 - 0.05x$. It starts at 4 stars and takes off one star for
# every 20 words. Is it any good?

# %% [markdown]
# ## Residuals: how wrong is a line?
#
# For each case, the **residual** is what we observed minus what the line predicted:
#
# $$e = y - \hat y$$
#
# One of our reviews has 11 words, so the line predicts $4 - 0.05 \times 11 = 3.45$ stars. It really
# gave 2.9, so its residual is $2.9 - 3.45 = -0.55$. A negative residual means that
# the point lies below the line. Residuals are measured straight up and down, in stars, because stars
# are what we are trying to predict.
#
# ### Exercise 1: residuals
#
# Using `x` and `y`, work out all ten residuals of the line $\hat y = 4 - 0.05x$. Arithmetic on a column
# works on every row at once: `2 * x` doubles all ten lengths. Replace the `...` with your code.

# %% tags=["exercise"]
residuals = ...

cl.exercise("01.residuals").check(residuals)

# %% tags=["solution"]
predicted = 4 - 0.05 * x
residuals = y - predicted

# %% tags=["claim"]
assert (x.iloc[0], y.iloc[0]) == (11, 2.9)
assert ((y - (4 - 0.05 * x)) < 0).mean() > 0.5
assert ((y - (4 - 0.05 * x)) ** 2).sum() < ((y - y.mean()) ** 2).sum()

# %% [markdown]
# To compare lines we need to turn ten residuals into one score. The obvious idea is to add them up.

# %% slide="Can we just add up the residuals?"
cl.quiz("01.zero_sum")

# %% [markdown] tags=["notes"]
# Take a show of hands, then click the most popular option. B is the tempting one. Draw a steep
# line the wrong way through the middle of the cloud and let them see the residuals cancel.

# %% [markdown]
# Here is an absurd line. It climbs a whole star with every word, but it passes through the
# middle of the data, the point $(\bar x, \bar y)$. (A bar means "the mean of".)

# %%
absurd = y.mean() + 1.0 * (x - x.mean())

print(f"Predictions run from {absurd.min():.1f} to {absurd.max():.1f} stars")
print(f"Sum of residuals: {abs((y - absurd).sum()):.6f}")

# %% [markdown]
# A perfect score, for a line that predicts {{ absurd.max():.0f }} stars out of 5. Its large positive residuals
# cancel its large negative ones.
#
# To stop the cancelling, square each residual before adding. The result is the **sum of squared
# errors**, or **SSE**. (The name is traditional; the things squared are the residuals.)

# %% [markdown] slide="Square each residual, then add"
# $$\text{SSE} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$
#
# The sign $\sum$ means "add up", as $i$ counts through the $n$ cases. Lower is better, and only a line
# through every point scores zero.

# %% slide="+"
baseline_sse = ((y - y.mean()) ** 2).sum()
print(f"SSE of the baseline: {baseline_sse:.2f}")

# %% [markdown] tags=["notes"]
# This is the baseline's score. Write it on the board as the number to beat on the next slide.

# %% [markdown]
# In Python, `**2` squares and `.sum()` adds up. The outer brackets make Python square every residual before it adds.
#
# The baseline is a flat line at the mean, and no other flat line has a lower SSE. A score that a model tries to make small is called a **loss**.
#
# ### Exercise 2: score a line
#
# What is the SSE of the line $\hat y = 4 - 0.05x$ on these ten reviews?

# %% tags=["exercise"]
line_sse = ...

cl.exercise("01.sse").check(line_sse)

# %% tags=["solution"]
line_residuals = y - (4 - 0.05 * x)
line_sse = (line_residuals**2).sum()

# %% [markdown]
# ## Find the best line by hand
#
# In the next figure each residual is drawn as one side of a square, so the SSE is the total area of the
# squares.
#
# **Try it.** Drag a ring to tilt the line, or drag the line itself to raise it; the sliders do the
# same. Make the total area as small as you can. When you can no longer beat your best score, tick
# *Reveal the least-squares line*.

# %% slide="Make the squares as small as you can"
cl.figures.drag_line()

# %% [markdown] tags=["notes"]
# Let the room steer: "steeper or flatter?" Move only the slope until the marker sits at the bottom
# of the parabola, and ask whether you are done. It looks so. Then raise the intercept and tilt
# again to beat that score. Reveal last.

# %% tags=["claim"]
best_line = np.polyfit(x, y, 1)
least_sse = ((y - np.polyval(best_line, x)) ** 2).sum()
squares = np.sort((y - np.polyval(best_line, x)) ** 2)
assert squares[-2:].sum() > squares.sum() / 2

# %% [markdown]
# The lowest possible SSE is {{ least_sse:.2f }}, against the baseline's {{ baseline_sse:.2f }}. The line
# that reaches it is the **least-squares line**, and finding it is called **fitting** the model.
#
# You may have noticed two things. A few large squares hold most of the area, so those points pull hardest on the
# line. And the curve on the right is always a **parabola**, a U shape with one lowest point. Reaching
# that point was not enough, because a change of intercept moved the whole parabola. The two coefficients
# must be chosen together.
#
# ## The formula
#
# There is no need to search. A formula gives both coefficients at once.

# %% [markdown] slide="The best line has a formula"
# $$b_1 = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2} \qquad\qquad b_0 = \bar y - b_1 \bar x$$

# %% slide="+"
dx, dy = x - np.mean(x), y - np.mean(y)

slope = np.sum(dx * dy) / np.sum(dx**2)
intercept = np.mean(y) - slope * np.mean(x)

print(f"intercept {intercept:.4f}, slope {slope:.4f}")

# %% [markdown] tags=["notes"]
# Read the top of the fraction aloud: "when x is above its mean, is y above its own?" Check the
# units, and compare with the line that you revealed in the figure.

# %% tags=["claim"]
assert np.allclose([slope, intercept], best_line)
assert np.isclose(slope, x.corr(y) * y.std() / x.std())

# %% [markdown]
# This is the line that the figure revealed. To see why the formula makes sense, start with the top of the
# fraction. A review that is longer than average and rated lower than average gives a negative product. So does a short,
# well-rated one. If such products outweigh the positive ones, the slope is negative. The sum underneath measures how spread out the
# lengths are. The top is in words × stars and the bottom in words × words, so the slope is in stars per word.
#
# The intercept's formula says that **the line passes through the point of means**, $(\bar x, \bar y)$.
# So a least-squares line with an intercept does have residuals that add to zero. But that alone does not
# make it best. Its residuals are also uncorrelated with the feature: no upward or downward trend is left in them.
#
# The slope can also be written with the correlation $r$ and the standard deviations $s_y$ and $s_x$ (the square roots of the variances):
# $b_1 = r \, s_y / s_x$. So the slope has the sign of the correlation, but unlike a correlation it has units.

# %% [markdown]
# ### Exercise 3: a slope by hand
#
# Are longer *films* better liked? Using all 1,000 rows of `reviews`, find the slope for predicting
# `rating` from `length_minutes`, the film's running time. Use the formula, with new names for your
# variables, so that `x` and `y` stay as they are.

# %% tags=["exercise"]
film_slope = ...

cl.exercise("01.slope").check(film_slope)

# %% tags=["solution"]
minutes = reviews["length_minutes"] - reviews["length_minutes"].mean()
stars = reviews["rating"] - reviews["rating"].mean()
film_slope = (minutes * stars).sum() / (minutes**2).sum()

# %% tags=["checker"]
import statsmodels.formula.api as smf

# %% [markdown]
# ### Exercise 4: and its intercept
#
# Find the intercept of the same line. Then ask yourself: what film does it describe?

# %% tags=["exercise"]
film_intercept = ...

cl.exercise("01.intercept").check(film_intercept)

# %% tags=["solution"]
film_length = reviews["length_minutes"]
per_minute = film_length.cov(reviews["rating"]) / film_length.var()
film_intercept = reviews["rating"].mean() - per_minute * film_length.mean()

# %% [markdown]
# ## The same fit with statsmodels
#
# From here on a library does the arithmetic. In statsmodels you describe a model with a **formula**,
# `"target ~ feature"`, where `~` reads as "is predicted from". The intercept is included
# automatically. `ols` stands for *ordinary least squares*, `.fit()` finds the line, and `.params` holds its
# coefficients.

# %% slide="statsmodels agrees"
import statsmodels.formula.api as smf

smf.ols("rating ~ word_count", data=few).fit().params.round(4)

# %% [markdown]
# These are the same two numbers. To pick out one, use its name, as in `.params["word_count"]`. To keep both under your own names, write
# `b0, b1 = model.params`. Now we can use all the reviews.

# %% slide="+"
model = smf.ols("rating ~ word_count", data=reviews).fit()
model.params.round(4)

# %% [markdown] tags=["notes"]
# Target on the left of the tilde. Ask why the two slopes differ, and which the room would trust.
# Leave the question open: it is lesson 03.

# %% alt="All 1,000 reviews with the least-squares line, which falls gently through a wide cloud of points."
b0, b1 = model.params
lengths = np.array([1, 34])

plt.scatter(reviews["word_count"], reviews["rating"], alpha=0.2, linewidths=0)
plt.plot(lengths, b0 + b1 * lengths, color="C1")
plt.title(f"predicted stars = {b0:.2f} − {-b1:.3f} × words")
plt.gca().set(xlabel="Review length (words)", ylabel="Rating (stars)")
plt.show()

# %% tags=["claim"]
assert slope < b1 < 0
assert reviews["word_count"].min() == 1

# %% [markdown]
# Always say a slope aloud, with its units: *reviews that are ten words longer give
# {{ -10 * b1:.2f }} fewer stars, on average*. That compares different reviews. It does not say that
# adding words to your own review would change your opinion of the film.
#
# The intercept, {{ b0:.2f }} stars, is the prediction for a review of no words. There is no such review;
# the intercept is there to hold the line at the right height.
#
# This slope is less steep than the {{ slope:.3f }} from our ten reviews. A different sample gives a different
# line, and [lesson 03](03_reading_coefficients.ipynb) measures by how much.
#
# ### The table behind the formula
#
# From your formula, statsmodels builds a table of inputs called the **design matrix**, $X$. It has a row for each
# case and a column for each coefficient. Here are its first rows.

# %% slide="X has a column for each coefficient"
# "exog" is statsmodels' word for the inputs.
X = pd.DataFrame(model.model.exog, columns=model.model.exog_names)
X.head(3)

# %% [markdown]
# The column of ones is there for the intercept, which is the weight on an input that is always 1.
# Multiply each column by its coefficient and add, and you have every prediction.

# %% slide="+"
linear_predictor = b0 * X["Intercept"] + b1 * X["word_count"]
linear_predictor.head(3).round(2)

# %% [markdown] tags=["notes"]
# Ask what the column of ones is for before you say. Work the first row aloud. Lesson 05 adds columns
# to X, and nothing else changes.

# %% tags=["claim"]
assert X.shape == (1000, 2) and np.allclose(linear_predictor, model.fittedvalues)

# %% [markdown]
# This linear combination of the columns of $X$ is called the **linear predictor**. Here it is the prediction
# itself. The next figure draws it for one review: each input is multiplied by the weight on its arrow,
# and the results are added.
#
# **Try it.** Change the length, and notice which numbers do *not* change.

# %% slide="The same model, as a graph"
cl.figures.model_graph()

# %% [markdown] tags=["notes"]
# Ask what fitting changes (the weights) and what predicting changes (the inputs). The graph returns
# with more arrows in lesson 05 and one more step in lesson 10.

# %% [markdown]
# The weights do not change. Fitting chooses the weights, once; predicting only feeds in new inputs. Later
# models in this course add arrows, or one more step at the end, but keep this shape.
#
# ## Why squares?
#
# Squaring is not the only way to stop residuals from cancelling. We could drop their signs and add up
# their absolute values. The line with the lowest total is then the **least-absolute line**. Does the
# choice matter?

# %% slide="Squares, or absolute values?"
cl.quiz("01.odd_review")

# %% [markdown] tags=["notes"]
# A is tempting: a line that does not move at all is a surprise. Remind them of the mean and
# the median after the next slide, not before.

# %% [markdown]
# **Try it.** We have added one odd review, in the ring, to our ten. Drag it up and down between 4 and 5
# stars and watch both lines. Then put it at about {{ x.mean():.0f }} words, the mean length, and drag it up
# and down there.

# %% slide="One odd review pulls on the line"
cl.figures.odd_review()

# %% [markdown] tags=["notes"]
# Drag from 4 to 5 stars: one line follows and one stays. Then move to the mean length, where the
# point lifts the least-squares line but cannot tilt it. Lesson 09 calls this leverage.

# %% tags=["claim"]
odd = cl.figures.odd_review()


def odd_at(words, rating):
    odd.set(words=words, rating=rating)
    return odd.readout


assert odd_at(22, 5)["absolute_slope"] == odd_at(22, 4)["absolute_slope"]
assert odd_at(22, 5)["squared_slope"] > odd_at(22, 4)["squared_slope"] + 0.01
middle = round(x.mean())
assert abs(odd_at(middle, 5)["squared_slope"] - odd_at(middle, 1)["squared_slope"]) < 0.004

# %% [markdown]
# The least-squares line follows the odd review wherever it goes. For the least-absolute line it does not
# matter how far above it the review is, only that it is above. You know this pair already: the **mean**
# is the single number with the least squared loss and the **median** has the least absolute loss.
#
# Near the mean length, the odd review lifts the least-squares line but barely tilts it. A point turns
# the line most when it is far out along the feature, like a child at the end of a see-saw.
#
# So why are squares the default?
#
# - They aim at the **mean** of the target for each value of the feature, which is often what we want.
# - They give one answer, from a formula. Absolute loss needs a search, and can end in a tie.
# - They lead to simple formulas for how uncertain the line is, which lessons 03 and 04 use.
#
# The price is that one **outlier**, a point far from the others, can move the whole line. It may be no more than
# a typing error, so plot the data before you trust a fit.

# %% [markdown]
# ## Real data: weighing a penguin with a ruler
#
# Kristen Gorman and the Palmer Station research programme measured three species of penguin in
# Antarctica from 2007 to 2009. Suppose that you have a ruler with you, but nothing to weigh a bird with. Can you predict a bird's mass
# from the length of its flipper (its wing)? Two birds were not measured, and `.dropna` leaves them out.

# %%
penguins = cl.load("penguins")
penguins = penguins.dropna(subset=["flipper_length_mm", "body_mass_g"])

# %% slide="Real data: can a ruler weigh a penguin?" alt="Body mass against flipper length for 342 penguins. The points rise along a fairly straight band."
plt.scatter(penguins["flipper_length_mm"], penguins["body_mass_g"], alpha=0.5)
plt.title("Penguins with longer flippers tend to be heavier")
plt.gca().set(xlabel="Flipper length (mm)", ylabel="Body mass (g)")
plt.show()

# %% [markdown] tags=["notes"]
# Have the room estimate the slope from the axes before fitting: about 3,000 g over 60 mm. Ask for
# the sign of the intercept too.

# %% [markdown]
# ### Exercise 5: fit it
#
# Use `smf.ols` to predict `body_mass_g` from `flipper_length_mm`, and give the slope. Estimate it from
# the plot first, so that you will know a wrong answer when you see one.

# %% tags=["exercise"] slide="Your turn: how many grams per millimetre of flipper?"
grams_per_mm = ...

cl.exercise("01.penguin_fit").check(grams_per_mm)

# %% tags=["solution"]
mass_model = smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()
grams_per_mm = mass_model.params["flipper_length_mm"]

# %% [markdown] tags=["notes"]
# Type what the room dictates. If someone swaps the two columns, run it and read the feedback: it
# leads into the next question.

# %% slide="Now predict the flipper from the mass"
cl.quiz("01.reversed")

# %% [markdown] tags=["notes"]
# A is tempting, since that is how algebra works. Ask what the best guess would be, in
# each direction, if the correlation were zero: one flat line and one upright one.

# %%
forward = smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()
backward = smf.ols("flipper_length_mm ~ body_mass_g", data=penguins).fit()

print(f"1 / forward slope: {1 / forward.params['flipper_length_mm']:.4f} mm per gram")
print(f"backward slope:    {backward.params['body_mass_g']:.4f} mm per gram")

# %% tags=["claim"]
assert len(penguins) == len(cl.load("penguins")) - 2 == 342
assert backward.params.iloc[1] < 1 / forward.params.iloc[1]
only_gentoos = penguins.query("species == 'Gentoo'")
gentoo_scores = [
    smf.ols(f"body_mass_g ~ {name}", only_gentoos).fit().ssr
    for name in ["bill_depth_mm", "flipper_length_mm", "bill_length_mm"]
]
assert gentoo_scores == sorted(gentoo_scores)
assert gentoo_scores[1] < 1.1 * gentoo_scores[0]

# %% [markdown]
# The two lines differ, because one makes the residuals in grams small, and the other those in millimetres.
# A fitted line is not an equation that you may rearrange. Decide what you want to predict, and put
# that on the left.
#
# ### Keeping some of the rows
#
# A comparison such as `penguins["species"] == "Chinstrap"` gives `True` or `False` for every row. Put it inside
# square brackets, and you keep the rows where it is `True`. Other comparisons, such as `<` and `>`, work in the same way.

# %% slide="A comparison in brackets keeps some rows"
chinstraps = penguins[penguins["species"] == "Chinstrap"]
chinstraps[["species", "bill_length_mm", "bill_depth_mm", "flipper_length_mm"]].head(3)

# %% [markdown] tags=["notes"]
# Read it from the inside out. Two equals signs compare; one assigns. The taxi case needs this again.

# %% [markdown]
# ### Exercise 6: which measurement should you take?
#
# You will visit a colony of Chinstrap penguins, with time for only one measurement of each bird:
# `bill_length_mm`, `bill_depth_mm` or `flipper_length_mm`. (The bill is the beak.) Using `chinstraps`, decide which
# one predicts `body_mass_g` best. Give its name, and the SSE of its line.
#
# A fitted model keeps its residuals in `.resid`, as in `forward.resid`.

# %% tags=["exercise"]
best_measure = ...  # a column's name, in quotes
its_sse = ...

cl.exercise("01.one_measure").check(best_measure, its_sse)

# %% tags=["solution"]
for column in ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]:
    candidate = smf.ols(f"body_mass_g ~ {column}", data=chinstraps).fit()
    print(column, round((candidate.resid**2).sum()))

flipper_model = smf.ols("body_mass_g ~ flipper_length_mm", data=chinstraps).fit()
best_measure = "flipper_length_mm"
its_sse = (flipper_model.resid**2).sum()

# %% [markdown] tags=["notes"]
# Before anyone fits, ask what "best" should mean. Some will pick the steepest slope, which here
# gives the wrong answer. Ask what would happen to that slope if the bill were measured in metres.

# %% [markdown]
# ## Use your judgement
#
# Here again is the line that predicts mass from flipper length, for all three species.

# %%
forward.params.round(1)

# %% [markdown]
# ### Say what it means
#
# A friend reads those two numbers and says: "So a penguin gains 50 g whenever its flipper grows by 1 mm. But the
# model must be broken, because a mass cannot be negative." Reply in three or four sentences. What does each number
# really say?

# %% tags=["exercise"]
cl.writing("01.two_numbers").save("""
...
""")

# %% [markdown] tags=["notes"]
# Give three minutes, then have two replies read out. Listen for units, for "on average", and for a
# comparison between birds in place of a change in one bird.

# %% [markdown]
# ### Exercise 7: check a chatbot's work
#
# A museum has the mass of a penguin, 5,500 g, but not its flipper length. It gives `penguins` to a chatbot, and
# asks for the best guess. This reply is invented:
#
# > **A.** Least squares gives: predicted mass = −5,781 + 49.7 × flipper length.
# >
# > **B.** The residuals of this line add up to zero, and no other line predicts these masses with a lower SSE.
# >
# > **C.** Your bird's mass is within the range of the data, so the table has birds like it.
# >
# > **D.** The best guess at its flipper length is therefore (5,500 + 5,781) / 49.7 = 227 mm.
#
# Which step is wrong? Give its letter, and a better guess in millimetres.

# %% tags=["exercise"]
wrong_step = ...  # "A", "B", "C" or "D"
flipper_guess = ...

cl.exercise("01.chatbot").check(wrong_step, flipper_guess)

# %% tags=["solution"]
from_mass = smf.ols("flipper_length_mm ~ body_mass_g", data=penguins).fit()
wrong_step = "D"
flipper_guess = from_mass.params["Intercept"] + from_mass.params["body_mass_g"] * 5500

# %% [markdown] tags=["notes"]
# Every piece of arithmetic in the reply is right, which is why it convinces. Ask what the museum
# knows and what it wants to predict.

# %% tags=["claim"]
assert [round(forward.params.iloc[0]), round(forward.params.iloc[1], 1)] == [-5781, 49.7]
assert round((5500 + 5781) / 49.7) == 227 and penguins["body_mass_g"].max() > 5500
assert penguins["flipper_length_mm"].min() > 170

# %% [markdown]
# ### Exercise 8: the price of a kilometre
#
# A company has typed its staff's taxi receipts into a table. (They are simulated.) It is planning next year's
# travel, and asks you: **how many euros does each extra kilometre add to a fare** (the price of a ride)? Give a number that you trust.

# %%
rides = cl.load("taxi_rides")
rides.head(3)

# %% tags=["exercise"]
euros_per_km = ...

cl.exercise("01.taxi").check(euros_per_km)

# %% tags=["solution"]
plt.scatter(rides["distance_km"], rides["fare_eur"])
plt.gca().set(xlabel="Distance (km)", ylabel="Fare (euros)", title="One fare is far from the rest")
plt.show()

believable = rides[rides["fare_eur"] < 100]
euros_per_km = smf.ols("fare_eur ~ distance_km", data=believable).fit().params["distance_km"]

# %% [markdown] tags=["notes"]
# Do not say "plot it". Collect answers, and ask those who disagree to show each other why. Then ask
# what they would tell the company about the row that they left out.

# %% [markdown]
# ## Recap
#
# What should you guess for a 20-word review? The least-squares line says
# ${{ b0:.3f }} - {{ -b1:.4f }} \times 20 = {{ b0 + 20 * b1:.2f }}$ stars. It is "best" in one exact sense: no other
# straight line has a smaller sum of squared residuals on these 1,000 reviews.

# %% [markdown] slide="For 20 words, guess {{ b0 + 20 * b1:.2f }} stars"
# - A **linear model** predicts a target by a **linear combination** of features, plus an intercept.
# - A **residual** is observed minus predicted.
# - **Least squares** picks the coefficients with the smallest sum of squared residuals.
# - It aims at the mean, and like the mean it can be pulled by one outlier.
# - A slope **compares cases**. Say it with its units, and plot before you trust it.
# - In statsmodels: `smf.ols("target ~ feature", data=table).fit()`.

# %% [markdown] tags=["notes"]
# Go back to the guesses on the board. Then ask how far off this best guess will typically be. Nobody
# can say yet, which is the reason for lesson 02.

# %% [markdown]
# The best line is not necessarily a *good* one, and that cloud of reviews was very wide. How far off
# will our guess be?
#
# **To read next**
#
# - James, Witten, Hastie, Tibshirani and Taylor, *An Introduction to Statistical Learning, with Applications in
#   Python*, section 3.1: the same ideas, with advertising data.
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 6: why a coefficient is a comparison.
#
# **Next:** [02 · Prediction](02_prediction.ipynb). The rest of this page is optional.

# %% [markdown]
# ## Optional: every line at once
#
# Why did the slope and the intercept have to be chosen together? Go back to the ten reviews.

# %% slide="Tilt the line. What must the intercept do?"
cl.quiz("01.valley")

# %% [markdown] tags=["notes"]
# C is tempting, because it is natural to picture a line turning about its middle. Hold a pen by its
# left end and tilt it.

# %% [markdown]
# A line is just two numbers, so we can draw a map on which *each point is a line*: intercept across,
# slope up. The contours join lines with the same SSE, as the contours of an ordinary map join places
# of the same height.
#
# **Try it.** Drag the ring along the valley, then across it, and watch the line on the right. Then
# press *Reset*, and press the two "Best" buttons in turn, several times each.

# %% slide="Every point on this map is a line"
cl.figures.error_surface()

# %% [markdown] tags=["notes"]
# Give the room a moment with the axes: this is the first plot whose points are not data. Drag along
# the valley, so that the line see-saws about the middle of the cloud. Then alternate the two buttons
# and ask why the path is a staircase.

# %% [markdown]
# Along the valley, the line turns about the middle of the data and the score changes slowly. Across
# it, the whole line lifts away from the points and the score rises quickly. The valley is tilted because a
# more negative slope needs a higher intercept, which is why improving one coefficient at a time takes
# you down a long staircase.
#
# Above all, the surface is a bowl with **one** lowest point. There is no second valley,
# which is why one formula can give the answer.

# %% [markdown]
# ## Optional: where the formula comes from
#
# This part uses calculus.
#
# At the bottom of the bowl the ground is level in both directions, so both derivatives of
# $\sum (y_i - b_0 - b_1 x_i)^2$ are zero.
#
# The derivative for $b_0$ is $-2\sum e_i$. Setting it to zero and dividing by $n$ gives
# $\bar y - b_0 - b_1 \bar x = 0$, the formula for the intercept.
#
# The derivative for $b_1$ is $-2\sum x_i e_i$. Since the residuals add to zero, we may as well set
# $\sum (x_i - \bar x) e_i = 0$. Now put in $e_i = (y_i - \bar y) - b_1 (x_i - \bar x)$ and solve for $b_1$.
#
# In words: the best line leaves residuals that average zero and are uncorrelated with the feature.
# The only way to fail is for every $x_i$ to be the same, when no slope is better than another.

# %% [markdown]
# ## Optional: another colony
#
# ### Exercise 9: is the same measurement best for Gentoos?
#
# Keep the rows of `penguins` whose `species` is `"Gentoo"`, as we did for the Chinstraps. Predict `body_mass_g` from
# `bill_length_mm`, then from `bill_depth_mm`, then from `flipper_length_mm`. Give the three SSEs as a list, in that order.

# %% tags=["exercise"]
gentoo_sses = [..., ..., ...]

cl.exercise("01.best_feature").check(gentoo_sses)

# %% tags=["solution"]
measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
gentoos = penguins[penguins["species"] == "Gentoo"]
gentoo_sses = [
    (smf.ols(f"body_mass_g ~ {name}", data=gentoos).fit().resid ** 2).sum() for name in measurements
]
