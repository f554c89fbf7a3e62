# %% [markdown]
# # 11 · The wider family
#
# In the 1970s the RAND Corporation gave thousands of Americans health insurance, and chose at
# random how much of each bill a household would have to pay. **Do people see a doctor less when they
# pay, and how sure can we be?**
#
# The target is a count: never negative, often zero, and sometimes very large. Neither a line nor an
# S-curve suits it. Statistics has a model for it, and for hundreds of other situations, each with its
# own name. Most of them are the model that you know, with one part exchanged.
#
# By the end you will be able to:
#
# - name the four parts of a linear model that can be changed;
# - model a count or a rate, read a rate ratio, and detect overdispersion;
# - say what a mixed model does with rows that come in groups;
# - place an unfamiliar model on the map, and know where to read about it.
#
# **Time:** about 65 minutes, with a good place for a break after Exercise 3. The four optional sections after
# the recap take about 35 minutes more, and can be read in any order.

# %% [markdown] tags=["slide-only"] slide="Do people see a doctor less when they pay?"
# Households were given insurance plans **at random**. Some paid nothing, and some 95% of each bill.
#
# - By how much would visits fall?
# - The target is a **count**. What is awkward about that?

# %% [markdown] tags=["notes"]
# Take guesses, and note whether they come as "one visit fewer" or "a third fewer". Those are two
# different links, and the room has just chosen between them without noticing.

# %%
import numpy as np
import pandas as pd

import course_lib as cl

# %% [markdown]
# ## Four parts to change
#
# Ordinary regression makes four choices, which are easy to overlook. You have already
# changed three of them.

# %% [markdown] slide="Keep the weighted sum. Change one part"
# | Part | Ordinary regression says | You have also seen |
# | --- | --- | --- |
# | **Distribution** | cases follow a normal distribution round the mean | yes or no (lesson 10) |
# | **Link** | the mean *is* the weighted sum | the logit (lesson 10) |
# | **Loss and penalty** | make the squares small | absolute loss (01); a penalty on large coefficients (optional in 08) |
# | **Structure** | each row stands alone | not yet |

# %% [markdown] tags=["notes"]
# Keep these four words on the board. For each model today, ask which has changed before you say.

# %% [markdown]
# Changing the first two gives a **generalised linear model**, or **GLM**. Its distribution is called
# the **family**. The link decides how the mean moves with the features, and the family decides how
# cases scatter round that mean. You know two GLMs already. Ordinary regression is the normal family with
# the **identity** link, which leaves the sum as it is. Logistic regression is the **binomial**, or
# yes-or-no, family with the logit link.
#
# For counts, the usual family is the **Poisson**, which describes events that arrive independently at
# a steady rate. Its usual link is the log: $\log(\text{mean}) = b_0 + b_1 x$.

# %% slide="What does a log link do?"
cl.quiz("11.log_link")

# %% [markdown] tags=["notes"]
# C is tempting if you picture the graph of a log. Ask which side of the equation the log is on.

# %% [markdown]
# **Try it.** This figure uses a model to simulate data. Choose each family in turn (the link changes
# to that family's usual one), and watch how the scatter changes with the mean. Then give the Poisson family
# the identity link.

# %% slide="Pick a family and a link, and see the data that they make"
cl.figures.family_and_link()

# %% [markdown] tags=["notes"]
# The left panel never changes shape. Ask which pair is lesson 01 and which is lesson 10. For gamma,
# ask for a real target that looks like that: bills, waiting times, Engel's food budgets.

# %% tags=["claim"]
maker = cl.figures.family_and_link()
assert maker.readout["impossible"] == 0
maker.set(link="identity")
assert maker.readout["impossible"] > 0

# %% [markdown]
# The Poisson makes counts, and so does the negative binomial, which we meet below.
# The **gamma** makes positive amounts, such as
# bills. In all three, the scatter widens as the mean grows. The fan shape that was a fault in
# [lesson 09](09_assumptions.ipynb) is here part of the model.
#
# With the identity link, the mean can fall below zero, which is impossible for counts. The
# log link keeps every mean positive. It is not the same as taking the log of the target, as we did in
# lesson 07: a count of zero has no log, so that would fail here.
# The link takes only the log of the *mean*.
#
# ## Real data: visits to the doctor
#
# Each row is one person in one year, and `coinsurance` is the percentage of the bill that they paid,
# up to a yearly limit. Most people appear in several years, but the table does not say which rows are theirs.
# We leave out one kind of insurance plan (`deductible_plan`), whose rules were different.

# %% slide="Real data: visits in a year, by share of the bill paid"
rand = cl.load("randhie").query("deductible_plan == 0")

plans = rand.groupby("coinsurance")["doctor_visits"].agg(["size", "mean", "var", "max"])
plans.round(2)

