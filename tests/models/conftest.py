from pathlib import Path

import pandas as pd
import pytest


@pytest.fixture
def plants():
    path = Path(__file__).with_name("plants.csv")
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


@pytest.fixture
def odd_headers():
    return pd.read_csv(Path(__file__).with_name("odd_headers.csv"))
