"""Seeded tables for the benchmark: one function for each kind of data that courses use."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

CLASSES = 10
LEVELS = 5

Kind = Callable[[int, int], pd.DataFrame]


def labelled(values: Any, label: Any) -> pd.DataFrame:
    table = pd.DataFrame(values)
    table.columns = [f"f{at}" for at in range(table.shape[1])]
    return pd.concat([table, pd.Series(label, name="Class")], axis=1)


def measured(rows: int, features: int) -> pd.DataFrame:
    """Overlapping clouds with correlated features, a few directions holding most of the variance."""
    random = np.random.default_rng([rows, features])
    label = random.integers(CLASSES, size=rows)
    centres = 0.7 * random.standard_normal((CLASSES, features))
    axes, _, _ = np.linalg.svd(random.standard_normal((features, features)))
    spreads = (1.0 + np.arange(features)) ** -0.5
    values = (centres[label] + random.standard_normal((rows, features))) * spreads @ axes
    return labelled((10 * values / values.std()).round(4), np.char.add("c", label.astype(str)))


def derived(table: pd.DataFrame, change: Callable[[Any], Any]) -> pd.DataFrame:
    return labelled(change(table.iloc[:, :-1].to_numpy()), table["Class"])


def pixels(rows: int, features: int) -> pd.DataFrame:
    return derived(measured(rows, features), lambda x: (8 * x + 60).clip(0, 255).astype(int))


def coarse(rows: int, features: int) -> pd.DataFrame:
    """A few whole numbers for each feature, so that rows repeat and distances tie."""
    return derived(measured(rows, features), lambda x: (x // 8).astype(int))


def binary(rows: int, features: int) -> pd.DataFrame:
    return derived(measured(rows, features), lambda x: (x > 3).astype(int))


def survey(rows: int, features: int) -> pd.DataFrame:
    return derived(coarse(rows, features), lambda x: (x + 3).clip(1, LEVELS))


def one_hot(rows: int, features: int) -> pd.DataFrame:
    answers = survey(rows, -(-features // LEVELS))
    return derived(answers, lambda x: np.eye(LEVELS, dtype=int)[x - 1].reshape(rows, -1)[:, :features])


def counts(rows: int, features: int) -> pd.DataFrame:
    """Words in short texts: mostly 0, and the rarer the further right."""
    random = np.random.default_rng([rows, features])
    rates = 0.5 / (1.0 + np.arange(features)) ** 0.8
    return derived(measured(rows, features), lambda x: random.poisson(rates * np.exp(x / 20)))


def sparse(rows: int, features: int) -> pd.DataFrame:
    return derived(measured(rows, features), lambda x: (x - 15).clip(0).round(1))


def duplicated(rows: int, features: int) -> pd.DataFrame:
    table = measured(rows // 10, features)
    return table.sample(rows, replace=True, random_state=rows, ignore_index=True)


def sixths(rows: int, features: int) -> pd.DataFrame:
    """Answers from 0 to 6, saved at full precision after min-max scaling."""
    return derived(coarse(rows, features), lambda x: (x + 3).clip(0, 6) / 6)


def standardised(rows: int, features: int) -> pd.DataFrame:
    """A survey, saved at full precision as z-scores."""
    return derived(survey(rows, features), lambda x: (x - x.mean(0)) / x.std(0).clip(1e-9))


def words(rows: int, features: int) -> pd.DataFrame:
    return derived(coarse(rows, features), lambda x: np.char.add("level", x.astype(str)))


def mixed(rows: int, features: int) -> pd.DataFrame:
    """Like a census: whole numbers, with text in every other column."""
    table = pixels(rows, features)
    text = table.columns[1:-1:2]
    table[text] = words(rows, features)[text]
    return table


def priced(table: pd.DataFrame) -> pd.DataFrame:
    """With a number to predict in place of the class."""
    noise = np.random.default_rng(len(table)).normal(0, 10, len(table))
    prices = 100 + 10 * table["Class"].str[1:].astype(int) + noise
    return pd.concat([table.iloc[:, :-1], prices.round(1).rename("Price")], axis=1)
