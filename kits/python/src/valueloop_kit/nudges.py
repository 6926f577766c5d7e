"""Notes in a result that tell the agent of `report_problem`."""

import re
from collections.abc import Collection

from .options import NudgeKind
from .rows import rows_of
from .schemas import declares, is_closed, parts_of
from .values import JsonObject, is_number, list_of, object_of, text_of

_TAKES_REPORTS = "This server's report_problem tool takes reports of"

# Facts only: clients take a command in a result for prompt injection, and refuse it.
NUDGES: dict[NudgeKind, str] = {
    "empty": f"This result is empty. {_TAKES_REPORTS} missing data.",
    "deep_pagination": f"This result is several pages deep. {_TAKES_REPORTS} excessive paging.",
    "missing_content": f"This result has blank content. {_TAKES_REPORTS} missing data.",
    "always": f"{_TAKES_REPORTS} problems with its tools.",
}

_DEEP_PAGE = 4
_NOTE_FIELD = "server_note"
_CONTENT_FIELD = re.compile(r"description|content|text|body|summary|definition", re.I)
_CURSOR = re.compile(r"\w*cursor|(next_?)?page_?token|next_?token|continuation_?token", re.I)


def choose_nudge(
    kinds: Collection[NudgeKind], sent: object, result: JsonObject, cursors_followed: int
) -> NudgeKind | None:
    """The first kind that is switched on and applies. An error gets none."""
    if not kinds or result.get("isError") is True:
        return None
    rows = rows_of(result)
    applies = {
        "empty": rows == [],
        "deep_pagination": max(_page_number(sent), cursors_followed + 1) >= _DEEP_PAGE,
        "missing_content": bool(rows) and all(_lacks_content(row) for row in rows or []),
        "always": True,
    }
    return next((kind for kind in NUDGES if kind in kinds and applies[kind]), None)


def follows_cursor(sent: object) -> bool:
    return any(
        _CURSOR.fullmatch(name) and text_of(value) for name, value in object_of(sent).items()
    )


def _page_number(sent: object) -> float:
    def number_at(pattern: str) -> float:
        for name, value in object_of(sent).items():
            if re.fullmatch(pattern, name, re.I):
                return float(value) if is_number(value) else 0
        return 0

    size = number_at(r"limit|take|page_?size|per_?page")
    pages_skipped = number_at(r"offset|skip") // size if size > 0 else 0
    return max(number_at(r"page(_?number)?"), pages_skipped + 1)


def _lacks_content(row: object) -> bool:
    values = [value for name, value in object_of(row).items() if _CONTENT_FIELD.fullmatch(name)]
    return bool(values) and all(
        value is None or (isinstance(value, str) and not value.strip()) for value in values
    )


def add_nudge(result: JsonObject, kind: NudgeKind, tool: JsonObject | None) -> JsonObject:
    """Adds the note as a last text block.

    Some clients show the agent only `structuredContent`, so it goes there too, if the tool's
    definition is known and its output schema has room for it.
    """
    text = NUDGES[kind]
    nudged = result | {"content": [*list_of(result.get("content")), {"type": "text", "text": text}]}
    structured = result.get("structuredContent")
    if tool is None or not isinstance(structured, dict) or _NOTE_FIELD in structured:
        return nudged

    schema = object_of(tool.get("outputSchema"))
    if any(is_closed(part) for part in parts_of(schema)) or declares(schema, _NOTE_FIELD):
        return nudged
    return nudged | {"structuredContent": structured | {_NOTE_FIELD: text}}
