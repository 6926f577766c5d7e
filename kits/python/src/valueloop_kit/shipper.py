"""A bounded buffer that a thread empties, one batch at a time and in order."""

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass

from .dashboard import Dashboard, RetryLaterError
from .warnings import warn_once

_LINGER_SECONDS = 1.0
_BATCH_CALLS = 500
_BATCH_BYTES = 1024 * 1024
_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 30.0
# About ten minutes' worth. Without an end, one batch that always fails would block the rest.
_MAX_ATTEMPTS = 30

Finish = Callable[[bytes], bytes | None]


@dataclass
class Stats:
    sent: int = 0
    """Calls that the dashboard has stored."""
    dropped: int = 0
    """Calls that were lost: to a full buffer, a refusal, a long outage or a failing `redact`."""
    waiting: int = 0
    """Calls in the buffer."""


@dataclass
class _Waiting:
    size: int
    json: bytes | None
    finish: Finish | None


class Shipper:
    def __init__(self, dashboard: Dashboard, max_bytes: int) -> None:
        self._dashboard = dashboard
        self._max_bytes = max_bytes
        self.reset()

    def reset(self) -> None:
        """Also for a forked process, which has neither the thread nor a claim to the calls."""
        self.stats = Stats()
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._flushes: list[threading.Event] = []
        self._thread: threading.Thread | None = None
        self._calls: list[_Waiting] = []
        self._bytes = 0
        self._latest_catalogues: dict[str | None, bytes] = {}
        self._unsent_catalogues: dict[str | None, bytes] = {}
        self._failures = 0

    def add_call(self, json: bytes, finish: Finish | None) -> None:
        """`finish` runs the host's callbacks, on the thread, where they can block nothing."""
        with self._lock:
            if self._bytes + len(json) > self._max_bytes:
                self.stats.dropped += 1
                warn_once("the buffer is full, so calls are being dropped")
                return
            self._calls.append(_Waiting(len(json), json, finish))
            self._bytes += len(json)
            self.stats.waiting += 1
            self._start()
            has_batch = len(self._calls) >= _BATCH_CALLS or self._bytes >= _BATCH_BYTES
            if has_batch and self._failures == 0:
                self._wake.set()

    def add_catalogue(self, server: str | None, json: bytes) -> None:
        with self._lock:
            if self._latest_catalogues.get(server) != json:
                self._latest_catalogues[server] = self._unsent_catalogues[server] = json
                self._start()

    def drain(self) -> threading.Event:
        """Sends now. The event is set once nothing is left, or a batch has failed."""
        done = threading.Event()
        if self._thread is None:
            done.set()
        # Without the lock, which a signal may have interrupted the holder of.
        self._flushes.append(done)
        self._wake.set()
        return done

    def _start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="valueloop-kit", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        pause = _LINGER_SECONDS
        while True:
            self._wake.wait(pause)
            self._wake.clear()
            flushes = [self._flushes.pop() for _ in range(len(self._flushes))]
            pause = self._send_all()
            for done in flushes:
                done.set()

    def _send_all(self) -> float:
        """Returns how long to pause."""
        while self._calls or self._unsent_catalogues:
            batch = self._next_batch()
            calls = [json for json in map(self._finished, batch) if json is not None]
            try:
                self._send_catalogues()
                lost = self._dashboard.post_calls(calls) if calls else 0
            except Exception as error:
                return self._note_failure(batch, len(calls), error)
            self._failures = 0
            self._remove(batch, sent=len(calls) - lost, lost=lost)
        return _LINGER_SECONDS

    def _next_batch(self) -> list[_Waiting]:
        batch, size = [], 0
        for call in self._calls[:_BATCH_CALLS]:
            if size >= _BATCH_BYTES:
                break
            batch.append(call)
            size += call.size
        return batch

    def _finished(self, call: _Waiting) -> bytes | None:
        finish, call.finish = call.finish, None
        if finish and call.json:
            try:
                call.json = finish(call.json)
            except Exception as error:
                call.json = None
                with self._lock:
                    self.stats.dropped += 1
                warn_once("dropped a call", error)
        return call.json

    def _send_catalogues(self) -> None:
        with self._lock:
            sending = dict(self._unsent_catalogues)
        if sending:
            self._dashboard.put_tools(list(sending.values()))
        with self._lock:
            for server, json in sending.items():
                if self._unsent_catalogues[server] == json:
                    del self._unsent_catalogues[server]

    def _note_failure(self, batch: list[_Waiting], calls: int, error: Exception) -> float:
        warn_once("cannot reach the dashboard, and will keep trying", error)
        self._failures += 1
        if self._failures % _MAX_ATTEMPTS == 0:
            warn_once("gave up on a batch of calls")
            self._remove(batch, sent=0, lost=calls)
            with self._lock:
                self._latest_catalogues.clear()
                self._unsent_catalogues.clear()

        doublings = min(self._failures - 1, _MAX_ATTEMPTS)
        back_off = min(_FIRST_RETRY_SECONDS * 2.0**doublings, _LONGEST_RETRY_SECONDS)
        asked_for = error.seconds if isinstance(error, RetryLaterError) else 0
        # The jitter keeps a fleet from coming back all at once.
        return max(back_off * random.uniform(0.5, 1), min(asked_for, 10 * _LONGEST_RETRY_SECONDS))

    def _remove(self, batch: list[_Waiting], *, sent: int, lost: int) -> None:
        with self._lock:
            del self._calls[: len(batch)]
            self._bytes -= sum(call.size for call in batch)
            self.stats.waiting -= len(batch)
            self.stats.sent += sent
            self.stats.dropped += lost
