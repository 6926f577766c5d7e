import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads } from "@/db/schema/calls";
import { conversationExtracts, conversations } from "@/db/schema/conversations";
import { matching, type ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { isReport } from "@/lib/model/signals";
import { type CatalogueRow, latestOfEach, type ToolKey } from "@/lib/signals/catalogue-history";
import { matchAsks, type Path } from "@/lib/signals/sequences";

export const PATHS_READ = 1_000;

/** The latest conversations within the filters. */
export function loadPaths(db: Database, project: ProjectScope, filters: Filters): Promise<Path[]> {
  const latest = db
    .select({ id: conversations.id, askCallId: conversations.askCallId })
    .from(conversations)
    .where(matching(project, filters))
    .orderBy(desc(conversations.startedAt))
    .limit(PATHS_READ)
    .as("latest");
  return db
    .select({ id: latest.id, ask: callPayloads.ask, steps: conversationExtracts.steps })
    .from(latest)
    .innerJoin(
      conversationExtracts,
      and(
        eq(conversationExtracts.projectId, project.id),
        eq(conversationExtracts.conversationId, latest.id),
      ),
    )
    .leftJoin(
      callPayloads,
      and(eq(callPayloads.projectId, project.id), eq(callPayloads.callId, latest.askCallId)),
    );
}

export interface UncalledTool extends ToolKey {
  /** Those whose asks it might have served. */
  conversations: Path[];
}

/** Listed tools that nothing called, those that fit the most asks first. */
export function findUncalled(
  catalogues: readonly CatalogueRow[],
  called: readonly ToolKey[],
  paths: readonly Path[],
  { server: only }: Filters,
): UncalledTool[] {
  const lists = latestOfEach(catalogues).filter(({ server }) => !only || server === only);
  const asksFor = matchAsks(
    lists.flatMap(({ tools }) => tools),
    paths,
  );
  const wasCalled = (server: string | null, name: string) =>
    called.some(
      (each) =>
        each.tool === name && (each.server === server || each.server === null || server === null),
    );
  return lists
    .flatMap(({ server, tools }) =>
      tools
        .filter(({ name }) => !wasCalled(server, name) && !isReport({ tool: name }))
        .map((tool) => ({ server, tool: tool.name, conversations: asksFor(tool) })),
    )
    .sort((a, b) => b.conversations.length - a.conversations.length);
}
