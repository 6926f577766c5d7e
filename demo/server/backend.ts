import { guidedError } from "../../kits/typescript/src";
import type { Asset, Warehouse } from "../warehouse/warehouse";
import type { Fault } from "./faults";

/** What the tools share. */
export interface Backend {
  faults: ReadonlySet<Fault>;
  warehouse: Warehouse;
  spend: (milliseconds: number) => void;
  now: () => number;
}

const HOUR_MS = 3_600_000;
const STALE_HOURS = 23 * 24;

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };
export const ADDS_ONLY = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

export function say(text: string) {
  return { content: [{ type: "text" as const, text }] };
}

export function answer(value: object) {
  return say(JSON.stringify(value));
}

export function notFound(name: string, { warehouse }: Backend) {
  return guidedError({
    problem: `Asset "${name}" not found.`,
    given: name,
    known: warehouse.keys(),
  });
}

export function descriptionOf(asset: Asset, { faults }: Backend): string {
  return faults.has("blank_descriptions") && asset.isUndocumented ? "" : asset.description;
}

export function isOutOfReach(asset: Asset, { faults }: Backend): boolean {
  return faults.has("errors_as_text") && Boolean(asset.isExternal);
}

export function lastLoadOf(asset: Asset, { faults, now }: Backend): number {
  const hoursAgo = faults.has("stale_marts") && asset.isStale ? STALE_HOURS : asset.name.length % 5;
  return (Math.floor(now() / HOUR_MS) - hoursAgo) * HOUR_MS;
}
