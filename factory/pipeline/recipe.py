"""Recipes: what to make, from a TOML file or a table like one, from flags, or from both."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from factory.errors import FactoryError
from factory.pipeline.order import Order, Whole
from factory.puzzle.filters import Sizes, Symmetries, Variants
from factory.settings import Settings, read_toml

DEFAULT_COUNT = 1000
DEFAULT_PATIENCE = 500  # batches in a row that may find nothing

FLAG_KEYS = {"seed", *Order.model_fields} - {"name", "order"}

Source = Path | Mapping[str, Any] | None


class Recipe(Settings):
    """A seed and orders. Its `symmetry`, `size` and `variant` are for orders that give none."""

    seed: Whole | None = None
    symmetry: Symmetries = ()
    size: Sizes = ()
    variant: Variants = ()
    orders: tuple[Order, ...] = Field(alias="order", default=())


def make_recipe(source: Source, flags: Mapping[str, Any], timed: bool) -> Recipe:
    """A recipe in which every order has its name and, unless timed, its count.

    `flags` holds `seed` and the keys of an order. They override the source's.
    """
    label = "recipe" if isinstance(source, Mapping) else source
    recipe = Recipe(order=(Order(),)) if source is None else _read(source, label)
    given = {key: value for key, value in flags.items() if value is not None}
    seed = Recipe.parse({"seed": given.pop("seed", recipe.seed)}).seed
    overrides = Order.parse(given).table()  # apart, so that a bad flag is not blamed on the file
    defaults = {"count": None if timed else DEFAULT_COUNT}
    orders = []
    for place, written in enumerate(recipe.orders, 1):
        table, where = defaults | written.table() | overrides, label and f"{label}: order {place}"
        orders.append(_complete(Order.parse(table, where), recipe, where))
    return Recipe.model_construct(seed=seed, orders=tuple(_named(orders, label)))


def _read(source: Path | Mapping[str, Any], label: object) -> Recipe:
    table = read_toml(source) if isinstance(source, Path) else dict(source)
    own_keys = sorted(table.keys() & Order.model_fields.keys() - {"order", *Recipe.model_fields})
    if isinstance(source, Mapping) and "order" not in table:  # a lone order
        table["order"] = [{key: table.pop(key) for key in list(table) if key != "seed"}]
    elif isinstance(table.get("order"), dict):
        raise FactoryError(f"{label}: write [[order]], with double brackets, above each order")
    elif own_keys:
        raise FactoryError(f"{label}: {own_keys[0]}: this key belongs under an [[order]] line")
    if isinstance(source, Path):
        _find_patterns_beside(source, table.get("order"))
    recipe = Recipe.parse(table, label)
    if not recipe.orders:
        raise FactoryError(f"{label}: a recipe needs at least one [[order]]")
    return recipe


def _find_patterns_beside(path: Path, orders: Any) -> None:
    """Look for the files of a recipe's patterns from the recipe's own folder."""
    for order in orders if isinstance(orders, list) else ():
        name = order.get("pattern") if isinstance(order, dict) else None
        if isinstance(name, str) and os.path.isfile(path.parent / name):  # noqa: PTH113 (long text)
            order["pattern"] = path.parent / name


def _complete(order: Order, recipe: Recipe, place: object) -> Order:
    """Give an order the recipe's defaults, unless its pattern settles them, and check it."""
    keys = ["variant"] if order.pattern else ["variant", "size", "symmetry"]
    shared = {key: getattr(recipe, key) for key in keys if getattr(recipe, key)}
    order = order.model_copy(update=shared | order.given())
    try:
        order.wishes()
    except FactoryError as error:
        raise FactoryError(f"{place}: {error}" if place else error) from None
    return order


def _named(orders: list[Order], label: object) -> list[Order]:
    taken: set[str] = set()
    for place, order in enumerate(orders, 1):
        if order.name and order.name in taken:
            raise FactoryError(f"{label}: order {place}: name: '{order.name}' is used twice")
        taken.add(order.name)
    repeats: Counter[str] = Counter()
    named = []
    for order in orders:
        name, plain = order.name, order.plain_name()
        while not order.name and name in taken:
            repeats[plain] += 1
            name = plain if repeats[plain] == 1 else f"{plain} ({repeats[plain]})"
        taken.add(name)
        named.append(order.model_copy(update={"name": name}))
    return named
