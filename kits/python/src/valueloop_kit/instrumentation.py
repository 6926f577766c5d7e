import sys
from typing import TypeVar, Unpack

from mcp.server import MCPServer, Server

from .observer import Observer
from .options import Options
from .sdk_middleware import SdkMiddleware

AnyServer = TypeVar("AnyServer")


def instrument(server: AnyServer, /, **options: Unpack[Options]) -> AnyServer:
    """Records the server's tool calls in Valueloop, and returns the same server.

    It takes a `FastMCP`, or an `MCPServer` or low-level `Server` of the official SDK. Tools may be
    registered before or after.
    """
    # A misspelt privacy switch must not be passed over.
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"instrument() has no option {', '.join(sorted(unknown))}")

    if isinstance(server, MCPServer | Server):
        if not any(isinstance(each, SdkMiddleware) for each in server.middleware):
            server.middleware.insert(
                0, SdkMiddleware(Observer(server.name, server.version, options))
            )
        return server

    # FastMCP is optional, and whoever has such a server has imported it.
    if "fastmcp" in sys.modules:
        from fastmcp import FastMCP

        from .fastmcp_middleware import FastMcpMiddleware

        if isinstance(server, FastMCP):
            if not any(isinstance(each, FastMcpMiddleware) for each in server.middleware):
                observer = Observer(server.name, server.version, options)
                server.middleware.insert(0, FastMcpMiddleware(server, observer))
            return server

    raise TypeError("instrument() takes a FastMCP, or an MCPServer or Server of the official SDK.")
