"""Sends a trace through OpenTelemetry's Python exporter, and waits for Valueloop to grade it."""

import json
import os
import time
import urllib.request

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

API = f"{os.environ['VALUELOOP_URL']}/api/v1"
HEADERS = {"Authorization": f"Bearer {os.environ['VALUELOOP_KEY']}"}


def count_passes() -> int:
    request = urllib.request.Request(f"{API}/summary?customer=otel", headers=HEADERS)
    with urllib.request.urlopen(request) as response:
        return int(json.load(response)["pass"])


provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{API}/traces", headers=HEADERS)))
tracer = provider.get_tracer("trial")

chat = {"input.value": "Does the orders table exist?", "customer.id": "otel"}
call = {
    "gen_ai.tool.call.arguments": json.dumps({"query": "orders"}),
    "gen_ai.tool.call.result": json.dumps({"results": [{"name": "orders"}]}),
}
with tracer.start_as_current_span("chat", attributes=chat):
    tracer.start_span("tools/call search_tables", attributes=call).end()
provider.shutdown()

deadline = time.monotonic() + 60
while count_passes() != 1:
    assert time.monotonic() < deadline, "The trace was not graded as a pass."
    time.sleep(0.2)
print("The Python exporter's trace is one conversation, and passes.")
