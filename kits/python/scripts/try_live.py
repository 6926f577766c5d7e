"""Calls each kind of server over stdio and HTTP, and checks what a running Valueloop makes of it.

VALUELOOP_URL and VALUELOOP_KEY name the dashboard. The key needs the scopes ingest and read.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from mcp import Client, StdioServerParameters

SERVER = str(Path(__file__).parents[1] / "tests" / "catalog_server.py")
PATIENCE_SECONDS = 60


async def converse(server: str | StdioServerParameters, goal: str) -> None:
    added = {"outcome_id": goal, "user_query": "Does the orders table exist?"}
    async with Client(server) as client:
        wrong = await client.call_tool("search_tables", {"query": 7} | added)
        right = await client.call_tool("search_tables", {"query": "orders"} | added)
    assert wrong.is_error and not right.is_error


def over_stdio(kind: str, goal: str) -> None:
    server = StdioServerParameters(
        command=sys.executable, args=[SERVER, kind], env=dict(os.environ)
    )
    asyncio.run(converse(server, goal))


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def over_http(kind: str, goal: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, SERVER, kind, str(port)], stdout=sys.stderr) as server:
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.1)
            asyncio.run(converse(f"http://127.0.0.1:{port}/mcp", goal))
        finally:
            server.terminate()


def results_for(goal: str) -> list[str]:
    url = f"{os.environ['VALUELOOP_URL']}/api/v1/conversations"
    headers = {"Authorization": f"Bearer {os.environ['VALUELOOP_KEY']}"}
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as response:
        return [
            each["result"] for each in json.load(response)["items"] if each["outcome_id"] == goal
        ]


for kind in ("fastmcp", "sdk"):
    for transport in (over_stdio, over_http):
        goal = f"{kind} {transport.__name__}"
        transport(kind, goal)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (results := results_for(goal)) != ["resolved_after_recovery"]:
            assert time.monotonic() < deadline, f"{goal} gave {results}"
            time.sleep(0.2)
        print(f"{goal}: one conversation, {results[0]}")
