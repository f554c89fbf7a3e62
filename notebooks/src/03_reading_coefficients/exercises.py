"""Reading coefficients."""

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "units",
    "The slope for `word_count` is −0.042. For `total_reviews`, the number of reviews that the "
    "film has had, it is 0.00011. Which feature is more closely tied to the rating?",
    Option(
        "`word_count`: its slope is hundreds of times larger",
        "One slope is per word and the other per review. Count the reviews in thousands, and the "
        "second slope becomes 0.11, though nothing about the data has changed.",
    ),
    Option(
        "`total_reviews`: its slope is the positive one",
        "The sign gives the direction of a relationship, not its strength. A falling line can "
        "fit just as closely as a rising one.",
    ),
    Option(
        "The slopes alone cannot say",
        "A slope depends on its feature's unit. You also need to know how many of those units "
        "usually separate one case from another.",
        right=True,
    ),
)

lesson.question(
    "more_data",
    "Slopes vary from sample to sample. If each sample has 400 reviews instead of 100, what "
    "happens to the standard deviation of the slopes?",
    Option(
        "It falls to a quarter",
        "Their *variance* falls to a quarter. The standard deviation is its square root.",
    ),
    Option(
        "It halves",
        "Precision grows with the square root of the sample size, so each halving costs four "
        "times as many cases.",
        right=True,
    ),
    Option(
        "It stays the same, as reviewers are as varied as ever",
        "Single ratings do vary as much as ever. But a slope averages over them, and in a larger "
        "sample their errors cancel more completely.",
    ),
)

lesson.question(
    "p_meaning",
    "The table for the ten reviews gives their slope a p-value of about 0.03. Which of these "
    "does that mean?",
    Option(
        "There is a 3% chance that the true slope is zero",
        "This is the commonest misreading. The p-value is worked out by *supposing* that the true "
        "slope is zero, so it cannot also be the chance that this is so.",
    ),
    Option(
        "If the true slope were zero, 3% of samples would give a t this far out",
        "It is a statement about samples in a world with no slope. It says how surprising our "
        "data would be there, and not how likely we are to live there.",
        right=True,
    ),
    Option(
        "If we took ten new reviews, there is a 97% chance that they would confirm it",
        "The p-value makes no such promise. In this population most samples of ten fail to reach "
        "p < 0.05, though the slope is real.",
    ),
    Option(
        "The fitted slope is within 3% of the true one",
        "Precision is the standard error's job, and here that is more than a third of the slope. "
        "A p-value compares the slope only with zero.",
    ),
)

lesson.question(
    "coverage",
    "A hundred teams each take 50 reviews and report a 95% interval. A hundred more teams take "
    "400 reviews each. In which group will more intervals miss the true slope?",
    Option(
        "About five will miss in each group",
        "The method widens or narrows each interval to suit its sample. More data give a "
        "narrower interval, not one that is right more often.",
        right=True,
    ),
    Option(
        "The teams with 50, whose slopes are less accurate",
        "Their slopes do stray further. But their standard errors say so, and their intervals "
        "are wider by just enough.",
    ),
    Option(
        "The teams with 400, whose intervals are narrower",
        "Their intervals are narrower, but their slopes are closer to the truth in the same "
        "proportion.",
    ),
)

lesson.question(
    "million",
    "On another site, ten more words go with only a hundredth of a star less. You fit a line to "
    "a million of its reviews. What p-value do you expect?",
    Option(
        "A large one, since the effect is trivial",
        "A p-value knows nothing of what matters. It compares the slope with its standard error, "
        "and a million cases make that even smaller.",
    ),
    Option(
        "It could be anything, since so small a slope is lost in the noise",
        "With a thousand reviews it would be lost. But the standard error keeps shrinking as the "
        "sample grows, and the true slope does not.",
    ),
    Option(
        "A tiny one",
        "Any slope that is not exactly zero ends up many standard errors from zero, once the "
        "sample is large enough.",
        right=True,
    ),
)

