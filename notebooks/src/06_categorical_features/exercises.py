"""Categorical features."""

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "codes",
    "You number the seasons 0, 1, 2, 3 and fit a line to those codes. A colleague numbers them "
    "in another order. Will your predictions for summer agree?",
    Option(
        "Yes: the codes are only names for the seasons",
        "They are only names to you. The model multiplies them by a slope, so it takes their "
        "order and their spacing seriously.",
    ),
    Option(
        "Yes, though the slopes and intercepts will differ",
        "That holds if you shift, stretch or reverse the codes. Shuffling them puts different "
        "seasons next to each other, and no change of slope can undo that.",
    ),
    Option(
        "Not in general: they are different models",
        "A line makes each season differ from the one before by the same amount. Which season is "
        "'the one before' depends on the numbering, and so do the predictions.",
        right=True,
    ),
)

lesson.question(
    "reference",
    "With autumn as the reference, one of the three season coefficients has p < 0.05. You refit "
    "with summer as the reference. What can change?",
    Option(
        "Only the intercept",
        "The intercept does change. But every other coefficient is a gap measured *from* the "
        "intercept, so those must move too.",
    ),
    Option(
        "The coefficients and their p-values",
        "The rows now ask different questions, such as 'spring against summer', and get different "
        "answers. The four predictions, and so the residuals, are exactly as before.",
        right=True,
    ),
    Option(
        "The coefficients, but not how many are significant",
        "Each p-value tests one pair of seasons. A new reference picks out different pairs, and "
        "the count depends on which pairs you happen to look at.",
    ),
    Option(
        "The coefficients, the predictions and R²",
        "Whichever level is left out, the model can still give each season its own mean, and "
        "least squares does so. The fit is the same.",
    ),
)

lesson.question(
    "chance_f",
    "Suppose that all four seasons have exactly the same true mean. You draw many samples and "
    "work out F for each. What is its average?",
    Option(
        "Zero: there is nothing for season to explain",
        "Sample means never agree exactly, so giving each season its own always lowers the SSE a "
        "little. F would be zero only if all four happened to be equal.",
    ),
    Option(
        "About 1",
        "A useless column removes, on average, one residual mean square from the SSE. That is "
        "what F divides by, so the top and bottom estimate the same noise variance.",
        right=True,
    ),
    Option(
        "About 3, one for each dummy",
        "The *total* drop in SSE is about three times the noise variance. F divides that drop by "
        "the three columns that bought it.",
    ),
    Option(
        "It grows with the size of the samples",
        "That happens when there is a true gap. Without one, larger samples bring the four means "
        "closer together just fast enough to keep F where it is.",
    ),
)

lesson.question(
    "order",
    "Season alone takes about 24 off the SSE. Summer reviews are shorter, and short reviews are "
    "kinder. How much will season take off a model that already has `word_count`?",
    Option(
        "Less than 24",
        "Knowing that a review is short already tells the model part of what 'summer' would. "
        "Season gets credit only for what is left.",
        right=True,
    ),
    Option(
        "The same: a feature explains what it explains",
        "That is so only when the features are unrelated in the sample: the same mean length in "
        "every season. These two overlap, and the first one in takes the shared part.",
    ),
    Option(
        "More than 24, as there is less noise to hide it",
        "Less noise shrinks the *bottom* of F. It does not add to the drop in SSE. Adjusting can "
        "reveal a gap that another feature was masking, but here adjusting shrinks the gap.",
    ),
)

lesson.question(
    "add_popularity",
    "Popularity is unrelated to season. You add it to the model that has season *and length*. "
    "What happens to summer's lead over winter?",
    Option(
        "It stays the same, because popularity is not a confounder",
        "That would be right if length were not in the model. But we now compare reviews of the "
        "same length. Among those, are summer's films still as popular as winter's?",
    ),
    Option(
        "It shrinks again, because each new feature takes a share",
        "Features do not simply share out a gap. Adding one can move a coefficient either way, "
        "depending on how it is related to the features already there.",
    ),
    Option(
        "It grows, back towards the raw gap",
        "Holding length fixed has made season and popularity related, which hid part of the gap. "
        "The next cells show how it happens.",
        right=True,
    ),
)

