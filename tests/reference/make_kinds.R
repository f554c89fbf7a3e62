# Writes what R gives for each kind of fit that the tables accept, on an invented table:
# kinds_data.csv, kinds.json and kinds_mixed.csv. Needs car, emmeans, sandwich, MASS and lmerTest.
# Run from the project's root:  Rscript tests/reference/make_kinds.R
suppressMessages({library(car); library(emmeans); library(sandwich); library(lmerTest)})

set.seed(1)
n <- 90
d <- data.frame(
  x = round(runif(n, 0, 2), 2), z = round(rnorm(n), 2), g = sample(c("a", "b", "c"), n, TRUE, 3:1 + 1),
  site = sample(12, n, TRUE), wave = sample(15, n, TRUE), room = sample(3, n, TRUE),
  w = round(runif(n, 0.5, 3), 2), f = sample(4, n, TRUE), time = round(runif(n, 1, 2), 2),
  trials = sample(4:20, n, TRUE))
signal <- with(d, 0.3 * x + 0.2 * (g == "b") + 0.05 * z + rnorm(12, 0, 0.15)[site])
d$amount <- round(rgamma(n, 12, 12 / exp(1 + signal)), 3)
d$count <- 1 + rnbinom(n, mu = d$time * exp(1.2 + signal), size = 6)
d$event <- rbinom(n, 1, plogis(2 * signal - 1.5))
d$dead <- rbinom(n, d$trials, plogis(2 * signal - 1.5 + rnorm(n, 0, 0.5)))
d$alive <- d$trials - d$dead
d$share <- d$dead / d$trials
d$score <- round(with(d, x + rnorm(12, 0, 1.5)[site] + rnorm(12, 0, 1.2)[site] * z +
                           rnorm(36)[3 * site - room + 1] + rnorm(n, 0, 0.7)), 2)
d$z[c(4, 31)] <- NA
d$g[17] <- NA
write.csv(d, "tests/reference/kinds_data.csv", row.names = FALSE, na = "")
d$g <- factor(d$g)
complete <- na.omit(d)

covariance_of <- function(fit, errors, frame) switch(errors,
  HC0 = , HC1 = , HC2 = , HC3 = vcovHC(fit, errors),
  cluster = vcovCL(fit, frame$site, type = "HC1"),
  uncorrected = vcovCL(fit, frame$site, type = "HC0", cadjust = FALSE),
  twoway = vcovCL(fit, frame[c("site", "wave")], type = "HC1"),
  HAC = NeweyWest(fit, lag = 3, prewhite = FALSE),
  HACcorrected = NeweyWest(fit, lag = 3, prewhite = FALSE, adjust = TRUE),
  jk = , crv3 = {
    left_out <- sapply(unique(frame$site), function(site) {
      keep <- frame$site != site
      lm.wfit(model.matrix(fit)[keep, ], frame$amount[keep], frame$prior[keep])$coefficients
    })
    centre <- if (errors == "jk") rowMeans(left_out) else coef(fit)
    tcrossprod(left_out - centre) * (ncol(left_out) - 1) / ncol(left_out)
  })

