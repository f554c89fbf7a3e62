# %% [markdown]
# # 14 · Plan it and report it
#
# You have built an app that helps students prepare for an exam, and you will test it in a randomised experiment.
# **How many students do you need?**
#
# That is the first of several decisions that no model makes for you. Which of many possible analyses will you run? What will you do
# about the students who leave? And what must you write down, so that a reader can trust the result? This lesson follows a study from its plan to its paper.
#
# By the end you will be able to:
#
# - choose a sample size, by simulation and by a short formula;
# - explain why significant results from small studies are too large, and how choices made after seeing the data mislead;
# - decide what to do about missing values, and use multiple imputation;
# - make a results paragraph, a table and a figure for a paper.
#
# **Time:** about 75 minutes, and 45 more for the optional parts. It builds on lessons
# [04](04_intervals.ipynb), [06](06_categorical_features.ipynb) and [12](12_causes.ipynb).

# %% [markdown] tags=["slide-only"] slide="How many students do you need?"
# - You will test a revision app in a randomised experiment.
# - Write down a number. What would you need to know to do better?

# %% [markdown] tags=["notes"]
# Collect numbers on the board, and keep them. Most will be 20 or 30 a group, because that is what
# other theses did.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## Run the study before you run it
#
# Suppose that the app really adds 4 marks (points) in the exam. Students differ for many other reasons, with a standard deviation of 10 marks within each group.
# We call that the **noise**. You can recruit 50 students, 25 for each group.

# %% slide="The app works. Will your study show it?"
cl.quiz("14.chance")

# %% [markdown] tags=["notes"]
# Many choose 95%, confusing the test's error rate when there is no effect with its success rate when there is one.

# %% [markdown]
# We can find out without a single student. Invent data from those assumptions, analyse them as you plan to analyse the real data, and repeat.
# (`sm.OLS` fits the same model as `smf.ols`. It takes arrays in place of a formula, which is quicker in a loop. `add_constant` adds the intercept's column, so the slope is at position 1.)

# %% slide="Invent the data, fit the model, repeat"
import statsmodels.api as sm
import statsmodels.formula.api as smf


def simulate(per_group, effect, noise):
    rng = np.random.default_rng(14)
    app = np.repeat([0, 1], per_group)
    X = sm.add_constant(app)
    results = []
    for _ in range(1000):
        mark = 60 + effect * app + rng.normal(0, noise, size=len(app))
        model = sm.OLS(mark, X).fit()
        results.append([model.params[1], model.bse[1], model.pvalues[1]])
    return pd.DataFrame(results, columns=["estimate", "std_error", "p_value"])


studies = simulate(per_group=25, effect=4, noise=10)
print(f"p < 0.05 in {(studies['p_value'] < 0.05).mean():.0%} of 1,000 studies")

# %% [markdown] tags=["notes"]
# Only two lines describe this study: the recipe and the model. Change those two, and the same loop plans any study.

# %% tags=["claim"]
assert abs((studies["p_value"] < 0.05).mean() - 0.283) < 0.035

# %% [markdown]
# The chance that a study gives a significant result, if the effect has a stated size, is its **power**. This study would usually miss an effect that is really there.
# A common aim is a power of 80% or more.
#
# ### Exercise 1: a larger study
#
# You get funding for 120 students, to be divided equally. With the same effect and noise, what is the power? Give a proportion between 0 and 1.

# %% tags=["exercise"]
funded_power = ...

cl.exercise("14.power").check(funded_power)

# %% tags=["solution"]
funded = simulate(per_group=60, effect=4, noise=10)
funded_power = (funded["p_value"] < 0.05).mean()

# %% [markdown]
# ## The winner's curse
#
# You might think that low power is only a risk of finding nothing. Suppose that you run the small study, and are lucky.

# %% slide="The small study is significant. Is its estimate right?"
cl.quiz("14.lucky")

# %% [markdown] tags=["notes"]
# Remind them that least squares is unbiased, and let that mislead them. Then ask how large an estimate must be to get p < 0.05.

# %% [markdown]
# **Try it.** The histogram shows the estimates from many studies, with the significant ones in colour. Raise the size of the groups until the power is 80%,
# and watch the mean of the significant estimates. Then halve the effect, or raise the noise.

# %% slide="With low power, only overestimates are significant"
cl.figures.power_and_winners()

# %% [markdown] tags=["notes"]
# About 100 a group gives 80%: compare with the numbers on the board. Then set the effect to 1, and point out
# the significant results with the wrong sign. End at an effect of 0, where 5% remain.

# %% tags=["claim"]
winners = studies.query("p_value < 0.05")["estimate"]
assert abs(studies["estimate"].mean() - 4) < 0.25 and winners.mean() > 7

