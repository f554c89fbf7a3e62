# %% [markdown]
# # 00b · Primer
#
# Researchers in Antarctica measured a few hundred penguins. **How heavy is a typical one, and how far can you trust an average?**
# To answer, you need the three things that the lessons assume. You will:
#
# - pick columns and rows from a pandas table, and summarise them;
# - read an error message, and repair the line;
# - use the normal curve, and say what it means for cases to be independent.
#
# **Time:** about 30 minutes. This page is optional: skip any part that you know. It follows
# [00 · Start here](00_start_here.ipynb).

# %% [markdown] tags=["slide-only"] slide="Three tools that the lessons assume"
# - Columns and rows in **pandas**
# - Reading an **error message**
# - The **normal curve**, and **independence**

# %% [markdown] tags=["notes"]
# Ask who has used pandas, and seat them beside those who have not. Everyone should type, not watch.

# %%
import pandas as pd

import course_lib as cl

# %% [markdown]
# ## Tables in pandas
#
# A table is called a **DataFrame**. Each row here is one penguin, measured by Kristen Gorman and the Palmer Station
# research programme. `.head()` shows the first rows. Two pairs of square brackets pick several columns.
# (A *flipper* is a penguin's wing.)

# %% slide="One row is one penguin"
penguins = cl.load("penguins")
penguins[["species", "sex", "flipper_length_mm", "body_mass_g"]].head()

# %% [markdown] tags=["notes"]
# Point at the row labels, and at the row of NaN. Ask what might have happened to that bird.

# %% [markdown]
# The numbers on the left are row labels, called the **index**. `NaN` marks a missing value. `.dropna` leaves out
# the rows that lack a value that we need.
#
# One pair of brackets picks one column, called a **Series**. Arithmetic works on all its rows at once. A **method**,
# such as `.mean()` or `.std()`, comes after a dot and needs its round brackets. `.std()` gives the **standard deviation**,
# which is the square root of the variance.

# %% slide="Arithmetic works on a whole column"
penguins = penguins.dropna(subset=["body_mass_g"])
kilograms = penguins["body_mass_g"] / 1000

print(len(kilograms), "birds")
print("mean", kilograms.mean().round(2), "and standard deviation", kilograms.std().round(2))

# %% [markdown]
# ### Keeping some of the rows
#
# A comparison gives `True` or `False` for every row. Write `==` for "equals" and `!=` for "does not equal".

# %% slide="What is the mean of True and False?"
cl.quiz("00b.mean_of_true")

# %% [markdown] tags=["notes"]
# Write True, False, False, True on the board, and then 1, 0, 0, 1 beneath them.

# %% [markdown]
# Put a comparison inside square brackets, and you keep the rows where it is `True`. To join two comparisons, use `&` for
# "and" or `|` for "or", with round brackets around each one.

# %% slide="A comparison in brackets keeps some rows"
is_heavy = penguins["body_mass_g"] > 5000
heavy = penguins[is_heavy]
heavy_females = penguins[(penguins["body_mass_g"] > 5000) & (penguins["sex"] == "female")]

print(f"Heavy birds: {len(heavy)}, which is a share of {is_heavy.mean():.2f}")
print(f"Heavy females: {len(heavy_females)}")

# %% [markdown] tags=["notes"]
# Read the third line from the inside out. The f before the quotes lets braces hold Python.

# %% [markdown]
# In each `print`, the `f` lets Python fill in each `{ }`, and `:.2f` asks for two decimals.
#
# ### Exercise 1: one group
#
# What is the mean `flipper_length_mm` of the birds whose `species` is `"Gentoo"` and whose `sex` is `"male"`?

# %% tags=["exercise"]
mean_flipper = ...

cl.exercise("00b.one_group").check(mean_flipper)

# %% tags=["solution"]
is_gentoo = penguins["species"] == "Gentoo"
is_male = penguins["sex"] == "male"
mean_flipper = penguins[is_gentoo & is_male]["flipper_length_mm"].mean()

