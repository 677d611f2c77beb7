"""Reading the files that a host writes, and finding the ones that Ravenpost ships."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from bs4 import UnicodeDammit

from processor.errors import UserError

SHIPPED = Path(__file__).parent.parent
LARGEST_FILE = 1024 * 1024
T = TypeVar("T")


def decode(data: bytes, *declared: str) -> str:
    return (data and UnicodeDammit(data, user_encodings=[*declared, "utf-8", "windows-1252"]).unicode_markup) or ""


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise UserError(f"{file}: the file is over the limit of 1 MB")
    return "\n".join(decode(data).splitlines())


def read_toml(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(f"{file}: values are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        # Only the key is quoted: a settings file may have had a password typed into it.
        at = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1 if at else -1]
        key = re.match(r"\s*([\w.-]+)\s*[=:]", line)
        hint = '; use straight quotes (")' if set(line) & set("“”‘’") else ""
        raise UserError(f"{file}: {f'`{key[1]}`: ' if key else ''}{error}{hint}") from None


def invalid(file: Path, error: msgspec.ValidationError) -> UserError:
    problem, _, path = str(error).partition(" - at `$.")
    path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path.rstrip("`"))
    problem = problem.removeprefix("Object ").removeprefix("contains ").replace("Invalid enum value", "cannot be")
    return UserError(f"{file}: {f'`{path}`: ' if path else ''}{problem}")


def convert(file: Path, table: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise invalid(file, error) from None
