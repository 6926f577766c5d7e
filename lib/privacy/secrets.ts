import { findIn } from "./escapes";
import { findEncoded, findKeys, longWordsIn, mayHoldKey, SHORTEST_KEY } from "./key-formats";
import { findLogins } from "./logins";
import { type Finding, findAll, MASK, matchAt, matchesOf } from "./marks";
import { findNamedSecrets } from "./named-secrets";
import { findPrivateKeys } from "./private-keys";
import { isPlaceholder, isSecret, SECRET_STEMS, type Secrecy, secrecyOf } from "./secret-names";
import { findCells } from "./tables";

/** A manifest's `data` or `stringData`, with the lines below it. */
const DATA_BLOCK = /^( {0,20})(?:data|stringData):[ \r]*\n(?:\1 .*\n?)+/gm;
const DATA_VALUE = /^ +[\w.-]+: +["']?(?<found>[^\s"'|>][^\r\n"']*)/dgm;

/** Kubernetes names the values of a Secret as their owner likes. */
function findInManifest(text: string): Finding[] {
  if (!text.includes("kind: Secret")) return [];
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const blocks = /kind: Secret\b/.test(document) ? matchesOf(document, DATA_BLOCK) : [];
    const from = offset;
    offset += document.length;
    return blocks.flatMap(({ 0: block, index }) =>
      findAll(block, DATA_VALUE, (value) => !isPlaceholder(value)).map(({ start, end }) => ({
        start: from + index + start,
        end: from + index + end,
      })),
    );
  });
}

function findInColumns(text: string): Finding[] {
  return findCells(text, (heading) => {
    const secrecy = secrecyOf(heading);
    return (
      secrecy &&
      ((cell) => (isSecret(secrecy, cell) && !/^(?:null|\?|[$:]\w+)$/i.test(cell) ? MASK : null))
    );
  });
}

/** A cursor is often JSON in base64 with a "token" of its own, so names count only outside JSON. */
function findInDecoded(text: string): Finding[] {
  const isCursorLike = text.startsWith("{") && !/passw|secret|private/i.test(text);
  return [
    ...findKeys(text, longWordsIn(text), "id"),
    ...findPrivateKeys(text),
    ...findLogins(text),
    ...(isCursorLike ? [] : findNamedSecrets(text)),
  ];
}

/** An image in base64 holds any short prefix and any name by chance. */
const SHORTEST_BLOB = 1_500;
const BLOB = new RegExp(`(?<![A-Za-z\\d+/])[A-Za-z\\d+/]{${SHORTEST_BLOB},}`, "g");
const blanked = (text: string) => text.replace(BLOB, (blob) => "X".repeat(blob.length));

function findSecrets(whole: string, secrecy: Secrecy | null): Finding[] {
  const opaque = longWordsIn(whole).filter(mayHoldKey);
  const hasBlob = opaque.some(({ word }) => word.length >= SHORTEST_BLOB);
  const text = hasBlob ? blanked(whole) : whole;
  let findings = findLogins(text);
  if (matchAt(text, SECRET_STEMS, 0)) {
    findings = findings.concat(findNamedSecrets(text), findInManifest(text), findInColumns(text));
  }
  if (opaque.length === 0) return findings;
  return findings.concat(
    findEncoded(whole, opaque, secrecy, findInDecoded),
    findPrivateKeys(whole),
    findKeys(text, hasBlob ? longWordsIn(text) : opaque, secrecy),
  );
}

/** The secrets in plain text, and in what it decodes to. `secrecy` is that of the text's own name. */
export function secretsIn(text: string, secrecy: Secrecy | null): Finding[] {
  const isShortWord = text.length < SHORTEST_KEY && !/[^\w.-]/.test(text);
  return isShortWord ? [] : findIn(text, (layer) => findSecrets(layer, secrecy));
}
