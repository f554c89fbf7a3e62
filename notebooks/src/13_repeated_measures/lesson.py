# %% [markdown]
# # 13 · Repeated measures
#
# You test 24 people, 40 times each. Each test is called a *trial*. Your table has 960 rows. **Is your sample size 960, or 24?**
#
# Two rows from one person are more alike than two rows from different people, so their errors are not
# independent. If you ignore that, you can discover an effect that does not exist, or miss one that does. We say
# "people", but all of this holds for pupils in classes, cells from one animal, or years of one firm.
#
# By the end you will be able to:
#
# - tell a comparison within people from one between people, and get an honest standard error for each;
# - fit and read a mixed model, and say when it needs a random slope;
# - test a prediction on new people;
# - explain why two unrelated time series often seem related.
#
# **Time:** about 75 minutes, with a good place for a break after Exercise 2. The optional parts take 40 more. It builds on
# lessons [07](07_curves_and_interactions.ipynb) to [09](09_assumptions.ipynb) and [12](12_causes.ipynb).

# %% [markdown] tags=["slide-only"] slide="24 people, 40 trials each. Is n 960, or 24?"
# - Which rows are alike?
# - Does your question compare a person **with themselves**, or **with other people**?

# %% [markdown] tags=["notes"]
# Take a vote. Then ask who expects several rows a person, animal or class in their own thesis. Collect two
# such designs, and return to them at the recap.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## Real data: two drugs, ten patients
#
# These data appear in the paper of 1908 that introduced the t test. Ten patients each tried two sleeping drugs.
# The target is the hours of sleep gained, compared with no drug. The table is in **long form**: one row for each
# measurement, and a column that says whose it is. `pivot` turns it to **wide form**, with one row for each patient.

# %% slide="Each patient tried both drugs" alt="Ten lines, each joining one patient's gain in sleep on drug A and on drug B. The patients differ widely, but nine lines rise and one is flat."
sleep = cl.load("extra_sleep")
wide = sleep.pivot(index="patient", columns="drug", values="extra_hours")

plt.plot(["Drug A", "Drug B"], wide.T, "o-", color="C0", linewidth=1.2)
plt.gca().set(ylabel="Sleep gained (hours)", title="Patients differ, but nobody gains less on B")
plt.show()

# %% [markdown] tags=["notes"]
# Ask the room to imagine the dots without the lines. Would they be sure that B is better? And with the lines?

# %% slide="What if we forget who is who?"
cl.quiz("13.forgotten_pairs")

# %% [markdown] tags=["notes"]
# After lesson 09 most will say "too small". Do not correct them: the next slide does.

# %% [markdown]
# We fit it both ways. The second model takes each patient's difference, B minus A, and estimates the mean of those ten
# numbers. The formula `~ 1` has only an intercept.

# %%
import statsmodels.formula.api as smf

# %% slide="Compare each patient with themselves"
wide["gain"] = wide["B"] - wide["A"]
unpaired = cl.coefficients(smf.ols("extra_hours ~ drug", data=sleep).fit()).iloc[1]
paired = cl.coefficients(smf.ols("gain ~ 1", data=wide).fit()).iloc[0]

shown = ["estimate", "std_error", "conf_low", "conf_high"]
pd.DataFrame({"20 separate rows": unpaired, "10 differences": paired}).T[shown].round(2)

# %% [markdown] tags=["notes"]
# Same estimate, less than half the standard error. Ask where the patients' own levels went. Adding C(patient)
# to the first formula gives exactly the second row.

# %% tags=["claim"]
assert (wide["gain"] > 0).sum() == 9 and (wide["gain"] == 0).sum() == 1
assert unpaired["std_error"] > 2 * paired["std_error"]
assert unpaired["conf_low"] < 0 < paired["conf_low"]

# %% [markdown]
# The estimate is the same, but pairing more than halves the standard error, and the interval now excludes zero.
# Some patients gain much sleep on either drug. The first model counts that as noise. In a difference, it cancels.
# The second model is the **paired t test**.
#
# The drug is a **within-person** feature: it changes from row to row of one person. A **between-person** feature, such as
# year of birth, is the same in all of a person's rows. There, nothing cancels.
#
# ## More rows, or more people?
#
# Suppose that we want the mean reaction time of a population. Each row differs from it for two reasons: this
# person is quick or slow, and this trial was lucky or unlucky. The share of the variance that lies between people is the
# **intraclass correlation**, or ICC. It is also the correlation between two rows of one person.

# %% slide="How would you spend the effort?"
cl.quiz("13.more_of_what")

# %% [markdown] tags=["notes"]
# Ask for the extreme: one person, a million trials. What would you then know, and about whom?

# %% [markdown]
# **Try it.** Raise *Rows a person* to 100, and watch the true standard error. Go back to 20, and double the
# people. Then move the share of variance between people to 0.

# %% slide="More rows cannot replace more people"
cl.figures.rows_or_people()

# %% [markdown] tags=["notes"]
# The dashed curve has a floor, and only people lower it. Try a share of 0.05 with 50 rows, like pupils in a
# class: a small ICC is not a safe one.

# %% tags=["claim"]
counter = cl.figures.rows_or_people()
twenty = counter.readout
counter.set(rows=100)
hundred = counter.readout
counter.set(rows=20, people=20)
assert counter.readout["true"] < 0.75 * hundred["true"] and hundred["true"] > 0.97 * twenty["true"]
assert abs(hundred["people_cover"] - 0.95) < 0.015