# %% [markdown]
# All the estimates together are centred on the truth. But to be significant, an estimate must be about two standard errors from zero. In the small study
# that is further than the truth itself, so the significant estimates average nearly twice the real effect. This is the **winner's curse**: the studies that "win" are those that overestimate. It gets smaller as power rises.
#
# Journals prefer significant results, so published effects from small studies tend to be too large. Two rules follow.
#
# - **Do not plan with the estimate from a small study.** Plan with the **smallest effect of interest**: the smallest that would matter in practice.
#   A small first study, or **pilot**, is useful for a rough value of the noise.
# - **Do not work out power from your own estimate afterwards.** This "observed power" is only the p-value in another form: p = 0.05 always gives about 50%.
#   To show what a finished study could detect, give its confidence interval.
#
# ## How many do you need?
#
# You could try sizes in `simulate` until the power is 80%. For two equal groups there is also a formula. With $N$ people **in all**, the standard error of the
# difference is $2 \times \text{noise} / \sqrt{N}$.
#
# The estimate must be 1.96 standard errors from zero. To get that far in 80% of studies, the true effect must be another 0.84 beyond it: **2.8 standard errors** in all.
# Or you can plan for **precision**, and choose the **margin of error**: half the width of the 95% interval, which is about 2 standard errors.

# %% [markdown] slide="Choose the standard error, and N follows"
# $$N = \left(\frac{2 \times \text{noise}}{\text{standard error}}\right)^2 \quad \text{people in all}$$
#
# | Your aim | The standard error that you need |
# | --- | --- |
# | 80% power for an effect | effect / 2.8 |
# | A margin of error | margin / 2 |

# %% slide="+"
needed = (2 * 10 / (4 / 2.8)) ** 2
planned = simulate(per_group=round(needed / 2), effect=4, noise=10)
print(f"{needed:.0f} students in all: power {(planned['p_value'] < 0.05).mean():.0%}")
print(f"Margin of error: {2 * planned['std_error'].mean():.1f} marks")

# %% [markdown] tags=["notes"]
# Even at 80% power, the interval for an effect of 4 runs from about 1 to 7. Ask how many it takes to halve that margin.

# %% tags=["claim"]
assert abs((planned["p_value"] < 0.05).mean() - 0.8) < 0.035

# %% [markdown]
# The simulation agrees. (The formula treats the noise as known, so it gives about two people too few.) Notice the square: half the effect, or half the margin, needs **four times** as many people. Less noise helps just as strongly, which
# is why adjusting for a baseline (lesson 12) is so valuable. Recruit extra people to allow for those who will leave.
#
# ### Exercise 2: plan the next study
#
# A pilot of a reading course, with 12 children in each group, found a gain of 11 points (p = 0.04). The standard deviation within groups was 12 points.
# Schools say that the course would be worth its cost if it gave 3 points. How many children should the main study have in all, for 80% power? Assume that nobody leaves.

# %% tags=["exercise"]
children_needed = ...

cl.exercise("14.plan").check(children_needed)

# %% tags=["solution"]
children_needed = (2 * 12 / (3 / 2.8)) ** 2

# %% [markdown]
# ## Many tests and forking paths
#
# Lesson 06 showed that many tests give many chances of a false positive. It is easy to take those chances without noticing. Should you use the exam mark or the
# coursework mark? Remove extreme values? Look at first-year students separately? Each choice can be defended.
#
# **Try it.** In these studies the app does **nothing**. The researcher reports the best result that the ticked choices allow. Guess how often that will be
# significant with all four, then tick them one at a time.

# %% slide="The app does nothing. How often is p below 0.05?"
cl.figures.forking_paths()

# %% [markdown] tags=["notes"]
# Take guesses before each tick. Ask which of the four they have seen done, or would have called cheating.

# %% [markdown]
# One planned test gives a false positive in 5% of studies. With all four freedoms, that happens in about half of them.
#
# You need not run every analysis to be misled. It is enough that you chose yours after seeing the data, and would have chosen another for other data.
# This is called the **garden of forking paths**: at each choice the path divides, and you see only the one that you took. There are three defences.

# %% [markdown] slide="Three defences"
# 1. **Decide first.** Write down the sample size, the one **primary outcome** (your main target), the formula and the rules for leaving out rows.
#    Putting this plan in a dated public record is **preregistration**.
# 2. **Adjust** the p-values when any one of several tests could be your finding. Count every test that you ran.
# 3. **Report everything.** Explore freely, but call those results **exploratory**. They are ideas to test on new data.

# %% [markdown] tags=["notes"]
# For a thesis, an email to the supervisor before the data arrive does most of the work of a preregistration.