lesson.question(
    "island",
    "Penguins on Biscoe average a kilogram more than those on the other two islands. Now compare "
    "birds of the same species. How much of that lead do you expect to remain?",
    Option(
        "All of it: so small a p-value cannot be explained away",
        "A small p-value says that chance alone would rarely give such a gap. It does not say what "
        "the gap is due to, and adjusting asks a different question.",
    ),
    Option(
        "About half: island and species will share the credit",
        "A model does not split the difference. It judges island by birds of one species that "
        "live on different islands, and those turn out to weigh much the same.",
    ),
    Option(
        "Almost none of it",
        "Biscoe is the only island with Gentoos, the heaviest species. Adelies live on all three "
        "islands, and weigh much the same on each.",
        right=True,
    ),
)

lesson.exercise(
    "level_mean",
    why="It is simply the mean rating of the dramas: the mean for action films, plus the gap.",
    hints=[
        "Look at `.params`. Which genre has no row, and so is described by the intercept?",
        "For a drama, the Drama dummy is 1 and the other dummies are 0. The intercept counts for "
        "every review.",
    ],
    mistakes=[
        Mistake(
            "coefficient read as a group's mean",
            'genre_weights["genre[T.Drama]"]',
            "That is the *gap* between dramas and the reference genre, and too low to be anyone's "
            "rating. What is the gap added to?",
        ),
        Mistake(
            "intercept alone",
            'genre_weights["Intercept"]',
            "That is the prediction for the reference genre, Action. A drama uses one more "
            "coefficient.",
        ),
        Mistake(
            "gap added to the overall mean",
            'reviews["rating"].mean() + genre_weights["genre[T.Drama]"]',
            "You added the gap to the mean of all reviews. It is measured from the *reference "
            "level's* mean. Which coefficient is that?",
        ),
        Mistake(
            "every dummy switched on",
            "genre_weights.sum()",
            "You added every coefficient. A review has one genre, so the other dummies are 0.",
        ),
    ],
    tolerance=0.001,
    also=['reviews.groupby("genre")["rating"].mean()["Drama"]'],
)


def _other_genres_dropped(smf, reviews):
    return (
        smf.ols(
            "rating ~ I(genre == 'Comedy')", reviews[reviews["genre"].isin(["Comedy", "Horror"])]
        )
        .fit()
        .conf_int()
        .iloc[1]
    )


def _far_ends_subtracted(smf, reviews):
    ends = smf.ols("rating ~ genre", reviews).fit().conf_int().to_numpy()
    return ends[1] - ends[3, ::-1]


lesson.exercise(
    "contrast",
    why="The interval excludes zero, so comedies are rated above horror films. With Action as the "
    "reference the table held no row for this comparison.",
    hints=[
        "Make Horror the reference level. Then one row of the table is the gap that you want.",
        "`.conf_int()` has a row for each coefficient. Display it, and take the Comedy row.",
    ],
    mistakes=[
        Mistake(
            "default reference",
            'smf.ols("rating ~ genre", reviews).fit().conf_int().loc["genre[T.Comedy]"]',
            "That is comedy against *Action*, the default reference. Choose the reference so that "
            "the Comedy row compares the pair that you want.",
        ),
        Mistake(
            "intervals subtracted",
            'smf.ols("rating ~ genre", reviews).fit().conf_int().iloc[[3, 1]].diff().iloc[1]',
            "You subtracted the ends of two intervals. Estimates subtract, but their uncertainties "
            "do not cancel. Refit, so that this gap is a coefficient in its own right.",
        ),
        Mistake(
            "gap reversed",
            "-comedy_interval.to_numpy()[::-1]",
            "That is horror minus comedy. A coefficient is its own level minus the reference, so "
            "which of the two should be the reference?",
        ),
        Mistake(
            "other genres dropped",
            _other_genres_dropped,
            "That is a sound interval from those two genres alone. This asks for the model of all "
            "five, which estimates the noise from every review.",
        ),
        Mistake(
            "intercept's row",
            'from_horror.conf_int().loc["Intercept"]',
            "The model is right, but that row is the mean rating of horror films. Which row is "
            "the gap from them to comedies?",
        ),
        Mistake(
            "far ends subtracted",
            _far_ends_subtracted,
            "You paired the far ends of two intervals, which is too wide: both estimates are "
            "seldom at their extremes together. Refit, so that this gap has a row of its own.",
        ),
    ],
    also=[
        'smf.ols("rating ~ genre", reviews).fit().t_test([0, 1, 0, -1, 0]).conf_int()[0]',
    ],
)

