"""From the regions and extra houses that a program lists to the rules that they amount to."""

from collections.abc import Iterable, Sequence
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.layout import groups
from factory.puzzle.rules import RULES
from factory.puzzle.variant import Variant
from factory.puzzle.written import GRIDS

Zone = frozenset[int]


def rules_among(zones: Iterable[Zone], grid: Variant) -> tuple[list[str], list[Zone]]:
    """The rules whose drawn houses are all among the zones, and the zones that none explains."""
    left, found = list(zones), []
    for name, rule in RULES.items():
        houses = list(rule.houses(grid.size)) if grid.size in rule.sizes else []
        drawn = [house for house in houses if house.shaded] or houses
        if drawn and all(Zone(house.cells) in left for house in drawn):
            found.append(name)
            for zone in {Zone(house.cells) for house in houses}.intersection(left):
                left.remove(zone)
    return found, left


def refuse_extra(zones: Iterable[Zone], grid: Variant) -> None:
    """Zones may repeat the grid's own houses, but no more."""
    own = {Zone(house.cells) for house in grid.houses()}
    for zone in (zone for zone in zones if zone and zone not in own):
        place = grid.cell_name(min(zone))
        raise FactoryError(f"the extra region at {place} is a rule that is not supported")


def labels_of(zones: Sequence[Zone], grid: Variant) -> list[int]:
    """The region of each cell, from zones that must cover the grid once."""
    owners: dict[int, int] = {}
    for number, zone in enumerate(zones):
        if not owners.keys().isdisjoint(zone):
            refuse_extra([zone], grid)
        owners = dict.fromkeys(zone, number) | owners
    for cell in set(range(grid.cells)) - owners.keys():
        raise FactoryError(f"{grid.cell_name(cell)} is in no region")
    return [owners[cell] for cell in range(grid.cells)]


def are_boxes(labels: Sequence[Any]) -> bool:
    """Whether a label for each cell marks out the usual boxes, and so makes no jigsaw."""
    grid = GRIDS.get(len(labels))
    boxes = (house.cells for house in grid.houses() if house.kind == "box") if grid else ()
    return set(groups(labels)) == set(boxes)


def is_region_map(value: Any, grid: Variant) -> bool:
    """Whether a value parts a grid into connected regions of a house's size, other than rows."""
    try:
        regions = groups(Kind.of(regions=value).regions or ())
    except FactoryError:
        return False
    return (
        [len(region) for region in regions] == [grid.side] * grid.size
        and all(map(grid.board().is_connected, regions))
        and any(region[-1] - region[0] >= grid.size for region in regions)
    )
