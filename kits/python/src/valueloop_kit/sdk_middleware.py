"""The kit in a server of the official SDK, as one of its middleware."""

from dataclasses import replace
from typing import Any

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext

from .observer import Observer
from .reports import answer_report
from .requests import client_name, request_info, wire_form
from .values import JsonObject, list_of, object_of, text_of, without_none

Context = ServerRequestContext[Any, Any]

_MAX_PAGES = 100
_FIRST_VERSION_WITH_RESULT_TYPES = "2026-07-28"


class SdkMiddleware:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer

    async def __call__(self, ctx: Context, call_next: CallNext) -> HandlerResult:
        if ctx.method == "tools/list":
            return await self._list(ctx, call_next)
        name = text_of((ctx.params or {}).get("name")) if ctx.method == "tools/call" else None
        return await (self._call(name, ctx, call_next) if name else call_next(ctx))

    async def _list(self, ctx: Context, call_next: CallNext) -> JsonObject:
        observer = self._observer
        page = wire_form(await call_next(ctx))
        tools = list_of(page.get("tools"))
        is_last = not page.get("nextCursor")
        observer.learn(tools, is_whole=is_last and not (ctx.params or {}).get("cursor"))

        listed = tools + (observer.our_tools() if is_last else [])
        shown = [
            tool | {"inputSchema": observer.shown_schema(object_of(tool.get("inputSchema")))}
            for tool in listed
        ]
        return page | {"tools": shown}

    async def _learn_every_page(self, ctx: Context, call_next: CallNext) -> None:
        tools: list[JsonObject] = []
        cursor = None
        for _ in range(_MAX_PAGES):
            params = without_none({"_meta": (ctx.params or {}).get("_meta"), "cursor": cursor})
            page = wire_form(await call_next(replace(ctx, method="tools/list", params=params)))
            tools += list_of(page.get("tools"))
            if not (cursor := page.get("nextCursor")):
                break
        self._observer.learn(tools, is_whole=not cursor)

    async def _call(self, name: str, ctx: Context, call_next: CallNext) -> JsonObject:
        observer = self._observer
        await observer.prepare_for(name, lambda: self._learn_every_page(ctx, call_next))
        params = dict(ctx.params or {})
        sent = params.get("arguments")
        call = observer.start(name, sent, client_name(ctx.session), request_info(ctx.request))

        if observer.answers(name):
            answer = wire_form(answer_report(call.own_arguments))
            if ctx.protocol_version < _FIRST_VERSION_WITH_RESULT_TYPES:
                answer.pop("resultType", None)
            return observer.end(call, answer)

        if call.own_arguments is not sent:
            ctx = replace(ctx, params=params | {"arguments": call.own_arguments})
        try:
            result = await call_next(ctx)
        except BaseException as error:
            observer.fail(call, error)
            raise
        return observer.end(call, wire_form(result))
