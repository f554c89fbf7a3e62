"""The primer."""

from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)

lesson.question(
    "mean_of_true",
    'The comparison `penguins["body_mass_g"] > 5000` gives True or False for each bird. What do '
    "you get if you take its `.mean()`?",
    Option(
        "The mean mass of the heavy birds",
        "The comparison holds no masses, only True and False. For their mean mass, you would "
        "first keep the heavy birds' rows, as the next cell does.",
    ),
    Option(
        "The share of birds that are heavy",
        "True counts as 1 and False as 0. So the sum counts the heavy birds, and the mean is "
        "their share. The lessons use this often.",
        right=True,
    ),
    Option(
        "An error, because True and False are not numbers",
        "That is a sensible guess, but Python treats True as 1 and False as 0. What is the mean "
        "of 1, 0, 0 and 1?",
    ),
)

lesson.question(
    "two_deviations",
    "Suppose that flipper lengths follow a normal curve. About what share of birds are within "
    "two standard deviations of the mean?",
    Option("About two thirds", "That is the share within *one* standard deviation."),
    Option(
        "About 95%",
        "About 1 bird in 20 is further away, half of them on each side.",
        right=True,
    ),
    Option(
        "All of them",
        "A standard deviation is a typical distance from the mean, not a limit. A few cases are "
        "more than twice as far away.",
    ),
    Option(
        "It depends on how large the standard deviation is",
        "A larger standard deviation makes the curve wider, but it makes the band wider by just "
        "as much. The share is the same for every normal curve.",
    ),
)

lesson.question(
    "one_colony",
    "You want the mean mass of a species whose colonies differ. One study weighs 25 birds, each "
    "from a different colony. Another weighs 400 birds from one colony. Which will be closer?",
    Option(
        "Surely the 400, because that sample is larger",
        "They give a very precise mean for that one colony. But if the colony is unusual, all "
        "400 birds are unusual in the same direction.",
    ),
    Option(
        "Very possibly the 25",
        "The differences between colonies tend to cancel over 25 of them, and cannot cancel "
        "within one. The more the colonies differ, the better the small study does by comparison.",
        right=True,
    ),
    Option(
        "Neither: the number of birds makes no difference",
        "It does make a difference. With independent birds, more is always better. The question "
        "is whether each new bird brings new information.",
    ),
)

lesson.exercise(
    "one_group",
    why="Keep the rows, pick the column, and summarise it. Many exercises have these three steps.",
    hints=[
        'Start with one comparison: `penguins["species"] == "Gentoo"`. Write another for `sex`.',
        "Join them with `&`, each in round brackets, inside `penguins[...]`. Then pick the column "
        "and take its `.mean()`.",
    ],
    mistakes=[
        Mistake(
            "species only",
            'penguins[is_gentoo]["flipper_length_mm"].mean()',
            "That is the mean for all Gentoos. Add a second comparison, for `sex`.",
        ),
        Mistake(
            "sex only",
            'penguins[is_male]["flipper_length_mm"].mean()',
            "That is the mean for males of every species. Add a comparison for `species`.",
        ),
        Mistake(
            "or for and",
            'penguins[is_gentoo | is_male]["flipper_length_mm"].mean()',
            "`|` keeps a bird if *either* comparison is true. You need both to be true.",
        ),
        Mistake(
            "females for males",
            'penguins[is_gentoo & (penguins["sex"] == "female")]["flipper_length_mm"].mean()',
            "That is the mean for the female Gentoos. Change the value in the comparison.",
        ),
        Mistake(
            "wrong column",
            'penguins[is_gentoo & is_male]["body_mass_g"].mean()',
            "Those are the right birds, but that is their mean mass. Pick the flipper's column.",
        ),
        Mistake(
            "share for mean",
            "(is_gentoo & is_male).mean()",
            "That is the share of birds that are male Gentoos. Put the comparison inside "
            "`penguins[...]` to keep their rows.",
        ),
    ],
    also=['penguins.groupby(["species", "sex"])["flipper_length_mm"].mean()["Gentoo", "male"]'],
)

lesson.exercise(
    "repair",
    why="The column's name must be exact, a method needs its `()`, and a power is written `**`. "
    "Python stops at the first slip that it meets, so a new message means progress.",
    hints=[
        "The first message is about the column's name. `penguins.columns` lists the real ones.",
        "`.std` names a method, and `.std()` runs it. In Python, 3 squared is `3**2`.",
    ],
    mistakes=[
        Mistake(
            "not squared",
            "variance**0.5",
            "That runs, but it is the standard deviation. The variance is its square.",
        ),
        Mistake(
            "doubled for squared",
            "2 * variance**0.5",
            "That runs, but one `*` multiplies by 2. A power needs two of them.",
        ),
        Mistake(
            "grams for kilograms",
            "variance * 1000**2",
            "That is the variance in grams. Divide the masses by 1000 first.",
        ),
    ],
    also=["kilograms.var()"],
)

lesson.exercise(
    "z_score",
    why="That is well over two standard deviations above the mean, so it is very heavy for an "
    "Adelie. For a Gentoo, the same mass would be ordinary. A z-score depends on the group that "
    "you compare with.",
    hints=[
        "Keep the Adelie rows, and pick `body_mass_g`. You need its `.mean()` and its `.std()`.",
        "Subtract first, inside round brackets, and then divide.",
    ],
    mistakes=[
        Mistake(
            "all species",
            '(5000 - penguins["body_mass_g"].mean()) / penguins["body_mass_g"].std()',
            "That compares the bird with all three species. Keep only the Adelies first.",
        ),
        Mistake(
            "not divided",
            "5000 - adelie_mass.mean()",
            "That is the distance from the mean in grams. How many standard deviations is it?",
        ),
        Mistake(
            "brackets missing",
            "5000 - adelie_mass.mean() / adelie_mass.std()",
            "Python divides before it subtracts. Put round brackets around the subtraction.",
        ),
        Mistake(
            "sign flipped",
            "-z_score",
            "A bird above the mean has a positive z-score. Subtract the mean from its mass.",
        ),
        Mistake(
            "variance for standard deviation",
            "(5000 - adelie_mass.mean()) / adelie_mass.var()",
            "You divided by the variance. Use its square root, the standard deviation.",
        ),
        Mistake(
            "standard deviation of all species",
            '(5000 - adelie_mass.mean()) / penguins["body_mass_g"].std()',
            "The mean is right, but you divided by the standard deviation of all three species. "
            "Take both from the Adelies.",
        ),
        Mistake(
            "kilograms and grams mixed",
            "(5 - adelie_mass.mean()) / adelie_mass.std()",
            "The bird's mass is in kilograms, but the column is in grams. Use one unit for both.",
        ),
    ],
    variants=["(5000 - adelie_mass.mean()) / adelie_mass.std(ddof=0)"],
    also=["(5 - np.mean(adelie_mass / 1000)) / np.std(adelie_mass / 1000, ddof=1)"],
)