# %% [markdown]
# With 10 people, going from 20 rows each to 100 only moves the standard error from {{ twenty["true"]:.1f }} to {{ hundred["true"]:.1f }} ms.
# An analysis that counts rows reports a much smaller one, and its 95% interval holds the truth in {{ hundred["rows_cover"]:.0% }} of
# studies. This mistake is called **pseudoreplication**. With $k$ people and $m$ rows each:

# %% [markdown] slide="Rows shrink only one of the two terms"
# $$\text{standard error of the mean} = \sqrt{\frac{\text{variance between people}}{k} + \frac{\text{variance within a person}}{k \, m}}$$

# %% [markdown] tags=["notes"]
# Let m grow without limit, and cross out the second term. Then set the first variance to zero, to get the
# familiar standard deviation over the root of n.

# %% [markdown]
# ## The simplest remedy: one number for each person
#
# Reduce each person's rows to the one number that your question is about: a mean, a difference or a slope. If the people
# are independent, so are those numbers, and all the earlier lessons apply to them.
#
# In this simulated experiment, 24 people did 20 trials in quiet and 20 in `noise`, in random order. Half of the people are
# `gamer`s. A model of all the rows says that gamers are clearly quicker:

# %% slide="Two questions for one experiment"
trials = cl.load("reaction_times")
all_rows = smf.ols("time_ms ~ gamer", data=trials).fit()
cl.coefficients(all_rows)[shown].round(1)

# %% [markdown] tags=["notes"]
# Ask which of gamer and noise is within people. In the recipe, gaming does nothing, and noise adds 20 ms on average.

# %% [markdown]
# ### Exercise 1: are gamers quicker?
#
# Give an honest standard error for the difference in mean time between gamers and others.
# `trials.groupby("person").mean()` makes a table with one row for each person.

# %% tags=["exercise"]
gamer_error = ...

cl.exercise("13.gamers").check(gamer_error)

# %% tags=["solution"]
person_means = trials.groupby("person").mean()
gamer_fit = smf.ols("time_ms ~ gamer", data=person_means).fit()
gamer_error = gamer_fit.bse["gamer"]

# %% [markdown]
# ### Exercise 2: does noise slow people down?
#
# Give an honest standard error for the average effect of noise. Decide first which one number you need from each
# person. `pivot_table` takes the same arguments as `pivot`, and averages the rows that fall in one cell.

# %% tags=["exercise"]
noise_error = ...

cl.exercise("13.noise").check(noise_error)

# %% tags=["solution"]
cell_means = trials.pivot_table(index="person", columns="noise", values="time_ms")
slowing = cell_means[1] - cell_means[0]
noise_error = slowing.std() / np.sqrt(len(slowing))

# %% [markdown]
# ## A model of the people: the mixed model
#
# Averaging works well when everyone has about the same number of rows. But it treats a mean of 2 rows like a mean of 50, and
# it cannot easily adjust for features of single trials. A **mixed model** keeps every row, and gives each person a line of their own.

# %% [markdown] slide="Each person has their own line"
# $$y = (\beta_0 + u_{\text{person}}) + (\beta_1 + v_{\text{person}}) \, x + \varepsilon$$
#
# - $\beta_0$ and $\beta_1$ are the **fixed effects**: the mean line of the population.
# - $u$ is a **random intercept**: how far this person is above or below it.
# - $v$ is a **random slope**: how much more, or less, $x$ matters for this person.

# %% [markdown] tags=["notes"]
# Return to the ten patients' lines. Their heights are u, and their different tilts are v. Without v, the
# model says that all the true lines are parallel.

# %% [markdown]
# "Random" means that these people are a sample: the model takes $u$ and $v$ to come from a normal distribution, and
# estimates their variances. Other names are *multilevel* and *hierarchical* model. Many researchers fit only the random intercept. Is that enough?

# %% slide="Is a random intercept enough?"
cl.quiz("13.intercept_only")

# %% [markdown] tags=["notes"]
# A is what most people believe, including many who publish. Ask what that model thinks it would learn from
# one person with a million trials.

# %% [markdown]
# **Try it.** Here noise slows some people and helps others, and its true average effect is zero. So every significant
# result is a **false positive**. Raise the trials to 100. Then set the spread of people's effects to 0.

# %% slide="Without a random slope, more trials make it worse"
cl.figures.false_positives()

# %% [markdown] tags=["notes"]
# At a spread of 0 the lines are parallel apart from trial noise, and the random intercept is right. Ignoring people
# is then too cautious, as with the two drugs. Ask who would bet that a treatment affects everyone equally.

# %% tags=["claim"]
alarms = cl.figures.false_positives()
usual = alarms.readout
alarms.set(trials=100)
many = alarms.readout
alarms.set(spread=0)
assert abs(alarms.readout["intercept"] - 0.05) < 0.012 and alarms.readout["ignored"] < 0.02
assert all(abs(r[k] - 0.05) < 0.012 for r in (usual, many) for k in ("averaged", "clustered"))
assert many["intercept"] > usual["intercept"] > 0.25
assert all(r["intercept"] > r["ignored"] for r in (usual, many))

