"""Your own data. The checker cannot know the table, so there are only questions."""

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
        "misses; the next step measures their size.",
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
