import { and, type Column, eq, gt, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type JudgeSettings, judgeUsage } from "@/db/schema/judge";
import { excluded } from "@/db/sql";
import type { JudgePurpose, Tokens } from "@/lib/model/judge";
import type { Config } from "@/lib/runtime/config";
import { sum } from "@/lib/util/collections";

/** Backfills and benchmarks share this much of a day's budget. The rest is kept for live traffic. */
const BACKGROUND_SHARE = 0.5;
const BACKGROUND: JudgePurpose[] = ["backfill", "bench"];

export interface Usage extends Tokens {
  purpose: JudgePurpose;
  requests: number;
}

function today(projectId: string): SQL {
  return sql`(select (now() at time zone time_zone)::date from projects where id = ${projectId})`;
}

export async function recordUsage(
  db: Database,
  projectId: string,
  purpose: JudgePurpose,
  tokens: Tokens,
): Promise<void> {
  const added = (column: Column) => sql`${column} + ${excluded(column)}`;
  await db
    .insert(judgeUsage)
    .values({ projectId, day: today(projectId), purpose, requests: 1, ...tokens })
    .onConflictDoUpdate({
      target: [judgeUsage.projectId, judgeUsage.day, judgeUsage.purpose],
      set: {
        requests: added(judgeUsage.requests),
        inputTokens: added(judgeUsage.inputTokens),
        outputTokens: added(judgeUsage.outputTokens),
      },
    });
}

/** By purpose, over the last `days` days, today included. */
export function loadUsage(db: Database, projectId: string, days: number): Promise<Usage[]> {
  const total = (column: Column) => sql`sum(${column})`.mapWith(Number);
  const isRecent = gt(judgeUsage.day, sql`${today(projectId)} - ${days}::int`);
  return db
    .select({
      purpose: judgeUsage.purpose,
      requests: total(judgeUsage.requests),
      inputTokens: total(judgeUsage.inputTokens),
      outputTokens: total(judgeUsage.outputTokens),
    })
    .from(judgeUsage)
    .where(and(eq(judgeUsage.projectId, projectId), isRecent))
    .groupBy(judgeUsage.purpose)
    .orderBy(judgeUsage.purpose);
}

export function addTokens(spent: readonly Tokens[]): Tokens {
  return {
    inputTokens: sum(spent.map((each) => each.inputTokens)),
    outputTokens: sum(spent.map((each) => each.outputTokens)),
  };
}

export function totalTokens(spent: readonly Tokens[]): number {
  return sum(spent.map((each) => each.inputTokens + each.outputTokens));
}

export type Prices = Pick<JudgeSettings, "inputPrice" | "outputPrice">;

/** In dollars. Null until the team has given its prices, which differ by contract and by month. */
export function costOf(tokens: Tokens, { inputPrice, outputPrice }: Prices): number | null {
  if (inputPrice === null || outputPrice === null) return null;
  return (tokens.inputTokens * inputPrice + tokens.outputTokens * outputPrice) / 1e6;
}

export function dailyBudget(settings: JudgeSettings, config: Config): number {
  return settings.dailyTokens ?? config.VALUELOOP_JUDGE_DAILY_TOKENS;
}

export function backgroundBudget(budget: number): number {
  return budget * BACKGROUND_SHARE;
}

export function maySpend(spentToday: readonly Usage[], budget: number, purpose: JudgePurpose) {
  if (totalTokens(spentToday) >= budget) return false;
  const background = spentToday.filter((usage) => BACKGROUND.includes(usage.purpose));
  return !BACKGROUND.includes(purpose) || totalTokens(background) < backgroundBudget(budget);
}
