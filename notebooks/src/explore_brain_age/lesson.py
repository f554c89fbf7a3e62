# %% [markdown]
# # Exploration · Brain age
#
# The brain's outer layer, the cortex, shrinks slowly through adult life. Researchers hope that a model
# which reads age from a scan might also spot a brain that is ageing too fast. First it has to work.
#
# **From the sizes of 68 brain regions, how closely can you tell the age of someone you have never met?**
#
# Your job is to end with one number, in years, that you could defend to a sceptic: someone who doubts your result. On the way you will get
# one that looks far better. You make the choices, and the checks follow them. No program marks your
# written answers; once you have written one, you see a model answer.
#
# **Time:** about 75 minutes, after [08 · Explain or predict](08_explain_or_predict.ipynb). From Exercise 8 on, you
# will use ridge regression. It is explained briefly here, and fully in that lesson's optional section on ridge.

# %% [markdown] tags=["slide-only"] slide="How old is this brain?"
# You have the volumes of 68 regions of the cortex, for adults aged 20 to 86.
#
# - How closely can you tell the age of **someone new**?
# - What would convince a sceptic?

# %% [markdown] tags=["notes"]
# Collect guesses in years. This works best in pairs at their own machines, with the slides as meeting
# points. Do not mention the repeated people: the room should find them.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## The scans
#
# The measurements come from MRI scans of healthy volunteers in London, collected by the
# [IXI project](https://brain-development.org/ixi-dataset/) (CC BY-SA 3.0) and prepared for pni-lab's *Gentle
# Introduction to Predictive Modelling*.
#
# The next cell downloads the table. If it cannot, it makes a simulated stand-in, and says so. Everything on
# this page holds for either, though your numbers will differ from those of a student who has the other. The
# stored outputs come from the stand-in, which can tell you nothing about real brains.

# %%
scans = cl.load_or_stand_in("brain_volumes")
volumes = list(scans.columns.drop(["ID", "Age"]))

scans[["ID", "Age", "lh_insula_volume", "rh_insula_volume"]].head(3)

# %% [markdown]
# The people are aged 20 to 86. Each volume is in cubic millimetres. The 68 regions are 34 pairs, with one of
# each in the left half of the brain (`lh_`) and one in the right (`rh_`). Their names are anatomists' terms run
# together, and you need not know them.

# %% alt="Histogram of the ages in the table, which run from 20 to 86. A line marks the mean, about 50, which is some 30 years from either end."
plt.figure(figsize=(7, 2.6))
plt.hist(scans["Age"], bins=13, alpha=0.6, edgecolor="white")
plt.axvline(scans["Age"].mean(), color="C1", label="mean age")
plt.title("Guess the mean age, and you can be wrong by 30 years")
plt.gca().set(xlabel="Age (years)", ylabel="Rows of the table")
plt.legend(loc="upper left")
plt.show()

# %% [markdown]
# With no scan, the mean is your best guess, and a model has to beat it. Here are all the tools that you will need.

# %%
import statsmodels.formula.api as smf
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown]
# Scans are expensive, and many studies can afford only a few dozen. So begin as such a study would, with a
# **pilot**, a small first study. Ours has 70 rows: every ninth row of the table. We will treat the rest as new people.

# %% slide="A pilot study of 70, and a number to beat"
pilot = scans.iloc[::9].head(70)
rest = scans.drop(pilot.index)

baseline = rmse(rest["Age"], np.full(len(rest), pilot["Age"].mean()))
print(f"RMSE of the pilot's mean age, on the rest: {baseline:.1f} years")

# %% [markdown] tags=["notes"]
# Write the baseline on the board, and add every later score beneath it. Say whether your machine has the
# real table or the stand-in.

# %% tags=["claim"]
assert [round(scans["Age"].min()), round(scans["Age"].max())] == [20, 86]
assert abs(scans["Age"].mean() - 50) < 3 and scans["Age"].max() - scans["Age"].mean() > 30
assert len(volumes) == 68 and pilot["ID"].nunique() == 70
assert 16 < baseline < 18
assert pilot[volumes].corrwith(pilot["Age"]).between(-0.7, 0).mean() > 0.9
assert pilot[volumes].corrwith(pilot["Age"]).abs().max() < 0.7
savings = [
    baseline - rmse(rest["Age"], np.polyval(np.polyfit(pilot[v], pilot["Age"], 1), rest[v]))
    for v in volumes
]
assert 2 < max(savings) < 3.5 and min(savings) < 0.1

