# %% [markdown]
# # 00 · Start here
#
# A linear model predicts one thing as a weighted sum of others. It multiplies each of them by a number, and adds the results.
# That small idea is behind the t-test, ANOVA, logistic regression and each layer of a neural network. (You need not know
# these yet.) It is still the first thing that a careful analyst tries. This course teaches you to fit one, read it, check it, and know when not to
# believe it.
#
# You need basic Python, and to know what a mean, a variance and a correlation are.
#
# **Time:** about 10 minutes, to try the five things that every lesson asks of you.
#
# ## Run a cell
#
# Click the grey cell below and press **Shift + Enter**. That runs it and moves to the next. The
# results that you can already see on this page are stored copies; sliders and buttons work only after you run their cell.
# Always run a lesson's cells in order, from the top.

# %% slide="Shift + Enter runs a cell"
import course_lib as cl

reviews = cl.load("reviews")
reviews[["rating", "word_count", "genre", "season"]].head()

# %% [markdown] tags=["notes"]
# Wait until everyone has run this cell on their own machine. Stored outputs make a notebook look as
# if it has run, so ask for hands from those who pressed Shift + Enter and saw no error.

# %% [markdown]
# These are the first of {{ len(reviews):, }} simulated film reviews, which we use throughout. `cl` is the
# course's helper: it loads data, draws figures and checks answers. You will build the models with three standard Python
# libraries, pandas, numpy and statsmodels, so your code will also work outside this course.
#
# ## Make a prediction
#
# Before a lesson shows you something, it asks what you expect. Run the next cell and click an answer.
# Choose one even if you are unsure: being surprised is the quickest way to learn. Afterwards, click
# the others to see why they are right or wrong.

# %% slide="Guess first"
cl.quiz("00.long_reviews")

# %% [markdown] tags=["notes"]
# Make everyone vote, and say that guesses are not marked. There is a good story for both A and B,
# which is a reason to look at data.

# %% [markdown]
# ## Move a slider
#
# **Try it.** Run the next cell, then move the slider all the way to the right and watch the average
# rating in the strip. You can also drag the ring, or click the slider's handle and use the arrow keys.
# Then tick *Show a straight line*.

# %% slide="Averages fall along a line"
cl.figures.average_by_length()

# %% [markdown] tags=["notes"]
# Sweep to the right and ask what shape the averages make. Ask why they wobble more at the far end:
# there are fewer reviews in the strip. Show the line last.


# %% tags=["claim"]
def strip(length):
    return reviews.loc[(reviews["word_count"] - length).abs() <= 1, "rating"]


assert strip(3).mean() > strip(13).mean() > strip(23).mean()
assert len(strip(23)) < len(strip(8)) / 5

# %% [markdown]
# Single ratings vary a lot, but their *averages* fall, from {{ strip(3).mean():.1f }} stars at 3 words
# to {{ strip(23).mean():.1f }} at 23. They keep close to a straight line, and are least steady where the strip holds
# few reviews. A linear model is that line: a summary, in two numbers, of how an average changes.
#
# ## Get an exercise wrong, then right
#
# `reviews["rating"]` is the column of ratings, and `.sum()` after it adds them up. `.max()` and `.mean()` work in the same way.
#
# Find the mean rating of all the reviews. But first, make a mistake on purpose: replace the `...` below
# with `reviews["rating"].sum()` and run the cell. Read what it says, then correct it.

# %% tags=["exercise"] slide="What is the mean rating?"
mean_rating = ...

cl.exercise("00.mean_rating").check(mean_rating)

# %% tags=["solution"]
mean_rating = reviews["rating"].mean()

# %% [markdown] tags=["notes"]
# Type the sum first and read the feedback aloud. Open a hint, so that nobody thinks of hints as
# cheating. Then mend it.

# %% [markdown]
# The checker knows the usual **slips** (small mistakes) and tries to tell you which one you made. Any correct method is
# fine, and so is rounding. Three significant figures, as in 12.3 or 0.0123, are always enough. Write decimals with a point, not a comma.
#
# You may add as many
# lines above the check as you like, and use any names. You cannot break a lesson this way: if your
# answer changes one of its variables, the lesson gets the original back before it carries on.
#
# If you are stuck, click *Hint 1* under the checker's message. You can also ask for the next hint, or the solution, in a new cell (the **+** in the
# toolbar makes one):
#
# ```python
# cl.exercise("00.mean_rating").hint()
# cl.exercise("00.mean_rating").solution()
# ```
#
# Save with **Ctrl + S** (**Cmd + S** on a Mac). These notebooks are your own copies, so write in them
# freely. No update will overwrite them.
#
# ## Say it in words
#
# A number is only half of an answer. You must also be able to say what it means, and what it does not.
#
# A friend looks at the figure above and says: "So if I make my review longer, I will like the film
# less." What does the figure really show, and is your friend right? Replace the `...` below with two
# or three sentences, and run the cell. Leave the first and last lines as they are.

# %% tags=["exercise"] slide="Does writing more make you like a film less?"
cl.writing("00.longer_review").save("""
...
""")

# %% [markdown] tags=["notes"]
# Give two minutes to write, then ask for one other reason why long reviews might be harsher. Say that
# spelling and grammar do not matter, and that you will read some answers before the next class.

