# %% [markdown]
# # 12 · Causes: what to adjust for
#
# In one school, pupils who have a tutor score *lower* in the final exam than pupils who have none.
# **Does tutoring do harm?**
#
# A model can compare pupils. It cannot tell you, by itself, what would happen if you changed something. For that you
# must decide which features to adjust for, that is, to add to the model. Too few can give a wrong answer, and so can too many. This lesson
# gives you a way to decide, before you fit anything.
#
# By the end you will be able to:
#
# - draw a causal diagram, and name a confounder, a mediator and a collider in it;
# - choose what to adjust for, and say why "everything" is a bad choice;
# - say what randomising achieves, and analyse a trial that has a baseline;
# - recognise regression to the mean.
#
# **Time:** about 70 minutes, and 15 more for the optional parts. It builds on lessons
# [05](05_multiple_features.ipynb) and [06](06_categorical_features.ipynb).

# %% [markdown] tags=["slide-only"] slide="Tutored pupils score lower. Does tutoring do harm?"
# - What else could explain it?
# - What would you need to know?

# %% [markdown] tags=["notes"]
# Someone will say that weak pupils get tutors. Draw that as two arrows on the board, and tell them that
# they have just drawn their first causal diagram.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## A comparison is not an effect
#
# The **causal effect** of tutoring is the difference between a pupil's score with a tutor and *the same pupil's* score
# without one. We never see both, so we compare different pupils, and aim for the average effect.
#
# We will simulate the school, so that we know the answer. The code below is its recipe. Pupils who did badly last year are more
# likely to get a tutor, and a tutor **adds 5 marks** to everyone's score.

# %% slide="A school in which tutoring adds 5 marks"
rng = np.random.default_rng(15)

last_year = rng.normal(60, 12, size=1000)
tutored = last_year + rng.normal(0, 10, size=1000) < 54  # True counts as 1, False as 0
score = 18 + 0.7 * last_year + 5 * tutored + rng.normal(0, 7, size=1000)

school = pd.DataFrame({"last_year": last_year, "tutored": tutored.astype(int), "score": score})
school.groupby("tutored").mean().round(1)

# %% [markdown] tags=["notes"]
# Point at the 5 in the recipe, then at the two mean scores. Ask how both can be true.

# %% tags=["claim"]
school_means = school.groupby("tutored").mean()
raw_gap, head_start = school_means.diff().iloc[1][["score", "last_year"]]
assert raw_gap < -3

# %% slide="At the same mark last year, tutored pupils are ahead" alt="Exam score against last year's mark. Tutored pupils lie to the left, so their mean score is lower, but at any one mark they lie above the others."
for value, label, look in [(0, "no tutor", "C7o"), (1, "tutor", "C6^")]:
    group = school[school["tutored"] == value]
    plt.plot(group["last_year"], group["score"], look, markersize=4, alpha=0.6, label=label)
plt.gca().set(xlabel="Mark last year", ylabel="Exam score (marks)")
plt.title("Tutored pupils started lower")
plt.legend()
plt.show()

# %% [markdown]
# Tutored pupils score {{ -raw_gap:.1f }} marks *less*, though every one of them was helped. They started {{ -head_start:.1f }} marks
# behind, and the comparison mixes that difference with the effect of the tutor.
#
# A **causal diagram** shows such a story. An arrow A → B says that changing A may change B.
# Leaving an arrow out is a stronger claim: it says that A has no direct effect on B at all.

# %% [markdown] slide="A confounder is a cause of both"
# $$\text{tutored} \;\longleftarrow\; \text{last year} \;\longrightarrow\; \text{score} \qquad\text{and}\qquad \text{tutored} \;\longrightarrow\; \text{score}$$
#
# Last year's mark is a **confounder**: a cause of both the feature (tutoring) and the target (the score).

# %% [markdown]
# ### Exercise 1: recover the effect
#
# Fit a model to `school` that compares pupils who had the same mark last year. What is the coefficient of `tutored`?

# %%
import statsmodels.formula.api as smf

# %% tags=["exercise"]
tutor_effect = ...

cl.exercise("12.fair_comparison").check(tutor_effect)

# %% tags=["solution"]
fair = smf.ols("score ~ tutored + last_year", data=school).fit()
tutor_effect = fair.params["tutored"]

# %% tags=["claim"]
adjusted = smf.ols("score ~ tutored + last_year", data=school).fit()
assert abs(adjusted.params["tutored"] - 5) < adjusted.bse["tutored"] < 0.65

