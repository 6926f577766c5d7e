"""Which fields a call's arguments constrain, and how, without a single value."""

import re

from .values import object_of, text_of

Filter = dict[str, str]

_FILTER_ARGUMENT = re.compile(r"filters?|where|conditions?", re.I)
_SUMMARY_ARGUMENT = re.compile(r"summary(_?only)?", re.I)
_PAGING_ARGUMENT = re.compile(
    r"limit|offset|skip|take|page(_?(size|token|number))?|per_?page|\w*cursor|sort\w*|order_?by",
    re.I,
)
_GROUP = re.compile(r"\$?(and|or|not)", re.I)
# A list of known words, so that a value in an operator's place never gets out.
_OPERATOR = re.compile(
    r"\$?(eq|equals|neq?|gte?|lte?|n?in|not_?in|i?like|contains|(starts|ends)_?with"
    r"|between|exists|is_?null|regex)|[=!<>]=?|<>",
    re.I,
)


def filters_of(sent: object) -> list[Filter]:
    filters: list[Filter] = []
    for name, value in object_of(sent).items():
        if value is None or _PAGING_ARGUMENT.fullmatch(name) or _SUMMARY_ARGUMENT.fullmatch(name):
            continue
        holds_conditions = _FILTER_ARGUMENT.fullmatch(name) and isinstance(value, dict | list)
        filters += _conditions_in(value) if holds_conditions else _filters_on(name, value)
    return filters


def asks_for_summary(sent: object) -> bool:
    return any(
        _SUMMARY_ARGUMENT.fullmatch(name) and value is True
        for name, value in object_of(sent).items()
    )


def _conditions_in(value: object) -> list[Filter]:
    """Reads both `[{field, operator, value}]` and `{field: {operator: value}}`."""
    if isinstance(value, list):
        return [found for item in value for found in _conditions_in(item)]

    condition = object_of(value)
    if field := text_of(condition.get("field") or condition.get("column")):
        operator = text_of(condition.get("operator") or condition.get("op")) or "eq"
        known = _plain(operator) if _OPERATOR.fullmatch(operator) else "other"
        return [{"field": field, "operator": known}]

    filters: list[Filter] = []
    for name, inner in condition.items():
        filters += _conditions_in(inner) if _GROUP.fullmatch(name) else _filters_on(name, inner)
    return filters


def _filters_on(field: str, value: object) -> list[Filter]:
    operators = [_plain(key) for key in object_of(value) if _OPERATOR.fullmatch(key)]
    implied = "in" if isinstance(value, list) else "eq"
    return [{"field": field, "operator": operator} for operator in operators or [implied]]


def _plain(operator: str) -> str:
    return operator.removeprefix("$").lower()
