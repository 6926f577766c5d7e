import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from valueloop_kit import flush


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        dashboard = self.server
        items = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        dashboard.may_answer.wait()
        if dashboard.status == 200:
            (dashboard.calls if self.command == "POST" else dashboard.catalogues).extend(items)
        self.send_response(dashboard.status)
        self.end_headers()
        self.wfile.write(b'{"rejected": []}')

    do_PUT = do_POST

    def log_message(self, *_):
        pass


class LocalDashboard(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls, self.catalogues, self.status = [], [], 200
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.options = {"url": f"http://127.0.0.1:{self.server_port}", "key": uuid.uuid4().hex}

    def received(self):
        flush(60)
        return self.calls


@pytest.fixture
def dashboard():
    server = LocalDashboard()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.status = 200
    server.may_answer.set()
    flush(60)
    server.shutdown()
    server.server_close()


@pytest.fixture
def anyio_backend():
    return "asyncio"