# %% [markdown]
# `.groupby` summarises every group at once. The result has labels, so you can pick one value by name with `.loc`, or by position
# with `.iloc`. Positions start at 0.

# %% slide="One mean for each group"
means = penguins.groupby("species")["body_mass_g"].mean().round()
print(means.loc["Gentoo"], means.iloc[0])
means

# %% [markdown]
# You will also make small tables of your own. Give each column a name and a list of values.

# %% slide="+"
pd.DataFrame({"species": ["Adelie", "Gentoo"], "flipper_length_mm": [190, 220]})

# %% [markdown] tags=["notes"]
# Ask which species .iloc[0] gave. Lesson 02 uses small tables like this one to ask for predictions.

# %% [markdown]
# ## Reading an error
#
# Everyone gets error messages, every day, and they do no harm. For common slips, this course shows a short one, like this:

# %% [markdown] slide="An error says what, where and why"
# ```text
# KeyError in line 1:
#
#     penguins["Species"]
#
# Why: penguins has no column "Species".
# Fix: Did you mean "species"? Spelling and capital letters must match exactly.
# ```

# %% [markdown] tags=["notes"]
# Make this error live. Then run %tb, and show that the long form is read from its last line.

# %% [markdown]
# Other errors, and all errors outside this course, come as a long **traceback**. (Run `%tb` in a new cell to see the traceback
# behind a short message.) Read its **last line** first, which names the error. Then find the arrow, `---->`, that points to your
# own line. Skip the rest, which is inside the libraries.
#
# | Error | Usual cause |
# | --- | --- |
# | `NameError` | A name is misspelt, or the cell that makes it has not been run |
# | `KeyError` | No column or label has that name |
# | `AttributeError` | The name after a dot is wrong |
# | `TypeError`, `ValueError` | Something is of the wrong kind, such as text in place of a number |
# | `SyntaxError` | A bracket, quote or comma is missing |
#
# ### Exercise 2: repair a line
#
# This should give the **variance** of the masses in kilograms, as their standard deviation squared. It has three slips.
# Copy it in place of the `...`, and run it. Read the message, repair one slip, and run it again until the answer is correct.
#
# ```python
# (penguins["body_mass"] / 1000).std ^ 2
# ```

# %% tags=["exercise"]
variance = ...

cl.exercise("00b.repair").check(variance)

# %% tags=["solution"]
variance = (penguins["body_mass_g"] / 1000).std() ** 2

# %% [markdown] tags=["notes"]
# Python stops at the first slip, so a new message is progress. Have each one read aloud.

# %% [markdown]
# ## The normal curve
#
# Many measurements gather around their mean in a symmetric bell shape, called the **normal curve** or normal distribution.
# The mean sets its centre, and the **standard deviation** sets its width. The area under any part of the curve is the share of
# cases that fall there.

# %% slide="How many are within two standard deviations?"
cl.quiz("00b.two_deviations")

# %% [markdown] tags=["notes"]
# Those who say 68% have remembered the right rule for the wrong distance.

# %% [markdown]
# **Try it.** The bars count the flipper lengths of one species. Widen the band from one standard deviation to two, and then
# three. Then choose *All three species*, and set the band to one standard deviation again.

# %% slide="A normal curve fits some data, and not others"
cl.figures.normal_band()

# %% [markdown] tags=["notes"]
# Stop at 2, and say that its exact form, 1.96, returns in lessons 03 and 04. With all species, ask why the curve is
# highest where there are few birds.

# %% [markdown]
# Under any normal curve, about **68%** of cases are within one standard deviation of the mean, and about **95%** are within
# two. One species follows the curve well. All three together make two peaks, and the curve describes them badly. Data
# need not be normal, so look before you assume it.
#
# To **standardise** a value, subtract the mean and divide by the standard deviation. The result, its **z-score**, says how many
# standard deviations it is above the mean.
#
# ### Exercise 3: an unusual bird?
#
# You meet an Adelie penguin of 5,000 g. Among birds whose `species` is `"Adelie"`, what is the z-score of that mass?

