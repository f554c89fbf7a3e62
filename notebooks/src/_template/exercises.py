"""What the checker says. Each name here becomes an id that lesson.py uses, such as "NN.slope"."""

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "tilt",
    "Start with a flat line through the middle of the points, and tilt it further and further "
    "downhill. What does the SSE do?",
    Option(
        "It keeps falling",
        "It does at first. But a line can be steeper than the points, and then its misses at both "
        "ends grow again.",
    ),
    Option(
        "It falls, and then rises",
        "The misses shrink until the line matches the trend, and grow once it is too steep.",
        right=True,
    ),
    Option(
        "It stays the same, since the misses above and below cancel",
        "The plain misses do cancel for every line through the middle. Their squares cannot, "
        "because none is negative.",
    ),
)

lesson.exercise(
    "slope",
    why="The unit is milliseconds per hour of sleep. It is negative because longer sleep goes "
    "with a shorter reaction time.",
    hints=[
        'A formula reads `"target ~ feature"`, and the table goes in as `data=people`.',
        "After `.fit()`, the coefficients are in `.params`, under the columns' names.",
    ],
    # Each mistake has a name for your report, code that makes it, and what the student is told.
    mistakes=[
        Mistake(
            "x and y swapped",
            'smf.ols("sleep_hours ~ reaction_ms", data=people).fit().params["reaction_ms"]',
            "That slope predicts sleep from reaction time. Which side of the `~` is the target's?",
        ),
        Mistake(
            "intercept for slope",
            'model.params["Intercept"]',
            "That is the prediction for no sleep at all. The slope is under the feature's name.",
        ),
        Mistake(
            "both coefficients",
            "model.params",
            "The model is right, and that is both of its coefficients. Pick out the slope by name.",
        ),
    ],
    # Another route to the same answer, as a check on the solution.
    also=['np.polyfit(people["sleep_hours"], people["reaction_ms"], 1)[0]'],
)
