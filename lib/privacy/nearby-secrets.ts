import { endOf, type Finding, matchAt } from "./marks";
import type { Named } from "./names-in-text";
import { looksRandom } from "./secret-names";

/** The first word with a digit or a capital inside it, a few words on. */
const NEARBY =
  /(?:[\p{L}\s"'`*:={(/-]{0,60}?[\s"'`:=]|\/)(?=[\w+/!@#$%^&*-]{0,40}(?:\d|[a-z][A-Z]))([\w+/!@#$%^&*-]{8,200}={0,2})(?![\w(]|\.\w)/uy;
const NAMES_ANOTHER =
  /(?:\b|_)(?:ids?|commit|sha|hash|request|trace|version|revision|name|user(?:name)?|page|cursor|next)\b|[a-z]Id\b|\[masked/i;

/** Where no syntax ties the two, what looks made up may still follow a name closely. */
export function findNearby(text: string, { name, secrecy, start }: Named): Finding | null {
  if (secrecy !== "password" && secrecy !== "secret") return null;
  const match = matchAt(text, NEARBY, start + name.length);
  const value = match?.[1];
  if (!match || !value) return null;
  const between = match[0].slice(0, -value.length);
  if (NAMES_ANOTHER.test(between)) return null;
  // A hash may follow any word, so it needs to be announced.
  const isAnnounced = /^\/$|^[\p{L} ]*:[\s"'`*]*$/u.test(between);
  const isRandom = /\d/.test(value) && looksRandom(value) && !/^\w{1,12}_[A-Za-z\d]+$/.test(value);
  const holds = /^[\da-f]{32,}$/.test(value)
    ? isAnnounced
    : isRandom && value.length >= (secrecy === "password" || /cred/i.test(name) ? 8 : 20);
  return holds ? { start: endOf(match) - value.length, end: endOf(match) } : null;
}