lesson.exercise(
    "f_ratio",
    why="That is far above 1, so the four kinds of household differ by more than chance would "
    "make them. The model's `.fvalue` holds the same number.",
    hints=[
        "The column holds numbers, so statsmodels fits one slope unless you wrap it in `C()`.",
        "Four levels make three dummies. Divide the drop in SSE from the baseline by 3, and then "
        "by the model's residual mean square.",
    ],
    mistakes=[
        Mistake(
            "codes used as numbers",
            'smf.ols("rating ~ children_in_home", reviews).fit().fvalue',
            "That tests one straight line through 0, 1, 2 and 3 children. To give each kind of "
            "household its own mean, tell the formula that the column is categorical.",
        ),
        Mistake(
            "drop not divided by its df",
            "children_f * 3",
            "You used the whole drop in SSE. F uses the drop *per added column*.",
        ),
        Mistake(
            "levels for df",
            "children_f * 3 / 4",
            "You divided the drop by the number of levels. The baseline already had one "
            "coefficient, so how many were added?",
        ),
        Mistake(
            "sums for mean squares",
            "children_drop / by_children.ssr",
            "That is one sum of squares over another. Divide each by its degrees of freedom first.",
        ),
        Mistake(
            "p-value for F",
            "by_children.f_pvalue",
            "The model is right, but that is the test's p-value. This asks for F itself.",
        ),
        Mistake(
            "drop for F",
            "children_drop",
            "That is the drop in SSE. Share it among the added columns, then compare it with the "
            "residual mean square.",
        ),
        Mistake(
            "baseline's mean square",
            'children_drop / 3 / reviews["rating"].var()',
            "You divided by the baseline's mean square, which still holds the gaps between the "
            "groups. The noise is measured by the *large* model.",
        ),
        Mistake(
            "rows for residual df",
            "children_f * len(reviews) / by_children.df_resid",
            "Nearly: you divided the SSE by the number of reviews. Take off one for each "
            "coefficient of the large model.",
        ),
    ],
    also=['stats.f_oneway(*(g for _, g in reviews.groupby("children_in_home")["rating"]))[0]'],
)


def _season_entered_second(smf, reviews):
    second = smf.ols("rating ~ word_count + season + total_reviews", reviews).fit()
    return cl.anova(second, kind=1).loc["season", "F"]


