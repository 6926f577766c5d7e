import { sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { sum } from "@/lib/util/collections";
import { formatPercent } from "@/lib/util/format";
import { stringifyJson } from "@/lib/util/json";
import { type Installation, withInstallations } from "./installation";
import { perSecond, secondsFor } from "./stage";
import { BATCH, batchesOf, type Traffic } from "./traffic";

const COPIES = 20;
/** The first few load the route, and let Node compile it. */
const WARM_UPS = 5;

function print(title: string, count: number, [ours = 0, theirs]: readonly number[]): void {
  const beside =
    theirs && `, ${(theirs / ours).toFixed(2)} times the other's ${perSecond(count, theirs)}`;
  console.log(`${title}: ${perSecond(count, ours)}${beside ?? ""}`);
}

/** Batch by batch, in turns with a bare insert, so that all meet the same machine. */
async function measureIngestion(all: readonly Installation[], traffic: Traffic): Promise<void> {
  const db = all[0]?.db;
  if (!db) return;
  await db.execute(sql`create table bare (id text primary key, record text)`);
  const turns: number[][] = [];
  for (const [place, batch] of batchesOf(traffic, COPIES).entries()) {
    const texts = batch.map((record) => stringifyJson(record));
    const rows = texts.map((text, row) => sql`(${`${place}-${row}`}, ${text})`);
    const body = `[${texts.join(",")}]`;
    const bare = sql`insert into bare values ${sql.join(rows, sql`,`)}`;
    const turn = [await secondsFor(() => db.execute(bare))];
    for (const { send } of all) turn.push(await secondsFor(() => send(body)));
    if (place >= WARM_UPS) turns.push(turn);
  }

  const totalOf = (place: number) => sum(turns.map((turn) => turn[place] ?? 0));
  const count = turns.length * BATCH;
  const seconds = all.map((_, place) => totalOf(place + 1));
  print("HTTP ingestion", count, seconds);
  const share = formatPercent(totalOf(0) / totalOf(1));
  console.log(`  ${share} of a bare insert's ${perSecond(count, totalOf(0))}`);
}

/** From a new project's first call to its last verdict, intent, signal and pattern. */
async function measureGrading(all: readonly Installation[]): Promise<void> {
  const seconds: number[] = [];
  for (const { db, startWorker, secondsUntilGraded, end } of all) {
    await db.execute(sql`analyze`);
    await db.execute(sql`checkpoint`);
    const worker = await startWorker();
    seconds.push(await secondsUntilGraded());
    await end(worker);
  }
  print("Conversations on one worker", (await all[0]?.db.$count(conversations)) ?? 0, seconds);
}

/** The first checkout is this one. */
export function measureThroughput(checkouts: readonly string[], traffic: Traffic): Promise<void> {
  return withInstallations(checkouts, async (all) => {
    await measureIngestion(all, traffic);
    await measureGrading(all);
  });
}
