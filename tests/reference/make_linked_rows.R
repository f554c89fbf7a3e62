# Writes linked_rows.csv: R's errors for rows in groups and in time. Needs clubSandwich and nlme.
# Run from the project's root:  Rscript tests/reference/make_linked_rows.R
rows <- list()
record <- function(fit, estimate, std_error, df, rho = NA)
  rows[[fit]] <<- data.frame(fit, estimate, std_error, df, rho)
cr2 <- function(fit, model, groups, rho = NA) {
  test <- clubSandwich::coef_test(model, "CR2", cluster = groups)
  record(fit, test$beta, test$SE, test$df_Satt, rho)
}

people <- read.csv("tests/own_data/awkward/repeated_people.csv")
people <- people[seq_len(nrow(people))^2 %% 17 > 3, ]
cr2("groups", lm(y ~ age, people), people$participant_id)
cr2("spread", lm(y ~ age, people), seq_len(nrow(people)))
# A logistic fit, as the weighted least squares that it ends on.
logit <- glm(y > 0 ~ age, binomial, people, epsilon = 1e-13)
w <- sqrt(fitted(logit) * (1 - fitted(logit)))
working <- w * (predict(logit) + residuals(logit, "working"))
cr2("logistic", lm(working ~ 0 + I(w * model.matrix(logit))), people$participant_id)

walks <- read.csv("tests/own_data/awkward/random_walks.csv")
walks$step <- seq_len(nrow(walks))
walks <- walks[walks$step %% 7 != 3, ]
series <- function(form) nlme::gls(y ~ x, walks, form)
free <- series(nlme::corCAR1(0.9, form = ~step))
rho <- round(coef(free$modelStruct$corStruct, unconstrained = FALSE), 3)
fixed <- series(nlme::corCAR1(rho, form = ~step, fixed = TRUE))
record("series", coef(fixed), NA, NA, unname(rho))

write.csv(do.call(rbind, rows), "tests/reference/linked_rows.csv", row.names = FALSE)
