import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { purgeFiles } from "@/db/embedded/purge";
import { ensureProject } from "@/lib/access/projects";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { openDatabase } from "@/lib/runtime/open-database";
import { chunks } from "@/lib/util/collections";
import { formatBytes, formatPercent } from "@/lib/util/format";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { perSecond, secondsFor } from "./speed/stage";
import { BATCH, batchesOf, loadTraffic } from "./speed/traffic";

const COPIES = 8;

async function open(folder: string, isDurable: boolean) {
  const data = path.join(folder, isDurable ? "synced" : "unsynced");
  const connection = await openDatabase({ VALUELOOP_DATA: data }, { isDurable });
  return { ...connection, projectId: (await ensureProject(connection.db, "bench")).id };
}
type Side = Awaited<ReturnType<typeof open>>;

/** Batch by batch, and each first in turn, so that both meet the same machine. */
async function compare(title: string, batches: JsonObject[][], synced: Side, unsynced: Side) {
  const [withSync, without] = [
    { ...synced, seconds: 0 },
    { ...unsynced, seconds: 0 },
  ];
  const sides = [withSync, without];
  for (const batch of batches) {
    const body = Buffer.from(stringifyJson(batch));
    for (const side of sides.reverse()) {
      side.seconds += await secondsFor(() => ingestBody(side.db, side.projectId, body, 0));
    }
  }
  const count = batches.flat().length;
  const share = formatPercent(without.seconds / withSync.seconds);
  console.log(
    `${title}: ${perSecond(count, withSync.seconds)} synced, ${share} of ${perSecond(count, without.seconds)} unsynced`,
  );
}

async function measurePurge({ db }: Side): Promise<void> {
  const seconds = await secondsFor(() => purgeFiles(db));
  const [size] = await db.execute<{ bytes: number }>(
    sql`select pg_database_size(current_database())::float8 as bytes`,
  );
  console.log(
    `Rewriting ${formatBytes(size?.bytes ?? 0)} after an erasure: ${seconds.toFixed(1)} s`,
  );
}

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("Usage: npm run bench:storage -- CORPUS");
  process.exit(1);
}
const traffic = await loadTraffic(corpus);
const folder = await mkdtemp(path.join(tmpdir(), "valueloop-bench-"));
const [synced, unsynced] = [await open(folder, true), await open(folder, false)];
try {
  await measurePurge(synced);
  await compare(`Batches of ${BATCH}`, batchesOf(traffic, COPIES), synced, unsynced);
  await compare("Single calls", chunks(traffic(COPIES).slice(0, BATCH), 1), synced, unsynced);
  await measurePurge(synced);
} finally {
  await Promise.all([synced.close(), unsynced.close()]);
  await rm(folder, { recursive: true, force: true });
}
