# R's values for an unbalanced experiment with two factors, with and without repeated people.
# Run from the project's folder: Rscript tests/reference/make_factorial.R
suppressMessages({library(car); library(emmeans); library(lmerTest)})
set.seed(17)
d <- expand.grid(dose = c("high", "low", "none"), visit = 1:2, person = 1:18)
d$group <- ifelse(d$person <= 7, "old", "young")
d$x <- round(rnorm(nrow(d), 10, 2), 1)
d$y <- round(5 + 0.3 * d$x + (d$dose == "high") * (1 + (d$group == "old")) +
             rnorm(18)[d$person] + rnorm(18, 0, 0.3)[d$person] * (d$x - 10) + rnorm(nrow(d)), 2)
d$yes <- as.integer(d$y + rnorm(nrow(d), 0, 2) > 8.5)
d <- d[runif(nrow(d)) > 0.2, ]
write.csv(d, "tests/reference/factorial_data.csv", row.names = FALSE)

options(contrasts = c("contr.sum", "contr.poly"))
emm_options(lmer.df = "satterthwaite")
fits <- list(ols = lm(y ~ x + dose * group, d), logit = glm(yes ~ x + dose * group, binomial, d),
             intercepts = lmer(y ~ x + dose * group + (1 | person), d),
             slopes = lmer(y ~ x + dose * group + (I(x - 10) | person), d))
rows <- list()
keep <- function(fit, table, values) {
  rows[[length(rows) + 1]] <<- data.frame(fit, table, value = signif(as.vector(t(as.matrix(values))), 10))
}
for (name in names(fits)) {
  fit <- fits[[name]]
  if (is(fit, "merMod")) {
    for (kind in 2:3) keep(name, paste("anova", kind), anova(fit, type = kind)[, 3:6])
    new <- emmeans(fit, ~ x + dose + group, at = list(x = 12, dose = "low", group = "old"))
    keep(name, "predict", summary(new)[, c("emmean", "lower.CL", "upper.CL")])
  } else if (name == "ols") {
    keep(name, "anova 3", Anova(fit, type = 3)[2:5, c(2, 1, 3, 4)])
  } else {
    keep(name, "anova 3", Anova(fit, type = 3)[, c(2, 1, 3)])
  }
  keep(name, "cells", summary(emmeans(fit, ~ group + dose), type = "response")[, c(3, 4, 6, 7)])
  for (adjust in c("tukey", "holm", "bonferroni", "none")) {
    for (by in list(NULL, "group")) {
      means <- regrid(emmeans(fit, "dose", by = by))
      if (name != "logit") means <- emmeans(fit, "dose", by = by)
      gaps <- summary(pairs(means, reverse = TRUE), infer = TRUE, adjust = adjust)
      last <- ncol(gaps)
      keep(name, paste("pairs", adjust, length(by)), gaps[, last - c(6, 5, 0, 3, 2)])
    }
  }
}
write.csv(do.call(rbind, rows), "tests/reference/factorial.csv", row.names = FALSE)