# %% [markdown]
# ### Exercise 3: eight outcomes
#
# A study of the app named no primary outcome, and tested the eight below. Its summary mentions only the three with p < 0.05, and gives `confidence` as its main finding.
# What p-value should it give for `confidence`? Use Holm's method: `multipletests(p_values, method="holm")[1]` returns the adjusted p-values, in the order given.

# %%
from statsmodels.stats.multitest import multipletests

outcomes = [
    "exam",
    "coursework",
    "confidence",
    "attendance",
    "stress",
    "sleep",
    "hours",
    "interest",
]
tested = pd.Series([0.21, 0.64, 0.012, 0.38, 0.047, 0.83, 0.031, 0.09], index=outcomes)

# %% tags=["exercise"]
confidence_p = ...

cl.exercise("14.outcomes").check(confidence_p)

# %% tags=["solution"]
adjusted = pd.Series(multipletests(tested, method="holm")[1], index=outcomes)
confidence_p = adjusted["confidence"]

# %% [markdown]
# *A good place for a break.*
#
# ## Three ways to go missing
#
# The data arrive, and some students have no final mark. statsmodels drops every row with a blank in a column of the formula, and does not warn you.
# That is a **complete-case analysis**. Whether it misleads depends on *why* the values are missing.

# %% [markdown] slide="Why is the final mark missing?"
# | The chance of a blank depends on | Example | Standard name |
# | --- | --- | --- |
# | nothing that matters | Some exam papers were lost | **Missing completely at random** (MCAR) |
# | only values that you have | Students with a low mark in the midterm (an earlier exam) leave | **Missing at random** (MAR) |
# | the missing value itself, even allowing for those | Students who are doing badly in the final exam leave the room | **Missing not at random** (MNAR) |

# %% [markdown] tags=["notes"]
# The middle name misleads everybody. Read it as "at random, among students who are alike in what we recorded".

# %% slide="Can we simply fill the blanks?"
cl.quiz("14.mean_fill")

# %% [markdown] tags=["notes"]
# Sketch a sloping cloud, and ask someone to draw where the filled points go.

# %% [markdown]
# **Try it.** The two small panels show estimates with their 95% intervals, and the dashed lines show the truth. For each reason, try all three methods. The last, *multiple imputation*,
# fills each blank with a prediction from the midterm mark, plus noise. For which reason does every method fail?

# %% slide="The right method depends on why values are missing"
cl.figures.three_ways_missing()

# %% [markdown] tags=["notes"]
# It opens on MAR with rows dropped: the mean is wrong and the slope is right. Go to MCAR and fill with the mean,
# to show that this harms even the easiest case. End on MNAR.

# %% [markdown]
# - **Dropping rows** is unbiased under MCAR. When weak students leave (MAR), the mean of the rest is too high. The slope is still right, because
#   the reason for leaving is a feature in the model.
# - **Filling with the mean** flattens the slope, and makes the interval for the mean too narrow, even under MCAR. Never fill a target in this way.
# - **Multiple imputation** gets both right under MCAR and MAR, if the model that imputes is right.
# - Under **MNAR** all three are biased here. The data cannot tell MAR from MNAR, since the evidence is exactly what is missing. So find out why people left, and say what you assume.
#
# ## Multiple imputation
#
# Here is the app's experiment, or *trial*, with a true effect of 4 marks. Without the app, students who do badly in the midterm often leave. With it, they stay.

# %% slide="A trial in which weak students leave one group"
rng = np.random.default_rng(11)
app = np.repeat([0, 1], 200)
midterm = rng.normal(58 + 3 * app, 10)
final = 16.5 + 0.75 * midterm + 1.75 * app + rng.normal(0, 6.6, size=400)
left = (app == 0) & (midterm + rng.normal(0, 6, size=400) < 55)
trial = pd.DataFrame({"app": app, "midterm": midterm, "final": np.where(left, np.nan, final)})

complete = smf.ols("final ~ app", data=trial).fit()
print(f"{complete.nobs:.0f} complete cases of {len(trial)}: {complete.params['app']:.1f} marks")

# %% [markdown] tags=["notes"]
# The effect is 1.75 directly, plus 0.75 × 3 through the midterm. Ask why we cannot just adjust for the midterm: it is a mediator.

# %% tags=["claim"]
assert complete.params["app"] < 1.5 and complete.pvalues["app"] > 0.05

# %% [markdown]
# The effect seems to have gone, because the control group has lost its weakest students. We must not adjust for `midterm`: it is a mediator, so that would remove part of the app's effect.
# But we can use it to **impute** the blanks, which means to fill them with plausible values.
#
# One filled table would treat guesses as measurements. So we make many tables, and their differences show how unsure we are. We are unsure of the line, so each time we fit it to a new random
# draw of our rows, in which a row may appear more than once. And students are not exactly on the line, so we add noise.