lesson.exercise(
    "type_two",
    why="Season still matters among reviews of the same length, of equally popular "
    "films. Its F has even risen: popularity takes out noise, and undoes the bias that came from "
    "adjusting for length alone. You would get this F whatever order you wrote the terms in.",
    hints=[
        "'Once the others are in the model' means that season must be added last.",
        "Ask `anova_lm` for Type II, or compare the models with and without season.",
    ],
    mistakes=[
        Mistake(
            "Type I for Type II",
            'anova_lm(three_terms).loc["season", "F"]',
            "That is the Type I value, with season entered *first*. `anova_lm` does that by "
            "default, wherever you write season. Which type tests each term after the others?",
        ),
        Mistake(
            "season alone",
            'smf.ols("rating ~ season", reviews).fit().fvalue',
            "That is season against the baseline, with nothing adjusted for. Both of the models "
            "that you compare should hold the other two features.",
        ),
        Mistake(
            "popularity left out",
            'cl.anova(smf.ols("rating ~ season + word_count", reviews).fit()).loc["season", "F"]',
            "That is season after length alone, from the table above. Fit a new model that also "
            "holds `total_reviews`.",
        ),
        Mistake(
            "whole model's F",
            "three_terms.fvalue",
            "That F tests all three features together against the baseline. You need the row for "
            "season in an ANOVA table.",
        ),
        Mistake(
            "sum of squares for F",
            'anova_lm(three_terms, typ=2).loc["season", "sum_sq"]',
            "The table and the row are right, but that is the drop in SSE. Read the `F` column.",
        ),
        Mistake(
            "season entered second",
            _season_entered_second,
            "That is Type I, with season after length but before `total_reviews`. Season must "
            "come after both.",
        ),
        Mistake(
            "two terms tested together",
            'cl.compare(smf.ols("rating ~ word_count", reviews).fit(), three_terms)["F"]',
            "That tests season and `total_reviews` together. The two models should differ in "
            "season alone.",
        ),
    ],
    also=[
        'cl.anova(three_terms).loc["season", "F"]',
        'cl.compare(smf.ols("rating ~ word_count + total_reviews", reviews).fit(), three_terms).F',
    ],
)


def _t_test_another_way(smf, reviews):
    return (
        smf.ols("rating ~ genre", reviews[reviews["genre"].isin(["Drama", "Horror"])])
        .fit()
        .tvalues.iloc[1]
    )


lesson.exercise(
    "t_test",
    why="`smf.ols` on those two genres prints the same t in its Horror row. Horror ratings are a "
    "little more spread out than drama ratings, which is why Welch's test differs.",
    hints=[
        "Pick out the two sets of ratings, and pass them to `stats.ttest_ind`, horror first.",
        "A linear model has one residual spread for all its rows. Should `equal_var` be true?",
    ],
    mistakes=[
        Mistake(
            "Welch for pooled",
            "stats.ttest_ind(horror_stars, drama_stars, equal_var=False).statistic",
            "That is Welch's t, which gives each group its own variance. It is a good test, but "
            "not the one that least squares reports. Use the test that pools the two.",
        ),
        Mistake(
            "groups swapped",
            "-horror_t",
            "That is drama minus horror. The model subtracts the reference level, which is the "
            "first in the alphabet.",
        ),
        Mistake(
            "F for t",
            "horror_t**2",
            "That is F, which for two groups is the square of t. It has lost the gap's direction.",
        ),
        Mistake(
            "horror against action",
            'smf.ols("rating ~ genre", reviews).fit().tvalues["genre[T.Horror]"]',
            "That row compares horror with *Action*, the reference when all five genres are "
            "kept. This asks about the dramas and the horror films alone.",
        ),
        Mistake(
            "all five genres",
            "smf.ols(\"rating ~ C(genre, Treatment('Drama'))\", reviews).fit().tvalues.iloc[3]",
            "That is the right gap, but its noise is pooled over all five genres. A two-sample "
            "test sees only the two.",
        ),
        Mistake(
            "Welch, with groups swapped",
            "stats.ttest_ind(drama_stars, horror_stars, equal_var=False).statistic",
            "That is Welch's t, for drama minus horror. The model pools the two spreads, and "
            "subtracts its reference level, the first in the alphabet.",
        ),
        Mistake(
            "gap for t",
            "horror_stars.mean() - drama_stars.mean()",
            "That is the row's coefficient, in stars. Its t is that gap over its standard error.",
        ),
    ],
    also=[_t_test_another_way],
)

