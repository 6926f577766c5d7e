import { createReadStream } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { and, eq } from "drizzle-orm";
import { formatColumns, note } from "@/cli/terminal";
import { using } from "@/cli/with-database";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { judgements } from "@/db/schema/judge";
import { ensureProject } from "@/lib/access/projects";
import { measureAgreement, type Pair } from "@/lib/calibration/agreement";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { requireAccess } from "@/lib/judge/judge";
import { saveJudgeLimits } from "@/lib/judge/settings";
import { totalTokens } from "@/lib/judge/usage";
import { RESULT_TABLE } from "@/lib/model/results";
import { catchUp } from "@/lib/pipeline/catch-up";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { getConfig } from "@/lib/runtime/config";
import { openScratchDatabase } from "@/lib/runtime/scratch-database";
import { groupBy, sum } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { formatCount } from "@/lib/util/format";
import { type LabelledSource, readCorpus } from "./corpus/sources";

const USAGE = "Usage: npm run bench:judge -- FOLDER [--each 12] [--minutes N]";

interface Case {
  outcomeId: string;
  satisfied: boolean;
  lines: string[];
}

async function casesOf({ folder, labels, conversations }: LabelledSource): Promise<Case[]> {
  const lines = new Map<string, string>();
  const input = createReadStream(path.join(folder, "calls.jsonl"));
  for await (const line of createInterface({ input })) lines.set(JSON.parse(line).id, line);
  return [...labels].map(([outcomeId, satisfied]) => ({
    outcomeId,
    satisfied,
    lines: [...(conversations.get(outcomeId) ?? [])].flatMap((id) => lines.get(id) ?? []),
  }));
}

/** The shortest of each label, and no task twice, so that a model on a CPU can get through them. */
function shortest(cases: readonly Case[], each: number): Case[] {
  const sizeOf = ({ lines }: Case) => sum(lines.map((line) => line.length));
  const askOf = ({ lines }: Case) => JSON.parse(lines[0] ?? "{}").arguments?.user_query;
  const bySize = cases.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  return [...groupBy(bySize, ({ satisfied }) => satisfied).values()].flatMap((alike) =>
    [...groupBy(alike, askOf).values()].slice(0, each).map(([first]) => first),
  );
}

async function judgeCases(db: Database, cases: readonly Case[], deadline: number) {
  const { id: projectId } = await ensureProject(db, "judge");
  await ingestBody(db, projectId, Buffer.from(cases.flatMap(({ lines }) => lines).join("\n")), 0);
  await catchUp(db, projectId);
  await saveJudgeLimits(db, projectId, { auditRate: 1 });
  await judgeDue(db, projectId, getConfig(), {
    settleSeconds: 0,
    shouldStop: () => Date.now() > deadline,
    onProgress: (count) => note(`${count} of ${cases.length}`),
  });
  return db
    .select({ outcomeId: conversations.outcomeId, judgement: judgements })
    .from(judgements)
    .innerJoin(
      conversations,
      and(
        eq(conversations.projectId, projectId),
        eq(conversations.revisionId, judgements.revisionId),
      ),
    );
}

function print(cases: readonly Case[], asked: Awaited<ReturnType<typeof judgeCases>>): void {
  const pairs: Pair[] = [];
  for (const { outcomeId, judgement } of asked) {
    const { answer, fault, faultDetail } = judgement;
    const label = cases.find((each) => each.outcomeId === outcomeId)?.satisfied ? "pass" : "fail";
    if (answer) pairs.push({ label, grade: RESULT_TABLE[answer.result].verdict, weight: 1 });
    note(`${outcomeId} ${label}: ${answer?.result ?? fault}. ${answer?.reason ?? faultDetail}`);
  }

  const { agreed, kappa, falsePasses, falseFails } = measureAgreement(pairs);
  const counts = (share: typeof agreed) => `${share?.count ?? 0} of ${share?.total ?? 0}`;
  const faults = asked.flatMap(({ judgement }) => judgement.fault ?? []);
  const rows = [
    ["Model", requireAccess(getConfig()).model],
    ["Asked", `${asked.length} of ${cases.length}`],
    ["Valid replies", `${pairs.length} of ${asked.length}`],
    ...[...groupBy(faults, String)].map(([fault, all]) => [`  ${fault}`, `${all.length}`]),
    ["Agree with the label", counts(agreed)],
    ["Kappa", kappa?.toFixed(2) ?? "undefined"],
    ["Unsatisfied, yet passed", counts(falsePasses)],
    ["Satisfied, yet failed", counts(falseFails)],
    ["Tokens", formatCount(totalTokens(asked.map(({ judgement }) => judgement)))],
  ];
  console.log(formatColumns(rows));
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { each: { type: "string", default: "12" }, minutes: { type: "string" } },
    allowPositionals: true,
  });
  const [root] = positionals;
  const each = Number(values.each);
  const minutes = Number(values.minutes ?? Infinity);
  if (!root || !(each > 0) || !(minutes > 0)) throw new UserError("invalid_input", USAGE);
  requireAccess(getConfig());

  const { labelled } = await readCorpus(root);
  const cases = shortest((await Promise.all(labelled.map(casesOf))).flat(), each);
  const deadline = Date.now() + minutes * 60_000;
  print(cases, await using(openScratchDatabase(), ({ db }) => judgeCases(db, cases, deadline)));
}

await main().catch((error) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