# %% [markdown]
# ## Three things that a third variable can be
#
# Adjusting helped here. It is tempting to conclude that more adjusting is always safer.

# %% slide="Is more adjusting safer?"
cl.quiz("12.homework")

# %% [markdown] tags=["notes"]
# Most choose A, as "controlling for" sounds careful. Ask what it would mean to give a pupil a tutor
# while forbidding any extra homework.

# %% [markdown]
# In the next figure, a feature X affects a target Y, and Z is a third variable. You choose how Z is joined to them. The
# histogram shows the slope of X in 400 simulated studies. The dashed line is the **total effect**: how much Y changes,
# by every route, when X is raised by 1.
#
# **Try it.** Tick *Adjust for Z*, and watch the estimates move to the dashed line. Now change the first arrow to X → Z, and
# try with and without adjusting. Then change the second arrow to Y → Z, and try again.

# %% slide="The same adjustment can remove a bias or create one"
cl.figures.adjust_or_not()

# %% [markdown] tags=["notes"]
# Before each tick, take a vote: towards the truth, or away? End with no arrow to X and Z → Y: no bias
# either way, but the histogram narrows. That returns when we reach trials.

# %% [markdown]
# Whether adjusting was right or wrong depended on the arrows. An estimate that is wrong on average, over many
# studies, is **biased**. A larger sample does not reduce this kind of bias.
#
# Z can have three roles. A **mediator** carries part of the effect from X to Y. A **collider** is caused by both X and Y, so
# two arrows meet at it. The third is the confounder.

# %% [markdown] slide="The arrows decide"
# | Z is a… | Arrows | Example, for tutoring | For the total effect |
# | --- | --- | --- | --- |
# | **confounder** | X ← Z → Y | last year's mark | **Adjust.** It links X and Y without being part of the effect |
# | **mediator** | X → Z → Y | homework done | **Do not adjust.** It is part of the effect |
# | **collider** | X → Z ← Y | a prize for attending tutoring or for a high score | **Do not adjust.** That creates a false link |

# %% [markdown] tags=["notes"]
# Ask for one of each from the room's own field. Stress that all three are correlated with X and with Y.

# %% [markdown]
# In all three cases Z is correlated with both X and Y, and adding it changes the slope and raises R². **So the data
# alone cannot tell you which case you are in.** You need to know how the data were produced.
#
# Time is the best guide, though not a perfect one. A confounder gets its value *before* the feature. Mediators and colliders of this kind come
# *after* it. So begin by asking of each column: could my feature have changed it? If so, leave it out.
#
# ### Exercise 2: cycling to work
#
# A company wants the total effect of cycling to work on blood pressure. Its table, `commuters`, has these columns:
#
# | Column | Meaning |
# | --- | --- |
# | `cycles` | 1 if the person has cycled to work for the last two years |
# | `age` | in years; younger staff cycle more often |
# | `weight_kg` | measured today |
# | `clinic_visits` | visits to the company's clinic this year; cyclists come less often with back pain, and people with high blood pressure are asked to come for checks |
# | `pressure` | blood pressure today, in mmHg |
#
# Draw a diagram on paper. Then choose a model, and give the coefficient of `cycles`.

# %%
commuters = cl.load("commuters")
commuters.head(3)

# %% tags=["exercise"]
cycling_effect = ...

cl.exercise("12.cycling").check(cycling_effect)

# %% tags=["solution"]
cycling_model = smf.ols("pressure ~ cycles + age", data=commuters).fit()
cycling_effect = cycling_model.params["cycles"]

# %% [markdown]
# ## Choosing rows is adjusting too
#
# You can hold a collider fixed without putting it in any formula. This happens when the collider decides who is in your table.
#
# A college gives each applicant a test and an interview. Suppose that the two marks are unrelated. It admits those with the
# highest total, and later studies its own students.

# %% slide="What will the college find?"
cl.quiz("12.admitted")

# %% [markdown] tags=["notes"]
# Ask: you meet a student who did badly in the test. What do you know about their interview?

# %% [markdown]
# **Try it.** Move the slider, or drag the ring, until everyone is admitted. Then admit fewer and fewer.

# %% slide="Selection makes a slope from nothing"
cl.figures.only_the_admitted()

# %% [markdown] tags=["notes"]
# Start at 100%. Ask for other tables that hold only the selected: hospital patients, published
# papers, firms that survived, people who answered the survey.

