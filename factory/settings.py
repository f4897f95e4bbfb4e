"""Checked settings from TOML files and flags, with errors that name the key."""

import io
import json
import logging
import re
import reprlib
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from factory.errors import FactoryError, unknown

_MOST_BYTES = 16_000_000
_TOO_DEEP = "lists or tables are nested too deeply"
_STRING_OR_COMMENT = (
    r'"""(?:\\.|.)*?"{3,5}',
    r"'''.*?'{3,5}",
    r'"(?:\\.|[^"\\\n])*"',
    r"'[^'\n]*'",
    r"#[^\n]*",
)
# Text that is pasted from a web page or a word processor has spaces that TOML does not know.
_ODD_SPACE = r"[^\S\t\n\r ]|[\u200b\u2060\ufeff]"
_SECONDS_IN = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (60, "m min mins minute minutes"),
        (3600, "h hr hrs hour hours"),
        (86400, "d day days"),
    )
    for word in words.split()
}
_NUMBER = r"\d+(?:\.\d*)?|\.\d+"
_TERM = re.compile(rf"({_NUMBER})\s*([a-z]+)\s*")


class Settings(BaseModel):
    """A frozen table of settings that refuses keys it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, table: Mapping[str, Any], source: object = None) -> Self:
        """Check a table; `source`, usually its file, leads any error message."""
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            faults = (_describe(fault, source) for fault in error.errors())
            raise FactoryError("\n".join(faults)) from None
        except RecursionError:
            raise FactoryError(f"{source or 'settings'}: {_TOO_DEEP}") from None

    def table(self) -> dict[str, Any]:
        """The keys that were given, with their checked values."""
        values = {key: getattr(self, key) for key in self.model_fields_set}
        return {key: value for key, value in values.items() if value is not None}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if isinstance(table, Mapping):
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            for key in table:
                if key not in keys:
                    raise ValueError(unknown("key", key, keys))
        return table


def _describe(fault: Mapping[str, Any], source: object) -> str:
    """Pydantic's fault at ('order', 0, 'level') reads `recipe.toml: order 1: level: ...`."""
    place = "".join(f" {key + 1}" if isinstance(key, int) else f": {key}" for key in fault["loc"])
    cause = fault["msg"].removeprefix("Value error, ").removeprefix(f"{place.rpartition(' ')[2]}: ")
    if fault["type"].endswith(("_type", "_parsing", "_equal", "_than")):
        cause = f"{cause.removeprefix('Input ')}, not {_shown(fault['input'])}"
    return f"{source or ''}{place}: {cause}".removeprefix(": ")


def _shown(value: Any) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number of thousands of digits"


def parse_duration(text: str | float) -> float:
    """The seconds in `8h`, `1h30m` or `45 min`. A bare number is seconds."""
    words = str(text).strip().lower()
    if re.fullmatch(_NUMBER, words):
        if isinstance(text, str):
            logging.getLogger("factory").warning("time: %s is seconds; hours are %sh.", text, text)
        words += "s"
    terms = _TERM.findall(words)
    if not terms or _TERM.sub("", words) or any(unit not in _SECONDS_IN for _, unit in terms):
        raise FactoryError(f"time: '{text}' is not a length of time such as 90s, 45m, 8h or 1h30m")
    seconds = sum(float(number) * _SECONDS_IN[unit] for number, unit in terms)
    if not 0 < seconds < 1e12:
        raise FactoryError(f"time: '{text}' is {'too long' if seconds else 'no time at all'}")
    return seconds


def read_toml(path: Path) -> dict[str, Any]:
    text = _read_text(path)
    tokens = f"({'|'.join(_STRING_OR_COMMENT)})|{_ODD_SPACE}"
    try:
        table = tomllib.loads(re.sub(tokens, lambda found: found[1] or " ", text, flags=re.DOTALL))
        json.dumps(table, default=str)  # what cannot be written cannot be shown in a message
    except tomllib.TOMLDecodeError as error:
        raise FactoryError(f"{path}: not valid TOML: {error}{_culprit(text, error)}") from error
    except RecursionError:
        raise FactoryError(f"{path}: {_TOO_DEEP}") from None
    except ValueError:
        digits = re.search(r"\w{1000}", text)
        line = text.count("\n", 0, digits.start() if digits else 0) + 1
        raise FactoryError(f"{path}: line {line}: a number has thousands of digits") from None
    return table


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise FactoryError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise FactoryError(f"{path}: a TOML file may have at most {_MOST_BYTES // 10**6} MB")
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:  # to guess among older encodings could garble a title
        line = data.count(b"\n", 0, error.start) + 1
        raise FactoryError(f"{path}: line {line}: a TOML file must be saved as UTF-8") from error


def _culprit(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line at fault, and the name of a character that only looks right, as a curly quote."""
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    if not place:
        return ""
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    character = line[column : column + 1]
    shown = f": {line.strip()[:80]!r}"
    if character.isascii():
        return shown
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return f"{shown} has the character {name}, where TOML needs a plain one"
