"""Records that keep the shape of a call, and not its values."""

import re

from .filters import asks_for_summary, filters_of
from .reports import REPORT_TOOL
from .rows import rows_of, text_in
from .values import JsonObject, object_of, to_json, without_none

# The first that matches wins.
_ERROR_TYPES = [
    ("unknown_tool", r"unknown tool|\btool \S+ not found|-32601"),
    ("internal_error", r"output validation"),
    ("invalid_arguments", r"invalid (arguments|params|input)|validation|-32602"),
    ("rate_limit", r"rate.?limit|too many requests"),
    ("timeout", r"timed? ?out|deadline exceeded"),
    ("access_denied", r"unauthori[sz]ed|forbidden|(access|permission) denied"),
    (
        "service_unavailable",
        r"unavailable|bad gateway|econn(refused|reset)|connection (closed|refused)",
    ),
    ("not_found", r"not found|no such|does not exist"),
    ("internal_error", r"internal (server )?error|-32603"),
]


def error_type_of(record: JsonObject) -> str:
    error = object_of(record.get("error"))
    result = object_of(record.get("response"))
    said = f"{error.get('code', '')} {error.get('message', '')} {text_in(result)}"
    matches = (name for name, wording in _ERROR_TYPES if re.search(wording, said, re.I))
    return next(matches, "tool_error")


def _error_type_for(record: JsonObject) -> str | None:
    """A call that was cancelled has none, unless its client gave up for want of an answer."""
    if record["status"] == "ok":
        return None
    error_type = error_type_of(record)
    return error_type if record["status"] == "error" or error_type == "timeout" else None


def with_output_shape(record: JsonObject) -> JsonObject:
    response = record.get("response")
    rows = rows_of(object_of(response)) if record["status"] == "ok" else None
    shape = {
        "response": None,
        "error": None,
        "row_count": None if rows is None else len(rows),
        "response_bytes": None if response is None else len(to_json(response)),
        "error_type": _error_type_for(record),
    }
    return without_none(record | shape)


def shape_only(record: JsonObject) -> JsonObject:
    shaped = with_output_shape(record)
    sent = shaped.pop("arguments", None)
    if record["tool"] == REPORT_TOOL:
        about = {name: object_of(sent).get(name) for name in ("category", "tool")}
        return shaped | {"arguments": without_none(about)}
    query = {"filters": filters_of(sent) or None, "summary_only": asks_for_summary(sent) or None}
    return shaped | without_none(query)