# %% slide="Fill the blanks many times, and fit each table"
def impute(table, column, using, rng):
    redrawn = table.dropna(subset=column).sample(frac=1, replace=True, random_state=rng)
    model = smf.ols(f"{column} ~ {using}", data=redrawn).fit()
    plausible = model.predict(table) + rng.normal(0, np.sqrt(model.scale), size=len(table))
    assert plausible.notna().all(), f"To impute {column}, {using} must have no blanks"
    return table.fillna({column: plausible})


rng = np.random.default_rng(1)
tables = [impute(trial, "final", "app + midterm", rng) for _ in range(20)]
fits = [smf.ols("final ~ app", data=table).fit() for table in tables]

estimates = np.array([fit.params["app"] for fit in fits])
std_errors = np.array([fit.bse["app"] for fit in fits])
print("Estimates:", estimates[:5].round(1), "... with a mean of", estimates.mean().round(1))

# %% [markdown] tags=["notes"]
# Two models are at work. The one that imputes may use anything that helps, even a mediator. The one that answers
# the question is the one that we planned.

# %% tags=["claim"]
assert abs(estimates.mean() - 4) < 0.7

# %% [markdown]
# The model that imputes must hold **every variable of your analysis**, and any interaction that it has. Include the target when you impute a feature. Add any other column that predicts the missing values.
#
# **Rubin's rules** combine, or **pool**, the $m$ fits (here 20). The estimate is their mean. Its variance has two parts: the usual uncertainty, and the uncertainty that the blanks add.

# %% [markdown] slide="Rubin's rules"
# $$\text{standard error} = \sqrt{W + \left(1 + \tfrac{1}{m}\right) B}$$
#
# - $W$, *within* tables: the mean of the squared standard errors.
# - $B$, *between* tables: the variance of the estimates (with `ddof=1`).

# %% [markdown] tags=["notes"]
# Ask what B would be if there were no blanks, and what filling only once assumes about it. Zero, both times.

# %% [markdown]
# ### Exercise 4: pool the fits
#
# From `estimates` and `std_errors`, work out the pooled standard error of the app's effect, to at least two decimals.

# %% tags=["exercise"]
pooled_error = ...

cl.exercise("14.pool").check(pooled_error)

# %% tags=["solution"]
within = (std_errors**2).mean()
between = estimates.var(ddof=1)
pooled_error = np.sqrt(within + (1 + 1 / 20) * between)

# %% [markdown]
# ## Real data: penguins, from table to paper
#
# How much heavier are male penguins than females of the same species? Begin every analysis by counting the blanks.

# %% slide="Real data: count the blanks first"
penguins = cl.load("penguins")
penguins[["body_mass_g", "sex", "species"]].isna().sum()

# %% [markdown] tags=["notes"]
# Ask whether this many blanks, among 344 birds, could change the answer. The optional section checks.

# %% [markdown]
# So few rows are affected that complete cases are a reasonable choice, provided that we say so.
#
# **The table** is for a reader who has never seen your code. Use words and units, name the reference levels, and round to the digits that the intervals support.

# %% slide="A table in the reader's words"
mass = smf.ols("body_mass_g ~ sex + species", data=penguins).fit()
labels = {
    "Intercept": "Intercept (female Adelie)",
    "sex[T.male]": "Male, compared with female",
    "species[T.Chinstrap]": "Chinstrap, compared with Adelie",
    "species[T.Gentoo]": "Gentoo, compared with Adelie",
}
paper_table = pd.DataFrame(
    {
        "Estimate (g)": mass.params.map("{:.0f}".format),
        "95% CI": mass.conf_int().apply(lambda ends: f"{ends[0]:.0f} to {ends[1]:.0f}", axis=1),
        "p": mass.pvalues.map(lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}"),
    }
).rename(index=labels)
print(f"Table 1. Linear model of body mass in {mass.nobs:.0f} penguins. R² = {mass.rsquared:.2f}.")
paper_table

# %% [markdown] tags=["notes"]
# Put `mass.summary()` beside it, and ask what was removed and what was added. A p-value is never 0.000.

# %% [markdown]
# **The figure** shows the data as well as the estimates. Make it at the size at which it will be printed, and use shapes as well as colours.

