# %% [markdown]
# # 03 · Reading coefficients
#
# In lesson 01, ten reviews gave one slope and 1,000 reviews gave another, about half as steep. Nobody
# made a mistake, and another sample would give a third. **If the slope changes with every sample, what
# can one sample tell you about the true one?** Could it even be zero?
#
# By the end you will be able to:
#
# - judge whether a slope is large, whatever its units;
# - say what a standard error, a p-value and a confidence interval mean, and work each one out;
# - read a whole `.summary()`;
# - tell "significant" from "important", and "not significant" from "nothing there".
#
# **Time:** about 75 minutes, with a natural break after Exercise 3. The optional parts after the recap take
# 20 more. It builds on [02 · Prediction](02_prediction.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np

import course_lib as cl

cl.use_style()

# %% [markdown]
# Here are the two samples again, each with its line. (The code only draws the picture, so you need not study it.)

# %%
reviews = cl.load("reviews")
few = cl.load("ten_reviews")


def draw_sample(rows, colour, dash, **dots):
    slope, intercept = np.polyfit(rows["word_count"], rows["rating"], 1)
    label = f"{len(rows):,} reviews: slope {slope:.3f}"
    plt.scatter(rows["word_count"], rows["rating"], color=colour, **dots)
    plt.axline((0, intercept), slope=slope, color=colour, ls=dash, label=label)
    plt.gca().set(xlabel="Review length (words)", ylabel="Rating (stars)")
    plt.legend()


# %% slide="Two samples, two slopes. What is the true one?" alt="Ten reviews marked among all 1,000. The line through the ten falls nearly twice as steeply as the line through them all."
draw_sample(reviews, "C1", "-", s=10, alpha=0.15)
draw_sample(few, "C5", "--", s=60, edgecolor="C0")
plt.title("The ten reviews give a line nearly twice as steep")
plt.show()

# %% [markdown] tags=["notes"]
# Ask whether the two samples contradict each other, and take a vote. Then ask what they would need to
# know to be sure.

# %% [markdown]
# Do the two lines contradict each other? That depends on how far each could be off, which the picture does
# not show. Every statistics package answers with the same small table, and we will read it from left to
# right. In statsmodels it is the second table of a model's `.summary()`.

# %%
import statsmodels.formula.api as smf
from scipy import stats

small_model = smf.ols("rating ~ word_count", data=few).fit()
model = smf.ols("rating ~ word_count", data=reviews).fit()

# %% slide="One small table says how far off each could be"
small_model.summary(slim=True).tables[1]  # ten reviews

# %% slide="+"
model.summary(slim=True).tables[1]  # 1,000 reviews

# %% [markdown] tags=["notes"]
# Have the room find the two slopes, then ask who could explain each other column to a friend. The lesson
# goes through them from left to right.

# %% tags=["claim"]
steep, gentle = small_model.params["word_count"], model.params["word_count"]
popular = smf.ols("rating ~ total_reviews", reviews).fit().params["total_reviews"]
assert 0.45 < gentle / steep < 0.6 and (round(gentle, 3), round(popular, 5)) == (-0.042, 0.00011)
assert reviews["word_count"].std() < 10 and reviews["total_reviews"].std() > 2000
assert 6000 * popular > reviews["rating"].std()

# %% [markdown]
# ## `coef`: how big is it?
#
# Each row is a coefficient, and the first column is its **estimate** from this sample. First suppose that the estimate
# is exact. Is it large enough to matter?

# %% slide="Which feature matters more?"
cl.quiz("03.units")

# %% [markdown] tags=["notes"]
# A is tempting. Ask what the first slope would be if we counted letters instead of words.

# %% [markdown]
# Reviews differ by a few words, but films differ by thousands of reviews. To judge a slope's size, multiply it
# by a difference that is common in the data. The predictions for 5 words and for 20 differ by
# {{ -15 * gentle:.2f }} stars, on a scale where the ratings' standard deviation is {{ reviews["rating"].std():.2f }}. That is
# a large difference.
#
# ### Exercise 1: a slope in context
#
# Fit `rating ~ total_reviews` to `reviews`. How many stars higher is the prediction for a film with 8,000
# reviews than for one with 2,000?

# %% tags=["exercise"]
star_gap = ...

cl.exercise("03.contrast").check(star_gap)

# %% tags=["solution"]
popularity_model = smf.ols("rating ~ total_reviews", data=reviews).fit()
star_gap = popularity_model.params["total_reviews"] * (8000 - 2000)

# %% [markdown]
# If you do not know which difference is common, use the standard deviation. To **standardise** a column,
# subtract its mean and divide by its standard deviation. Do that to both feature and target, and the
# slope no longer has units.

# %% slide="Standardised slopes share one scale"
numbers = reviews[["rating", "word_count", "total_reviews"]]
standard = (numbers - numbers.mean()) / numbers.std()