lesson.exercise(
    "island_means",
    why="Given the same mix of species, the three islands are within 25 g of each other. The raw "
    "means were a kilogram apart.",
    hints=[
        "Fit one model with both features. Then move every bird to Biscoe, keeping its species.",
        "Average the predictions for that altered table, and repeat for the other islands. The "
        "`estimate` column of `cl.marginal_means` does the same.",
    ],
    mistakes=[
        Mistake(
            "raw for adjusted means",
            'penguins.groupby("island")["body_mass_g"].mean()',
            "Those are the raw means, each for that island's own mix of species. Put `species` in "
            "the model, and predict for the *same* birds on each island.",
        ),
        Mistake(
            "reference species only",
            'like_for_like.predict(pd.DataFrame({"island": island_names, "species": "Adelie"}))',
            "Those are the predictions for Adelies, the reference species. Average over all the "
            "birds in the table.",
        ),
        Mistake(
            "balanced grid for observed rows",
            'cl.marginal_means(like_for_like, "island", over="grid")["estimate"]',
            "Those count each species equally. They are marginal means too, but this asks for the "
            "mix of species in the observed rows.",
        ),
        Mistake(
            "coefficients read as means",
            "like_for_like.params.iloc[:3]",
            "Those are the intercept and two gaps from it. Turn them into predictions, and "
            "average those.",
        ),
        Mistake(
            "species for islands",
            'cl.marginal_means(like_for_like, "species")["estimate"]',
            "The model is right, but those are the means for the three species. Ask for the "
            "islands'.",
        ),
        Mistake(
            "grand mean for every island",
            "np.full(3, like_for_like.fittedvalues.mean())",
            "That is the mean of all the birds, three times. Change the `island` column to one "
            "island *before* you predict, and do so once for each island.",
        ),
    ],
    # Two of the islands differ by only 3 g.
    tolerance=0.0005,
    also=['cl.marginal_means(like_for_like, "island")["estimate"]'],
)


def _tukey(stats, reviews):
    return stats.tukey_hsd(*(g for _, g in reviews.groupby("genre")["rating"])).pvalue.min()


def _two_genres_alone(stats, reviews):
    by_genre = reviews.groupby("genre")["rating"]
    return stats.ttest_ind(by_genre.get_group("Drama"), by_genre.get_group("Horror")).pvalue


lesson.exercise(
    "best_and_worst",
    why="Dramas and horror films do seem to differ, but the evidence is weaker than the ordinary "
    "p-value suggests. She chose the largest of ten gaps, and the largest of ten is often large "
    "by chance. Holm's, Bonferroni's and Tukey's methods all allow for that.",
    hints=[
        "Did she choose this pair before or after seeing the data? How many pairs could she have "
        "chosen?",
        "Make the table of every pair of genres, and find the row with the largest gap.",
    ],
    mistakes=[
        Mistake(
            "p-value not adjusted",
            'genre_pairs.loc["Horror-Drama", "P>|t|"]',
            "That is the right pair, with the p-value for a comparison planned in advance. She "
            "picked this pair because its gap was the largest.",
        ),
        Mistake(
            "two genres tested alone",
            _two_genres_alone,
            "That tests the two genres as if no others had been looked at. Fit all five, and "
            "allow for the number of pairs that she chose from.",
        ),
        Mistake(
            "F test for a pair",
            "genre_model.f_pvalue",
            "That is the F test, which says that the five means are not all equal. She asks about "
            "one pair.",
        ),
        Mistake(
            "levels for pairs",
            "fair_p / 2",
            "You multiplied by the number of genres. How many *pairs* do five genres make?",
        ),
        Mistake(
            "six pairs, as for seasons",
            "fair_p * 0.6",
            "You allowed for six tests, as four seasons need. Five genres make more pairs.",
        ),
        Mistake(
            "another pair",
            'genre_pairs.loc["Horror-Comedy", "pvalue-holm"]',
            "That is an adjusted p-value, but for another pair. Which row has the largest gap?",
        ),
    ],
    variants=[_tukey, "1 - (1 - fair_p / 10) ** 10"],
    also=["10 * genre_model.t_test([0, 0, 1, -1, 0]).pvalue"],
)