# %% [markdown]
# With a random intercept alone, {{ usual["intercept"]:.0% }} of studies find a false effect, and with 100 trials {{ many["intercept"]:.0% }} do. Here that is worse than ignoring people.
# The model assumes one effect for everyone, so it takes each trial as new evidence about it. But if effects differ, we have seen
# only 24 effects, however many trials there are.
#
# **So give a random slope to each within-person feature that you want to test.** A between-person feature cannot have one.
# With only one row for each person in each of two conditions, as with the drugs, use the random intercept alone.
#
# In `smf.mixedlm`, `groups` gives the random intercept, and `re_formula` adds the slope. Lesson 09's clustered standard errors are another way to count people.

# %% slide="The same estimate, with three standard errors"
formula = "time_ms ~ noise"
intercepts = smf.mixedlm(formula, trials, groups="person").fit()
slopes = smf.mixedlm(formula, trials, groups="person", re_formula="~noise").fit()
by_person = {"groups": trials["person"]}
clustered = smf.ols(formula, trials).fit(cov_type="cluster", cov_kwds=by_person, use_t=True)

fits = {"Random intercept": intercepts, "Random slope too": slopes, "Clustered": clustered}
pd.DataFrame(
    {name: cl.coefficients(fit).loc["noise", shown] for name, fit in fits.items()}
).T.round(1)

# %% [markdown] tags=["notes"]
# Ask which row matches Exercise 2. In a balanced experiment, the right mixed model and the paired t test on
# means are the same analysis. That makes averaging a good check on any mixed model.

# %% tags=["claim"]
own_effects = trials.groupby(["person", "noise"])["time_ms"].mean().unstack().diff(axis=1)[1]
assert np.allclose([slopes.bse["noise"], clustered.bse["noise"]], own_effects.sem(), rtol=0.003)
assert cl.coefficients(all_rows).loc["gamer", "conf_high"] < -10

# %% [markdown]
# The last two agree with averaging by person. Read a mixed model with `cl.coefficients`, as here. It uses **Satterthwaite's degrees of freedom**, which allow for
# the number of people. statsmodels' own summary assumes very many, so its p-values are too small when there are few. The mixed model also tells you how much people differ:

# %% slide="How much do people differ?"
# The diagonal of cov_re holds the variances of u and v. scale is the residual variance.
level_sd, effect_sd = np.sqrt(np.diag(slopes.cov_re))
print(f"Standard deviation of people's times in quiet: {level_sd:.0f} ms")
print(f"Standard deviation of people's noise effects:  {effect_sd:.0f} ms")
print(f"Standard deviation from trial to trial:        {np.sqrt(slopes.scale):.0f} ms")

# %% [markdown] tags=["notes"]
# The recipe's values are 50, 25 and 40. Ask how this spread differs from the standard error: it would not
# shrink with more people.

# %% tags=["claim"]
assert effect_sd > slopes.params["noise"] > 3 * slopes.bse["noise"]

# %% [markdown]
# Noise slows the *average* person by about {{ slopes.params["noise"]:.0f }} ms. But people's own effects have a standard deviation of {{ effect_sd:.0f }} ms, so
# some are probably quicker in noise. Report both. (Do not read variances from `.params`, where they are divided by the residual variance.)
#
# ## Partial pooling: each line learns from the others
#
# What is our best estimate of one person's line? With **no pooling** we use only their own rows. With **complete pooling** we give
# everyone the mean line. A mixed model takes a position between the two, called **partial pooling** or **shrinkage**.
#
# **Try it.** These simulated people sleep too little for ten days, and grow slower. Some missed most of the tests. Move
# *Pooling* from none to complete. Whose line moves first? Then look at some other people.

# %% slide="The fewer rows, the stronger the pull"
cl.figures.pooled_lines()

# %% [markdown] tags=["notes"]
# Find someone whom pooling made worse: the gain is on average. The figure uses the true mean line and
# variances. A real fit estimates them, so it gains a little less.

# %% tags=["claim"]
pooled = cl.figures.pooled_lines().readout
assert pooled["rmse"] == pooled["least"] < min(pooled["unpooled"], pooled["complete"])

# %% [markdown]
# A line through two points is mostly noise, so it is pulled almost to the mean slope. A line through ten points keeps most of its own slope. Not every estimate
# improves, but the RMSE of the slopes falls from {{ pooled["unpooled"]:.1f }} to {{ pooled["rmse"]:.1f }}. (The figure knows the true variances. A real fit estimates them, and gains less.) This is
# [lesson 12](12_causes.ipynb)'s regression to the mean, put to use: an extreme estimate is partly luck, so we expect the truth to be less extreme.
#
# For a person's mean of $m$ rows, the pooled estimate gives the weight $w$ to that mean, and $1 - w$ to the population's:
#
# $$w = \frac{\text{variance between people}}{\text{variance between people} + \text{variance within a person} \,/\, m}$$
#
# ## Real data: which firms will grow?
#
# We fit a trend to the log investment of Grunfeld's 11 firms, from 1935 to 1942. Time is in decades from the middle of those years.
# `random_effects` holds each firm's $u$ and $v$: its *distance* from the mean line.

# %% slide="Eight years of each firm"
firms = cl.load("grunfeld")
firms["log_investment"] = np.log(firms["investment"])
firms["decade"] = (firms["year"] - 1938.5) / 10
early, later = firms[firms["year"] <= 1942], firms[firms["year"] > 1942]