for feature in ["word_count", "total_reviews"]:
    slope = smf.ols(f"rating ~ {feature}", data=standard).fit().params[feature]
    r = reviews["rating"].corr(reviews[feature])
    print(f"{feature}: standardised slope {slope:.3f}, correlation {r:.3f}")

# %% [markdown] tags=["notes"]
# The tiny slope wins. Have someone say the first line aloud, in standard deviations. Warn that the match
# with the correlation holds for one feature only.

# %% tags=["claim"]
tie = numbers.corr()["rating"]
assert tie["total_reviews"] > -tie["word_count"] > 0 and np.isclose(slope, tie["total_reviews"])

# %% [markdown]
# Reviews that are one standard deviation longer are rated {{ -tie["word_count"]:.2f }} standard deviations lower, on average. The
# feature with the tiny slope turns out to be the more closely tied to the rating. With one feature, the
# standardised slope is simply the correlation; with several, as in lesson 05, it is not.
#
# Subtracting without dividing is called **centring**, and it gives the intercept a meaning. Ours describes a
# review of no words. Move zero to the mean length, and it describes a typical one.

# %% slide="Centring gives the intercept a meaning"
words = reviews["word_count"]
centred = reviews.assign(extra_words=words - words.mean())
smf.ols("rating ~ extra_words", data=centred).fit().params.round(4)

# %% [markdown] tags=["notes"]
# Ask where they have seen this intercept before: it is the baseline, the mean rating. Ask what has
# happened to the predictions. Nothing has.

# %% tags=["claim"]
moved = smf.ols("rating ~ extra_words", data=centred).fit()
assert np.allclose(moved.params, [reviews["rating"].mean(), gentle])
assert np.allclose(moved.fittedvalues, model.fittedvalues)

# %% [markdown]
# The intercept is now the mean rating, because the line passes through the point of means. The slope and
# every prediction are unchanged: we have only relabelled the axis.

# %% [markdown]
# ## `std err`: how much would it change?
#
# Our reviews are a **sample**. What we want to know about is the **population**: all the reviews that
# could have been written. The population has a line of its own, which we write in Greek letters.

# %% [markdown] slide="The line that we want, and the line that we have"
# $$\begin{aligned} \text{population:}\quad y &= \beta_0 + \beta_1 x + \varepsilon \\ \text{sample:}\quad y &= b_0 + b_1 x + e \end{aligned}$$
#
# - The true slope $\beta_1$ is fixed, but unknown. Our estimate $b_1$ changes with the sample.
# - An **error** $\varepsilon$ is the distance from the true line. We see only residuals, $e$.

# %% [markdown] tags=["notes"]
# Ask which of these symbols we could print. Only x, y and the Latin letters on the right.

# %% [markdown]
# In real life you get one sample and never learn $\beta_1$. In a simulation we know it, and can draw as
# many samples as we like. The figures below use a world in which this equation is exact, with independent
# errors. (*Independent* means that one review's error tells you nothing about another's.) The errors follow the
# bell-shaped **normal** distribution, and have the same spread at every length.

# %% slide="What does four times the data buy?"
cl.quiz("03.more_data")

# %% [markdown] tags=["notes"]
# A is tempting. Ask anyone who picks C whether they mean the spread of ratings or of slopes;
# that is the distinction to draw on the next slide.

# %% [markdown]
# **Try it.** Press *Start again*, then *Draw one more* a dozen times, and watch the fitted line jump. Slide
# on to 1,000 samples. Then compare the slopes' standard deviation for samples of 100 and of 400.

# %% slide="Sample after sample, the slopes pile up"
cl.figures.slopes_pile_up()

# %% [markdown] tags=["notes"]
# Start again and draw singly until a slope comes out positive. Fill the pile, and ask where our
# {{ steep:.3f }} would lie in it. Then raise the sample size: the cloud stays as wide while the pile narrows.

# %% tags=["claim"]
from course_lib.data.population import TRUE_SLOPE

pile = cl.figures.slopes_pile_up()
spreads = {}
for size in (10, 100, 400, 1000):
    pile.set(n=size)
    spreads[size] = pile.readout["spread"]
assert 1.85 < spreads[100] / spreads[400] < 2.15 and abs(steep - TRUE_SLOPE) < spreads[10]
assert abs(model.bse["word_count"] / spreads[1000] - 1) < 0.05
assert few["word_count"].std() > 1.2 * reviews["word_count"].std()
assert spreads[10] > small_model.bse["word_count"] > abs(steep) / 3
thirty = smf.ols("rating ~ word_count", reviews.head(30)).fit()
assert model.bse["word_count"] < thirty.bse["word_count"] < small_model.bse["word_count"]

