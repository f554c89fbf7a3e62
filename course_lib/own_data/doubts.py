"""Patterns in a fit that only the student can explain."""

import numpy as np
import pandas as pd
from scipy import stats

from course_lib.own_data import clues
from course_lib.own_data.headers import names_a_kind, names_a_label, names_a_quantity, names_a_time
from course_lib.own_data.inference import Inference
from course_lib.own_data.regression import Regression
from course_lib.own_data.request import question
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.structure import FAIR, FEW_GROUPS, MANY_GROUPS, SLIGHT, STRONG, Structure
from course_lib.own_data.wording import named


def ask_about_codes(residuals: Residuals, structure: Structure) -> None:
    """A dose of 1 to 4 moves the target steadily, if not in a line. Regions 1 to 4 do not."""
    regression = residuals.regression
    request, (basis, misses, _) = regression.request, residuals.sample_fit
    weights = residuals.weights[regression.shuffled]
    for feature in regression.quantities:
        name, values = feature.name, regression.sample[:, feature.place]
        vouched = name in request.names("numeric") or regression.unit(name)
        hinted = names_a_label(name)
        if vouched or names_a_quantity(name) or names_a_time(name) or (values % 1).any():
            continue
        codes, groups = np.unique(values, return_inverse=True)
        short = 3 <= len(codes) <= min(30 if hinted else 12, len(values) / 3)
        if not (short and (hinted or (codes[0] in (0, 1) and np.ptp(codes) < len(codes) + 2))):
            continue
        columns = np.eye(len(codes))[groups] * weights[:, None]
        extra = clues.with_columns(basis, columns)[:, basis.shape[1] :]
        gain, df = ((extra.T @ misses) ** 2).sum(), len(basis) - basis.shape[1] - extra.shape[1]
        if not extra.shape[1] or df < 3 or (left := (misses @ misses - gain) / df) <= 0:
            continue
        clear = gain / extra.shape[1] / left > stats.f.isf(
            FAIR if hinted else STRONG, extra.shape[1], df
        )
        # On the target's own scale, where a level with few events cannot swing wildly.
        sizes, weight = np.bincount(groups), np.mean(weights**2)
        on_average = regression.contrast(feature.place, regression.sample.mean(axis=0))
        slope = on_average @ regression.fitted.params * weight
        means = columns.T @ misses / sizes + slope * codes
        errors = np.sqrt(left * weight * np.add.outer(1 / sizes, 1 / sizes))
        rises = np.triu(-np.subtract.outer(means, means))
        marked = abs(rises) > np.maximum(errors * (2 + len(codes) / 10), np.ptp(means) / 3)
        zigzags = (rises[marked] > 0).any() and (rises[marked] < 0).any()
        # Whole groups differ anyway, and a feature that is fixed within them would seem to zigzag.
        fixed = any(
            clues.lies_in(g, regression.design[:, feature.place]) for g in structure.groups.values()
        )
        if clear and (hinted or (zigzags and not fixed)):
            raise question(
                f"{named(name)} holds the whole numbers {codes[0]:.0f} to {codes[-1]:.0f}, and "
                f"{named(regression.target)} does not follow them in a line. If they are only "
                "names for groups, a slope through them means nothing.",
                {
                    "If they are labels": request.adding("labels", name),
                    "If they are amounts": request.adding("numeric", name),
                },
            )


def ask_about_groups(regression: Regression, structure: Structure) -> None:
    """Groups are the cases for a feature that is fixed within them, so there must be enough."""
    request = regression.request
    for name, groups in structure.groups.items():
        fixed = [
            feature
            for feature in regression.features
            if feature.name != name
            and all(clues.lies_in(groups, x) for x in regression.design[:, feature.span].T)
        ]
        if (count := groups.max() + 1) <= 1 + len(regression.places_of(fixed)):
            cause = f", which {named(fixed[0].name)} uses up" if fixed else ""
            raise question(
                f"{named(name)} has only {count} different values{cause}. That leaves no way to "
                "measure how much such groups differ by chance.",
                {"To describe just these groups, and no others": request.line(groups=False)},
            )