growth = smf.mixedlm("log_investment ~ decade", early, groups="firm", re_formula="~decade").fit()
distances = pd.DataFrame(growth.random_effects).T.set_axis(["u", "v"], axis=1)
print(f"Mean slope: {growth.params['decade']:.2f}")
distances.round(2).head(3)

# %% [markdown] tags=["notes"]
# Ask how much they would trust a trend from eight years that include a slump and a war.

# %% [markdown]
# ### Exercise 3: the fastest-growing firm
#
# By its own eight rows, `"General Electric"` has the steepest slope. Give that slope, and then the mixed model's slope for this
# firm, as `[own, pooled]`.

# %% tags=["exercise"]
electric_slopes = [..., ...]

cl.exercise("13.electric").check(electric_slopes)

# %% tags=["solution"]
electric = early[early["firm"] == "General Electric"]
own_slope = smf.ols("log_investment ~ decade", data=electric).fit().params["decade"]
electric_slopes = [own_slope, growth.params["decade"] + distances.loc["General Electric", "v"]]

# %% [markdown]
# Did pooling help? We forecast the next 12 years, which no fit has seen. A mixed model's `predict` gives only the mean line, so we add each firm's $u$ and $v$.

# %% slide="Pooled slopes forecast better than each firm's own"
own_lines = smf.ols("log_investment ~ firm * decade", data=early).fit()
one_slope = smf.ols("log_investment ~ firm + decade", data=early).fit()
u, v = later["firm"].map(distances["u"]), later["firm"].map(distances["v"])
forecasts = {
    "Each firm's own slope": own_lines.predict(later),
    "Partly pooled slopes": growth.predict(later) + u + v * later["decade"],
    "One slope for all": one_slope.predict(later),
}
for name, forecast in forecasts.items():
    print(f"{name:22} RMSE {np.sqrt(np.mean((later['log_investment'] - forecast) ** 2)):.2f}")

# %% [markdown] tags=["notes"]
# predict gives only the mean line, so we add u and v ourselves. Ask why one slope wins. The mixed model assumes
# that a firm keeps its slope for ever.

# %% tags=["claim"]
scores = [np.sqrt(np.mean((later["log_investment"] - f) ** 2)) for f in forecasts.values()]
assert 0.62 < scores[1] / scores[0] < 0.71 and scores[2] < scores[1]
trends = [
    rows.groupby("firm")[["decade", "log_investment"]].cov().iloc[::2, 1] for rows in (early, later)
]
assert trends[0].idxmax()[0] == "General Electric" and trends[0].corr(trends[1]) < 0.1

# %% [markdown]
# Partial pooling cuts the error by a third. One slope for all does better still, because the firms that grew fastest early did not
# grow fastest later. The model assumed that each firm keeps its slope, and only new data could show otherwise.
#
# ## Within and between are different questions
#
# A measured feature often varies both within and between people. Then it has two slopes, which can even have opposite signs. Quick
# typists make fewer errors than slow ones, yet each typist makes more errors when they hurry.
#
# Here are the firms' investment and capital, with a line for each firm, and one through the firms' means.

# %% slide="One feature, two slopes" alt="Log investment against log capital. Each firm has its own line, and most of these are shallow. The line through the firms' means is much steeper."
firms["log_capital"] = np.log(firms["capital"])
both = ["log_capital", "log_investment"]
centres = firms.groupby("firm")[both].mean()


def draw_line(rows, **look):
    x, y = rows.sort_values("log_capital")[both].to_numpy().T
    return plt.plot(x, np.polyval(np.polyfit(x, y, 1), x), **look)[0]


plt.scatter(firms["log_capital"], firms["log_investment"], s=8, alpha=0.4)
own = [draw_line(rows, color="C1") for _, rows in firms.groupby("firm")]
across = draw_line(centres, color="C5", linestyle="--", linewidth=3)
plt.legend([own[0], across], ["within one firm", "between the firms' means"])
plt.gca().set(xlabel="Log capital", ylabel="Log investment", title="Steeper between than within")
plt.show()

# %% [markdown] tags=["notes"]
# Ask which line answers "should I expect a bigger firm to invest more?", and which "this firm has grown: what now?"

# %% [markdown]
# To estimate both, split the feature into each firm's mean, and each row's distance from that mean. `transform` writes the mean on
# every one of the firm's rows, and `factorize` numbers the firms.

# %% slide="Split the feature to get both slopes"
firms["usual"] = firms.groupby("firm")["log_capital"].transform("mean")
firms["above_usual"] = firms["log_capital"] - firms["usual"]

by_firm = {"groups": pd.factorize(firms["firm"])[0]}
split = smf.ols("log_investment ~ usual + above_usual", data=firms)
split = split.fit(cov_type="cluster", cov_kwds=by_firm, use_t=True)
cl.coefficients(split)[shown].round(2)

# %% [markdown] tags=["notes"]
# Draw the typists on the board: short rising lines
# along one long falling one.

# %% tags=["claim"]
blend = smf.ols("log_investment ~ log_capital", firms).fit().params["log_capital"]
dummies = smf.ols("log_investment ~ log_capital + firm", firms).fit().params["log_capital"]
assert np.isclose(dummies, split.params["above_usual"]) and dummies < blend < split.params["usual"]

