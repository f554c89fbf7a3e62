# %% [markdown]
# # 06 · Categorical features
#
# The film site's editor has noticed that summer reviews give more stars than winter ones. She thinks that
# sunshine is the reason. Her colleague points out that people also write less in summer, and we know that short
# reviews give more stars. **How large is the summer gap, and how much of it is due to the
# shorter reviews?**
#
# Lesson 05 taught us to adjust one feature for another. But a linear model multiplies each feature by
# a weight, and you cannot multiply "Summer" by anything.
#
# By the end you will be able to:
#
# - turn labels into columns, and read the coefficients that result;
# - test a whole feature with F, and then find which groups differ;
# - report adjusted means, with intervals;
# - explain how adjusting for a feature can create a bias.
#
# **Time:** about 75 minutes. There is a natural break after Exercise 4. The optional parts after the recap take another 20. It builds on
# [03](03_reading_coefficients.ipynb) and [05](05_multiple_features.ipynb).

# %% [markdown] tags=["slide-only"] slide="Summer reviews are kinder. Is it the summer?"
# People also write less in summer, and short reviews give more stars.
#
# - How much of the gap is left at the **same length**?
# - And how do you multiply "Summer" by a weight?

# %% [markdown] tags=["notes"]
# Ask for ways to get a season into a weighted sum. If someone offers "number them", accept it without
# comment: it is the first question.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()
reviews = cl.load("reviews")

# %% [markdown]
# ## A feature made of labels
#
# A **categorical feature** sorts cases into groups, called its **levels**. `season` has four.

# %% slide="One feature, four levels"
seasons = reviews.groupby("season").agg(
    reviews=("rating", "size"), stars=("rating", "mean"), words=("word_count", "mean")
)
seasons.round(2)

# %% [markdown] tags=["notes"]
# Both colleagues are right: summer has the most stars and the fewest words. Write the four mean
# ratings on the board, since the room will need to recognise them among the coefficients.

# %% tags=["claim"]
stars = seasons["stars"]
raw_gap = stars["Summer"] - stars["Winter"]
assert stars.idxmax() == seasons["words"].idxmin() == "Summer"

# %% [markdown]
# Both of them are right about the facts. Summer's mean is above winter's by {{ raw_gap:.2f }} stars, and its reviews are
# {{ seasons["words"]["Winter"] - seasons["words"]["Summer"]:.1f }} words shorter. The quickest way to get season into a model is to give each
# level a number.

# %% slide="Why not number the seasons?"
cl.quiz("06.codes")

# %% [markdown] tags=["notes"]
# B attracts those who remember centring. Ask what a slope "per season" would mean.

# %% slide="Two numberings, two answers" alt="The four seasons' mean ratings, numbered in two orders. In one the fitted line falls; in the other it climbs. Neither passes through the means."
orders = [["Spring", "Summer", "Autumn", "Winter"], ["Autumn", "Winter", "Spring", "Summer"]]
_, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 2.6))
for ax, order in zip(axes, orders, strict=True):
    line = np.polyfit(reviews["season"].map(order.index), reviews["rating"], 1)  # codes 0 to 3
    ax.plot(order, seasons["stars"][order], "o", markersize=8)  # each season's mean
    ax.plot(order, np.polyval(line, range(4)))  # the line's predictions
    ax.margins(0.12)
axes[0].set(title="Count from spring: ratings fall", ylabel="Mean rating (stars)")
axes[1].set(title="Count from autumn: they climb")
plt.show()

# %% [markdown] tags=["notes"]
# Both are calendar order; only the start of the year differs. Neither fit raises an error.

# %% tags=["claim"]
code_slopes = [np.polyfit(reviews["season"].map(o.index), reviews["rating"], 1)[0] for o in orders]
assert code_slopes[0] < -0.03 and code_slopes[1] > 0.03

# %% [markdown]
# Both numberings follow the calendar, and differ only in when the year starts. Yet one line says that
# ratings fall through the year, and the other that they climb. A line forces equal steps from each level to the next,
# and the seasons take no such steps.
#
# ## A column for each level
#
# Instead, ask a yes-or-no question for each level, and record the answer as 1 or 0, as you did for the
# penguins in lesson 05. This is **one-hot coding**: $k$ levels become $k$ columns, with a single 1 in each row.

# %% slide="Give each level a column of its own"
one_hot = pd.get_dummies(reviews["season"], dtype=int)
one_hot.join(reviews["season"]).drop_duplicates()

# %% [markdown] tags=["notes"]
# Cover the Autumn column and ask whether anything is lost. Then ask what the four columns add up to,
# and which column of the design matrix that is.

# %% [markdown]
# One of these columns is not needed: a review that is not from spring, summer or winter must be from
# autumn. Keeping it causes a problem, because the four add up to the intercept's column of ones. That is perfect collinearity: you
# could add a star to the intercept, take one off each season's weight, and change no prediction. Least
# squares would have no single answer.
#
# So we leave one column out. The $k - 1$ that remain are **dummies**, this is **dummy coding**, and the
# level left out is the **reference level**. statsmodels does it for any column of text, taking the
# first level in the alphabet as the reference.

# %% [markdown] slide="Leave one out: the reference level"
# $$\hat y = b_0 + b_1\,\text{Spring} + b_2\,\text{Summer} + b_3\,\text{Winter}$$

