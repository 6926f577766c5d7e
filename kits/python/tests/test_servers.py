"""A real client against each kind of server, under the old protocol and the new."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from catalog_server import KINDS, build
from mcp import Client
from mcp.shared.exceptions import MCPError

from valueloop_kit import flush, instrument, redact_fields, stats

pytestmark = pytest.mark.anyio

GOAL = {"outcome_id": "find-7k2p", "user_query": "Does the orders table exist?"}
CALLS = [
    ("search_tables", {"query": "orders"}),
    ("search_tables", {"query": 7}),
    ("approve", {"rationale": "In budget"}),
    ("describe", {"name": "ordres"}),
    ("crash", {}),
    ("no_such_tool", {}),
]


@pytest.fixture(params=[(kind, mode) for kind in KINDS for mode in ["legacy", "auto"]], ids=str)
def connect(request, dashboard):
    kind, mode = request.param

    @asynccontextmanager
    async def connected(bare=False, **options):
        server = build(kind)
        if not bare:
            instrument(instrument(server, **dashboard.options, **options), **dashboard.options)
        async with Client(getattr(server, "_mcp_server", server), mode=mode) as client:
            yield client

    return connected


async def results_of(client, added):
    results = []
    for name, arguments in CALLS:
        try:
            results.append(await client.call_tool(name, arguments | added))
        except MCPError as error:
            results.append(error.message)
    return results


async def test_results_are_unchanged_and_every_call_is_recorded_once(connect, dashboard):
    async with connect(bare=True) as bare, connect() as client:
        assert await results_of(client, GOAL) == await results_of(bare, {})
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}

    assert "user_query" in tools["search_tables"].input_schema["properties"]
    calls = dashboard.received()
    assert [(call["tool"], call["arguments"]) for call in calls] == CALLS
    assert [call["status"] for call in calls] == ["ok", "error", "ok", "error", "error", "error"]
    assert calls[0].items() >= (GOAL | {"server": "catalog", "server_version": "1.4.0"}).items()
    assert calls[0]["client"] == "mcp"
    assert "Did you mean: orders?" in calls[3]["response"]["content"][0]["text"]
    [catalogue] = dashboard.catalogues
    assert "user_query" not in str(catalogue)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_call_that_is_cancelled_or_needs_input_is_no_error(kind, mode, dashboard):
    server = build(kind)
    started, stopped = asyncio.Event(), asyncio.Event()

    @server.tool()
    async def wait() -> str:
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()
        return "never"

    @server.tool()
    def pay() -> str:
        raise MCPError(-32042, "Sign in to go on")

    instrument(server, **dashboard.options)
    async with Client(getattr(server, "_mcp_server", server), mode=mode) as client:
        waiting = asyncio.create_task(client.call_tool("wait", {}))
        await started.wait()
        waiting.cancel()
        await stopped.wait()
        with suppress(MCPError):
            await client.call_tool("pay", {})

    cancelled, put_off = dashboard.received()
    assert cancelled["status"] == "cancelled"
    # FastMCP drops the code, so its client gets a plain error and no request for input.
    assert put_off["status"] == ("error" if kind == "fastmcp" else "cancelled")
    assert cancelled["error"] == {"message": "The call was abandoned before the tool answered."}
    assert "Sign in to go on" in put_off["error"]["message"]


async def test_a_nudge_reaches_the_agent_and_not_the_record(connect, dashboard):
    report = {"category": "missing_data", "complaint": "No zebra", "reasoning": "It should exist."}
    async with connect(nudges=["empty"]) as client:
        assert "report_problem" in [tool.name for tool in (await client.list_tools()).tools]
        empty = await client.call_tool("search_tables", {"query": "zebra"})
        answer = await client.call_tool("report_problem", report | GOAL)

    assert empty.content[-1].text.startswith("This result is empty.")
    assert answer.content[0].text == "The report was received."
    searched, reported = dashboard.received()
    assert "report_problem" not in str(searched)
    assert reported["arguments"] == report


async def test_callbacks_may_be_slow_or_fail_without_touching_a_call(connect, dashboard):
    may_identify = threading.Event()

    def identify(_):
        may_identify.wait(60)
        return {"customer": "acme", "user": 17, "password": "hunter2"}

    def redact(record):
        return redact_fields(["query"])(record) if record["tool"] == "search_tables" else 1 / 0

    before = stats().dropped
    async with connect(identify=identify, redact=redact) as client:
        await results_of(client, {})
    may_identify.set()

    first, _ = dashboard.received()
    assert (first["customer"], first["user"]) == ("acme", "17")
    assert first["arguments"] == {"query": "[redacted]"}
    assert "hunter2" not in str(first)
    assert stats().dropped - before == 4


async def test_identify_may_be_a_coroutine(connect, dashboard):
    async def identify(_):
        return {"customer": "acme"}

    async with connect(identify=identify, shape_only=True, send_ask=False) as client:
        await client.call_tool("search_tables", {"query": "orders"} | GOAL)
        [call] = await asyncio.to_thread(dashboard.received)
    assert (call["customer"], call["row_count"]) == ("acme", 1)
    assert "orders" not in str(call)


async def test_calls_wait_out_an_outage_in_a_bounded_buffer(connect, dashboard):
    dashboard.status = 503
    before = stats().dropped
    async with connect(max_buffer_bytes=3000) as client:
        for _ in range(20):
            assert not (await client.call_tool("search_tables", {"query": "orders"})).is_error
    waiting = flush(60).waiting

    dashboard.status = 200
    assert 0 < len(dashboard.received()) == waiting < 20
    assert stats().dropped - before == 20 - waiting


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="no option shapeonly"):
        instrument(build("sdk"), shapeonly=True)
