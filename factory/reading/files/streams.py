"""Streams of bytes that can be looked into, unpacked within the limits, and read as text."""

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from charset_normalizer import from_bytes

from factory.errors import FactoryError
from factory.reading import limits
from factory.reading.chunks import Chunks
from factory.reading.faults import BrokenFile

BLOCK = 1 << 16

_ENCODINGS = ["utf_8", "cp1252", "cp932", "gb18030"]
_ENCODINGS += [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SIP = 1 << 12
_SIPS_AHEAD = 4 * limits.ANY_RATIO_BYTES // _SIP


class Stream(io.BufferedReader):
    """Blocks of bytes as a file. Its head can be looked at before reading."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        super().__init__(_Blocks(blocks), BLOCK)
        self.head = self.peek()

    @classmethod
    def of(cls, file: IO[Any]) -> "Stream":
        blocks = iter(lambda: file.read(BLOCK) or None, None)
        return cls(it.encode(errors="replace") if isinstance(it, str) else it for it in blocks)


class _Blocks(io.RawIOBase):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks, self._block = filter(None, blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._block or memoryview(next(self._blocks, b""))
        count = min(len(buffer), len(block))
        buffer[:count], self._block = block[:count], block[count:]
        return count


class Meter:
    """Weighs all that a file unpacks to, through any number of layers, against its own size."""

    def __init__(self) -> None:
        self.packed = self._unpacked = 0

    def counted(self, stream: Stream) -> io.RawIOBase:
        """The outermost file, in sips, so that what is counted is what has been used."""

        def sip() -> bytes:
            self.packed += len(data := stream.read(_SIP))
            return data

        return _Blocks(iter(sip, b""))

    def add(self, count: int) -> None:
        self._unpacked += count
        limits.check_unpacked(self._unpacked, self.packed)

    def unpacked(self, read: Callable[[int], bytes]) -> Iterator[bytes]:
        """Well ahead of the reader, so that a bomb is refused before any of it is read as lines."""
        for sips in Chunks(iter(lambda: read(_SIP), b"")).each(_SIPS_AHEAD):
            self.add(sum(map(len, sips)))
            yield b"".join(sips)


class Text:
    """A stream as text, with `\\n` for every line end. Its head can be looked at before reading."""

    def __init__(self, stream: Stream) -> None:
        encoding = _encoding_of(stream.head)
        self._source = Chunks(iter(stream.read1, b""))  # so that a break loses nothing before it
        intact = Stream(iter(lambda: b"".join(self._source.take(1)), b""))
        self._file = io.TextIOWrapper(intact, encoding, "replace")
        self.head = io.TextIOWrapper(io.BytesIO(stream.head), encoding, "replace").read()
        if len(_CONTROL.findall(self.head.rstrip("\0"))) > 4 + len(self.head) // 20:
            raise FactoryError("not text, nor any other kind of file that holds puzzles")

    def blocks(self, most: int = BLOCK) -> Iterator[tuple[int, str]]:
        """Each with the number of its first line. It ends with a line, if `most` more will do."""
        number = 1
        while block := self._file.read(BLOCK) + self._file.readline(most):
            if self._source.failure:
                block = block[: block.rfind("\n") + 1]  # without the line that broke off
            yield number, block
            number += block.count("\n")
        if self._source.failure:
            raise self._source.failure

    def lines(self) -> Iterator[tuple[int, str]]:
        for number, block in self.blocks(limits.LINE_CHARACTERS + 1):
            *lines, last = block.removesuffix("\n").split("\n")
            yield from enumerate(lines, number)
            if len(last) > limits.LINE_CHARACTERS:
                raise BrokenFile(number + len(lines), limits.TOO_LONG)
            yield number + len(lines), last


def _encoding_of(head: bytes) -> str:
    """UTF-8 wherever it fits, since a grid has too little prose to tell it from another by."""
    ends = (end for end in range(len(head) // 4 * 4, 0, -4) if head[end - 1] < ord("0"))
    whole = head[: next(ends, None)] if len(head) == BLOCK else head  # no character is cut in two
    fitting = from_bytes(whole, cp_isolation=_ENCODINGS, threshold=math.inf)
    is_utf_8 = any("utf_8" in it.could_be_from_charset for it in fitting)
    is_utf_8 = is_utf_8 and 0 not in whole.rstrip(b"\0")
    return "utf-8-sig" if is_utf_8 or not fitting else fitting[0].encoding
