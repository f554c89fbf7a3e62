"""A table whose headers and cells look like markup, maths and code."""

import numpy as np
import pandas as pd

TARGET = "<b>cost</b> $x$"
NUMBERS = ['it\'s "big" \\ {0}', "Q", "$\\bad{$", "体重", "') + print('run') + Q('"]
LABEL = "<img src=x onerror=alert(1)>"
LEVELS = ["$a$ and $b$", "<i>it</i>", 'o\'clock "x"', "\\(y\\) &amp;"]
FEATURES = [*NUMBERS, LABEL]
CASE = {**dict.fromkeys(NUMBERS, 0.25), LABEL: LEVELS[1]}


def table():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(200, 5)).round(4), columns=NUMBERS)
    data[TARGET] = (data.sum(axis=1) + 2 * data["$\\bad{$"] ** 2 + rng.normal(size=200)).round(4)
    data[LABEL] = rng.choice(LEVELS, 200)
    return data