# %% slide="+"
import statsmodels.formula.api as smf

by_season = smf.ols("rating ~ season", data=reviews).fit()
by_season.params.round(3)

# %% [markdown] tags=["notes"]
# Ask "where is autumn?", then "is summer's mean rating a third of a star?" Have the room rebuild the
# four means on the board from these four numbers.

# %% tags=["claim"]
weights = by_season.params
assert np.allclose(by_season.fittedvalues, reviews["season"].map(stars))
assert (by_season.pvalues.iloc[1:] < 0.05).sum() == 1

# %% [markdown]
# To read the equation, set each dummy to 0 or 1. For an autumn review all three are 0, so the prediction is
# the intercept, {{ weights["Intercept"]:.3f }}. For a summer review one is 1, and the prediction is
# {{ weights["Intercept"]:.3f }} + {{ weights["season[T.Summer]"]:.3f }} = {{ stars["Summer"]:.3f }}. Those are the means in our first table. Least squares is free to
# give each group any number, and the number with the least SSE is the group's mean.
#
# So **the intercept is the reference level's mean, and every other coefficient is a gap from it**. (The
# `T.` stands for *treatment* coding, another name for dummy coding.)
#
# ### Exercise 1: from gaps to a prediction
#
# Fit `rating ~ genre`. From its coefficients, work out the rating that it predicts for a drama.

# %% tags=["exercise"]
drama_rating = ...

cl.exercise("06.level_mean").check(drama_rating)

# %% tags=["solution"]
genre_weights = smf.ols("rating ~ genre", data=reviews).fit().params
drama_rating = genre_weights["Intercept"] + genre_weights["genre[T.Drama]"]

# %% [markdown]
# ## Choosing the reference
#
# Autumn is the reference only because it is first in the alphabet. Does the choice matter?

# %% slide="Choose another reference"
cl.quiz("06.reference")

# %% [markdown] tags=["notes"]
# C is tempting: significance feels as if it must belong to the data, not to the coding.

# %% [markdown]
# **Try it.** Step through the four references. Watch the dots on the left, then the intervals on the right.

# %% slide="The coefficients move and the predictions stay"
cl.figures.reference_level()

# %% [markdown] tags=["notes"]
# Go to Summer: three significant rows in place of one, at the same SSE. Ask whether season has just
# become more important.

# %% tags=["claim"]
view = cl.figures.reference_level()
view.set(reference="Summer")
assert view.readout["significant"] == 3 and np.allclose(view.readout["predictions"], stars)

# %% [markdown]
# The predictions never move; only the level from which we measure them does. From autumn, one gap is
# significant. From summer, all three are. So "winter is not significant" means nothing until you add
# *compared with what*, and it is no reason to drop winter's dummy.
#
# Choose a reference that makes the gaps worth reading, such as the untreated group in an experiment. In a formula, `C()`
# marks a column as categorical, and `Treatment` names its reference. The editor's comparison is with winter:

# %%
from_winter = smf.ols("rating ~ C(season, Treatment('Winter'))", data=reviews).fit()
from_winter.conf_int().round(3)

# %% [markdown]
# Columns `0` and `1` are each interval's low and high ends. Summer's *lead* over winter, its mean minus winter's, has a 95% confidence interval of {{ from_winter.conf_int().iloc[3, 0]:.2f }} to {{ from_winter.conf_int().iloc[3, 1]:.2f }} stars.
#
# You also need `C()` when levels are stored as numbers, such as region 1 to 5. Without it, statsmodels
# silently fits a line through the codes.
#
# ### Exercise 2: the comparison that you want
#
# Using a model of `rating` on `genre`, fitted to all the reviews, find the 95% confidence interval for
# the mean rating of comedies *minus* that of horror films. Give `[low, high]`.

# %% tags=["exercise"]
comedy_interval = [..., ...]

cl.exercise("06.contrast").check(comedy_interval)

# %% tags=["solution"]
from_horror = smf.ols("rating ~ C(genre, Treatment('Horror'))", data=reviews).fit()
comedy_interval = from_horror.conf_int().loc["C(genre, Treatment('Horror'))[T.Comedy]"]

# %% [markdown]
# ## Does season matter at all?
#
# Four seasons make six pairs. Each of the six tests could give a **false positive**: a significant gap where no true gap exists. We want one test of the
# whole feature, which no choice of reference can alter.
#
# Compare two models: the baseline, with one mean, and ours, with four. They are **nested**: the small
# one is the large one with some coefficients held at zero. Extra columns can only lower the SSE, even
# if they are useless. So we ask whether it fell by more than useless columns would make it fall. The **F statistic** measures that. (The
# baseline's formula is `rating ~ 1`: an intercept and nothing else.)

# %% [markdown] slide="F: was the drop in SSE worth the columns?"
# $$F = \frac{(\text{SSE}_\text{small} - \text{SSE}_\text{large}) \,/\, \text{columns added}}{\text{SSE}_\text{large} \,/\, (n - \text{coefficients in the large model})}$$

# %% slide="+"
baseline = smf.ols("rating ~ 1", data=reviews).fit()
drop = baseline.ssr - by_season.ssr  # .ssr is statsmodels' name for the SSE

