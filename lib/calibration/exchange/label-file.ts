import { CsvError, parse } from "csv-parse/sync";
import { decodeJson } from "@/lib/formats/decode";
import { JsonSplitter } from "@/lib/formats/json-splitter";
import { UserError } from "@/lib/model/errors";
import { asIdentifier } from "./label-record";

/** One record of a file. Reading it throws a `UserError` if it is broken. */
export interface Row {
  line: number;
  read(): unknown;
}

const DELIMITERS = [",", ";", "\t", "|"];
const ID_COLUMNS = ["revision_id", "conversation_id", "outcome_id"];
/** The apostrophe with which an export keeps a spreadsheet from running a cell. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;

function refuse(message: string): never {
  throw new UserError("invalid_input", message);
}

function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return refuse("The file is not UTF-8 text. Save it as CSV UTF-8, or as JSON Lines.");
  }
}

function jsonRows(text: string): Row[] {
  const splitter = new JsonSplitter();
  return [...splitter.push(Buffer.from(text)), ...splitter.end()].map((piece) => ({
    line: piece.line,
    read: () => ("problem" in piece ? refuse(piece.problem) : decodeJson(piece.bytes)),
  }));
}

/** The first line that names an id column. A title may stand above it. */
function findHeading(lines: readonly string[]): { at: number; delimiter: string } {
  for (const [at, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) => {
      const names = line.replaceAll('"', "").split(candidate).map(asIdentifier);
      return names.length > 1 && names.some((name) => ID_COLUMNS.includes(name));
    });
    if (delimiter) return { at, delimiter };
  }
  return refuse(
    `The file needs a heading row with one of these columns: ${ID_COLUMNS.join(", ")}.`,
  );
}

function toRecord(names: readonly string[], cells: readonly string[]): Record<string, string> {
  if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
    refuse(`has ${cells.length} cells under ${names.length} headings; quote the note`);
  }
  return Object.fromEntries(
    names.map((name, index) => [name, cells[index]?.replace(FORMULA_GUARD, "") ?? ""]),
  );
}

function csvRows(text: string): Row[] {
  const lines = text.split(/\r\n?|\n/);
  const { at, delimiter } = findHeading(lines);
  const parsed: { line: number; cells: string[] }[] = [];
  try {
    parse(lines.fill("", 0, at).join("\n"), {
      delimiter,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      on_record(cells: string[], context) {
        parsed.push({ line: context.lines, cells });
        return null;
      },
    });
  } catch (error) {
    if (error instanceof CsvError) refuse(`The file is not valid CSV. ${error.message}.`);
    throw error;
  }

  const [heading, ...body] = parsed;
  const names = heading?.cells.map(asIdentifier) ?? [];
  const repeated = names.find((name, index) => name !== "" && names.indexOf(name) < index);
  if (repeated) refuse(`The file has two columns named ${repeated}.`);
  return body.map(({ line, cells }) => ({ line, read: () => toRecord(names, cells) }));
}

/** Reads CSV, JSON Lines or a JSON array. */
export function readLabelFile(bytes: Uint8Array): Row[] {
  const text = decode(bytes);
  return /^\s*[[{]/.test(text) ? jsonRows(text) : csvRows(text);
}