# %% [markdown]
# A student with a low test mark must have had a good interview, or they would not be there. Admission is a collider
# (test → admitted ← interview), and the college has looked at only one value of it. This is **selection bias**.
#
# So ask of any table: *how did a case get in, and who dropped out?* Patients in hospital, firms that still exist and people who
# finished a study have all been selected.
#
# ## The recipe behind the reviews
#
# We can now reveal how the film reviews were made. Here is the part that concerns season, length and popularity. No other feature affects
# any of these three. Popularity is the film's number of reviews, in thousands. The next cell only draws the diagram.

# %% slide="The recipe behind the reviews" alt="A causal diagram. Season and popularity each point to length and to rating, and length points to rating. There is no arrow between season and popularity."
places = {"season": (0, 1), "popularity": (0, 0), "length": (1, 0.5), "rating": (2.4, 0.5)}
arrows = [
    "season length",
    "popularity length",
    "length rating",
    "season rating",
    "popularity rating",
]

_, ax = plt.subplots(figsize=(6, 2.4))
for name, place in places.items():
    ax.text(*place, name, ha="center", va="center", fontsize=14)
for start, end in map(str.split, arrows):
    look = {"arrowstyle": "-|>", "shrinkA": 42, "shrinkB": 30, "color": "C0", "linewidth": 2}
    ax.annotate("", places[end], places[start], arrowprops=look)
ax.set(xlim=(-0.4, 2.8), ylim=(-0.15, 1.15))
ax.set_axis_off()
plt.show()

# %% [markdown] tags=["notes"]
# Let the room name the role of length for the question about season. It has two: mediator, and collider
# on the path through popularity.

# %% [markdown]
# In lesson 06 we asked how much higher ratings are in summer than in winter. Here are three models' answers. With 100,000 reviews,
# chance hardly matters, so the differences come from the choice of model.

# %% slide="Three models, three answers"
from course_lib.data.population import draw_reviews

many = draw_reviews(100_000, seed=12)
many["popularity"] = many["total_reviews"] / 1000
two_seasons = many[many["season"].isin(["Summer", "Winter"])]

for adjusted_for in ["", " + word_count", " + word_count + popularity"]:
    model = smf.ols("rating ~ season" + adjusted_for, data=two_seasons).fit()
    gap = -model.params["season[T.Winter]"]  # the minus turns it into summer minus winter
    print(f"{gap:.2f} stars from  rating ~ season{adjusted_for}")

# %% [markdown] tags=["notes"]
# The first is the total effect and the third the direct effect. Ask what question the second answers.
# None that anyone would ask.

# %% tags=["claim"]
from course_lib.data.population import SEASON_EFFECTS

built_in = SEASON_EFFECTS["Summer"] - SEASON_EFFECTS["Winter"]
total, halfway, direct = (
    -smf.ols("rating ~ season" + extra, data=two_seasons).fit().params["season[T.Winter]"]
    for extra in ["", " + word_count", " + word_count + popularity"]
)
assert abs(direct - built_in) < 0.012 and halfway < built_in - 0.035 and total > built_in + 0.04

# %% [markdown]
# - **{{ total:.2f }} is the total effect.** No arrow points into season, so there is no confounder, and nothing to adjust for.
# - **{{ direct:.2f }} is the direct effect**: the part that does not pass through length. The recipe's value is {{ built_in:.2f }}.
# - **{{ halfway:.2f }} is neither.** Length is a mediator, but it is also a collider: season → length ← popularity. Among reviews of
#   one length, season and popularity become related, as the test and the interview did. Popularity affects the rating, so this biases the estimate. Adjusting for popularity as well removes that link.
#
# A direct effect is therefore harder to estimate than a total one. You must also adjust for every common cause of the mediator and the target.
#
# ### One model answers one question
#
# A paper often prints every coefficient of one model, and discusses each as an effect. But the model was chosen for
# *one* feature. Another feature has other confounders and other mediators, so it needs its own model. Reading every row as an
# effect is known as the **Table 2 fallacy**, after the table in which it usually appears.
#
# ### Exercise 3: two questions, two models
#
# Use the diagram and all the rows of `many`. Estimate two total effects on `rating`: that of one more word (`word_count`), and that of
# a thousand more reviews of the film (one unit of `popularity`).

# %% tags=["exercise"]
word_effect = ...
popularity_effect = ...

cl.exercise("12.two_questions").check(word_effect, popularity_effect)

