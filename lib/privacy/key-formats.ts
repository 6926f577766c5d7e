import { endOf, type Finder, type Finding, findAll, matchAt, shifted } from "./marks";
import { isHarmless, looksRandom, type Secrecy, secrecyOf } from "./secret-names";
import { findVendorKeys } from "./vendor-rules";

/** A stretch of the characters that keys are written in. */
interface Word {
  word: string;
  index: number;
}

export const SHORTEST_KEY = 20;
const IS_OF_A_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.+/=~:-]/.test(String.fromCharCode(code))),
);

/**
 * Every key lies within a long word. This goes through other text in strides, which a pattern does
 * not, and so spares most text every search for a key.
 */
export function longWordsIn(text: string): Word[] {
  const isOfAWord = (at: number) => {
    const code = text.charCodeAt(at);
    return code < 128 && IS_OF_A_WORD[code] === 1;
  };
  const words: Word[] = [];
  for (let from = 0; from + SHORTEST_KEY <= text.length; ) {
    let at = from + SHORTEST_KEY - 1;
    while (at >= from && isOfAWord(at)) at--;
    if (at < from) {
      at = from + SHORTEST_KEY;
      while (at < text.length && isOfAWord(at)) at++;
      words.push({ word: text.slice(from, at), index: from });
    }
    from = at + 1;
  }
  return words;
}

/** Most long words are addresses, names and hashes, which have no such run or nothing else. */
const OPAQUE_RUN =
  /[a-z]\d+[a-zA-Z]|[A-Z]\d|\d[A-Z]|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[^A-Za-z\d][A-Za-z\d]{20}|^[A-Za-z\d]{20}/;
const HASH_OR_TIME = /^(?:[\da-f-]+|[\dT:.+Z-]+)$/;

export const mayHoldKey = ({ word }: Word) => !HASH_OR_TIME.test(word) && OPAQUE_RUN.test(word);

/** What secretlint lacks, or knows at one length only, and no shape below tells from an id. */
const OTHER_FORMATS = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    /(?:AKIA|ASIA|ABIA)[A-Z\d]{16}\b/,
    /(?:gh[pousr]_|github_pat_|gl[a-z]{2,5}-(?=\w{16})|xox[a-z][-.]|xapp-|hv[sbr]\.|vl_)(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}(?:\.[\w-]{2,})*/,
    /(?:AIza|ya29\.|GOCSPX-|(?<![+/])1\/\/0|pypi-Ag|ATATT|ATBB|sq0[a-z]{3}-|SG\.[\w-]{16,32}\.|dp\.[a-z]{2,5}\.)[\w.=-]{19,}[\w=-]/,
    /(?:do[opr]_v1_|sbp_|npm_|hf_|pul-|rubygems_|sntry[su]_|xkeysib-|PMAK-|lsv2_[a-z]{2}_|NR[A-Z]{2}-|shp[a-z]{2}_)[A-Za-z\d]{24}[\w=+/-]*/,
    /SK[\da-f]{32}\b|[\da-f]{32}-us\d\d?\b|pat[A-Za-z\d]{14}\.[\da-f]{64}|(?<![+/])EAA[A-Za-z\d]{90,}(?![\w+/=])/,
    /(?:bot)?\d{8,10}:AA[\w-]{30,}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}|[\w.~-]{3}\dQ~[\w.~-]{30,}/,
    /(?:ABSK|AKCp)[A-Za-z\d+/]{60,}={0,2}|LTAI[A-Za-z\d]{16,20}\b/,
    /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,}|AGE-SECRET-KEY-1[A-Z\d]{40,}/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "g",
);

/** Signed, or encrypted. */
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8,}\.(?:eyJ[\w-]{8,}\.[\w-]*|[\w-]*(?:\.[\w-]{8,}){3})/g;

/** Most vendors write a key as a short prefix and a random body. */
const PREFIXED =
  /(?<![\w+-])((?:[a-z][a-z\d]{1,11}[-_]){1,4}|(?:[A-Z]{2,8}[-_]){1,3}|[a-z]{2}\.(?=[\w-]{50}))([\w-]{16,}(?:[+/][\w+/-]{30,}|\.[\w-]{16,})?={0,2})/g;
