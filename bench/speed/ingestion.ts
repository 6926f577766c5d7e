import { sql } from "drizzle-orm";
import { formatPercent } from "@/lib/util/format";
import { stringifyJson } from "@/lib/util/json";
import { perSecond, post, type Stage, secondsFor } from "./stage";
import { BATCH, batchesOf, type Traffic } from "./traffic";

const COPIES = 8;

/** Batch by batch, in turns, so that both meet the same machine. */
export async function measureIngestion(
  { db, url, newProject }: Stage,
  traffic: Traffic,
): Promise<void> {
  const { key } = await newProject("ingestion");
  await db.execute(sql`create table bare (id text primary key, record text)`);
  const seconds = { bare: 0, http: 0 };
  const batches = batchesOf(traffic, COPIES);

  for (const [place, batch] of batches.entries()) {
    const texts = batch.map((record) => stringifyJson(record));
    const rows = texts.map((text, row) => sql`(${`${place}-${row}`}, ${text})`);
    const body = `[${texts.join(",")}]`;
    const bare = await secondsFor(() =>
      db.execute(sql`insert into bare values ${sql.join(rows, sql`,`)}`),
    );
    const http = await secondsFor(() =>
      post(`${url}/api/v1/traces`, { Authorization: `Bearer ${key}` }, body),
    );
    // The first loads the route.
    if (place > 0) Object.assign(seconds, { bare: seconds.bare + bare, http: seconds.http + http });
  }
  await db.execute(sql`drop table bare`);

  const count = (batches.length - 1) * BATCH;
  const share = formatPercent(seconds.bare / seconds.http);
  console.log(
    `HTTP ingestion: ${perSecond(count, seconds.http)}, ${share} of a bare insert's ${perSecond(count, seconds.bare)}`,
  );
}
