import { context, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { aSpan, otlpRequest } from "@/test/spans";
import { expect, test } from "./support/fixtures";
import { open } from "./support/screens";
import { bearer } from "./support/test-project";

for (const [format, Exporter, compression] of [
  ["JSON", JsonExporter, "none"],
  ["gzipped protobuf", ProtobufExporter, "gzip"],
] as const) {
  test(`OpenTelemetry's exporter delivers ${format}`, async ({ project, request, baseURL }) => {
    const headers = bearer(project.key);
    const exporter = new Exporter({ url: `${baseURL}/api/v1/traces`, headers, compression });
    const provider = new TracerProvider({
      spanProcessors: [new SimpleSpanProcessor({ exporter })],
    });
    const tracer = provider.getTracer("test");

    const chat = tracer.startSpan("chat", {
      attributes: { "input.value": "Does the orders table exist?", "user.id": 17 },
    });
    const attributes = {
      "gen_ai.tool.call.arguments": '{"query": "orders"}',
      "gen_ai.tool.call.result": '{"results": [{"name": "orders"}]}',
    };
    tracer
      .startSpan("tools/call search_tables", { attributes }, trace.setSpan(context.active(), chat))
      .end();
    chat.end();
    await provider.forceFlush();
    await provider.shutdown();

    const listed = async () =>
      (await (await request.get("/api/v1/conversations", { headers })).json()).items;
    await expect.poll(listed, { timeout: 60_000 }).toMatchObject([{ verdict: "pass", user: "17" }]);
  });
}

test("refusals are in the request's own format", async ({ project, request }) => {
  const post = (key: string, type: string, data: string) =>
    request.post("/api/v1/traces", {
      headers: { ...bearer(key), "Content-Type": type },
      data: Buffer.from(data),
    });

  const refusals = [
    await post("wrong", "application/x-protobuf", ""),
    await post(project.key, "application/x-protobuf", "\n\x7f"),
  ];
  expect(refusals.map((each) => [each.status(), each.headers()["content-type"]])).toEqual([
    [401, "application/x-protobuf"],
    [400, "application/x-protobuf"],
  ]);
  expect(
    await (await post(project.key, "application/json", '{"resourceSpans": 1}')).json(),
  ).toMatchObject({ code: 3 });
  expect(await (await post(project.key, "application/json", "{}")).json()).toEqual({});
  expect(await (await post(project.key, "application/x-protobuf", "")).body()).toHaveLength(0);
});

test("the Overview says why spans without results cannot be graded", async ({
  page,
  project,
  request,
}) => {
  const data = otlpRequest([aSpan(1, null, "ai.toolCall", { "ai.toolCall.name": "search" })]);
  await expect(
    await request.post("/api/v1/traces", { headers: bearer(project.key), data }),
  ).toBeOK();
  await expect(async () => {
    await open(page, project.path);
    await expect(page.getByText("Set recordInputs and recordOutputs")).toBeVisible({
      timeout: 1000,
    });
  }).toPass();
});