# %% [markdown]
# *Between* firms, one with 1% more capital invests, on average, {{ split.params["usual"]:.2f }}% more. *Within* a firm, a year with 1% more capital has
# only {{ split.params["above_usual"]:.2f }}% more investment. Without the split, you get a mixture of the two slopes. Clustering leaves that mixture as it is, and a
# random intercept only moves it towards the within slope.
#
# A dummy column for each firm gives the same within slope; economists call that a *fixed-effects* model. It adjusts for every confounder that is
# constant in a firm, even those that nobody measured. It does not adjust for those that change over time, such as the growth of
# the whole economy. And with only 11 firms, these intervals are rough.
#
# ### Exercise 4: another cup?
#
# In this simulated diary, 40 people recorded their `cups` of coffee and their evening `tiredness` for 10 days. One of them asks: "On days
# when I drink one cup more than I usually do, how much more or less tired should I expect to be?" Give one number, with its sign.

# %% tags=["exercise"]
diary = cl.load("coffee_diary")

extra_cup = ...

cl.exercise("13.coffee").check(extra_cup)

# %% tags=["solution"]
diary = cl.load("coffee_diary")
diary["habit"] = diary.groupby("person")["cups"].transform("mean")
diary["extra"] = diary["cups"] - diary["habit"]
coffee_fit = smf.ols("tiredness ~ habit + extra", data=diary).fit()
extra_cup = coffee_fit.params["extra"]

# %% [markdown]
# ## Predicting for new people
#
# Repeated rows can also mislead cross-validation. We simulate a wristband that takes 25 readings from each of 60 wearers, on 6 days. Its
# maker wants to predict each wearer's fitness score, which was measured once.

# %% slide="The wristband seems to beat the baseline"
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

rng = np.random.default_rng(15)
wearer = np.repeat(np.arange(60), 6)  # whose row it is: 0, 0, 0, 0, 0, 0, 1, 1, ...
typical = rng.normal(size=(60, 25))
fitness = rng.normal(50 + 4 * typical[:, 0], 10)[wearer]
readings = rng.normal(typical[wearer], 0.2)

folds, measure = KFold(5, shuffle=True, random_state=0), "neg_root_mean_squared_error"
shuffled = -cross_val_score(LinearRegression(), readings, fitness, cv=folds, scoring=measure).mean()
print(f"RMSE {shuffled:.1f}, against {fitness.std():.1f} for always guessing the mean")

# %% [markdown] tags=["notes"]
# Pick one test row, and ask where its five near-copies are. Then ask who the maker's customers will be.

# %% [markdown]
# ### Exercise 5: what will a customer get?
#
# The wristband will be sold to people who were not in this study. Estimate the RMSE for them, with five folds. Lesson 08 named the tool that you need, and `wearer` says whose each row is.

# %% tags=["exercise"]
customer_rmse = ...

cl.exercise("13.customers").check(customer_rmse)

# %% tags=["solution"]
from sklearn.model_selection import GroupKFold

whole_people = {"cv": GroupKFold(5), "groups": wearer, "scoring": measure}
customer_rmse = -cross_val_score(LinearRegression(), readings, fitness, **whole_people).mean()

# %% [markdown]
# ## One long record: a time series
#
# Sometimes there is only one person, firm or country, measured many times. Each value is then usually close to the one before, which is
# called **autocorrelation**. In a **random walk**, each value is the last one plus a random step.

# %% slide="Two walks that have nothing to do with each other"
cl.quiz("13.two_walks")

# %% [markdown] tags=["notes"]
# Have two students toss coins and walk along the front of the room. Each soon spends a long time on one side.

# %% [markdown]
# **Try it.** *Persistence* is the share of each value that carries over to the next: 1 is a random walk, and 0 is independent rows. Look at a few
# pairs, and add time points. Then try each analysis, at a persistence of 1 and of 0.

# %% slide="Unrelated random walks usually look related"
cl.figures.unrelated_walks()

# %% [markdown] tags=["notes"]
# Press Another pair, and have the room invent a story for each. HAC stands for heteroskedasticity and autocorrelation
# consistent; it is also called Newey-West. Here it looks back by the square root of the number of time points.

# %% tags=["claim"]
walks = cl.figures.unrelated_walks()


def alarm_rate(method, persistence=1.0, n=100):
    walks.set(method=method, persistence=persistence, n=n)
    return walks.readout["share"]


plain, hac = alarm_rate("Usual"), alarm_rate("HAC standard errors")
assert 0.7 < plain < alarm_rate("Usual", n=200) and hac > 0.45
assert abs(alarm_rate("Changes") - 0.05) < 0.02 and alarm_rate("Changes", 0.0) > 0.08
assert all(abs(alarm_rate("Adjust for previous values", p) - 0.05) < 0.02 for p in (0.0, 0.7, 1.0))
assert alarm_rate("HAC standard errors", 0.7, 200) < 0.6 * alarm_rate("Usual", 0.7, 200)

# %% [markdown]
# Of unrelated walks, {{ plain:.0% }} give a significant slope, and longer records make it worse. Each walk stays high or low for long stretches, so two of them often
# line up by chance, and the usual standard error takes every row as new evidence. This is **spurious regression**.
#
# **HAC standard errors** (heteroscedasticity and autocorrelation consistent) allow for uneven spread, and for correlation between nearby rows. They help when persistence is moderate, but with random walks they still
# give {{ hac:.0% }}. It is better to change the question: when $x$ *changes*, does $y$ change? Use `.diff()` on both columns. For series that do not wander, the changes are themselves
# autocorrelated, and again give too many false positives. Adding the previous values of both as features, with `.shift()`, works here at every persistence.
#
# ## Use your judgement
#
# ### Exercise 6: find the fault
#
# An imaginary report uses the simulated table `keyboards`. One step is wrong.
#
# > **A.** Each of 14 typists typed 20 passages on the old keyboard and 20 on the `new` one, in random order.
# >
# > **B.** We did not adjust for the typists' age or experience.
# >
# > **C.** To allow for repeated measures, we fitted `smf.mixedlm("speed ~ new", keyboards, groups="typist")`.
# >
# > **D.** We report the gain in its own units: 1.9 words a minute, with a standard error of 0.46.
#
# Give the letter of the step where the analysis first goes wrong, and the standard error that the report should have given.

