"""One file a puzzle: a numbered set, which takes the place of the earlier set as a whole.

Each file is signed with a checksum of its set's name, its own name and its content. So a later
export knows exactly which files are its own to remove, and the folder needs no list of them.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from factory.errors import FactoryError
from factory.files import drafting_folder
from factory.guard import check_folder, check_output, head_of

ANSWER = "-answer"

_SIGNATURE = re.compile(rb"Sudoku Factory set ([0-9a-f]{8})")
_LARGEST_FILE = 20_000_000  # bytes; none of ours comes near
_OPENING = 52  # bytes: a PNG's size and resolution, an SVG's size, an ipuz file's version


def _png_text(text: bytes) -> bytes:
    chunk = b"tEXtSoftware\0" + text
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


# For each format: how many bytes from the end a signature goes, and what it is wrapped in.
_SIGNING: dict[str, tuple[int, Callable[[bytes], bytes]]] = {
    "svg": (0, lambda text: b"<!-- %s -->\n" % text),
    "ipuz": (len("}\n"), lambda text: b', "origin": "%s"' % text),
    "png": (len(b"\0\0\0\0IEND...."), _png_text),
}


def write_set(
    puzzles: Iterable[dict[str, bytes]], out: Path, kind: str, most: int
) -> tuple[Path, Path]:
    """Write `NAME-0001.svg` beside `NAME.svg`, or `puzzle-0001.svg` in a folder.

    Each puzzle's files come by what they add to the name. Returns the first and the last puzzle's.
    """
    is_folder = out.is_dir() or not out.suffix
    model = out / f"puzzle.{kind}" if is_folder else out
    folder, alone, digits = model.parent, most == 1 and not is_folder, max(4, len(str(most)))
    if alone:
        check_output(model, kind)
    check_folder(folder)

    def name_of(number: int, addition: str = "") -> str:
        return model.stem + f"-{number:0{digits}}" * (not alone) + addition + model.suffix

    pattern = rf"{re.escape(model.stem)}(-\d{{4,}})?({ANSWER})?{re.escape(model.suffix)}"
    alike = [path for path in folder.glob("*") if re.fullmatch(pattern, path.name)]
    old = {path for path in alike if _is_signed(path, model, kind)}
    others = set(alike) - old - ({model} if alone else set())
    with drafting_folder(model) as drafts:
        for number, files in enumerate(puzzles, 1):
            for path in others & {folder / name_of(number), folder / name_of(number, ANSWER)}:
                if head_of(path)[:_OPENING] != files[""][:_OPENING]:  # as when edited, or unsigned
                    raise FactoryError(
                        f"{path} is in the way, and is from no earlier export; choose another name"
                    )
                old.add(path)
            for addition, data in files.items():
                name = name_of(number, addition)
                (drafts / name).write_bytes(_signed(data, model.name, name, kind))
        for path in old:  # all go first, so that no kill leaves an old answer by a new puzzle
            path.unlink()
        for draft in sorted(drafts.iterdir()):
            draft.replace(folder / draft.name)
    return folder / name_of(1), folder / name_of(number)


def _signed(data: bytes, set_name: str, name: str, kind: str) -> bytes:
    from_end, wrap = _SIGNING[kind]
    checksum = zlib.crc32(data, zlib.crc32(f"{set_name}/{name}".encode(errors="replace")))
    at = len(data) - from_end
    return data[:at] + wrap(b"Sudoku Factory set %08x" % checksum) + data[at:]


def _is_signed(path: Path, model: Path, kind: str) -> bool:
    if not head_of(path) or path.stat().st_size > _LARGEST_FILE:
        return False
    data, wrap = path.read_bytes(), _SIGNING[kind][1]
    found = _SIGNATURE.search(data)
    bare = data.replace(wrap(found[0]), b"") if found else data
    return _signed(bare, model.name, path.name, kind) == data