# %% [markdown] tags=["notes"]
# Read down the means. Leave the variances without comment for now, unless someone spots them.

# %% [markdown]
# `smf.glm` takes a formula and a family. A coefficient is a step in the log of the mean, so its
# exponential is a factor, called a **rate ratio**.

# %% slide="Poisson regression gives rate ratios"
import statsmodels.api as sm
import statsmodels.formula.api as smf

visits = smf.glm("doctor_visits ~ C(coinsurance)", data=rand, family=sm.families.Poisson())
poisson = visits.fit()

pd.DataFrame({"coefficient": poisson.params, "exp": np.exp(poisson.params)}).round(3)

# %% [markdown] tags=["notes"]
# Have the room rebuild the last plan's mean from the right-hand column: multiply, do not add.

# %% tags=["claim"]
free, *_, dearest = np.exp(poisson.params)
assert np.allclose([free, free * dearest], plans["mean"][[0, 95]])
assert plans["mean"].is_monotonic_decreasing and round(1 - dearest, 1) == 0.4

# %% [markdown]
# The intercept gives the mean for the reference level, free care: {{ free:.3f }} visits a year.
# People who paid 95% made {{ dearest:.3f }} *times* as many, and {{ free:.3f }} × {{ dearest:.3f }}
# is the {{ free * dearest:.2f }} in the table of plans. That is {{ 1 - dearest:.0% }} fewer visits, not
# {{ dearest:.2f }} of a visit fewer.
#
# ### Exercise 1: frequent visitors
#
# A group of patients averages 6 visits a year when care is free. If the model's rate ratios hold for
# them, how many would they average when paying **50%** of the bill?

# %% tags=["exercise"]
frequent_visits = ...

cl.exercise("11.rate_ratio").check(frequent_visits)

# %% tags=["solution"]
half_bill = poisson.params["C(coinsurance)[T.50]"]
frequent_visits = 6 * np.exp(half_bill)

# %% [markdown]
# ### Overdispersion
#
# The normal family estimates the spread from the residuals. The Poisson family does not: it assumes that,
# among cases with the same features, **the variance equals the mean**. Compare `mean` and `var` in the table of plans. The **dispersion** measures how far
# the data are from that. Divide each squared residual by its predicted mean, and add them up: that is
# Pearson's $\chi^2$ ("chi-squared"). Divide that by the degrees of freedom (rows minus coefficients) to get the dispersion, which should be near 1.

# %% slide="The Poisson family assumes a dispersion of 1"
means = poisson.predict(rand)
dispersion = ((rand["doctor_visits"] - means) ** 2 / means).sum() / poisson.df_resid

print(f"By hand:     {dispersion:.2f}")
print(f"statsmodels: {poisson.pearson_chi2 / poisson.df_resid:.2f}")

# %% [markdown] tags=["notes"]
# Ask why visits are not independent arrivals at one rate: some people are ill, and one visit leads
# to the next.

# %% [markdown]
# A dispersion well above 1 is **overdispersion**, and real counts usually have it. Some people are much sicker than
# others, and one visit leads to the next.

# %% slide="Does overdispersion matter?"
cl.quiz("11.overdispersion")

# %% [markdown] tags=["notes"]
# B and C are both tempting. Ask where a Poisson fit gets its idea of the noise from.

# %% [markdown]
# The simplest remedy, **quasi-Poisson**, multiplies every standard error by the square root of the
# dispersion.
#
# **Try it.** Each line is the interval from one simulated study of two plans. Take the dispersion
# down to 1 and back up, and watch which panel's intervals respond.

# %% slide="Poisson intervals do not notice the noise"
cl.figures.overdispersed_intervals()

# %% [markdown] tags=["notes"]
# At 1 the panels agree. As you go up, the estimates scatter on both sides, but only the right-hand
# intervals grow. Ask whether the left-hand ones are off centre on average. They are not.

# %% tags=["claim"]
studies = cl.figures.overdispersed_intervals().readout
assert round(dispersion) == 7 and studies["poisson"] < 0.6 and abs(studies["quasi"] - 0.95) < 0.02

# %% [markdown]
# At a dispersion like ours, the Poisson "95%" interval covers the truth {{ studies["poisson"]:.0% }}
# of the time, and the quasi-Poisson one {{ studies["quasi"]:.0% }}. In statsmodels the remedy is
# `scale="X2"`, named after the $\chi^2$ sum that we just worked out.
#
# Another remedy is the **negative binomial** family, a Poisson whose rate differs from person to person.
# It has a function of its own, `smf.negativebinomial`, which estimates how much the rates differ.
# Here are all three fits, for the 95% plan.

