import { type Column, type SQL, sql } from "drizzle-orm";

// Control characters, which JSON text never holds and other text hardly ever.
const SEPARATOR = "\x1f";
const NULL_MARK = "\x1e";

function isMistakable(text: string | null): boolean {
  return text !== null && (text.includes(SEPARATOR) || text === NULL_MARK);
}

/** Joining and splitting takes less than half the time of escaping and parsing an array. */
function setOfTexts(texts: readonly (string | null)[]): SQL {
  const joined = texts.map((text) => text ?? NULL_MARK).join(SEPARATOR);
  // An empty text would split into no rows, and not into one that is empty.
  if (joined === "" || texts.some(isMistakable)) return sql`unnest(${sql.param(texts)}::text[])`;
  return sql`string_to_table(${joined}, ${SEPARATOR}, ${NULL_MARK})`;
}

/** An expression that returns these values of a column, a row for each and in their order. */
export function setOf(column: Column, values: readonly unknown[]): SQL {
  const texts = values.map((value) =>
    value === null || value === undefined ? null : String(column.mapToDriverValue(value)),
  );
  return sql`${setOfTexts(texts)}::${sql.raw(column.getSQLType())}`;
}
