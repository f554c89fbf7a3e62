# %% [markdown]
# # Exploration · Your own data
#
# Every table so far was chosen because it had something to teach. Yours was not. It may have a title
# in the first row, a question mark where a number should be, and no pattern at all.
#
# **What does your table say, and how far can you trust it?**
#
# This page takes one table through the whole course: read it, fit it, put the coefficients into words,
# check the residuals, score it on rows that it has not seen, and predict. You leave with the same analysis
# in plain statsmodels, and with a results paragraph, a table for Word and a figure for print.
#
# Run it once as it stands, on the penguins. Then change the four cells marked **Your choice** and run it
# again. Your choices are ordinary code, so saving the notebook saves the analysis.
#
# **Time:** about 35 minutes with the penguins, and 60 with your own file. It draws on lessons 01 to
# [10](10_logistic_link.ipynb).

# %% [markdown] tags=["slide-only"] slide="What does your table say?"
# Before you fit anything, finish three sentences:
#
# - One **row** is one …
# - I want to **predict** …
# - At that moment I will already **know** …

# %% [markdown] tags=["notes"]
# Ask students beforehand to bring a CSV or Excel file with at least 50 rows and nothing confidential.
# Have neighbours tell each other the three sentences. Show the penguins, then let them work.

# %%
import course_lib as cl
from course_lib.own_data import preview, upload_box

# %% [markdown]
# ## Bring a table
#
# You need one row for each case and one column for each thing recorded, in a CSV, TSV, Excel, SPSS or
# Stata file of up to 500 MB. If the file is on the computer that runs this notebook, its path is enough. Otherwise,
# upload it here. That puts a copy in a folder called `uploads`, beside the notebook, and shows you the
# line that reads it. An earlier upload is never replaced.

# %%
upload_box()

# %% [markdown]
# **Your choice: the table.** Replace the line below with one of these.
#
# ```python
# data = cl.read_table("uploads/plants.xlsx")
# data = cl.read_table(r"C:\data\plants.csv")
# data = cl.load("diabetes")
# ```
#
# The `r` keeps Windows' backslashes. With no file, load "diabetes", "engel", "statecrime", "anes96" or "randhie".

# %%
data = cl.load("penguins")

# %% [markdown]
# `cl.read_table` prints whatever it had to assume, such as a title row that it left out. Where a file can
# be read in two ways, it stops and names the keyword that settles the matter. Is `1.200` a little over
# one, or twelve hundred? Only you know. Add the keyword after the path and run the cell again:
#
# ```python
# data = cl.read_table("plants.csv", decimal=",", missing=["refused", -999])
# ```
#
# ## Look before you fit

# %% alt="A small chart for each of the penguins' eight columns: bars for species, island and sex, and histograms for the four measurements and the year. No value stands far from the rest."
preview(data)

# %% tags=["slide-only"] slide="A code for a blank shows as a lone bar"
preview(data.iloc[:, 4:].fillna({"flipper_length_mm": -999}))

# %% [markdown] tags=["notes"]
# Two blank flippers have been entered as -999. Ask for the two signs: the lone bar, and no blanks
# where body mass has two. Then ask whether `year` is a quantity or a label.

# %% tags=["claim"]
assert data["flipper_length_mm"].isna().sum() == data["body_mass_g"].isna().sum() == 2

# %% [markdown]
# Read this as if someone else had made the file.
#
# - **Are the extremes possible?** An age of 999 or a weight of 0 is usually a code for "unknown". In a
#   chart, look for a single bar far from the rest.
# - **Are the numbers quantities?** Regions coded 1 to 5 are labels, and a slope through them means nothing.
# - **Does each group have one name?** "F" and "female" would be fitted as two groups.
# - **Where are the blanks?** A row is dropped if it has a blank in *any* column that you use, so one feature with many blanks can remove half the table. [Lesson 14](14_plan_and_report.ipynb) shows when that misleads, and what to do.
#
# Make any repairs in the cell that reads the table, under that line, so that they happen on every run.
# A feature's log or square starts there too, as a new column. Copy only the lines that you need.
#
# ```python
# import numpy as np
#
# # Codes as labels, and one name for each group
# data = data.astype({"region": "category"})
# data = data.replace({"sex": {"F": "female"}})
# # A new column, and only the cases that you mean
# data["log_dose"] = np.log(data["dose"])
# data = data[data["age"] >= 18]
# ```
#
# ## Ask one question
#
# Choose the target first, then the features, and choose them for a reason.

# %% slide="Which columns may be features?"
cl.quiz("your_data.too_late")

