"""How much of anything the reader takes. Each limit is far above real use."""

from factory.errors import FactoryError

LINE_CHARACTERS = 1_000_000
VALUE_CHARACTERS = 64_000_000  # a JSON value or a web page, which must be held whole
LINK_CHARACTERS = 20_000
NUMBER_DIGITS = 2000  # in JSON; Python itself refuses a little over twice as many
NESTING = 32
PACKINGS = 3  # archives within archives
ARCHIVE_FILES = 100_000
UNPACKED_BYTES = 16_000_000_000
WORKBOOK_BYTES = 2_000_000_000  # lower, because a sheet is held in memory
SHEET_MEMORY = 4_000_000_000  # bytes; the empty cells before a far one count too
PACKING_RATIO = 500  # real puzzles pack about threefold
ANY_RATIO_BYTES = 4_000_000  # anything this small is harmless, however well it packs

TOO_DEEP = f"nested more than {NESTING} deep, which is the limit"
TOO_LONG = f"longer than the limit of {LINE_CHARACTERS:,} characters"
TOO_LARGE = f"one value runs past the limit of {VALUE_CHARACTERS:,} characters"


def check_unpacked(unpacked: int, packed: int, most: int = UNPACKED_BYTES) -> None:
    if unpacked > most:
        raise FactoryError(f"unpacks to more than the limit of {most:,} bytes")
    if unpacked > max(ANY_RATIO_BYTES, PACKING_RATIO * packed):
        cause = f"unpacks to more than {PACKING_RATIO} times its size, which is the limit"
        raise FactoryError(f"{cause}; if you trust it, unpack it first")
