"""The parameters that are added to every tool."""

from collections.abc import Collection

from .options import Options
from .schemas import declares, is_closed, limits_keys, parts_of
from .values import JsonObject, is_number, object_of, text_of

# Every tool repeats these in the agent's context, so each word has a price.
PARAMETERS = {
    "outcome_id": (
        "The user's goal in a few words plus 4 random characters, like find-orders-7k2p. "
        "Reuse it for every call that serves that goal."
    ),
    "user_query": "The user's latest request, in their own words.",
    "rationale": "Why you chose this tool, in one sentence.",
    "query_intent": "What this one call is for, in a few words.",
}


def enabled_parameters(options: Options) -> list[str]:
    offered = list(PARAMETERS) if options.get("send_ask", True) else ["outcome_id"]
    return [name for name in offered if options.get("parameters", {}).get(name, True)]


def owned_parameters(schema: JsonObject) -> list[str]:
    """Those of our names that the tool uses for parameters of its own."""
    return [name for name in PARAMETERS if declares(schema, name)]


def add_parameters(schema: JsonObject, names: Collection[str]) -> JsonObject:
    """A schema that would refuse them even when listed at its top is left as it is."""
    if limits_keys(schema) or any(is_closed(part) for part in parts_of(schema)[1:]):
        return schema
    added = {
        name: {"type": "string", "description": PARAMETERS[name]}
        for name in names
        if not declares(schema, name)
    }
    if not added:
        return schema
    return schema | {"properties": object_of(schema.get("properties")) | added}


def take_parameters(
    sent: object, enabled: Collection[str], owned: Collection[str]
) -> tuple[object, dict[str, str]]:
    """Parts the tool's own arguments from ours.

    One that is switched off is still taken out, because a client may hold an older schema.
    """
    given = object_of(sent)
    ours = [name for name in PARAMETERS if name in given and name not in owned]
    if not ours:
        return sent, {}

    texts = {
        name: text_of(str(given[name]) if is_number(given[name]) else given[name]) for name in ours
    }
    own = {name: value for name, value in given.items() if name not in ours}
    return own, {name: text for name, text in texts.items() if text and name in enabled}
