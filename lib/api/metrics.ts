import { eq, sql } from "drizzle-orm";
import { Counter, Gauge, Registry } from "prom-client";
import type { Database } from "@/db/client";
import { judgeUsage } from "@/db/schema/judge";
import type { Project } from "@/db/schema/projects";
import { summarize } from "@/lib/counts/summary";
import { total } from "@/lib/counts/tally-sql";
import { VERDICTS } from "@/lib/model/results";
import { gradingStatus } from "@/lib/pipeline/status";

/** In Prometheus's text format. `answers` counts this process's replies by status. */
export async function writeMetrics(
  db: Database,
  project: Project,
  answers: ReadonlyMap<number, number>,
): Promise<string> {
  const [summary, grading, judged] = await Promise.all([
    summarize(db, project, {}),
    gradingStatus(db, project.id),
    db
      .select({ tokens: total(sql`${judgeUsage.inputTokens} + ${judgeUsage.outputTokens}`) })
      .from(judgeUsage)
      .where(eq(judgeUsage.projectId, project.id)),
  ]);
  const registry = new Registry();
  const own = { project: project.slug };
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `valueloop_${name}`,
    help,
    labelNames: ["project", ...labelNames],
    registers: [registry],
  });
  const gauge = (name: string, help: string, value: number) =>
    new Gauge(metric(name, help)).set(own, value);

  gauge("calls", "Calls stored.", summary.calls);
  const verdicts = new Gauge(metric("conversations", "Conversations by verdict.", "verdict"));
  for (const verdict of VERDICTS) verdicts.set({ ...own, verdict }, summary[verdict]);
  gauge("grading_waiting", "Conversations that wait to be graded.", grading.waiting);
  gauge("grading_overdue_seconds", "How long the first has been due.", grading.overdueSeconds);
  gauge("grading_set_aside", "Conversations whose grading ended in a fault.", grading.setAside);
  gauge("worker_up", "Whether any worker is alive.", Number(grading.state !== "stopped"));
  new Counter(metric("judge_tokens_total", "Tokens paid for.")).inc(own, judged[0]?.tokens ?? 0);
  const replies = new Counter(
    metric("api_responses_total", "Replies of this process to the project's keys.", "status"),
  );
  for (const [status, count] of answers) replies.inc({ ...own, status }, count);
  const memory = { name: "process_resident_memory_bytes", help: "Of the web process." };
  new Gauge({ ...memory, registers: [registry] }).set(process.memoryUsage.rss());
  return registry.metrics();
}
