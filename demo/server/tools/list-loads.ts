import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import {
  answer,
  type Backend,
  isOutOfReach,
  lastLoadOf,
  notFound,
  READ_ONLY,
  say,
} from "../backend";

const DAY_MS = 86_400_000;

export function registerListLoads(server: McpServer, backend: Backend): void {
  server.registerTool(
    "list_loads",
    {
      description: "Lists the latest loads into a table, the newest first.",
      inputSchema: z.object({
        name: z.string().describe("The table's exact name."),
        state: z.enum(["succeeded", "failed"]).optional(),
      }),
      annotations: READ_ONLY,
    },
    ({ name, state }) => {
      backend.spend(260);
      const table = backend.warehouse.get(name);
      if (table?.type !== "table") return notFound(name, backend);
      if (isOutOfReach(table, backend)) {
        return say("Unable to reach the scheduler right now. Please try again later.");
      }

      const loads = table.loads.map((each, daysAgo) => ({
        finished_at: new Date(lastLoadOf(table, backend) - daysAgo * DAY_MS).toISOString(),
        state: each,
      }));
      return answer({ name, loads: loads.filter((load) => !state || load.state === state) });
    },
  );
}
