import { endOf, type Finder, type Finding, matchesOf, shifted } from "./marks";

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
  const code = /^(?:\\[ux]|%)(.+)/.exec(written)?.[1];
  if (code) return String.fromCharCode(Number.parseInt(code, 16));
  return NAMED[written] ?? written.slice(1);
}

interface Layer {
  text: string;
  /** Where a finding in this text lies in the text as it was written. */
  locate(finding: Finding): Finding;
}

function decodeOnce({ text, locate }: Layer): Layer | null {
  const escapes = ["\\", "%", "&", "\x1b"].some((first) => text.includes(first))
    ? matchesOf(text, ESCAPE)
    : [];
  if (escapes.length === 0) return null;

  let decoded = "";
  let from = 0;
  /** For each escape, the decoded length up to its end, and how much shorter that is. */
  const shifts = escapes.map((written) => {
    decoded += text.slice(from, written.index) + meaningOf(written[0]);
    from = endOf(written);
    return { at: decoded.length, by: from - decoded.length };
  });

  return {
    text: decoded + text.slice(from),
    locate: (found) =>
      locate({ ...found, start: shifted(found.start, shifts), end: shifted(found.end, shifts) }),
  };
}

/** The text as it is written, and then with each layer of its escapes decoded. */
export function layersOf(text: string): Layer[] {
  const layers: Layer[] = [];
  let layer: Layer | null = { text, locate: (finding) => finding };
  for (; layer && layers.length <= MAX_LAYERS; layer = decodeOnce(layer)) layers.push(layer);
  return layers;
}

/** A pattern overflows the engine's stack on a match of several million characters. */
const WINDOW = 1_000_000;
const OVERLAP = 50_000;

export function findIn(layers: readonly Layer[], find: Finder): Finding[] {
  const findings: Finding[] = [];
  for (const { text, locate } of layers) {
    for (let from = 0; from < text.length; from += WINDOW) {
      for (const found of find(text.slice(from, from + WINDOW + OVERLAP)))
        findings.push(locate({ ...found, start: from + found.start, end: from + found.end }));
    }
  }
  return findings;
}