# %% [markdown]
# The pile of slopes is called the slope's **sampling distribution**. It is centred on the truth at every sample size, so
# small samples are not wrong on average. They just vary more. With ten reviews the slopes have a standard
# deviation of {{ spreads[10]:.3f }}, and some are even positive. That solves lesson 01's puzzle: {{ steep:.3f }} is a perfectly
# ordinary slope for ten reviews to give.
#
# The standard deviation of the sampling distribution is the slope's **standard error**. Four times the data halves it, from
# {{ spreads[100]:.4f }} at 100 reviews to {{ spreads[400]:.4f }} at 400. Do not confuse it with the standard deviation of the ratings,
# which describes how *reviews* differ and does not shrink as you collect more.
#
# You can estimate the standard error from a single sample. You need two things. One is the spread of the feature. The other is the
# **noise**, the scatter of the points around the line. We measure it by $s$, the residual standard error of lesson 02.

# %% [markdown] slide="One sample can estimate the standard error"
# $$\text{SE}(b_1) = \frac{s}{\sqrt{\sum (x_i - \bar x)^2}} \approx \frac{\text{noise}}{\text{spread of } x \times \sqrt n}$$

# %% slide="+"
x = few["word_count"]
s = np.sqrt(small_model.scale)
small_se = s / np.sqrt(((x - x.mean()) ** 2).sum())
print(f"Standard error from the ten reviews: {small_se:.3f}")

# %% [markdown] tags=["notes"]
# Ask for three ways to get a more precise slope. Spreading out the feature is the easiest to miss:
# hold a ruler with your hands together, then apart.

# %% tags=["claim"]
assert np.isclose(small_se, small_model.bse["word_count"])

# %% [markdown]
# That is the `std err` in the ten reviews' table, which the model keeps in `.bse`. A slope is precise when there is little noise, when there are
# many cases, and when the feature is widely spread, as a board is steadier on supports that are far apart.
# Our ten cover an unusually wide range of lengths, so they do better than most samples of ten. For the 1,000
# reviews the formula gives {{ model.bse["word_count"]:.4f }}, and the simulation gave {{ spreads[1000]:.4f }}.
#
# ### Exercise 2: a standard error
#
# Fit `rating ~ word_count` to the first 30 rows, `reviews.head(30)`. Use the formula that has the $\sum$ to find
# the standard error of its slope.

# %% tags=["exercise"]
se_30 = ...

cl.exercise("03.std_error").check(se_30)

# %% tags=["solution"]
first_30 = reviews.head(30)
fit_30 = smf.ols("rating ~ word_count", data=first_30).fit()
words_30 = first_30["word_count"]
se_30 = np.sqrt(fit_30.scale) / np.sqrt(((words_30 - words_30.mean()) ** 2).sum())

# %% [markdown]
# ## `t` and `P>|t|`: could it be zero?
#
# A *sceptic*, someone who doubts our result, says that length is not related to rating: $\beta_1 = 0$, and our slope is an accident of
# sampling. That claim is the **null hypothesis**. To test it, count how many standard errors the estimate
# lies from zero.

# %% [markdown] slide="t counts standard errors from zero"
# The estimate divided by its standard error is called **t**. For the ten reviews,
#
# $$t = \frac{b_1}{\text{SE}(b_1)} = \frac{ {{ steep:.4f }} }{ {{ small_se:.4f }} } = {{ steep / small_se:.2f }}$$
#
# The next column turns t into a **p-value**, the most quoted and most misread number in statistics.

# %% [markdown] tags=["notes"]
# Ask for the units of t: there are none. Ask what a sceptic who says "the true slope is zero" would expect t to be.

# %% slide="What does p = 0.03 mean?"
cl.quiz("03.p_meaning")

# %% [markdown] tags=["notes"]
# A is tempting, and often reaches print. Compare the chance that a cat has four legs with
# the chance that a four-legged animal is a cat.

# %% [markdown]
# Suppose that the sceptic is right. We keep our ten lengths, invent ratings that are not related to them,
# and work out t. Then we do it again, 10,000 times.
#
# **Try it.** Drag our t towards zero, and watch the shaded **tails**, the two ends of the curve, grow. Find the t at which they hold 5% of
# the samples.

# %% slide="How often does chance alone go this far?"
cl.figures.tails_of_t()

# %% [markdown] tags=["notes"]
# Ask why the right tail is shaded when our slope is negative. Have the room guess where p reaches 0.05.
# The familiar answer is 1.96; with ten reviews it is {{ stats.t.ppf(0.975, 8):.2f }}.

# %% [markdown]
# The p-value is the share of the sceptic's samples whose t is at least as far from zero as ours. Both tails
# count, since a steep *rise* would have impressed us just as much.
#
# There is no need to simulate. With independent, normal errors of equal spread, these values follow a known curve, the **t distribution**. It is like the
# normal curve, but large values are more common, since the standard error is itself only an
# estimate. How much more depends on the **degrees of freedom**: $n$ minus the two fitted coefficients. In scipy,
# `stats.t.sf` gives the share of the curve above a value, which is one tail.

# %%
small_slope = small_model.params["word_count"]
small_p = 2 * stats.t.sf(abs(small_slope / small_se), df=10 - 2)
print(f"By hand: {small_p:.4f}   statsmodels: {small_model.pvalues['word_count']:.4f}")