# %% tags=["exercise"]
keyboards = cl.load("keyboards")

wrong_step = ...  # "A", "B", "C" or "D"
honest_error = ...

cl.exercise("13.report").check(wrong_step, honest_error)

# %% tags=["solution"]
keyboards = cl.load("keyboards")
typing_fit = smf.mixedlm("speed ~ new", keyboards, groups="typist", re_formula="~new").fit()
honest_error = typing_fit.bse["new"]
wrong_step = "C"

# %% [markdown] tags=["notes"]
# Ask someone to plot each typist's two means. The report is hard to fault because it does use a mixed model.

# %% [markdown]
# ### Exercise 7: after a knee operation
#
# In a simulated study, half of the patients were chosen at random to get an exercise `app`. A nurse measured how far each `patient` could `bend` the
# knee, in degrees, from `week` 0 to week 6.
#
# Is there good evidence that patients with the app improve *faster*? Answer `"yes"` or `"no"`, and give the standard error of the difference
# between the groups, in degrees a week.

# %% tags=["exercise"]
knees = cl.load("knee_recovery")

faster = ...  # "yes" or "no"
rate_error = ...

cl.exercise("13.knees").check(faster, rate_error)

# %% tags=["solution"]
knees = cl.load("knee_recovery")
knee_fit = smf.mixedlm("bend ~ week * app", knees, groups="patient", re_formula="~week").fit()
rate_error = knee_fit.bse["week:app"]
faster = "yes"  # the interval for week:app in cl.coefficients(knee_fit) excludes zero

# %% [markdown] tags=["notes"]
# Name no method. Collect standard errors: there will be three, one too large, one too small and one right. Anyone
# who fitted a slope for each patient and compared the groups has the right one.

# %% [markdown]
# ### Exercise 8: say it
#
# Write up the effect of noise on reaction time for a thesis, in three or four sentences. Say what was measured on whom, how you analysed it, and what
# you found. Take your numbers from the mixed-model section.

# %% tags=["exercise"]
cl.writing("13.write_up").save("""
...
""")

# %% [markdown] tags=["notes"]
# Have neighbours swap. Could the reader write the mixedlm call from the text alone?

# %% [markdown]
# ## Recap
#
# Is the sample size 960, or 24? For a claim about people in general, you have 24 independent pieces of evidence. More rows make each
# piece more exact.

# %% [markdown] slide="Ask which rows belong together, and what you compare"
# | Situation | Use | Take care |
# | --- | --- | --- |
# | Everyone has about the same number of rows | One mean, difference or slope for each person | Keep the pairs |
# | Many people, and you want the mean line | Clustered standard errors | They tend to be too small with few people, or very unequal numbers of rows |
# | Unequal rows, or you want each person's line | A mixed model | Give within-person features a random slope |
# | A feature varies within and between | The person's mean, and the distance from it | They answer different questions |
# | Predicting for new people | `GroupKFold` | Random folds reward recognising people |
# | One series that wanders | Changes, or previous values as features | HAC standard errors are not enough |

# %% [markdown] tags=["notes"]
# Return to the two thesis designs from the start. For each, ask for the group, the within-person features and
# the one number a person.

# %% [markdown]
# **To read next**
#
# - Gelman and Hill, *Data Analysis Using Regression and Multilevel/Hierarchical Models*, chapters 11 to 13.
# - Barr, Levy, Scheepers and Tily, "Random effects structure for confirmatory hypothesis testing: Keep it maximal" (2013).
# - Hyndman and Athanasopoulos, *Forecasting: Principles and Practice*, for time series.
#
# **Next:** [14 · Plan it and report it](14_plan_and_report.ipynb)

# %% [markdown]
# ## Optional: when your own study is less tidy
#
# **The fit warns, or `cl.coefficients` refuses it.** Centre the features, and choose units in which the slopes are not tiny. Then try
# `.fit(method="powell", ftol=1e-8)`. A warning about the *boundary* means that a variance is estimated near zero, which is common with few people. Do not
# simply drop the random slope that you are testing. Check the answer by averaging by person.
#
# **There are three or more conditions.** Use `C(condition)` in the formula and in `re_formula`, as in the next section. With only one row for each person in each condition, use a random intercept
# alone. With complete data, that is the model behind **repeated-measures ANOVA**. It assumes that all differences between
# conditions vary equally, which is called *sphericity*. A paired t test of two conditions does not need that.
#
# **Some rows are missing.** A mixed model uses the rows that each person has. `smf.mixedlm` fails on blanks, so remove those rows first, with
# `table.dropna(subset=[...])`. That is safe if the model is right, and being missing depends only on what the model has seen, and not on the missing value itself.

