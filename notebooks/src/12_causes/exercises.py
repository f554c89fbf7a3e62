"""Causes: what to adjust for."""

from functools import partial
from itertools import combinations

import numpy as np

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "homework",
    "Tutors help partly by getting pupils to do more homework. You want to know how much a tutor "
    "raises the score. What happens if you also adjust for hours of homework?",
    Option(
        "The estimate becomes more accurate, because one more thing is held equal",
        "You would compare a tutored pupil with an untutored one who does just as much homework. "
        "But the extra homework is one of the things that the tutor achieved.",
    ),
    Option(
        "The estimate becomes too small",
        "Holding homework equal removes the part of the effect that works through homework. "
        "What is left is smaller than what a tutor really brings.",
        right=True,
    ),
    Option(
        "Nothing, because homework is not a confounder",
        "It is not a confounder, but that does not make it harmless. Any feature that is related "
        "to both tutoring and the score will move the coefficient.",
    ),
)

lesson.question(
    "admitted",
    "Among all applicants, the test and the interview are unrelated. How are they related among "
    "the students who were admitted?",
    Option(
        "Still unrelated: admitting someone does not change their marks",
        "No mark changes, but some combinations of marks have gone. Who is missing from the "
        "college's table?",
    ),
    Option(
        "Positively: these students are good at both",
        "Both averages are higher than among all applicants. The question is about differences "
        "*among* the students, and few of them are excellent at both.",
    ),
    Option(
        "Negatively: a better test goes with a worse interview",
        "A student with a weak test got in only with a strong interview, while one with a strong "
        "test did not need it. Those who were weak in both are missing.",
        right=True,
    ),
)

lesson.question(
    "second_reading",
    "You measure 800 people's blood pressure, and invite back those above 150 mmHg. Nobody is "
    "treated, and nobody's health changes. What will this group's mean be a month later?",
    Option(
        "About the same as before",
        "That is true of all 800 together. But this group was chosen for its high readings, so it "
        "holds many people who were having an unusually high day.",
    ),
    Option(
        "Lower, but still above the mean of all 800",
        "Part of each high reading was the person and part was the day. Only the first part is "
        "repeated.",
        right=True,
    ),
    Option(
        "Equal to the mean of all 800",
        "That would be so if readings were pure chance. People do differ in their usual level, "
        "and this group's is high.",
    ),
)


def _by_algebra(table, target, *features):
    design = np.column_stack([table[list(features)], np.ones(len(table))])
    return np.linalg.lstsq(design, table[target])[0][0]


lesson.exercise(
    "fair_comparison",
    why="That is within one standard error of the 5 marks in the recipe. Among pupils with the "
    "same mark last year, only chance decided who got a tutor, so the comparison is fair.",
    hints=[
        "To compare pupils who are equal in something, add it to the formula.",
        'Fit `score` on `tutored` and `last_year`, then read `.params["tutored"]`.',
    ],
    mistakes=[
        Mistake(
            "confounder left out",
            'smf.ols("score ~ tutored", school).fit().params["tutored"]',
            "That is the plain difference between the groups. Which column says where they began?",
        ),
        Mistake(
            "the confounder's coefficient",
            'fair.params["last_year"]',
            "The model is right, but that is the slope of `last_year`.",
        ),
        Mistake(
            "change score",
            'smf.ols("I(score - last_year) ~ tutored", school).fit().params["tutored"]',
            "Subtracting last year's mark assumes that its slope is 1. Make it a feature, "
            "so that the model can estimate the slope.",
        ),
        Mistake(
            "interaction read at zero",
            'smf.ols("score ~ tutored * last_year", school).fit().params["tutored"]',
            "With `*` in the formula, that coefficient is the gap for pupils whose mark last year "
            "was 0. Join the features with `+`, to get one gap for all pupils.",
        ),
        Mistake(
            "the recipe's value",
            "5.0",
            "That is the true effect, from the recipe. A sample only estimates it. What does your "
            "model give?",
        ),
    ],
    variants=['smf.ols("score ~ tutored * center(last_year)", school).fit().params["tutored"]'],
    also=[lambda school: _by_algebra(school, "score", "tutored", "last_year")],
)