# %% tags=["claim"]
assert np.isclose(small_p, small_model.pvalues["word_count"]) and round(small_p, 2) == 0.03
tens = [reviews.iloc[start : start + 10] for start in range(0, 1000, 10)]
ten_fits = [stats.linregress(ten["word_count"], ten["rating"]) for ten in tens]
assert sum(fit.pvalue < 0.05 for fit in ten_fits) < 35

# %% [markdown]
# So if those assumptions hold, either there is a slope, or our sample is an unusual one, of a kind that makes up about {{ small_p:.0% }} of samples. By custom,
# a result with $p < 0.05$ is called **statistically significant**. Nothing special occurs at 0.05: p-values of
# 0.04 and 0.06 are much the same evidence. And no p-value is zero: the table's `0.000` is only rounding, and
# a report would say "$p < 0.001$". Python prints a tiny number as `3e-8`, which means $3 \times 10^{-8}$.
#
# ### Exercise 3: check a report
#
# An imaginary study of 12 students fits a line to predict exam marks (points) from hours of sleep. It reports a slope of
# 3.1 marks per hour of sleep, with a standard error of 1.5. What is the p-value?

# %% tags=["exercise"]
sleep_p = ...

cl.exercise("03.p_value").check(sleep_p)

# %% tags=["solution"]
sleep_t = 3.1 / 1.5
sleep_p = 2 * stats.t.sf(abs(sleep_t), df=12 - 2)

# %% [markdown]
# ## `[0.025 0.975]`: what else could it be?
#
# Zero is only one candidate for the true slope. The last two columns give all the slopes that fit the data
# reasonably well. They are the ends of the 95% **confidence interval**.

# %% [markdown] slide="An interval: the estimate, plus or minus a margin"
# $$b_1 \pm t^* \times \text{SE}(b_1)$$
#
# The multiplier $t^*$ leaves 2.5% of the t distribution in each tail, so 97.5% lies below it. `stats.t.ppf`
# turns that share into a value of t.

# %% slide="+"
multiplier = stats.t.ppf(0.975, df=10 - 2)
reach = multiplier * small_se
low, high = small_slope - reach, small_slope + reach
print(f"Multiplier {multiplier:.2f}: from {low:.3f} to {high:.3f}")

# %% [markdown] tags=["notes"]
# Ask why 0.975 and not 0.95. Then ask whether the slope from 1,000 reviews, {{ gentle:.3f }}, is inside, and
# recall the opening vote.

# %% [markdown]
# Those are the ends in the ten reviews' table. `small_model.conf_int().loc["word_count"]` returns them: `.loc` picks a row
# by its name. For a 99% interval, write `.conf_int(alpha=0.01)`.
#
# In large samples the
# multiplier settles at 1.96, which gives the rule "plus or minus two standard errors". In small samples that rule makes
# the interval too narrow. But what is it that happens 95% of the time?

# %% slide="Whose intervals miss more often?"
cl.quiz("03.coverage")

# %% [markdown] tags=["notes"]
# B is tempting. Ask what the 95 would mean if it were right.

# %% [markdown]
# **Try it.** Each vertical line is the interval from one sample. Change the sample size, then the noise, then
# the *level*, which so far has been 95%. Which of them change the width, and which change how many intervals miss the true slope?

# %% slide="95% describes the method, not one interval"
cl.figures.hundred_intervals()

# %% [markdown] tags=["notes"]
# Press Next a few times: the count wanders round 95. Point at a miss, and ask whether that team could know.
# Then raise the level to 99, and ask what it cost.

# %% tags=["claim"]
hundred = cl.figures.hundred_intervals()
opening = hundred.readout
for change in ({"n": 400}, {"noise": 0.2}):
    hundred.set(**change)
    assert abs(hundred.readout["coverage"] - 0.95) < 0.02
    assert hundred.readout["width"] < opening["width"]
assert small_slope - reach < gentle < small_slope + reach < 0

# %% [markdown]
# The share of intervals that catch the truth is called their **coverage**. More data or less noise makes the
# intervals narrower, but coverage stays near 95%. Of the three, only the level changes it, and a higher level needs a
# wider interval. (False assumptions can change it too.)
#
# So the 95% describes the method. The true slope is fixed while the intervals change from sample to sample, and yours has
# either caught it or not. Nor does the interval hold 95% of *reviews*: it is about the slope alone.
#
# The interval and the p-value are two views of one calculation. **The 95% interval leaves out zero exactly when
# $p < 0.05$**, since both ask whether the estimate is more than $t^*$ standard errors from zero.

# %% [markdown]
# ### Exercise 4: the sleep study's interval
#
# The study had 12 students, a slope of 3.1 and a standard error of 1.5. Give its 95% confidence interval as
# `[low, high]`. From your p-value, you can already say whether it will include zero.

