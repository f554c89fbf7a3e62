"""Start here: a question, an exercise and a written answer, to learn how they work."""

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "long_reviews",
    "Do people who write longer film reviews give more stars, or fewer?",
    Option(
        "More: enthusiasts have more to say",
        "A fair theory, and true on some sites. In these data it runs the other way, as the "
        "figure below will show. A wrong guess costs nothing, and makes the answer stick.",
    ),
    Option(
        "Fewer: complaints take more words",
        "That is the pattern here, on average. In the figure below, notice too how many single "
        "reviews go against it.",
        right=True,
    ),
    Option(
        "Length says nothing about the rating",
        "It says little about any one review, so this is half right. Average many reviews of the "
        "same length, as the figure below does, and a steady trend appears.",
    ),
)

lesson.exercise(
    "mean_rating",
    why="If you knew nothing about a review, this would be a sensible guess at its rating. "
    "Lesson 01 starts from that guess and improves on it.",
    hints=[
        'One column of the table is `reviews["rating"]`.',
        "A column has methods such as `.sum()`, `.max()` and `.mean()`.",
    ],
    mistakes=[
        Mistake(
            "total for mean",
            'reviews["rating"].sum()',
            "That is the *total* of all the ratings: far more than the 5 stars that any one review "
            "can give. Which method also divides by the number of reviews?",
        ),
        Mistake(
            "median for mean",
            'reviews["rating"].median()',
            "That looks like the median, the rating in the middle, which is another summary. If "
            "you did take the mean and rounded it, keep one more decimal to tell the two apart.",
        ),
        Mistake(
            "wrong column",
            'reviews["word_count"].mean()',
            "That is the mean *length*, in words. The stars are in another column.",
        ),
        Mistake(
            "only the rows shown",
            'reviews["rating"].head().mean()',
            "That is the mean of the five reviews shown above. `.head()` keeps only the first "
            "rows: leave it out to use all 1,000.",
        ),
    ],
    also=['sum(reviews["rating"]) / len(reviews)'],
)

lesson.writing(
    "longer_review",
    prompt='A friend says: "So if I make my review longer, I will like the film less." What does '
    "the figure really show, and is your friend right?",
    model_answer="Longer reviews give fewer stars on average, although many single reviews do not "
    "follow that pattern. The figure compares different reviews, so it cannot tell us what would "
    "happen if one person wrote more. It may work the other way round: people who dislike a film "
    "have more to explain.",
    points=[
        "Longer reviews go with lower ratings.",
        "This is true *on average*, not of every review.",
        "The figure does not show that writing more *causes* a lower rating.",
        "There is another possible explanation, and you name one.",
    ],
)
