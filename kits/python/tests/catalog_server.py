"""A small server of either kind. As a script: catalog_server.py KIND [PORT]."""

import sys
from typing import Any

from mcp.types import CallToolResult

from valueloop_kit import guided_error, instrument

KINDS = ["fastmcp", "sdk"]


def build(kind, **settings):
    if kind == "fastmcp":
        from fastmcp import FastMCP as Server
    else:
        from mcp.server import MCPServer as Server
    server = Server("catalog", version="1.4.0", **settings)

    @server.tool()
    def search_tables(query: str) -> dict[str, Any]:
        """Finds tables by name."""
        return {"results": [{"name": name} for name in ["orders"] if query in name]}

    @server.tool()
    def approve(rationale: str) -> str:
        return f"Approved: {rationale}"

    @server.tool()
    def describe(name: str) -> CallToolResult:
        return guided_error("There is no such table.", given=name, known=["orders"])

    @server.tool()
    def crash() -> str:
        raise RuntimeError("The disk is full")

    return server


def identify(request):
    return {"customer": (request.headers or {}).get("x-customer", "local")}


if __name__ == "__main__":
    kind, *port = sys.argv[1:]
    server = instrument(build(kind), identify=identify)
    quiet = {"show_banner": False} if kind == "fastmcp" else {}
    if port:
        server.run("streamable-http", host="127.0.0.1", port=int(port[0]), **quiet)
    else:
        server.run(**quiet)