# %% tags=["solution"]
for_words = smf.ols("rating ~ word_count + popularity + season", data=many).fit()
for_popularity = smf.ols("rating ~ popularity", data=many).fit()
word_effect, popularity_effect = for_words.params["word_count"], for_popularity.params["popularity"]


# %% tags=["checker"]
def slope_in(formula, name):
    return smf.ols(f"rating ~ {formula}", data=many).fit().params[name]


# %% [markdown]
# *A good place for a break.*
#
# ## What randomising achieves
#
# Adjusting removes only the confounders that you thought of and measured well. Suppose that ambitious parents both hire tutors and help at home,
# and that your table has no column for ambition. Then no formula can remove that bias.
#
# In a **randomised experiment**, or **trial**, chance alone decides who is **treated**: who gets the tutor or the drug. That removes *every* arrow into the feature, from known
# and unknown causes alike. The groups still differ by chance, and the standard error allows for that. Here is our school again, with tutors given by the toss of a coin.

# %% slide="A coin has no causes"
coin = rng.integers(2, size=1000)
# Take away the effect of the old tutors, and add that of the new ones.
trial = school.assign(tutored=coin, score=score - 5 * tutored + 5 * coin)

for formula in ["score ~ tutored", "score ~ tutored + last_year"]:
    model = smf.ols(formula, data=trial).fit()
    print(
        f"{model.params['tutored']:.1f} marks, standard error {model.bse['tutored']:.2f}:  {formula}"
    )

# %% [markdown] tags=["notes"]
# Both are unbiased. Ask why the second has the smaller standard error, and what that is worth in pupils.

# %% tags=["claim"]
plain, with_baseline = (
    smf.ols(f"score ~ tutored{extra}", data=trial).fit() for extra in ("", " + last_year")
)
assert all(abs(m.params["tutored"] - 5) < 2 * m.bse["tutored"] for m in (plain, with_baseline))
worth = (plain.bse["tutored"] / with_baseline.bse["tutored"]) ** 2
assert 2 < worth < 3

# %% [markdown]
# Both estimates are now close to 5. Last year's mark is no longer a confounder, yet adjusting for it is still worthwhile. It explains much of the
# scatter in the scores, so the standard error is smaller. Without it, we would need more than twice as many pupils to be as precise.
#
# A measurement made before treatment is called a **baseline**. (In lesson 01 the word meant a simple model to beat. This is another use.) Adjusting for
# one is often called **analysis of covariance**, or ANCOVA. Choose the baselines before you see the results.
#
# Randomising protects only the comparison of the groups *as they were assigned*. If you adjust for something that happened later, or
# leave out those who gave up, the biases above return.
#
# ## Regression to the mean
#
# Many studies have no comparison group. They find people with a problem, treat them, and measure them again.

# %% slide="Nobody is treated. What happens?"
cl.quiz("12.second_reading")

# %% [markdown] tags=["notes"]
# A is the usual answer. Ask who has had a surprisingly bad mark in a test, and what the next one was like.

# %% [markdown]
# **Try it.** Set the day-to-day variation to zero, and then raise it. Next, move the cut-off down until nearly everyone is chosen.

# %% slide="Extreme readings are partly chance"
cl.figures.measured_twice()

# %% [markdown] tags=["notes"]
# The fall needs both chance and selection: remove either and it goes. Ask what a clinic would conclude if
# it had given these people a pill.

# %% [markdown]
# A very high reading usually comes from a high usual level *and* an unlucky day. The level is still there next time, and the bad luck is not.
# So the chosen group moves towards the overall mean. This is **regression to the mean**. The whole population is as spread out as before,
# because other people are unlucky the second time.
#
# Regression to the mean also affects the **change score**: the later value minus the baseline. If a group starts higher by chance, or was chosen for starting high, it
# will tend to fall more. If you compare the groups' changes, that fall looks like an effect. So make the later value the target, and adjust for
# the baseline. This compares people who started at the same value. (Groups that differ for lasting reasons, such as two countries, each move towards their *own* mean. Then neither method is sure to be right.)
#
# ### Exercise 4: a small trial
#
# Sixty patients were randomised to a drug or a placebo (a pill with no drug in it). By chance, the drug group started with higher blood pressure. Give the best estimate of
# the drug's effect on the later reading, and its standard error.

