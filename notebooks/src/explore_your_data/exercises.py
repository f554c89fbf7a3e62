"""Your own data. The checker cannot know the table, so it asks and does not mark."""

from course_lib.checker.authoring import Lesson, Option

lesson = Lesson(__file__)

lesson.question(
    "too_late",
    "A hospital wants to predict, on admission, how many days a patient will stay. Its file has "
    "age, diagnosis and the number of meals served. Which should be features?",
    Option(
        "All three, and let cross-validation decide",
        "Cross-validation would praise the meals, since held-out rows have them filled in too. It "
        "cannot know that the column is empty on the day when you need it.",
    ),
    Option(
        "Age and diagnosis",
        "Meals are counted after the stay, and are nearly the target in other units. The model "
        "will score worse without them, and that score will be the true one.",
        right=True,
    ),
    Option(
        "Whichever have p-values below 0.05",
        "Meals would have the smallest p-value of all. A p-value says nothing about whether you "
        "will have the number in time.",
    ),
)

lesson.question(
    "all_clear",
    "The residual plots look fine, and the page says that nothing stands out. What have you "
    "learnt?",
    Option(
        "The model's assumptions are true",
        "Some assumptions leave no trace in the residuals, and in a small table even a real curve "
        "can hide in the noise.",
    ),
    Option(
        "The slopes can be read as causes",
        "A missing confounder bends the slopes and can leave perfect residuals. Only the way in "
        "which the data were collected can justify a causal reading.",
    ),
    Option(
        "The model predicts well",
        "A model that explains nothing can have flawless residuals. They show the *shape* of the "
        "errors; cross-validation measures their size.",
    ),
    Option(
        "Certain faults did not show up",
        "That is all, and it is worth having. Any fault of those kinds is too small, or the table "
        "too short, for it to show.",
        right=True,
    ),
)

lesson.question(
    "same_people",
    "Your file has 20 people, each measured 50 times. You cross-validate by shuffling its 1,000 "
    "rows. For a *new* person, what is the real error likely to be?",
    Option(
        "Larger than reported",
        "Every held-out row had about 40 rows from the same person in the training folds. A new "
        "person will have none. Hold out whole people, as scikit-learn's `GroupKFold` does.",
        right=True,
    ),
    Option(
        "About as reported: every row was held out",
        "Each row was held out, but no person was. The score is for another measurement of "
        "someone whom the model has already met.",
    ),
    Option(
        "Smaller, as the final model uses all the rows",
        "The last fifth of the rows adds little, since it comes from the same 20 people. What the "
        "model has learnt about their quirks will not help with a stranger.",
    ),
)

lesson.question(
    "per_cent",
    "Males outweigh females by 805 g among Gentoos, whose females average 4,700 g, and by "
    "675 g among Adelies, whose females average 3,400 g. With a logged target, which of the "
    "two species will show the larger gap?",
    Option(
        "Gentoos: a log keeps things in order",
        "A log keeps the *birds* in order, but not the gaps between them. It measures each gap "
        "against where it starts, and Gentoos start much higher.",
    ),
    Option(
        "Adelies",
        "A difference of logs is a ratio. 675 g is about 20% of a female Adelie, while 805 g is "
        "only about 17% of a female Gentoo.",
        right=True,
    ),
    Option(
        "Neither: a log removes an interaction",
        "It does so only if the gaps are the same in per cent. Divide each gap by its females' "
        "mass, and see whether they are.",
    ),
)

lesson.writing(
    "plan",
    prompt="Before you fit: what is one row of your table, what do you want to find out, and "
    "which features will you use, and why?",
    model_answer="For the penguins: one row is one adult bird, measured once. I want to predict "
    "its mass in grams from what can be recorded without scales. I will use flipper length as a "
    "measure of size, and species and sex because birds of one size may differ in build. This is "
    "prediction, so I will make no claim about causes.",
    points=[
        "Says what one row is, and whether a person or site has several.",
        "Names one target, with its unit.",
        "Gives a reason for each feature, other than its p-value.",
        "Says whether the aim is to predict, to describe or to find a cause.",
    ],
)

lesson.writing(
    "report",
    prompt="Report your analysis in five sentences: the cases, the finding, the checks, the error "
    "on unseen rows, and the limits.",
    model_answer="For the penguins: we used 333 adult birds, each measured once, after dropping 11 "
    "with missing values. Among birds of the same species and sex, those with flippers 10 mm "
    "longer were on average 200 g heavier (95% interval: 144 to 256 g). The residuals showed no "
    "marked curve, uneven spread or influential bird, so we kept the first model that we fitted. "
    "Its cross-validated RMSE was about 300 g, against about 810 g for guessing the mean. The "
    "birds came from three species on three neighbouring islands, so the model may not hold for "
    "others, and it does not describe how one bird grows.",
    points=[
        "Gives the rows used and dropped, and says whether they hang together.",
        "States one comparison with its units, its interval and what is held alike.",
        "Says what the checks showed, and how many models were tried.",
        "Sets the cross-validated error beside the baseline's.",
        "Names a limit, and uses no causal word that the design has not earned.",
    ],
)