lesson.exercise(
    "contrast",
    why="A slope that looked like nothing amounts to more than a standard deviation of the "
    "ratings, between two quite ordinary films.",
    hints=[
        "The slope is the difference in stars for *one* more review.",
        "Fit the line, and multiply its slope by the difference between the two films.",
    ],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "slope alone",
            'popularity_model.params["total_reviews"]',
            "That is the gap between films that differ by one review. By how many do these differ?",
        ),
        Mistake(
            "intercept included",
            "popularity_model.params @ [1, 6000]",
            "That is a predicted rating, not a difference. Both films' predictions include the "
            "intercept, so what becomes of it when you subtract?",
        ),
        Mistake(
            "value for difference",
            'popularity_model.params["total_reviews"] * 8000',
            "That compares the popular film with one that has no reviews at all. Compare it with "
            "the film that has 2,000.",
        ),
        Mistake(
            "slope rounded by the summary",
            "0.0001 * 6000",
            "That uses a slope of 0.0001, which the summary has rounded to a single figure. Take "
            "the slope from `.params`.",
        ),
        Mistake(
            "the slope for word_count",
            "model.params['word_count'] * 6000",
            "That uses the slope of `model`, which is for `word_count`. Fit a new model for "
            "`total_reviews`.",
        ),
        Mistake(
            "one prediction",
            "popularity_model.params @ [1, 8000]",
            "That is the prediction for the film with 8,000 reviews. How much higher is it than "
            "the other film's?",
        ),
    ],
    also=['np.diff(popularity_model.predict(pd.DataFrame({"total_reviews": [2000, 8000]})))'],
)

lesson.exercise(
    "standardise",
    why="Zero is now a film of average length, so the intercept is the mean rating. The slope is "
    "how many more stars go with a film that is one standard deviation longer.",
    hints=[
        "Make a new column: the length less its mean, all divided by its `.std()`.",
        "Add it to the table with `reviews.assign`, fit `rating` on it, and take `.params`.",
    ],
    mistakes=[
        Mistake(
            "target standardised too",
            '[0.0, minutes.corr(reviews["rating"])]',
            "An intercept of zero means that you standardised the rating too, which makes the "
            "slope a correlation. Leave the rating in stars.",
            when="len(answer) == 2 and abs(list(answer)[0]) < 1e-6",
        ),
        Mistake(
            "only centred",
            "standard_line / [1, minutes.std()]",
            "The intercept is right, but that slope is still per minute. What does standardising "
            "do after it subtracts the mean?",
        ),
        Mistake(
            "not centred",
            'np.polyfit(minutes / minutes.std(), reviews["rating"], 1)[::-1]',
            "The slope is right, but that intercept still describes a film of no minutes. "
            "Subtract the mean before you divide, with brackets round the subtraction.",
        ),
        Mistake(
            "variance for standard deviation",
            "standard_line * [1, minutes.std()]",
            "You divided by the variance. A standardised column is divided by its root, `.std()`.",
        ),
        Mistake(
            "not standardised",
            'smf.ols("rating ~ length_minutes", reviews).fit().params',
            "That is the line for the length in minutes. Is your new column the one in the "
            "formula?",
        ),
        Mistake(
            "brackets left out",
            'np.polyfit(minutes - minutes.mean() / minutes.std(), reviews["rating"], 1)[::-1]',
            "Python divides before it subtracts, so only the mean was divided. Put brackets round "
            "the subtraction.",
        ),
    ],
    also=[
        '[reviews["rating"].mean(), minutes.corr(reviews["rating"]) * reviews["rating"].std()]',
        'np.polyfit(stats.zscore(minutes), reviews["rating"], 1)[::-1]',
    ],
)