# %% slide="The same estimate, with a wider interval"
quasi = visits.fit(scale="X2")
negative = smf.negativebinomial("doctor_visits ~ C(coinsurance)", data=rand).fit(disp=False)

term = "C(coinsurance)[T.95]"
for name, fit in [("Poisson", poisson), ("quasi-Poisson", quasi), ("negative binomial", negative)]:
    low, high = np.exp(fit.conf_int().loc[term])
    print(f"{name:>17}: rate ratio {np.exp(fit.params[term]):.2f}, from {low:.2f} to {high:.2f}")

# %% [markdown] tags=["notes"]
# The finding survives, with an interval over twice as wide. Say that these rows include the same
# people in several years, so that even this is too narrow. That leads to the section on groups.

# %% tags=["claim"]
assert min(quasi.bse[term], negative.bse[term]) > 2 * poisson.bse[term]
quasi_low, quasi_high = np.exp(quasi.conf_int().loc[term])
alpha = negative.params["alpha"]
zeros_seen, zeros_poisson = (rand["doctor_visits"] == 0).mean(), np.exp(-poisson.mu).mean()
zeros_negative = np.mean((1 + alpha * negative.predict()) ** (-1 / alpha))
assert abs(zeros_negative - zeros_seen) < 0.02

# %% [markdown]
# The estimate stays, and the interval more than doubles in width. (With a numeric feature, the negative binomial
# estimate would differ a little.) Quasi-Poisson is enough for a question about means, if the variance is roughly
# in proportion to the mean, as it is in the table of plans. For the chance of a particular count you need a whole distribution that fits. A fitted
# model's `.get_distribution()` gives each row's chance of any count, so we can compare those with the data.

# %%
import matplotlib.pyplot as plt

cl.use_style()
counts = np.arange(13)
seen = [(rand["doctor_visits"] == count).mean() for count in counts]

# %% slide="The right mean, and the wrong shape" alt="The share of rows with each number of visits from 0 to 12 falls steadily from zero. The negative binomial follows it. The Poisson model makes a hump at two or three visits, with too few zeros and too few large counts."
plt.figure(figsize=(7, 3))
plt.bar(counts, seen, alpha=0.4, label="observed")
for name, fit, style in [("Poisson", poisson, "C6s--"), ("negative binomial", negative, "C1o-")]:
    chances = fit.get_distribution().pmf(counts[:, None])  # every count, for every person
    plt.plot(counts, chances.mean(axis=1), style, label=name)
plt.gca().set(xlabel="Visits in a year", ylabel="Share of rows")
plt.title("The Poisson model expects too few zeros and too few large counts")
plt.legend()
plt.show()

# %% [markdown] tags=["notes"]
# Both models have the same means. Ask which they would use to plan for people who never come, or who
# come every month.

# %% tags=["claim"]
expected = [fit.get_distribution().pmf(counts[:, None]).mean(axis=1) for fit in (poisson, negative)]
assert np.allclose([expected[0][0], expected[1][0]], [zeros_poisson, zeros_negative])
assert (expected[0] > seen)[2:6].all() and (expected[0] < seen)[8:].all()
assert abs(expected[1] - seen).max() < 0.02 and np.allclose(
    poisson.mu, negative.predict(), rtol=1e-3
)

# %% [markdown]
# Of these rows, {{ zeros_seen:.0% }} have no visits, where the Poisson model expects {{ zeros_poisson:.0% }} and the negative
# binomial {{ zeros_negative:.0% }}. Lesson 10's AIC agrees with the picture. It is far lower for the negative binomial:

# %%
print(f"AIC: Poisson {poisson.aic:,.0f}, negative binomial {negative.aic:,.0f}")

# %% tags=["claim"]
assert negative.aic < poisson.aic - 10_000

# %% [markdown]
# Quasi-Poisson describes only a mean and a variance. It has no likelihood, and so no AIC.
#
# ### Exercise 2: a standard error to defend
#
# Using `rand`, model the count `doctor_visits` on `chronic_diseases` alone, with a log link. Give a
# standard error for the slope that suits how much these counts really vary. Several methods are sound.

# %% tags=["exercise"]
illness_error = ...

cl.exercise("11.honest_error").check(illness_error)

# %% tags=["solution"]
illness = smf.glm("doctor_visits ~ chronic_diseases", data=rand, family=sm.families.Poisson())
illness_error = illness.fit(scale="X2").bse["chronic_diseases"]

# %% [markdown]
# ### Counts over unequal times: the offset
#
# Every RAND row covers one year. Often, though, cases are watched for different lengths of time, or cover different
# numbers of people. That amount is the **exposure**. Here are two years in each of two invented hospital wards.

