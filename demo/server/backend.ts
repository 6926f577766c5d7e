import { guidedError } from "../../kits/typescript/src";
import type { Asset, Warehouse } from "../warehouse/warehouse";
import type { Fault } from "./faults";

/** What the tools share. */
export interface Backend {
  faults: ReadonlySet<Fault>;
  warehouse: Warehouse;
  spend: (milliseconds: number) => void;
}

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };
export const ADDS_ONLY = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

export function answer(value: object) {
  return { content: [{ type: "text" as const, text: JSON.stringify(value) }] };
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