between = drop / 3
within = by_season.ssr / (len(reviews) - 4)
print(f"drop {drop:.2f}, F = {between:.3f} / {within:.3f} = {between / within:.2f}")
print(f"R² = {by_season.rsquared:.2f}")

# %% [markdown] tags=["notes"]
# Top: what each new column bought. Bottom: the noise variance, which is the residual standard error
# squared. Do not say yet what counts as large.

# %% [markdown]
# Each divisor, 3 and {{ by_season.df_resid:.0f }}, is a number of degrees of freedom (df); the second is the kind that you met
# in lesson 03. A sum of squares divided by its df is a **mean square**. The top one measures the spread *between* the
# groups' means. The bottom one, the residual mean square, measures the spread *within* groups. Comparing them is the **analysis of variance**, or
# **ANOVA**: despite its name, a test about means.

# %% slide="What would chance give?"
cl.quiz("06.chance_f")

# %% [markdown] tags=["notes"]
# Zero is tempting. Ask whether four sample means would ever be exactly equal.

# %% [markdown]
# **Try it.** In this simulation you set the truth. The histogram on the right is the **null distribution** of F: the values that chance alone gives.
# The triangle is the F of the sample on the left. Set the gap to zero and draw several samples. Then
# make it a little larger, and find three different ways to push F past the line marked p = 0.05.

# %% slide="Pull the means apart and watch F"
cl.figures.group_means_and_f()

# %% [markdown] tags=["notes"]
# At a gap of zero, draw samples and watch F move within the null distribution. Then set 0.3 and ask for three ways to
# make it significant. Only one of them makes the effect any larger.

# %% tags=["claim"]
ratio = cl.figures.group_means_and_f()
ratio.set(gap=0)
assert abs(ratio.readout["mean_f"] - 1) < 0.1 and abs(ratio.readout["detected"] - 0.05) < 0.015
assert round(drop) == 24 and np.isclose(between / within, by_season.fvalue)
assert np.isclose(from_winter.fvalue, by_season.fvalue)

# %% [markdown]
# With no true gap, F averages about 1, and passes the line in about 5% of samples, provided that cases are independent and every
# group has the same spread. The p-value is the
# share of the null distribution that lies beyond your F. If there is a true gap, then widening it, less noise and more reviews all tend to raise F. So, like t,
# it measures evidence, not importance: our {{ between / within:.1f }} is far beyond chance, although season accounts for
# only {{ by_season.rsquared:.0% }} of the variance in ratings. And F says that the seasons differ, but not *which* ones.
#
# statsmodels compares any two nested models fitted to the same rows:

# %%
from statsmodels.stats.anova import anova_lm

anova_lm(baseline, by_season).round(2)

# %% [markdown]
# There is a row for each model. In the second, `ss_diff` is our drop in SSE, `df_diff` the three added columns, and
# `Pr(>F)` the p-value, here too small to show. Every fitted model keeps this test against the baseline in `.fvalue`
# and `.f_pvalue`. `cl.compare(baseline, by_season)` gives the
# same test, after checking that the models really are nested and share their rows.
#
# ### Exercise 3: four kinds of household
#
# `children_in_home` is 0, 1, 2 or 3. Treat those as four groups, each with its own mean rating. What
# is F for that model against the baseline?

# %% tags=["exercise"]
children_f = ...

cl.exercise("06.f_ratio").check(children_f)

# %% tags=["solution"]
by_children = smf.ols("rating ~ C(children_in_home)", data=reviews).fit()
children_drop = by_children.centered_tss - by_children.ssr
children_f = (children_drop / 3) / (by_children.ssr / by_children.df_resid)

# %% tags=["checker"]
from scipy import stats

# %% [markdown]
# ## Which seasons differ?
#
# After a significant F, it is natural to compare every pair. But if no seasons differ, each test has a 5% chance of a false positive, so
# the chance of at least one among six is well above 5%. This is the problem of **multiple comparisons**.
#
# The remedy is to make each p-value larger. **Bonferroni's method** multiplies each by the number of tests. **Holm's method**
# multiplies the smallest of our six by 6, the next by 5, and so on. (No result may be above 1, or below the one before it.) Both keep the chance of
# *any* false positive at 5% or less. Holm's finds at least as many real gaps, so we use it.

# %% slide="Every pair, with p-values adjusted for six tests"
pairwise = by_season.t_test_pairwise("season", method="holm").result_frame
pairwise[["coef", "P>|t|", "pvalue-holm"]].round(3)

# %% [markdown] tags=["notes"]
# Ask for the finding in one sentence. Then ask whether the table shows that spring and winter are equal. In
# the simulation they are not: they differ by a little, which 1,000 reviews cannot detect.

# %% tags=["claim"]
assert ((pairwise["pvalue-holm"] < 0.05) == pairwise.index.str.contains("Summer")).all()

# %% [markdown]
# `coef` is the first season's mean minus the second's. Next come the ordinary p-value and the **adjusted p-value**. (Here
# "adjusted" means for the number of tests, not for another feature.) Summer differs from each other season. We find no clear difference
# between the other three, but that does not show that they are equal.
#
# One comparison that you chose *before* seeing the data needs no adjustment. If you chose it *because* it looked
# large, you have really tested them all.
#
# The intervals in `pairwise` are not adjusted. For intervals that hold for all pairs together, use **Tukey's method**:
# `pairwise_tukeyhsd`, in `statsmodels.stats.multicomp`.
#
# ### Exercise 4: the best and the worst
#
# A journalist looks at the mean rating of each genre, picks the highest and the lowest, and asks you whether those two
# really differ. Using `rating ~ genre`, what p-value should you give her?

