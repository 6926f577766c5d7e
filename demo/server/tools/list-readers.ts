import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { answer, type Backend, notFound, READ_ONLY } from "../backend";

const SHORT_LIST = 5;

export function registerListReaders(server: McpServer, backend: Backend): void {
  server.registerTool(
    "list_readers",
    {
      description: "Lists the people and jobs that have queried a table in the last 30 days.",
      inputSchema: z.object({ name: z.string().describe("The table's exact name.") }),
      annotations: READ_ONLY,
    },
    ({ name }) => {
      backend.spend(420);
      const table = backend.warehouse.get(name);
      if (table?.type !== "table") return notFound(name, backend);

      const most = backend.faults.has("short_lists") ? SHORT_LIST : Infinity;
      const readers = table.readers.slice(0, most).map((reader, place) => ({
        reader,
        queries: Math.ceil((name.length * 31) / (place + 1)),
      }));
      return answer({ name, readers });
    },
  );
}
