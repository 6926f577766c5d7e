import {
  COMMON_TABLES,
  DASHBOARDS,
  DERIVED_TABLES,
  type DerivedTable,
  EXTERNAL_TABLES,
  INDUSTRY_TABLES,
  type Industry,
  type LoadedTable,
  READERS,
  TERMS,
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
  /** Who has queried it in the last 30 days. */
  readers: string[];
  /** How each of its latest daily loads went, the newest first. */
  loads: ("succeeded" | "failed")[];
  isStreamed?: boolean;
  /** Out of reach while `errors_as_text` is on. */
  isExternal?: boolean;
  /** Weeks behind while `stale_marts` is on. */
  isStale?: boolean;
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
    ...Object.entries(TERMS).map(([name, description]) =>
      newAsset({ name, description, type: "term", schema: "glossary" }),
    ),
  ];
  return new Map(assets.map((asset) => [asset.name, asset]));
}

/** What the server sees once a customer has moved its data, and left it pointing at the old place. */
export function leftBehind(warehouse: Warehouse): Warehouse {
  const emptied = { rowCount: 0, sources: [], readers: [], loads: [], isUnindexed: true };
  return new Map(
    [...warehouse].map(([name, asset]) => [
      name,
      asset.type === "term" ? asset : { ...asset, ...emptied },
    ]),
  );
}

export function newAsset(given: Pick<Asset, "name" | "type"> & Partial<Asset>): Asset {
  const defaults = { schema: "shared", description: "", owner: "analytics", rowCount: 0 };
  return { ...defaults, tags: [], columns: [], sources: [], readers: [], loads: [], ...given };
}

/** A table's readers and loads are made up from its name, so that they are the same each time. */
function newTable(given: Pick<Asset, "name" | "schema"> & Partial<Asset>): Asset {
  const { length } = given.name;
  const isShared = given.schema === "core" || given.schema === "marts";
  return newAsset({
    type: "table",
    readers: READERS.slice(length % 3).slice(0, isShared ? 2 + (length % 7) : length % 2),
    loads: [0, 1, 2, 3, 4].map((day) => (day === 1 + (length % 11) ? "failed" : "succeeded")),
    ...given,
  });
}

function loadedInThreeLayers([name, owner, rowCount, names, description]: LoadedTable): Asset[] {
  const columns = columnsNamed(`id ${names}`);
  const isExternal = EXTERNAL_TABLES.includes(name);
  const table = (layer: Pick<Asset, "name" | "schema"> & Partial<Asset>) =>
    newTable({ owner: "data-platform", rowCount, columns, isExternal, ...layer });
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

function derived({ flaws = [], ...table }: DerivedTable): Asset {
  return newTable({
    ...table,
    owner: flaws.includes("unowned") ? "" : "analytics",
    schema: "marts",
    rowCount: 1_733 * table.description.length,
    columns: columnsNamed("id region segment total_amount computed_at"),
    isUnindexed: flaws.includes("unindexed"),
    isUndocumented: flaws.includes("undocumented"),
    isStale: flaws.includes("stale"),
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
