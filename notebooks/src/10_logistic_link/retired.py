# %%
import statsmodels.formula.api as smf

import course_lib as cl

voters = cl.load("anes96")

# %% tags=["exercise"]
two_accuracies = [..., ...]

cl.exercise("10.held_out").check(two_accuracies)

# %% tags=["solution"]
training, testing = voters.iloc[::2], voters.iloc[1::2]
party_formula = "voted_dole ~ self_left_right + party_scale"
party_fit = smf.logit(party_formula, data=training).fit(disp=False)
calls_dole = party_fit.predict(testing) >= 0.5
commoner = training["voted_dole"].mode()[0]
two_accuracies = [(guess == testing["voted_dole"]).mean() for guess in (calls_dole, commoner)]
