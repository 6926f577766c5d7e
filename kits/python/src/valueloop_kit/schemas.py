"""What a JSON Schema lets an object hold."""

from .values import JsonObject, list_of, object_of

_COMBINATORS = ("allOf", "anyOf", "oneOf")
_LIMITS_KEYS = ("propertyNames", "patternProperties", "maxProperties", "const", "enum")


def _resolve(root: JsonObject, reference: object) -> object:
    if not isinstance(reference, str) or not reference.startswith("#/"):
        return None
    found: object = root
    for step in reference[2:].split("/"):
        found = object_of(found).get(step)
    return found


def parts_of(root: JsonObject) -> list[JsonObject]:
    """A schema, then every schema that also describes the same object."""
    parts = [root]
    for part in parts:
        branches = [branch for keyword in _COMBINATORS for branch in list_of(part.get(keyword))]
        branches += [part.get("then"), part.get("else"), _resolve(root, part.get("$ref"))]
        for branch in branches:
            if isinstance(branch, dict) and not any(branch is known for known in parts):
                parts.append(branch)
    return parts


def declares(schema: JsonObject, name: str) -> bool:
    return any(
        name in object_of(part.get("properties")) or name in list_of(part.get("required"))
        for part in parts_of(schema)
    )


def limits_keys(part: JsonObject) -> bool:
    """Whether it constrains an object's keys even if they are listed under `properties`."""
    return any(keyword in part for keyword in _LIMITS_KEYS)


def is_closed(part: JsonObject) -> bool:
    """Whether it may refuse a text property that it does not list."""
    rules = (part.get("additionalProperties"), part.get("unevaluatedProperties"))
    return limits_keys(part) or any(rule is False or object_of(rule) for rule in rules)