lesson.exercise(
    "std_error",
    why="It lies between the standard errors for ten reviews and for 1,000. A fitted model keeps "
    "its standard errors in `.bse`, so you need not do this by hand again.",
    hints=[
        "Fit a new line to `reviews.head(30)`. Both parts of the formula come from those rows.",
        "The top is `np.sqrt` of that model's `.scale`. The bottom is the root of the sum of "
        "squared distances of the 30 word counts from their mean.",
    ],
    mistakes=[
        Mistake(
            "standard deviation for standard error",
            "np.sqrt(fit_30.scale)",
            "That is the standard deviation of single ratings round the line, in stars. A slope "
            "rests on all 30, and is in stars per word. What should you divide by?",
        ),
        Mistake(
            "error of a mean",
            "np.sqrt(fit_30.scale / 30)",
            "Dividing by √n gives the standard error of a *mean*. A slope's also depends on how "
            "widely the feature is spread.",
        ),
        Mistake(
            "sample size left out",
            "np.sqrt(fit_30.scale) / words_30.std()",
            "You divided by the standard deviation of the lengths, which does not grow with the "
            "sample. The formula has the root of their *sum* of squares.",
        ),
        Mistake(
            "RMSE for s",
            "se_30 * np.sqrt(28 / 30)",
            "Nearly: you have the RMSE on top. The residual standard error divides the SSE by "
            "n − 2.",
        ),
        Mistake(
            "intercept's error",
            'fit_30.bse["Intercept"]',
            "That is the standard error of the intercept. Take the slope's.",
        ),
        Mistake(
            "approximate formula",
            "se_30 * np.sqrt(29 / 30)",
            "Very near: that is the approximate form, with √n. Use the exact one, which has the "
            "root of the sum of squares underneath.",
        ),
        Mistake(
            "31 rows",
            'smf.ols("rating ~ word_count", reviews.loc[:30]).fit().bse["word_count"]',
            "That is for 31 rows, since `.loc[:30]` includes its end. Use `.head(30)`.",
        ),
        Mistake(
            "variance for s",
            "se_30 * np.sqrt(fit_30.scale)",
            "You have `.scale` on top, which is s squared. Take its root.",
        ),
        Mistake(
            "the ten reviews' s",
            'se_30 * np.sqrt(smf.ols("rating ~ word_count", few).fit().scale / fit_30.scale)',
            "The bottom is right, but the `s` on top is still that of the ten reviews. Take it "
            "from your new model.",
        ),
        Mistake(
            "the ten reviews' lengths",
            'np.sqrt(fit_30.scale / (10 * few["word_count"].var(ddof=0)))',
            "The top is right, but the `x` underneath is still the ten reviews' lengths. Use "
            "those of your 30 rows.",
        ),
        Mistake(
            "no root underneath",
            "se_30**2 / np.sqrt(fit_30.scale)",
            "You divided by the sum of squares itself. The formula has its root.",
        ),
        Mistake(
            "all the reviews' lengths",
            'np.sqrt(fit_30.scale / (1000 * reviews["word_count"].var(ddof=0)))',
            "The top is right, but the sum underneath is over all 1,000 reviews. Use your 30 rows.",
        ),
        Mistake(
            "five rows",
            'smf.ols("rating ~ word_count", reviews.head()).fit().bse["word_count"]',
            "That is for five rows, which is what `.head()` gives. Write `.head(30)`.",
        ),
    ],
    also=['stats.linregress(words_30, first_30["rating"]).stderr', 'fit_30.bse["word_count"]'],
)

lesson.exercise(
    "p_value",
    why="It is a little above 0.05, although t is above 2. With so few students, the rule of "
    '"two standard errors" calls too many results significant.',
    hints=[
        "First find t. Then count the degrees of freedom: how many coefficients were fitted?",
        "`stats.t.sf(t, df)` is the area of the upper tail alone.",
    ],
    tolerance=0.006,
    mistakes=[
        Mistake(
            "one-sided p",
            "sleep_p / 2",
            "That is one tail. A slope equally far *below* zero would have been just as "
            "surprising, so what else must be counted?",
        ),
        Mistake(
            "normal for t",
            "2 * stats.norm.sf(sleep_t)",
            "That uses the normal curve, whose tails are too thin when the standard error comes "
            "from only 12 cases. Use the t distribution.",
        ),
        Mistake(
            "n − 1 degrees of freedom",
            "2 * stats.t.sf(sleep_t, 11)",
            "That uses n − 1 degrees of freedom, which is right for a mean. How many coefficients "
            "does a line have?",
        ),
        Mistake(
            "n degrees of freedom",
            "2 * stats.t.sf(sleep_t, 12)",
            "That uses n degrees of freedom. Each fitted coefficient uses one up.",
        ),
        Mistake(
            "middle for tails",
            "1 - sleep_p",
            "That is the area *between* −t and t. The p-value is the area outside.",
        ),
        Mistake(
            "t for p",
            "sleep_t",
            "That is t, the first step. What share of the t distribution lies at least that far "
            "from zero?",
        ),
        Mistake(
            "the ten reviews' degrees of freedom",
            "2 * stats.t.sf(sleep_t, 8)",
            "That keeps the 8 degrees of freedom of our ten reviews. How many cases has this "
            "study?",
        ),
        Mistake(
            "one tail of the normal curve",
            "stats.norm.sf(sleep_t)",
            "That is one tail of the normal curve. Use the t distribution, and count both tails.",
        ),
        Mistake(
            "slope for t",
            "2 * stats.t.sf(3.1, 10)",
            "You put the slope itself into the t distribution. First count how many standard "
            "errors it lies from zero.",
        ),
    ],
    also=["stats.f.sf((3.1 / 1.5) ** 2, 1, 10)", "2 * stats.t.sf(2.07, 10)"],
)