# %% [markdown] tags=["notes"]
# A is tempting after lesson 08. Ask each student to find a column in their own file that is filled
# in only after the target is known.

# %% [markdown]
# Leave out names and ID numbers, and anything calculated from the target. Start small: every numeric
# feature costs one coefficient, and a feature with six labels costs five. Aim for ten rows or more per
# coefficient. If your question is whether one thing *causes* another, the choice is stricter, and a
# needless feature can do harm: [lesson 12](12_causes.ipynb) shows how to make it.
#
# **Write your plan** before you fit anything. What is one row? What do you want to find out? Which
# features will you use, and why? With no file of your own, plan to predict a penguin's mass.

# %% tags=["exercise"]
cl.writing("your_data.plan").save("""
...
""")

# %%
from course_lib.own_data import analyse, cross_validate, diagnose, explain
from course_lib.own_data import plain_code, predict_case, write_up

# %% [markdown]
# **Your choice: the model.** Type the names exactly as the preview shows them, spaces and all. `units` is
# only for the wording: give your own, or `{}`. A target with just two values gets a logistic model, and
# any other numeric target a linear one.

# %% slide="Name a target and its features"
analysis = analyse(
    data,
    target="body_mass_g",
    features=["flipper_length_mm", "species", "sex"],
    units={"body_mass_g": "g", "flipper_length_mm": "mm"},
)
analysis

# %% [markdown] tags=["notes"]
# Point at the dropped rows, and ask which birds could not be sexed and whether they might differ.
# Misspell a name to show that a refusal says what to do next.

# %% [markdown]
# If it stops, the message says why: two features that repeat each other, say, or a 2 in a column of 0s and
# 1s. Plain statsmodels would often have given you numbers anyway. Where only you can know the answer,
# the message offers a line for each possibility. Paste the true one in place of your call. The fitted
# statsmodels result is `analysis.model`.
#
# ## Count cases, not rows
#
# An ordinary interval takes every row as a fresh piece of evidence. Weigh each penguin five times, and you
# have five times the rows but not one more bird. So give `analyse` your *whole* table, with the names, sites
# and dates that are not features. It uses them to see whether some rows have similar residuals.
#
# Here are 15 penguins on the scales ten times each. The repeat weighings are invented. Before you run it,
# guess: how much wider is the honest interval than one that counts 150 separate birds?

# %% slide="150 rows, but only 15 birds"
import numpy as np

birds = cl.load("penguins").dropna().sample(15, random_state=1)
weighings = birds.loc[birds.index.repeat(10), ["flipper_length_mm", "body_mass_g"]]
weighings = weighings.reset_index(names="bird")
weighings["body_mass_g"] += np.random.default_rng(0).normal(0, 50, 150)

by_bird = analyse(weighings, "body_mass_g", ["flipper_length_mm"])
explain(by_bird)

# %% [markdown] tags=["notes"]
# Take guesses first, then add `groups=False` and run it again. The slope stays and the interval shrinks.
# Ask what a thousand weighings of each bird would do to each of the two intervals.

# %% tags=["claim"]
by_row = analyse(weighings, "body_mass_g", ["flipper_length_mm"], groups=False)
honest, hopeful = (np.ptp(fit.model.conf_int().iloc[1].to_numpy()) for fit in (by_bird, by_row))
assert list(by_bird.structure.groups) == ["bird"] and honest > 2.5 * hopeful

# %% [markdown]
# It is {{ honest / hopeful:.1f }} times as wide; add `groups=False` to see the other. The slope is the same, but a bird that is
# heavy for its flippers is heavy all ten times, and that is one piece of evidence, not ten. The sentence under the
# table says what was allowed for. There are three things that it may say, and you can also say each yourself:
#
# | Your rows | What changes | To say so |
# | --- | --- | --- |
# | Repeat people or sites | The intervals rest on the number of groups | `groups="person"` |
# | Follow each other in time | They rest on long stretches of time, and a linear fit uses only what is new at each step | `time="date"` |
# | Have wider residuals in some places | The intervals let the spread vary | `spread="uneven"` |
#
# The page can use only the evidence in the table, and a short table holds little. If you *know* that rows
# share a person or a site, say so. If you measured each person under several conditions,
# [lesson 13](13_repeated_measures.ipynb) is about your design, and has an optional example with two groups in three conditions.
#
# ## Say what it found

# %% slide="Every coefficient is a comparison"
explain(analysis)

# %% [markdown] tags=["notes"]
# Read one sentence aloud, and ask which word would turn it into a claim about causes. Then ask
# whether the Chinstrap line shows that the two species weigh the same. It does not.

