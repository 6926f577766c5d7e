import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from catalog_server import KINDS

SERVER = str(Path(__file__).with_name("catalog_server.py"))
GREETING = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "t", "version": "1"},
}
MESSAGES = [
    {"id": 1, "method": "initialize", "params": GREETING},
    {"method": "notifications/initialized"},
    {
        "id": 2,
        "method": "tools/call",
        "params": {"name": "search_tables", "arguments": {"query": "orders"}},
    },
]


def serve_one_call(kind, dashboard):
    variables = {f"VALUELOOP_{name.upper()}": value for name, value in dashboard.options.items()}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    server = subprocess.Popen(
        [sys.executable, SERVER, kind], env=os.environ | variables, text=True, **pipes
    )
    for message in MESSAGES:
        print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
        if "id" in message:
            reply = json.loads(server.stdout.readline())
    assert reply["result"]["structuredContent"] == {"results": [{"name": "orders"}]}
    return server


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_terminated", [False, True])
def test_the_last_call_is_sent_as_the_process_ends(kind, is_terminated, dashboard):
    server = serve_one_call(kind, dashboard)
    if is_terminated:
        server.terminate()
        server.wait(60)
    assert server.communicate(timeout=60)[0] == ""
    assert server.returncode == (-signal.SIGTERM if is_terminated else 0)
    assert [call["customer"] for call in dashboard.calls] == ["local"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_dashboard_that_never_answers_does_not_keep_the_process(kind, dashboard):
    dashboard.may_answer.clear()
    stdout, stderr = serve_one_call(kind, dashboard).communicate(timeout=60)
    assert stdout == ""
    assert "1 of 1 calls did not" in stderr
    # It left before the request's own timeout, which would have been reported.
    assert "timed out" not in stderr