lesson.exercise(
    "false_alarms",
    why="Every one of these results has p < 0.05, yet the sceptic is right about far more than 5% "
    "of them. The chance that a finding is real depends on how plausible it was beforehand, which "
    "a p-value does not know.",
    hints=[
        "When the true slope is zero, what share of studies reach p < 0.05? How many is that here?",
        "Those are the false alarms. Divide them by all the significant results, false and real.",
    ],
    mistakes=[
        Mistake(
            "p as P(null)",
            "0.05",
            "That reads a p-value as the chance that the slope is zero. The 5% is a share of the "
            "*zero slopes*, not of the *significant results*. Count the significant results of "
            "each kind.",
        ),
        Mistake(
            "share of all studies",
            "false_alarms / 1000",
            "That is the false alarms' share of all 1,000 studies. How many of the studies were "
            "significant?",
        ),
        Mistake(
            "count for share",
            "false_alarms",
            "That is how many false alarms to expect. What share are they of all the significant "
            "results?",
        ),
        Mistake(
            "real for false",
            "1 - false_alarm_share",
            "That is the share of the significant results that are real. This asks for the others.",
        ),
        Mistake(
            "false alarms left out of the total",
            "false_alarms / 70",
            "You divided by the real findings alone. The false alarms are significant too, so "
            "they belong in the total.",
        ),
        Mistake(
            "undetected slopes counted",
            "false_alarms / (false_alarms + 100)",
            "That counts all 100 real slopes as significant. How many of them reached p < 0.05?",
        ),
        Mistake(
            "5% of all studies",
            "50 / (50 + 70)",
            "That takes 5% of all 1,000 studies. Only a slope that is truly zero can give a false "
            "alarm.",
        ),
    ],
    also=["1 / (1 + (0.1 / 0.9) * (0.7 / 0.05))"],
)

lesson.exercise(
    "interval",
    why="It just includes zero, as it must, since the p-value was just above 0.05. But it also "
    "includes six marks an hour. The study has not shown that sleep is irrelevant.",
    hints=[
        "Go the same distance each way from the slope: a multiplier times the standard error.",
        "The multiplier leaves 2.5% in each tail of the t distribution with n − 2 degrees of "
        "freedom. `stats.t.ppf` finds it.",
    ],
    within=0.005,
    variants=["np.round(sleep_interval, 1)"],
    mistakes=[
        Mistake(
            "1.96 for a small sample",
            "[3.1 - 1.96 * 1.5, 3.1 + 1.96 * 1.5]",
            "A multiplier of 1.96, or 2, is for large samples. With 12 students it makes the "
            "interval too narrow. Take the multiplier from the t distribution.",
            when="1.95 < (np.ravel(answer)[1] - 3.1) / 1.5 < 2.01",
        ),
        Mistake(
            "90% for 95%",
            "stats.t.interval(0.90, 10, 3.1, 1.5)",
            "That leaves 5% in *each* tail, so it is a 90% interval. How much should each tail "
            "hold?",
        ),
        Mistake(
            "one standard error",
            "[3.1 - 1.5, 3.1 + 1.5]",
            "That is one standard error each way, which misses the truth about one time in "
            "three. It needs a multiplier.",
        ),
        Mistake(
            "divided by root n again",
            "stats.t.interval(0.95, 10, 3.1, 1.5 / np.sqrt(12))",
            "You divided by √n, as if 1.5 were a standard deviation. It is a standard error, so "
            "the sample size is in it already.",
        ),
        Mistake(
            "n − 1 degrees of freedom",
            "stats.t.interval(0.95, 11, 3.1, 1.5)",
            "That uses n − 1 degrees of freedom. A line has two fitted coefficients.",
        ),
        Mistake(
            "the ten reviews' multiplier",
            "stats.t.interval(0.95, 8, 3.1, 1.5)",
            "That is the multiplier for our ten reviews. This study has 12 cases, so it needs its "
            "own.",
        ),
        Mistake(
            "n degrees of freedom",
            "stats.t.interval(0.95, 12, 3.1, 1.5)",
            "That uses n degrees of freedom. Each fitted coefficient uses one up.",
        ),
    ],
    also=["stats.t.interval(0.95, 10, loc=3.1, scale=1.5)", "[3.1 - 2.23 * 1.5, 3.1 + 2.23 * 1.5]"],
)