# %% slide="A figure that shows the data and the model" alt="Body mass of each penguin by species and sex, with the model's means and short intervals. In all three species males are heavier, and Gentoo penguins are the heaviest."
species = ["Adelie", "Chinstrap", "Gentoo"]
figure, ax = plt.subplots(figsize=(5.5, 3.5))  # in inches
for sex, shift, look in [("female", -0.22, "C1o"), ("male", 0.22, "C3^")]:  # colour and shape
    birds = penguins[penguins["sex"] == sex]
    across = birds["species"].map(species.index).astype(float) + shift
    jitter = rng.uniform(-0.08, 0.08, size=len(birds))  # so that points do not hide each other
    ax.plot(across + jitter, birds["body_mass_g"], look, markersize=3, alpha=0.5, label=sex)
    means = mass.get_prediction(pd.DataFrame({"species": species, "sex": sex})).summary_frame()
    margin = means["mean_ci_upper"] - means["mean"]
    ax.errorbar(np.arange(3) + shift + 0.14, means["mean"], margin, fmt="k.", capsize=3)
ax.set(xticks=range(3), xticklabels=species, ylabel="Body mass (g)")
ax.legend(markerscale=2)
plt.show()

# %% [markdown] tags=["notes"]
# Ask what the bars mean. Nobody can know until the caption says so.

# %% tags=["claim"]
mass_low, mass_high = mass.conf_int().loc["sex[T.male]"]
assert mass.pvalues["sex[T.male]"] < 0.001 and penguins["body_mass_g"].isna().sum() == 2
assert penguins.loc[penguins["body_mass_g"].isna(), "sex"].isna().all()
sex_gaps = smf.ols("body_mass_g ~ sex * C(species, Treatment('Chinstrap'))", penguins).fit()
assert (sex_gaps.conf_int()[0].filter(like=":") > 0).tolist() == [True, True]

# %% [markdown]
# *Figure 1. Body mass by species and sex. Each small mark is one bird. Bars show the model's means, with 95% confidence intervals. The model gives every species the same gap between the sexes.*
#
# To save them, run `figure.savefig("figure1.png", dpi=300)` (or use `.pdf`), and `paper_table.to_html("table1.html")`, which Word can open.
#
# **The paragraph** says which rows were used, which model, how large the effect is, how uncertain, and what limits it.

# %% [markdown] slide="Rows, model, size, uncertainty, limits"
# > Of {{ len(penguins) }} penguins, we left out {{ len(penguins) - mass.nobs:.0f }} whose sex was not recorded (two also lacked a mass), leaving {{ mass.nobs:.0f }}.
# > We fitted a linear model of body mass on sex and species. Males were on average {{ mass.params["sex[T.male]"]:.0f }} g heavier than females of the same species
# > (95% CI {{ mass_low:.0f }} to {{ mass_high:.0f }} g, p < 0.001; Table 1). This is one number for three species: the gap is smaller in Chinstraps than in the others (Figure 1).
# > The birds came from three neighbouring islands, so the result may not hold elsewhere.

# %% [markdown] tags=["notes"]
# Have them find the five parts. The subject of the main sentence is the penguins, and the word "significant" is not needed.

# %% [markdown]
# ### Exercise 5: the numbers for a paragraph
#
# Another paper is about Gentoo penguins alone. It will say: "Among … birds, males' flippers were longer than females' (95% CI … to … mm)." Find the three numbers, with the interval to one decimal.

# %% tags=["exercise"]
birds_used = ...
flipper_low = ...
flipper_high = ...

cl.exercise("14.gentoo").check(birds_used, flipper_low, flipper_high)

# %% tags=["solution"]
gentoo = penguins[penguins["species"] == "Gentoo"]
flippers = smf.ols("flipper_length_mm ~ sex", data=gentoo).fit()
flipper_ends = flippers.conf_int().loc["sex[T.male]"]
birds_used, flipper_low, flipper_high = flippers.nobs, flipper_ends[0], flipper_ends[1]

# %% [markdown]
# ## Your judgement
#
# ### Exercise 6: find the fault
#
# A chatbot drafted this report of a trial. One of its statements is bad reasoning. Which?
#
# > **A.** We planned 100 people in each group, for 80% power to detect 4 points, the smallest gain that would matter. A pilot had suggested 9 points, but we did not plan with that.
# >
# > **B.** Three questionnaires were lost in the post. We analysed the other 197.
# >
# > **C.** The gain was 2.1 points (95% CI −0.7 to 4.9). Power for this observed gain was only 31%, which shows that the effect is real and the sample too small.
# >
# > **D.** The gain looked larger among older people. We had not planned this comparison, so we give it only as an idea for a new study.

# %% tags=["exercise"]
fault = ...  # "A", "B", "C" or "D"

cl.exercise("14.draft").check(fault)

# %% tags=["solution"]
fault = "C"