def _cycling_given(columns, commuters):
    return _by_algebra(commuters, "pressure", "cycles", *columns)


def _cycling_mistake(name, columns, message):
    return Mistake(name, partial(_cycling_given, columns), message)


_WEIGHT = (
    "Weight was measured after two years of cycling, so cycling may have changed it. Holding it "
    "equal removes a part of the effect."
)
_VISITS = "Both cycling and blood pressure affect the visits to the clinic, so they are a collider."
_AGE = "Age affects both who cycles and blood pressure, and your model does not allow for it."

lesson.exercise(
    "cycling",
    why="Age is a confounder, weight is a mediator and clinic visits are a collider. These data "
    "were simulated with a total effect of −5 mmHg, of which −3 passes through weight.",
    hints=[
        "For each of the three other columns, ask: could two years of cycling have changed it?",
        "Adjust for what affects both cycling and blood pressure, and for nothing that cycling "
        "affects.",
    ],
    mistakes=[
        _cycling_mistake("confounder left out", [], f"That is the plain difference. {_AGE}"),
        _cycling_mistake(
            "adjusted for everything",
            ["age", "weight_kg", "clinic_visits"],
            "You adjusted for every column. Which of them could cycling itself have changed?",
        ),
        _cycling_mistake("adjusted for a mediator", ["age", "weight_kg"], _WEIGHT),
        _cycling_mistake("adjusted for a collider", ["age", "clinic_visits"], _VISITS),
        _cycling_mistake(
            "a mediator in place of the confounder", ["weight_kg"], f"{_WEIGHT} {_AGE}"
        ),
        _cycling_mistake(
            "a collider in place of the confounder", ["clinic_visits"], f"{_VISITS} {_AGE}"
        ),
    ],
    variants=['smf.ols("pressure ~ cycles * center(age)", commuters).fit().params["cycles"]'],
    also=[partial(_cycling_given, ["age"])],
)

lesson.exercise(
    "two_questions",
    why="For length, both season and popularity are confounders. For popularity there is no "
    "confounder, and length is a mediator. No single model gives both effects.",
    hints=[
        "Take one feature at a time. Which arrows point *into* it, from something that also "
        "affects the rating?",
        "Two arrows point into length. None points into popularity, and one leads out to length.",
    ],
    mistakes=[
        Mistake(
            "both read from one model",
            '[word_effect, for_words.params["popularity"]]',
            "The first is right. The second comes from the same model, which holds length equal. "
            "But popularity changes length, so you have left out a part of its effect.",
        ),
        Mistake(
            "one model, without season",
            lambda slope_in: [
                slope_in("word_count + popularity", name) for name in ("word_count", "popularity")
            ],
            "Both come from one model, and it suits neither question. Follow the arrows into "
            "length, and then the arrows out of popularity.",
        ),
        Mistake(
            "season left out",
            '[slope_in("word_count + popularity", "word_count"), popularity_effect]',
            "The second is right. For length, the diagram shows one more common cause.",
        ),
        Mistake(
            "popularity left out",
            '[slope_in("word_count + season", "word_count"), popularity_effect]',
            "The second is right. For length, season is not the only confounder.",
        ),
        Mistake(
            "nothing adjusted for",
            '[slope_in("word_count", "word_count"), popularity_effect]',
            "The second is right. But two things affect both length and rating.",
        ),
    ],
    # Other causes of the rating may be adjusted for, which moves only the later digits.
    within=0.0006,
    variants=['[word_effect, slope_in("popularity + season", "popularity")]'],
    also=[
        lambda many, pd: [
            _by_algebra(
                many.join(pd.get_dummies(many["season"], dtype=float)),
                *("rating", "word_count", "popularity", "Spring", "Summer", "Winter"),
            ),
            _by_algebra(many, "rating", "popularity"),
        ]
    ],
)