# %% tags=["exercise"]
fair_p = ...

cl.exercise("06.best_and_worst").check(fair_p)

# %% tags=["solution"]
genre_model = smf.ols("rating ~ genre", data=reviews).fit()
genre_pairs = genre_model.t_test_pairwise("genre", method="holm").result_frame
fair_p = genre_pairs.loc["Horror-Drama", "pvalue-holm"]

# %% tags=["checker"]
from scipy import stats

# %% [markdown]
# ## Adjusted means
#
# Now for the colleague's objection. We put length and season in one model, and ask for each season's rating at equal
# lengths. The coefficients do not give that directly: the intercept now describes an autumn review of zero words.
#
# So use predictions. Take all our reviews, keep their lengths, relabel every one as summer, and average
# the predictions. Then do the same for winter.

# %% slide="The same reviews, in each season"
both = smf.ols("rating ~ word_count + season", data=reviews).fit()

for season in ["Summer", "Winter"]:
    relabelled = reviews.assign(season=season)  # a copy, with this season in every row
    print(f"{season}: {both.predict(relabelled).mean():.3f} stars")

# %% [markdown]
# These are **marginal means**, or adjusted means, as opposed to the *raw* means of our first table.
# Summer's and winter's now describe the same set of lengths. `cl.marginal_means` does this for every level, and adds a
# confidence interval for each mean.

# %% slide="+"
adjusted = cl.marginal_means(both, "season")
adjusted.round(3)

# %% [markdown] tags=["notes"]
# Compare with the raw means on the board: summer comes down and winter goes up. Ask why spring has the
# widest interval (it has the fewest reviews).

# %% tags=["claim"]
fair = adjusted["estimate"]
fair_gap = fair["Summer"] - fair["Winter"]
assert abs(fair_gap / raw_gap - 2 / 3) < 0.03
assert fair["Summer"] < stars["Summer"] and fair["Winter"] > stars["Winter"]
assert adjusted["std_error"].idxmax() == seasons["reviews"].idxmin() == "Spring"

# %% [markdown]
# Summer has come down and winter has gone up: the gap is {{ fair_gap:.2f }} stars, not {{ raw_gap:.2f }}. To judge a gap, use its
# own interval, as in Exercise 2. Two means can have overlapping intervals and still differ significantly.
#
# **Always say what a marginal mean averages over.** Ours average over the observed reviews.
#
# ## When adjusting misleads
#
# The gap fell from {{ raw_gap:.2f }} to {{ fair_gap:.2f }}. It is tempting to report that shorter reviews cause a third of the summer gap.
# Before we do, remember popularity, from lesson 05. Could it matter here?

# %% slide="Films are about as popular in every season"
reviews.groupby("season")["total_reviews"].agg(["mean", "sem"]).round()

# %% [markdown]
# The differences between these means are about the size of their standard errors (`sem`), so chance can explain them. Indeed, our simulation makes popularity unrelated to
# season, so it is not a confounder of the summer gap.

# %% slide="+"
cl.quiz("06.add_popularity")

# %% [markdown] tags=["notes"]
# A is tempting, by lesson 05's rule that a confounder needs two links. The rule is right, and the
# conclusion is wrong. Do not explain yet.

# %% [markdown]
# Our reviews are simulated, so we can do what no real study can: draw 100,000 more, which leaves almost no room for
# chance. Here is summer's lead over winter in four models.

# %%
from course_lib.data.population import draw_reviews

many = draw_reviews(100_000, seed=1)
gaps = pd.DataFrame(columns=["our reviews", "100,000 reviews"], dtype=float)
for terms in ["", " + total_reviews", " + word_count", " + word_count + total_reviews"]:
    formula = "rating ~ C(season, Treatment('Winter'))" + terms
    fits = [smf.ols(formula, data=table).fit() for table in (reviews, many)]
    gaps.loc["season" + terms] = [fit.params.iloc[3] for fit in fits]  # summer's row

# %% slide="Summer's lead over winter, in four models"
gaps.round(2)

# %% [markdown] tags=["notes"]
# Popularity changes nothing in the second row, and a good deal in the fourth. Ask how that can be. The recipe
# gives summer 0.28 stars over winter at the same length.

# %% tags=["claim"]
from course_lib.data.population import SEASON_EFFECTS

built_in = SEASON_EFFECTS["Summer"] - SEASON_EFFECTS["Winter"]
whole, by_popularity, by_words, by_each = gaps["100,000 reviews"]
assert abs(whole - by_popularity) < 0.005 and abs(by_each - built_in) < 0.01
assert abs(1 - by_words / whole - 1 / 3) < 0.03 and abs(1 - by_each / whole - 1 / 6) < 0.03
assert np.isclose(gaps.iloc[2, 0], fair_gap) and gaps.iloc[3, 0] > fair_gap + 0.05
assert smf.ols("total_reviews ~ season", reviews).fit().f_pvalue > 0.2

