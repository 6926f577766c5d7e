import { setTimeout as sleep } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import { formatColumns } from "@/cli/columns";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Project } from "@/db/schema/projects";
import { recountDays } from "@/lib/counts/recount-days";
import { filterParams } from "@/lib/filters/filters";
import { followUp } from "@/lib/fixes/follow-up";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { catchUp } from "@/lib/pipeline/catch-up";
import { loadToolRows, sortTools } from "@/lib/screens/tools/tool-list";
import { formatCount } from "@/lib/util/format";
import { stringifyJson } from "@/lib/util/json";
import { moveFindings, multiply, scatterResults } from "./multiply";
import { post, type Stage, secondsFor } from "./stage";
import { BATCH, type Traffic } from "./traffic";

const VISITS = 20;
const COPIES_AT_ONCE = 30;

async function screensOf(db: Database, project: Project): Promise<Record<string, string>> {
  const [pattern] = (await listPatterns(db, project, {}, { limit: 1 })).rows;
  const [tool] = sortTools(await loadToolRows(db, project, {}), { sort: "calls", order: "desc" });
  const [conversation] = await db
    .select()
    .from(conversations)
    .where(eq(conversations.projectId, project.id))
    .limit(1);
  const itsTool = filterParams({ tool: tool?.tool });
  return {
    Overview: "",
    Outcomes: "outcomes",
    Customers: "customers",
    "A customer": "customers/customer-0",
    Conversations: "conversations",
    Search: "conversations?q=flight",
    "A conversation": `conversations/${conversation?.id}`,
    Review: "review",
    Calibration: "calibration",
    Patterns: "patterns",
    "A pattern": `patterns/${pattern?.id}`,
    Tools: "tools",
    "A tool": `tools/health?${itsTool}`,
    "Field review": `tools/fields?${itsTool}`,
    "Problem reports": "tools/reports",
    Digest: "tools/digest",
    Evals: "evals",
    "Overview, one client": `?${filterParams({ client: conversation?.client })}`,
    "Tools, one client": `tools?${filterParams({ client: conversation?.client })}`,
  };
}

/** In milliseconds, until the last byte. Of twenty visits after a first, the 95th percentile is the second slowest. */
async function timeVisits(
  { url, cookie }: Stage,
  slug: string,
  paths: readonly string[],
): Promise<number[]> {
  async function visit(path: string): Promise<void> {
    const response = await fetch(`${url}/projects/${slug}${/^\w/.test(path) ? "/" : ""}${path}`, {
      headers: { cookie },
      redirect: "error",
    });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  }
  const percentiles: number[] = [];
  for (const path of paths) {
    const times: number[] = [];
    while (times.length <= VISITS) times.push(await secondsFor(() => visit(path)));
    const ascending = times.slice(1).sort((a, b) => a - b);
    percentiles.push(Math.round(1000 * (ascending.at(-2) ?? 0)));
  }
  return percentiles;
}

/** A batch a second, which is 43 million calls a day. */
async function whileIngesting<Value>(
  { url }: Stage,
  key: string,
  traffic: Traffic,
  work: () => Promise<Value>,
): Promise<Value> {
  let isOver = false;
  async function send(): Promise<void> {
    for (let copy = 0; !isOver; copy++) {
      const body = stringifyJson(traffic(copy).slice(0, BATCH));
      await Promise.all([
        post(`${url}/api/v1/traces`, { Authorization: `Bearer ${key}` }, body),
        sleep(1000),
      ]);
    }
  }
  const working = work().finally(() => {
    isOver = true;
  });
  return (await Promise.all([working, send()]))[0];
}

export async function measureScreens(stage: Stage, traffic: Traffic, size: number): Promise<void> {
  const { db } = stage;
  const [seed, project] = [await stage.newProject("seed"), await stage.newProject("screens")];
  await ingestBody(db, seed.id, Buffer.from(stringifyJson(traffic(0))), 0);
  await catchUp(db, seed.id);
  await followUp(db, seed.id);
  await scatterResults(db, seed.id);
  await moveFindings(db, seed.id, project.id);

  let made = 0;
  async function growTo(calls: number): Promise<void> {
    const wanted = Math.ceil(calls / traffic(0).length);
    while (made < wanted) {
      const last = Math.min(made + COPIES_AT_ONCE, wanted);
      await multiply(db, seed.id, project.id, { first: made + 1, last });
      made = last;
    }
    await db.execute(sql`vacuum analyze`);
    const counting = await secondsFor(() => recountDays(db, project));
    console.log(`Counting the days of ${formatCount(calls)} calls: ${Math.round(counting)} s`);
    await db.execute(sql`vacuum analyze`);
    await db.execute(sql`checkpoint`);
  }

  await growTo(size / 10);
  const screens = await screensOf(db, project);
  const visitAll = () => timeVisits(stage, project.slug, Object.values(screens));
  const small = await visitAll();
  const memoryWhenSmall = await stage.peakMegabytes();
  await growTo(size);
  const large = await visitAll();
  const busy = await whileIngesting(stage, (await stage.newProject("busy")).key, traffic, visitAll);

  const rows = Object.keys(screens).map((name, at) =>
    [name, small[at], large[at], ((large[at] ?? 0) / (small[at] ?? 1)).toFixed(1), busy[at]].map(
      String,
    ),
  );
  console.log(
    formatColumns([
      ["p95, ms", formatCount(size / 10), formatCount(size), "ratio", "ingesting"],
      ...rows,
    ]),
  );
  console.log(
    `The web process's peak: ${memoryWhenSmall} MB at the smaller size, ${await stage.peakMegabytes()} MB at the end`,
  );
}
