import { z } from "zod";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { addCases, caseIdsSchema, caseListSchema, readCases } from "@/lib/api/evals";
import { confirmPattern } from "@/lib/evals/confirm-failure";
import type { RunnableCase } from "@/lib/evals/eval-case";
import { type Register, registerIn } from "@/lib/evals/register";
import { startedRunSchema } from "@/lib/evals/run-schemas";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { type FixBrief, fixBriefSchema, writeFixBrief } from "@/lib/integrations/fix-brief";
import { type Config, getConfig } from "@/lib/runtime/config";
import { rootCause } from "@/lib/runtime/log";
import { messageOf, UserError } from "@/lib/util/errors";
import { type Json, parseJson, stringifyJson } from "@/lib/util/json";
import { existingProject, withDatabase } from "./with-database";

/** What `eval` and `fix` need of a project. They often run in CI, far from its database. */
export interface Dashboard extends Register {
  listCases(pattern?: string): Promise<RunnableCase[]>;
  addCases(author: string, cases: unknown): Promise<string[]>;
  /** Makes cases of the pattern's examples, if it has none. */
  confirmPattern(pattern: string): Promise<unknown>;
  /** The ids of engineering's patterns, the one to fix first at the top. */
  fixQueue(): Promise<string[]>;
  fixBrief(pattern: string): Promise<FixBrief>;
}

/** Over HTTP when VALUELOOP_URL is set, and otherwise on the database. */
export function withDashboard<Value>(
  project: string | undefined,
  work: (dashboard: Dashboard) => Promise<Value>,
): Promise<Value> {
  const config = getConfig();
  const { VALUELOOP_URL: url, VALUELOOP_KEY: key } = config;
  if (!url) {
    return withDatabase(async (db) =>
      work(localDashboard(db, await existingProject(db, project), config)),
    );
  }
  if (!key)
    throw new UserError(
      "invalid_input",
      "Set VALUELOOP_KEY to a key with the scopes read and evals.",
    );
  if (project !== undefined) {
    throw new UserError("invalid_input", "With VALUELOOP_URL set, the key decides the project.");
  }
  return work(remoteDashboard(url, key));
}

function localDashboard(db: Database, project: Project, config: Config): Dashboard {
  return {
    ...registerIn(db, project.id),
    listCases: async (pattern) => (await readCases(db, project.id, pattern)).items,
    addCases: async (author, cases) => (await addCases(db, project.id, { author, cases })).ids,
    confirmPattern: (pattern) => confirmPattern(db, project, pattern, "valueloop fix"),
    async fixQueue() {
      const { rows } = await listPatterns(db, project, {}, { owner: "engineering" });
      return rows.map(({ id }) => id);
    },
    fixBrief: (pattern) => writeFixBrief(db, project, config, pattern),
  };
}

const TIMEOUT_MS = 60_000;
const refusalSchema = z.object({ error: z.object({ message: z.string() }) });
const idsSchema = z.object({ items: z.array(z.object({ id: z.string() })) });

function remoteDashboard(origin: string, key: string): Dashboard {
  async function request<Reply>(
    method: string,
    route: string,
    reply: z.ZodType<Reply>,
    body?: unknown,
  ) {
    let answer: Json;
    try {
      const response = await fetch(new URL(`/api/v1/${route}`, origin), {
        method,
        headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
        body: body === undefined ? undefined : stringifyJson(body as Json),
        redirect: "error",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      answer = parseJson(await response.text());
    } catch (error) {
      throw new UserError(
        "unavailable",
        `No Valueloop answers at ${origin}: ${messageOf(rootCause(error))}`,
      );
    }
    const { data: refusal } = refusalSchema.safeParse(answer);
    if (refusal) throw new UserError("unavailable", refusal.error.message);
    return reply.parse(answer);
  }

  const patternRoute = (id: string, rest: string) => `patterns/${encodeURIComponent(id)}/${rest}`;
  return {
    startRun: (plan) => request("POST", "evals/runs", startedRunSchema, plan),
    finishRun: (id, results) => request("PUT", `evals/runs/${id}`, startedRunSchema, results),
    async listCases(pattern) {
      const query = new URLSearchParams(pattern ? { pattern } : {});
      return (await request("GET", `evals/cases?${query}`, caseListSchema)).items;
    },
    async addCases(author, cases) {
      return (await request("POST", "evals/cases", caseIdsSchema, { author, cases })).ids;
    },
    confirmPattern: (id) => request("POST", patternRoute(id, "cases"), caseIdsSchema),
    async fixQueue() {
      const { items } = await request("GET", "patterns?owner=engineering", idsSchema);
      return items.map(({ id }) => id);
    },
    fixBrief: (id) => request("GET", patternRoute(id, "brief"), fixBriefSchema),
  };
}
