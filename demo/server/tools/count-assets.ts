import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { answer, type Backend, READ_ONLY } from "../backend";

/** The demo's agents overlook this tool, and page through search_assets to count by hand. */
export function registerCountAssets(server: McpServer, backend: Backend): void {
  server.registerTool(
    "count_assets",
    {
      description: "Counts how many tables, dashboards and terms each schema or owner has.",
      inputSchema: z.object({ by: z.enum(["schema", "owner", "type"]) }),
      annotations: READ_ONLY,
    },
    ({ by }) => {
      backend.spend(60);
      const counts = new Map<string, number>();
      for (const asset of backend.warehouse.values()) {
        counts.set(asset[by], (counts.get(asset[by]) ?? 0) + 1);
      }
      return answer({ counts: [...counts].map(([value, count]) => ({ [by]: value, count })) });
    },
  );
}