# %% tags=["claim"]
table = cl.coefficients(analysis.model)
chinstrap = table.loc["species[T.Chinstrap]"]
assert chinstrap["conf_low"] < 0 < chinstrap["conf_high"]

# %% [markdown]
# Each sentence compares cases; none says what would happen if you *changed* one. The step for a numeric
# feature is a round number that suits its spread, while the table keeps the slope for one unit. For labels,
# the first in sorted order is the reference, and capitals sort before small letters. To choose your own, list
# every label with that one first, as one of your repairs:
#
# ```python
# diet = data["diet"].astype("category").cat
# data["diet"] = diet.reorder_categories(["usual", "new"])
# ```
#
# Read both ends of an interval, and ask whether you would act differently at each. Among the penguins, the
# interval for Chinstraps includes zero. That does not show that they weigh the same as Adelies of the same
# sex and flipper length: on average they could be {{ -chinstrap["conf_low"]:.0f }} g lighter.
#
# ## Check it
#
# Those intervals rest on assumptions. For a linear model, hope for a level band of residuals on the left,
# points along the diagonal in the middle, and every row well below the dotted line on the right. (A logistic
# model first shows its **calibration**: of the cases given about 70%, did about 70% have the event? The line should
# follow the diagonal. See the optional section "judging a classifier" in [lesson 10](10_logistic_link.ipynb).)
# The page reports a pattern only if it is both unlikely to be chance and large enough to matter.

# %% slide="What do the residuals say?" alt="Three diagnostic plots for the penguins: a level band of residuals, a straight Q-Q plot, and Cook's distances that are all small."
diagnose(analysis)

# %% [markdown] tags=["notes"]
# Ask for the room's verdict on each plot before reading the page's. The clumps on the left are
# species and sexes, and no fault: nothing is assumed about how the predictions are spread.

# %% tags=["claim"]
assert diagnose(analysis).numbers["findings"] == []
assert analysis.model.get_influence().cooks_distance[0].max() < 0.1

# %% slide="Nothing stands out. So what?"
cl.quiz("your_data.all_clear")

# %% [markdown] tags=["notes"]
# A is tempting. Ask what the residual plot looked like in lesson 09 when a confounder was left out.

# %% [markdown]
# How much a plot can show depends on how many rows it has.
#
# **Try it.** Here is the line-up from lesson 09.
# Set **Cases** as near as you can to your own number of rows, and draw new plots a few times. All but one of the plots are pure
# noise: a pattern in your residuals should be clearer than any of theirs before you act on it.

# %% slide="What does noise look like with your number of rows?"
cl.figures.residual_lineup()

# %% [markdown] tags=["notes"]
# Ask who has the shortest table, and set the number of cases to match. Those students should neither
# chase a wiggle nor take comfort from a clean plot.

# %% [markdown]
# If your table does raise findings, deal with them in order. A mistyped value or a missed curve distorts
# everything else, and mending it often clears the rest. Change one thing and run again. Keep a note of what
# you tried, because p-values make no allowance for the models that you threw away.
#
# ## Let a comparison vary, or make it in per cent
#
# So far the model has one difference between the sexes, in grams, for every species. Two keywords change that.
#
# `interaction=["sex", "species"]` lets the comparison for the first feature change with the second, as in
# [lesson 07](07_curves_and_interactions.ipynb). Each may be a label or a number. The page then compares the sexes
# within each species. If the second is a number, it compares them at that number's quartiles.

# %%
penguins = cl.load("penguins")
in_grams = analyse(
    penguins,
    "body_mass_g",
    ["sex", "species"],
    units={"body_mass_g": "g"},
    interaction=["sex", "species"],
)
explain(in_grams)

# %% tags=["slide-only"] slide="One difference for each species, in grams"
explain(in_grams).numbers["comparisons"].head(3).round().drop(columns="p_value")

# %% [markdown] tags=["notes"]
# Ask whether these three rows show that the gap differs between species. That takes an interval for the
# difference between two gaps, which the notebook gives in the lines that start "Take the difference".

# %% tags=["claim"]
grams = explain(in_grams).numbers["comparisons"]["estimate"].to_numpy()[:3]
in_logs = analyse(
    penguins, "body_mass_g", ["sex", "species"], interaction=["sex", "species"], log_target=True
)
per_cent = explain(in_logs).numbers["comparisons"]["estimate"].to_numpy()[:3]
assert grams.argmax() == 2 and per_cent.argmax() == 0

