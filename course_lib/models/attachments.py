"""Where statsmodels keeps a model's formula and table, which it does not document."""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula

_SPEC = "model_spec" if hasattr(statsmodels.formula, "options") else "design_info"  # From 0.15.


def spec_of(model: Any) -> Any:
    """The formula engine's description of the design matrix; None without a formula."""
    return getattr(model.data, _SPEC, None)


def formula_keywords(formula: str, spec: Any) -> dict[str, Any]:
    """What `from_formula` passes to a model's constructor."""
    return {"formula": formula, _SPEC: spec}


def attach_table(model: Any, table: pd.DataFrame, dropped: np.ndarray) -> None:
    """What `from_formula` adds afterwards. Saving a result needs it."""
    model.formula = model.data.formula
    model.data.frame = table
    model.data.missing_row_idx = dropped.tolist()
