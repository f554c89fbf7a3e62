# A lesson is a list of cells, each begun by a "# %%" line. Change anything, then run
# `lm-course build`. The course's docs/authoring.md explains the marks on those lines.

# %% [markdown]
# # NN · Sleep and reaction time
#
# Two people take a reaction test. One slept an hour longer than the other last night.
# **How much quicker should we expect that one to be?**
#
# By the end you will be able to read a slope in the data's own units, and say what it does not show.
#
# **Time:** about 10 minutes. It builds on [01 · Least squares](01_least_squares.ipynb).

# %% [markdown] tags=["slide-only"] slide="What is an hour of sleep worth?"
# One person slept an hour longer than another. How much quicker are their reactions?

# %% [markdown] tags=["notes"]
# Collect a few guesses in milliseconds, and leave them on the board.

# %%
import matplotlib.pyplot as plt
import statsmodels.formula.api as smf

import course_lib as cl

cl.use_style()
people = cl.load("example_NN")

# %% [markdown]
# ## The data
#
# These {{ len(people) }} people are **invented**: a computer drew their numbers, so they tell us nothing about real
# sleep. Each row has a night's sleep, in hours, and the next morning's reaction time, in milliseconds (ms).

# %% slide="Those who slept longer tend to react sooner" alt="Reaction time against hours of sleep for invented people. The points drift down to the right."
plt.scatter(people["sleep_hours"], people["reaction_ms"])
plt.title("Those who slept longer tend to react sooner (invented data)")
plt.gca().set(xlabel="Sleep (hours)", ylabel="Reaction time (ms)")
plt.show()

# %% [markdown]
# ## Predict, then try
#
# We score a line by its **SSE**, the sum of its squared misses. Commit to an answer before you go on.

# %% slide="Predict: what happens to the SSE?"
cl.quiz("NN.tilt")

# %% [markdown]
# Now test your prediction. Drag the ring downwards, or move the slider, and watch the SSE.

# %% slide="Tilt the line until the SSE is least"
cl.figures.tilt_NN()

# %% [markdown] tags=["notes"]
# Go past the best slope on purpose, and ask the room to call out when the SSE turns.

# %% [markdown]
# The SSE falls while the line turns towards the trend, and rises once it is steeper than the points.
# The slope at the turning point is the **least-squares slope**.
#
# ### Exercise: the slope
#
# Use `smf.ols` to predict `reaction_ms` from `sleep_hours`. What is the slope? Compare it with the best that you
# found by dragging.

# %% tags=["exercise"] slide="Your turn: fit the line"
slope = ...

cl.exercise("NN.slope").check(slope)

# %% tags=["solution"]
model = smf.ols("reaction_ms ~ sleep_hours", data=people).fit()
slope = model.params["sleep_hours"]

# %% tags=["claim"]
# The build stops if the words below are no longer true of the data.
best = smf.ols("reaction_ms ~ sleep_hours", data=people).fit()
low, high = best.conf_int().loc["sleep_hours"]
assert high < 0

# %% [markdown]
# ## Recap

# %% [markdown] slide="A slope compares people"
# - Of two people whose sleep differs by an hour, the longer sleeper is about {{ -best.params["sleep_hours"]:.0f }} ms quicker,
#   **on average**. The 95% confidence interval runs from {{ -high:.0f }} to {{ -low:.0f }} ms.
# - That compares different people. It does not show that an extra hour would make *you* quicker: short
#   sleepers might differ in other ways too.

# %% [markdown] tags=["notes"]
# Return to the guesses. Ask what study would show cause: one that assigns bedtimes at random.