lesson.exercise(
    "report",
    section="Which seasons differ?",
    why="Adelies and Chinstraps differ by less than a tenth of a millimetre, well within chance. "
    "The large F comes from the Gentoos. F says that the means are not *all* equal, and one "
    "unusual group is enough for that.",
    hints=[
        "What exactly is the hypothesis that F rejects?",
        "Compare every pair of species, or look at the three means.",
    ],
    choices={
        "A": "With one categorical feature, the intercept is the reference level's mean, so that "
        "is right. Which sentence claims more than its evidence shows?",
        "C": "That reads a dummy's coefficient correctly, as a gap from the reference level. "
        "Which sentence claims more than its evidence shows?",
        "D": "That is true: a new reference changes no prediction, so it changes neither F nor R².",
    },
    mistakes=[
        Mistake(
            "Gentoos against Adelies",
            "abs(depth_model.params.iloc[2])",
            "That is the gap between Gentoos and Adelies. Another pair is much closer.",
            when="np.allclose(answer, 3.38, atol=0.03)",  # also as sentence C rounds it
        ),
        Mistake(
            "largest gap",
            'depth_pairs["coef"].abs().max()',
            "That is the largest of the three gaps. Ignore the signs, and take the smallest.",
        ),
        Mistake(
            "p-value for gap",
            "depth_model.pvalues.iloc[1]",
            "That is the right pair's p-value. Give the gap itself, in millimetres.",
        ),
    ],
    within=0.005,
    # The report gives its depths to one decimal, so the student may too.
    variants=["round(smallest_gap, 1)"],
    also=['"B", np.diff(np.sort(penguins.groupby("species")["bill_depth_mm"].mean())).min()'],
)

lesson.exercise(
    "couriers",
    section="Does season matter at all?",
    why="In the simulation, the scooter takes about 33 minutes, except on one trip in four, when "
    "it must stop to recharge and takes about 61. It almost never takes 40. F compares *means*, "
    "and these four are equal. Groups with the same mean and spread can still be very different.",
    hints=[
        '`plt.plot(deliveries["minutes"], deliveries["courier"], "o", alpha=0.3)` draws a row of '
        "dots for each courier. Histograms work too.",
        "Look at 40 minutes in each row. Then read off the middle of the larger cluster.",
    ],
    choices={
        name: f"The {name.lower()}'s times form one cluster around the mean, so 40 minutes is a "
        "fair guess. Look for a courier with almost no deliveries near 40."
        for name in ("Bicycle", "Car", "Van")
    },
    mistakes=[
        Mistake(
            "mean for the usual time",
            'deliveries.query("courier == \'Scooter\'")["minutes"].mean()',
            "That is about the mean, and hardly any of these deliveries take that long. Where "
            "are most of the dots?",
            when="38 <= answer <= 43",
        ),
        Mistake(
            "the smaller cluster",
            "61.0",
            "That is the slow cluster. Which of the two holds more deliveries?",
            when="54 <= answer <= 68",
        ),
    ],
    accept="29.5 <= answer <= 36.5",
    also=['"Scooter", 30', '"scooter", 35'],
)

lesson.writing(
    "blog",
    prompt='The editor writes: "Sunshine adds 0.23 stars to a review. The other third of the '
    'summer gap is just people writing less. We know, because we controlled for length." What can '
    "she safely say, and what is wrong with her draft?",
    model_answer="You can safely say that summer reviews give about 0.33 stars more than winter "
    "ones, on average (95% confidence interval 0.23 to 0.43). Please drop the claim about a third: "
    "length depends on both the season and the film's popularity, so at the same length we compare "
    "less popular summer films with more popular winter ones. With popularity held fixed too, the "
    "gap is 0.29, which leaves little for length to explain. And we never measured sunshine: "
    "holidays, or anything else that changes with the season, could be the cause.",
    points=[
        "You give the raw gap as the safe finding, with its interval.",
        "You explain that holding length fixed compares films of different popularity.",
        "You say that, with popularity in the model, length explains much less than a third.",
        "You say that a summer gap does not show an effect of *sunshine*.",
    ],
)