# %% slide="More infections, or only more patients?"
wards = pd.DataFrame(
    {"ward": list("AABB"), "infections": [5, 7, 17, 13], "patient_days": [900, 1100, 5200, 4800]}
)
wards.assign(per_1000_days=1000 * wards["infections"] / wards["patient_days"]).round(1)

# %% [markdown] tags=["notes"]
# Cover the last two columns and ask which ward is safer. Then uncover them.

# %% [markdown]
# One patient staying for one day is a *patient-day*. Ward B has more infections, but a lower **rate**: fewer for each patient-day. We want the weighted sum to describe the rate, while the target stays
# a count. The mean count is the exposure times the rate, so its log is a sum:

# %% [markdown] slide="An offset turns a model of counts into a model of rates"
# $$\log(\text{mean count}) = \log(\text{exposure}) + b_0 + b_1 x$$
#
# The first term is an **offset**: a term whose coefficient is fixed at 1, and not fitted. Twice the exposure means twice the count.

# %% [markdown] tags=["notes"]
# Ask why we do not simply model the rate. 1 in 100 days and 100 in 10,000 days are the same rate,
# but the second is far better evidence. The count keeps that information.

# %% [markdown]
# Give statsmodels either `exposure=` and the column, or `offset=` and its log.

# %%
family = sm.families.Poisson()
of_counts = smf.glm("infections ~ ward", wards, family=family).fit()
of_rates = smf.glm("infections ~ ward", wards, family=family, exposure=wards["patient_days"]).fit()

print(f"B against A, without the offset: {np.exp(of_counts.params['ward[T.B]']):.2f}")
print(f"B against A, with the offset:    {np.exp(of_rates.params['ward[T.B]']):.2f}")

# %% tags=["claim"]
assert np.allclose(np.exp([of_counts.params.iloc[1], of_rates.params.iloc[1]]), [2.5, 0.5])

# %% [markdown]
# ### Exercise 3: safer crossings?
#
# In this simulated study, a city filmed 120 pedestrian crossings, each for some number of `days`, and counted the
# `near_accidents`. `raised` is 1 where the crossing is raised to slow the cars, and 0 where it is flat. Compare how often
# near-accidents happen: give the rate ratio, raised against flat.

# %%
crossings = cl.load("crossings")
crossings.head(3)

# %% tags=["exercise"]
raised_ratio = ...

cl.exercise("11.crossings").check(raised_ratio)

# %% tags=["solution"]
per_day = smf.glm(
    "near_accidents ~ raised", crossings, family=sm.families.Poisson(), exposure=crossings["days"]
).fit()
raised_ratio = np.exp(per_day.params["raised"])

# %% [markdown]
# ## Change the structure: rows that belong together
#
# Rows often form groups: the reviews of one film, the pupils of one school, or the years of one firm. Lesson 09's clustered standard
# errors allow for such groups. We can also put the groups in the model, which raises a hard question: what
# should we believe about a group that has very few rows?

# %% slide="One glowing review"
cl.quiz("11.pooling")

# %% [markdown] tags=["notes"]
# Ask whether they would choose a restaurant with one five-star review over one with 4.6 from 300.
# Anyone who would not is already pooling. The question is how much.

# %% [markdown] slide="A mixed model puts the groups in the model"
# A **mixed model** gives each group its own intercept, and perhaps its own slope. It pulls each of them towards the
# mean of all groups, and furthest for the groups with least data. That is called **partial pooling**.
#
# With few groups, many rows do not make an estimate certain. When a feature is the same for a whole group, the simplest honest analysis takes one mean from each
# group, and fits the model to those means. [Lesson 13](13_repeated_measures.ipynb) teaches both methods.

# %% [markdown] tags=["notes"]
# This is only the model's place on the map. If the class will not reach lesson 13, show its figure of pooled lines now.

# %% tags=["claim"]
ill = smf.glm("doctor_visits ~ chronic_diseases", rand, family=sm.families.Poisson())
assert ill.fit(scale="X2").scale > max(4, 0.85 * dispersion)

# %% [markdown]
# ## The rest of the map
#
# You need not learn these now. When you meet one, ask which part it changes; what you know about the
# weighted sum still applies.

# %% [markdown] slide="Other targets: change the distribution and the link"
# | When the target is | Look for | The weighted sum gives |
# | --- | --- | --- |
# | ordered classes: poor, fair, good | **ordinal** regression | the log-odds of being above each cut |
# | a share, between 0 and 1 | **beta** regression | the logit of the mean share |
# | a positive amount, or exactly 0: insurance claims | **Tweedie** regression | the log of the mean |
# | a count with extra zeros, from cases that could only be 0 | a **zero-inflated** model | the log of the mean; a second sum adds zeros |
# | a count in two steps: any at all, then how many | a **hurdle** model | the log-odds of any; a second sum gives the count above 0 |

