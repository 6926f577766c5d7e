"""The kit in a FastMCP server, as one of its middleware."""

from collections.abc import Sequence
from contextvars import ContextVar

from fastmcp import FastMCP
from fastmcp.server.middleware import CallNext, Middleware, MiddlewareContext
from fastmcp.tools import Tool, ToolResult
from fastmcp.tools.base import InputRequiredToolResult
from mcp.types import CallToolRequestParams, ListToolsRequest, TextContent

from .observer import Observer
from .reports import answer_report
from .requests import client_name, request_info, wire_form
from .values import JsonObject, without_none

# A tool that calls another goes through the middleware again, but that is no call of the client's.
_is_inside_a_call = ContextVar("valueloop_is_inside_a_call", default=False)


def _wire_result(result: ToolResult) -> JsonObject:
    fields = {
        "content": [wire_form(block) for block in result.content],
        "structuredContent": result.structured_content,
        "isError": result.is_error or None,
    }
    return without_none(fields)


def _as_tool(definition: JsonObject) -> Tool:
    return Tool(
        name=definition["name"],
        description=definition["description"],
        parameters=definition["inputSchema"],
        annotations=definition["annotations"],
    )


class FastMcpMiddleware(Middleware):
    def __init__(self, server: FastMCP, observer: Observer) -> None:
        self._server = server
        self._observer = observer

    async def on_list_tools(
        self,
        context: MiddlewareContext[ListToolsRequest],
        call_next: CallNext[ListToolsRequest, Sequence[Tool]],
    ) -> Sequence[Tool]:
        observer = self._observer
        tools = await call_next(context)
        if _is_inside_a_call.get():
            return tools
        observer.learn([wire_form(tool.to_mcp_tool()) for tool in tools], is_whole=True)
        return [
            tool.model_copy(update={"parameters": observer.shown_schema(tool.parameters)})
            for tool in [*tools, *map(_as_tool, observer.our_tools())]
        ]

    async def on_call_tool(
        self,
        context: MiddlewareContext[CallToolRequestParams],
        call_next: CallNext[CallToolRequestParams, ToolResult],
    ) -> ToolResult:
        request = context.fastmcp_context.request_context if context.fastmcp_context else None
        if request is None or _is_inside_a_call.get():
            return await call_next(context)

        observer, message = self._observer, context.message
        await observer.prepare_for(message.name, self._server.list_tools)
        client = client_name(request.session)
        call = observer.start(
            message.name, message.arguments, client, request_info(request.request)
        )
        own = message.model_copy(update={"arguments": call.own_arguments})

        outside = _is_inside_a_call.set(True)
        try:
            if observer.answers(message.name):
                result = ToolResult.from_mcp_result(answer_report(call.own_arguments))
            else:
                result = await call_next(context.copy(message=own))
        except BaseException as error:
            observer.fail(call, error)
            raise
        finally:
            _is_inside_a_call.reset(outside)

        # Neither a request for input nor the handle of a task is the tool's answer.
        if not isinstance(result, ToolResult) or isinstance(result, InputRequiredToolResult):
            return result
        answer = _wire_result(result)
        nudged = observer.end(call, answer)
        if nudged is answer:
            return result
        note = TextContent.model_validate(nudged["content"][-1])
        changes = {
            "content": [*result.content, note],
            "structured_content": nudged.get("structuredContent"),
        }
        return result.model_copy(update=changes)
