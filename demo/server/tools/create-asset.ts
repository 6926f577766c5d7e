import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { ASSET_TYPES, newAsset } from "../../warehouse/warehouse";
import { ADDS_ONLY, answer, type Backend } from "../backend";

export function registerCreateAsset(server: McpServer, backend: Backend): void {
  server.registerTool(
    "create_asset",
    {
      description: "Creates a glossary term, dashboard or table, unless one has that name.",
      inputSchema: z.object({
        name: z.string().min(1),
        type: z.enum(ASSET_TYPES),
        description: z.string(),
      }),
      annotations: { ...ADDS_ONLY, idempotentHint: true },
    },
    (wanted) => {
      backend.spend(190);
      const existing = backend.warehouse.get(wanted.name);
      const asset = existing ?? newAsset(wanted);
      backend.warehouse.set(asset.name, asset);
      return answer({ created: !existing, name: asset.name, type: asset.type });
    },
  );
}