def _urban_another_way(stats, fifty):
    tens = stats.linregress(fifty["urban_pct"] / 10, fifty["murder_rate"])
    return stats.t.interval(0.95, 48, tens.slope, tens.stderr)


lesson.exercise(
    "urban",
    why="Without the District the interval includes zero: the significant result rested on one "
    "row. Yet it also reaches half a murder per 100,000, so say that the 50 states leave the "
    "matter open, and not that there is no link.",
    hints=[
        'Keep the rows where `states["state"] != "District of Columbia"`, and fit on those.',
        "The `urban_pct` row of `.conf_int()` is the interval for one percentage point.",
        "An interval changes its units as its slope does: multiply both ends.",
    ],
    mistakes=[
        Mistake(
            "District kept",
            '10 * smf.ols("murder_rate ~ urban_pct", states).fit().conf_int().loc["urban_pct"]',
            "That is the interval from all 51 rows. Leave out the District of Columbia, and "
            "check that 50 remain.",
        ),
        Mistake(
            "one point for ten",
            "urban_interval / 10",
            "The model is right, but that interval is for one percentage point. Scale it to ten.",
        ),
        Mistake(
            "District kept, and one point",
            'smf.ols("murder_rate ~ urban_pct", states).fit().conf_int().loc["urban_pct"]',
            "That is for all 51 rows, and for one percentage point. Drop the District, then scale "
            "to ten points.",
        ),
        Mistake(
            "wrong target",
            '10 * smf.ols("violent_crime_rate ~ urban_pct", fifty).fit().conf_int().iloc[1]',
            "That is for all violent crime. The target here is `murder_rate`.",
        ),
        Mistake(
            "level for alpha",
            '10 * urban_model.conf_int(0.95).loc["urban_pct"]',
            "That is a 5% interval. `conf_int` takes `alpha`, the share that may *miss*, and its "
            "default is the one that you want.",
        ),
        Mistake(
            "divided by ten",
            "urban_interval / 100",
            "You divided by ten. Ten percentage points go with ten times the difference that one "
            "does.",
        ),
        Mistake(
            "intercept's row",
            '10 * urban_model.conf_int().loc["Intercept"]',
            "That comes from the intercept's row. Take the row for `urban_pct`.",
        ),
    ],
    variants=['10 * urban_model.model.fit(cov_type="HC3", use_t=True).conf_int().loc["urban_pct"]'],
    also=[_urban_another_way],
)

lesson.exercise(
    "four_studies",
    why="B is highly significant, and yet its whole interval lies below 0.5. A has the smallest "
    "estimate and the largest p-value, but it is too imprecise to show anything.",
    hints=[
        "In a large sample, the 95% interval is the slope plus or minus 1.96 standard errors.",
        "Work out all four intervals. Which one lies wholly between −0.5 and 0.5?",
    ],
    choices={
        "A": "A is not significant, but that does not show that its slope is small. Work out its "
        "interval. Does it include slopes that would matter?",
        "C": "C's estimate is below 0.5, but the true slope may be larger than the estimate. How "
        "far up does its interval reach?",
        "D": "D's whole interval lies above 0.5, so it is evidence that the slope *does* matter.",
    },
    mistakes=[
        Mistake(
            "one standard error",
            "0.20 + 0.05",
            "That is one standard error above the estimate. A 95% interval needs a multiplier.",
        ),
        Mistake(
            "lower end",
            "0.20 - 1.96 * 0.05",
            "That is the lower end. The school needs to know how *large* the slope could be.",
        ),
        Mistake(
            "margin for end",
            "1.96 * 0.05",
            "That is the margin. Add it to the estimate.",
        ),
    ],
    variants=["0.20 + 2 * 0.05"],
    also=['["B", stats.norm.ppf(0.975, 0.2, 0.05)]'],
)


def _accuses(letter):
    return lambda answer: letter in {str(each).strip().upper() for each in answer}


