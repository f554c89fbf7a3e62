# %% [markdown]
# # Exploration · World happiness
#
# Picture a ladder. The top step, 10, is the best life you could have, and the bottom, 0, is the worst.
# Where do you stand? Surveys ask people that question all over the world, and the national
# averages lie more than four points apart.
#
# **If you could know only three things about a country, how closely could you guess its happiness? And
# what could you then say about the causes?**
#
# This time the model is yours. You choose the features, and each check works out the right answer for
# *your* choice, so another student's numbers may differ from yours and also be right. You will:
#
# - choose features, and reject some that only look useful;
# - fit a model, put its slopes into words and score it;
# - predict for two countries of your own invention, with intervals;
# - write a short conclusion that claims no more than the data allow.
#
# **Time:** about 60 minutes. You need lessons 01 to [05](05_multiple_features.ipynb).

# %% [markdown] tags=["slide-only"] slide="Three facts about a country. How happy is it?"
# People rate their lives from 0 (the worst possible) to 10 (the best).
#
# - Which **three** things would you ask about a country, to guess its average?
# - How close would you get?

# %% [markdown] tags=["notes"]
# Collect features on the board before anyone sees the columns. Plan on ten minutes together, half
# an hour in pairs and the last slides together. Ask neighbouring pairs to choose different features.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## Meet the table
#
# The data are from the World Happiness Report for 2018, as prepared for Clark and Berry's *Models
# Demystified*. The next cell downloads them, once. If it cannot, it gives you a **simulated** table
# with the same columns and much the same patterns, whose countries have numbers for names. Read the
# banner that it prints. Everything on this page holds for both tables, but only the real one tells you
# about the world. The outputs stored here come from the simulated one.

# %% slide="One row is one country"
countries = cl.load_or_stand_in("happiness")
countries[["country", "happiness_score", "log_gdp_per_capita"]].head().round(2)

# %% [markdown] tags=["notes"]
# Read out the banner. In a room with no network, some may have the real table and some the simulated
# one; the checks follow whichever each student has. Stress that a case is a country, not a person.

# %% [markdown] tags=["slide-only"] slide="What you can choose from"
# | About | Columns |
# | --- | --- |
# | Wealth and health | `log_gdp_per_capita`, `healthy_life_expectancy_at_birth` |
# | Society | `social_support`, `freedom_to_make_life_choices`, `generosity` |
# | Government | `perceptions_of_corruption`, `confidence_in_national_government` |
# | Yesterday's feelings | `positive_affect`, `negative_affect` |
# | From the report | `life_ladder`, `dystopia_residual` |
# | Standardised | `gdp_pc_sc`, `life_exp_sc`, `corrupt_sc` |

# %% [markdown] tags=["notes"]
# Match the features on the board to these columns: which did nobody measure? The notebook says
# what each one holds. Do not warn them off the two from the report. They echo the target, and the
# check will say so to anyone who picks one.

# %% [markdown]
# | Column | What it holds |
# | --- | --- |
# | `happiness_score` | The target: the report's ladder score for the country, from 0 to 10 |
# | `country`, `year` | The country's name, and the year |
# | `log_gdp_per_capita` | The natural log of GDP per person (the value of all that a country produces in a year, divided by its population). One unit more means about 2.7 times as rich |
# | `healthy_life_expectancy_at_birth` | Years of good health that a newborn can expect |
# | `social_support` | The share who have someone to help them in trouble, from 0 to 1 |
# | `freedom_to_make_life_choices` | The share who are satisfied with their freedom |
# | `perceptions_of_corruption` | The share who think that corruption is widespread |
# | `confidence_in_national_government` | The share who have confidence in their government |
# | `positive_affect`, `negative_affect` | The share who had good, or bad, feelings the day before |
# | `generosity` | The share who gave to charity, minus what GDP would predict |
# | `life_ladder` | That year's average answer to the ladder question |
# | `dystopia_residual` | The score minus what the report's own model accounts for, plus a constant |
# | `life_exp_sc`, `corrupt_sc`, `gdp_pc_sc` | Life expectancy, corruption and GDP per person (without the log), standardised |
#
# Look before you fit. Here are three candidates; put other names in the list to see the rest.

# %% slide="Wealth, friends and health all rise with happiness" alt="Three scatter plots of happiness against log GDP per head, social support and healthy life expectancy. Each shows a clear upward trend."
to_plot = ["log_gdp_per_capita", "social_support", "healthy_life_expectancy_at_birth"]

figure, panels = plt.subplots(1, len(to_plot), figsize=(9, 3.2), sharey=True, squeeze=False)
for panel, name in zip(panels.flat, to_plot, strict=True):
    panel.scatter(countries[name], countries["happiness_score"], alpha=0.6)
    panel.set_title(f"Correlation {countries[name].corr(countries['happiness_score']):.2f}")
    panel.set_xlabel(name, fontsize=11)