# %% [markdown]
# Adding popularity alone leaves the gap at {{ by_popularity:.2f }}, as expected. But once length is in the model, adding popularity
# moves the gap from {{ by_words:.2f }} back up to {{ by_each:.2f }}. The simulation's recipe says which is right: apart from length, summer adds
# {{ built_in:.2f }} stars more than winter. The {{ by_words:.2f }} does describe reviews of the same length. But **as a measure of what summer adds
# apart from length it is biased, and more data did not cure that.**
#
# To see why, look at which films we compare when we hold length fixed.

# %% slide="At the same length, summer's films are less popular" alt="Mean popularity against review length, for summer and winter. Both lines fall, and summer's lies below winter's at every length."
popularity = many.pivot_table("total_reviews", index="word_count", columns="season").loc[3:18]

_, ax = plt.subplots(figsize=(7, 2.8))
ax.plot(popularity["Winter"], "C6s--", label="winter")
ax.plot(popularity["Summer"], "C7o-", label="summer")
ax.set(xlabel="Length of review (words)", ylabel="Mean total_reviews", xticks=range(3, 19, 3))
ax.set_title("At the same length, summer's films are less popular")
ax.legend()
plt.show()

# %% [markdown] tags=["notes"]
# Ask: someone writes 12 words in summer, when most people are brief. What do you guess about the film? Then
# draw the two arrows meeting at length.

# %% tags=["claim"]
assert (popularity["Summer"] < popularity["Winter"]).all()

# %% [markdown]
# Two things make a review long: winter, and an obscure film. So a long review that was *not* written in winter is more
# likely to be about an obscure film. At any one length, summer's films are therefore less popular than winter's, and
# less popular films get fewer stars. That hides part of summer's lead.

# %% [markdown] slide="A collider is caused by both"
# $$\text{season} \;\longrightarrow\; \text{length} \;\longleftarrow\; \text{popularity} \;\longrightarrow\; \text{rating}$$
#
# A feature that two others both influence is a **collider**: two arrows meet at it. Holding it fixed can make its causes
# related, even if they were unrelated before.

# %% [markdown]
# The diagram leaves out two arrows: season and length each influence the rating too. So length is also a mediator,
# a step on the way from season to rating, and the right model depends on the question.
#
# - *How much higher are ratings in summer, for all reasons?* Do not adjust for length. The answer is {{ whole:.2f }}.
# - *How much of that does not pass through length?* Adjust for length, **and** for whatever influences both length and
#   rating. The answer is {{ by_each:.2f }}. So shorter reviews account for about a sixth of the gap, not a third.
#
# No p-value warned us, and real data come with no recipe. Before you adjust for something, ask: **could my feature have
# caused it?** If so, ask what else causes it, and whether you have measured that.
# [Lesson 12](12_causes.ipynb) turns these questions into a method.
#
# ## Real data: the island of heavy penguins
#
# The Palmer penguins were weighed on three islands. Is one of them a better place to live?

# %% slide="Real data: the island of heavy penguins"
penguins = cl.load("penguins").dropna(subset=["body_mass_g"])
by_island = smf.ols("body_mass_g ~ island", data=penguins).fit()

print(f"F = {by_island.fvalue:.0f}, p = {by_island.f_pvalue:.0e}")
penguins.groupby("island")["body_mass_g"].agg(["size", "mean"]).round()

# %% [markdown] tags=["notes"]
# Invite explanations. Let "more fish near Biscoe" stand for a moment before asking who lives there.

# %% slide="Compare birds of the same species"
cl.quiz("06.island")

# %% [markdown] tags=["notes"]
# B is the cautious vote. Ask what they would need to know to be sure: which species live where.

# %% [markdown]
# ### Exercise 5: islands with the same birds
#
# Model `body_mass_g` on `island` and `species`. Give the marginal mean mass for Biscoe, Dream and
# Torgersen, in that order and to the nearest gram, averaging over the observed birds.

# %% tags=["exercise"]
island_masses = [..., ..., ...]

cl.exercise("06.island_means").check(island_masses)

# %% tags=["solution"]
island_names = ["Biscoe", "Dream", "Torgersen"]
like_for_like = smf.ols("body_mass_g ~ island + species", data=penguins).fit()
island_masses = [
    like_for_like.predict(penguins.assign(island=place)).mean() for place in island_names
]

# %% [markdown]
# Adjusting for species almost removes Biscoe's lead. To see why, look at who lives where.

# %%
islands = ["Biscoe", "Dream", "Torgersen"]
nudge = np.random.default_rng(0).uniform(-0.3, 0.3, len(penguins))  # so that no bird hides another
penguins["row"] = penguins["island"].map(islands.index) + nudge

# %% slide="It was who lives there" alt="Each penguin's mass, in a row for its island. The heavy Gentoos are all on Biscoe. Adelies are on all three islands, with about the same mass on each."
_, ax = plt.subplots(figsize=(8, 2.9))
for species, style in [("Adelie", "C6o"), ("Chinstrap", "C7s"), ("Gentoo", "C8^")]:
    birds = penguins[penguins["species"] == species]
    ax.plot(birds["body_mass_g"], birds["row"], style, alpha=0.7, label=species)
ax.set(title="Only Biscoe has Gentoos", xlabel="Body mass (g)")
ax.set_yticks(range(3), islands)
ax.legend(loc="upper right", frameon=True)
plt.show()

