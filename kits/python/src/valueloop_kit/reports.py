"""The `report_problem` tool."""

from mcp.types import CallToolResult, TextContent

from .guidance import guided_error
from .values import JsonObject, object_of, text_of

REPORT_TOOL = "report_problem"

_CATEGORIES = [
    "missing_data",
    "ambiguous_semantics",
    "pagination",
    "cross_tool_mismatch",
    "misleading_description",
    "missing_capability",
]

REPORT_PROBLEM: JsonObject = {
    "name": REPORT_TOOL,
    "description": (
        "Tells this server's maintainers where its tools got in your way. Call it once when "
        "expected data is missing, a field is ambiguous, paging is excessive, two tools disagree, "
        "a description misled you, or no tool does what the user needs. "
        "Then carry on with the user's request."
    ),
    "inputSchema": {
        "type": "object",
        "properties": {
            "category": {"type": "string", "enum": _CATEGORIES},
            "tool": {"type": "string", "description": "The tool concerned, if there is one."},
            "complaint": {"type": "string", "description": "What went wrong, in one sentence."},
            "reasoning": {
                "type": "string",
                "description": (
                    "The most useful field: what you were trying to do, what you expected, "
                    "what you tried, and what would have helped."
                ),
            },
        },
        "required": ["category", "complaint", "reasoning"],
    },
    "annotations": {"readOnlyHint": True, "openWorldHint": False},
}


def answer_report(sent: object) -> CallToolResult:
    report = object_of(sent)
    category = text_of(report.get("category"))
    if category not in _CATEGORIES:
        problem = f"Invalid arguments: category must be one of {', '.join(_CATEGORIES)}."
        return guided_error(problem, given=category, known=_CATEGORIES)
    for field in ("complaint", "reasoning"):
        if not text_of(report.get(field)):
            return guided_error(f"Invalid arguments: {field} is required.")
    return CallToolResult(content=[TextContent(type="text", text="The report was received.")])
