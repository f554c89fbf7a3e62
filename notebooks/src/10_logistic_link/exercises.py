"""The logistic link."""

import numpy as np
import pandas as pd

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "line",
    "The target is 1 for a good rating and 0 otherwise. You fit an ordinary least-squares line to "
    "it. What will the line predict?",
    Option(
        "Only 0 or 1, since it has never seen any other value",
        "A line aims at the *mean* of the target, and the mean of some zeros and ones lies between "
        "them. A sloping line cannot jump from one value to another.",
    ),
    Option(
        "Anything from 0 to 1, but nothing outside",
        "That is what we would like. But nothing tells a line where the limits are: it falls by "
        "the same amount for every word, for ever.",
    ),
    Option(
        "Any number, even a negative one",
        "Near the middle of the data its predictions are sensible shares. But a sloping line must "
        "cross 0 and 1 somewhere, and here it crosses 0 among our own reviews.",
        right=True,
    ),
)

lesson.question(
    "confident",
    "It rains on nine days out of ten. Each day, one forecaster gave rain a 70% chance, and "
    "another gave it 99.9%. Who gave the higher probability to all ten days' weather together?",
    Option(
        "The one who said 70%",
        "Nine factors of 0.7 and one of 0.3 make 0.012. Nine of 0.999 and one of 0.001 make only "
        "0.001. One confident mistake outweighs nine confident successes.",
        right=True,
    ),
    Option(
        "The one who said 99.9%",
        "That forecaster does better on nine days, but gave the dry day one chance in a thousand. "
        "The probabilities are multiplied, so that one factor makes the product tiny.",
    ),
    Option(
        "Neither: each was right on nine days",
        "Counting correct days ignores how sure each forecaster was. The product of the ten "
        "probabilities does not, and here one product is over ten times the other.",
    ),
)

lesson.question(
    "triple",
    "A review has a 50% chance of being good. Another has three times its odds. What is that "
    "one's chance?",
    Option(
        "150%, so the model must be wrong",
        "That triples the probability. Odds have no upper limit, so they can be tripled, and "
        "the probability that goes with them stays below 1.",
    ),
    Option(
        "About 67%",
        "That is two good reviews for each other one: odds of 2. A chance of 50% is odds of 1, so "
        "we need odds of 3.",
    ),
    Option(
        "75%",
        "Odds of 1 become odds of 3: three good reviews for each other one, or three in four. The "
        "odds tripled, but the probability grew only by half.",
        right=True,
    ),
    Option(
        "About 95%",
        "That adds 3 to the *log*-odds, which multiplies the odds by 20. Tripling the odds adds "
        "only log 3, about 1.1.",
    ),
)

lesson.question(
    "costs",
    "Suppose that a false positive (a badge on a bad review) costs the site four times as much "
    "as a false negative. Which predicted chances should get the badge?",
    Option(
        "Still those above 0.5: the probabilities have not changed",
        "They have not, but the costs have. At 0.6, a badge risks 0.4 × 4 = 1.6 and no badge "
        "risks only 0.6 × 1.",
    ),
    Option(
        "Those above 0.8",
        "At 0.8, a badge risks 0.2 × 4 and no badge risks 0.8 × 1: a tie. Only above that is the "
        "badge cheaper on average.",
        right=True,
    ),
    Option(
        "Those above 0.2",
        "A lower threshold hands out more badges, and so makes more of the mistake that has just "
        "become costly. It would be right if a false *negative* cost four times as much.",
    ),
)

lesson.question(
    "separation",
    "By accident you use `rating` itself as the feature for `rating_good`. It sorts the two "
    "classes perfectly. Which slope has the highest likelihood?",
    Option(
        "A slope of 1, since the two columns say the same thing",
        "A slope of 1 in log-odds is a gentle curve, which gives a review of 3.5 stars only about "
        "a 63% chance of being good. A steeper one does far better.",
    ),
    Option(
        "A steep one, with a tiny standard error",
        "Whichever steep slope you name, twice that slope fits better still. Software that stops "
        "at one of them reports a *huge* standard error.",
    ),
    Option(
        "None: steeper is always better",
        "With no review on the wrong side, confidence is never punished. The curve tends to a "
        "step, and the slope grows without limit.",
        right=True,
    ),
)

