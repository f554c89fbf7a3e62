# %% [markdown]
# # Reference
#
# The course on one page. Each entry gives the lesson that explains it.
#
# ## Formulas
#
# There are $n$ cases and $p$ columns besides the intercept, and $e_i = y_i - \hat y_i$ is a residual.
# $P$ is a probability. For a 95% interval, $t^{*}$ leaves 2.5% of the t distribution in each tail, and is about 2.
#
# | Quantity | Formula | Lesson |
# | :-- | :-- | --- |
# | Prediction | $\hat y = b_0 + b_1 x_1 + \dots + b_p x_p$, or $\hat y = Xb$ | 01, 05 |
# | Least squares, one feature | $b_1 = \sum (x_i - \bar x)(y_i - \bar y) \,/\, \sum (x_i - \bar x)^2$ and $b_0 = \bar y - b_1 \bar x$ | 01 |
# | Least squares, several | $b$ solves $X^\top X b = X^\top y$, where $X$ is $n \times (p + 1)$ | 05 |
# | Sums of squares | $\text{SSE} = \sum e_i^2$ and $\text{SST} = \sum (y_i - \bar y)^2$ | 01, 02 |
# | MAE and RMSE | $\frac1n \sum \lvert e_i \rvert$ and $\sqrt{\text{SSE} / n}$ | 02 |
# | Residual standard error | $s = \sqrt{\text{SSE} / (n - p - 1)}$ | 02 |
# | R² | $1 - \text{SSE} / \text{SST}$ | 02 |
# | Adjusted R² | $1 - (1 - R^2)(n - 1) / (n - p - 1)$ | 05 |
# | Standard error of the slope, one feature | $\text{SE} = s \,/ \sqrt{\sum (x_i - \bar x)^2}$ | 03 |
# | t, and a confidence interval | $t = b / \text{SE}$ and $b \pm t^{*}\, \text{SE}$, on $n - p - 1$ degrees of freedom | 03 |
# | Standard error of the mean at $x$, one feature | $\text{SE}_{\text{mean}} = s \sqrt{1/n + (x - \bar x)^2 / \sum (x_i - \bar x)^2}$ | 04 |
# | Interval for the mean | $\hat y \pm t^{*}\, \text{SE}_{\text{mean}}$ | 04 |
# | Prediction interval | $\hat y \pm t^{*} \sqrt{\text{SE}_{\text{mean}}^2 + s^2}$ | 04 |
# | Variance inflation factor | $1 / (1 - R_j^2)$, where $R_j^2$ is from predicting feature $j$ by the others | 05 |
# | F, for $q$ extra columns | $(\text{SSE}_{\text{small}} - \text{SSE}_{\text{large}}) \,/\, (q\, s_{\text{large}}^2)$ | 06 |
# | Ridge and lasso losses | $\text{SSE} + \alpha \sum b_j^2$ and $\text{SSE} / (2n) + \alpha \sum \lvert b_j \rvert$, on standardised features, sparing $b_0$ | 08 |
# | Logit link | $\log \dfrac{P}{1 - P} = z$, the weighted sum | 10 |
# | Its inverse, the sigmoid | $P = 1 / (1 + \exp(-z))$ | 10 |
# | Log-likelihood, yes or no | Add $\log P$ for each yes, and $\log (1 - P)$ for each no | 10 |
# | Cheapest threshold | The cost of a false positive, over the sum of the two mistakes' costs | 10 |
# | Odds ratio, or rate ratio | $\exp(b)$ for one unit of a feature, and $\exp(kb)$ for $k$ units | 10, 11 |
# | Dispersion of counts | $\sum (e_i^2 / \hat y_i) \,/\, (n - p - 1)$, near 1 if they are Poisson | 11 |
# | Softmax | $P_k = \exp(z_k) \,/ \sum \exp(z_j)$, with a weighted sum for each class | 11 |
#
# ## The call for each task
#
# The Python calls run from top to bottom after this cell. `d` is a table, and `new` holds cases to predict.
# In `d`, `y` is an amount, `yes` is 0 or 1, `count` is a count, `g` is a category and `code` numbers its levels.

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LassoCV, LinearRegression, RidgeCV
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import course_lib as cl

short_names = {"rating": "y", "word_count": "x", "age": "z", "season": "g", "rating_good": "yes"}
d = cl.load("reviews").rename(columns={**short_names, "children_in_home": "count"})
d["code"] = pd.factorize(d["g"])[0]
new = pd.DataFrame({"x": [5, 20], "z": [30, 60]})

