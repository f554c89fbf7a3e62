# %%
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

import course_lib as cl

rng = np.random.default_rng(12)

last_year = rng.normal(60, 12, size=1000)
tutored = last_year + rng.normal(0, 10, size=1000) < 54
score = 18 + 0.7 * last_year + 5 * tutored + rng.normal(0, 7, size=1000)

school = pd.DataFrame({"last_year": last_year, "tutored": tutored.astype(int), "score": score})

# %% tags=["exercise"]
tutor_effect = ...

cl.exercise("12.tutor").check(tutor_effect)

# %% tags=["solution"]
fair = smf.ols("score ~ tutored + last_year", data=school).fit()
tutor_effect = fair.params["tutored"]
