import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { instrument, type Options } from "../../kits/typescript/src";
import { buildWarehouse, type Warehouse } from "../warehouse/warehouse";
import type { Backend } from "./backend";
import type { Fault } from "./faults";
import { registerAnnotateAsset } from "./tools/annotate-asset";
import { registerCountAssets } from "./tools/count-assets";
import { registerCreateAsset } from "./tools/create-asset";
import { registerDescribeTable } from "./tools/describe-table";
import { registerGetLineage } from "./tools/get-lineage";
import { registerGetTerm } from "./tools/get-term";
import { registerListLoads } from "./tools/list-loads";
import { registerListReaders } from "./tools/list-readers";
import { registerRunSql } from "./tools/run-sql";
import { registerSearchAssets } from "./tools/search-assets";

export { ALL_FAULTS, FAULTS, type Fault, parseFaults } from "./faults";

export const DEMO_SERVER_NAME = "catalog";

export interface DemoServerOptions {
  /** The faults that are switched on. */
  faults: Iterable<Fault>;
  /** What to instrument it with. Without this, the server has no kit and records nothing. */
  kit?: Options;
  version?: string;
  /** The data that it serves and annotates. A fresh copy of a retailer's by default. */
  warehouse?: Warehouse;
  /** Told how long each piece of work would have taken. No call really waits. */
  spend?: (milliseconds: number) => void;
  /** The clock that its dates go by. */
  now?: () => number;
}

/** A small data catalogue, as an MCP server that is yet to be connected. */
export function createDemoServer(options: DemoServerOptions): McpServer {
  const server = new McpServer({ name: DEMO_SERVER_NAME, version: options.version ?? "1.0.0" });
  const backend: Backend = {
    faults: new Set(options.faults),
    warehouse: options.warehouse ?? buildWarehouse("retail"),
    spend: options.spend ?? (() => {}),
    now: options.now ?? Date.now,
  };

  registerSearchAssets(server, backend);
  registerDescribeTable(server, backend);
  registerGetLineage(server, backend);
  registerGetTerm(server, backend);
  registerListLoads(server, backend);
  registerListReaders(server, backend);
  registerRunSql(server, backend);
  registerCountAssets(server, backend);
  registerAnnotateAsset(server, backend);
  if (!backend.faults.has("no_create_tool")) registerCreateAsset(server, backend);

  return options.kit ? instrument(server, { reportProblem: true, ...options.kit }) : server;
}