def ask_about_few_groups(residuals: Residuals, structure: Structure) -> None:
    """Three or four groups that differ in a feature and in the residuals: kinds, or sites?"""
    regression = residuals.regression
    request, (basis, misses, _) = regression.request, residuals.sample_fit
    if structure.clusterings or "groups" in request.options:
        return
    design, level = regression.sample[:, 1:], clues.level_basis(len(misses))
    for name, groups in structure.groupings.items():
        # Islands that differ only in their species are no sample of sites.
        if names_a_kind(name) and groups.max() < MANY_GROUPS:
            kinds = np.eye(groups.max() + 1)[groups]
            basis, level = clues.with_columns(basis, kinds), clues.with_columns(level, kinds)
    misses = misses - basis @ (basis.T @ misses)
    for name, groups in structure.groupings.items():
        column = regression.table.rows[name]
        if name in request.features or names_a_kind(name) or names_a_time(name):
            continue
        if not 3 <= (count := column.nunique()) < FEW_GROUPS:
            continue
        sums = clues.group_sums(groups)
        follow = clues.surprise(design, level, sums)
        if not clues.beyond(follow, STRONG) or _is_amount(column, regression.observed):
            continue
        place = int(follow.argmax())
        fixed = any(clues.lies_in(groups, x) for x in design.T)
        # In a long table, differences too small to matter are clear as well.
        large = ((sums @ misses) ** 2).sum() > 0.01 * (misses @ misses)
        if large and clues.beyond(clues.surprise(misses, basis, sums), SLIGHT):
            feature = named(regression.feature_at(place + 1).name)
            within = request.line(
                features=[*request.features, name], labels=[*request.names("labels"), name]
            )
            answers = {} if fixed else {"To compare cases within the same group": within}
            answers["If they are a few of many, such as sites"] = request.line(groups=name)
            answers["To pool them, as all the kinds there are"] = request.line(groups=False)
            raise question(
                f"The {count} groups of {named(name)} differ in {feature}, and seem to differ in "
                f"{named(regression.target)} beyond that. So anything else that sets them apart "
                f"could pass for a link with {feature}.",
                answers,
            )


def _is_amount(column: pd.Series, target: np.ndarray) -> bool:
    """Such as 4, 6 or 8 cylinders: the target follows them in order, and no design made them."""
    if column.dtype.kind not in "iuf":
        return False
    groups = pd.Series(target).groupby(column.to_numpy(float, na_value=np.nan))
    in_blocks = (column != column.shift()).sum() <= len(groups)
    designed = in_blocks or groups.size().max() <= 1.1 * groups.size().min()
    return names_a_quantity(column.name) or (not designed and _is_sorted(groups.mean().to_numpy()))


def ask_about_order(residuals: Residuals, structure: Structure) -> None:
    """With no column to say why, rows that resemble their neighbours are for the student."""
    regression = residuals.regression
    request = regression.request
    if structure.clusterings or structure.left_out or {"time", "groups"} & set(request.options):
        return
    misses = residuals.raw / residuals.weights
    following = _likeness(misses)
    if following < max(0.3, 3.1 / np.sqrt(len(misses))) or _is_sorted(regression.observed):
        return
    design = regression.design[:, 1:].T
    drifting = [x for x in design if _likeness(x) > 0.4 and len(np.unique(x)) > 2]
    repeats = any((np.diff(x) == 0).mean() > 0.5 for x in drifting)
    if drifting and not repeats and not any(map(_is_sorted, design)):
        raise question(
            "Each row's residual is much like that of the row above (correlation "
            f"{following:.2f}), and no column says why. Rows that follow each other in time need "
            "wider intervals.",
            {
                "If the rows are in order of time": request.after(
                    "row order", "range(len(data))", time="row order"
                ),
                "If they are separate cases, sorted in some other way": request.line(time=False),
            },
        )


def _likeness(values: np.ndarray) -> float:
    centred = values - values.mean()
    return float(centred[1:] @ centred[:-1] / (centred @ centred))


def _is_sorted(values: np.ndarray) -> bool:
    return pd.Index(values).is_monotonic_increasing or pd.Index(-values).is_monotonic_increasing


def ask_about_drift(residuals: Residuals, structure: Structure, inference: Inference) -> None:
    """Any two things that drift over the years go together. Only time as a feature parts them."""
    regression = residuals.regression
    request, lines = regression.request, structure.timelines
    if "time" in request.options or not lines or any(t.name in request.features for t in lines):
        return
    line = structure.timeline or lines[0]
    times = stats.zscore(line.times)
    if line.distinct < 5 or regression.table.rows[line.name].hasnans:
        return
    closeness = {
        f: abs(np.corrcoef(times, regression.design[:, f.place])[0, 1]) for f in regression.features
    }
    if not 0.4 < max(closeness.values()) < 0.999:
        return
    chance, shifts = inference.shift_with(inference.whiten(times) * residuals.weights)
    feature = max(closeness, key=lambda f: shifts[f.place])
    if chance < (FAIR if structure.timeline else STRONG) and shifts[feature.place] > 1:
        features = [*request.features, line.name]
        with_time = request.line(features=features)
        if regression.table.rows[line.name].dtype.kind not in "iufM":
            code = line.code.format(f"data[{line.name!r}]")
            with_time = "import pandas as pd; " + request.after(line.name, code, features=features)
        raise question(
            f"{named(regression.target)} and {named(feature.name)} both drift with "
            f"{named(line.name)}, and any two things that drift go together, related or not.",
            {
                "To compare cases net of the drift": with_time,
                "If the shared drift is part of what you want": request.line(time=line.name),
            },
        )
