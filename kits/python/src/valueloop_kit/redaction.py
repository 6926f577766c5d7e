import re
from collections.abc import Callable, Iterable

from .values import JsonObject, json_in, to_json

_REDACTED = "[redacted]"
_PAYLOADS = ("arguments", "response", "error")


def _comparable(name: str) -> str:
    return re.sub(r"[_-]", "", name.lower())


def redact_fields(names: Iterable[str]) -> Callable[[JsonObject], JsonObject]:
    """A `redact` hook that masks these fields at any depth of the arguments, response and error.

    Case, `_` and `-` are ignored, so `api_key` also masks `apiKey`.
    """
    secret = {_comparable(name) for name in names}

    def mask(value: object) -> object:
        if isinstance(value, str):
            return mask_text(value)
        if isinstance(value, list):
            return [mask(item) for item in value]
        if isinstance(value, dict):
            return {
                name: _REDACTED if _comparable(name) in secret else mask(inner)
                for name, inner in value.items()
            }
        return value

    # A structured result usually repeats itself as JSON in a text block.
    def mask_text(text: str) -> str:
        data = json_in(text)
        masked = mask(data)
        return text if masked == data else to_json(masked).decode()

    def redact(record: JsonObject) -> JsonObject:
        return record | {name: mask(record[name]) for name in _PAYLOADS if name in record}

    return redact
