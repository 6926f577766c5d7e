import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { answer, type Backend, READ_ONLY, say } from "../backend";

export function registerGetTerm(server: McpServer, backend: Backend): void {
  server.registerTool(
    "get_term",
    {
      description: "Returns the glossary's definition of a business term.",
      inputSchema: z.object({ term: z.string() }),
      annotations: READ_ONLY,
    },
    ({ term }) => {
      backend.spend(35);
      const asset = backend.warehouse.get(term.toLowerCase());
      if (asset?.type !== "term") return say(`The glossary has no entry for "${term}".`);
      return answer({ term: asset.name, definition: asset.description, owner: asset.owner });
    },
  );
}
