"""Who is calling, from the request context that both frameworks share."""

from typing import Any

from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.session import ServerSession
from pydantic import BaseModel

from .options import RequestInfo
from .values import JsonObject


def wire_form(value: Any) -> JsonObject:
    if isinstance(value, BaseModel):
        return value.model_dump(by_alias=True, mode="json", exclude_none=True)
    return value if isinstance(value, dict) else {}


def request_info(http_request: Any) -> RequestInfo:
    headers = getattr(http_request, "headers", None)
    if headers is None:
        return RequestInfo()
    # The context variable may be that of the request which opened the session.
    user = getattr(http_request, "scope", {}).get("user")
    auth = getattr(user, "access_token", None) or get_access_token()
    return RequestInfo(auth, dict(headers), headers.get("mcp-session-id"))


def client_name(session: ServerSession) -> str | None:
    params = session.client_params
    return params.client_info.name if params and params.client_info else None