figure.supylabel("Happiness (points)", fontsize=12)
plt.show()

# %% [markdown] tags=["notes"]
# Ask whether these are three pieces of evidence or one. Are the countries at the top right of each
# panel different countries? Mostly not, which sets up the next question.

# %% tags=["claim"]
assert np.ptp(countries["happiness_score"]) > 4
assert countries[[*to_plot, "happiness_score"]].corr().min().min() > 0.75
assert countries["year"].nunique() == 1 and countries["country"].is_unique
assert countries.notna().all().all()

# %% [markdown]
# ## Choose
#
# Decide what you want to find out before you see any fit. "Does freedom go with happiness among equally
# rich countries?" is a question, and it names its own two features. If you try every set of three and keep the
# best R², that R² will be too optimistic, because the winner was partly lucky.
#
# ### Exercise 1: your features
#
# Choose one, two or three features for predicting `happiness_score`, and give their names as a list.
# We suggest log GDP, social support and life expectancy. Some columns are not suitable, so read the descriptions carefully.

# %% tags=["exercise"] slide="Choose up to three features"
features = [...]

cl.exercise("happiness.features").check(features)

# %% tags=["solution"]
features = ["log_gdp_per_capita", "social_support", "healthy_life_expectancy_at_birth"]

# %% tags=["checker"]
echoes = {"life_ladder", "dystopia_residual"}
twins = [
    {"life_exp_sc", "healthy_life_expectancy_at_birth"},
    {"corrupt_sc", "perceptions_of_corruption"},
]

# %% [markdown] tags=["notes"]
# Ask which column would give the best fit, then try `["life_ladder"]` and read the verdict. A feature
# that is made from the target is the commonest reason for a result that looks too good.

# %% [markdown]
# ## Fit, and say what you found

# %%
import statsmodels.formula.api as smf

# %% [markdown]
# ### Exercise 2: the slopes
#
# Fit one model with all your features, and call it `my_model`, since you will need it again. Give its
# slopes, without the intercept, in the order of `features`.

# %% tags=["exercise"]
my_model = ...
slopes = ...

cl.exercise("happiness.slopes").check(slopes, features=features)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
slopes = my_model.params.drop("Intercept")


# %% tags=["checker"]
def slopes_alone(names):
    return np.array([np.polyfit(countries[n], countries.happiness_score, 1)[0] for n in names])


def by_algebra(names):
    design = np.column_stack([np.ones(len(countries)), countries[list(names)]])
    return np.linalg.lstsq(design, countries["happiness_score"])[0]


# %% [markdown]
# ### Exercise 3: steps of a fair size
#
# A slope is for a step of one unit, and units differ. One year of life expectancy is a small step. One
# unit of social support is the distance from nobody having a friend to everybody having one.
#
# A fairer step is from the **lower quartile**, which a quarter of the countries lie below, to the **upper
# quartile**, which a quarter lie above.
#
# For each of your features, find the difference in predicted happiness between a country at its upper
# quartile and one at its lower quartile (upper minus lower), with any other features held equal. Use
# pandas' `.quantile`, and keep the order of `features`.

# %% tags=["exercise"]
gaps = ...

cl.exercise("happiness.gaps").check(gaps, features=features)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
quartiles = countries[list(features)].quantile([0.25, 0.75])
gaps = my_model.params.drop("Intercept") * (quartiles.loc[0.75] - quartiles.loc[0.25])

# %% [markdown]
# ### Put a slope into words
#
# Look at `cl.coefficients(my_model)`. Write one sentence about one of your
# slopes, for a reader who has never seen a regression. Say what is compared, by how much, what is held
# equal and how sure you are. No program marks your words. Once you have written, you will see a model answer.

# %% tags=["exercise"]
cl.writing("happiness.one_slope").save("""
...
""")

# %% tags=["claim"]
suggested = smf.ols("happiness_score ~ " + " + ".join(to_plot), countries).fit()
table = cl.coefficients(suggested)[["estimate", "conf_low", "conf_high"]]
assert (table.loc["social_support"] / 10).round(1).tolist() == [0.3, 0.1, 0.5]
assert (table.iloc[3, 1:] * 10).round(1).tolist() == [0, 0.7]
assert 0.04 < suggested.pvalues.iloc[3] < 0.065

# %% [markdown]
# Suppose that you and another student both chose log GDP, and only one of you added life expectancy.

# %% slide="Does a slope depend on its company?"
cl.quiz("happiness.shared_credit")

# %% [markdown] tags=["notes"]
# Before the vote, collect the slope for log GDP from every pair that used it, with their other
# features. B is the view that a feature has one true slope, which a model merely finds.