cases <- character()
# `extra` is any of "var", "freq", "offset" and "X2". "t" or "z" after the errors sets use_t.
record <- function(family, link, target, extra = "", errors = "classical z", features = "x * g + z") {
  has <- function(word) grepl(word, extra)
  name <- paste(family, link, target, extra, errors, features, sep = "|")
  use_t <- grepl(" t$", errors)
  errors <- sub(" .$", "", errors)
  classical <- errors == "classical"
  # A frequency weight means that the row was seen so many times.
  frame <- if (has("freq")) complete[rep(seq_len(nrow(complete)), complete$f), ] else complete
  frame$prior <- if (!has("var")) 1 else if (target == "share") frame$trials else frame$w
  left <- if (target == "dead + alive") "cbind(dead, alive)" else target
  linear <- family == "gaussian" && link == "identity"
  estimated <- has("X2") || family %in% c("gaussian", "Gamma", "inverse.gaussian")
  kind <- if (family == "negative.binomial") MASS::negative.binomial(4, link) else
    do.call(paste0(if (has("X2")) "quasi", family), list(link = link))
  model <- function(right) {
    formula <- as.formula(paste(left, "~", right, if (has("offset")) "+ offset(log(time))"))
    arguments <- list(formula, data = frame, weights = quote(prior))
    if (linear) return(do.call(lm, arguments))
    arguments <- c(arguments, list(family = kind, epsilon = 1e-15, maxit = 500))
    # glm reports the covariance from the step before its last, so start again at the answer.
    do.call(glm, c(arguments, list(start = coef(do.call(glm, arguments)))))
  }
  fit <- model(features)
  V <- if (!classical) covariance_of(fit, errors, frame) else
    if (estimated) vcov(fit) else vcov(fit, dispersion = 1)
  residual_df <- if (errors %in% c("cluster", "uncorrected", "twoway", "jk", "crv3")) 11 else df.residual(fit)
  df <- if (use_t || (classical && estimated)) residual_df else Inf
  tested <- lmtest::coeftest(fit, V, df = df)
  tables <- list(coefficients = cbind(tested[, c(1, 2, 4)], confint(tested)))

  terms <- attr(terms(fit), "term.labels")
  small <- model("x")
  as_f <- linear || (if (classical) estimated else use_t)
  test <- function(df, chi_sq) if (as_f) cbind(df, chi_sq / df, pf(chi_sq / df, df, residual_df, lower.tail = FALSE)) else
    cbind(df, chi_sq, pchisq(chi_sq, df, lower.tail = FALSE))
  if (!classical) {
    wald <- (if (linear) Anova(fit, vcov. = V) else Anova(fit, vcov. = V, test.statistic = "Wald"))[terms, ]
    tables$anova2 <- test(wald$Df, if (linear) wald$F * wald$Df else wald$Chisq)
    wald <- linearHypothesis(fit, diag(ncol(V))[-(1:2), ], vcov. = V, test = "Chisq")[2, ]
    tables$compare <- test(wald$Df, wald$Chisq)
  } else if (estimated) {
    f <- function(table) cbind(table$Df, table[[grep("^F", names(table))]], table$`Pr(>F)`)
    tables$anova1 <- f(anova(fit, test = "F")[terms, ])
    tables$anova2 <- f(Anova(fit, test.statistic = "F")[terms, ])
    tables$compare <- f(anova(small, fit, test = "F")[2, ])
  } else {
    ratio <- function(table) cbind(table$Df, table$Deviance, table$`Pr(>Chi)`)
    tables$anova1 <- ratio(anova(fit, test = "Chisq", dispersion = 1)[terms, ])
    # car would estimate a dispersion for the negative binomial, which statsmodels holds at 1.
    tables$anova2 <- with(Anova(fit), test(Df, `LR Chisq` * summary(fit)$dispersion))
    tables$compare <- ratio(anova(small, fit, test = "Chisq", dispersion = 1)[2, ])
  }

  if (!has("offset")) {
    inverse <- family(fit)$linkinv
    ends <- function(low, high) cbind(pmin(low, high), pmax(low, high))
    design_of <- function(rows) model.matrix(delete.response(terms(fit)), rows)
    at <- predict(fit, complete[1:2, ])
    reach <- qt(0.975, df) * sqrt(rowSums(design_of(complete[1:2, ]) %*% V * design_of(complete[1:2, ])))
    tables$predict <- cbind(inverse(at), ends(inverse(at - reach), inverse(at + reach)))
    if (linear && classical && !has("var"))
      tables$predict <- cbind(tables$predict, predict(fit, complete[1:2, ], interval = "prediction")[, 2:3])
    grid <- summary(emmeans(fit, "g", vcov. = V, df = df, data = frame, type = "response"))
    tables$grid <- cbind(grid[[2]], grid[[3]], ends(grid[[5]], grid[[6]]))
    tables$observed <- t(sapply(levels(frame$g), function(level) {
      frame$g[] <- level
      eta <- drop(design_of(frame) %*% coef(fit))
      gradient <- colMeans(design_of(frame) * family(fit)$mu.eta(eta))
      c(mean(inverse(eta)), sqrt(drop(gradient %*% V %*% gradient)))
    }))
  }
  as_json <- function(table) paste0("[", paste0("[", apply(signif(table, 8), 1, paste, collapse = ","), "]", collapse = ","), "]")
  cases <<- c(cases, sprintf('"%s": {%s}', name, paste0('"', names(tables), '":', sapply(tables, as_json), collapse = ",")))
}