# %% [markdown]
# ### Exercise 7: the town's electricity
#
# A town chose 600 homes at random. It took each one's `floor_m2` from its own records, and wrote to ask for `kwh`, the electricity used last year.
# The town wants to know how much the average home uses. Give your best estimate, in kWh.

# %%
homes = cl.load("town_homes")
homes.describe().round()

# %% tags=["exercise"]
average_use = ...

cl.exercise("14.town").check(average_use)

# %% tags=["solution"]
by_size = smf.ols("kwh ~ floor_m2", data=homes).fit()
average_use = homes["kwh"].fillna(by_size.predict(homes)).mean()

# %% [markdown]
# ### Say it: the app's results paragraph
#
# Write the results of the app's trial (`trial`, and Exercise 4) for a paper, in four or five sentences. For the interval, use the pooled estimate plus or minus two standard errors.

# %% tags=["exercise"]
cl.writing("14.results").save("""
...
""")

# %% [markdown]
# ## Recap

# %% [markdown] slide="Recap: decide first, then report it all"
# - **Power** is the chance of a significant result, for a stated effect. Simulate it, using the smallest effect of interest.
# - Half the effect, or half the margin of error, needs four times the sample.
# - With low power, significant estimates are too large: the **winner's curse**.
# - Choose the analysis before you see the data. Call anything else exploratory.
# - Count the blanks, and ask why they are there. **Multiple imputation** assumes MAR. Do not fill with the mean.
# - Report the rows, the model, the size in real units, the interval and the limits.

# %% [markdown] tags=["notes"]
# Ask each student for four lines about their own project: primary outcome, formula, smallest effect of interest, and N.

# %% [markdown]
# **To read next**
#
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapters 16 and 17: sample size, and missing data.
# - Simmons, Nelson and Simonsohn (2011), "False-positive psychology", *Psychological Science*.
# - van Buuren, *Flexible Imputation of Missing Data* (second edition), chapters 1 and 2.
#
# **Next:** [Explore your own data](explore_your_data.ipynb), and take a table of your own from the first plot to a report.
#
# ## Optional: power for any design
#
# The formula covers two equal groups. Simulation covers anything that you can write a recipe for. Here the noise is still 10 marks, but a baseline explains half of its variance.
# The app adds 2 marks for older students and 6 for first-year students: 4 on average, with an interaction of 4.

# %%
rng = np.random.default_rng(2)
treated = np.tile([-0.5, 0.5], 100)  # centred, so that its slope is the average effect
first_year = np.repeat([-0.5, 0.5], 100)
p_values = []
for _ in range(500):
    baseline, chance = rng.normal(0, np.sqrt(50), size=(2, 200))
    mark = 60 + (4 + 4 * first_year) * treated + baseline + chance
    X = np.column_stack([treated, treated * first_year, first_year, baseline, np.ones(200)])
    p_values.append(sm.OLS(mark, X).fit().pvalues[:2])

powers = (pd.DataFrame(p_values, columns=["average effect", "interaction"]) < 0.05).mean()
powers.round(2)

# %% tags=["claim"]
assert powers["average effect"] > 0.95 and abs(powers["interaction"] - 0.51) < 0.06

# %% [markdown]
# With 200 students, the baseline raises the power for the average effect from about 80% to {{ powers["average effect"]:.0% }}. The interaction is just as large, yet its power is only
# {{ powers["interaction"]:.0% }}. It is a difference between two effects, each measured on half of the students, so its standard error is twice as large. It needs four times the sample, or sixteen times if it is half the size.
#
# ## Optional: how many people for repeated measures?
#
# Plan for the one number that you need from each person, as in [lesson 13](13_repeated_measures.ipynb). Usually that is the difference between their means in two conditions. It varies because
# people's true effects differ, and because trials differ. With $m$ trials in each condition:
#
# $$\text{noise} = \sqrt{\text{variance of people's effects} + 2 \times \text{variance from trial to trial} \,/\, m}$$
#
# Take the two variances from an earlier study, or take the noise directly from a pilot: it is the standard deviation of people's differences. For 80% power:
#
# | Your question | People in all |
# | --- | --- |
# | Do the two conditions differ? | $(2.8 \times \text{noise} / \text{effect})^2 + 2$ |
# | Is that difference larger in one of two equal groups (an interaction)? | $(2.8 \times 2 \times \text{noise} / \text{effect})^2 + 2$ |
#
# The extra 2 allows for the t distribution, which matters in small studies. With three or more conditions, plan for the pair that matters most. Here are lesson 13's standard deviations, 27 and 40 ms, and a smallest effect of interest of 20 ms.

