"""The records that a tool's result holds."""

import re

from .values import JsonObject, is_number, json_in, list_of, object_of

_ROWS_FIELD = re.compile(r"results?|rows|items|records|hits|matches|entries|data", re.I)
_ABOUT_THE_REQUEST = re.compile(r"q|query|status|message|\w*cursor|\w*token|next\w*", re.I)
_NOTHING_FOUND = re.compile(r"(no|0) (\w+ ){0,3}(results?|match(es)?|rows|records|found)\b.*", re.I)


def text_in(result: JsonObject) -> str:
    texts = (object_of(block).get("text") for block in list_of(result.get("content")))
    return "\n".join(text for text in texts if isinstance(text, str))


def rows_of(result: JsonObject) -> list[object] | None:
    """None for prose, an image or the like."""
    text = text_in(result).strip()
    blocks = list_of(result.get("content"))
    is_all_text = all(object_of(block).get("type") == "text" for block in blocks)
    if is_all_text and _NOTHING_FOUND.fullmatch(text):
        return []

    data = result.get("structuredContent")
    if data is None:
        data = json_in(text)
    if data is not None:
        return _rows_in(data)
    return [] if is_all_text and not text else None


def _rows_in(data: object) -> list[object]:
    if isinstance(data, list):
        return data
    if not isinstance(data, dict):
        return [data]
    for name, value in data.items():
        if _ROWS_FIELD.fullmatch(name) and isinstance(value, list):
            return value

    # {tables: [], total: 0} is a list, but {name: "orders", tags: []} is one record.
    telling = [value for name, value in data.items() if not _is_bookkeeping(name, value)]
    if len(telling) == 1 and isinstance(telling[0], list):
        return telling[0]
    return [data] if data else []


def _is_bookkeeping(name: str, value: object) -> bool:
    if isinstance(value, str):
        return _ABOUT_THE_REQUEST.fullmatch(name) is not None
    return value is None or isinstance(value, bool) or (is_number(value) and name != "id")
