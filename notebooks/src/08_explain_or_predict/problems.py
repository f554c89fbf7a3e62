"""Practice: scoring a model on new cases without leakage, and weighing bias against variance."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, FIT, INTERVAL, RESIDUAL, TRUTH, YOURS

from ..shared.settings import SETTINGS, Measure, legend, pick

problems = Problems(__file__)


class Study(NamedTuple):
    """Many standardised features, named `stem_1` and so on, for one target."""

    cases: str
    y: Measure
    mean: float
    spread: float
    features: str
    stem: str

    def table(self, scores: np.ndarray, features: np.ndarray) -> pd.DataFrame:
        names = [f"{self.stem}_{number + 1}" for number in range(features.shape[1])]
        table = pd.DataFrame(features.round(2), columns=names)
        table.insert(0, self.y.column, (self.mean + self.spread * scores).round(self.y.decimals))
        return table


_STUDIES = (
    Study("wheat plots", Measure("yield_kg", "yield", "kg", 1), 62, 7, "soil measures", "soil"),
    Study("apples", Measure("sugar_g", "sugar content", "g", 1), 17, 2.2, "light readings", "band"),
    Study("cows", Measure("milk_l", "daily milk", "litres", 1), 29, 4, "blood markers", "marker"),
)
_REPEATED = (
    Study("runners", Measure("pace_s", "time per km", "s", 0), 310, 30, "stride measures", "gait"),
    Study(
        "sleepers", Measure("deep_min", "deep sleep", "min", 0), 95, 16, "watch readings", "band"
    ),
    _STUDIES[2],
)


def _rmse(errors: Any) -> float:
    return float(np.sqrt(np.mean(np.square(errors))))


def _errors(x: np.ndarray, y: np.ndarray, fitted: np.ndarray, scored: np.ndarray) -> np.ndarray:
    design = np.column_stack([np.ones(len(y)), x])
    return y[scored] - design[scored] @ np.linalg.lstsq(design[fitted], y[fitted])[0]


def _rounds(x: np.ndarray, y: np.ndarray, fold: np.ndarray) -> list[np.ndarray]:
    return [_errors(x, y, fold != each, fold == each) for each in np.unique(fold)]


def _mean_rmse(rounds: Iterable[np.ndarray]) -> float:
    return float(np.mean([_rmse(errors) for errors in rounds]))


def _are_apart(*values: float) -> bool:
    """Whether an answer and its slips would still differ after rounding."""
    return bool(np.all(np.diff(np.log(sorted(values))) > 0.02))


def _bars(ax: Any, scores: Mapping[str, float], answer: str, y: Measure) -> None:
    colours = [FIT.color if name == answer else DATA.color for name in scores]
    ax.barh(list(scores), list(scores.values()), color=colours)
    ax.invert_yaxis()
    ax.set(xlabel=f"RMSE ({y.unit})")


@problems.kind("Choose between two models for prediction")
def small_or_large(rng: np.random.Generator) -> Problem | None:
    study, right = pick(rng, _STUDIES), pick(rng, ["small", "large"])
    y, training = study.y, rng.permutation(np.arange(90) < 30)
    weights = np.r_[0.6, -0.45, rng.choice([-0.25, 0.25], 10) * (right == "large")]
    features = rng.normal(size=(90, 12))
    data = study.table(features @ weights + rng.normal(0, 0.5, 90), features)
    target, x = data[y.column].to_numpy(), data.to_numpy()[:, 1:]
    data.insert(0, "part", np.where(training, "training", "test"))
    sizes, wrong = {"small": 2, "large": 12}, "large" if right == "small" else "small"
    inside, outside = (
        {name: _rmse(_errors(x[:, :size], target, training, rows)) for name, size in sizes.items()}
        for rows in (training, ~training)
    )
    leaked = _rmse(_errors(x[:, : sizes[right]], target, np.full(90, True), ~training))
    if outside[wrong] < 1.15 * outside[right]:
        return None
    if not _are_apart(outside[right], inside[right], leaked, outside[right] ** 2):
        return None
    scores = {f"{name}, training rows": inside[name] for name in sizes}
    scores |= {f"{name}, test rows": outside[name] for name in sizes}
    return Problem(
        prompt=f"For each of 90 {study.cases} you have the {y} and 12 {study.features}. The column "
        "`part` divides them into 30 training rows and 60 test rows.\n\nThe **small** model uses "
        f"`{study.stem}_1` and `{study.stem}_2`, and the **large** one uses all 12. Fit both by "
        f"least squares to the training rows. **Which would you use for new {study.cases}, and "
        'what is the RMSE that supports your choice?** Answer as in `"small", 1.23`.',
        data=data,
        decision=right,
        worked=f"""
        from sklearn.linear_model import LinearRegression
        from sklearn.metrics import root_mean_squared_error as rmse

        training, test = data[data["part"] == "training"], data[data["part"] == "test"]
        columns = {{"small": data.columns[2:4], "large": data.columns[2:]}}
        errors = {{}}
        for name, used in columns.items():
            model = LinearRegression().fit(training[used], training["{y.column}"])
            errors[name] = rmse(test["{y.column}"], model.predict(test[used]))
        best = min(errors, key=errors.get)
        answer = best, errors[best]
        """,
        why="The large model always has the lower training error. Only rows that it was not fitted "
        "to can show whether its extra features remove more bias than they add variance.",
        hints=[
            'Select rows with `data[data["part"] == "training"]`. Fit to those alone.',
            "Predict the test rows with each model, and compare the two RMSEs.",
        ],
        choices={
            wrong: "That model predicts the test rows less well. Neither a close fit nor a short "
            "list of features settles the question: compare the errors on rows that were held out."
        },
        mistakes=[
            Mistake(
                "scored on training rows",
                repr(inside[right]),
                "That is its training error. Which rows stand in for new cases?",
            ),
            Mistake(
                "fitted to all rows",
                repr(leaked),
                "That model was fitted to all 90 rows, so it had already seen the test rows.",
            ),
            Mistake("MSE for RMSE", "errors[best] ** 2", "That is the MSE. Take its square root."),
        ],
        also=[lambda: min(outside.items(), key=lambda pair: pair[1])],
        truth=f"The first two {study.features} were useful, and the other ten were "
        f"{'each a little useful too' if right == 'large' else 'pure noise'}.",
        picture=lambda ax: _bars(ax, scores, f"{right}, test rows", y),
        alt=f"Each model's RMSE on training and test rows. On test rows the {right} one is better.",
    )


def _strongest(x: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    strength = np.abs((y - y.mean()) @ x) / x.std(axis=0)
    return np.argsort(strength)[-count:]


@problems.kind("Cross-validate a method that chooses its features")
def score_a_search(rng: np.random.Generator) -> Problem | None:
    study, count, useful = pick(rng, _STUDIES), int(rng.integers(3, 7)), int(rng.integers(3))
    features, y = rng.normal(size=(40, 60)), study.y
    data = study.table(0.55 * features[:, :useful].sum(axis=1) + rng.normal(0, 0.8, 40), features)
    target, x = data[y.column].to_numpy(), data.to_numpy()[:, 1:]
    fold, everyone = np.arange(40) // 8, np.full(40, True)
    honest = [
        _errors(x[:, _strongest(x[~held], target[~held], count)], target, ~held, held)
        for held in (fold == each for each in range(5))
    ]
    chosen = x[:, _strongest(x, target, count)]
    scores = {
        "training error": _rmse(_errors(chosen, target, everyone, everyone)),
        "chosen before the folds": _mean_rmse(_rounds(chosen, target, fold)),
        "chosen in each round": _mean_rmse(honest),
    }
    if not _are_apart(*scores.values()) or sorted(scores.values()) != list(scores.values()):
        return None
    baseline = _mean_rmse(_rounds(x[:, :0], target, fold))
    return Problem(
        prompt=f"For each of 40 {study.cases} you have the {y} and 60 {study.features}. A team's "
        f"method is to keep the {count} that correlate most strongly with the {y.words}, in either "
        f"direction, and fit least squares.\n\n**What RMSE should it expect for new "
        f"{study.cases}?** "
        "The rows are already in random order, so cross-validate with `KFold(5)`, without "
        "shuffling. Give the mean of the five rounds' RMSEs, as one number.",
        data=data,
        worked=f"""
        from sklearn.feature_selection import SelectKBest, f_regression
        from sklearn.linear_model import LinearRegression
        from sklearn.model_selection import KFold, cross_val_score
        from sklearn.pipeline import make_pipeline

        X, y = data.drop(columns="{y.column}"), data["{y.column}"]
        method = make_pipeline(SelectKBest(f_regression, k={count}), LinearRegression())
        scores = cross_val_score(method, X, y, cv=KFold(5), scoring="neg_root_mean_squared_error")
        answer = -scores.mean()
        """,
        why="Choosing the features is part of the method, so each round must choose again from its "
        "own training rows. Otherwise the held-out rows have helped to build the model.",
        hints=[
            "Which steps of the method look at the target? All of them belong inside the folds.",
            f"Put `SelectKBest(f_regression, k={count})` and `LinearRegression()` in a pipeline.",
        ],
        mistakes=[
            Mistake(
                "features chosen before the split",
                repr(scores["chosen before the folds"]),
                "You chose the features from all 40 rows, and cross-validated afterwards. That "
                "leaks. Put the choosing inside a pipeline.",
            ),
            Mistake(
                "scored on training rows",
                repr(scores["training error"]),
                "That is the error on the rows that the model was fitted to. Cross-validate it.",
            ),
            Mistake(
                "scores left negative", "-answer", "scikit-learn negates errors. Undo the sign."
            ),
        ],
        variants=[repr(_rmse(np.concatenate(honest)))],
        also=[lambda: _mean_rmse(honest)],
        truth=f"Of the 60 {study.features}, the number truly related to the {y.words} was "
        f"{useful}. In the same folds, guessing the mean has an RMSE of {baseline:.3g} {y.unit}.",
        picture=lambda ax: _bars(
            ax, {**scores, "guessing the mean": baseline}, "chosen in each round", y
        ),
        alt="Four RMSEs. Choosing features before the folds gives too low a score.",
    )


@problems.kind("Choose folds that match how a model will be used")
def fair_folds(rng: np.random.Generator) -> Problem | None:
    study, who = pick(rng, _REPEATED), np.arange(24).repeat(4)
    usual, y = rng.normal(size=(24, 10)), study.y
    level = 0.5 * usual[:, 0] + rng.normal(0, 0.85, 24)
    data = study.table(
        level[who] + rng.normal(0, 0.15, 96), usual[who] + rng.normal(0, 0.15, (96, 10))
    )
    target, x = data[y.column].to_numpy(), data.to_numpy()[:, 1:]
    right, wrong = ("fold_a", "fold_b")[:: pick(rng, [1, -1])]
    folds = {
        right: rng.permutation(np.arange(24) % 4 + 1)[who],
        wrong: rng.permutation(np.arange(96) % 4 + 1),
    }
    rounds = {name: _rounds(x, target, folds[name]) for name in sorted(folds)}
    scores = {name: _mean_rmse(errors) for name, errors in rounds.items()}
    everyone = np.full(96, True)
    inside = _rmse(_errors(x, target, everyone, everyone))
    if scores[right] < 1.2 * scores[wrong] or not _are_apart(inside, *scores.values()):
        return None
    data = pd.concat([pd.DataFrame({"id": who + 1, **dict(sorted(folds.items()))}), data], axis=1)

    def keeps_each_id_together(data: pd.DataFrame) -> tuple[str, float]:
        name = data.groupby("id")[["fold_a", "fold_b"]].nunique().max().idxmin()
        return name, scores[name]

    return Problem(
        prompt=f"A study recorded the {y} and 10 {study.features} for 24 {study.cases} (`id`), on "
        f"four days each. A least-squares model of all 10 will be used for other {study.cases}.\n\n"
        "Two analysts have each put every row into one of four folds, in the columns `fold_a` and "
        "`fold_b`. **Whose folds would you use, and what is the mean of the four rounds' RMSEs?** "
        'Answer as in `"fold_a", 1.23`. (To hold out the folds that a column names, give '
        "`cross_val_score` that column as `groups=`, with `cv=GroupKFold(4)`.)",
        data=data.iloc[rng.permutation(96)].reset_index(drop=True),
        decision=right,
        worked=f"""
        from sklearn.linear_model import LinearRegression
        from sklearn.model_selection import GroupKFold, cross_val_score

        print(data.groupby("id")[["fold_a", "fold_b"]].nunique().max())  # folds for one id
        X, y = data.filter(like="{study.stem}_"), data["{y.column}"]
        rounds = {{"cv": GroupKFold(4), "scoring": "neg_root_mean_squared_error"}}
        scores = cross_val_score(LinearRegression(), X, y, groups=data["{right}"], **rounds)
        answer = "{right}", -scores.mean()
        """,
        why=f"The model will meet {study.cases} that it has never seen, so the held-out rows must "
        "be as new as that. Folds that split one individual's rows give a score that is too good.",
        hints=[
            "The lower score is not the better estimate. What must be true of held-out rows?",
            'Look at `data.sort_values("id").head(12)`. Which folds keep each `id` together?',
        ],
        choices={
            wrong: "Those folds give the lower RMSE, but look at the four rows of one `id`. Has "
            "the model already met the individuals that it is scored on?"
        },
        mistakes=[
            Mistake(
                "the other folds' score",
                repr(scores[wrong]),
                "That RMSE comes from the other analyst's folds.",
            ),
            Mistake(
                "scored on training rows",
                repr(inside),
                "That is the training error. Hold out each fold in turn.",
            ),
            Mistake(
                "scores left negative",
                "scores.mean()",
                "scikit-learn negates errors. Undo the sign.",
            ),
        ],
        variants=[repr(_rmse(np.concatenate(rounds[right])))],
        also=[keeps_each_id_together],
        truth=f"Only `{study.stem}_1` was related to the {y.words}. The other nine hardly change "
        f"from day to day, so they help a model to recognise an individual. `{right}` dealt out "
        f"whole {study.cases}, and `{wrong}` single rows.",
        picture=lambda ax: _bars(ax, {"training error": inside, **scores}, right, y),
        alt=f"The RMSE from {right} is well above both that from {wrong} and the training error.",
    )


@problems.kind("Weigh bias against variance")
def bias_or_variance(rng: np.random.Generator) -> Problem | None:
    setting, columns = pick(rng, SETTINGS), ["model_a", "model_b"]
    y, truth = setting.y, setting.centre
    steady, flexible = columns[:: pick(rng, [1, -1])]
    shift = setting.noise * rng.uniform(0.25, 0.75) * pick(rng, [-1, 1])
    drawn = {
        steady: rng.normal(truth + shift, 0.2 * setting.noise, 40),
        flexible: rng.normal(truth + 0.25 * shift, 0.52 * setting.noise, 40),
    }
    data = pd.DataFrame(drawn)[columns].round(y.decimals + 1)
    squared_bias, variance = (data.mean() - truth) ** 2, data.var(ddof=0)
    worse, better = (squared_bias + variance).sort_values(ascending=False).index
    parts, noise = np.array([squared_bias[better], variance[better]]), setting.noise**2
    total = parts.sum() + noise
    slips = {
        "noise left out": (total - noise, "That leaves out the noise, which no model avoids."),
        "variance left out": (total - parts[1], "That leaves out the variance of the predictions."),
        "RMSE for MSE": (np.sqrt(total), "That is the RMSE. The question asks for its square."),
    }
    if squared_bias[worse] + variance[worse] < 1.3 * parts.sum():
        return None
    if squared_bias[steady] < squared_bias[flexible] or variance[steady] > variance[flexible]:
        return None
    if not _are_apart(total, *(value for value, _ in slips.values())):
        return None

    def picture(ax: Any) -> None:
        for place, (name, role) in enumerate(zip(columns, (YOURS, INTERVAL), strict=True)):
            ax.scatter(data[name], place + np.linspace(-0.2, 0.2, 40), color=role.color, alpha=0.7)
        ax.scatter(data.mean(), [0, 1], 160, RESIDUAL.color, marker="X", label="average prediction")
        ax.axvline(truth, color=TRUTH.color, linestyle=TRUTH.linestyle, label="true mean")
        ax.set(xlabel=y.label, yticks=[0, 1], yticklabels=columns)
        legend(ax)

    def lowest_error(data: pd.DataFrame) -> tuple[str, float]:
        errors = ((data - truth) ** 2).mean() + noise
        return errors.idxmin(), errors.min()

    return Problem(
        prompt=f"A simulation repeats a study of {setting.cases} 40 times. Each time, two models "
        f"are fitted, and each predicts the {y.words} of the same kind of {setting.case}. Each row "
        f"holds one study's predictions.\n\nFor that kind of {setting.case} the true mean is "
        f"{truth:g} {y.unit}, and single cases vary round it with a standard deviation of "
        f"{setting.noise:g} {y.unit}. **Which model has the lower expected MSE for a new "
        f'{setting.case} of that kind, and what is that MSE?** Answer as in `"model_a", 12.3`.',
        data=data,
        decision="the steadier model" if better == steady else "the less biased model",
        worked=f"""
        bias, variance = data.mean() - {truth:g}, data.var(ddof=0)
        mse = bias**2 + variance + {setting.noise:g}**2
        answer = mse.idxmin(), mse.min()
        """,
        why="Neither the smaller bias nor the smaller variance decides. The expected MSE is their "
        "sum, with the bias squared, plus noise that is the same for both models.",
        hints=[
            "A model's bias is its average prediction minus the true mean.",
            "Add three things: the bias squared, the variance of its predictions, and the noise's "
            "variance.",
        ],
        choices={
            worse: f"That model has the smaller {'variance' if worse == steady else 'bias'}, but "
            "that is only one part of its error. Work out bias² + variance for both."
        },
        mistakes=[Mistake(name, repr(float(value)), why) for name, (value, why) in slips.items()],
        variants=[f'(mse + data.var() - variance)["{better}"]'],
        also=[lowest_error],
        truth=f"`{steady}` was simulated with four times the bias of `{flexible}`, and with much "
        "less variance, as when a simple model is set against a flexible one.",
        picture=picture,
        alt=f"The predictions of {steady} are close together, but off to one side of the true "
        f"mean. Those of {flexible} are widely spread.",
    )