# %% tags=["exercise"]
sleep_interval = [..., ...]

cl.exercise("03.interval").check(sleep_interval)

# %% tags=["solution"]
sleep_margin = stats.t.ppf(0.975, df=12 - 2) * 1.5
sleep_interval = [3.1 - sleep_margin, 3.1 + sleep_margin]

# %% [markdown]
# ## Does it matter?
#
# We have read every column. Many people look only at the p-value, and this section shows what they lose.

# %% slide="A trivial slope, and a million reviews"
cl.quiz("03.million")

# %% [markdown] tags=["notes"]
# Write t = slope / SE on the board, and ask which part knows about n.

# %% [markdown]
# **Try it.** Go back to 1,000 reviews, then let the sample grow. Watch the p-value, and the line on the left.
# Then set the true slope to zero and do it again.

# %% slide="Significant is not the same as important"
cl.figures.tiny_effect()

# %% [markdown] tags=["notes"]
# Step up from 1,000, and have the room call out when it turns significant. Ask what changed about the
# reviewers at that moment. Then show that a true zero is not made significant by size.

# %% tags=["claim"]
tiny = cl.figures.tiny_effect()
path = {}
for size in (1000, 30_000, 100_000, 1_000_000):
    tiny.set(n=size)
    path[size] = tiny.readout
assert path[1000]["p"] > path[30_000]["p"] > 0.05 > path[100_000]["p"] > 1e9 * path[1_000_000]["p"]
assert tiny.values["truth"] == -0.001 and round(path[1_000_000]["slope"], 3) == -0.001

# %% [markdown]
# The true slope is a hundredth of a star for ten words throughout, which no reader would notice. Yet by 100,000 reviews the
# slope is significant, and at a million the p-value has {{ int(-np.log10(path[1_000_000]["p"])) }} zeros after the point. "Significant" means
# only *detectable*. (If the true slope is zero, 5% of samples still give a significant result, at any sample size. That is a **false alarm**.)
#
# The opposite mistake is to read "not significant" as "no relationship". At 1,000 reviews this slope was not significant, but it was there. The
# interval protects you from both mistakes. Read its two ends, and ask whether each would matter.

# %% [markdown] slide="Read both ends of the interval"
# | The interval holds | Say |
# | --- | --- |
# | only slopes that matter, all of one sign | there is a relationship, and it matters |
# | only slopes too small to matter | any relationship is negligible, significant or not |
# | both kinds | we do not know yet whether it matters |

# %% [markdown] tags=["notes"]
# Ask which row fits our 1,000 reviews, the million, and the ten: first, second and third. What counts as
# mattering comes from the subject, never from the table.

# %% [markdown]
# ### Exercise 5: four studies
#
# Four imaginary studies relate exam marks to weekly hours spent on a study app, each for a different app. A
# school thinks that a slope matters if it is at least **0.5 marks an hour**, up or down. All four samples are large.
#
# | Study | Slope (marks an hour) | Standard error | p-value |
# | --- | --- | --- | --- |
# | A | 0.10 | 0.45 | 0.82 |
# | B | 0.20 | 0.05 | < 0.001 |
# | C | 0.40 | 0.15 | 0.008 |
# | D | 1.30 | 0.30 | < 0.001 |
#
# Which one study gives good evidence that its app's slope is too small to matter? Give its letter in quotes, and the upper
# end of its 95% interval.

# %% tags=["exercise"]
study = ...  # "A", "B", "C" or "D"
upper_end = ...

cl.exercise("03.four_studies").check(study, upper_end)

# %% tags=["solution"]
upper_end = 0.20 + 1.96 * 0.05
study = "B"

# %% [markdown]
# ## The whole summary
#
# So far we have printed one table of three. Here is all of `model.summary()`, for the 1,000 reviews. (The loop only hides its
# date and time. In your own work, `print(model.summary())` is enough.)

# %%
summary = model.summary()
for line in summary.tables[0][3:5]:
    line[1].data = ""
print(summary)

# %% tags=["slide-only"] slide="Above the coefficients: what was fitted, and how well"
print(summary.tables[0])

# %% [markdown] tags=["notes"]
# Ask for the number of rows, and why Df Residuals is two fewer. Then have someone square the slope's t,
# {{ model.tvalues["word_count"]:.2f }}, and find the result in this table.

# %% tags=["claim"]
assert np.isclose(model.fvalue, model.tvalues["word_count"] ** 2)
assert np.isclose(model.f_pvalue, model.pvalues["word_count"], atol=0)
assert not any(map(str.isdigit, "".join(str(line[1].data) for line in summary.tables[0][3:5])))
assert stats.jarque_bera(model.resid).pvalue > 0.5 and stats.normaltest(model.resid).pvalue > 0.5