# %%
sizes = pd.DataFrame(index=pd.Index([5, 20, 100], name="trials, m"))
sizes["noise"] = np.sqrt(27**2 + 2 * 40**2 / sizes.index)
sizes["N, difference"] = np.ceil((2.8 * sizes["noise"] / 20) ** 2 + 2)
sizes["N, interaction"] = np.ceil((2.8 * 2 * sizes["noise"] / 20) ** 2 + 2)
sizes.round().astype(int)

# %% tags=["claim"]
for spread, one_group, two_groups in sizes.to_numpy():
    assert 0.79 < sm.stats.TTestPower().power(20 / spread, one_group, 0.05) < 0.83
    assert 0.79 < sm.stats.TTestIndPower().power(20 / spread, two_groups / 2, 0.05) < 0.83

# %% [markdown]
# More trials help at first, and then hardly at all. The interaction needs nearly four times as many people.
#
# ## Optional: more on imputation
#
# This function applies Rubin's rules to every coefficient. Its intervals use a t distribution, with Barnard and Rubin's degrees of freedom, as R's `mice` package does.

# %%
from scipy import stats


def pool(fits):
    m, df = len(fits), fits[0].df_resid
    each = pd.DataFrame([fit.params for fit in fits])
    added = (1 + 1 / m) * each.var()
    total = pd.DataFrame([fit.bse**2 for fit in fits]).mean() + added
    share = added / total  # the share of the variance that is due to the blanks
    df = 1 / (share**2 / (m - 1) + (df + 3) / ((df + 1) * df * (1 - share)))
    margin = stats.t.ppf(0.975, df) * np.sqrt(total)
    pooled = pd.DataFrame({"estimate": each.mean(), "std_error": np.sqrt(total)})
    return pooled.assign(low=each.mean() - margin, high=each.mean() + margin)


pool(fits).round(2)

# %% [markdown]
# **What if MAR is wrong?** Try a **sensitivity analysis**: suppose that those who left would have scored more or less than we imputed, and see whether the conclusion holds.

# %%
for offset in [-5, 0, 5]:
    shifted = [table["final"] + offset * trial["final"].isna() for table in tables]
    row = pool([sm.OLS(marks, sm.add_constant(trial["app"])).fit() for marks in shifted]).loc["app"]
    print(f"{offset:+} marks: effect {row['estimate']:.1f} ({row['low']:.1f} to {row['high']:.1f})")

# %% [markdown]
# **A yes-or-no column** is imputed with a logistic model (lesson 10): draw each blank with its predicted probability. Here are the penguins that have measurements but no recorded sex.
# Body mass, the target of our analysis, is in the model that imputes.

# %%
rng = np.random.default_rng(3)
measured = penguins.dropna(subset="body_mass_g")
measured = measured.assign(male=measured["sex"].astype(object).map({"female": 0, "male": 1}))
mass_fits = []
for _ in range(20):
    redrawn = measured.dropna(subset="male").sample(frac=1, replace=True, random_state=rng)
    sexing = smf.logit("male ~ body_mass_g + species + bill_depth_mm", data=redrawn).fit(disp=0)
    drawn = (rng.random(len(measured)) < sexing.predict(measured)).astype(float)
    filled = measured.fillna({"male": drawn})
    mass_fits.append(smf.ols("body_mass_g ~ male + species", data=filled).fit())

pool(mass_fits).loc[["male"]].round()

# %% tags=["claim"]
assert abs(pool(mass_fits).loc["male", "estimate"] - mass.params["sex[T.male]"]) < 17

# %% [markdown]
# The answer is close to the complete-case one, which is worth a sentence in the paper.
#
# ## Optional: a survey with blanks in several columns
#
# Does using a `phone` in the evening raise `anxiety`? In this simulated survey, `stress` at work causes both, so it is a confounder. Phones also reduce `sleep`, which is a mediator.
# An hour of phone use adds 2 points of anxiety in all, and 1 of them comes through sleep. Anxious people often skip the question on stress.

# %%
rng = np.random.default_rng(4)
stress = rng.normal(5, 1.5, size=400)
phone = rng.normal(1 + 0.4 * stress, 0.8)
sleep = rng.normal(8.5 - 0.4 * phone, 0.7)
anxiety = rng.normal(35 + phone - 2.5 * sleep + 2 * stress, 4)

survey = pd.DataFrame({"phone": phone, "stress": stress, "sleep": sleep, "anxiety": anxiety})
survey.loc[rng.random(400) < np.where(anxiety > 33, 0.55, 0.05), "stress"] = np.nan
survey.loc[rng.random(400) < 0.08, "sleep"] = np.nan
print(f"{len(survey.dropna())} of {len(survey)} rows are complete")
survey.isna().sum()