# %%
rng = np.random.default_rng(4)
usual = rng.normal(150, 9, size=60)
patients = pd.DataFrame({"drug": [0, 1] * 30, "before": usual + rng.normal(0, 9, size=60)})
patients["after"] = usual - 6 * patients["drug"] + rng.normal(0, 9, size=60)
patients.groupby("drug").mean().round(1)

# %% tags=["exercise"]
drug_effect = ...
drug_standard_error = ...

cl.exercise("12.trial").check(drug_effect, drug_standard_error)

# %% tags=["solution"]
ancova = smf.ols("after ~ drug + before", data=patients).fit()
drug_effect, drug_standard_error = ancova.params["drug"], ancova.bse["drug"]

# %% tags=["claim"]
assert patients.groupby("drug")["before"].mean().diff().iloc[1] > 4
by_method = [
    smf.ols(each, data=patients).fit()
    for each in ("I(after - before) ~ drug", "after ~ drug + before", "after ~ drug")
]
assert np.all(np.diff([each.params["drug"] for each in by_method]) > 1)
assert np.argmin([each.bse["drug"] for each in by_method]) == 1

# %% [markdown]
# ## Real data: do people who pay see a doctor less?
#
# People with generous health insurance see a doctor more often. But people who expect to be ill buy more insurance, so that
# comparison is confounded. In the 1970s the RAND Health Insurance Experiment avoided that by assigning American families to insurance plans
# at random. We compare two plans: free care (`pays` is 0), and paying 95% of each bill (`pays` is 1).

# %% slide="Real data: health insurance, assigned at random"
rand = cl.load("randhie").query("deductible_plan == 0 and coinsurance in [0, 95]")
rand = rand.assign(pays=(rand["coinsurance"] == 95).astype(int))

shown = ["chronic_diseases", "physical_limitation", "log_max_spending", "doctor_visits"]
rand.groupby("pays")[shown].mean().round(2)

# %% [markdown] tags=["notes"]
# Two columns are nearly equal and two differ greatly. Ask which of the differences is a problem to be
# adjusted away. Neither: both are results of the plan.

# %% [markdown]
# ### Exercise 5: the effect of paying
#
# Each row is one person in one year. `chronic_diseases`, `physical_limitation` and `health` describe the person before the experiment. A plan that
# makes you pay also sets a yearly limit, above which care is free. `log_max_spending` is the logarithm of that limit, and 0 for free care. `log_incentive` is the log of a payment for taking part, which was
# worked out from the plan.
#
# A colleague says: "The groups differ greatly in `log_max_spending`, so we must adjust for it." Decide for yourself, and estimate the effect of `pays` on
# `doctor_visits`.

# %% tags=["exercise"]
paying_effect = ...

cl.exercise("12.paying").check(paying_effect)

# %% tags=["solution"]
on_joining = "chronic_diseases + physical_limitation + health"
paying_model = smf.ols(f"doctor_visits ~ pays + {on_joining}", data=rand).fit()
paying_effect = paying_model.params["pays"]


# %% tags=["checker"]
def paying_given(*columns):
    return smf.ols(" + ".join(["doctor_visits ~ pays", *columns]), data=rand).fit().params["pays"]


# %% [markdown]
# The same people appear in several years, so this model's standard errors are too small. [Lesson 13](13_repeated_measures.ipynb) explains why.
#
# ## Your judgement
#
# ### Exercise 6: find the fault
#
# A chatbot was asked to analyse a trial of an app for better sleep. One of its steps can bias the result. Which?
#
# > **A.** The 400 volunteers were assigned at random to the app or to a waiting list, so I did not adjust for age or income.
# >
# > **B.** I adjusted for hours of sleep in the week before the trial, although the groups hardly differed in it.
# >
# > **C.** For a fair test of the app, I left out the 70 people in the app group who had stopped using it by week 8.
# >
# > **D.** The volunteers all slept badly when they joined, so I compared the two groups at week 8, and not each group with its own start.

# %% tags=["exercise"]
fault = ...  # "A", "B", "C" or "D"

cl.exercise("12.sleep_app").check(fault)

# %% tags=["solution"]
fault = "C"

# %% [markdown]
# ### Exercise 7: the bakeries
#
# A company has 400 bakeries. `spring` and `autumn` are the loaves of bread that each sold per day. In the summer, the managers of those with the lowest spring
# sales were `coached` (given training). `bonus` is what the manager was paid in December, in euros, for sales and for taking training.
#
# The director writes: "Coaching is a great success. Just look at how those shops have grown!" How many more loaves a day did coaching bring? Give your best estimate.