lesson.exercise(
    "chatbot",
    why="C confuses *detectable* with *large*: with 40,000 workers, even 0.06 points on a scale of "
    "0 to 10 gives a tiny p-value. E reads the interval as a range for people. It is about one "
    "number, the population's slope, and says nothing of how workers differ.",
    hints=[
        "Three sentences can be checked by arithmetic. Work out t, and 30 times the slope.",
        "What makes a p-value small, apart from a large slope? And what is an interval *for*?",
    ],
    mistakes=[
        Mistake(
            "a comparison read as a cause",
            '{"A", "C"}',
            "A is right. It compares two groups of workers and claims no cause, and its number is "
            "30 times the slope.",
            when=_accuses("A"),
        ),
        Mistake(
            "the p-value's meaning doubted",
            '{"B", "C"}',
            "B is right. It supposes that the slope is zero, and asks how rare our t would then "
            "be. That is what a p-value measures.",
            when=_accuses("B"),
        ),
        Mistake(
            "the wider interval doubted",
            '{"D", "E"}',
            "D is right. A 99% interval leaves out zero when p < 0.01. How many standard errors "
            "from zero is this slope?",
            when=_accuses("D"),
        ),
        Mistake(
            "letters run together",
            '"C, E"',
            'Give a list with each letter in its own quotes, such as `["X", "Y"]`.',
            when=lambda answer: isinstance(answer, str) and len(answer.strip()) > 1,
        ),
        Mistake("only C", '{"C"}', "C is one of the two. Find the other."),
        Mistake("only E", '{"E"}', "E is one of the two. Find the other."),
    ],
    also=['["e", "c"]'],
)

lesson.writing(
    "headline",
    "A study of 12 students found 3.1 more marks for each hour of sleep (standard error 1.5). "
    'Reply to the headline "Sleep makes no difference to exam marks".',
    model_answer="In this study, students who slept one hour more scored 3.1 marks higher on "
    "average, with a 95% confidence interval from −0.2 to 6.4. The interval includes zero, but it "
    "also includes differences that any student would care about. So the study has not shown that "
    "sleep makes no difference: with 12 students, it is too small to say. Also, the students chose "
    "how long to sleep, so even a clear slope would not show that sleep *causes* better marks.",
    points=[
        "Gives the estimate in its units: marks for an hour of sleep.",
        "Gives the interval, and reads both of its ends.",
        'Says that "not significant" does not mean "no difference".',
        "Does not claim the opposite, that sleep has been shown to raise marks.",
    ],
)

lesson.exercise(
    "farmer",
    why="The fertiliser clearly does something, but the interval holds gains on both sides of 0.4 "
    "tonnes. The p-value tests zero, and the farmer did not ask about zero. **The truth:** in this "
    "simulation 50 kg adds 0.35 tonnes, so it is not worth its price, although the estimate was "
    "above 0.4. A larger trial would have shown that.",
    hints=[
        "Plot the harvest against the fertiliser, and fit a line. What does it say about 50 kg?",
        "Multiply both ends of the slope's interval by 50. Where is 0.4?",
    ],
    choices={
        "yes": "The estimate is above 0.4, and the p-value is tiny. But that p-value compares the "
        "gain with *zero*. Do the data rule out gains below 0.4?",
        "no": "To say no, you need the data to rule out gains of 0.4 tonnes and more. Do they? "
        "Check that you are looking at 50 kg, not one.",
    },
    mistakes=[
        Mistake(
            "one kilogram for fifty",
            "gain.iloc[0] / 50",
            "That is the smallest gain from one kilogram. The farmer asks about 50.",
        ),
        Mistake(
            "estimate for lower end",
            "gain.mean()",
            "That is the best estimate of the gain. How much smaller could the true gain be?",
        ),
        Mistake(
            "upper end", "gain.iloc[1]", "That is the largest gain that fits. Give the smallest."
        ),
        Mistake(
            "one-sided limit",
            '50 * wheat_model.conf_int(0.1).loc["fertiliser_kg", 0]',
            "That leaves 5% below it, so it is the end of a 90% interval. Use the usual 95% one.",
        ),
    ],
    variants=[
        "50 * (wheat_model.params.iloc[1] - 2 * wheat_model.bse.iloc[1])",
        "50 * (wheat_model.params.iloc[1] - 1.96 * wheat_model.bse.iloc[1])",
        '50 * wheat_model.model.fit(cov_type="HC3", use_t=True).conf_int().iloc[1, 0]',
    ],
    also=['["cannot tell", 50 * cl.coefficients(wheat_model).loc["fertiliser_kg", "conf_low"]]'],
)