# %% [markdown]
# ## One region
#
# **Try it.** Go through the regions, and compare left with right. The figure shows only the pilot, since the
# rest have not arrived yet.

# %% slide="Which region knows most about age?"
cl.figures.brain_regions()

# %% [markdown] tags=["notes"]
# Take requests. Try superiorfrontal, then entorhinal. Ask how much of the ranking would survive in
# another 70 people.

# %% [markdown]
# Most regions are smaller in older people, but people of the same age differ widely.
#
# ### Exercise 1: choose one
#
# Pick one name from `volumes`, using the figure or what you know of the brain.

# %% tags=["exercise"] slide="Your region: years per 1,000 mm³, and RMSE on the rest"
region = ...

cl.exercise("brain_age.region").check(region)

# %% tags=["solution"]
region = "rh_superiorfrontal_volume"

# %% [markdown]
# ### Exercise 2: what does it tell you?
#
# Using `pilot`, predict `Age` from your region. Give two numbers: the slope in **years per 1,000 mm³**, and
# the RMSE on `rest`.

# %% tags=["exercise"] slide="+"
slope_and_error = [..., ...]

cl.exercise("brain_age.one_region").check(slope_and_error, region=region)

# %% tags=["solution"]
line = smf.ols(f"Age ~ {region}", data=pilot).fit()
slope_and_error = [1000 * line.params[region], rmse(rest["Age"], line.predict(rest))]

# %% [markdown] tags=["notes"]
# Ask for the slope in years per 1,000 mm³ and the RMSE on rest. Collect regions and errors from the room.
# Ask whether the winning pair's score is still honest, now that it was picked for winning.

# %% [markdown]
# ### Put your slope into words
#
# Say what your slope means. Does it tell you how fast that region shrinks?

# %% tags=["exercise"]
cl.writing("brain_age.slope_meaning").save("""
...
""")

# %% [markdown]
# ## Every region
#
# One region is a weak clue, partly because some people simply have larger heads. You have 67 more.

# %% slide="Now use all 68"
cl.quiz("brain_age.all_regions")

# %% [markdown] tags=["notes"]
# Those who remember lesson 08 may say C. Ask them for a number in years.

# %% [markdown]
# ### Exercise 3: all 68 volumes
#
# Fit least squares to `pilot`, with every volume as a feature. Give `[RMSE on pilot, RMSE on rest]`.

# %% tags=["exercise"]
both_errors = [..., ...]

cl.exercise("brain_age.greedy").check(both_errors)

# %% tags=["solution"]
everything = LinearRegression().fit(pilot[volumes], pilot["Age"])
both_errors = [rmse(rows["Age"], everything.predict(rows[volumes])) for rows in (pilot, rest)]

# %% [markdown]
# ### Exercise 4: no brains at all
#
# A colleague is not convinced. "It may fail on new people, but a fit that close must have found *something* about
# ageing." Test that. Here are 68 columns of random numbers, with a row for each row of `scans`.

# %% slide="Could random numbers do as well?"
noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(scans), 68)))

# %% [markdown] slide="+"
# Predict `Age` from the noise, fitting to the pilot's rows, `noise.loc[pilot.index]`. Give `[R² on pilot, R² on rest]`.

# %% tags=["exercise"] slide="+"
noise_r2 = [..., ...]

cl.exercise("brain_age.noise").check(noise_r2)

# %% tags=["solution"]
nonsense = LinearRegression().fit(noise.loc[pilot.index], pilot["Age"])
noise_r2 = [nonsense.score(noise.loc[rows.index], rows["Age"]) for rows in (pilot, rest)]

# %% [markdown] tags=["notes"]
# Ask for both numbers in advance. Someone may object that R²
# cannot be negative, which is a chance to recall lesson 02.

# %% [markdown]
# ### Answer your colleague
#
# Reply to your colleague in two sentences.

# %% tags=["exercise"]
cl.writing("brain_age.colleague").save("""
...
""")

# %% [markdown]
# ## A closer look
#
# The model with 68 volumes is typically wrong by decades, or more. Yet for a few rows of `rest` it is almost exactly right.
# Here are the nine that it predicts best. What do you notice?

