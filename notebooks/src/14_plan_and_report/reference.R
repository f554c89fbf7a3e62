# Run in this folder: Rscript reference.R
# It writes the values that test_numbers.py expects, from pwr and mice.
power <- expand.grid(per_group = c(10, 25, 60, 200), effect = c(1, 4, 8), noise = c(5, 10, 15))
power$power <- with(power, pwr::pwr.t.test(n = per_group, d = effect / noise)$power)
write.csv(power, "r_power.csv", row.names = FALSE)

imputed <- mice::mice(mice::nhanes, m = 5, seed = 14, printFlag = FALSE)
fits <- with(imputed, lm(chl ~ bmi))
each <- do.call(rbind, lapply(fits$analyses, function(fit) {
  data.frame(term = names(coef(fit)), estimate = coef(fit), std_error = sqrt(diag(vcov(fit))))
}))
write.csv(each, "r_fits.csv", row.names = FALSE)
pooled <- summary(mice::pool(fits), conf.int = TRUE)
write.csv(pooled[c("term", "estimate", "std.error", "2.5 %", "97.5 %")], "r_pooled.csv", row.names = FALSE)

cat("Children for the reading course:", 2 * pwr::pwr.t.test(d = 3 / 12, power = 0.8)$n, "\n")
cat("Power with 19 a group:", pwr::pwr.t.test(n = 19, d = 3 / 12)$power, "\n")
