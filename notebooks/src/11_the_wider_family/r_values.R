# Writes wider_family.csv: what R gives for the fits in lessons 10 and 11. Needs MASS and nnet.
# Run from the project's root, with its Python on the PATH:  Rscript notebooks/src/11_the_wider_family/r_values.R
options(warn = 2)
source("tests/reference/common.R")

record <- function(fit, ...) for (quantity in names(list(...))) {
  values <- list(...)[[quantity]]
  rows[[length(rows) + 1]] <<- data.frame(fit, quantity, value = signif(as.vector(values), 12))
}
errors <- function(model) sqrt(diag(vcov(model)))
# glm reports the covariance from the step before its last, so start again at the answer.
exact_glm <- function(...) glm(..., epsilon = 1e-13, start = coef(glm(..., epsilon = 1e-13)))

reviews <- load_data("reviews")
for (link in c("logit", "probit")) {
  model <- exact_glm(rating_good ~ word_count, binomial(link), reviews)
  record(link, estimate = coef(model), log_likelihood = logLik(model))
}

rand <- subset(load_data("randhie"), deductible_plan == 0)
for (family in c("poisson", "quasipoisson")) {
  model <- exact_glm(doctor_visits ~ factor(coinsurance), family, rand)
  record(family, estimate = coef(model), std_error = errors(model), scale = summary(model)$dispersion)
}
model <- MASS::glm.nb(doctor_visits ~ factor(coinsurance), rand, control = glm.control(1e-12, 100))
record("negative binomial", estimate = coef(model), std_error = errors(model), alpha = 1 / model$theta)

huber <- function(name, formula, data) {
  model <- MASS::rlm(formula, data, acc = 1e-12, maxit = 200)
  record(name, estimate = coef(model), weight = model$w)
}
huber("robust plant", stack_loss ~ air_flow + water_temperature + acid_concentration, load_data("stackloss"))
huber("robust states", murder_rate ~ poverty_pct, load_data("statecrime"))

model <- nnet::multinom(species ~ bill_length_mm + flipper_length_mm, load_data("penguins"),
                        reltol = 1e-16, abstol = 0, maxit = 10000, trace = FALSE)
stopifnot(model$convergence == 0)
birds <- data.frame(bill_length_mm = c(43, 45), flipper_length_mm = c(195, 203))
record("multinomial", estimate = coef(model), log_likelihood = logLik(model),
       probability = t(predict(model, birds, "probs")))

write.csv(do.call(rbind, rows), "notebooks/src/11_the_wider_family/r_values.csv", row.names = FALSE)