# %% [markdown] tags=["notes"]
# Ask which row might suit visits to the doctor. A hurdle is a good story: the patient decides on the
# first visit, and the doctor on the rest.

# %% [markdown]
# Sometimes part of the target is hidden from us, or there are several targets.

# %% [markdown] slide="Targets that are partly hidden, or come several at once"
# | When the target is | Look for | The weighted sum gives |
# | --- | --- | --- |
# | limited, and cases past the limit are not in the table | a **truncated** model | the mean (or its log) before cases were lost |
# | limited, and cases past the limit are recorded at the limit | **censored** (tobit) regression | the amount that was hidden |
# | a waiting time, and some cases are still waiting | a **survival** model, such as Cox's | the log of the event's rate |
# | several amounts at once | **multivariate** regression | one mean each, with related errors |

# %% [markdown] tags=["notes"]
# A censored case is in the table, with a value such as "over 100". A truncated case is not there at all.
# Ask for a target from someone's own field, and find its row.

# %% [markdown]
# Others keep the target, and change the penalty or the structure. The optional sections add two more: **robust**
# regression, for outliers, and **multinomial** regression, for more than two unordered classes.

# %% [markdown] slide="Other patterns: change the penalty or the structure"
# | When | Look for | What changes |
# | --- | --- | --- |
# | curves have unknown shapes | an **additive** model (GAM) | splines, with a penalty on sharp bends |
# | rows follow in time | a **time-series** model | past values or errors become features |
# | rows are places | a **spatial** model | neighbours have related errors |
# | there are groups, but no column names them | a **mixture** model | a line for each, and a chance of belonging |
# | many features are correlated | **principal components** (PCA) | they are replaced by a few weighted sums that keep most of their variance |
# | a feature cannot be measured | a **latent** (factor) model | it is inferred from related columns |
# | one model's target is another's feature | a **structural equation** model (SEM) | several regressions are fitted together, often with latent features |
# | features must be learnt | a **neural network** | weighted sums feed more weighted sums |

# %% [markdown] tags=["notes"]
# Finish on the last row. Draw lesson 10's graph several times side by side, and feed the outputs
# into one more.

# %% [markdown]
# One **layer** of a neural network is lesson 10's graph, many times side by side: weighted sums, each
# followed by a bend. The last layer is usually a linear, logistic or multinomial regression, on
# features that the earlier layers have learnt.
#
# statsmodels has `OrderedModel`, `BetaModel`, `families.Tweedie`, `ZeroInflatedPoisson`, `HurdleCountModel`,
# `TruncatedLFPoisson`, `PHReg` (Cox), `MANOVA`, `GLMGam`, `ARIMA`, `PCA` and `Factor`. But begin with the plain model, and
# change a part when a check tells you to.

# %% [markdown]
# ## Use your judgement
#
# ### Exercise 4: a day at the lake
#
# In this simulated survey, a park asked 400 people, as they left, how many `fish` they had caught. Draw the
# distribution of the counts, with one bar for each value. Which model does your plot suggest?
#
# - **A.** Poisson
# - **B.** Negative binomial
# - **C.** Zero-inflated, or hurdle
# - **D.** Truncated

# %%
lake = cl.load("lake_visitors")

# %% tags=["exercise"]
# Draw your plot here, then choose.
lake_model = ...  # "A", "B", "C" or "D"

cl.exercise("11.lake").check(lake_model)

# %% tags=["solution"] alt="The number of visitors with each catch. There is a tall bar at zero, very few at one, and a second peak near six fish."
people = lake["fish"].value_counts()
plt.bar(people.index, people)
plt.gca().set(xlabel="Fish caught", ylabel="Visitors")
plt.show()
lake_model = "C"

# %% [markdown]
# ### Exercise 5: a new feed for salmon
#
# A fish farm has eight tanks. It chose four at random to receive a new feed, and later weighed 30 fish from
# each tank. The maker of the feed wants to advertise that it produces heavier fish.
#
# Do these simulated data give good evidence for that claim? Answer yes or no, and give the standard error of the
# difference in mean weight between the two feeds, in grams.

# %%
salmon = cl.load("salmon")
salmon.head(3)

# %% tags=["exercise"]
supported = ...  # "yes" or "no"
feed_error = ...

cl.exercise("11.feed").check(supported, feed_error)

# %% tags=["solution"]
feed_fit = smf.ols("weight_g ~ new_feed", data=salmon.groupby("tank").mean()).fit()
feed_row = cl.coefficients(feed_fit).loc["new_feed"]
supported = "no"  # the interval in feed_row includes zero
feed_error = feed_row["std_error"]

# %% [markdown] tags=["notes"]
# Name no method. Collect the p-values that people found: they will differ by a factor of thousands.
# Then ask how many times a feed was assigned.