const PREFIX_OF_A_KEY = /(?:^|[-_])(?:[sr]k|[a-z]{0,6}(?:key|sec|secret|token|api|pat))[-_]/i;
const PREFIX_OF_AN_ID = new RegExp(
  `^(?:${`
    sha\\d+ md5 git rev ref tag blob tree hash tmp img src mcp pk id sess session call toolu srvtoolu mcptoolu tooluse msg req request resp run trace
    span conv thread chatcmpl gen file doc user org acct cus evt event order txn job task cs pi cursor`
    .trim()
    .split(/\s+/)
    .join("|")})[-_]`,
);

const longestRunIn = (body: string) =>
  Math.max(
    ...body
      .slice(0, 400)
      .split(/[-_]/)
      .map(({ length }) => length),
  );

/** Its prefix says that it is one: `sk_`, `whsec_`, `nvapi-`. */
function isNamedKey([, prefix = "", body = ""]: RegExpExecArray): boolean {
  if (/^[sr]k[-_](?:live|test|ant|proj)[-_]/.test(prefix)) return true;
  if (!PREFIX_OF_A_KEY.test(prefix)) return false;
  if (/^[\da-f]{4,8}(?:-[\da-f]{4}){2,3}-[\da-f]{12}$/.test(body))
    return /pat|key|^sk/.test(prefix);
  return looksRandom(body) || longestRunIn(body) >= (/\d/.test(body) || prefix === "sk-" ? 20 : 30);
}

/** Ids are written so too, but theirs are shorter, or stand in a path or a file's name. */
function isLongKey(match: RegExpExecArray): boolean {
  const { 1: prefix = "", 2: body = "", input, index } = match;
  const isOfAFile =
    input[index - 1] === "/" || /^\.\w/.test(input.slice(endOf(match), endOf(match) + 2));
  if (isOfAFile || PREFIX_OF_AN_ID.test(prefix)) return false;
  if (/^[a-z]{3,4}_$/.test(prefix) && /^[\da-f]{40,}$/.test(body)) return true;
  return body.length >= 30 && longestRunIn(body) >= 16 && looksRandom(body);
}

const NAME_BEFORE = /(?<=([\w-]{2,40})["']? ?[:=] ?["']?)/y;

/** A page token or an id may have the shape of a key, so its name has the last word. */
function secrecyAt(text: string, { start }: Finding, ofText: Secrecy | null): Secrecy | null {
  return start === 0 ? ofText : secrecyOf(matchAt(text, NAME_BEFORE, start)?.[1] ?? "");
}

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{32,}(?:\r?\n[A-Za-z\d+/]{4,})*={0,2}/g;

/** Base64 of a text in which `find` finds something, as a file's content or a kubeconfig's key is. */
export function findEncoded(
  text: string,
  words: readonly Word[],
  secrecy: Secrecy | null,
  find: Finder,
): Finding[] {
  if (!words.some(({ word }) => /(?:^|[^A-Za-z\d+/])[A-Za-z\d+/]{32}/.test(word))) return [];
  const holdsSecret = (base64: string) =>
    !/[^\t\n\r -~]/.test(Buffer.from(base64.slice(0, 32), "base64").toString("latin1")) &&
    find(Buffer.from(base64, "base64").toString()).length > 0;
  return findAll(text, BASE64, holdsSecret).filter(
    (finding) => !isHarmless(secrecyAt(text, finding, secrecy)),
  );
}

/** Keys that their own form gives away, among the `words` of a text. `secrecy` is that of the text's own name. */
export function findKeys(text: string, words: readonly Word[], secrecy: Secrecy | null): Finding[] {
  // As one text, since each search has a cost of its own.
  const joined = words.map(({ word }) => word).join("\n");
  const inText = createLocator(words);
  const known = [...findVendorKeys(joined), ...findAll(joined, OTHER_FORMATS)].map(inText);
  const likely = [
    ...findAll(joined, WEB_TOKEN),
    ...findAll(joined, PREFIXED, (_, match) => isNamedKey(match)),
  ].map(inText);
  const possible = findAll(joined, PREFIXED, (_, match) => isLongKey(match)).map(inText);
  return [
    ...known,
    ...likely.filter((finding) => secrecyAt(text, finding, secrecy) !== "page"),
    ...possible.filter((finding) => !isHarmless(secrecyAt(text, finding, secrecy))),
  ];
}

/** Gives the place in the text of a finding in its words, which have a line each. */
function createLocator(words: readonly Word[]): (finding: Finding) => Finding {
  let at = 0;
  const shifts = words.map(({ word, index }) => {
    const shift = { at, by: index - at };
    at += word.length + 1;
    return shift;
  });
  return (finding) => shifted(finding, shifts);
}