# %% [markdown]
# **The top table** says what was fitted, and how well.
#
# | Entry | What it tells you |
# | --- | --- |
# | `Dep. Variable`, `Model`, `Method` | The target is `rating`. OLS is *ordinary least squares* |
# | `No. Observations` | {{ model.nobs:,.0f }} rows were used. **Always check this:** rows with a missing value are dropped without a warning |
# | `Df Residuals`, `Df Model` | The degrees of freedom for t, and the number of slopes |
# | `Covariance Type` | `nonrobust`: the standard errors assume equal spread, as our formula did |
# | `R-squared` | Length accounts for {{ model.rsquared:.0% }} of the variance in these ratings. The `Adj.` version subtracts a little for each feature |
# | `F-statistic`, `Prob (F-statistic)` | A test that *all* slopes are zero. With one feature, F is t squared, and has the same p-value |
# | `Log-Likelihood`, `AIC`, `BIC` | Scores for comparing models of the same target and rows. Alone, they mean nothing |
#
# **The middle table** is the one that you know. **The bottom table** holds quick checks, which an
# optional part after the recap explains. Note that $s$ is not printed anywhere: use `np.sqrt(model.scale)`.

# %% [markdown]
# ## Real data: poverty and violent crime
#
# Here are the 50 US states and the District of Columbia in 2009, from the Statistical Abstract of the United
# States. Do poorer states have more violent crime?

# %%
states = cl.load("statecrime")

# %% slide="Real data: poverty and violent crime" alt="Violent crime against poverty for 50 states and the District of Columbia. A loose cloud rises gently, and the District lies far above it."
plt.scatter(states["poverty_pct"], states["violent_crime_rate"])
plt.title("Crime rises loosely with poverty, and one place stands apart")
plt.gca().set(xlabel="People in poverty (%)", ylabel="Violent crimes per 100,000")
plt.show()

# %% [markdown] tags=["notes"]
# Ask whether the slope will be significant, and what the point at the top is. It is the District of
# Columbia, a city among states.

# %% [markdown]
# The summary is for reading. To compute with, `cl.coefficients` gives the same six columns as a pandas
# table, with t under `statistic`. We pick out the slope's row.

# %% slide="Say the row as a sentence"
crime_model = smf.ols("violent_crime_rate ~ poverty_pct", data=states).fit()
cl.coefficients(crime_model).loc["poverty_pct"].round(3)

# %% [markdown] tags=["notes"]
# Give pairs two minutes to write one sentence with units and an interval. Listen for "causes", and for
# "per cent" where they mean percentage points.

# %% tags=["claim"]
row = cl.coefficients(crime_model).loc["poverty_pct"]
assert states.loc[states["violent_crime_rate"].idxmax(), "state"] == "District of Columbia"
assert row["p_value"] < 0.01 and row["conf_high"] > 6 * row["conf_low"] > 0
assert states["poverty_pct"].min() > 8 and len(states) == 51
assert smf.ols("murder_rate ~ urban_pct", states).fit().pvalues["urban_pct"] < 0.05
urban_ends = smf.ols("murder_rate ~ urban_pct", states.drop(index=8)).fit().conf_int().iloc[1]
assert states.loc[8, "state"] == "District of Columbia"
assert urban_ends[0] < 0 and round(10 * urban_ends[1], 1) == 0.5

# %% [markdown]
# *States with one percentage point more poverty had, on average, {{ row["estimate"]:.0f }} more violent crimes per 100,000
# people (95% interval {{ row["conf_low"]:.0f }} to {{ row["conf_high"]:.0f }}).* That sentence has a size, its units and its uncertainty.
# We skipped the intercept, since no state is near zero poverty.
#
# But this interval assumes that the errors have equal spread. The point at the top of the plot, the District
# of Columbia, is a city among states, and has a far larger residual than any of them. **Robust standard
# errors**, which [lesson 09](09_assumptions.ipynb) explains, do not assume equal spread.

# %% slide="The interval depends on its assumptions"
crime_formula = smf.ols("violent_crime_rate ~ poverty_pct", data=states)
robust_model = crime_formula.fit(cov_type="HC3", use_t=True)
low, high = robust_model.conf_int().loc["poverty_pct"]
print(f"With robust standard errors: {low:.1f} to {high:.1f}")

# %% [markdown] tags=["notes"]
# The estimate has not moved, but the interval now includes zero. Ask who would change their sentence.
# Leave the method for lesson 09: the point is that a table cannot check its own assumptions.

# %% tags=["claim"]
assert (round(low, 1), round(high, 1)) == (-0.9, 49.4)
assert crime_model.resid[8] > 2 * crime_model.resid.drop(8).abs().max()

# %% [markdown]
# This interval includes zero. So the data suggest that crime rises with poverty, but the true rise could be steep,
# or there could be none. The plot warned us of that, and the slope's row did not. There are two more things that the row cannot tell you.
#
# - **Cause.** Poorer states differ in many other ways. And these are states: nothing here says which *people*
#   commit crimes.
# - **The population.** We have every state, so what would another sample be? The interval treats each state's
#   error as a random draw that could have been different. That is a choice of model, not a fact.