# %% [markdown]
# ### Exercise 6: advise a health minister
#
# Return to the RAND experiment. In three or four sentences, tell a minister what paying 95% of the bill does to
# visits, how sure we are, and what these data cannot tell us. Choose your numbers from the three fits in the section on overdispersion.

# %% tags=["exercise"]
cl.writing("11.minister").save("""
...
""")

# %% [markdown] tags=["notes"]
# Ask which of the three intervals each person quoted, and why. Then ask whether fewer visits is good
# news. We did not study what happened to anyone's health.

# %% [markdown]
# ## Recap
#
# Do people see a doctor less when they pay? Those who paid 95% of the bill made {{ 1 - dearest:.0% }}
# fewer visits than those with free care, with an interval from {{ 1 - quasi_high:.0% }} to
# {{ 1 - quasi_low:.0% }}. Because plans were assigned by chance, we may say that paying was the cause,
# provided that those who refused or left a plan did not bias the comparison.
#
# And you can now see what is still wrong with that interval. The rows hold the same people in several
# years, and whole households shared a plan. So the interval is almost certainly too narrow, and we cannot mend it,
# because this table does not say who is who.

# %% [markdown] slide="Paying 95% of the bill cut visits by {{ 1 - dearest:.0% }}"
# - Most models keep the weighted sum, and change the **distribution**, **link**, **loss** or **structure**.
# - With a log link, $\exp(b)$ is a **rate ratio**. With counts, check the **dispersion**.
# - When cases have unequal exposure, use an **offset**.
# - A **mixed model** pools groups partly, and most where they have least data.
# - With few groups, many rows do not make an estimate certain.

# %% [markdown] tags=["notes"]
# Return to the guesses. End on the questions that served for every model in the course: what is the
# baseline, what does a coefficient compare, how does it do on new cases, and what was assumed?

# %% [markdown]
# The course began with a line to guess one review's stars. The questions that we asked of that line serve
# for every model on the map. Does it beat the baseline? What does a coefficient compare? How far off
# is it on new cases? What did it assume, and have you looked?

# %% [markdown]
# ## Optional: deviance and tests for counts
#
# Every GLM has a **deviance**: twice the gap between its log-likelihood and that of a model which fits each row exactly.
# For a yes-or-no target that model scores zero, which leaves lesson 10's deviance. For the normal family, with its variance
# set to 1, it is the SSE. As in lesson 10, the fall in deviance between nested models gives a
# **likelihood-ratio test**.
#
# Does each extra percentage point of the bill multiply visits by the same factor? That would need only one slope, where
# `C(coinsurance)` uses three.

# %% slide="Overdispersion spoils the likelihood-ratio test too"
steady = smf.glm("doctor_visits ~ coinsurance", data=rand, family=sm.families.Poisson())
print(f"Deviance: {steady.fit().deviance:,.1f} with one slope, {poisson.deviance:,.1f} with three")

plain_test = cl.compare(steady.fit(), poisson)
quasi_test = cl.compare(steady.fit(scale="X2"), quasi)
print(f"Poisson:       chi-squared = {plain_test['chi_sq']:.1f}, p = {plain_test['p_value']:.1g}")
print(f"quasi-Poisson: F = {quasi_test['F']:.1f}, p = {quasi_test['p_value']:.1g}")

# %% [markdown] tags=["notes"]
# Get the F from the chi-squared on the board: divide by 2 extra coefficients, and by the dispersion.

# %% tags=["claim"]
assert np.isclose(quasi_test["F"], plain_test["chi_sq"] / 2 / dispersion)
assert plain_test["p_value"] < 1e-15 and 1e-4 < quasi_test["p_value"] < 0.01
per_point = np.diff(np.log(plans["mean"])) / np.diff(plans.index)
assert per_point.argmin() == 0

# %% [markdown]
# The Poisson test assumes a dispersion of 1, so its p-value is far too small. For quasi-Poisson fits, `cl.compare` divides
# the fall in deviance by the number of extra coefficients and by the dispersion, which gives an F test. Some evidence
# remains: in the table of plans, the first step, from free care to paying 25%, has the largest effect. Overdispersion
# misleads a Poisson model's AIC in the same way, in favour of models that are too large.

# %% [markdown]
# ## Optional: robust regression
#
# A chemical plant recorded for 21 days how much ammonia escaped up its chimney (the *stack*), and how it was being
# run. A few of those days have large residuals, and with so few rows, each can move the whole
# fit.

# %% slide="Will robust standard errors help?"
cl.quiz("11.robust_errors")

# %% [markdown] tags=["notes"]
# The shared word makes B tempting. Ask which of the four parts HC3 changes: it leaves the loss alone.

