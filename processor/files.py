"""Reading the files that a host writes, and finding the ones that Ravenpost ships."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from bs4 import UnicodeDammit
from msgspec import inspect

from orders.wording import listing
from processor.errors import UserError

SHIPPED = Path(__file__).parent.parent
LARGEST_FILE = 1024 * 1024
T = TypeVar("T")

# What TOML's complaint and the line below it look like after each common slip. The first that fits is given.
_SLIPS = (
    (r"^Cannot overwrite", "this key is given twice, so a [heading] above it may be missing or have a # before it"),
    (r"^Cannot declare \('(players|staff)',\)", "each person's heading has double brackets, as in [[players]]"),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", "write true or false, in lower case"),
    (r"[“”]|=\s*[‘’]", 'use straight quotes (")'),
    (r'=\s*".*\\', "write / in place of a backslash"),
    (r"\n[^=]*=\s*\w", 'put text in quotes (")'),
    (r"\n\s*[\w.-]+\s*:", "write = in place of the colon"),
    (r"\n\s*```", "remove the ``` lines"),
)
_IN_WORDS = {
    "str": "text in quotes",
    "int": "a whole number without quotes",
    "bool": "true or false without quotes",
    "array": "a list, in [brackets] or under [[double brackets]]",
    "object": "a table, under a [heading]",
}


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
    text = read_text(file).replace("\N{NO-BREAK SPACE}", " ")  # As in text copied from a web page.
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(f"{file}: values are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        # Only the key is quoted: a settings file may have had a password typed into it.
        at = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1 if at else -1]
        key = re.match(r"\s*([\w.-]+)\s*[=:]", line)
        hint = next((f"; {cure}" for slip, cure in _SLIPS if re.search(slip, f"{error}\n{line}")), "")
        raise UserError(f"{file}: {f'`{key[1]}`: ' if key else ''}{error}{hint}") from None


def _choices(kind: type, path: str) -> list[str]:
    """The keys that the table at a path may have, or the values that the key there may."""

    def within(shape: inspect.Type, keys: list[str]) -> list[str]:
        match shape:
            case inspect.UnionType():
                return [choice for each in shape.types for choice in within(each, keys)]
            case inspect.CollectionType():
                return within(shape.item_type, keys)
            case inspect.DictType():
                return within(shape.value_type, keys)
            case inspect.StructType():
                fields = {each.encode_name: each.type for each in shape.fields}
                return within(fields.get(keys[0], inspect.AnyType()), keys[1:]) if keys else list(fields)
            case inspect.LiteralType():
                return [str(value) for value in shape.values]
        return []

    return within(inspect.type_info(kind), re.findall(r"[\w-]+", re.sub(r"\[.*?\]", "", path)))


def _home_of(key: str, path: str, kinds: tuple[type, ...]) -> str:
    """Advice on a key that its table does not have. The usual cause is a line added at the end of the file."""
    top = {name: _choices(kind, name) for kind in kinds for name in _choices(kind, "")}
    here = list(dict.fromkeys(choice for kind in kinds for choice in _choices(kind, path)))
    if path and key in top:
        return "it belongs at the top of the file, above the first [heading]"
    if tables := [f"[{name}]" for name, keys in top.items() if key in keys and name not in ("players", "staff")]:
        return f"it belongs under {listing(tables, 'or')}"
    longer = [choice for choice in here if choice.startswith(key.lower())]
    if meant := longer or get_close_matches(key.lower(), here, 1, 0.7):
        return f"did you mean {listing((f'`{choice}`' for choice in meant), 'or')}?"
    return f"choose from {listing(here, 'or')}"


def invalid(file: Path, error: msgspec.ValidationError, *kinds: type) -> UserError:
    """`kinds` are the shapes that share the file's top level."""
    problem, _, path = str(error).partition(" - at `$.")
    path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path.rstrip("`"))
    problem = problem.removeprefix("Object ").removeprefix("contains ")
    if found := re.fullmatch("unknown field `(.*)`", problem):
        problem += f"; {_home_of(found[1], path, kinds)}"
    elif found := re.fullmatch("Invalid enum value (.*)", problem):
        values = [f'"{value}"' for kind in kinds for value in _choices(kind, path)]
        problem = f"cannot be {found[1]}" + f"; choose from {listing(values, 'or')}" * bool(values)
    elif found := re.fullmatch(r"Expected `(.*)`, got `\w+`", problem):
        problem = f"must be {listing(filter(None, map(_IN_WORDS.get, found[1].split(' | '))), 'or') or found[1]}"
    elif problem.startswith("Expected `str` matching regex"):
        problem = "has a space or another character that it cannot have"
    return UserError(f"{file}: {f'`{path}`: ' if path else ''}{problem}")


def convert(file: Path, table: object, kind: type[T], *beside: type) -> T:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise invalid(file, error, kind, *beside) from None
