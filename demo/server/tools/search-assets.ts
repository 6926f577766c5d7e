import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { ASSET_TYPES, type Asset } from "../../warehouse/warehouse";
import { answer, type Backend, READ_ONLY } from "../backend";

const PAGE_SIZE = 10;

const inputSchema = z.object({
  query: z.string().optional().describe("Words of the asset's name. Leave out to list all."),
  type: z.enum(ASSET_TYPES).optional(),
  schema: z.string().optional(),
  owner: z.string().optional(),
  tag: z.string().optional(),
  page: z.number().int().min(1).optional().describe("The next_page of an earlier answer."),
});

export function registerSearchAssets(server: McpServer, backend: Backend): void {
  const description = `Searches tables, dashboards and glossary terms by name, ${PAGE_SIZE} to a page.`;
  server.registerTool(
    "search_assets",
    { description, inputSchema, annotations: READ_ONLY },
    (search) => {
      const found = searchIndex(backend).filter((asset) => matches(asset, search));
      // The shortest name that has the words is the nearest to them.
      if (search.query) found.sort((a, b) => a.name.length - b.name.length);
      backend.spend(70 + 3 * found.length);

      const { page = 1 } = search;
      const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
      return answer({
        results: shown.map(({ name, type, schema, owner }) => ({ name, type, schema, owner })),
        next_page: found.length > page * PAGE_SIZE ? page + 1 : null,
      });
    },
  );
}

function searchIndex({ warehouse, faults }: Backend): Asset[] {
  const assets = [...warehouse.values()];
  return faults.has("search_misses") ? assets.filter((asset) => !asset.isUnindexed) : assets;
}

function matches(asset: Asset, search: z.infer<typeof inputSchema>): boolean {
  const words = (search.query ?? "").toLowerCase().split(/[\s_]+/);
  return (
    words.every((word) => asset.name.toLowerCase().includes(word)) &&
    (!search.type || asset.type === search.type) &&
    (!search.schema || asset.schema === search.schema) &&
    (!search.owner || asset.owner === search.owner) &&
    (!search.tag || asset.tags.includes(search.tag))
  );
}