robust <- c("HC0 z", "HC1 z", "HC2 t", "HC3 z", "HC3 t", "cluster z", "cluster t", "uncorrected t")
suppressMessages(suppressWarnings({
  for (extra in c("", "var")) for (errors in c("classical z", robust, "HAC z", "HACcorrected t", "jk t", "crv3 t"))
    record("gaussian", "identity", "amount", extra, errors)
  for (errors in c("classical z", "classical t", robust, "HAC z")) {
    record("binomial", "logit", "event", "", errors)
    record("poisson", "log", "count", "offset", errors)
  }
  for (model in list(c("gaussian", "identity", "amount"), c("binomial", "logit", "event")))
    record(model[1], model[2], model[3], "", "twoway t", "x + g")
  links <- list(
    gaussian = c("amount", "log", "inverse"), Gamma = c("amount", "inverse", "log", "identity"),
    inverse.gaussian = c("amount", "1/mu^2", "log"), negative.binomial = c("count", "log"),
    poisson = c("count", "log", "identity", "sqrt"),
    binomial = c("dead + alive", "logit", "probit", "cloglog", "cauchit", "log"))
  for (family in names(links)) for (link in links[[family]][-1]) for (errors in c("classical z", "HC3 z"))
    record(family, link, links[[family]][1], "", errors)
  for (errors in c("classical z", "HC1 z", "HC3 z", "cluster t")) {
    record("binomial", "probit", "event", "", errors)
    record("binomial", "logit", "share", "var", errors)
    record("binomial", "logit", "share", "", errors)
    record("binomial", "logit", "dead + alive", "X2", errors)
    record("binomial", "logit", "dead + alive", "freq", errors)
    record("binomial", "logit", "event", "freq", errors)
    record("gaussian", "identity", "amount", "freq", errors)
    record("Gamma", "log", "amount", "var freq", errors)
    record("poisson", "log", "count", "X2 offset freq", errors)
  }
  record("binomial", "logit", "share", "var X2")
  record("poisson", "log", "count", "var")
  record("poisson", "log", "count", "X2")
  for (link in c("logit", "probit")) record("binomial", link, "event", "offset")
  record("Gamma", "log", "amount", "offset")
  record("gaussian", "identity", "amount", "offset")
  record("negative.binomial", "log", "count", "offset")
  for (features in c("0 + g + x", "0 + x * g + z", "x + g + g:z")) {
    record("gaussian", "identity", "amount", "var", features = features)
    record("binomial", "logit", "dead + alive", features = features)
  }
}))
writeLines(c("{", paste(cases, collapse = ",\n"), "}"), "tests/reference/kinds.json")

mixed <- NULL
for (random in c("(1 | site)", "(z | site)", "(1 | site/room)")) for (reml in c(TRUE, FALSE)) {
  fit <- lmer(as.formula(paste("score ~ g + x + z +", random)), complete, REML = reml)
  fixed <- coef(summary(fit))
  variances <- as.data.frame(VarCorr(fit), order = "lower.tri")
  variances <- variances[variances$grp != "Residual", ]
  mixed <- rbind(mixed, data.frame(random, reml, rbind(
    cbind(estimate = fixed[, 1], std_error = fixed[, 2], p_value = fixed[, 5],
          conf_high = fixed[, 1] + qt(0.975, fixed[, "df"]) * fixed[, 2]),
    cbind(variances$vcov[order(variances$grp != "site")], NA, NA, NA)), row.names = NULL))
}
mixed[-(1:2)] <- signif(mixed[-(1:2)], 6)
write.csv(mixed, "tests/reference/kinds_mixed.csv", row.names = FALSE, na = "")
