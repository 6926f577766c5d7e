import { type Finder, type Finding, type Shift, shifted } from "./marks";

/** Of JSON, Python and shells, of addresses, of HTML, and a terminal's colours. */
const ESCAPE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colours begin with that character
  /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrt"'/\\])|%[0-7][\dA-Fa-f]|&(?:quot|amp|lt|gt|#34|#39);|\x1b\[[\d;]{0,20}m/g;

const NAMED: Record<string, string> = {
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&quot;": '"',
  "&#34;": '"',
  "&#39;": "'",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
};

const MAX_LAYERS = 4;

function meaningOf(written: string): string {
  if (written.endsWith("m")) return "";
  if (written.length === 2 || written.startsWith("&")) return NAMED[written] ?? written.slice(1);
  return String.fromCharCode(Number.parseInt(written.slice(written.startsWith("%") ? 1 : 2), 16));
}

const MAY_ESCAPE = ["\\", "%", "&", "\x1b"];

/** A text with one layer of its escapes decoded, and the way back. Null if it has none. */
function decodeOnce(text: string): { decoded: string; shifts: Shift[] } | null {
  if (!MAY_ESCAPE.some((first) => text.includes(first))) return null;
  const shifts: Shift[] = [];
  let by = 0;
  const decoded = text.replace(ESCAPE, (written, index: number) => {
    const meaning = meaningOf(written);
    by += written.length - meaning.length;
    shifts.push({ at: index + written.length - by, by });
    return meaning;
  });
  return shifts.length > 0 ? { decoded, shifts } : null;
}

/** Which of a text's layers are searched: it as written and each decoding, or only the last. */
type Layers = "every" | "last";

function findInLayers(text: string, find: Finder, layers: Layers, depth = 0): Finding[] {
  const inner = depth < MAX_LAYERS ? decodeOnce(text) : null;
  if (!inner) return find(text);
  const within = findInLayers(inner.decoded, find, layers, depth + 1).map((found) =>
    shifted(found, inner.shifts),
  );
  return layers === "last" ? within : find(text).concat(within);
}

/** A pattern overflows the engine's stack on a match of several million characters. */
const WINDOW = 1_000_000;
const OVERLAP = 50_000;

/** Searches what a text decodes to, and says where each finding lies in the text as it is written. */
export function findIn(text: string, find: Finder, layers: Layers = "every"): Finding[] {
  if (text.length <= WINDOW) return findInLayers(text, find, layers);
  return Array.from({ length: Math.ceil(text.length / WINDOW) }, (_, at) => at * WINDOW).flatMap(
    (from) =>
      findInLayers(text.slice(from, from + WINDOW + OVERLAP), find, layers).map((found) =>
        shifted(found, [{ at: 0, by: from }]),
      ),
  );
}
