import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { answer, type Backend, descriptionOf, notFound, READ_ONLY } from "../backend";

export function registerDescribeTable(server: McpServer, backend: Backend): void {
  server.registerTool(
    "describe_table",
    {
      description: "Returns a table's description, owner, tags, size and columns.",
      inputSchema: z.object({ name: z.string().describe("The table's exact name.") }),
      annotations: READ_ONLY,
    },
    ({ name }) => {
      backend.spend(45);
      const table = backend.warehouse.get(name);
      if (table?.type !== "table") return notFound(name, backend);

      const hasDrifted = backend.faults.has("type_drift");
      return answer({
        name,
        type: table.type,
        schema: table.schema,
        description: descriptionOf(table, backend),
        owner: table.owner,
        tags: table.tags,
        row_count: hasDrifted ? table.rowCount.toLocaleString("en-US") : table.rowCount,
        // Seconds for a stream and hours for a batch, and nothing tells the agent so.
        refresh_interval: table.isStreamed ? 300 + 300 * (name.length % 3) : 1 + (name.length % 6),
        refresh_mode: table.isStreamed ? "stream" : "batch",
        columns: table.columns,
      });
    },
  );
}