# %% [markdown]
# | Task (lesson) | Python, with R below it |
# | :-- | :-- |
# | Fit (01, 05) | `m = smf.ols("y ~ x + z", d).fit()`<br>R: `m <- lm(y ~ x + z, d)` |
# | Coefficients (01) | `m.params`<br>R: `coef(m)` |
# | Residuals (01) | `m.resid`<br>R: `resid(m)` |
# | Predict (02) | `m.predict(new)`<br>R: `predict(m, new)` |
# | RMSE (02) | `np.sqrt(np.mean(m.resid**2))`<br>R: `sqrt(mean(resid(m)^2))` |
# | The whole table (03) | `m.summary()`<br>R: `summary(m)` |
# | Confidence intervals (03) | `m.conf_int(alpha=0.05)`<br>R: `confint(m, level = 0.95)` |
# | Prediction intervals, in obs_ci (04) | `m.get_prediction(new).summary_frame()`<br>R: `predict(m, new, interval = "prediction")` |
# | Intervals for the mean, in mean_ci (04) | `m.get_prediction(new).summary_frame()`<br>R: `predict(m, new, interval = "confidence")` |
# | A quantile (04) | `smf.quantreg("y ~ x", d).fit(q=0.9)`<br>R: `quantreg::rq(y ~ x, 0.9, d)` |
# | A categorical feature (06) | `big = smf.ols("y ~ x + z + C(g)", d).fit()`<br>R: `big <- lm(y ~ x + z + factor(g), d)` |
# | Compare nested models (06) | `sm.stats.anova_lm(m, big)`<br>R: `anova(m, big)` |
# | Type II ANOVA (06) | `sm.stats.anova_lm(big, typ=2)`<br>R: `car::Anova(big)` |
# | Marginal means, observed rows (06) | `cl.marginal_means(big, "g")`<br>R: `emmeans::emmeans(big, "g", weights = "proportional")` |
# | A square and a log (07) | `smf.ols("y ~ z + I(z**2) + np.log(x)", d).fit()`<br>R: `lm(y ~ z + I(z^2) + log(x), d)` |
# | A spline (07) | `smf.ols("y ~ cr(z, df=4, constraints='center')", d).fit()`<br>R: `lm(y ~ splines::ns(z, df = 4), d)` |
# | An interaction (07) | `smf.ols("y ~ x * z", d).fit()`<br>R: `lm(y ~ x * z, d)` |
# | Robust errors (09) | `smf.ols("y ~ x + z", d).fit(cov_type="HC3", use_t=True).bse`<br>R: `sqrt(diag(sandwich::vcovHC(m, "HC3")))` |
# | Clustered errors (09) | `smf.ols("y ~ x + z", d).fit(cov_type="cluster", cov_kwds={"groups": d["review_year"]}, use_t=True).bse`<br>R: `sqrt(diag(sandwich::vcovCL(m, d[["review_year"]])))` |
# | Leverage (09) | `m.get_influence().summary_frame()["hat_diag"]`<br>R: `hatvalues(m)` |
# | Cook's distance (09) | `m.get_influence().summary_frame()["cooks_d"]`<br>R: `cooks.distance(m)` |
# | Logistic, on 0 and 1 (10) | `lg = smf.logit("yes ~ x", d).fit()`<br>R: `lg <- glm(yes ~ x, binomial, d)` |
# | Its probabilities (10) | `lg.predict(new)`<br>R: `predict(lg, new, type = "response")` |
# | Its odds ratios (10) | `np.exp(lg.params)`<br>R: `exp(coef(lg))` |
# | Poisson (11) | `smf.glm("count ~ z", d, family=sm.families.Poisson()).fit()`<br>R: `glm(count ~ z, poisson, d)` |
# | Quasi-Poisson (11) | `smf.glm("count ~ z", d, family=sm.families.Poisson()).fit(scale="X2")`<br>R: `glm(count ~ z, quasipoisson, d)` |
# | Robust regression (11) | `smf.rlm("y ~ x", d).fit()`<br>R: `MASS::rlm(y ~ x, d)` |
# | Multinomial (11) | `smf.mnlogit("code ~ x", d).fit()`<br>R: `nnet::multinom(code ~ x, d)` |
# | Random intercepts (11) | `smf.mixedlm("y ~ x", d, groups="g").fit()`<br>R: `nlme::lme(y ~ x, d, list(g = ~1))` |
#
# The two splines use different bases and knots, so compare their predictions and not their coefficients.
#
# For prediction, scikit-learn takes the features as a table of numbers (lesson 08):

# %%
X, y = d[["x", "z", "length_minutes"]], d["y"]
folds = KFold(5, shuffle=True, random_state=0)

for learner in [LinearRegression(), RidgeCV(alphas=np.logspace(-2, 4)), LassoCV()]:
    pipeline = make_pipeline(StandardScaler(), learner)
    mse = -cross_val_score(pipeline, X, y, cv=folds, scoring="neg_mean_squared_error")
    print(f"{type(learner).__name__:17} cross-validated RMSE {np.sqrt(mse.mean()):.2f}")