def _effect_and_error(formula, cov_type, smf, patients):
    fitted = smf.ols(formula, patients).fit(cov_type=cov_type)
    return fitted.params["drug"], fitted.bse["drug"]


lesson.exercise(
    "trial",
    why="The recipe's effect is −6. Comparing later readings, or comparing changes, is also right "
    "on average over many trials, but has a larger standard error. In this trial the first would "
    "have made the drug look weaker, and the second stronger.",
    hints=[
        "Compare patients who had the same reading before the trial.",
        "The target is `after`, and the baseline is a feature. `.bse` holds the standard errors.",
    ],
    mistakes=[
        Mistake(
            "baseline ignored",
            partial(_effect_and_error, "after ~ drug", "nonrobust"),
            "That compares the later readings alone. It is valid in a randomised trial, but it "
            "ignores the drug group's higher start. Which model is more precise?",
        ),
        Mistake(
            "change score",
            partial(_effect_and_error, "I(after - before) ~ drug", "nonrobust"),
            "That compares the changes. The drug group started higher, so it would have fallen "
            "more even with no drug. Let the model estimate how much of a high start remains.",
        ),
        Mistake(
            "sign dropped",
            "-drug_effect, drug_standard_error",
            "The sizes are right. Keep the effect's sign: does the drug raise the reading, or "
            "lower it?",
        ),
        Mistake(
            "the baseline's row",
            'ancova.params["before"], ancova.bse["before"]',
            "The model is right, but you read the row for `before`.",
        ),
    ],
    variants=[
        partial(_effect_and_error, "after ~ drug + before", "HC3"),
        partial(_effect_and_error, "after ~ drug * center(before)", "nonrobust"),
        partial(_effect_and_error, "after ~ drug * center(before)", "HC3"),
    ],
    also=[partial(_effect_and_error, "I(after - before) ~ drug + before", "nonrobust")],
)

_ON_JOINING = ("chronic_diseases", "physical_limitation", "health")
_SET_BY_THE_PLAN = (
    "is a part of the plan, so it is a result of the assignment and cannot be a confounder. "
    "Holding it equal compares plans that nobody was given."
)
_INCENTIVE = (
    "The payment for taking part was worked out from the plan, so it came after the assignment. "
    "Adjust only for what describes the person before the experiment."
)


def _paying(columns, paying_given):
    return paying_given(*columns)


lesson.exercise(
    "paying",
    why="Those who paid made about 1.4 fewer visits a year, against 3.6 with free care. Because "
    "the plans were assigned at random, adjusting for health on joining hardly moves this, and "
    "you may include it or not.",
    hints=[
        "In a randomised experiment, can anything be a cause of `pays`?",
        "You may adjust for what was settled before the plans were assigned, and for nothing else.",
    ],
    mistakes=[
        Mistake(
            "adjusted for a result of the plan",
            'paying_given("log_max_spending")',
            f"You followed the colleague. But the spending limit {_SET_BY_THE_PLAN}",
        ),
        Mistake(
            "adjusted for health and a result of the plan",
            partial(_paying, [*_ON_JOINING, "log_max_spending"]),
            f"Health on joining is safe to adjust for. But the spending limit {_SET_BY_THE_PLAN}",
        ),
        Mistake("adjusted for the incentive alone", 'paying_given("log_incentive")', _INCENTIVE),
        Mistake(
            "adjusted for the incentive",
            partial(_paying, [*_ON_JOINING, "log_incentive"]),
            f"Health on joining is safe to adjust for. {_INCENTIVE}",
        ),
        Mistake(
            "adjusted for everything",
            partial(_paying, [*_ON_JOINING, "log_max_spending", "log_incentive"]),
            "You adjusted for every column. Two of them were decided by the plan. Which?",
        ),
    ],
    variants=[
        partial(_paying, some) for count in range(3) for some in combinations(_ON_JOINING, count)
    ],
    also=['rand.groupby("pays")["doctor_visits"].mean().diff().iloc[1]'],
)