# %%
bakeries = cl.load("bakeries")
bakeries.groupby("coached").mean().round()

# %% tags=["exercise"]
extra_loaves = ...

cl.exercise("12.bakeries").check(extra_loaves)

# %% tags=["solution"]
bakery_model = smf.ols("autumn ~ coached + spring", data=bakeries).fit()
extra_loaves = bakery_model.params["coached"]

# %% [markdown]
# ### Say it: a note to the company
#
# Go back to the cycling study. In three or four sentences, tell the company's doctor what you estimate, why you adjusted for what you did, and
# what could still make the estimate wrong. Give the 95% confidence interval too.

# %% tags=["exercise"]
cl.writing("12.cycling_note").save("""
...
""")

# %% [markdown]
# ## Recap

# %% [markdown] slide="Recap: decide from the diagram, before you fit"
# - A coefficient is a comparison. It is an **effect** only if you have adjusted for the right things.
# - Adjust for **confounders**. For a total effect, do not adjust for **mediators** or **colliders**.
# - The data cannot tell these apart. Ask what came first, and how each case got into the table.
# - One model answers one causal question.
# - **Randomising** removes all confounding. Adjusting for a **baseline** that predicts the target adds precision.
# - Cases chosen for being extreme move towards the mean without any treatment.

# %% [markdown] tags=["notes"]
# Ask each student to draw the diagram for their own project, with one variable that they cannot measure.

# %% [markdown]
# **To read next**
#
# - McElreath, *Statistical Rethinking* (second edition), chapters 5 and 6: confounders and colliders, by simulation.
# - Gelman, Hill and Vehtari, *Regression and Other Stories*, chapters 18 to 20: experiments and observational studies.
# - Westreich and Greenland (2013), "The Table 2 fallacy", *American Journal of Epidemiology*.
#
# **Next:** [13 · Repeated measures](13_repeated_measures.ipynb)
#
# ## Optional: a rule for any diagram
#
# A **path** is any chain of arrows that joins X to Y, whichever way they point. A path whose first arrow points *into* X is a **back-door path**.
# It can make X and Y correlated without X affecting Y.
#
# A path is **blocked** if you adjust for a variable on it that is not a collider. It is also blocked if it holds a collider, so long as you adjust for
# neither that collider nor anything that the collider causes.
#
# The **back-door rule** says that a set of variables gives the total effect if it blocks every back-door path, and holds nothing that X causes. The
# model must also have the right shape: a straight line does not fully adjust for a confounder whose effect is curved.
#
# "Adjust only for what came before" is nearly this rule, but not quite. An earlier variable can be a collider too:
#
# $$X \;\longleftarrow\; A \;\longrightarrow\; Z \;\longleftarrow\; B \;\longrightarrow\; Y$$
#
# This path is blocked until you adjust for Z. Below, X has no effect on Y at all.

# %%
rng = np.random.default_rng(3)
a, b, chance_x, chance_y, chance_z = rng.normal(size=(5, 20_000))
world = pd.DataFrame({"x": a + chance_x, "y": b + chance_y, "z": a + b + chance_z})

for formula in ["y ~ x", "y ~ x + z"]:
    print(f"slope of x {smf.ols(formula, data=world).fit().params['x']:+.2f}:  {formula}")

# %% tags=["claim"]
assert abs(smf.ols("y ~ x", data=world).fit().params["x"]) < 0.02
assert abs(smf.ols("y ~ x + z", data=world).fit().params["x"] + 0.2) < 0.02

# %% [markdown]
# Every link here is strong, and the bias is still modest. In practice, leaving out a real confounder usually does more harm than this.
#
# ## Optional: a confounder that is measured badly
#
# Suppose that we did not have last year's mark, but only a short quiz that measures it roughly.

# %%
for quiz_error in [0, 6, 12]:
    rough = school.assign(quiz=last_year + rng.normal(0, quiz_error, size=1000))
    model = smf.ols("score ~ tutored + quiz", data=rough).fit()
    print(
        f"Quiz with errors of {quiz_error:2} marks: tutoring seems to add {model.params['tutored']:+.1f}"
    )

# %% tags=["claim"]
assert model.params["tutored"] < 1

# %% [markdown]
# The true effect is 5. Among pupils with the same quiz mark, the tutored ones are still weaker, so part of the bias stays. This is
# **residual confounding**. When a paper says "we adjusted for income" and income was recorded only as low, middle or high, some confounding by income remains.