# %% [markdown]
# ## Three readers need your help
#
# ### Exercise 6: find the faults
#
# An imaginary survey asks 40,000 workers how satisfied they are with life, from 0 to 10, and how many minutes
# they travel to work. The slope is −0.0020 points a minute, with a standard error of 0.0004 and a 95% interval from
# −0.0028 to −0.0012. A student asks a chatbot to explain this, and is told:
#
# > **A.** Workers who travel 30 minutes longer score 0.06 points lower, on average.
# >
# > **B.** If the true slope were zero, a t this far from zero would be very rare.
# >
# > **C.** The p-value is tiny, so travel time is strongly related to satisfaction.
# >
# > **D.** A 99% interval would also leave out zero.
# >
# > **E.** For 95% of workers, a minute more goes with 0.0012 to 0.0028 points less.
#
# Two of these sentences are wrong. Give their letters, each in its own quotes.

# %% tags=["exercise"]
wrong_sentences = [..., ...]

cl.exercise("03.chatbot").check(wrong_sentences)

# %% tags=["solution"]
wrong_sentences = {"C", "E"}

# %% [markdown]
# ### Exercise 7: say it
#
# A newspaper reports the sleep study of Exercises 3 and 4, in which 12 students said how long they slept. Its
# headline is "Sleep makes no difference to exam marks, scientists find". Write three or four sentences to
# the editor. What did the study find, and what can it not tell us?

# %% tags=["exercise"]
cl.writing("03.headline").save("""
...
""")

# %% [markdown] tags=["notes"]
# Give four minutes. Listen for the opposite mistake, "sleep raises marks by 3.1", and for "there is a
# 7% chance that sleep does nothing".

# %% [markdown]
# ### Exercise 8: a farmer's question
#
# In a simulated trial, each small field of wheat was given a random amount of fertiliser. `fertiliser_kg` is in kilograms
# a hectare, and `wheat_tonnes` is the harvest in tonnes a hectare. A farmer can afford **50 kg** more a
# hectare. That is worth its price only if it adds at least **0.4 tonnes** to the average harvest.
#
# Is it worth its price? Answer `"yes"`, `"no"` or `"cannot tell"`. Also say which gains from 50 kg fit these data, at the usual
# 95% level: give only the smallest, in tonnes.

# %% tags=["exercise"]
wheat = cl.load("wheat_trial")

advice = ...  # "yes", "no" or "cannot tell"
low_gain = ...

cl.exercise("03.farmer").check(advice, low_gain)

# %% tags=["solution"]
wheat = cl.load("wheat_trial")
wheat_model = smf.ols("wheat_tonnes ~ fertiliser_kg", data=wheat).fit()
gain = 50 * wheat_model.conf_int().loc["fertiliser_kg"]  # 0.4 lies between its ends
advice = "cannot tell"
low_gain = gain.iloc[0]

# %% [markdown] tags=["notes"]
# The p-value is tiny and the estimate is above 0.4, so expect "yes". Ask which value the p-value tests,
# and whether the farmer asked about that one. The simulation's true gain is 0.35 tonnes.

# %% tags=["claim"]
for each in (small_model, model):
    assert each.conf_int().iloc[1, 0] < TRUE_SLOPE < each.conf_int().iloc[1, 1]
assert 0.4 < model.resid.abs().mean() < 0.5

# %% [markdown]
# ## Recap
#
# One sample cannot give you the true slope, but it can tell you how far off it is likely to be. The ten reviews
# said "between {{ small_slope - reach:.3f }} and {{ small_slope + reach:.3f }}". The 1,000 said "between {{ model.conf_int().iloc[1, 0]:.3f }} and {{ model.conf_int().iloc[1, 1]:.3f }}". They never
# disagreed; one was just much less precise. The population's slope is {{ TRUE_SLOPE:.4f }}, and both intervals caught it.

# %% [markdown] slide="Both intervals caught the true slope, {{ TRUE_SLOPE:.4f }}"
# - Judge an **estimate** in its units, over a difference that is common in the data.
# - The **standard error** is how much it varies between samples. Four times the data halves it.
# - The **p-value** is how often a t this far out would arise if the true slope were zero, not the chance that it is.
# - A 95% **confidence interval** comes from a method that catches the truth in 95% of samples.
# - Significant means detectable, not important. Report the estimate with its interval.

# %% [markdown] tags=["notes"]
# Return to the opening vote. Then ask whether a narrow interval for the slope means a narrow range for the
# next review's rating. Lesson 04 separates the two.

# %% [markdown]
# **To read next**
#
# - Greenland and others (2016), "Statistical tests, P values, confidence intervals, and power: a guide to
#   misinterpretations", *European Journal of Epidemiology*. It corrects common misreadings one by one.
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapter 4, on standard errors and the problems of significance.
#
# We now know the slope quite precisely, and yet in lesson 02 our predictions were wrong by almost half a star on
# average. What range should go with a *prediction*?
#
# **Next:** [04 · Intervals](04_intervals.ipynb)