# %% [markdown]
# In lesson 01, one unusual review moved the line a lot under squared loss, and very little under absolute loss. **Huber's loss**
# joins the two: it is squared for small residuals, and grows only in a straight line for large ones.
# The result is a **robust regression**, `smf.rlm`.

# %% slide="Huber's loss gives unusual days less weight"
plant = cl.load("stackloss")
running = "stack_loss ~ air_flow + water_temperature + acid_concentration"
squares, huber = smf.ols(running, data=plant).fit(), smf.rlm(running, data=plant).fit()

print("Weights below 1, by row:", huber.weights[huber.weights < 1].round(2).to_dict())
pd.DataFrame({"least squares": squares.params, "Huber": huber.params}).round(2)

# %% [markdown] tags=["notes"]
# Ask which coefficient moved most. The weights are a list of days to ask the engineer about, not a
# licence to forget them.

# %% tags=["claim"]
assert (huber.weights < 1).sum() == 3 and huber.weights.idxmin() == 20 == len(plant) - 1
assert (huber.params - squares.params).iloc[1:].abs().idxmax() == "water_temperature"

# %% [markdown]
# The fit is the same as least squares with a weight on each row. Eighteen days count in full, and
# row 20 counts for only {{ huber.weights.min():.2f }}. Giving three days less weight takes the slope for
# water temperature from {{ squares.params["water_temperature"]:.2f }} to
# {{ huber.params["water_temperature"]:.2f }}, so a good part of it rested on them. Ask what happened
# on those days.
#
# Huber's loss guards against an unusual *target*. A row of high leverage can still pull the line to
# itself, and so never have a large residual.
#
# ### Exercise 7: the District again
#
# In `cl.load("statecrime")`, the District of Columbia has a far higher murder rate than any state.
# Keeping all 51 rows, what is the slope of a robust regression of `murder_rate` on `poverty_pct`, with Huber's loss?

# %% tags=["exercise"]
robust_slope = ...

cl.exercise("11.robust").check(robust_slope)

# %% tags=["solution"]
states = cl.load("statecrime")
robust_slope = smf.rlm("murder_rate ~ poverty_pct", data=states).fit().params["poverty_pct"]

# %% tags=["claim"]
crime = cl.load("statecrime").set_index("state")
without = crime.drop("District of Columbia")
assert crime["murder_rate"].max() > 1.9 * without["murder_rate"].max()
both = [np.polyfit(t["poverty_pct"], t["murder_rate"], 1)[0] for t in (crime, without)]
assert np.round(both, 2).tolist() == [0.64, 0.47]
resistant = smf.rlm("murder_rate ~ poverty_pct", crime).fit()
assert abs(resistant.params.iloc[1] - both[1]) < 0.03
assert resistant.weights.idxmin() == "District of Columbia"

# %% [markdown]
# ## Optional: more than two classes
#
# Can the lengths of a penguin's bill (beak) and flipper (wing) tell us its species? A **multinomial** model gives each
# class its own weighted sum. One class is the reference, with its sum fixed at zero, and each other
# sum is that class's log-odds against it.
#
# statsmodels wants the classes as numbers. They are only labels, and the lowest is the reference.

# %% slide="Three classes need two weighted sums"
penguins = cl.load("penguins").dropna(subset="bill_length_mm")
penguins["code"] = penguins["species"].map({"Adelie": 0, "Chinstrap": 1, "Gentoo": 2})

species = smf.mnlogit("code ~ bill_length_mm + flipper_length_mm", data=penguins).fit(disp=False)
species.params.set_axis(["Chinstrap against Adelie", "Gentoo against Adelie"], axis=1).round(2)

# %% [markdown] tags=["notes"]
# Ask what marks out a Chinstrap (a long bill) and a Gentoo (a long flipper). Ask what happens with
# two classes: this is lesson 10 again.

# %% tags=["claim"]
assert species.params.loc["bill_length_mm"].idxmax() == 0
assert species.params.loc["flipper_length_mm", 1] > 0 > species.params.loc["flipper_length_mm", 0]
doubtful = pd.DataFrame({"bill_length_mm": [45], "flipper_length_mm": [203]})
assert species.predict(doubtful).min(axis=None) > 0.05

# %% [markdown]
# A long bill points to a Chinstrap, and a long flipper to a Gentoo. To see that, ask the model about every
# point of a fine grid, and shade each by its likeliest species.

# %%
bills, flippers = np.meshgrid(np.linspace(30, 62, 400), np.linspace(168, 236, 400))
grid = pd.DataFrame({"bill_length_mm": bills.ravel(), "flipper_length_mm": flippers.ravel()})
likeliest = species.predict(grid).to_numpy().argmax(axis=1).reshape(bills.shape)

