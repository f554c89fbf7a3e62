# Writes comparisons.csv: R's conditional slopes and differences. Needs emmeans and clubSandwich.
# Run from the project's root:  Rscript tests/reference/make_comparisons.R
library(emmeans)
i <- 1:120  # The same table as in tests/own_data/test_comparisons.py.
d <- data.frame(x = i %% 11 * 4, z = i %% 7, arm = letters[1 + i %% 3], sex = c("f", "m")[1 + i %/% 5 %% 2],
                person = (i - 1) %/% 6)
d$y <- exp(2 + d$x / 50 * (1 + (d$arm == "b")) + d$z / 20 + sin(i^2) / 3 + cos(d$person^2) / 3)
d$event <- sin(i^2) + d$x / 60 > 0.4

rows <- list()
record <- function(fit, found, back = identity) {
  ends <- confint(found, adjust = "none")
  rows[[length(rows) + 1]] <<- data.frame(
    fit, estimate = back(predict(found)), conf_low = back(ends[[ncol(ends) - 1]]),
    conf_high = back(ends[[ncol(ends)]]), p_value = test(found, adjust = "none")$p.value)
}
against <- function(model, by, ...) contrast(emmeans(model, by, ...), "trt.vs.ctrl")
per_cent <- function(b) 100 * expm1(b)
quartiles <- function(x) quantile(x, 1:3 / 4, type = 1)

model <- lm(y ~ x * arm + z, d)
record("number by label", emtrends(model, ~arm, "x"), function(b) 10 * b)
record("number by label", against(model, ~ arm | x, at = list(x = quartiles(d$x))))
model <- lm(log(y) ~ arm * sex + x, d)
record("labels, logged", against(model, ~ arm | sex), per_cent)
record("labels, logged", against(model, ~ sex | arm), per_cent)
record("labels, logged", contrast(emmeans(model, ~ arm * sex), interaction = "trt.vs.ctrl"), per_cent)
model <- lm(y ~ z * x, d)
record("numbers", emtrends(model, ~x, "z", at = list(x = quartiles(d$x))))
model <- glm(event ~ x * arm, binomial, d, epsilon = 1e-13)
record("yes or no", emtrends(model, ~arm, "x"), function(b) exp(10 * b))

model <- lm(log(y) ~ x * arm, d)
slopes <- emtrends(model, ~arm, "x")@linfct
found <- clubSandwich::linear_contrast(model, "CR2", cluster = d$person, contrasts = 10 * slopes, p_values = TRUE)
rows$groups <- data.frame(fit = "groups", estimate = per_cent(found$Est), conf_low = per_cent(found$CI_L),
                          conf_high = per_cent(found$CI_U), p_value = found$p_val)
model <- lm(y ~ z * arm, d)
joint <- clubSandwich::Wald_test(model, clubSandwich::constrain_zero(5:6), "CR2", cluster = d$person)
rows$tests <- data.frame(fit = "tests", estimate = NA, conf_low = NA, conf_high = NA,
                         p_value = c(anova(model)["z:arm", "Pr(>F)"], joint$p_val))
write.csv(do.call(rbind, rows), "tests/reference/comparisons.csv", row.names = FALSE)
