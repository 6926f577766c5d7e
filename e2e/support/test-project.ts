import { type APIRequestContext, expect } from "@playwright/test";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { createKey } from "@/lib/access/keys";
import { ensureProject } from "@/lib/access/projects";
import { SCOPES } from "@/lib/model/roles";
import { type Json, stringifyJson } from "@/lib/util/json";
import { uniqueName } from "./accounts";

export interface TestProject extends Project {
  /** The address of its Overview, such as /projects/test-1a2b3c4d. */
  path: string;
  /** Has every scope. */
  key: string;
  /** Posts calls in the wire format, and waits until no conversation is pending. */
  send(records: readonly unknown[]): Promise<void>;
}

export function bearer(key: string): Record<string, string> {
  return { Authorization: `Bearer ${key}` };
}

export async function createTestProject(
  db: Database,
  request: APIRequestContext,
): Promise<TestProject> {
  const project = await ensureProject(db, uniqueName("test"));
  const { secret: key } = await createKey(db, project.id, { name: "Tests", scopes: SCOPES });

  async function countPending(): Promise<number> {
    const response = await request.get("/api/v1/summary", { headers: bearer(key) });
    await expect(response).toBeOK();
    return (await response.json()).pending;
  }

  async function send(records: readonly unknown[]): Promise<void> {
    const response = await request.post("/api/v1/traces", {
      headers: { ...bearer(key), "Content-Type": "application/json" },
      data: Buffer.from(stringifyJson(records as Json)),
    });
    await expect(response).toBeOK();
    expect((await response.json()).rejected).toEqual([]);
    await expect.poll(countPending, { timeout: 60_000 }).toBe(0);
  }

  return { ...project, path: `/projects/${project.slug}`, key, send };
}