# %% slide="One feature, two slopes"
wealth, health = "log_gdp_per_capita", "healthy_life_expectancy_at_birth"
alone = smf.ols(f"happiness_score ~ {wealth}", data=countries).fit()
adjusted = smf.ols(f"happiness_score ~ {wealth} + {health}", data=countries).fit()

print(f"Slope for log GDP, alone:    {alone.params[wealth]:.1f}")
print(f"Slope for log GDP, adjusted: {adjusted.params[wealth]:.1f}")

# %% [markdown] tags=["notes"]
# Have someone say each slope aloud as a comparison of two countries. Neither is the wrong one.

# %% tags=["claim"]
assert 0 < adjusted.params[wealth] < 0.8 * alone.params[wealth]
assert adjusted.pvalues[wealth] < 0.001

# %% [markdown]
# Neither is *the* slope for wealth. The first compares richer countries with poorer ones, along with all
# that comes with being richer. The second compares countries whose people stay healthy equally long. If
# money brings happiness partly by paying for clinics, the second leaves that part out.
#
# ## How good is it?
#
# With no features at all you would guess the mean for every country. This is the score to beat.

# %%
baseline = countries["happiness_score"].std(ddof=0)
print(f"RMSE of the baseline: {baseline:.2f} points")

# %% [markdown]
# ### Exercise 4: two scores
#
# Give your model's RMSE and its R², in that order, on the countries that it was fitted to.

# %% tags=["exercise"]
rmse_and_r2 = [..., ...]

cl.exercise("happiness.scores").check(rmse_and_r2, features=features)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
rmse_and_r2 = [np.sqrt(np.mean(my_model.resid**2)), my_model.rsquared]

# %% [markdown]
# ### Exercise 5: far below its prediction
#
# An RMSE does not show which countries the model predicts badly. Plot observed happiness against your predictions, as in
# [lesson 02](02_prediction.ipynb). Then give the name of the country whose score lies furthest *below*
# its prediction.

# %% tags=["exercise"]
falls_short = ...

cl.exercise("happiness.shortfall").check(falls_short, features=features)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
falls_short = countries.loc[my_model.resid.idxmin(), "country"]

# %% [markdown]
# ## Two countries that do not exist
#
# ### Exercise 6: invent them
#
# Make a DataFrame with two rows, and a column for each of your features.
#
# - The **first** row is a well-off country: one where people live well. If you chose the suggested features, give it a log GDP of 10,
#   social support of 0.8 and a life expectancy of 70. For other features, choose your own values. Its wealth
#   and health must be at least the median, and it must not be in the worst quarter of countries on anything else.
# - The **second** is below the median on each of your features. (For corruption or bad feelings, that is
#   the better side.)
#
# Keep every value within the range of its column.

# %% tags=["exercise"]
invented = ...

cl.exercise("happiness.invented").check(invented, features=features)

# %% tags=["solution"]
well_off = countries.quantile(0.75, numeric_only=True)
well_off[["log_gdp_per_capita", "social_support"]] = [10, 0.8]
well_off["healthy_life_expectancy_at_birth"] = 70
below_median = countries.quantile(0.25, numeric_only=True)
invented = pd.DataFrame([well_off, below_median], index=["first", "second"])[list(features)]

# %% tags=["checker"]
wealth_and_health = {"log_gdp_per_capita", "gdp_pc_sc", *twins[0]}
better_low = {"negative_affect", *twins[1]}


def within_range(rows, names):
    return all(rows[n].between(countries[n].min(), countries[n].max()).all() for n in names)


# %% [markdown]
# ### Exercise 7: how happy are they?
#
# Suppose that each of your countries is about to be surveyed. Give a table with a row for each and three
# columns: the prediction, then the low and high ends of a 95% interval for that one country's score.

# %% tags=["exercise"]
forecasts = ...

cl.exercise("happiness.forecasts").check(forecasts, features=features, invented=invented)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
prediction = my_model.get_prediction(invented)
forecasts = prediction.summary_frame()[["mean", "obs_ci_lower", "obs_ci_upper"]]

# %% [markdown]
# ### Exercise 8: where does the gap come from?
#
# Take the first prediction minus the second. A prediction is a weighted sum, so that gap splits into one
# contribution from each feature. Give them in points of happiness, in the order of `features`.

# %% tags=["exercise"]
contributions = ...

cl.exercise("happiness.shares").check(contributions, features=features, invented=invented)

# %% tags=["solution"]
my_model = smf.ols("happiness_score ~ " + " + ".join(features), data=countries).fit()
first, second = invented[list(features)].to_numpy()
contributions = my_model.params.drop("Intercept") * (first - second)

# %% [markdown]
# ### Compare your two countries
#
# How far apart are your two predictions, and which feature contributes most? If both countries were surveyed,
# how sure are you that the first would have the higher score?