# %% [markdown]
# Our `impute` needs the other columns to be complete, and here two have blanks. **Chained equations** solve this. Start with rough values in all the blanks. Then impute each column in turn from
# the others, and repeat a few times, so that the rough values no longer matter.
#
# Give this function only the columns that you need, without ID numbers. Those with blanks must be amounts, and the model that imputes has no curves or interactions. Make at least 20 tables for a paper, and at
# least as many as the percentage of incomplete rows.


# %%
def impute_all(table, rng, rounds=5):
    filled = table.fillna(table.mean(numeric_only=True))
    for _ in range(rounds):
        for column in table.columns[table.isna().any()]:
            filled[column] = table[column]  # put this column's blanks back
            filled = impute(filled, column, " + ".join(table.columns.drop(column)), rng)
    return filled


surveys = [impute_all(survey, rng) for _ in range(35)]
formulas = {
    "Not adjusted": "anxiety ~ phone",
    "Total effect": "anxiety ~ phone + stress",
    "Direct effect": "anxiety ~ phone + stress + sleep",
}
phone_slopes = pd.DataFrame(
    {
        name: pool([smf.ols(formula, data=table).fit() for table in surveys]).loc["phone"]
        for name, formula in formulas.items()
    }
)
dropped = smf.ols(formulas["Total effect"], data=survey).fit()
print(f"Total effect from {dropped.nobs:.0f} complete cases: {dropped.params['phone']:.1f}")
phone_slopes.T.round(1)

# %% tags=["claim"]
crude, total_effect, direct_effect = (phone_slopes[name] for name in formulas)
assert crude["low"] > 2 and total_effect["low"] < 2 < total_effect["high"]
assert direct_effect["low"] < 1 < direct_effect["high"] and total_effect["low"] > 0
assert 100 * survey.isna().any(axis=1).mean() <= len(surveys)

# %% [markdown]
# Sleep helps to impute, but it stays out of the model for the total effect ([lesson 12](12_causes.ipynb)). The total effect minus the direct effect is the **indirect effect**, the part that passes through sleep.
# The direct and indirect effects need a further assumption: no confounder of sleep and anxiety is left out. The two estimates come from the same people, so you cannot get an interval for their difference from the two intervals. Use a bootstrap (lesson 04b), and impute again in each resample.
#
# > Of 400 people, {{ survey["stress"].isna().sum() }} gave no stress score and {{ survey["sleep"].isna().sum() }} no hours of sleep. We imputed these {{ len(surveys) }} times by chained equations, using all four variables, and pooled the fits by Rubin's rules.
# > Among people with equal stress, an hour more of phone use went with {{ total_effect["estimate"]:.1f }} points more anxiety (95% CI {{ total_effect["low"]:.1f }} to {{ total_effect["high"]:.1f }}; complete cases gave {{ dropped.params["phone"]:.1f }}).
# > We did not adjust this estimate for sleep, which we take to be a mediator. It is an effect only if stress is the only confounder, anxiety does not itself raise phone use, and the blanks are missing at random.
#
# ## Optional: reporting an experiment with two factors
#
# Suppose that students were randomised twice: to the app or not, and to one of three timetables for studying.

# %%
rng = np.random.default_rng(6)
timetable = np.repeat(["daily", "weekly", "last night"], 80)
design = pd.DataFrame({"timetable": timetable, "app": ["no", "yes"] * 120})
gain = design["timetable"].map({"daily": 10, "weekly": 4, "last night": 0})
design["mark"] = 58 + gain * (design["app"] == "yes") + rng.normal(0, 10, size=240)

two_factors = smf.ols("mark ~ app * timetable", data=design).fit()
cl.anova(two_factors, kind=3).round(3)

# %% [markdown]
# Many journals expect these **Type III** tests, in which each factor's effect is averaged equally over the levels of the other. Read the interaction first. It says that the app's effect depends on the
# timetable, so one average effect would hide the result. Report the mean of each combination, and then the app's effect for each timetable.

# %%
cl.marginal_means(two_factors, ["timetable", "app"]).round(1)

# %%
app_effects = cl.pairwise(two_factors, "app", by="timetable")
app_effects.round(3)

# %% tags=["claim"]
assert cl.anova(two_factors, kind=3).loc["app:timetable", "p_value"] < 0.05

# %% [markdown]
# `cl.pairwise` adjusts for the comparisons *within* each timetable, and here each has only one. To treat the three as one family, pass their p-values to `multipletests`.
#
# Where rounding shows a p-value as 0.000, write "p < 0.001".
#
# One effect may be significant and another not, without the two differing significantly from each other. The evidence that they differ is the test of the interaction.