lesson.exercise(
    "probability",
    why="The weighted sum is positive, so the odds are above 1 and the probability is "
    "above a half. That is a quick check on any such sum.",
    hints=[
        "Work out the weighted sum first. It is on the scale of log-odds.",
        "`np.exp` turns log-odds into odds, and odds / (1 + odds) is the probability.",
    ],
    mistakes=[
        Mistake(
            "log-odds for probability",
            "weighted_sum",
            "That is the weighted sum, which is the log-odds. No probability exceeds 1. Which "
            "function brings it back between 0 and 1?",
        ),
        Mistake(
            "odds for probability",
            "np.exp(weighted_sum)",
            "Those are the odds: so many good reviews for each other one. What *share* of the "
            "reviews is that?",
        ),
        Mistake(
            "wrong class as the event",
            "1 - short_chance",
            "That is the chance that the review is *not* good. Check the minus sign inside `exp`: "
            "positive log-odds should give more than a half.",
        ),
        Mistake(
            "brackets missing",
            "1 + np.exp(-weighted_sum)",
            "No probability exceeds 1. Python divides before it adds, so the whole bottom of the "
            "fraction needs brackets round it.",
        ),
        Mistake(
            "log-odds taken as odds",
            "weighted_sum / (1 + weighted_sum)",
            "You treated the weighted sum as the odds. It is their *log*, so undo that first.",
        ),
    ],
    also=["expit(1.4)", "np.exp(1.4) / (1 + np.exp(1.4))"],
)

lesson.exercise(
    "likelihood",
    why="Set the figure's sliders to this curve and you will see the same score. It is too "
    "hopeful about long reviews, and pays for each one that turned out not to be good.",
    hints=[
        "`expit` of the weighted sum gives each review's probability of being good.",
        "For a review that was not good, the probability of what happened is 1 minus that. "
        "`np.where(y == 1, a, b)` picks between two columns. Then take logs, and add.",
    ],
    mistakes=[
        Mistake(
            "outcomes ignored",
            "np.log(says_good).sum()",
            "That scores every review as if it had been good. What probability did the curve give "
            "to the outcome of a review whose `y` is 0?",
        ),
        Mistake(
            "wrong class as the event",
            "np.log(1 - said_of_outcome).sum()",
            "You scored the outcomes that did *not* happen. The curve gives the probability that "
            "`y` is 1, so swap the two cases.",
        ),
        Mistake(
            "logs not taken",
            "said_of_outcome.sum()",
            "You added the probabilities themselves. They should be multiplied, which is the same "
            "as adding their *logs*.",
        ),
        Mistake(
            "likelihood for its log",
            "said_of_outcome.prod()",
            "That tiny number is the likelihood itself. One more step gives the log-likelihood.",
        ),
        Mistake(
            "the baseline's score",
            "np.log(np.where(y == 1, y.mean(), 1 - y.mean())).sum()",
            "That is the baseline's score again. In place of `y.mean()`, give each review the "
            "probability that the curve gives it.",
        ),
        Mistake(
            "mean for sum",
            "np.log(said_of_outcome).mean()",
            "That is the average for one review. The log-likelihood is the total over all 40.",
        ),
        Mistake(
            "only the good reviews scored",
            "np.log(says_good[y == 1]).sum()",
            "That scores the good reviews only. Each of the others contributes too: the log of "
            "the probability that it would *not* be good.",
        ),
    ],
    also=['smf.logit("rating_good ~ word_count", reviews.head(40)).loglike(np.array([2, -0.1]))'],
)


