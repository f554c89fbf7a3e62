# Writes r_values.csv: what R gives for this lesson's fits. Needs lmerTest, clubSandwich and sandwich.
# Run from the project's root, with its Python on the PATH:  Rscript notebooks/src/13_repeated_measures/r_values.R
source("tests/reference/common.R")
here <- function(name) file.path("notebooks/src/13_repeated_measures", paste0(name, ".csv"))
record <- function(fit, ...) for (quantity in names(list(...))) {
  value <- signif(as.vector(list(...)[[quantity]]), 9)
  rows[[length(rows) + 1]] <<- data.frame(fit, quantity, value)
}

drugs <- read.csv(here("extra_sleep"))
test <- with(drugs, t.test(extra_hours[drug == "B"], extra_hours[drug == "A"], paired = TRUE))
record("paired", interval = test$conf.int)

mixed <- function(name, formula, data) {
  model <- lmerTest::lmer(formula, data, control = lme4::lmerControl(optimizer = "bobyqa"))
  last <- nrow(coef(summary(model)))
  record(name, estimate = lme4::fixef(model), std_error = coef(summary(model))[, "Std. Error"],
         interval = unlist(lmerTest::contest1D(model, diag(last)[last, ], confint = TRUE)[c("lower", "upper")]),
         spread = c(attr(lme4::VarCorr(model)[[1]], "stddev"), sigma(model)),
         distance = sort(rev(lme4::ranef(model)[[1]])[[1]]))
}
trials <- read.csv(here("reaction_times"))
firms <- transform(load_data("grunfeld"), decade = (year - 1938.5) / 10)
mixed("intercepts", time_ms ~ noise + (1 | person), trials)
mixed("slopes", time_ms ~ noise + (noise | person), trials)
mixed("keyboards", speed ~ new + (new | typist), read.csv(here("keyboards")))
mixed("knees", bend ~ week * app + (week | patient), read.csv(here("knee_recovery")))
mixed("growth", log(investment) ~ decade + (decade | firm), subset(firms, year <= 1942))
mixed("capital", log(investment) ~ log(capital) + (1 | firm), firms)
mixed("level", log(investment) ~ 1 + (1 | firm), firms)

firms$usual <- ave(log(firms$capital), firms$firm)
model <- lm(log(investment) ~ usual + I(log(capital) - usual), firms)
record("split", estimate = coef(model),
       std_error = sqrt(diag(clubSandwich::vcovCR(model, firms$firm, type = "CR1S"))))
model <- lm(log(investment) ~ log(capital), subset(firms, firm == "General Motors"))
record("HAC", std_error = sqrt(diag(sandwich::NeweyWest(model, lag = 4, prewhite = FALSE))))

write.csv(do.call(rbind, rows), here("r_values"), row.names = FALSE)
