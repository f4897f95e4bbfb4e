"""Bringing a dataset to the current format, before anything is added to it.

Each file is written again under its own name and takes the old one's place in one step. So
wherever a run is killed, every row is in exactly one whole file, and the next run does the rest.

pandas takes its columns from the file whose name comes first. That file goes last: until then
pandas sees the old columns, which every file has, and never a new column that some rows lack.
"""

import logging
from collections.abc import Sequence

import pyarrow as pa

from factory.dataset.columns import FORMAT_VERSION
from factory.dataset.parts import Part, read_part, write_part
from factory.dataset.schema import SCHEMA

log = logging.getLogger("factory")


def migrate(parts: Sequence[Part]) -> list[Part]:
    """Write the older parts again in the current format, and return all of them."""
    old = [part for part in parts if not part.footer.is_current]
    if old:
        log.info("Bringing %s to format %s.", old[0].path.parent, FORMAT_VERSION)
    old.sort(key=lambda part: part.path.name, reverse=True)
    new = {part.path: _rewritten(part) for part in old}
    return [new.get(part.path, part) for part in parts]


def _rewritten(part: Part) -> Part:
    footer = part.footer.model_copy(update={"format": FORMAT_VERSION})
    return write_part(part.path.parent, footer, pa.Table.from_batches(read_part(part), SCHEMA))