# %% tags=["exercise"]
z_score = ...

cl.exercise("00b.z_score").check(z_score)

# %% tags=["solution"]
adelie_mass = penguins[penguins["species"] == "Adelie"]["body_mass_g"]
z_score = (5000 - adelie_mass.mean()) / adelie_mass.std()

# %% tags=["claim"]
adelies = penguins.query("species == 'Adelie'")["body_mass_g"]
assert 2.5 < (5000 - adelies.mean()) / adelies.std() < 3 and adelies.max() < 5000 < means["Gentoo"]

# %% [markdown]
# ## Independence
#
# Cases are **independent** when knowing how far one is above or below the true mean tells you nothing about another. Birds picked at random from
# all of Antarctica are independent. Birds from one *colony*, a group that nests in one place, may not be: if there was little food there, they all weigh less.

# %% slide="Does a larger sample always help?"
cl.quiz("00b.one_colony")

# %% [markdown] tags=["notes"]
# Ask for the extreme case: what do you learn by weighing the same bird 100 times?

# %% [markdown]
# **Try it.** We simulate many studies. Each weighs some birds and reports their mean mass. Raise the number of birds from
# 25 to 100, and then to 400, and compare the two panels. Then make the colonies alike, by moving the second slider to zero.

# %% slide="What the birds share does not average out"
cl.figures.one_colony()

# %% [markdown] tags=["notes"]
# Each bar counts studies, not birds. Four times the birds halves the spread on the left, and hardly
# changes it on the right. Lesson 09 shows what this does to a fitted line.

# %% [markdown]
# With independent birds, heavy and light ones tend to cancel. Four times as many birds make the mean's standard deviation half as large.
# But if a whole colony is light, weighing more of its birds does not correct that. Most formulas in this course assume
# independence. When it fails in this way, they make a result look more certain than it is.
#
# ## Recap
#
# These penguins weigh {{ kilograms.mean():.1f }} kg on average, though the species differ. How well that describes other penguins
# depends on how many were weighed, and on how they were chosen.

# %% [markdown] slide="What the lessons assume"
# - `table["name"]` picks a column, and `table[comparison]` keeps rows.
# - In an error message, find your own line and the stated cause. Repair one thing at a time.
# - Under a **normal curve**, about 95% of cases are within two standard deviations of the mean.
# - More cases make an average steadier, but much less so when they share something, and so are not **independent**.

# %% [markdown] tags=["notes"]
# Point out the table of calls at the end of the notebook. Nobody needs to learn it by heart.

# %% [markdown]
# You need not learn these other calls now. Come back when a lesson uses one.
#
# | Call | Gives |
# | --- | --- |
# | `column.sum()`, `.median()`, `.min()`, `.max()` | One number |
# | `column.abs()`, `np.sqrt(column)`, `np.log(column)` | A new value for each row (`np` is numpy) |
# | `column.quantile(0.9)` | The value that 90% of the column lies below |
# | `column.corr(other)` | The correlation of two columns |
# | `column.idxmax()` | The label of the row with the largest value |
# | `column.between(18, 22)`, `.isin(["a", "b"])` | `True` or `False` for each row |
# | `column.value_counts()` | How often each value occurs |
# | `table.loc[rows, "name"]` | Some rows of one column |
# | `table.assign(name=values)` | A copy of the table, with that column added or replaced |
# | `table.drop(columns="name")` | A copy without that column |
# | `table.to_numpy()` | The numbers, without their labels |
# | `plt.scatter(x, y)`, `plt.hist(column)` | A scatter plot, or a histogram (`plt` is matplotlib's pyplot) |
#
# **To read next**
#
# - The pandas guide [10 minutes to pandas](https://pandas.pydata.org/docs/user_guide/10min.html).
# - The Python tutorial's chapter [Errors and Exceptions](https://docs.python.org/3/tutorial/errors.html).
#
# **Next:** [01 · Least squares](01_least_squares.ipynb)
