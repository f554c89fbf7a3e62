# Writes values.csv: what R gives on the packaged real data. Needs car, emmeans and sandwich.
# Run from the project's root, with its Python on the PATH:  Rscript tests/reference/make_values.R
suppressMessages({library(car); library(emmeans); library(sandwich)})
source("tests/reference/common.R")

# `errors` is "classical", "HC3" or the name of a column of clusters.
record <- function(data, formula, family = "gaussian", errors = "classical", means = NULL, small = NULL) {
  add <- function(quantity, term, values) for (column in names(values))
    rows[[length(rows) + 1]] <<- data.frame(
      data, formula, family, errors, quantity, term, column, value = signif(unname(values[[column]]), 12))
  frame <- load_data(data)
  frame <- droplevels(frame[complete.cases(frame[all.vars(as.formula(formula))]), ])
  linear <- family == "gaussian"
  classical <- errors == "classical"
  model <- function(text) {
    if (linear) return(lm(as.formula(text), frame))
    first <- glm(as.formula(text), binomial, frame, epsilon = 1e-14)
    # glm reports the covariance from the step before its last, so start again at the answer.
    glm(as.formula(text), binomial, frame, epsilon = 1e-14, start = coef(first))
  }
  fit <- model(formula)
  covariance <- switch(errors, classical = vcov(fit), HC3 = vcovHC(fit, "HC3"),
                       vcovCL(fit, cluster = frame[[errors]], type = "HC1"))
  df <- if (!linear) Inf else if (errors %in% names(frame)) nlevels(frame[[errors]]) - 1 else df.residual(fit)

  se <- sqrt(diag(covariance))
  reach <- qt(0.975, df) * se
  add("coefficients", names(se), list(estimate = coef(fit), std_error = se,
      p_value = 2 * pt(-abs(coef(fit) / se), df), conf_low = coef(fit) - reach, conf_high = coef(fit) + reach))

  terms <- attr(terms(fit), "term.labels")
  f_table <- function(table) with(table[terms, ], list(df = Df, sum_sq = `Sum Sq`, F = `F value`, p_value = `Pr(>F)`))
  if (linear && classical) {
    add("anova 1", terms, f_table(anova(fit)))
    add("anova 2", terms, f_table(Anova(fit)))
  } else if (linear) {
    add("anova 2", terms, with(Anova(fit, vcov. = covariance)[terms, ], list(df = Df, F = F)))
  } else {
    add("anova 1", terms, with(anova(fit)[terms, ], list(df = Df, chi_sq = Deviance)))
    add("anova 2", terms, with(Anova(fit), list(df = Df, chi_sq = `LR Chisq`, p_value = `Pr(>Chisq)`)))
  }

  if (!is.null(small)) {
    test <- anova(model(small), fit, test = if (linear) "F" else "Chisq")[2, ]
    if (!classical) test <- linearHypothesis(
      fit, setdiff(names(se), names(coef(model(small)))), vcov. = covariance)[2, ]
    add("compare", small, if (linear) list(df = test$Df, F = test$F) else list(df = test$Df, chi_sq = test$Deviance))
  }

  at <- predict(fit, frame[1:2, ], se.fit = TRUE)
  design <- model.matrix(fit)[1:2, ]
  reach <- qt(0.975, df) * if (classical) at$se.fit else sqrt(rowSums(design %*% covariance * design))
  add("predict", as.integer(rownames(design)) - 1, lapply(
    list(fit = at$fit, mean_low = at$fit - reach, mean_high = at$fit + reach), family(fit)$linkinv))

  if (!is.null(means)) {
    grid <- summary(emmeans(fit, means, vcov. = covariance, df = df, data = frame, type = "response"))
    add("means grid", paste0(means, "=", grid[[1]]),
        setNames(grid[c(2, 3, 5, 6)], c("estimate", "std_error", "conf_low", "conf_high")))
    for (level in levels(frame[[means]])) {
      everyone <- frame
      everyone[[means]][] <- level
      design <- model.matrix(as.formula(formula), everyone)
      eta <- drop(design %*% coef(fit))
      gradient <- colMeans(design * family(fit)$mu.eta(eta))
      add("means observed", paste0(means, "=", level), list(
        estimate = mean(family(fit)$linkinv(eta)), std_error = sqrt(drop(gradient %*% covariance %*% gradient))))
    }
  }
}

record("penguins", "body_mass_g ~ flipper_length_mm + species + sex", means = "species", small = "body_mass_g ~ sex")
record("penguins", "body_mass_g ~ sex * species + bill_depth_mm", means = "sex")
record("penguins", "bill_depth_mm ~ bill_length_mm * species * sex", means = "species")
record("penguins", "body_mass_g ~ flipper_length_mm * species", errors = "HC3", means = "species",
       small = "body_mass_g ~ flipper_length_mm")
record("penguins", "sex ~ body_mass_g + bill_depth_mm + species", "binomial", means = "species")
record("engel", "food_spending ~ income", errors = "HC3")
record("engel", "food_spending ~ income + I(income^2)", small = "food_spending ~ income")
record("grunfeld", "investment ~ market_value + capital", errors = "firm", small = "investment ~ capital")
record("grunfeld", "investment ~ year + I(year^2) + firm")
record("longley", "employed ~ gnp_deflator + gnp + unemployed + armed_forces + population + year")
record("anes96", "voted_dole ~ self_left_right * party + age", "binomial", means = "party",
       small = "voted_dole ~ age")

write.csv(do.call(rbind, rows), "tests/reference/values.csv", row.names = FALSE)