def _is_a_risk_ratio(answer, film_fit, reviews):
    """A risk ratio depends on where it starts, so try the lengths that a student would choose."""
    lengths = reviews["length_minutes"]

    def chance(minutes):
        return film_fit.predict(pd.DataFrame({"length_minutes": minutes})).to_numpy()

    starts = np.array([60, 90, 100, 120, lengths.mean()])
    shorter, longer = chance(lengths), chance(lengths + 30)
    overall = [longer.mean() / shorter.mean(), (longer / shorter).mean()]
    ratios = [*chance(starts + 30) / chance(starts), *overall]
    given = float(np.squeeze(answer))
    return any(np.isclose(given, [r, float(f"{r:.3g}")], rtol=3e-4).any() for r in ratios)


lesson.exercise(
    "odds_ratio",
    why="Each minute multiplies the odds by the same small factor, and thirty of them compound, "
    "like interest. The model gives the same factor from 90 minutes to 120 as from 120 to 150.",
    hints=[
        "The slope is the change in log-odds for one minute. What is it for 30?",
        "Multiply the slope by 30 first, and take `np.exp` second.",
    ],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "log-odds for odds ratio",
            "30 * per_minute",
            "That is what half an hour *adds* to the log-odds. By what does it multiply the odds?",
        ),
        Mistake(
            "risk ratio for odds ratio",
            'np.divide(*film_fit.predict(pd.DataFrame({"length_minutes": [150, 120]})))',
            "That looks like one *probability* divided by another: a risk ratio, which depends on "
            "the length that you start from. Turn each probability into odds before you divide.",
            when=_is_a_risk_ratio,
        ),
        Mistake(
            "the slope for words",
            'np.exp(30 * smf.logit("rating_good ~ word_count", reviews).fit().params.iloc[1])',
            "That is for a review of 30 more *words*, from `model`. Fit a new model, with the "
            "film's `length_minutes` as its feature.",
        ),
        Mistake(
            "one unit only",
            "np.exp(per_minute)",
            "That is the odds ratio for a single minute. The films differ by 30.",
        ),
        Mistake(
            "ratio multiplied, not compounded",
            "30 * np.exp(per_minute)",
            "You multiplied the odds ratio by 30. Steps add up on the scale of log-odds, so bring "
            "in the 30 *before* `np.exp`.",
        ),
        Mistake(
            "wrong class as the event",
            "np.exp(-30 * per_minute)",
            "That ratio is upside down: it is for the shorter film, or for a rating that is *not* "
            "good. The slope is positive, so expect more than 1.",
        ),
        Mistake(
            "percentages added, not compounded",
            "1 + 30 * (np.exp(per_minute) - 1)",
            "You added one minute's percentage 30 times. Each minute multiplies the odds that the "
            "last one left, so the steps compound.",
        ),
        Mistake(
            "increase for factor",
            "half_hour_ratio - 1",
            "That is how much the odds *grow*, as a share of what they were. This asks for the "
            "factor that multiplies them.",
        ),
        Mistake(
            "least squares on a yes-or-no target",
            'np.exp(30 * np.polyfit(reviews["length_minutes"], reviews["rating_good"], 1)[0])',
            "That slope came from `smf.ols`, so it is not in log-odds. Fit with `smf.logit`.",
        ),
    ],
    also=[
        'np.exp(cl.fit("rating_good ~ length_minutes", reviews, "binomial").params.iloc[1])**30',
        "np.exp(per_minute).round(3) ** 30",
    ],
)