# %% slide="A hopeless model's best guesses"
overfitted = LinearRegression().fit(pilot[volumes], pilot["Age"])
errors = rest[["ID", "Age"]].assign(error=(rest["Age"] - overfitted.predict(rest[volumes])).abs())

errors.round(2).sort_values(["error", "ID"]).head(9).reset_index(drop=True)

# %% [markdown] tags=["notes"]
# Say nothing and wait until someone reads the ID column. Then ask where else those IDs might be,
# and what to do. Keep one row for each ID: dropping exact copies is not enough, as two people have two ages.

# %% tags=["claim"]
known = rest["ID"].isin(pilot["ID"])
closest = errors.nsmallest(9, "error")
assert closest["ID"].nunique() <= 5 and known[closest.index].mean() > 0.6
assert errors["error"].median() > 20 and errors.loc[known, "error"].median() < 1
assert 0.5 < rmse(pilot["Age"], overfitted.predict(pilot[volumes])) < 1.5
assert rmse(rest["Age"], overfitted.predict(rest[volumes])) > 3 * baseline
assert overfitted.predict(rest[volumes]).min() < 0
from_noise = LinearRegression().fit(noise.loc[pilot.index], pilot["Age"])
assert from_noise.score(noise.loc[pilot.index], pilot["Age"]) > 0.95
assert from_noise.score(noise.loc[rest.index], rest["Age"]) < -5

# %% [markdown]
# ### Exercise 5: count the people
#
# Investigate, then give three numbers:
#
# 1. how many different people are in `scans`;
# 2. how many of them have more than one row;
# 3. how many rows of `rest` belong to someone who is in `pilot`.

# %% tags=["exercise"]
head_count = [..., ..., ...]

cl.exercise("brain_age.repeats").check(head_count)

# %% tags=["solution"]
rows_each = scans["ID"].value_counts()
head_count = [len(rows_each), (rows_each > 1).sum(), rest["ID"].isin(pilot["ID"]).sum()]

# %% [markdown]
# Nothing warned us. The table loaded, the models ran, and every score so far was computed as if each row
# were a new person. Before you split any table, ask what one row is.
#
# The repeated rows hold identical volumes, so they are copies and we lose nothing by keeping one. Two people
# are listed with two different ages. We cannot tell which is right, so we keep the first, and would say so in a
# report. If the repeats were real second scans, we would keep them all, and use scikit-learn's `GroupKFold` to hold each
# person's rows in one fold.

# %%
people = scans.drop_duplicates("ID")
X, y = people[volumes], people["Age"]

print(f"Every ID is now unique: {people['ID'].is_unique}")

# %% tags=["claim"]
assert len(scans.drop_duplicates(["ID", *volumes])) == len(people)
assert (scans.groupby("ID")["Age"].nunique() == 2).sum() == 2

# %% [markdown]
# ## An honest error
#
# Now the study is funded in full, and you may use everyone in `X` and `y`. With no rows left over, you will
# need cross-validation.
#
# ### Exercise 6: fix the rules first
#
# Choose a number of folds, from 4 to 10, before you see any scores. From here on, use
# `KFold(fold_count, shuffle=True, random_state=0)`, so that the checks can make the same folds as you.

# %% tags=["exercise"]
fold_count = ...

cl.exercise("brain_age.folds").check(fold_count)

# %% tags=["solution"]
fold_count = 5

# %% [markdown]
# ### Exercise 7: least squares, fairly tested
#
# Give the mean cross-validated RMSE of the baseline, and then of least squares on all 68 volumes.

# %% tags=["exercise"]
honest_errors = [..., ...]

cl.exercise("brain_age.honest").check(honest_errors, fold_count=fold_count)

# %% tags=["solution"]
folds = KFold(fold_count, shuffle=True, random_state=0)
honest_errors = [
    -cross_val_score(model, X, y, cv=folds, scoring="neg_root_mean_squared_error").mean()
    for model in (DummyRegressor(), LinearRegression())
]


# %% tags=["checker"]
def shuffled(count):
    return KFold(count, shuffle=True, random_state=0)


def cv_error(model, cv, rows=people, measure="neg_root_mean_squared_error"):
    features, target = rows[volumes].to_numpy(float), rows["Age"].to_numpy()
    return -cross_val_score(model, features, target, cv=cv, scoring=measure).mean()


def pooled_error(model, cv):
    return rmse(y, cross_val_predict(model, X.to_numpy(float), y.to_numpy(), cv=cv))


