"""The host's `identify` and `redact`, run where they cannot hold up a call."""

import asyncio
import contextvars
import inspect
import json
from collections.abc import Awaitable, Callable

from .options import Options, RequestInfo
from .shipper import Finish
from .values import JsonObject, is_number, object_of, text_of, to_json, without_none
from .warnings import warn_once

_IDENTIFY_SECONDS = 5


async def _awaited(pending: Awaitable[object]) -> object:
    return await pending


def _begin_identifying(
    identify: Callable[[RequestInfo], object], request: RequestInfo
) -> Callable[[], object]:
    """Returns what waits for the answer. Either kind of callback sees the request's context."""
    loop = asyncio.get_running_loop()
    if inspect.iscoroutinefunction(identify):
        # At once, since a stdio server's loop is gone by the time of the last batch.
        running = asyncio.run_coroutine_threadsafe(identify(request), loop)
        return lambda: running.result(_IDENTIFY_SECONDS)

    context = contextvars.copy_context()

    def wait() -> object:
        answer = context.run(identify, request)
        if not inspect.isawaitable(answer):
            return answer
        return asyncio.run_coroutine_threadsafe(_awaited(answer), loop).result(_IDENTIFY_SECONDS)

    return wait


def _identity_from(wait: Callable[[], object]) -> JsonObject:
    """Only the three known fields, so that a callback which returns an account leaks nothing."""
    try:
        answer = object_of(wait())
    except Exception as error:
        warn_once("identify failed, so a call has no customer or user", repr(error))
        return {}
    given = {name: answer.get(name) for name in ("customer", "user", "client")}
    return without_none(
        {name: text_of(str(value) if is_number(value) else value) for name, value in given.items()}
    )


def finisher_for(options: Options, request: RequestInfo) -> Finish | None:
    identify, redact = options.get("identify"), options.get("redact")
    if not identify and not redact:
        return None
    wait = _begin_identifying(identify, request) if identify else None

    def finish(written: bytes) -> bytes | None:
        record = json.loads(written) | (_identity_from(wait) if wait else {})
        redacted = redact(record) if redact else record
        if redacted is not None and not isinstance(redacted, dict):
            raise TypeError("redact must return the record, or None")
        return None if redacted is None else to_json(redacted)

    return finish
