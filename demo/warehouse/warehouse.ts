import {
  COMMON_TABLES,
  DASHBOARDS,
  DERIVED_TABLES,
  type DerivedTable,
  INDUSTRY_TABLES,
  type Industry,
  type LoadedTable,
} from "./tables";

export const ASSET_TYPES = ["table", "dashboard", "term"] as const;

export interface Column {
  name: string;
  type: "integer" | "numeric" | "timestamp" | "text";
}

export interface Asset {
  name: string;
  type: (typeof ASSET_TYPES)[number];
  schema: string;
  description: string;
  owner: string;
  tags: string[];
  rowCount: number;
  columns: Column[];
  /** The names of the assets that feed it. */
  sources: string[];
  isStreamed?: boolean;
  /** Left out of the search while `search_misses` is on. */
  isUnindexed?: boolean;
  /** Served with no description while `blank_descriptions` is on. */
  isUndocumented?: boolean;
}

/** One customer's assets, by name. */
export type Warehouse = Map<string, Asset>;

export function buildWarehouse(industry: Industry): Warehouse {
  const assets = [
    ...[...COMMON_TABLES, ...INDUSTRY_TABLES[industry]].flatMap(loadedInThreeLayers),
    ...DERIVED_TABLES.map(derived),
    ...Object.entries(DASHBOARDS).map(([name, sources]) =>
      newAsset({ name, sources, type: "dashboard", schema: "reporting" }),
    ),
  ];
  return new Map(assets.map((asset) => [asset.name, asset]));
}

export function newAsset(given: Pick<Asset, "name" | "type"> & Partial<Asset>): Asset {
  const defaults = { schema: "shared", description: "", owner: "analytics", rowCount: 0 };
  return { ...defaults, tags: [], columns: [], sources: [], ...given };
}

function loadedInThreeLayers([name, owner, rowCount, names, description]: LoadedTable): Asset[] {
  const columns = columnsNamed(`id ${names}`);
  const table = (layer: Pick<Asset, "name"> & Partial<Asset>) =>
    newAsset({ type: "table", owner: "data-platform", rowCount, columns, ...layer });
  const [raw, staged] = [`raw_${name}`, `stg_${name}`];
  return [
    table({ name: raw, schema: "raw", description: `As loaded. ${description}`, isStreamed: true }),
    table({
      name: staged,
      schema: "staging",
      description: `Cleaned. ${description}`,
      sources: [raw],
    }),
    table({
      name,
      schema: "core",
      description,
      owner,
      sources: [staged],
      tags: names.includes("email") ? ["certified", "pii"] : ["certified"],
      isStreamed: rowCount > 4_000_000,
    }),
  ];
}

function derived({ flaw, ...table }: DerivedTable): Asset {
  return newAsset({
    ...table,
    type: "table",
    schema: "marts",
    rowCount: 1_733 * table.description.length,
    columns: columnsNamed("id region segment total_amount computed_at"),
    isUnindexed: flaw === "unindexed",
    isUndocumented: flaw === "undocumented",
  });
}

function columnsNamed(names: string): Column[] {
  return names.split(" ").map((name) => ({ name, type: typeOfColumn(name) }));
}

function typeOfColumn(name: string): Column["type"] {
  if (/(^|_)(id|count)$/.test(name)) return "integer";
  if (name.endsWith("_amount")) return "numeric";
  return name.endsWith("_at") ? "timestamp" : "text";
}
