import { findKeys } from "./key-formats";
import { findLogins } from "./logins";
import { type Finding, findAll, MASK, matchesOf } from "./marks";
import { findNamedSecrets } from "./named-secrets";
import { findPrivateKeys } from "./private-keys";
import { isPlaceholder, isSecret, type Secrecy, secrecyOf } from "./secret-names";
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
  if (!text.includes("\n") || !/pass|pwd|secret|token|key/i.test(text)) return [];
  return findCells(text, (heading) => {
    const secrecy = secrecyOf(heading);
    return secrecy && ((cell) => (isSecret(secrecy, cell) && !/^null$/i.test(cell) ? MASK : null));
  });
}

/** A cursor is often JSON in base64 with a "token" of its own, so names count only outside JSON. */
function findInDecoded(text: string): Finding[] {
  const isCursorLike = text.startsWith("{") && !/passw|secret|private/i.test(text);
  return [
    ...findKeys(text, "id"),
    ...findPrivateKeys(text),
    ...findLogins(text),
    ...(isCursorLike ? [] : findNamedSecrets(text)),
  ];
}

/** The secrets in plain text. `secrecy` is that of the text's own name. */
export function findSecrets(text: string, secrecy: Secrecy | null): Finding[] {
  return [
    ...findKeys(text, secrecy, findInDecoded),
    ...findNamedSecrets(text),
    ...findLogins(text),
    ...findPrivateKeys(text),
    ...findInManifest(text),
    ...findInColumns(text),
  ];
}