# %% [markdown]
# **Groups lie inside groups**, such as trials in pupils in schools. If schools were sampled or given the treatment, average or cluster by school.
#
# **Everyone sees the same items**, such as words or pictures. The items are a sample too, so people and items are **crossed** groups, and
# both need random effects. R's `lme4` is the usual tool.
#
# **The target is yes or no, or a count.** `smf.logit` and `smf.glm` take the same `cov_type="cluster"`. The odds ratio then compares whole populations. That of a
# mixed logistic model holds the person fixed, and is usually further from 1.
#
# **The order was not random.** If everyone did quiet first, the effect of noise is confounded with practice and tiredness. No analysis repairs that.
# ## Optional: two groups in three conditions
#
# Here is a common thesis design, from the table to the report. In this simulation, 20 anxious people and 20 controls each respond to neutral, happy and angry faces, 12 times each.
# Angry faces slow the controls by 15 ms, and the anxious people by 45 ms. Happy faces do nothing on average. A few times were not recorded.
# [Lesson 14](14_plan_and_report.ipynb) shows how to choose the number of people for such a study.

# %%
rng = np.random.default_rng(2)
kinds = ["neutral", "happy", "angry"]
records = []
for person in range(40):
    group = "anxious" if person < 20 else "control"
    level = rng.normal(500, 50)
    for face, delay in zip(kinds, [0, 0, 45 if group == "anxious" else 15], strict=True):
        own_mean = level + rng.normal(delay, 18)
        records += [[person, group, face, time] for time in rng.normal(own_mean, 45, size=12)]

faces = pd.DataFrame(records, columns=["person", "group", "face", "time_ms"])
faces.loc[rng.random(len(faces)) < 0.04, "time_ms"] = np.nan

# %% [markdown]
# **Fit and test.** With your own table, start here. `face` varies within people, so it gets random slopes, and `group` does not. The interaction has two coefficients,
# and `cl.anova` tests them together. With `kind=3`, each feature's test averages equally over the levels of the other.

# %%
recorded = faces.dropna(subset=["time_ms", "group", "face", "person"])
recorded = recorded.assign(face=pd.Categorical(recorded["face"], kinds))  # neutral comes first
face_model = smf.mixedlm("time_ms ~ group * face", recorded, groups="person", re_formula="~face")
face_fit = face_model.fit()

print(f"{len(recorded)} of {len(faces)} trials, from {recorded['person'].nunique()} people")
face_tests = cl.anova(face_fit, kind=3)
face_tests.round({"df_residual": 0, "F": 1, "p_value": 3})

# %% [markdown]
# **Compare the conditions.** Read the interaction first. Its p-value is small, so we compare the faces inside each group. `cl.pairwise` adjusts the
# p-values and intervals for the three comparisons in a group, by Tukey's method.

# %%
face_pairs = cl.pairwise(face_fit, "face", by="group")
face_pairs[["estimate", "conf_low", "conf_high"]].round().assign(p=face_pairs["p_value"].round(3))

# %% [markdown]
# How much do the groups *differ* in the effect of an angry face? That is one coefficient of the interaction. Its name says control minus anxious, for angry minus the reference level, neutral.

# %%
group_gap = cl.coefficients(face_fit).loc["group[T.control]:face[T.angry]"]
group_gap[shown].round()

# %% [markdown]
# **Draw it.** `cl.marginal_means` gives the six means with their intervals. They also make the table for your paper.

# %% alt="Mean reaction time for three kinds of face, in two groups, with intervals. Both groups are slowest for angry faces, and the anxious group's line rises more."
face_means = cl.marginal_means(face_fit, ["group", "face"])

figure, ax = plt.subplots(figsize=(5.5, 3.5))
for group, shift, look in [("anxious", -0.05, "C1o-"), ("control", 0.05, "C3^--")]:
    means = face_means.loc[group].loc[kinds]
    margin = means["conf_high"] - means["estimate"]
    ax.errorbar(np.arange(3) + shift, means["estimate"], margin, fmt=look, capsize=3, label=group)
    people = faces[faces["group"] == group].pivot_table("time_ms", "face", "person").loc[kinds]
    ax.plot(np.arange(3) + 3 * shift, people, look[:3], markersize=3, alpha=0.4)
ax.set(xticks=range(3), xticklabels=kinds, xlabel="Face", ylabel="Reaction time (ms)")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()
face_means[["estimate", "conf_low", "conf_high"]].round()

# %% tags=["claim"]
joint = face_tests.loc["group:face"]
anxious_cost = face_pairs.loc[("anxious", "angry - neutral")]
control_cost = face_pairs.loc[("control", "angry - neutral")]
assert joint["p_value"] < 0.05 and group_gap["conf_low"] < -30 < group_gap["conf_high"] < 0
assert anxious_cost["estimate"] > control_cost["estimate"] > 0
assert all(face_means.loc[g, "estimate"].idxmax() == "angry" for g in ("anxious", "control"))
costs = recorded.groupby(["group", "person", "face"], observed=True)["time_ms"].mean().unstack()
costs = (costs["angry"] - costs["neutral"]).rename("cost").reset_index()
assert abs(smf.ols("cost ~ group", costs).fit().bse.iloc[1] / group_gap["std_error"] - 1) < 0.03