# %% [markdown]
# The first three lines give the gap within each species. To ask whether the gaps *differ*, read the lines that start
# "Take the difference", and the test. A small p-value in one group and a large one in another is no answer to that.
#
# `log_target=True` fits the log of the target, and compares cases in per cent. It suits amounts above zero, such as pay,
# reaction times and concentrations, whose residuals often widen as the prediction grows.

# %% slide="Grams, or per cent?"
cl.quiz("your_data.per_cent")

# %% [markdown] tags=["notes"]
# A is tempting. Ask whether a rise of 1,000 a year means more to a student or to a professor.

# %% slide="The same birds, in per cent"
in_logs = analyse(
    penguins, "body_mass_g", ["sex", "species"], interaction=["sex", "species"], log_target=True
)
explain(in_logs).numbers["comparisons"].head(3).round(1).drop(columns="p_value")

# %% [markdown] tags=["notes"]
# Neither scale is the true one. Ask which a keeper who orders fish would want, and which a biologist
# who compares species of different sizes.

# %% [markdown]
# Those are the numbers behind the first three sentences of `explain(in_logs)`. Gentoos had the largest gap in grams
# ({{ grams[2]:.0f }} against the Adelies' {{ grams[0]:.0f }}), but Adelies have the largest in per cent ({{ per_cent[0]:.0f }} against {{ per_cent[2]:.0f }}). An interaction depends
# on the scale, so choose the scale that suits your question, and not the one with the smaller p-value.
#
# If your plan or your residuals call for either keyword, add it to your own call above. Every later step follows. After a log,
# errors and predictions come back in the target's own units, but a prediction is then a **typical value**, which is lower than the mean.
#
# ## Score it on rows that it has not seen
#
# The rows are divided at random into five folds, and each fold is predicted by a model that was fitted without it.
# The baseline, which uses no features, is tested in the same way.

# %% slide="Does it beat knowing nothing?"
cross_validate(analysis)

# %% [markdown] tags=["notes"]
# Ask whether an error of this size is good. It depends on the use: fine for telling a big bird from a
# small one, useless for noticing that one has lost a little weight.

# %% [markdown]
# A model can beat the baseline and still be poor. Say the RMSE aloud with its unit, and ask whether an error of that size
# would be tolerable for your purpose. If the model does not beat it, that too is a result: these features,
# as a weighted sum, tell you little about a new case.

# %% slide="Twenty people, a thousand rows"
cl.quiz("your_data.same_people")

# %% [markdown] tags=["notes"]
# B is tempting. Ask who has a file with several rows for one person, shop or site, or rows
# in time order. Have them check that the line above their scores says so.

# %% [markdown]
# Shuffling makes the model look too good when rows come in groups, or in time order: it sees next week before it predicts
# this one. So where `analyse` found groups, the page holds out whole groups, as `cross_validate(by_bird)` shows.
# Where it found a series, it predicts the later half a piece at a time, from earlier rows only. The line above
# the scores says which.
#
# ## Predict a new case
#
# **Your choice: the case.** Give a value for each feature. If you have changed the model, run the cell as
# it is, and the message will offer a case from your own table to copy and edit.

# %%
case = {"flipper_length_mm": 215, "species": "Gentoo", "sex": "female"}

predict_case(analysis, case)

# %% [markdown]
# **Try it.** With the penguins, make the flipper 260 mm, which is longer than any that was measured. Then
# put it back to 215, and change the species to `"Adelie"`. There are plenty of Adelies and plenty of
# flippers that long, but no bird with both. The page calls each of these extrapolation. The arithmetic
# gives an answer just as readily, and its interval cannot allow for a pattern that changes.

# %% tags=["slide-only"] slide="Familiar values, an unfamiliar bird"
predict_case(analysis, {"flipper_length_mm": 215, "species": "Adelie", "sex": "female"})

# %% [markdown] tags=["notes"]
# Change the species to Gentoo and run it again: the caution goes. Ask which of the two intervals
# someone about to weigh this bird would want.

# %% tags=["claim"]
assert data.query("species == 'Adelie'")["flipper_length_mm"].max() < 215
assert data["flipper_length_mm"].max() < 260 and (data["flipper_length_mm"] >= 215).sum() > 50
for change, far in [({}, False), ({"flipper_length_mm": 260}, True), ({"species": "Adelie"}, True)]:
    assert predict_case(analysis, case | change).numbers["extrapolates"] == far

# %% [markdown]
# ## When the target is yes or no
#
# The steps are the same. Here is the 1996 US election study, which leaves your own analysis as it is.
# `self_left_right` is where voters place themselves, from 1 (left) to 7 (right).

