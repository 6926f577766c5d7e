"""Errors that help an agent to recover."""

from collections.abc import Iterable

from mcp.types import CallToolResult, TextContent

_MAX_SUGGESTIONS = 3
_MAX_COMPARED_LENGTH = 200
_MIN_PART_LENGTH = 3


def guided_error(
    problem: str, *, next: str | None = None, given: str | None = None, known: Iterable[str] = ()
) -> CallToolResult:
    """A tool result that says what went wrong and, in `next`, what would work.

    Of the `known` values, those nearest to the one that was `given` are suggested.
    """
    nearest = did_you_mean(given or "", known)
    suggestion = f"Did you mean: {', '.join(nearest)}?" if nearest else None
    text = "\n".join(line for line in (problem, suggestion, next) if line)
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)


def did_you_mean(given: str, known: Iterable[str]) -> list[str]:
    """Up to three values that are a slip away from `given`, or that contain it. Nearest first."""
    wanted = given.lower()
    if not 0 < len(wanted) <= _MAX_COMPARED_LENGTH:
        return []
    allowed = max(1, len(wanted) // 3)
    distances = {value: _edit_distance(wanted, value.lower()) for value in known}
    near = [
        value
        for value, distance in distances.items()
        if distance <= allowed or (len(wanted) >= _MIN_PART_LENGTH and wanted in value.lower())
    ]
    return sorted(near, key=distances.__getitem__)[:_MAX_SUGGESTIONS]


def _edit_distance(start: str, end: str) -> int:
    """Levenshtein's, with two swapped neighbours counted as one edit."""
    rows = [list(range(len(end) + 1))]
    for row, letter in enumerate(start, 1):
        above, current = rows[-1], [row]
        for column, other in enumerate(end, 1):
            ways = [above[column] + 1, current[-1] + 1, above[column - 1] + (letter != other)]
            if row > 1 and column > 1 and letter == end[column - 2] and start[row - 2] == other:
                ways.append(rows[-2][column - 2] + 1)
            current.append(min(ways))
        rows.append(current)
    return rows[-1][-1]
