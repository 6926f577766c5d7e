import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { createKey } from "@/lib/access/keys";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { catchUp } from "@/lib/pipeline/catch-up";
import { chunks } from "@/lib/util/collections";
import { peakMegabytes, withInstallations } from "./installation";
import { type Stage, secondsFor } from "./stage";

const upTo = (count: number) => Array.from({ length: count }, (_, number) => number);
const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();

function lookUp(number: number) {
  const name = `orders_v${number}`;
  return {
    id: `call-${number}`,
    timestamp: at(number),
    outcome_id: "one",
    user_query: `Who owns the ${name} table?`,
    tool: "search_assets",
    arguments: { query: name },
    response: { results: number % 5 === 0 ? [] : [{ name, owner: `owner-${number}` }] },
  };
}

async function secondsWith(stage: Stage, calls: number, turn: number) {
  const { db, url } = stage;
  const { id } = await stage.newProject(`growth-${turn}`);
  await ingestBody(db, id, Buffer.from(JSON.stringify(upTo(calls).map(lookUp))), 0);
  const grading = await secondsFor(() => catchUp(db, id));

  const [one] = await db.select().from(conversations).where(eq(conversations.projectId, id));
  const { secret } = await createKey(db, id, { name: "reader", scopes: ["read"] });
  const reading = await secondsFor(async () => {
    const headers = { Authorization: `Bearer ${secret}` };
    const response = await fetch(`${url}/api/v1/conversations/${one?.id}`, { headers });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`The read API answered ${response.status}.`);
  });
  return { grading, reading };
}

/** Calls with different asks, under one `outcome_id`. The first turn only warms up. */
export async function measureGrowth(stage: Stage): Promise<void> {
  await secondsWith(stage, 500, 0);
  const [small, large] = [await secondsWith(stage, 500, 1), await secondsWith(stage, 5_000, 2)];
  for (const step of ["grading", "reading"] as const) {
    const ratio = (large[step] / small[step]).toFixed(1);
    console.log(
      `One conversation of 5,000 calls, ${step}: ${large[step].toFixed(2)} s, ${ratio} times that of 500`,
    );
  }
}

/** About 2 MB of small records, which take the most memory once parsed. */
function page(number: number) {
  const rows = upTo(25_000).map((row) => ({
    id: number * 25_000 + row,
    name: `order ${number}-${row}`,
    status: "shipped",
    tags: ["a", "b"],
  }));
  const call = { tool: "list_orders", arguments: { page: number }, response: { rows } };
  return { ...call, timestamp: at(number), outcome_id: "one", user_query: "List all the orders" };
}

export async function measureMemory(checkouts: readonly string[]): Promise<void> {
  for (const checkout of checkouts) {
    await withInstallations([checkout], async ([installation]) => {
      if (!installation) return;
      const { send, startWorker, secondsUntilGraded, end } = installation;
      const resting = await startWorker();
      await sleep(2_000);
      const idle = await peakMegabytes(resting);
      await end(resting);

      for (const some of chunks(upTo(200), 10)) await send(JSON.stringify(some.map(page)));
      const worker = await startWorker();
      const outcome = await secondsUntilGraded().then(
        async (seconds) =>
          `${(await peakMegabytes(worker)) - idle} MB above idle, ${Math.round(seconds)} s`,
        () => "the worker died",
      );
      console.log(`400 MB of responses in one conversation, ${checkout}: ${outcome}`);
    });
  }
}
