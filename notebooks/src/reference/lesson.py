# %% [markdown]
# # Reference
#
# The course on one page. Each entry gives the lesson that explains it, sometimes in an optional section after the recap.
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
# | Ridge and lasso losses | $\text{SSE} + \alpha \sum b_j^2$ and $\text{SSE} / (2n) + \alpha \sum \lvert b_j \rvert$, on standardised features. The sums leave out $b_0$ | 08 |
# | Logit link | $\log \dfrac{P}{1 - P} = z$, the weighted sum | 10 |
# | Its inverse, the sigmoid | $P = 1 / (1 + \exp(-z))$ | 10 |
# | Log-likelihood, yes or no | Add $\log P$ for each yes, and $\log (1 - P)$ for each no | 10 |
# | Deviance, yes or no, and AIC | $-2 \times$ the log-likelihood; and that plus $2(p + 1)$ | 10 |
# | Cheapest threshold | The cost of a false positive, over the sum of the two mistakes' costs | 10 |
# | Odds ratio, or rate ratio | $\exp(b)$ for one unit of a feature, and $\exp(kb)$ for $k$ units | 10, 11 |
# | Dispersion of counts | $\sum (e_i^2 / \hat y_i) \,/\, (n - p - 1)$, near 1 if they are Poisson | 11 |
# | Softmax | $P_k = \exp(z_k) \,/ \sum \exp(z_j)$, with a weighted sum for each class | 11 |
# | People in all for 80% power, two equal groups | $(2.8 \times 2 \times \text{noise} / \text{effect})^2$, where the noise is the standard deviation within groups | 14 |
# | The same, with everyone in both conditions | $(2.8 \times \text{noise} / \text{effect})^2 + 2$, where the noise is the standard deviation of people's differences | 14 |
# | Standard error from $m$ imputations | $\sqrt{W + (1 + 1/m) B}$: $W$ is the mean squared standard error, and $B$ the variance of the estimates | 14 |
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
# | A quantile (04b) | `smf.quantreg("y ~ x", d).fit(q=0.9)`<br>R: `quantreg::rq(y ~ x, 0.9, d)` |
# | A categorical feature (06) | `big = smf.ols("y ~ x + z + C(g)", d).fit()`<br>R: `big <- lm(y ~ x + z + factor(g), d)` |
# | Compare nested models (06) | `sm.stats.anova_lm(m, big)`<br>R: `anova(m, big)` |
# | Type II ANOVA (06) | `sm.stats.anova_lm(big, typ=2)`<br>R: `car::Anova(big)` |
# | Marginal means, observed rows (06) | `cl.marginal_means(big, "g")`<br>R: `emmeans::emmeans(big, "g", weights = "proportional")` |
# | Adjusted pairs (06) | `big.t_test_pairwise("C(g)", method="holm").result_frame`<br>R: `pairs(emmeans::emmeans(big, "g"), adjust = "holm")` |
# | A square and a log (07) | `smf.ols("y ~ z + I(z**2) + np.log(x)", d).fit()`<br>R: `lm(y ~ z + I(z^2) + log(x), d)` |
# | A spline (07) | `smf.ols("y ~ cr(z, df=4, constraints='center')", d).fit()`<br>R: `lm(y ~ splines::ns(z, df = 4), d)` |
# | An interaction (07) | `smf.ols("y ~ x * z", d).fit()`<br>R: `lm(y ~ x * z, d)` |
# | Robust standard errors (09) | `smf.ols("y ~ x + z", d).fit(cov_type="HC3", use_t=True).bse`<br>R: `sqrt(diag(sandwich::vcovHC(m, "HC3")))` |
# | Clustered standard errors (09, 13) | `smf.ols("y ~ x + z", d).fit(cov_type="cluster", cov_kwds={"groups": d["review_year"]}, use_t=True).bse`<br>R: `sqrt(diag(sandwich::vcovCL(m, d[["review_year"]])))` |
# | Leverage (09) | `m.get_influence().summary_frame()["hat_diag"]`<br>R: `hatvalues(m)` |
# | Cook's distance (09) | `m.get_influence().summary_frame()["cooks_d"]`<br>R: `cooks.distance(m)` |
# | Logistic, on 0 and 1 (10) | `lg = smf.logit("yes ~ x", d).fit()`<br>R: `lg <- glm(yes ~ x, binomial, d)` |
# | Its probabilities (10) | `lg.predict(new)`<br>R: `predict(lg, new, type = "response")` |
# | Its odds ratios (10) | `np.exp(lg.params)`<br>R: `exp(coef(lg))` |
# | Its likelihood-ratio test, and AIC (10) | `lg.llr_pvalue, lg.aic`<br>R: `anova(lg, test = "Chisq"); AIC(lg)` |
# | Poisson (11) | `smf.glm("count ~ z", d, family=sm.families.Poisson()).fit()`<br>R: `glm(count ~ z, poisson, d)` |
# | Quasi-Poisson (11) | `smf.glm("count ~ z", d, family=sm.families.Poisson()).fit(scale="X2")`<br>R: `glm(count ~ z, quasipoisson, d)` |
# | Robust regression (11) | `smf.rlm("y ~ x", d).fit()`<br>R: `MASS::rlm(y ~ x, d)` |
# | Multinomial (11) | `smf.mnlogit("code ~ x", d).fit()`<br>R: `nnet::multinom(code ~ x, d)` |
# | An offset (11) | `smf.glm("count ~ x", d, family=sm.families.Poisson(), exposure=d["z"]).fit()`<br>R: `glm(count ~ x + offset(log(z)), poisson, d)` |
# | Random intercepts (13) | `smf.mixedlm("y ~ x", d, groups="g").fit()`<br>R: `lme4::lmer(y ~ x + (1 \| g), d)` |
#
# For a random slope, add `re_formula="~x"`; in R, write `(x | g)`. `cl.coefficients`, `cl.anova`, `cl.marginal_means` and `cl.pairwise` also take a mixed model.
#
# The two splines use different bases and knots, so compare their predictions and not their coefficients.
# The calls for clusters, an offset and random intercepts show only how to write them: the reviews have no real groups or exposure.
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
# | Type III ANOVA, with the right coding | `cl.anova(big, kind=3)` | 13, 14 |
# | Differences of marginal means, by Tukey's method | `cl.pairwise(big, "g")` | 13, 14 |
# | Fit, refusing requests that would mislead | `cl.fit("yes ~ x + g", d, family="binomial")` | [your data](explore_your_data.ipynb) |
#
# ## Glossary
#
# | Term | Meaning | Lesson |
# | :-- | :-- | --- |
# | Accuracy | The share of cases put in the right class. Compare it with the majority guess, which always names the commoner class | 10 |
# | Adjusted slope | Compares cases that differ in one feature and agree in the model's others. Not by itself a cause | 05 |
# | AIC | A score for comparing models of the same rows: misfit, plus 2 for each coefficient. Lower is better | 10 |
# | ANOVA | Analysis of variance: F tests of whole features in a linear model | 06 |
# | AUC | The chance that a random yes is ranked above a random no. It is the area under the ROC curve | 10 |
# | Baseline | The model with no features: the mean, or the commoner class. In a trial, a measurement made before treatment | 01, 10, 12 |
# | Bias | Of predictions, their average excess over what was observed. Of an estimate, its average over many samples less the truth | 02, 09 |
# | Bias and variance | Of a way of fitting: how far its average fit is from the truth; how much its fits differ between samples | 08 |
# | Bootstrap | Refitting on resamples of your own rows, to see how much a fit varies | 04b |
# | Calibration | Whether things given a 70% chance happen 70% of the time. In conformal prediction, the rows set aside to size the band | 10, 04b |
# | Case, feature, target | A row; a column that we predict from; the column that we predict | 01 |
# | Causal diagram | Arrows that say what would change what. It comes from knowledge of the subject, and says what to adjust for | 12 |
# | Clustered standard errors | Standard errors that allow for rows that belong together | 09, 13 |
# | Coefficient | The intercept, or a feature's weight | 01 |
# | Collider | A result of two other variables. Adjusting for it, or selecting rows by it, can create a link between them | 06, 12 |
# | Collinearity | Features that nearly repeat one another. It blurs their coefficients, but hardly the predictions for similar cases | 05 |
# | Conditional slope | In a model with an interaction, one feature's slope at a stated value of the other | 07 |
# | Confidence interval | A range made by a method that catches the true value in a stated share of samples | 03 |
# | Conformal interval | A range sized by the residuals of rows that the fit has not seen. Its coverage holds overall, not at each x | 04b |
# | Confounder | A cause of both a feature and the target | 05, 12 |
# | Coverage | The share of intervals that hold what they aim at | 03 |
# | Credible interval | A range that holds a stated share of the posterior | 04b |
# | Cross-validation | Scoring each fold of the rows with a model fitted to the other folds | 08 |
# | Degrees of freedom | Of the residuals, the number of cases less the number of coefficients | 03 |
# | Deviance | A generalised linear model's misfit. It plays the part of the SSE | 10 |
# | Dummy coding | A 0/1 column for each level but the reference level. One-hot coding keeps them all | 06 |
# | Elastic net | Least squares with both the ridge and the lasso penalty | 08 |
# | Error, residual | A case's distance from the true line, which is never seen; its distance from the fitted line | 03, 01 |
# | Extrapolation | Predicting for a case unlike any in the data | 02 |
# | Fitted value | The prediction for a case that the model was fitted to | 02 |
# | Generalised linear model | A weighted sum, a link, and a family: the distribution of cases round their mean | 11 |
# | Heteroscedasticity | Errors whose spread is not the same at all values of the features | 09 |
# | Hyperparameter | A setting that is chosen before fitting, such as the size of a penalty | 08 |
# | Interaction | One feature's slope depends on another feature | 07 |
# | Leakage | Anything that reaches the fit but would not be known for a new case, such as the test rows or the future | 08 |
# | Leverage, outlier, influence | Unusual features; an unusual target for those features; a fit that changes when the case is removed | 09 |
# | Likelihood | How probable the observed targets are under a model | 04b, 10 |
# | Likelihood-ratio test | A test of a larger model against a special case of it, by the fall in deviance | 10 |
# | Linear combination, linear predictor | A weighted sum; a model's weighted sum of its features, with the intercept | 01, 05 |
# | Link | The function of the target's mean that the weighted sum predicts | 10, 11 |
# | Loss | The score that fitting makes small | 01 |
# | Marginal mean | A level's mean prediction, with the other features made the same for every level | 06 |
# | Mediator | A step on the way from a feature to the target. Adjusting for it removes a part of the effect | 05, 12 |
# | Mixed model | A model with fixed effects, which all groups share, and random effects: intercepts, slopes or both that vary between groups | 13 |
# | Multiple comparisons | Making several tests, which raises the chance of a false positive. Adjusted p-values allow for it | 06, 14 |
# | Multiple imputation | Filling missing values several times with plausible draws, fitting each table, and pooling the results | 14 |
# | Null hypothesis | The claim that a p-value tests, usually that a true coefficient is zero | 03 |
# | Odds | The chance that something happens over the chance that it does not | 10 |
# | Odds ratio, risk ratio | One case's odds over another's; one's probability over another's. They are close for rare events | 10 |
# | Offset | A term whose coefficient is fixed at 1. The log of an exposure turns a model of counts into one of rates | 11 |
# | Overdispersion | Counts that vary more than a Poisson model allows | 11 |
# | Overfitting | Fitting a sample's noise, so that training error falls while test error rises | 08 |
# | p-value | If the null hypothesis and the model were true, the chance of a result at least this extreme | 03 |
# | Partial pooling | Drawing each group's estimate towards the overall one, the more so the less data it has | 13 |
# | Power | The chance that a study gives a significant result, if the true effect has a stated size | 14 |
# | Prediction interval | A range for one new case. It does not vanish as the sample grows | 04 |
# | Prior, posterior | How plausible each value of a coefficient is before the data, and after them | 04b |
# | Quantile regression | A line that aims to have a chosen share of the cases below it, at every x | 04b |
# | Rate ratio | One mean count over another | 11 |
# | Regression to the mean | Cases chosen for an extreme value are, on average, less extreme when measured again | 12 |
# | Regularisation | Adding a penalty on large coefficients to the loss, which accepts some bias for less variance | 08 |
# | Ridge, lasso | Least squares with a penalty on large coefficients. The lasso can set some to exactly zero | 08 |
# | Robust regression | A fit whose loss gives large residuals less weight. Unlike robust standard errors, it changes the coefficients | 11 |
# | Robust standard errors | Standard errors that allow for uneven spread. They leave the coefficients, and any bias, as they were | 09 |
# | R² | The share of the baseline's SSE that the model removes. On new rows it can be negative | 02 |
# | Sampling distribution | The values that an estimate would take over repeated samples | 03 |
# | Selection bias | A bias that comes from how cases got into the table, or left it | 12 |
# | Sensitivity, specificity, precision | The share called yes among real yeses; called no among real noes; really yes among those called yes | 10 |
# | Separation | Features that sort the classes perfectly, so that no finite logistic fit is best | 10 |
# | Spline | A smooth curve made as a weighted sum of basis functions | 07 |
# | Standard error | The standard deviation of an estimate over repeated samples | 03 |
# | Standardising | Subtracting a column's mean, then dividing by its standard deviation | 00b, 03 |
# | Total effect, direct effect | The effect of a feature by every route; the part that does not pass through a stated mediator | 12 |
# | Unadjusted slope | A feature's slope when it is alone in the model | 05 |
# | Winner's curse | Among studies with low power, the significant estimates tend to overstate the effect | 14 |
#
# Back to [00 · Start here](00_start_here.ipynb).