# %% [markdown]
# Once you have written something, you see a model answer and a few points to look for in your own.
# No program marks your words, and simple English is fine. They are kept for your instructor to read.
#
# ## Stop, and come back
#
# Every answer and first guess is written at once to `my-record.jsonl`, a file beside your notebooks.
# Leave it there, and hand it in with them. Running a lesson again, or clearing it, takes nothing out.
#
# When you start the course again, it opens the lesson that you were working on. Your page looks as you
# left it, but Python has forgotten its variables. To carry on:
#
# 1. Click the cell where you stopped.
# 2. Choose **Run → Run All Above Selected Cell**. If it stops at an exercise that you left half typed,
#    finish that one or put the `...` back, and run them again.
#
# To see what you have done and what comes next, run `cl.progress()` in a new cell of any lesson.
#
# ## The course
#
# Each lesson takes at most 75 minutes up to its recap. The sections after the recap are optional.
#
# | Lesson | The question it answers |
# | --- | --- |
# | [Primer](00b_primer.ipynb) (optional) | What do I need to know of pandas and the normal curve? |
# | [01 · Least squares](01_least_squares.ipynb) | Which line is best? |
# | [02 · Prediction](02_prediction.ipynb) | How far off will its guesses be? |
# | [03 · Reading coefficients](03_reading_coefficients.ipynb) | Could this slope be chance, and does it matter? |
# | [04 · Intervals](04_intervals.ipynb) | What range should go with a prediction? |
# | [04b · More intervals](04b_more_intervals.ipynb) (optional) | What if the usual formulas do not apply? |
# | [05 · Multiple features](05_multiple_features.ipynb) | What does "adjusting for" mean? |
# | [06 · Categorical features](06_categorical_features.ipynb) | How do groups fit in a weighted sum? |
# | [07 · Curves and interactions](07_curves_and_interactions.ipynb) | What if the pattern is not straight? |
# | [08 · Explain or predict](08_explain_or_predict.ipynb) | Will it work on new people? |
# | [09 · Assumptions](09_assumptions.ipynb) | What breaks when an assumption fails? |
# | [10 · The logistic link](10_logistic_link.ipynb) | What if the target is yes or no? |
# | [11 · The wider family](11_the_wider_family.ipynb) | What else is a linear model in disguise? |
# | [12 · Causes](12_causes.ipynb) | What should I adjust for, and what not? |
# | [13 · Repeated measures](13_repeated_measures.ipynb) | What if each person gives many rows? |
# | [14 · Plan it and report it](14_plan_and_report.ipynb) | How many cases do I need, and how do I write it up? |
#
# Three explorations leave the choices to you: [happiness](explore_happiness.ipynb) (after lesson 05),
# [brain age](explore_brain_age.ipynb) (after 08) and [your own data](explore_your_data.ipynb) (after 10).
# The [practice page](practice.ipynb) has new problems without end, and a mock exam.
# The [reference page](reference.ipynb) has the formulas, the calls and a glossary.

# %% [markdown] slide="Choose a route"
# | If you… | Take |
# | --- | --- |
# | are new to all this | the primer, then every lesson in order |
# | have one afternoon | 01, 02 and 03 |
# | need to read or write research papers | 01 to 06, then 09, 10 and 12 |
# | are starting a thesis | 01 to 07, 09, then 12 to 14 |
# | are heading for machine learning | 01 to 05, then 07, 08 and 10, with their optional sections |
# | have fitted models before | the questions in 03 and 04, then 08, 09 and 11 to 14 |

# %% [markdown] tags=["notes"]
# Say which route this class will take, and which exploration it ends on.

# %% [markdown]
# ## Notation
#
# Each symbol is explained again where it first matters.
#
# | Symbol | Meaning | Elsewhere called |
# | --- | --- | --- |
# | $y$ | the **target**: what we predict | outcome, response, dependent variable |
# | $x$ | a **feature**: what we predict it from | predictor, covariate, independent variable |
# | $n$, $p$ | the numbers of **cases** (rows) and of features (a *p-value* is another thing) | observations; variables |
# | $\bar y$ | the mean of $y$ | |
# | $\hat y$ | a **prediction** of $y$ | fitted value |
# | $b_0$, $b_1$ | **coefficients** fitted to a sample: intercept and slope | weights, estimates, $\hat\beta$ |
# | $\beta_0$, $\beta_1$ | the true coefficients, in the whole population | parameters |
# | $e$ | a **residual**, $y - \hat y$: the distance from the fitted line | |
# | $\varepsilon$ | an **error**: the distance from the true line, which we never see | noise |
#
# ## If a figure does not show
#
# | What you see | What to do |
# | --- | --- |
# | A picture with no sliders | It is the stored copy. Run the cells from the top, or choose **Run → Run All Cells** |
# | `NameError: name 'cl' is not defined` | Python has restarted. Choose **Run → Run All Above Selected Cell** |
# | Sliders move but the picture does not | Python is busy or was restarted. Wait for any `[*]` to clear, then run from the top |
# | Results that no longer match the text | A cell that you added or edited changed a variable. Undo that, then choose **Kernel → Restart Kernel and Run All Cells** |
# | `No module named 'course_lib'`, or a widget error | This is another Jupyter than the course's. Close it and run `python run.py` in the course's folder |
# | You deleted something that you need | In a terminal, `python run.py reset 01` keeps your copy under a new name and gives you a new one |
#
# **Next:** [01 · Least squares](01_least_squares.ipynb)
