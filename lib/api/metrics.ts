import { eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { judgeUsage } from "@/db/schema/judge";
import type { Project } from "@/db/schema/projects";
import { summarize } from "@/lib/counts/summary";
import { total } from "@/lib/counts/tally-sql";
import { VERDICTS } from "@/lib/model/results";
import { gradingStatus } from "@/lib/pipeline/status";

type Sample = [labels: Record<string, string | number>, value: number];

function family(
  name: string,
  type: "gauge" | "counter",
  help: string,
  samples: Sample[],
): string[] {
  const lines = samples.map(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}="${text}"`);
    return `${name}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}`;
  });
  return [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`, ...lines];
}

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
  const own = { project: project.slug };
  const gauge = (name: string, help: string, value: number) =>
    family(`valueloop_${name}`, "gauge", help, [[own, value]]);

  const lines = [
    gauge("calls", "Calls stored.", summary.calls),
    family(
      "valueloop_conversations",
      "gauge",
      "Conversations by verdict.",
      VERDICTS.map((verdict) => [{ ...own, verdict }, summary[verdict]]),
    ),
    gauge("grading_waiting", "Conversations that wait to be graded.", grading.waiting),
    gauge(
      "grading_overdue_seconds",
      "How long the first of them has been due.",
      grading.overdueSeconds,
    ),
    gauge("grading_set_aside", "Conversations whose grading ended in a fault.", grading.setAside),
    gauge("worker_up", "Whether any worker is alive.", Number(grading.state !== "stopped")),
    family("valueloop_judge_tokens_total", "counter", "Tokens paid for.", [
      [own, judged[0]?.tokens ?? 0],
    ]),
    family(
      "valueloop_api_responses_total",
      "counter",
      "Replies of this process to the project's keys.",
      [...answers].map(([status, count]) => [{ ...own, status }, count]),
    ),
    family("process_resident_memory_bytes", "gauge", "Of the web process.", [
      [{}, process.memoryUsage.rss()],
    ]),
  ];
  return `${lines.flat().join("\n")}\n`;
}