# %% [markdown]
# ## Optional: the bottom of the summary
#
# The third table of `.summary()` describes the residuals and the features.

# %% slide="Optional: quick checks, below the coefficients"
print(summary.tables[2])

# %% [markdown] tags=["notes"]
# Nothing here looks for a bend or for uneven spread, which matter more than normality. Ask what they
# would use for those: the residual plot.

# %% [markdown]
# | Entry | What it tells you | Here |
# | --- | --- | --- |
# | `Skew` | Whether the residuals have a longer tail on one side. A normal distribution has 0 | Close to 0 |
# | `Kurtosis` | How common very large residuals are. A normal distribution has 3 | Close to 3 |
# | `Omnibus`, `Jarque-Bera`, and their `Prob` | Two tests, built from skew and kurtosis, of the null hypothesis that the errors are normal | No evidence against it |
# | `Durbin-Watson` | Whether each residual resembles the one in the row before. About 2 means no, and near 0 means very much. It is useful only if the rows have an order, such as time | Close to 2 |
# | `Cond. No.` | The *condition number*. It is large when features nearly repeat each other, and also when a feature merely has large values | No warning is printed |
#
# The two tests are p-values like any other. In a large sample they detect departures too small to matter, and in
# a small one they miss large departures. Nothing in this table looks for a bend or for uneven spread, so it cannot replace
# a residual plot. Note `[1]` is printed under every such summary: it reminds you that the standard errors
# assume independent errors of equal spread.

# %% tags=["claim"]
assert abs(stats.skew(model.resid)) < 0.1 and abs(stats.kurtosis(model.resid)) < 0.1
assert abs((model.resid.diff() ** 2).sum() / model.ssr - 2) < 0.1 and "[2]" not in str(summary)

# %% [markdown]
# ## Optional: more about p-values
#
# In statsmodels you set an interval's level through `alpha`, the share of intervals that may miss. Make `alpha`
# equal to the ten reviews' p-value, and their interval just touches zero.

# %% slide="The interval reaches zero when alpha reaches p"
for alpha in [0.05, small_p, 0.01]:
    low, high = small_model.conf_int(alpha=alpha).loc["word_count"]
    print(f"{1 - alpha:.2%} interval: {low:.3f} to {high:z.3f}")

# %% [markdown] tags=["notes"]
# The middle line uses the p-value, {{ small_p:.4f }}. Ask which they would rather be told, the p-value or the
# interval, and which of the two gives the size of the slope.

# %% [markdown]
# ### Exercise 9: how often is the sceptic right?
#
# Researchers test 1,000 unlikely ideas, one study each. For 900 of them the true slope is zero. The other 100
# slopes are real, and 70 of those reach $p < 0.05$. Of *all* the results with $p < 0.05$, what share do you
# expect to come from a true slope of zero? Give a number between 0 and 1.

# %% tags=["exercise"]
false_alarm_share = ...

cl.exercise("03.false_alarms").check(false_alarm_share)

# %% tags=["solution"]
false_alarms = 0.05 * 900
false_alarm_share = false_alarms / (false_alarms + 70)

# %% [markdown]
# ## Optional: more practice
#
# ### Exercise 10: stars per standard deviation
#
# In `reviews`, standardise `length_minutes`, but leave `rating` in stars, and fit `rating` on the new column. Give
# `[intercept, slope]`. Can you say what the intercept will be before you run it?

# %% tags=["exercise"]
standard_line = [..., ...]

cl.exercise("03.standardise").check(standard_line)

# %% tags=["solution"]
minutes = reviews["length_minutes"]
films = reviews.assign(standard_length=(minutes - minutes.mean()) / minutes.std())
standard_line = smf.ols("rating ~ standard_length", data=films).fit().params

# %% [markdown]
# ### Exercise 11: does a finding rest on one row?
#
# In `states`, `murder_rate` is murders per 100,000 people, and `urban_pct` is the percentage who live in cities. With all 51
# rows, `murder_rate ~ urban_pct` has a significant slope by the usual formula. Refit it without the row whose `state` is
# `"District of Columbia"`. How much higher is the murder rate in states that are **ten** percentage
# points more urban? Give the 95% interval as `[low, high]`.

# %% tags=["exercise"] slide="Your turn: murder_rate ~ urban_pct, per ten points, without DC"
urban_interval = [..., ...]

cl.exercise("03.urban").check(urban_interval)

# %% tags=["solution"]
fifty = states[states["state"] != "District of Columbia"]
urban_model = smf.ols("murder_rate ~ urban_pct", data=fifty).fit()
urban_interval = 10 * urban_model.conf_int().loc["urban_pct"]

# %% [markdown] tags=["notes"]
# The row is named "District of Columbia", and the slope is significant with it. Ask what an honest report
# would do: give both fits, rather than pick the one with the better p-value.
