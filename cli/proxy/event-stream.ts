import { linesOf } from "./messages";

const DATA_FIELD = /^data: ?/;

export interface ServerEvent {
  lines: string[];
  data: string;
}

/** Gives each server-sent event as soon as it is whole. */
export async function* eventsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ServerEvent> {
  let lines: string[] = [];
  for await (const ended of linesOf(chunks)) {
    const line = ended.replace(/\r$/, "");
    if (line !== "") {
      lines.push(line);
      continue;
    }
    const data = lines.filter(isData).map((field) => field.replace(DATA_FIELD, ""));
    yield { lines, data: data.join("\n") };
    lines = [];
  }
}

/** The event's text, with its id and other fields, around this data. */
export function writeEvent(event: ServerEvent, data: string): string {
  const others = event.lines.filter((line) => !isData(line));
  const lines = data === event.data ? event.lines : [...others, `data: ${data}`];
  return `${lines.join("\n")}\n\n`;
}

function isData(line: string): boolean {
  return DATA_FIELD.test(line);
}