lesson.exercise(
    "sleep_app",
    why="People who still slept badly were probably the most likely to give up. Leaving them out "
    "of one group only is selecting on a result of the treatment, and can make a useless app look "
    "good. Compare everyone as they were assigned: this is called **intention to treat**.",
    hints=[
        "Which step uses something that happened *after* the random assignment?",
        "Who gives up on a sleep app? Have similar people been left out of the waiting list?",
    ],
    choices={
        "A": "That is sound. With random assignment, age and income cannot be confounders.",
        "B": "That is sound. A baseline that predicts the target makes the estimate more precise, "
        "whether or not the groups differ in it.",
        "D": "That is sound. People who join when they sleep badly will improve anyway, and the "
        "waiting list shows by how much.",
    },
)


def _loaves(formula, smf, bakeries):
    return smf.ols(formula, bakeries).fit().params["coached"]


lesson.exercise(
    "bakeries",
    why="These shops were simulated, and coaching added 10 loaves a day. The rest of their growth "
    "was regression to the mean. Spring sales decided who was coached, so they are the only "
    "confounder. No uncoached shop had such low sales, so the estimate relies on the straight "
    "line being right, and its interval is wide.",
    hints=[
        "How were the coached shops chosen? What would have happened to them with no coaching?",
        "Adjust for what decided the coaching, and for nothing that came after it.",
    ],
    mistakes=[
        Mistake(
            "before against after",
            'bakeries.query("coached == 1").eval("autumn - spring").mean()',
            "That is how much the coached shops grew. They were chosen for a bad spring, which was "
            "partly bad luck. How much would they have grown anyway?",
            when="np.allclose(answer, 27, atol=0.7)",  # also from the rounded table on the page
        ),
        Mistake(
            "change score",
            partial(_loaves, "I(autumn - spring) ~ coached"),
            "You compared the two groups' changes. The worst shops tend to rise and the best to "
            "fall with no coaching at all, and this counts both movements as its effect.",
        ),
        Mistake(
            "baseline ignored",
            partial(_loaves, "autumn ~ coached"),
            "That compares the weakest shops with the others. They were different already.",
        ),
        Mistake(
            "adjusted for a collider",
            partial(_loaves, "autumn ~ coached + spring + bonus"),
            "The bonus was paid for sales and for training, so it is a result of both the target "
            "and the feature.",
        ),
    ],
    variants=[
        # With a slope for each group: the gap at the cut-off, and at the coached shops' mean.
        partial(_loaves, "autumn ~ coached * I(spring - spring[coached == 1].max())"),
        partial(_loaves, "autumn ~ coached * I(spring - spring[coached == 1].mean())"),
    ],
    also=[lambda bakeries: _by_algebra(bakeries, "autumn", "coached", "spring")],
)

lesson.writing(
    "cycling_note",
    prompt="Tell the company's doctor what you estimate cycling does to blood pressure, why you "
    "adjusted for what you did, and what could still make the estimate wrong.",
    model_answer="Among staff of the same age, those who cycle to work have blood pressure about "
    "5.5 mmHg lower (95% interval 4.4 to 6.5). I adjusted for age because the young both cycle "
    "more and have lower pressure. I did not adjust for weight or clinic visits, because cycling "
    "can change them. Staff chose whether to cycle, so if cyclists were already slimmer or ate "
    "better, the true benefit is smaller than this.",
    points=[
        "Gives the size in mmHg, with its interval, and says who is compared with whom.",
        "Says that age affects both cycling and blood pressure.",
        "Says why weight and clinic visits were left out.",
        "Names a particular confounder that was not measured, and which way it would push.",
    ],
)