def by_hand(penalty, count):
    errors = []
    for kept, held in shuffled(count).split(X):
        z = ((X - X.iloc[kept].mean()) / X.iloc[kept].std(ddof=0)).to_numpy()
        b = np.linalg.solve(z[kept].T @ z[kept] + penalty * np.eye(68), y.iloc[kept] @ z[kept])
        errors.append(rmse(y.iloc[held], y.iloc[kept].mean() + z[held] @ b))
    return np.mean(errors)


# %% [markdown]
# ## Beat it
#
# The volumes are correlated, and most carry a little information about age. **Ridge regression** suits such problems. It
# minimises the SSE plus a **penalty**: $\alpha$ (`alpha`) times the sum of the squared slopes. A larger $\alpha$ pulls the slopes
# closer to zero, so the model follows less of the noise.
#
# The size of a slope depends on its feature's units, so the features must be standardised first.
# `make_pipeline(StandardScaler(), Ridge(alpha=1))` does both steps, and you can use it wherever you used `LinearRegression()`.
#
# ### Exercise 8: find a penalty
#
# Find an `alpha` for which `Ridge(alpha=alpha)`, on standardised volumes, beats least squares on your folds by at least a
# tenth of a year. Search in any way you like. The best value may be far from 1.

# %% tags=["exercise"]
alpha = ...

cl.exercise("brain_age.penalty").check(alpha, fold_count=fold_count)


# %% tags=["solution"]
def ridge_error(penalty):
    model = make_pipeline(StandardScaler(), Ridge(alpha=penalty))
    folds = KFold(fold_count, shuffle=True, random_state=0)
    scores = cross_val_score(model, X, y, cv=folds, scoring="neg_root_mean_squared_error")
    return -scores.mean()


alpha = min([10, 100, 1000], key=ridge_error)


# %% tags=["checker"]
def scaled_ridge(penalty):
    return make_pipeline(StandardScaler(), Ridge(alpha=penalty))


def gain(penalty, count):
    folds = shuffled(count)
    return cv_error(LinearRegression(), folds) - cv_error(scaled_ridge(penalty), folds)


# %% [markdown]
# ### Exercise 9: could it have saved the pilot?
#
# Give two RMSEs for your ridge model:
#
# 1. its mean cross-validated RMSE, on your folds;
# 2. its RMSE when fitted to `pilot` alone, and scored on those in `people` whose ID is not in the pilot.

# %% tags=["exercise"]
ridge_errors = [..., ...]

cl.exercise("brain_age.ridge").check(ridge_errors, fold_count=fold_count, alpha=alpha)

# %% tags=["solution"]
chosen = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
folds = KFold(fold_count, shuffle=True, random_state=0)
crossed = -cross_val_score(chosen, X, y, cv=folds, scoring="neg_root_mean_squared_error").mean()
strangers = people[~people["ID"].isin(pilot["ID"])]
chosen.fit(pilot[volumes], pilot["Age"])
ridge_errors = [crossed, rmse(strangers["Age"], chosen.predict(strangers[volumes]))]

# %% [markdown]
# A sceptic has one objection left. You chose $\alpha$ by looking at everyone, including the people you then
# scored it on, so both errors may be too low. The remedy is to choose $\alpha$ from the training rows of each round, which `RidgeCV`
# in a pipeline does.
#
# Here is that last test, on a new split into ten folds. `np.logspace(0, 4, 9)` offers nine values from 1 to 10,000.
# `cross_val_predict` returns each person's prediction from the round in which they were held out.

# %% slide="Every choice made inside the folds"
method = make_pipeline(StandardScaler(), RidgeCV(alphas=np.logspace(0, 4, 9)))
brain_age = cross_val_predict(method, X, y, cv=KFold(10, shuffle=True, random_state=1))

scores = cl.metrics(y, brain_age)
print(f"RMSE {scores['rmse']:.2f} years, MAE {scores['mae']:.2f} years, R² {scores['r2']:.2f}")

# %% [markdown] tags=["notes"]
# Compare with the guesses from the start, and with the pairs' own ridge scores. The flattery from choosing
# one α was slight; it grows with the number of things that you try.

