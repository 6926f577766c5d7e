"""The cases that the TypeScript kit runs too."""

import json
from pathlib import Path

import pytest

from valueloop_kit import guided_error, redact_fields
from valueloop_kit.filters import filters_of
from valueloop_kit.nudges import NUDGES, add_nudge, choose_nudge
from valueloop_kit.parameters import (
    PARAMETERS,
    add_parameters,
    enabled_parameters,
    owned_parameters,
    take_parameters,
)
from valueloop_kit.record import StartedCall, build_record
from valueloop_kit.reports import REPORT_PROBLEM, answer_report
from valueloop_kit.rows import rows_of
from valueloop_kit.shape import error_type_of

VECTORS = json.loads((Path(__file__).parents[2] / "vectors.json").read_text())


def added_to(case):
    schema = case["input_schema"]
    shown = add_parameters(schema, enabled_parameters(case["options"]))
    added = [
        name for name in shown.get("properties", {}) if name not in schema.get("properties", {})
    ]
    return {"added": added, "owned": owned_parameters(schema)}


def taken_from(case):
    enabled = enabled_parameters(case["options"])
    own, added = take_parameters(case.get("arguments"), enabled, case["owned"])
    return {"own": own, "added": added}


def row_count(case):
    rows = rows_of(case["result"])
    return None if rows is None else len(rows)


def placement(case):
    nudged = add_nudge({"content": [], "structuredContent": {"results": []}}, "empty", case["tool"])
    return {"in_structured_content": "server_note" in nudged["structuredContent"]}


def as_sent(result):
    return result.model_dump(by_alias=True, exclude_unset=True)


FUNCTIONS = {
    "add_parameters": added_to,
    "take_parameters": taken_from,
    "filters": lambda case: filters_of(case["arguments"]),
    "row_counts": row_count,
    "error_types": lambda case: error_type_of({"error": {"message": case["message"]}}),
    "redaction": lambda case: redact_fields(case["fields"])(case["record"]),
    "choose_nudge": lambda case: choose_nudge(
        case["kinds"], case["arguments"], case["result"], case["cursors_followed"]
    ),
    "nudge_placement": placement,
    "reports": lambda case: as_sent(answer_report(case["arguments"])),
    "guided_errors": lambda case: as_sent(guided_error(**case["guidance"])),
}

CASES = [
    (name, case) for name, cases in VECTORS.items() if isinstance(cases, list) for case in cases
]


@pytest.mark.parametrize(("name", "case"), CASES)
def test_function(name, case):
    assert FUNCTIONS[name](case) == case["expected"]


def test_the_texts_that_agents_read():
    texts = {"parameters": PARAMETERS, "nudges": NUDGES, "report_problem": REPORT_PROBLEM}
    assert texts == VECTORS["texts"]


@pytest.mark.parametrize("case", VECTORS["records"]["cases"], ids=lambda case: case["name"])
def test_record(case):
    given = VECTORS["records"]["call"] | case
    call = StartedCall(**{name: given.get(name) for name in StartedCall.__annotations__})
    built = build_record(
        call, given["ended_at"], case.get("result"), case.get("error"), case["options"]
    )
    assert built == VECTORS["records"]["record"] | case["expected"]