lesson.exercise(
    "headline",
    why="Divide by 0.4 and the risk ratio is about 1.5. That is a real benefit, but a long way "
    'from "more than twice as likely".',
    hints=[
        "An odds ratio acts on odds. What are the odds of recovery without the treatment?",
        "Turn 0.4 into odds, and multiply by the odds ratio. Then go back to a probability, with "
        "odds / (1 + odds).",
    ],
    mistakes=[
        Mistake(
            "odds ratio read as risk ratio",
            "2.2 * 0.4",
            "That is the newspaper's mistake: you multiplied the *probability*. The same rule "
            "would take 50% to 110%. Multiply the odds.",
        ),
        Mistake(
            "odds for probability",
            "treated_odds",
            "Those are the odds of recovery with the treatment. Turn them back into a probability.",
        ),
        Mistake(
            "probability taken as odds",
            "0.88 / 1.88",
            "You used 0.4 as the starting odds, but it is a probability. How many recover for each "
            "one who does not?",
        ),
        Mistake(
            "odds ratio added to log-odds",
            "expit(np.log(0.4 / 0.6) + 2.2)",
            "You added 2.2 to the log-odds. It is an odds ratio, so it is its *log* that is added.",
        ),
        Mistake(
            "odds ratio taken as odds",
            "2.2 / 3.2",
            "You used 2.2 as the odds. It is a ratio: the treated odds are 2.2 *times* the "
            "untreated odds, so find those first.",
        ),
    ],
    also=["expit(np.log(0.4 / 0.6) + np.log(2.2))"],
)

lesson.exercise(
    "precision",
    why="It is above the threshold, as it should be: 0.75 is the *least* chance that any of these "
    "reviews was given. The price is that most good reviews go without a badge.",
    hints=[
        "`chance >= 0.75` marks the reviews that get a badge.",
        "Keep only those rows of `actual`. The mean of zeros and ones is the share of ones.",
    ],
    mistakes=[
        Mistake(
            "sensitivity for precision",
            "badged[actual == 1].mean()",
            "That is the share of *good* reviews that get a badge: the sensitivity. Turn it round, "
            "and start from the reviews that have a badge.",
        ),
        Mistake(
            "accuracy for precision",
            "(badged == actual).mean()",
            "That is the accuracy, over all 2,000 reviews. Look only at those with a badge.",
        ),
        Mistake(
            "wrong class as the event",
            "1 - badge_precision",
            "That is the share of badged reviews that are *not* good. In `actual`, 1 means good.",
        ),
        Mistake(
            "threshold left at a half",
            "actual[chance >= 0.5].mean()",
            "That is the precision at a threshold of 0.5. This site is stricter.",
        ),
        Mistake(
            "predicted for observed",
            "chance[badged].mean()",
            "That is what the model *expects* of the badged reviews. What really happened to them "
            "is in `actual`.",
        ),
        Mistake(
            "share with a badge",
            "badged.mean()",
            "That is the share of reviews that get a badge. How many of *those* are good? The "
            "truth is in `actual`.",
        ),
        Mistake(
            "share of all reviews",
            "(badged & (actual == 1)).mean()",
            "You counted the right reviews, but divided by all 2,000. Divide by the number that "
            "got a badge.",
        ),
    ],
    also=["pd.crosstab(actual, badged, normalize='columns').iloc[1, 1]"],
)

lesson.exercise(
    "clinton",
    why="A logistic model always speaks of the class coded 1. Code the target the other way round "
    "and every coefficient changes sign, while the predictions say just the same.",
    hints=[
        "Fit with `smf.logit`, and pass `.predict` a table of one row with the three features.",
        "The target is 1 for Dole, so ask yourself whose probability `.predict` returns.",
    ],
    within=0.003,
    mistakes=[
        Mistake(
            "wrong class as the event",
            "1 - clinton_chance",
            "That is the probability of the class coded 1. Which candidate is that?",
        ),
        Mistake(
            "log-odds for probability",
            "np.log((1 - clinton_chance) / clinton_chance)",
            "That is the weighted sum: the log-odds of a vote for Dole. Turn it into a "
            "probability, and then think about whose it is.",
        ),
        Mistake(
            "Clinton's log-odds for his probability",
            "np.log(clinton_chance / (1 - clinton_chance))",
            "That looks like a probability, but it is the log-odds of a vote for Clinton. One step "
            "remains.",
        ),
        Mistake(
            "least squares on a yes-or-no target",
            "1 - smf.ols(vote_formula, voters).fit().predict(respondent)",
            "That comes from a straight line, `smf.ols`. The target is a yes or a no, so fit with "
            "`smf.logit`.",
        ),
        Mistake(
            "sigmoid applied twice",
            "1 - expit(1 - clinton_chance)",
            "`.predict` already returns a probability, and you put it through the sigmoid again.",
        ),
        Mistake(
            "features left out",
            '1 - smf.logit("voted_dole ~ self_left_right", voters).fit().predict(respondent)',
            "That comes from the model with one feature. Add `age` and `income_band`.",
        ),
    ],
    also=[
        "expit(-vote_fit.params @ [1, 4, 30, 22])",
        "expit(-vote_fit.params.round(3) @ [1, 4, 30, 22])",
    ],
)


