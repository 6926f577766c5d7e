import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { claimPort } from "@/cli/serve/address";
import type { Database } from "@/db/client";
import { fromRecord } from "@/lib/readers/native/from-record";
import { encodeMessage } from "@/lib/readers/spans/otlp-protobuf";
import { getConfig } from "@/lib/runtime/config";
import { sum } from "@/lib/util/collections";
import { hashOf } from "@/lib/util/hash";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { perSecond, post, type Stage, secondsFor } from "./stage";
import { BATCH, batchesOf, type Traffic } from "./traffic";

const COPIES = 4;
const PROTOBUF = { "Content-Type": "application/x-protobuf" };

/** In OpenInference's attributes, which both products read. A conversation is a trace. */
function asRequest(batch: readonly JsonObject[]): Uint8Array<ArrayBuffer> {
  const spans = batch.map((record) => {
    const call = fromRecord(record);
    const attributes = {
      "openinference.span.kind": "TOOL",
      "tool.name": call.tool,
      "input.value": stringifyJson(record.arguments ?? null),
      "output.value": stringifyJson(call.response),
      "user.id": call.user,
    };
    const start = `${call.timestamp?.getTime()}000000`;
    return {
      traceId: Buffer.from(hashOf([call.user, call.outcomeId]), "hex"),
      spanId: randomBytes(8),
      name: call.tool,
      startTimeUnixNano: start,
      endTimeUnixNano: start,
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({
        key,
        value: { stringValue },
      })),
    };
  });
  return encodeMessage("Request", { resourceSpans: [{ scopeSpans: [{ spans }] }] });
}

/** Phoenix answers before it writes, so this waits for the rows. */
async function secondsForPhoenix(
  db: Database,
  program: string,
  [warmUp, ...requests]: Uint8Array<ArrayBuffer>[],
): Promise<number> {
  const port = await claimPort("127.0.0.1", 0);
  const env = {
    PATH: process.env.PATH,
    NODE_ENV: "production",
    PHOENIX_HOST: "127.0.0.1",
    PHOENIX_PORT: String(port),
    PHOENIX_GRPC_PORT: String(await claimPort("127.0.0.1", 0)),
    PHOENIX_SQL_DATABASE_URL: getConfig().DATABASE_URL?.replace(/^postgres:/, "postgresql:"),
    PHOENIX_SQL_DATABASE_SCHEMA: "phoenix",
    PHOENIX_WORKING_DIR: tmpdir(),
    PHOENIX_TELEMETRY_ENABLED: "false",
    PHOENIX_ALLOW_EXTERNAL_RESOURCES: "false",
  } as const;
  const phoenix = spawn(program, ["serve"], { env, stdio: "ignore" });
  const exited = once(phoenix, "exit");

  async function until(isDone: () => Promise<boolean>): Promise<void> {
    while (!(await isDone())) {
      if (phoenix.exitCode !== null) throw new Error("Phoenix stopped.");
      await sleep(100);
    }
  }
  const send = (body?: BodyInit) =>
    post(`http://127.0.0.1:${port}/v1/traces`, PROTOBUF, body ?? "");
  const holds = (count: number) =>
    until(async () => (await db.$count(sql`phoenix.spans`)) >= count);

  try {
    await until(() =>
      send(warmUp).then(
        () => true,
        () => false,
      ),
    );
    await holds(BATCH);
    return await secondsFor(async () => {
      for (const request of requests) await send(request);
      await holds((requests.length + 1) * BATCH);
    });
  } finally {
    phoenix.kill();
    await exited;
  }
}

export async function measureOtlp(
  { db, url, newProject }: Stage,
  traffic: Traffic,
  phoenix: string | undefined,
): Promise<void> {
  const { key } = await newProject("otlp");
  const requests = batchesOf(traffic, COPIES).map(asRequest);
  const times: number[] = [];
  for (const request of requests) {
    times.push(
      await secondsFor(() =>
        post(`${url}/api/v1/traces`, { ...PROTOBUF, Authorization: `Bearer ${key}` }, request),
      ),
    );
  }
  const [count, seconds] = [(requests.length - 1) * BATCH, sum(times.slice(1))];
  console.log(`OTLP: ${perSecond(count, seconds)}`);
  if (!phoenix) return;

  const theirs = await secondsForPhoenix(db, phoenix, requests);
  console.log(`  ${(theirs / seconds).toFixed(1)} times Phoenix's ${perSecond(count, theirs)}`);
}
