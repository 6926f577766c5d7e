import { z } from "zod";
import { caseIdsSchema, caseListSchema } from "@/lib/api/evals";
import { startedRunSchema } from "@/lib/evals/run-schemas";
import { fixBriefSchema } from "@/lib/integrations/fix-brief";
import { rootCause } from "@/lib/runtime/log";
import { messageOf, UserError } from "@/lib/util/errors";
import { type Json, parseJson, stringifyJson } from "@/lib/util/json";
import type { Dashboard } from "./dashboard";

const TIMEOUT_MS = 60_000;
const refusalSchema = z.object({ error: z.object({ message: z.string() }) });
const idsSchema = z.object({ items: z.array(z.object({ id: z.string() })) });

export function remoteDashboard(origin: string, key: string): Dashboard {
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
