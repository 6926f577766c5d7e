"""Reading JSON that may be malformed."""

import json
from typing import Any

import pydantic_core

JsonObject = dict[str, Any]


def object_of(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def list_of(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def text_of(value: object) -> str | None:
    """None for what is blank or not text."""
    return value if isinstance(value, str) and value.strip() else None


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def json_in(text: str) -> object:
    """The object or list that a text spells, or None."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def to_json(value: object) -> bytes:
    """Compact, as in the TypeScript kit, so that both measure the same size."""
    return pydantic_core.to_json(value, inf_nan_mode="null", fallback=str)


def without_none(fields: JsonObject) -> JsonObject:
    return {name: value for name, value in fields.items() if value is not None}