# %%
election = analyse(cl.load("anes96"), "vote", ["self_left_right", "age"], units={"age": "years"})
explain(election)

# %% [markdown]
# First check which outcome counts as the event: here, a vote for Dole. It is the larger of two
# numbers, or the later of two words in the alphabet. The ratios
# multiply the event's *odds*, not its probability, and a ratio of 1 means no difference.
#
# To model the other outcome, make a column with `data["vote"].map({"Clinton": 1, "Dole": 0})`. That keeps a
# blank as a blank, whereas `== "Clinton"` would count every blank as a vote for Dole.

# %% tags=["claim"]
assert election.event == "Dole"
assert cl.load("anes96")["vote"].shift().map({"Clinton": 1, "Dole": 0}).isna().sum() == 1

# %% slide="Yes or no: the same steps"
cross_validate(election)

# %% [markdown] tags=["notes"]
# Cover the baseline's row and ask whether the accuracy is impressive. Then ask what the baseline
# would score for an event that happens once in a hundred cases.

# %% [markdown]
# The **Brier score** is the mean squared error of the probabilities, with the outcomes counted as 0 and 1.
# It is the better guide when events are rare, since "never" is then an accurate guess. `diagnose(election)`
# would show calibration in place of the residual plot.
#
# ## Take it with you
#
# You can do all this without the course. Here are your fit, your cross-validation and your prediction in plain
# pandas and statsmodels. Paste the code into a new cell, and you should get the numbers above. If
# `cl.read_table` read your file, a second box holds the pandas that reads it in the same way.

# %%
plain_code(analysis, case)

# %% [markdown]
# If your intervals allow for groups, time or uneven spread, the code starts with the functions that do so.
# It does not repeat the checks, so be careful when you use it on another file.
#
# ## Write it up
#
# **Your choice: the words.** Your readers have never seen your headers, so give them plain names. Labels can
# be renamed in the same way.

# %% alt="Predicted body mass rises with flipper length, along a line with a narrow confidence band, among the penguins' points."
write_up(analysis, names={"body_mass_g": "body mass", "flipper_length_mm": "flipper length"})

# %% [markdown] tags=["slide-only"] slide="What the page can write, and what it cannot"
# `write_up(analysis)` drafts a paragraph, a table for Word and a figure for print.
#
# It knows the model, the rows used and dropped, and each comparison with its interval.
#
# **What can only you add?**

# %% [markdown] tags=["notes"]
# Show the paragraph in the notebook. A reader cannot tell from it who the birds were, why these features, how many
# models were tried, and whether the differences matter. Only the author knows those.

# %% [markdown]
# The files are in `results`, beside this notebook. Open `results.docx` in Word and copy the table from there; if the
# notebook runs in your browser or on a server, first right-click the file in the list on the left and choose **Download**. Insert
# `figure.svg` or `figure.png`, and never a screenshot. A changed analysis gets a new folder, so nothing that you edit is replaced.
#
# The paragraph is a draft that is true of the fit. It never says "effect" or "leads to", because no table can
# show whether those words are justified. [Lesson 14](14_plan_and_report.ipynb) covers the rest of a report.
#
# ## Recap
#
# What does your table say? The page has done the arithmetic, and the judgement is yours. Answer in five sentences of your own, one for
# each line below. If you cannot write one of them, that is the step to go back to.

# %% [markdown] slide="Five sentences make a report"
# 1. **The cases:** what a row is, how many you used and dropped, and whether they come in groups or in time order.
# 2. **The finding:** one comparison, with its units and its interval.
# 3. **The checks:** what you saw, and what you changed because of it.
# 4. **The error** on unseen rows, beside the baseline's.
# 5. **The limits:** whom it does not describe, and what it cannot show.

# %% [markdown] tags=["notes"]
# Have students read their five sentences to a neighbour who has not seen the table. The neighbour's
# job is to object to any word that implies a cause.

# %% tags=["exercise"]
cl.writing("your_data.report").save("""
...
""")

# %% [markdown]
# A saved notebook holds its outputs, and the preview shows rows of your table. If they are private, choose
# **Edit → Clear Outputs of All Cells** before you share it.
#
# **Next:** [11 · The wider family](11_the_wider_family.ipynb), if your target is a count or has several
# categories. For a thesis, go on to [12 · Causes](12_causes.ipynb), [13 · Repeated measures](13_repeated_measures.ipynb) and
# [14 · Plan and report](14_plan_and_report.ipynb).
