"""Seeded tables for the benchmark."""

import numpy as np
import pandas as pd

CLASSES = 10


def measured(rows: int, features: int) -> pd.DataFrame:
    """Overlapping clouds with correlated features, a few directions holding most of the variance."""
    random = np.random.default_rng([rows, features])
    label = random.integers(CLASSES, size=rows)
    centres = 0.7 * random.standard_normal((CLASSES, features))
    axes, _, _ = np.linalg.svd(random.standard_normal((features, features)))
    spreads = (1.0 + np.arange(features)) ** -0.5
    values = (centres[label] + random.standard_normal((rows, features))) * spreads @ axes
    table = pd.DataFrame((10 * values / values.std()).round(4), columns=[f"f{at}" for at in range(features)])
    return table.assign(Class=np.char.add("c", label.astype(str)))


def pixels(rows: int, features: int) -> pd.DataFrame:
    table = measured(rows, features)
    return (8 * table.iloc[:, :-1] + 60).clip(0, 255).astype(int).assign(Class=table["Class"])


def coarse(rows: int, features: int) -> pd.DataFrame:
    """A few whole numbers for each feature, so that rows repeat and distances tie."""
    table = measured(rows, features)
    return (table.iloc[:, :-1] // 8).astype(int).assign(Class=table["Class"])


def words(rows: int, features: int) -> pd.DataFrame:
    table = coarse(rows, features)
    return ("level" + table.iloc[:, :-1].astype(str)).assign(Class=table["Class"])