def _held_out_another_way(calls_dole, testing):
    return [
        np.trace(pd.crosstab(calls_dole, testing["vote"])) / len(testing),
        (testing["vote"] == "Clinton").mean(),
    ]


def _scored_on_training_rows(training, party_fit, commoner):
    return [
        (guess == training["voted_dole"]).mean()
        for guess in (party_fit.predict(training) >= 0.5, commoner)
    ]


def _model_scored_on_training_rows(party_fit, training, two_accuracies):
    fitted_calls = party_fit.predict(training) >= 0.5
    return [(fitted_calls == training["voted_dole"]).mean(), two_accuracies[1]]


lesson.exercise(
    "held_out",
    why="The model is right about nine times in ten on the test rows, far ahead of the "
    "majority guess. That is good prediction and thin explanation: people who feel Republican "
    "vote Republican.",
    hints=[
        "Fit on the training rows only. Predict for the test rows, and compare with 0.5.",
        "Accuracy is the mean of `calls == outcomes`. For the second number, every call is the "
        "same: whichever of 0 and 1 is commoner among the training rows.",
    ],
    mistakes=[
        Mistake(
            "scored on training rows",
            _scored_on_training_rows,
            "Those scores are for the rows that the model was fitted to. Score on the test rows.",
        ),
        Mistake(
            "minority for majority",
            "[two_accuracies[0], 1 - two_accuracies[1]]",
            "The model's accuracy is right. Your second number is the share who chose Dole, but "
            "was he the commoner choice?",
        ),
        Mistake(
            "a half as the baseline",
            "[two_accuracies[0], 0.5]",
            "The model's accuracy is right. A coin scores 0.5, but always naming the more popular "
            "candidate does better. How much better?",
        ),
        Mistake(
            "errors for accuracy",
            "[1 - share for share in two_accuracies]",
            "Those are the shares of *wrong* calls. Check which class a probability above 0.5 "
            "stands for, and count the matches.",
        ),
        Mistake(
            "model scored on training rows",
            _model_scored_on_training_rows,
            "The majority guess is right, but your first number is the model's accuracy on the "
            "rows that it was fitted to. Predict for the test rows.",
        ),
        Mistake(
            "majority guess scored on training rows",
            '[two_accuracies[0], (training["voted_dole"] == commoner).mean()]',
            "The model's accuracy is right. Score the majority guess on the same test rows.",
        ),
    ],
    also=[_held_out_another_way],
)


def _fall_in_deviance_tested(adjusted, schooled):
    from scipy import stats

    return "no", stats.chi2.sf(2 * (schooled.llf - adjusted.llf), 6)


def _fall_not_doubled(adjusted, schooled):
    from scipy import stats

    return stats.chi2.sf(schooled.llf - adjusted.llf, 6)


