"""The suite's recipes by name, in the order of the paper's Table 1."""

from benchmark_core.datasets.families import (
    autoregressive,
    bank,
    friedman,
    kentucky,
    miller,
    nonlinear,
    salinity,
)
from benchmark_core.datasets.recipe import Recipe

RECIPES: dict[str, Recipe] = {
    recipe.info.name: recipe
    for family in (autoregressive, nonlinear, bank, friedman, salinity, kentucky, miller)
    for recipe in family.RECIPES
}