# %% slide="Only Adelies can compare the islands"
penguins.pivot_table("body_mass_g", index="species", columns="island").round()

# %% [markdown] tags=["notes"]
# Ask which row lets us compare islands at all. Then ask what the model is assuming when it predicts
# for a Gentoo on Dream.

# %% tags=["claim"]
cells = penguins.pivot_table("body_mass_g", index="species", columns="island")
with_species = smf.ols("body_mass_g ~ island + species", data=penguins).fit()
island_row = cl.anova(with_species).loc["island"]
assert cells.isna().sum(axis=1).tolist() == [0, 2, 2] and cells.loc["Gentoo"].idxmax() == "Biscoe"
assert np.ptp(cl.marginal_means(with_species, "island")["estimate"].to_numpy()) < 25
assert np.allclose(by_island.params.iloc[1:], -1000, atol=30) and island_row["p_value"] > 0.9

# %% [markdown]
# The table has the mean masses, with `NaN` for a combination with no birds. The heavy Gentoos were found only on Biscoe. Adelies live on
# all three islands and weigh much the same on each. Species is a confounder here, not a mediator: moving to another island would not change a bird's species.
#
# Notice what those marginal means assume. They include predictions for Gentoos on Dream, where none
# was seen. The model assumes that an island adds the same mass to every species. Only
# Adelies live on more than one island, so they alone decide that amount. Look at the empty cells before you trust an adjusted mean.

# %% tags=["claim"]
depths = smf.ols("bill_depth_mm ~ species", penguins).fit()
assert depths.f_pvalue < 0.001 and depths.pvalues.iloc[1] > 0.5

# %% [markdown]
# ## Use your judgement
#
# ### Exercise 6: find the fault
#
# A student fits `bill_depth_mm ~ species` to `penguins`, and reports:
#
# > **A.** Adelies, the reference level, have a mean bill depth of {{ depths.params.iloc[0]:.1f }} mm.
# >
# > **B.** F is {{ depths.fvalue:.0f }} (p < 0.001), so each species has a different mean depth from each of the others.
# >
# > **C.** Gentoos' bills are {{ -depths.params.iloc[2]:.1f }} mm shallower than Adelies', on average.
# >
# > **D.** With Gentoos as the reference, F and R² would be the same.
#
# Fit the model yourself. Which sentence is not justified? Give its letter, and the smallest gap between two
# species' means, in mm, as a positive number with two decimal places.

# %% tags=["exercise"]
unjustified = ...  # "A", "B", "C" or "D"
smallest_gap = ...

cl.exercise("06.report").check(unjustified, smallest_gap)

# %% tags=["solution"]
unjustified = "B"
depth_model = smf.ols("bill_depth_mm ~ species", data=penguins).fit()
depth_pairs = depth_model.t_test_pairwise("species", method="holm").result_frame
smallest_gap = depth_pairs["coef"].abs().min()

# %% [markdown] tags=["notes"]
# Ask what F's null hypothesis is, and then what its opposite is. "Not all equal" is much weaker than "all different".

# %% [markdown]
# ### Exercise 7: draw it
#
# A restaurant has four couriers, who deliver its meals. Each is named after their vehicle. It has timed them (the data are simulated). The manager looks at this output and says: "They
# are all the same. Whichever takes your order, expect it in about 40 minutes."

# %% slide="Are the four couriers all the same?"
deliveries = cl.load("deliveries")
print(f"F test: p = {smf.ols('minutes ~ courier', data=deliveries).fit().f_pvalue:.2f}")
deliveries.groupby("courier")["minutes"].agg(["size", "mean", "std"]).round(1)

# %% [markdown]
# Draw a plot that shows every delivery, courier by courier. (The plot of penguins by island is one way.) For which
# courier is the manager's advice worst? Give the name, and roughly how many minutes *most* of that courier's deliveries take.

# %% tags=["exercise"]
# Draw your plot here.

odd_courier = ...
usual_minutes = ...

cl.exercise("06.couriers").check(odd_courier, usual_minutes)

# %% tags=["solution"]
plt.plot(deliveries["minutes"], deliveries["courier"], "o", alpha=0.3)
plt.xlabel("Delivery time (minutes)")
plt.show()

odd_courier = "Scooter"
usual_minutes = deliveries.loc[deliveries["courier"] == "Scooter", "minutes"].median()

# %% [markdown] tags=["notes"]
# F compared four means, and was right about them. Ask what a bar chart of the means would have shown.

# %% [markdown]
# ### Say it: advise the editor
#
# The editor has drafted this for the site's blog: "Sunshine adds {{ fair_gap:.2f }} stars to a review. The other third of the
# summer gap is just people writing less. We know, because we controlled for length."
#
# Write her three or four sentences. What can she safely say, and what is wrong with her draft?

# %% tags=["exercise"] slide="“Sunshine adds {{ fair_gap:.2f }} stars. We controlled for length.” Advise the editor"
cl.writing("06.blog").save("""
...
""")

# %% [markdown] tags=["notes"]
# There are two faults: the split into thirds, and the leap from summer to sunshine. Most find only one.