lesson.exercise(
    "education",
    why="The deviance falls a little, as it must with six more coefficients, and the AIC is "
    "slightly worse. That does not prove that education is unrelated to the vote. These data show "
    "no clear gain from it, once position, age and income are known.",
    hints=[
        "Fit a second model: the features of `adjusted`, and `education` too.",
        "`cl.compare(smaller, larger)` tests all the extra coefficients at once.",
    ],
    choices={
        "yes": "The deviance always falls when columns are added, and one small p-value among six "
        "dummy columns can be chance. What does the test of all six together say?"
    },
    mistakes=[
        Mistake(
            "one dummy column for the whole feature",
            'schooled.pvalues.filter(like="education").min()',
            "That tests one level against the reference level. Test all six columns together.",
        ),
        Mistake(
            "Wald test for likelihood-ratio test",
            'schooled.wald_test_terms(scalar=True).table["pvalue"].filter(like="education").item()',
            "That is a Wald test. It is sound too, and agrees here, but it is built from the "
            "standard errors. This asks for the test of the fall in deviance.",
        ),
        Mistake(
            "the whole model against the baseline",
            "schooled.llr_pvalue",
            "That is the summary's `LLR p-value`, which tests *all* the slopes. Compare your model "
            "with `adjusted`, so that only education differs.",
        ),
        Mistake(
            "other features left out",
            'smf.logit("voted_dole ~ education", voters).fit(disp=False).llr_pvalue',
            "That tests education alone. Keep the features of `adjusted` in both models.",
        ),
        Mistake(
            "statistic for p-value",
            "2 * (schooled.llf - adjusted.llf)",
            "That is the fall in deviance. How often would chance give a fall so large?",
        ),
        Mistake(
            "log-likelihood for deviance",
            _fall_not_doubled,
            "You tested the change in log-likelihood. The change in deviance is twice as large.",
        ),
    ],
    also=[_fall_in_deviance_tested],
)

lesson.writing(
    "income",
    prompt="A journalist asks what the model of the vote on position, age and income says about "
    "income. In two or three sentences, compare people who are five income bands apart.",
    model_answer="Among people of the same age and the same position from liberal to conservative, "
    "those five income bands higher had about 1.6 times the odds of choosing Dole (95% confidence "
    "interval 1.4 to 1.9). For example, where people in the lower band had a 50% chance of "
    "choosing him, those in the higher band had about 61%. This compares different people in one "
    "survey, so it does not show that more money would change anyone's vote.",
    points=[
        "The ratio for five bands is about 1.6: the ratio for one band to the power 5.",
        'It is a ratio of *odds* of choosing Dole, not "1.6 times as likely".',
        "Age and political position are held equal.",
        "There is an interval, and an example in probabilities that a reader can follow.",
        "It describes an association, and claims no cause.",
    ],
)

lesson.exercise(
    "chatbot",
    why="Odds ratios are not collapsible. Adjusting for a strong predictor moves one away from 1 "
    "even when the groups are perfectly balanced, and random assignment of 2,000 people makes a "
    "large imbalance unlikely. The 2.0 compares the whole groups, and the 2.5 compares smokers of "
    "equal dependence. To see whether the groups differed, compare their scores directly.",
    hints=[
        "Check each statement's reasoning. Could its numbers arise in any other way?",
        "Look again at the table of severe and mild patients. Were those groups unbalanced?",
    ],
    choices={
        "A": 'This one is sound. The odds are 40/60 and 25/75, whose ratio is 2.0. "As likely" is '
        "rightly kept for the risk ratio, 40/25.",
        "B": "This one is sound. A useless column lowers the deviance by about 1, so 520 is a very "
        "large fall. And the statement claims only prediction.",
        "D": "This one is sound. AIC adds 2 for each coefficient, so a fall in deviance of 0.6 "
        "leaves it 1.4 higher.",
    },
)


def _late_with_comet(formula, fit="logit"):
    return f'smf.{fit}("{formula}", parcels).fit(disp=False).predict(offers).iloc[1]'


def _late_on_log_distance(joined_by):
    def chance(smf, parcels, offers):
        fit = smf.logit(f"late ~ courier {joined_by} np.log(distance_km)", parcels).fit(disp=False)
        return fit.predict(offers).iloc[1]

    return chance


def _parcel_another_way(parcels):
    from sklearn.linear_model import LogisticRegression

    features = np.c_[parcels["courier"] == "Comet", parcels["distance_km"] / 100]
    fit = LogisticRegression(C=1e9, tol=1e-8).fit(features, parcels["late"])
    return "Comet", fit.predict_proba([[1, 3]])[0, 1]