# %% [markdown]
# Each small mark is one person's mean. The bars are 95% intervals for each group's mean. They include the differences between people, which cancel when you compare two faces. So bars can overlap even when the faces clearly differ.
#
# > Twenty anxious people and 20 controls each did 12 trials with each of three kinds of face. Of {{ len(faces):, }} times, {{ len(faces) - len(recorded) }} were not recorded.
# > We fitted a linear mixed model with group, face and their interaction, and with a random intercept and random slopes of face for each person (Satterthwaite's degrees of freedom).
# > The effect of the face differed between the groups, F(2, {{ joint["df_residual"]:.0f }}) = {{ joint["F"]:.1f }}, {{ "p < 0.001" if joint["p_value"] < 0.001 else "p = " + format(joint["p_value"], ".3f") }}.
# > Compared with neutral faces, angry faces slowed anxious people by {{ anxious_cost["estimate"]:.0f }} ms (Tukey-adjusted 95% CI {{ anxious_cost["conf_low"]:.0f }} to {{ anxious_cost["conf_high"]:.0f }}),
# > and controls by {{ control_cost["estimate"]:.0f }} ms ({{ control_cost["conf_low"]:.0f }} to {{ control_cost["conf_high"]:.0f }}). The difference was {{ -group_gap["estimate"]:.0f }} ms (95% CI {{ -group_gap["conf_high"]:.0f }} to {{ -group_gap["conf_low"]:.0f }}).
# > People were not randomised to the groups, so something other than anxiety may explain it.

# %% [markdown]
# ## Optional: pooling as imaginary rows
#
# There is another way to see the weight $w$. To estimate a film's mean rating, add a few imaginary reviews at the overall mean, and then take its average.
#
# **Try it.** These films are simulated, so we know their true means. Move the pooling from none to complete, and find the lowest error.

# %%
cl.figures.partial_pooling()

# %% tags=["claim"]
pooler = cl.figures.partial_pooling()
pooler.set(pooling=4)
films = pooler.readout
assert films["rmse"] == films["least"] < min(films["unpooled"], films["complete"])

# %% [markdown]
# With four imaginary reviews the RMSE falls from {{ films["unpooled"]:.2f }} stars to {{ films["rmse"]:.2f }}. The best number is the variance within groups
# divided by the variance between them. Here reviews scatter by 0.6 stars and films by 0.3, so it is $0.6^2 / 0.3^2 = 4$. This is the ridge
# penalty of lesson 08, applied to the groups' intercepts. A mixed model estimates both variances, and so chooses the penalty for itself.

# %%
mixed = smf.mixedlm("log_investment ~ log_capital", data=firms, groups="firm").fit()
between, inside = mixed.cov_re.iloc[0, 0], mixed.scale
print(f"Variance: {between:.2f} between firms, {inside:.2f} within")
print(
    f"ICC, given capital, {between / (between + inside):.2f}; imaginary years {inside / between:.2f}"
)
print(f"Slope: {mixed.params['log_capital']:.2f}")

# %% tags=["claim"]
assert abs(mixed.params["log_capital"] - dummies) < 0.01 and inside / between < 0.1

# %% [markdown]
# Grunfeld's firms differ so much in size that their intercepts are hardly pooled at all. So this slope is almost the within slope. That does not always
# happen. A mixed model assumes that the groups' intercepts are unrelated to the features, and adding each group's mean of a feature frees its within slope from that assumption.
#
# ### Exercise 9: how much do 220 rows know?
#
# Treat these firms as a sample of all large firms. The formula `"np.log(investment) ~ 1"` has only an
# intercept, which estimates the mean log investment of such firms. What is its standard error?

# %% tags=["exercise"]
level_error = ...

cl.exercise("11.firms").check(level_error)

# %% tags=["solution"]
level_only = smf.mixedlm("np.log(investment) ~ 1", data=firms, groups="firm").fit()
level_error = level_only.bse["Intercept"]

# %% tags=["claim"]
assert firms.groupby("firm")["log_investment"].mean().sem() > 4 * firms["log_investment"].sem()

# %% [markdown]
# ## Optional: the code for one time series
#
# Here are the four analyses of the figure, for one firm's investment and capital. The rows must be in time order, with no gaps.

# %%
motors = firms[firms["firm"] == "General Motors"].sort_values("year")
record = pd.DataFrame({"y": motors["log_investment"], "x": motors["log_capital"]})
record["last_y"], record["last_x"] = record["y"].shift(), record["x"].shift()

levels = smf.ols("y ~ x", data=record)
analyses = {
    "Usual": levels.fit(),
    "HAC": levels.fit(cov_type="HAC", cov_kwds={"maxlags": 4}, use_t=True),
    "Changes": smf.ols("y ~ x", data=record[["y", "x"]].diff().dropna()).fit(),
    "Previous values": smf.ols("y ~ x + last_y + last_x", data=record.dropna()).fit(),
}
pd.DataFrame(
    {name: cl.coefficients(fit).loc["x", shown] for name, fit in analyses.items()}
).T.round(2)

# %% tags=["claim"]
lows = [cl.coefficients(fit).loc["x", "conf_low"] for fit in analyses.values()]
assert min(lows[:2]) > 0 > max(lows[2:])

# %% [markdown]
# Both series grew over these years, so their levels look clearly related, even with HAC standard errors. Their yearly changes give no evidence of a relation. That does not prove
# that there is none: changes show quick responses, and can miss slow ones. To test a forecast from one series, always train on earlier rows and test on later
# ones, as scikit-learn's `TimeSeriesSplit` does.