# %% [markdown]
# ## Recap
#
# Summer reviews give {{ raw_gap:.2f }} stars more than winter ones. At the same length the gap is {{ fair_gap:.2f }}, but that compares
# films of unequal popularity. At the same length and popularity it is {{ gaps.iloc[3, 0]:.2f }}. So shorter reviews explain only a small
# part of the gap: about a sixth, in the population. Whether the rest is sunshine, these data cannot say.

# %% [markdown] slide="Groups are columns too"
# - $k$ levels become $k - 1$ **dummies**. Each coefficient is a gap from the **reference level**.
# - A new reference changes the coefficients, never the predictions.
# - **F** tests a whole feature. To find which pairs differ, **adjust the p-values**.
# - Report **marginal means**, and say what they average over.
# - Adjusting for a **collider** can create a bias. Ask what causes what.

# %% [markdown] tags=["notes"]
# Our model gave every season the same slope for length. Ask who decided that. We did, and lesson 07 removes the
# assumption. The slides after this one are optional.

# %% [markdown]
# We fitted four means that lie on no line, using only a weighted sum and some new columns. The
# same method can bend a line, and can give each group its own slope.
#
# **To read next**
#
# - Rohrer (2018), "Thinking clearly about correlations and causation", *Advances in Methods and Practices in Psychological Science*: confounders, mediators and colliders, without mathematics.
# - Cinelli, Forney and Pearl, "A crash course in good and bad controls", *Sociological Methods & Research*: a diagram for each case.
# - Lindeløv, "Common statistical tests are linear models": a web page that extends the last optional part below.
#
# **Next:** [07 · Curves and interactions](07_curves_and_interactions.ipynb)

# %% [markdown]
# ## Optional: how raw and adjusted means differ
#
# **Try it.** Here are two simulated seasons, with the imbalance in length exaggerated. Bring the extra
# words down to zero, then below it. Can you make winter *look* the kinder season? Then reset, and change
# summer's share of the reviews.

# %% slide="Raw means drift as the groups grow unbalanced"
cl.figures.raw_and_adjusted_means()

# %% [markdown] tags=["notes"]
# A raw mean sits on its line at that season's own length; adjusting slides both to one length. Go to
# −12 words to reverse the raw gap. Then move the share: both adjusted means move, together.

# %% tags=["claim"]
drift = cl.figures.raw_and_adjusted_means()


def gaps_at(**settings):
    drift.set(**settings)
    return [-np.diff(drift.readout[kind])[0] for kind in ("raw", "adjusted")]


assert gaps_at(imbalance=-12)[0] < 0
assert all(abs(gaps_at(imbalance=words)[1] - 0.2) < 0.08 for words in (-12, 0, 12))
assert abs(np.diff(gaps_at(imbalance=0))[0]) < 0.03
gaps_at(imbalance=10, share=20)
few_summers = drift.readout["adjusted"]
gaps_at(share=80)
assert (drift.readout["adjusted"] > few_summers + 0.1).all()

# %% [markdown]
# A dummy shifts a line up or down, so this model is two parallel lines. Each raw mean sits on its line
# at that season's *own* mean length, and adjusting slides both to one length. When the lengths are
# balanced, the two kinds of mean nearly agree. When they are not, the raw gap can be inflated, erased or
# reversed, while the adjusted gap stays near the true gap between the lines. (In this simulation nothing else influences
# both length and rating, so adjusting for length creates no bias.)
#
# Changing summer's share moves both adjusted means together, because it changes the reviews that we
# average over. Our marginal means use the observed rows. Some
# software, such as R's `emmeans`, instead counts each level of any other categorical feature equally, however rare.
# `cl.marginal_means` does that if you pass `over="grid"`.

# %% [markdown]
# ## Optional: ANOVA tables, and the order of terms
#
# With several features, each can have its own F. Go back to `both`, the model with length and season.

# %% slide="Season, after length"
cl.quiz("06.order")

# %% [markdown] tags=["notes"]
# Draw two overlapping circles for what each feature explains, and ask who owns the overlap.

# %% slide="The first one in takes the overlap"
by_length = smf.ols("rating ~ word_count", data=reviews).fit()

print(f"Season added first: SSE falls by {baseline.ssr - by_season.ssr:.1f}")
print(f"Season added last:  SSE falls by {by_length.ssr - both.ssr:.1f}")

# %% [markdown]
# The two features overlap in what they know, and whichever enters first is credited with the overlap.
# So there is no one amount that season explains. An **ANOVA table** has a row for each feature, or
# **term**, and must choose which comparison to put in it:
#
# - **Type I** adds the terms one at a time, and tests each after those *above* it.
# - **Type II** tests each term after all the others, so order is irrelevant.
#
# We wrote `word_count` first. See what statsmodels does by default.

# %% slide="+"
anova_lm(both).round(2)

# %% [markdown] tags=["notes"]
# Ask which of the two drops is in the table, and which term we wrote first. statsmodels has moved
# season to the top, so this row is not adjusted for length. R would have kept our order.

# %% [markdown]
# The default is Type I, **and statsmodels has moved the categorical term to the top**. We wanted season
# adjusted for length, and this row is not adjusted at all. The statistics language R also defaults to Type I but
# keeps the order that you wrote, so the two programs print different tables for the same formula.
#
# Unless you have a reason for an order, ask for Type II.

# %% slide="Type II: each term after the others"
anova_lm(both, typ=2).round(2)