# %% tags=["exercise"]
cl.writing("happiness.two_countries").save("""
...
""")

# %% tags=["claim"]
pair = pd.DataFrame([[10, 0.8, 70], countries[to_plot].quantile(0.25).tolist()], columns=to_plot)
both = cl.predict(suggested, pair)
parts = suggested.params.iloc[1:] * (pair.iloc[0] - pair.iloc[1])
assert round(both["fit"][0], 1) == 5.8 and 1 < parts.sum() < 1.3
assert (parts.idxmax(), parts.idxmin()) == ("log_gdp_per_capita", "social_support")
assert countries["social_support"].quantile(0.25) < 0.8 < countries["social_support"].median()
assert both["mean_low"][0] > both["mean_high"][1] + 0.5 and both["obs_low"][0] < both["obs_high"][1]
assert (both["obs_high"] - both["fit"]).round(1).tolist() == [1.2, 1.2]

# %% [markdown]
# You kept each value inside its range. Was that enough?

# %% slide="Rich, but short-lived"
cl.quiz("happiness.odd_country")

# %% [markdown] tags=["notes"]
# B, the rule for one feature, tempts those who have forgotten lesson 05's two critics. Ask the
# room to name such a country.

# %% [markdown]
# **Try it.** This figure uses two features, so that you can see them both. Drag the ring from its corner
# to the middle of the countries, then along the band and across it. Watch the interval for the mean.

# %% slide="Inside both ranges, outside the data"
cl.figures.invent_a_country()

# %% [markdown] tags=["notes"]
# Drag along the band, then across it. Ask why across costs more: the countries show what happens when
# wealth and health rise together, and hardly what happens when they part.

# %% tags=["claim"]
places = pd.DataFrame([[11, 52], [11, 73], [9.3, 65]], columns=to_plot[::2])
widths = cl.predict(adjusted, places).eval("mean_high - mean_low")
assert widths[0] > 5 * widths[2] and widths[1] < 2 * widths[2]
assert not ((countries[to_plot[0]] > 10.3) & (countries[to_plot[2]] < 60)).any()
assert countries[to_plot[::2]].agg(["min", "max"]).round().to_numpy()[0].tolist() == [7, 48]
assert np.allclose(countries[to_plot[::2]].max(), [11.5, 75], atol=0.06)

# %% [markdown]
# Along the band the interval for the mean stays fairly narrow. Across the band, it becomes several times as wide, because few
# countries show what happens when wealth is high and health is low, or the reverse. Even that is optimistic: it assumes
# that the weighted sum still holds in a corner where nothing has been observed. Go back and see whether
# your own two countries resemble any in the table.
#
# ## What can you conclude?

# %% slide="Write the headline"
cl.quiz("happiness.headline")

# %% [markdown] tags=["notes"]
# They have been warned against A. C is the subtler trap: ask what one row of the table
# is. Then ask what data each of the other headlines would need.

# %% [markdown]
# ### Reply to a minister
#
# A minister reads your analysis and asks, "So if we improve these features, our people
# will be happier?" Reply in a paragraph. Say what the model does show, and at least three things that it
# cannot.

# %% tags=["exercise"]
cl.writing("happiness.minister").save("""
...
""")

# %% [markdown]
# Reading a pattern among groups as a fact about their members is called the **ecological fallacy**.
#
# These data have two more limits. The score and several features come from the same interviews, so a national habit of
# answering cheerfully would raise them together. And the countries are not a random sample: some were not
# surveyed, and countries in the same region resemble each other. So treat the
# intervals as a rough guide.
#
# ## Recap
#
# How closely can three facts guess a country's happiness? The suggested three have an RMSE of about 0.6
# points, a little over half the baseline's, with an R² of about 0.7. That is a good description of
# which countries are happy, but it does not say why.

# %% tags=["claim"]
suggested_rmse = np.sqrt(np.mean(suggested.resid**2))
assert round(suggested_rmse, 1) == 0.6 and round(suggested.rsquared, 1) == 0.7
assert 0.5 < suggested_rmse / baseline < 0.56

# %% [markdown] slide="A good description, and no prescription"
# - A feature that is **made from the target** gives a close fit, but teaches you nothing.
# - A slope depends on **what else is in the model**. Say what is held equal.
# - Averages can differ clearly while **single cases overlap**.
# - A case can be inside every range and still **outside the data**.
# - A model of countries is **about countries**, and a comparison is not a cause.

# %% [markdown] tags=["notes"]
# Collect each pair's features and RMSE, and compare them with the guesses from the first slide. Ask
# whether the lowest RMSE would win again on next year's survey; lesson 08 shows how to find out.

# %% [markdown]
# To go further, swap one feature and run your cells again. Which of your sentences are still true?
#
# **Next:** [06 · Categorical features](06_categorical_features.ipynb)
