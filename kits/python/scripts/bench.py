"""The median time of a 2 KB call in one process, with and without the kit, taken in turns."""

import asyncio
import statistics
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import fastmcp
import mcp
from mcp.server import MCPServer

from valueloop_kit import flush, instrument

CALLS = 2000
ADDED = {"outcome_id": "find-orders-7k2p", "user_query": "Does the orders table exist?"}


class Sink(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"{}")

    do_PUT = do_POST

    def log_message(self, *_: object) -> None:
        pass


def search(query: str) -> str:
    return query.ljust(1024, ".")


async def measure(
    name: str, make_server: Callable[[str], Any], make_client: Callable[[Any], Any], url: str
) -> None:
    bare, with_kit = make_server("bare"), instrument(make_server("kit"), url=url, key="bench")
    for server in (bare, with_kit):
        server.tool()(search)

    times: dict[bool, list[float]] = {False: [], True: []}
    async with make_client(bare) as plain, make_client(with_kit) as recorded:
        for _ in range(CALLS):
            for has_kit, client in ((False, plain), (True, recorded)):
                start = time.perf_counter()
                await client.call_tool("search", {"query": "orders"} | (ADDED if has_kit else {}))
                times[has_kit].append((time.perf_counter() - start) * 1000)

    before, after = statistics.median(times[False]), statistics.median(times[True])
    print(f"{name}: {before:.3f} ms without, {after:.3f} ms with, {after / before:.2f} times")


sink = HTTPServer(("127.0.0.1", 0), Sink)
threading.Thread(target=sink.serve_forever, daemon=True).start()
sink_url = f"http://127.0.0.1:{sink.server_port}"
asyncio.run(measure("Official SDK", MCPServer, mcp.Client, sink_url))
asyncio.run(measure("FastMCP", fastmcp.FastMCP, fastmcp.Client, sink_url))
print(flush())