lesson.exercise(
    "parcel",
    why="These records were simulated. At any distance, Comet's odds of being late are 0.41 times "
    "Arrow's, and the true probabilities at 300 km are 0.23 and 0.43. Comet is late more often "
    "overall only because it is given most of the long trips. Distance is a confounder.",
    hints=[
        "Do the two couriers carry the same kind of parcel? Compare their distances.",
        "The target is a yes or a no. Put both features in a model, and predict for each courier.",
    ],
    choices={
        "Arrow": "Arrow is late less often overall. But do the two couriers travel the same "
        "distances? Compare them on trips like this one."
    },
    within=0.01,
    variants=[
        _late_with_comet("late ~ courier * distance_km"),
        _late_with_comet("late ~ courier + distance_km", "probit"),
        _late_with_comet("late ~ courier + distance_km", "ols"),
        _late_on_log_distance("+"),
        _late_on_log_distance("*"),
        _late_with_comet("late ~ courier + cr(distance_km, df=3, constraints='center')"),
        _late_with_comet("late ~ courier + distance_km + I(distance_km**2)"),
    ],
    mistakes=[
        Mistake(
            "distance left out",
            'parcels.groupby("courier")["late"].mean()["Comet"]',
            "That is Comet's share of late parcels over all distances. This one travels 300 km.",
        ),
        Mistake(
            "courier left out",
            _late_with_comet("late ~ distance_km"),
            "That is for 300 km with both couriers mixed. Put the courier in the model too.",
        ),
        Mistake(
            "the other courier",
            "delays.predict(offers).max()",
            "That is the probability for Arrow. Give the one for the courier that you chose.",
        ),
        Mistake(
            "wrong class as the event",
            "1 - late_chance",
            "That is the probability of arriving on time. The event, coded 1, is being late.",
        ),
        Mistake(
            "odds for probability",
            "late_chance / (1 - late_chance)",
            "Those are the odds of being late. Turn them into a probability.",
        ),
    ],
    also=[_parcel_another_way],
)


def _poll_scores(trained_on, scored_on):
    fits = f"(smf.logit(each, {trained_on}).fit(disp=False) for each in (short, long))"
    right = f'(fit.predict({scored_on}) >= 0.5) == {scored_on}["voted_dole"]'
    return f"[({right}).mean() for fit in {fits}]"


lesson.exercise(
    "small_poll",
    why="On the poll itself the long formula scores higher, but on the others it scores slightly "
    "lower. So small a gap could be chance, but the five extra features show no gain. Both are far "
    "above the majority guess, which is right about six times in ten.",
    hints=[
        "Which rows may the models learn from, and which rows must they predict?",
        "Fit each formula to `poll`. Accuracy is the mean of `calls == outcomes` on `others`.",
    ],
    mistakes=[
        Mistake(
            "trained on all rows",
            _poll_scores("voters", "others"),
            "Your models were fitted to all of `voters`, so they had already seen the votes that "
            "they were asked to predict. Fit them only to the people whom you interviewed.",
        ),
        Mistake(
            "scored on training rows",
            _poll_scores("poll", "poll"),
            "Those scores are for the people whom the models were fitted to. Score the others.",
        ),
        Mistake(
            "trained and scored on all rows",
            _poll_scores("voters", "voters"),
            "You fitted and scored on all of `voters`. Fit to one part, and score on the other.",
        ),
        Mistake(
            "trained on the test rows",
            _poll_scores("others", "others"),
            "You fitted the models to `others`, whose votes you would not know. Fit to the poll.",
        ),
        Mistake(
            "training rows among the test rows",
            _poll_scores("poll", "voters"),
            "The fits are right, but `voters` includes the poll. Score only on `others`.",
        ),
        Mistake(
            "errors for accuracy",
            "[1 - share for share in poll_accuracies]",
            "Those are the shares of *wrong* calls. Count the matches.",
        ),
    ],
    also=['[np.trace(pd.crosstab(calls, others["vote"])) / len(others) for calls in poll_calls]'],
)
