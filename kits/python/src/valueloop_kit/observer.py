"""What the kit does with a server's lists and calls. It knows no framework, only the protocol."""

import copy
import itertools
import time
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import anyio
from mcp.shared.exceptions import MCPError

from .callbacks import finisher_for
from .nudges import add_nudge, choose_nudge, follows_cursor
from .options import Options, RequestInfo
from .outbox import shipper_for
from .parameters import add_parameters, enabled_parameters, owned_parameters, take_parameters
from .record import StartedCall, build_record, write_record
from .reports import REPORT_PROBLEM, REPORT_TOOL
from .shipper import Finish
from .values import JsonObject, object_of, to_json, without_none
from .warnings import warn_once

# A name that is not in the list may be a new tool, or one that an agent made up.
_RELIST_SECONDS = 10
_MAX_CURSOR_COUNTS = 1000


@dataclass(frozen=True)
class OpenCall:
    started: StartedCall
    own_arguments: object
    finish: Finish | None


def _now() -> float:
    return time.time() * 1000


def describe_error(error: BaseException) -> JsonObject:
    if isinstance(error, MCPError):
        return {"code": error.code, "message": error.message}
    if not isinstance(error, Exception):
        return {"message": "The call was abandoned before the tool answered."}
    return {"message": str(error) or type(error).__name__}


class Observer:
    def __init__(self, name: str | None, version: str | None, options: Options) -> None:
        self._name = options.get("server", name)
        self._version = version or None
        self._options = options
        self._enabled = enabled_parameters(options)
        self._takes_reports = options.get("report_problem", bool(options.get("nudges")))
        self._shipper = shipper_for(options)
        self._tools: dict[str, JsonObject] = {}
        self._owned: dict[str, list[str]] = {}
        self._next_listing = 0.0
        self._cursors: dict[tuple[str, str], int] = {}
        self._own_session = str(uuid.uuid4())
        self._count = itertools.count()

    def answers(self, name: str) -> bool:
        """Whether the kit is the one to answer a call to this tool."""
        return self._takes_reports and name == REPORT_TOOL and name not in self._tools

    def our_tools(self) -> list[JsonObject]:
        return [REPORT_PROBLEM] if self.answers(REPORT_TOOL) else []

    def learn(self, tools: list[JsonObject], *, is_whole: bool) -> None:
        for tool in tools:
            self._tools[tool["name"]] = tool
            self._owned[tool["name"]] = owned_parameters(object_of(tool.get("inputSchema")))
        if is_whole and self._shipper:
            catalogue = without_none({"server": self._name, "tools": tools + self.our_tools()})
            self._shipper.add_catalogue(self._name, to_json(catalogue))

    def shown_schema(self, schema: JsonObject) -> JsonObject:
        return add_parameters(schema, self._enabled)

    async def prepare_for(self, name: str, list_tools: Callable[[], Awaitable[object]]) -> None:
        """Only a tool's schema says which arguments are its own, and a client need not list."""
        if name in self._tools or time.monotonic() < self._next_listing:
            return
        try:
            await list_tools()
        except Exception as error:
            warn_once("could not list the server's tools", error)
        self._next_listing = time.monotonic() + _RELIST_SECONDS

    def start(self, tool: str, sent: object, client: str | None, request: RequestInfo) -> OpenCall:
        owned = self._owned.get(tool, [])
        own, added = take_parameters(sent, self._enabled, owned)
        started = StartedCall(
            # They sort as they were made. The last part keeps forked workers apart.
            id=f"{self._own_session[:18]}-{next(self._count):08x}-{uuid.uuid4().hex[:12]}",
            started_at=_now(),
            server=self._name,
            server_version=self._version,
            tool=tool,
            client=client,
            # Over stdio the process is the session. Over stateless HTTP there is none.
            session_id=self._own_session if request.headers is None else request.session_id,
            # A tool may change the arguments that it is handed.
            arguments=copy.deepcopy(own),
            added=added,
            owned=owned,
        )
        return OpenCall(
            started, own, finisher_for(self._options, request) if self._shipper else None
        )

    def fail(self, call: OpenCall, error: BaseException) -> None:
        # The SDK cancels the tool's task when the client cancels the call, or goes away.
        is_cancelled = isinstance(error, anyio.get_cancelled_exc_class())
        self._record(call, None, describe_error(error), is_cancelled=is_cancelled)

    def end(self, call: OpenCall, result: JsonObject) -> JsonObject:
        """Returns the result to pass on, which is the same object unless it got a nudge."""
        # After a request for input, the client repeats the call, and that is the one to record.
        if result.get("resultType", "complete") != "complete" or "task" in result:
            return result
        self._record(call, result, None)

        started = call.started
        kinds = self._options.get("nudges", ())
        if not kinds or not self._takes_reports or self.answers(started.tool):
            return result
        kind = choose_nudge(kinds, started.arguments, result, self._count_cursors(started))
        return add_nudge(result, kind, self._tools.get(started.tool)) if kind else result

    def _record(
        self, call: OpenCall, result: object, error: object, *, is_cancelled: bool = False
    ) -> None:
        if not self._shipper:
            return
        try:
            record = build_record(
                call.started, _now(), result, error, self._options, is_cancelled=is_cancelled
            )
            self._shipper.add_call(write_record(record), call.finish)
        except Exception as fault:
            self._shipper.stats.dropped += 1
            warn_once("dropped a call", fault)

    def _count_cursors(self, call: StartedCall) -> int:
        goal = call.added.get("outcome_id", call.session_id)
        if goal is None:
            return 0
        before = self._cursors.pop((call.tool, goal), 0)
        if not follows_cursor(call.arguments):
            return 0
        if len(self._cursors) >= _MAX_CURSOR_COUNTS:
            del self._cursors[next(iter(self._cursors))]
        self._cursors[call.tool, goal] = before + 1
        return before + 1
