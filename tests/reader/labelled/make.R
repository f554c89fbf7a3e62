# Writes survey.sav and survey.dta with haven. Run it in this folder: Rscript make.R
library(haven)
common <- data.frame(
  id = 96:101, weight = c(99, 71.5, 85, NA, 64, 80), town = c("Umeå", "", "Graz", "Graz", "Cork", "Cork"),
  seen = as.Date("2024-01-31") + 0:5, children = c(0, 1, 2, 999, 1, 3)
)
common$region <- labelled(c(3, 1, 2, 1, 3, 2), c(South = 1, North = 2, East = 3))
common$mood <- labelled(c(1, 2, 3, 4, 5, 3), c(Sad = 1, Glad = 5))
scale <- c(Agree = 1, Neutral = 2, Disagree = 3)

spss <- common
spss$age <- labelled_spss(c(41, 998, 38, 999, 25, 51), c(Refused = 999), na_range = c(998, 999), label = "Age in years")
spss$likes <- labelled_spss(c(1, 2, 3, 9, 1, 3), c(scale, Refused = 9), na_values = 9)
write_sav(spss, "survey.sav")

stata <- common
refused <- tagged_na("a")
stata$age <- labelled(c(41, tagged_na("b"), 38, refused, 25, 51), c(Refused = refused), label = "Age in years")
stata$likes <- labelled(c(1, 2, 3, refused, 1, 3), c(scale, Refused = refused))
write_dta(stata, "survey.dta")
