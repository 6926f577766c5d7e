import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { guidedError } from "../../../kits/typescript/src";
import { answer, type Backend, notFound, READ_ONLY } from "../backend";

const CLEAR = {
  description:
    "Returns the assets that feed an asset (upstream), or those that depend on it (downstream).",
  direction: z.enum(["upstream", "downstream"]),
  upstream: "upstream",
  downstream: "downstream",
};

const CONFUSING = {
  description: "Returns the lineage of an asset.",
  direction: z.string().describe("The direction of the lineage."),
  upstream: "IN",
  downstream: "OUT",
};

export function registerGetLineage(server: McpServer, backend: Backend): void {
  const wording = backend.faults.has("confusing_argument") ? CONFUSING : CLEAR;
  server.registerTool(
    "get_lineage",
    {
      description: wording.description,
      inputSchema: z.object({
        name: z.string().describe("The asset's exact name."),
        direction: wording.direction,
      }),
      annotations: READ_ONLY,
    },
    ({ name, direction }) => {
      if (direction !== wording.upstream && direction !== wording.downstream) {
        backend.spend(8);
        return guidedError({ problem: `Invalid value for parameter direction: "${direction}".` });
      }
      backend.spend(210);
      const asset = backend.warehouse.get(name);
      if (!asset) return notFound(name, backend);

      const isUpstream = direction === wording.upstream;
      const neighbours = [...backend.warehouse.values()].filter((other) =>
        isUpstream ? asset.sources.includes(other.name) : other.sources.includes(name),
      );
      const shown = neighbours.map((other) => ({ name: other.name, type: other.type }));
      return answer({ name, type: asset.type, [isUpstream ? "upstream" : "downstream"]: shown });
    },
  );
}