# %% [markdown]
# The course adds a few shortcuts:
#
# | Task | Python | Lesson |
# | :-- | :-- | --- |
# | MAE, RMSE, R², correlation and bias | `cl.metrics(d["y"], m.fittedvalues)` | 02 |
# | Coefficients as a tidy table | `cl.coefficients(m)` | 03 |
# | Predictions with both intervals | `cl.predict(m, new)` | 04 |
# | ANOVA in the order written | `cl.anova(big, kind=1)` | 06 |
# | Compare, after checking rows and nesting | `cl.compare(m, big)` | 06 |
# | Fit, refusing requests that would mislead | `cl.fit("yes ~ x + g", d, family="binomial")` | [your data](explore_your_data.ipynb) |
#
# ## Glossary
#
# | Term | Meaning | Lesson |
# | :-- | :-- | --- |
# | Accuracy | The share of right calls. Compare it with the majority guess, which always names the commoner class | 10 |
# | Adjusted slope | Compares cases that differ in one feature and agree in the model's others. Not by itself a cause | 05 |
# | AUC | The chance that a random yes is ranked above a random no. It is the area under the ROC curve | 10 |
# | Baseline | The model with no features: the mean, or the commoner class | 01, 10 |
# | Bias | Of predictions, their average excess over what was observed. Of an estimate, its average over many samples less the truth | 02, 09 |
# | Bootstrap | Refitting on resamples of your own rows, to see how much a fit varies | 04 |
# | Calibration | Whether things given a 70% chance happen 70% of the time. In conformal prediction, the rows set aside to size the band | 10, 04 |
# | Case, feature, target | A row; a column that we predict from; the column that we predict | 01 |
# | Clustered errors | Standard errors that allow for rows that belong together | 09 |
# | Coefficient | The intercept, or a feature's weight | 01 |
# | Collinearity | Features that nearly repeat one another. It blurs their coefficients, but hardly the predictions for similar cases | 05 |
# | Confidence interval | A range made by a method that catches the true value in a stated share of samples | 03 |
# | Conformal interval | A range sized by the misses on rows that the fit has not seen. Its coverage holds overall, not at each x | 04 |
# | Confounder | Something that drives both a feature and the target | 05 |
# | Coverage | The share of intervals that hold what they aim at | 03 |
# | Cross-validation | Scoring each fold of the rows with a model fitted to the other folds | 08 |
# | Degrees of freedom | Of the residuals, the number of cases less the number of coefficients | 03 |
# | Dummy coding | A 0/1 column for each level but the reference level. One-hot coding keeps them all | 06 |
# | Error, residual | The miss from the true line, which is never seen; the miss from the fitted line | 03, 01 |
# | Extrapolation | Predicting for a case unlike any in the data | 02 |
# | Generalised linear model | A weighted sum, a link, and a family: the distribution of cases round their mean | 11 |
# | Heteroscedasticity | Errors whose spread changes from place to place | 09 |
# | Interaction | One feature's slope depends on another feature | 07 |
# | Leakage | Anything that reaches the fit but would not be known for a new case, such as the test rows or the future | 08 |
# | Leverage, outlier, influence | Unusual features; an unusual target for those features; a fit that changes when the case is removed | 09 |
# | Likelihood | How probable the observed targets are under a model | 10 |
# | Link | The function of the target's mean that the weighted sum predicts | 10, 11 |
# | Loss | The score that fitting makes small | 01 |
# | Marginal mean | A level's mean prediction, with the other features made the same for every level | 06 |
# | Mixed model | A model with a random intercept for each group, which it pools partly | 11 |
# | Null hypothesis | The claim that a p-value tests, usually that a true coefficient is zero | 03 |
# | Odds | The chance that something happens over the chance that it does not | 10 |
# | Odds ratio, risk ratio | One case's odds over another's; one's probability over another's. They are close for rare events | 10 |
# | Overdispersion | Counts that vary more than a Poisson model allows | 11 |
# | Overfitting | Fitting a sample's noise, so that training error falls while test error rises | 08 |
# | p-value | If the null hypothesis and the model were true, the chance of a result at least this extreme | 03 |
# | Partial pooling | Drawing each group's estimate towards the overall one, the more so the less data it has | 11 |
# | Prediction interval | A range for one new case. It does not vanish as the sample grows | 04 |
# | Rate ratio | One mean count over another | 11 |
# | Ridge, lasso | Least squares with a penalty on large coefficients. The lasso can set some to exactly zero | 08 |
# | Robust errors | Standard errors that allow for uneven spread. They leave the coefficients, and any bias, as they were | 09 |
# | Robust regression | A fit whose loss gives large residuals less say. Unlike robust errors, it changes the coefficients | 11 |
# | Sensitivity, specificity, precision | The share called yes among real yeses; called no among real noes; really yes among those called yes | 10 |
# | Separation | Features that sort the classes perfectly, so that no finite logistic fit is best | 10 |
# | Spline | A smooth curve made as a weighted sum of basis functions | 07 |
# | Standard error | The standard deviation of an estimate over repeated samples | 03 |
#
# Back to [00 · Start here](00_start_here.ipynb).
