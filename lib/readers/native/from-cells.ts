import { UserError } from "@/lib/util/errors";
import type { JsonObject } from "@/lib/util/json";
import { FIELD_READERS } from "./ask";

const HOLDS_JSON = ["arguments", "response", "filters", "error", "metadata", "input", "messages"];
const AMOUNTS = ["duration_ms", "row_count", "response_bytes"];
/** These may be real names, but are never a figure or an error. */
const NOT_AVAILABLE = /^(n\/?a|false|[-–—])$/i;
const TOTALS = /^(grand |sub)?totals?:?$/i;

function readAmount(field: string, cell: string, delimiter: string): string {
  const text = cell.replace(/[\s'’]/g, "");
  const isWhole = field !== "duration_ms";
  const isGrouped = /^[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/.test(text);
  if (isGrouped && (isWhole || text.length > 7)) return text.replace(/[.,]/g, "");
  // Semicolons are the mark of a locale in which a point may group thousands.
  if (isGrouped && (text.includes(",") || delimiter === ";")) {
    throw new UserError(
      "invalid_input",
      `"${field}" is ${cell}, which could be thousands or decimals; write it without thousands, or with fewer decimals`,
    );
  }
  return text.replace(/[.,](?=.*[.,])/g, "").replace(",", ".");
}

/** A table's cells are all text. This gives back what they stand for. */
export function fromCells(
  cells: JsonObject,
  delimiter: string,
  { unpacked } = FIELD_READERS,
): JsonObject {
  const saysNothingOfACall = !cells.timestamp && !cells.arguments && !cells.response;
  if (saysNothingOfACall && TOTALS.test(String(cells.tool))) {
    throw new UserError("invalid_input", "this is a row of totals, and not a call");
  }
  const entries = Object.entries(cells).map(([field, cell]) => {
    if (typeof cell !== "string") return [field, cell];
    if ([...AMOUNTS, "error", "error_type", "status"].includes(field) && NOT_AVAILABLE.test(cell))
      return [field, null];
    if (AMOUNTS.includes(field)) return [field, readAmount(field, cell, delimiter)];
    return [field, HOLDS_JSON.includes(field) ? unpacked(cell) : cell];
  });
  return Object.fromEntries(entries);
}