# %% tags=["claim"]
unseen = people[~people["ID"].isin(pilot["ID"])]
self_tuned = make_pipeline(StandardScaler(), RidgeCV(alphas=np.logspace(0, 4, 9)))
self_tuned.fit(pilot[volumes], pilot["Age"])
assert round(rmse(unseen["Age"], self_tuned.predict(unseen[volumes]))) == 13

# %% [markdown]
# An RMSE of about 12 years is the number to defend. It may even be a little below your own, because choosing
# one $\alpha$ adds little optimism, and changing the folds can matter more. The result for the pilot also holds: when
# it chooses $\alpha$ from its own 70 people, this pipeline has an RMSE of about 13 years on the others.
#
# ## Is her brain young?
#
# Researchers call the prediction a person's *brain age*, and the prediction minus the real age their *brain-age gap*.

# %% slide="She is 75. The model says 63"
cl.quiz("brain_age.young_brain")

# %% [markdown] tags=["notes"]
# A is how such results are often reported. Ask what a model that knew nothing would say about her: about
# 50, a brain 25 years young.

# %% slide="The gap depends on age" alt="Brain-age gap against real age. The cloud slopes down: young people are guessed too old, and old people too young. The 75-year-old with a gap of minus 12 sits inside the cloud."
plt.scatter(y, brain_age - y, alpha=0.4, linewidths=0)
plt.axhline(0, color="C0", linestyle=":")
plt.plot(75, 63 - 75, "^", color="C5", markersize=13)
plt.annotate("aged 75, guessed 63", (75, -9), (66, 20), arrowprops={"arrowstyle": "->"})
plt.title("The young are guessed too old, and the old too young")
plt.gca().set(xlabel="Real age (years)", ylabel="Predicted minus real age (years)")
plt.show()

# %% [markdown] tags=["notes"]
# Ask what would happen if you compared the gaps of retired people and students. Then ask for the remedy:
# adjust for age, as in lesson 05.

# %% tags=["claim"]
gap = brain_age - y
assert gap[y < 30].mean() > 8 and -17 < gap[y.between(70, 80)].mean() < -10
assert round(scores["rmse"]) == 12 and round(y.std()) in (16, 17) and 0.45 < scores["r2"] < 0.55
assert 0.93 < (gap.abs() < 22).mean() < 0.97
assert abs(np.polyfit(brain_age, y, 1)[0] - 1) < 0.1
assert abs(y[abs(brain_age - 63) < 3].mean() - 63) < 2.5
assert abs(brain_age[y.between(72, 78)].mean() - 60) < 2
assert X.corr().to_numpy().mean() > 0.3 and (X.corrwith(y) < -0.15).mean() > 0.8

# %% [markdown]
# People in their twenties are guessed too old, and people in their seventies too young, by 10 to 15 years on average. The
# usual guess for a 75-year-old is about 60, so her 63 is nothing special.
#
# The model is not broken: among the people whom it calls 63, the average age is within a few years of 63. But a model with
# weak evidence predicts values near the mean, so its errors must be related to the target. (That is one more
# reason to plot residuals against the *predictions*, as lesson 02 did.)
#
# It is a trap for the next study. Anything that comes with age, from retirement to reading glasses, will seem to
# go with a negative gap, a "young brain", unless you adjust for age as in lesson 05.
#
# ## Report
#
# ### Write to a doctor
#
# Write four or five sentences for a doctor who is thinking of using your model. Say how
# well it works, compared with what, how you know, and what it should not be used for.

# %% tags=["exercise"]
cl.writing("brain_age.doctor").save("""
...
""")

# %% [markdown]
# ## Recap
#
# From these 68 volumes you can tell a stranger's age with an RMSE of about 12 years. With no scan at all, it is
# 16 to 17.

# %% [markdown] slide="About 12 years, honestly"
# - A near-perfect fit to 70 people meant nothing: random numbers matched it.
# - Rows are not always people. Count them before you split.
# - More people helped most. When people were scarce, a penalty did much of the same work.
# - Report the error on new people, in the target's units, beside a baseline.

# %% [markdown] tags=["notes"]
# Have two pairs read out their reports, with the room as the sceptic. Then go down the scores on the board
# and ask which of them could have been published.

# %% [markdown]
# **To go further:** does the lasso do as well, and does it keep the same regions in every fold? Does adding each
# region's left and right volumes together help? Plot the honest error against the number of training people, and
# judge whether another 500 scans would be worth their cost.
#
# **Next:** [09 · Assumptions](09_assumptions.ipynb)