# %% slide="Weighted sums draw straight borders" alt="Penguins by bill and flipper length. Three straight borders meet in the middle: Adelies have short bills, Chinstraps long bills and short flippers, and Gentoos long flippers."
plt.contourf(bills, flippers, likeliest, [-1, 0.5, 1.5, 3], colors=["C6", "C7", "C8"], alpha=0.15)
for name, style in [("Adelie", "C6o"), ("Chinstrap", "C7s"), ("Gentoo", "C8^")]:
    birds = penguins[penguins["species"] == name]
    plt.plot(birds["bill_length_mm"], birds["flipper_length_mm"], style, markersize=4, label=name)
plt.gca().set(xlabel="Bill length (mm)", ylabel="Flipper length (mm)")
plt.title("Each species gets the region where its sum is largest")
plt.legend(loc="upper left", frameon=True)
plt.show()

# %% [markdown] tags=["notes"]
# Ask why the borders are straight, and what the three probabilities are where they meet: a third each.

# %% [markdown]
# On a border two weighted sums are equal, which is why it is straight. To get probabilities, take the
# exponential of each sum and divide by the total. This is the **softmax**; with two classes it is the
# sigmoid. Here is a bird with a 43 mm bill and a 195 mm flipper. Its probabilities come in the order of
# the codes: Adelie, Chinstrap, Gentoo.

# %% slide="The softmax shares out the probability"
chinstrap_sum, gentoo_sum = np.array([1, 43, 195]) @ species.params
sums = np.array([0, chinstrap_sum, gentoo_sum])
bird = pd.DataFrame({"bill_length_mm": [43], "flipper_length_mm": [195]})

print("By hand:    ", (np.exp(sums) / np.exp(sums).sum()).round(3))
print("statsmodels:", species.predict(bird).to_numpy()[0].round(3))

# %% [markdown] tags=["notes"]
# The order is Adelie, Chinstrap, Gentoo. A language model picks its next word by this same step,
# with tens of thousands of classes.

# %% [markdown]
# ### Exercise 8: a doubtful bird
#
# According to `species`, what is the probability that a penguin with a 45 mm bill and a 203 mm
# flipper is a Chinstrap?

# %% tags=["exercise"]
chinstrap_chance = ...

cl.exercise("11.softmax").check(chinstrap_chance)

# %% tags=["solution"]
stray = pd.DataFrame({"bill_length_mm": [45], "flipper_length_mm": [203]})
chinstrap_chance = species.predict(stray).iloc[0, 1]

# %% [markdown]
# ## Optional: more practice
#
# ### Exercise 9: choose the model yourself
#
# Back to `cl.load("reviews")`, with `word_count` now the target and `season` the only feature. The
# mean winter review is how many *times* as long as the mean summer review? Give a 95% confidence
# interval for that ratio, as `[low, high]`, from a model whose assumptions you have checked.

# %% tags=["exercise"]
winter_interval = [..., ...]

cl.exercise("11.seasons").check(winter_interval)

# %% tags=["solution"]
film_reviews = cl.load("reviews")
by_season = "word_count ~ C(season, Treatment('Summer'))"
wordiness = smf.glm(by_season, data=film_reviews, family=sm.families.Poisson())
winter = "C(season, Treatment('Summer'))[T.Winter]"
winter_interval = np.exp(wordiness.fit(scale="X2").conf_int().loc[winter])

# %% tags=["claim"]
from course_lib.data.population import draw_reviews

many = draw_reviews(400_000, seed=1).groupby("season")["word_count"].mean()
assert abs(many["Winter"] / many["Summer"] - 1.31) < 0.007

# %% [markdown]
# ## Where to read next
#
# This course follows ground laid out by the first two books below, and owes its film reviews and its explorations
# to them.
#
# | Read | For |
# | --- | --- |
# | Clark and Berry, [*Models Demystified*](https://m-clark.github.io/book-of-models/) | The whole map, from the linear model to machine learning, in Python and R |
# | pni-lab, [*A Gentle Introduction to Predictive Modelling*](https://pni-lab.github.io/predmod_lecture/) | Overfitting, validation and penalties, on brain images |
# | Gelman, Hill and Vehtari, *Regression and Other Stories* | Judgement in applied regression, and causal questions |
# | James, Witten, Hastie, Tibshirani and Taylor, *An Introduction to Statistical Learning* | Prediction, from ridge to trees and networks |
# | McElreath, *Statistical Rethinking* | GLMs and partial pooling, the Bayesian way |
# | Dobson and Barnett, *An Introduction to Generalized Linear Models* | The mathematics behind this lesson and the last |
#
# **Next:** [12 · Causes: what to adjust for](12_causes.ipynb) begins the part on your own research. Or take
# [your own data](explore_your_data.ipynb) through the whole path, with the [reference page](reference.ipynb) beside you.
