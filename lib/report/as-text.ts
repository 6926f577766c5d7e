import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { sum } from "@/lib/util/collections";
import { printable } from "@/lib/util/text";
import { type Report, type Section, textOf } from "./section";

const INDENT = "  ";
const GAP = "  ";
const NARROWEST_COLUMN = 12;

type Table = NonNullable<Section["table"]>;

function wrap(text: string, width: number): string[] {
  return wrapAnsi(printable(text), width, { hard: true }).split("\n");
}

/** The widest columns give way first, until the table fits. */
function fitWidths(natural: number[], room: number): number[] {
  const widthsUnder = (cap: number) => natural.map((width) => Math.min(width, cap));
  let cap = Math.min(room, Math.max(...natural));
  while (cap > NARROWEST_COLUMN && sum(widthsUnder(cap)) > room) cap--;
  return widthsUnder(Math.max(cap, NARROWEST_COLUMN));
}

function tableLines({ columns, rows }: Table, width: number): string[] {
  const texts = [columns.map(({ heading }) => heading), ...rows.map((row) => row.map(textOf))];
  const natural = columns.map((_, at) =>
    Math.max(...texts.map((row) => stringWidth(printable(row[at] ?? "")))),
  );
  const widths = fitWidths(natural, width - GAP.length * (columns.length - 1));

  function align(text: string, at: number): string {
    const padding = " ".repeat(Math.max(0, (widths[at] ?? 0) - stringWidth(text)));
    return columns[at]?.numeric ? padding + text : text + padding;
  }

  return texts.flatMap((row) => {
    const cells = widths.map((columnWidth, at) => wrap(row[at] ?? "", columnWidth));
    const height = Math.max(...cells.map((lines) => lines.length));
    return Array.from({ length: height }, (_, line) =>
      cells.map((lines, at) => align(lines[line] ?? "", at)).join(GAP),
    );
  });
}

function sectionLines({ title, sentences, table }: Section, width: number): string[] {
  const room = width - INDENT.length;
  const body = [
    ...wrap(sentences.join(" "), room),
    ...(table ? ["", ...tableLines(table, room)] : []),
  ];
  return ["", title, ...body.map((line) => INDENT + line)];
}

/** For a terminal that is `width` columns wide. */
export function reportAsText({ title, scope, sections }: Report, width: number): string {
  const lines = [printable(title), scope, ...sections.flatMap((one) => sectionLines(one, width))];
  return lines.map((line) => line.trimEnd()).join("\n");
}
