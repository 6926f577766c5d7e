import { anyOf } from "@/lib/conversations/reading/failure-cause";
import { isKind } from "@/lib/grading/language/kinds";
import type { JsonObject } from "@/lib/model/json";

const TEXT_REACH = 50_000;
const MAX_LINE = 500;

const BULLET = /^(?:[-*•]|\d{1,3}[.)]|#{1,4}|\[(?:FILE|DIR)\])\s+/;
const LABELLED = /^([\p{L}][\p{L}\p{N} _-]{0,30}):(?:\s+(.*))?$/u;
const BARE_NAME = /^[\w./-]+$/;
const FOUND = /^found (?:\d+ |an? |the )?(?:[\w() ]{1,30}: )?/i;
const NAME_THEN_REST = /^(.{1,100}?)(?:\s+\(([^)]*)\))?(?:(?::|\s[-–—])\s+(.*)|\.)?$/;
const STATEMENT = /^(?:the )?(.{1,100}?) (?:is|has|exists|contains|holds|stores)\b/i;
const DOUBT = anyOf(
  /\b(no|not|never|cannot|unable|unavailable|unknown|being|may|might|if|please)\b|n['’]t\b|\?/,
  /\b(missing|deleted|removed|invalid|restricted|denied|failed|accepted|queued)\b|(\.\.\.|…)$/,
);

/** Whether prose denies, hedges or asks, and so cannot be taken as an answer. */
export function soundsDoubtful(text: string): boolean {
  return DOUBT.test(text);
}

/** The records in YAML, "Label: value" lines, bullet lists, Markdown tables and plain statements. */
export function recordsInText(text: string): JsonObject[] {
  const lines = text
    .slice(0, TEXT_REACH)
    .split("\n")
    .map((line) =>
      line
        .slice(0, MAX_LINE)
        .replace(/\*\*|`/g, "")
        .trimEnd(),
    );
  const filled = lines.filter(Boolean);
  if (filled.length === 1 && soundsDoubtful(filled.join())) return [];
  if (filled.length > 1 && filled.every((line) => BARE_NAME.test(line))) {
    return filled.map((name) => ({ name }));
  }
  return [...tableRows(lines), ...labelledBlocks(lines)];
}

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());
}

function tableRows(lines: string[]): JsonObject[] {
  const rows: JsonObject[] = [];
  let header: string[] | null = null;
  for (const [index, line] of lines.entries()) {
    if (!line.includes("|")) header = null;
    else if (/^[\s|:+-]+$/.test(line)) header = cellsOf(lines[index - 1] ?? "");
    else if (header) {
      const cells = cellsOf(line);
      rows.push(Object.fromEntries(header.map((key, column) => [key, cells[column] ?? ""])));
    }
  }
  return rows;
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** A label with nothing after it is blank, unless its value is on the lines below. */
function valueBelow(lines: string[], index: number): string {
  const next = lines[index + 1] || lines[index + 2] || "";
  const isIndented = indentOf(next) > indentOf(lines[index] ?? "");
  return isIndented || !LABELLED.test(next.replace(BULLET, "").trim()) ? next.trim() : "";
}

function unquoted(value: string): string {
  return value.replace(/^(["'])(.*)\1$/, "$2");
}

function labelledBlocks(lines: string[]): JsonObject[] {
  const blocks: Map<string, string>[] = [];
  let block = new Map<string, string>();
  const begin = (entries: [string, string][] = []) => {
    block = new Map(entries);
    blocks.push(block);
  };
  begin();

  for (const [index, line] of lines.entries()) {
    const bare = line.trimStart();
    const body = bare.replace(BULLET, "").replace(FOUND, "");
    const [, label, value = ""] = LABELLED.exec(body) ?? [];
    const isItem = body !== bare;
    if (label === undefined) {
      if (body !== "" || block.size > 1)
        begin(isItem || lines.length === 1 ? namedLine(body) : statement(body));
      continue;
    }
    if (block.has(label) || (isItem && /^(name|id|title|key)$/i.test(label) && block.has("name")))
      begin();
    block.set(label, value === "" ? valueBelow(lines, index) : unquoted(value));
    // "- orders: one row an order" is as likely a name as a label.
    if (isItem && /[_\d]/.test(label)) blocks.push(new Map(namedLine(body)));
  }
  return blocks.filter((entries) => entries.size > 0).map((entries) => Object.fromEntries(entries));
}

function withoutKind(name: string): [name: string, kind: string | null] {
  const words = name.replace(/["'“”]/g, "").split(" ");
  const [first = "", last = ""] = [words[0], words.at(-1)];
  if (words.length > 1 && isKind(first.toLowerCase())) return [words.slice(1).join(" "), first];
  if (words.length > 1 && isKind(last)) return [words.slice(0, -1).join(" "), last];
  return [name, null];
}

function entriesOf(fields: Record<string, string | null | undefined>): [string, string][] {
  return Object.entries(fields).flatMap(([key, value]): [string, string][] =>
    value ? [[key, value]] : [],
  );
}

/** "orders (table): one row an order". */
function namedLine(body: string): [string, string][] {
  const [, lead = "", aside, description] = NAME_THEN_REST.exec(body) ?? [];
  if (STATEMENT.test(lead)) return statement(body);
  const [name, kind] = withoutKind(lead);
  return entriesOf({ name, title: kind && lead, type: aside ?? kind, description });
}

/** "The orders table is owned by Dana." */
function statement(body: string): [string, string][] {
  const [, lead] = STATEMENT.exec(body) ?? [];
  if (lead === undefined || soundsDoubtful(body)) return [];
  const [name, type] = withoutKind(lead);
  const [, role, holder] = /\b(owned by|assigned to|created by) (.+)/.exec(body) ?? [];
  return entriesOf({ name, type, ...(role && { [role]: holder }) });
}
