# %% [markdown]
# # Practice
#
# In a lesson, the heading tells you which method to use, and each exercise has one set of numbers.
# Here every problem has **new data**, and you must often decide for yourself what it needs. The data are
# simulated, so after each answer you see the truth behind them.
#
# You will remember more from ten minutes on each of six days than from an hour on one day. Begin after lesson 01.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl

cl.use_style()

# %% [markdown]
# ## One problem at a time
#
# Run the next cell for a problem, and answer it in the cell after. Then run both again for another.
#
# | Write | To get |
# | --- | --- |
# | `cl.practice()` | A mix of the lessons that you have done. What you got wrong comes back soon, and then less and less often |
# | `cl.practice("03")` | A problem from lesson 03 |
# | `cl.practice(["05", "06"])` | A problem from either lesson |

# %% tags=["fresh"]
problem = cl.practice()
data = problem.data
problem

# %% tags=["fresh"]
answer = ...

problem.check(answer)

# %% [markdown]
# Try as often as you like. Your first answer to each problem decides how soon that kind comes back.
# If you are stuck, open a hint under the verdict, or run `problem.hint()`. `problem.solution()` shows the
# working; before you have answered, that counts as not knowing yet.
#
# ## What is secure
#
# A kind of problem is **secure** when your last two first answers to it were right.

# %% tags=["fresh"]
cl.progress()

# %% [markdown]
# ## A mock exam
#
# An exam gives no hints, and says nothing about your answers until you finish. Allow about six minutes
# a problem. For particular lessons and another length, write `cl.mock_exam(["01", "02", "03"], problems=8)`.

# %% tags=["fresh"]
exam = cl.mock_exam()
exam

# %% [markdown]
# Answer problem 1 below. Then change `number`, or copy the cell, for each of the others.

# %% tags=["fresh"]
number = 1
data = exam.data(number)

answer = ...

exam.answer(number, answer)

# %% [markdown]
# When you have answered them all, see how you did.

# %% tags=["fresh"]
exam.finish()