# %% [markdown] tags=["notes"]
# Season's sum of squares is now the "added last" figure. The word_count row has not changed: ask why.
# (It was already last.)

# %% tags=["claim"]
default, type_two = anova_lm(both), anova_lm(both, typ=2)
assert default.index[0] == "season" and np.isclose(default["sum_sq"]["season"], drop)
assert np.isclose(type_two["sum_sq"]["season"], by_length.ssr - both.ssr)
assert type_two["sum_sq"]["season"] < drop and type_two["PR(>F)"]["season"] < 0.001
assert np.allclose(cl.anova(both)["F"], type_two["F"][["word_count", "season"]])
assert np.isclose(type_two["F"]["word_count"], both.tvalues["word_count"] ** 2)
popular = smf.ols("rating ~ season + word_count + total_reviews", data=reviews).fit()
assert cl.anova(popular)["F"]["season"] > type_two["F"]["season"] and popular.scale < both.scale
assert both.params["word_count"] < popular.params["word_count"] < 0

# %% [markdown]
# Season's F falls from {{ default["F"]["season"]:.1f }} to {{ type_two["F"]["season"]:.1f }}, which is still far beyond chance.
# `cl.anova(both)` gives this table by default, and `cl.anova(both, kind=1)`
# gives Type I in the order that you wrote.
#
# <details><summary><b>Two puzzles, and Type III</b></summary>
#
# Season entered first has an F of {{ default["F"]["season"]:.1f }} here, but had {{ by_season.fvalue:.1f }} on its own. The drop in SSE is the
# same. The divisor is not: every row of a table uses the residual mean square of the *full* model.
#
# Type II sums of squares need not add up to the total drop, because nobody is credited with the overlap.
# With the same mix of lengths in every season (a *balanced* design), the features would
# not overlap, and the types would agree.
#
# You may also meet Type III. It differs from Type II only when a model has interactions (lesson 07),
# and then tests what people expect only with sum coding, `C(season, Sum)`, not with dummies.
#
# </details>
#
# ### Exercise 8: season after two others
#
# Popular films also get short reviews with many stars. In the model `rating ~ season + word_count + total_reviews`,
# what is the F for season, once the other two features are in the model?

# %% tags=["exercise"]
season_f = ...

cl.exercise("06.type_two").check(season_f)

# %% tags=["solution"]
three_terms = smf.ols("rating ~ season + word_count + total_reviews", data=reviews).fit()
season_f = anova_lm(three_terms, typ=2).loc["season", "F"]

# %% [markdown]
# ## Optional: three tests, one model
#
# Three classic tests are usually taught as separate recipes. The **t-test** asks whether two groups' means differ,
# **one-way ANOVA** whether several do, and the test of a correlation whether it is zero. Each is a linear model
# with one feature. Here are scipy's versions beside ours. (In the output, `e-11` means "× 10⁻¹¹".)

# %%
from scipy import stats

two = reviews[reviews["season"].isin(["Summer", "Winter"])]
by_two = smf.ols("rating ~ season", data=two).fit()
groups = {name: rows["rating"] for name, rows in reviews.groupby("season")}

# %% slide="Three classic tests are one model"
pairs = {
    "t-test": (stats.ttest_ind(groups["Winter"], groups["Summer"]), by_two),
    "one-way ANOVA": (stats.f_oneway(*groups.values()), by_season),
    "correlation": (stats.pearsonr(reviews["word_count"], reviews["rating"]), by_length),
}
for name, (test, model) in pairs.items():
    print(f"{name:14} scipy p = {test.pvalue:.3e}   linear model p = {model.f_pvalue:.3e}")

# %% [markdown] tags=["notes"]
# The models' features are one dummy, three dummies and one number. Ask what the model can do that the
# recipes cannot: take another feature.

# %% tags=["claim"]
assert all(np.isclose(t.pvalue, m.f_pvalue, atol=0) for t, m in pairs.values())
assert np.isclose(by_two.fvalue, pairs["t-test"][0].statistic ** 2)
assert reviews.groupby("genre")["rating"].std().idxmax() == "Horror"

# %% [markdown]
# The p-values are not merely close; they are the same calculation. The feature is one dummy for the
# t-test, several for ANOVA, and a number for the correlation. When a term has one column, its F is just
# its t squared. What the model adds is room for a second feature.
#
# The match is with the **pooled** t-test, which assumes one spread for both groups, as our model does.
# **Welch's** test (`equal_var=False` in scipy, and the default in R) lets the spreads differ. It is safer when they
# do, and [lesson 09](09_assumptions.ipynb) gives linear models a similar protection.
#
# ### Exercise 9: predict the table
#
# Suppose that you kept only the dramas and the horror films, and fitted `rating ~ genre`. Use
# `stats.ttest_ind` to find the t that would appear in the row `genre[T.Horror]`, with its sign. scipy
# subtracts its second group from its first, and keeps t in the result's `.statistic`.

# %% tags=["exercise"]
horror_t = ...

cl.exercise("06.t_test").check(horror_t)

# %% tags=["solution"]
drama_stars = reviews.loc[reviews["genre"] == "Drama", "rating"]
horror_stars = reviews.loc[reviews["genre"] == "Horror", "rating"]
horror_t = stats.ttest_ind(horror_stars, drama_stars).statistic
