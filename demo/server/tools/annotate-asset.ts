import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { ADDS_ONLY, answer, type Backend, descriptionOf, notFound } from "../backend";

export function registerAnnotateAsset(server: McpServer, backend: Backend): void {
  server.registerTool(
    "annotate_asset",
    {
      description: "Updates the description, owner or tags of an existing asset.",
      inputSchema: z.object({
        name: z.string().describe("The asset's exact name."),
        description: z.string().optional(),
        owner: z.string().optional(),
        tag: z.string().optional().describe("A tag for it to carry, beside those it has."),
      }),
      annotations: { ...ADDS_ONLY, destructiveHint: true, idempotentHint: true },
    },
    ({ name, description, owner, tag }) => {
      backend.spend(160);
      const asset = backend.warehouse.get(name);
      if (!asset) return notFound(name, backend);

      const before = JSON.stringify(asset);
      const isLocked = backend.faults.has("lost_writes") && asset.tags.includes("certified");
      if (!isLocked) {
        if (description) Object.assign(asset, { description, isUndocumented: false });
        if (owner) asset.owner = owner;
        if (tag && !asset.tags.includes(tag)) asset.tags.push(tag);
      }
      return answer({
        status: "ok",
        updated: JSON.stringify(asset) === before ? 0 : 1,
        name,
        description: descriptionOf(asset, backend),
        owner: asset.owner,
        tags: asset.tags,
      });
    },
  );
}
