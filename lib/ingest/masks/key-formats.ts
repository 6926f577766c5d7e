import { type Finder, type Finding, findAll, matchAt, matchesOf, shifted } from "./marks";
import { isHarmless, looksRandom, type Secrecy, secrecyOf } from "./secret-names";
import { findVendorKeys } from "./vendor-rules";

/** Every key lies within such a word. Looking for these first spares most text the rest. */
const LONG_WORD = /[\w.+/=~:-]{20,}/g;
const HAS_OPAQUE_RUN =
  /[a-z]\d+[a-zA-Z]|[A-Z]\d|\d[A-Z]|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[A-Za-z\d]{20}/;
const HASH_OR_TIME = /^(?:[\da-f-]+|[\dT:.+Z-]+)$/;

/** What secretlint lacks, or knows at one length only, and no shape below tells from an id. */
const OTHER_FORMATS = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    /(?:AKIA|ASIA|ABIA)[A-Z\d]{16}\b/,
    /(?:gh[pousr]_|github_pat_|gl[a-z]{2,5}-(?=\w{16})|xox[a-z][-.]|xapp-|hv[sbr]\.|vl_)(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}(?:\.[\w-]{2,})*/,
    /(?:AIza|ya29\.|GOCSPX-|1\/\/0|pypi-Ag|ATATT|ATBB|sq0[a-z]{3}-|SG\.[\w-]{16,32}\.|dp\.[a-z]{2,5}\.)[\w.=-]{19,}[\w=-]/,
    /(?:do[opr]_v1_|sbp_|npm_|hf_|pul-|rubygems_|sntry[su]_|xkeysib-|PMAK-|NR[A-Z]{2}-|shp[a-z]{2}_)[A-Za-z\d]{24}[\w=+/-]*/,
    /SK[\da-f]{32}\b|[\da-f]{32}-us\d\d?\b|pat[A-Za-z\d]{14}\.[\da-f]{64}|EAA[A-Za-z\d]{60,}/,
    /(?:bot)?\d{8,10}:AA[\w-]{30,}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}|[\w.~-]{3}\dQ~[\w.~-]{30,}/,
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
  /(?<![\w+-])((?:[a-z][a-z\d]{1,11}[-_]){1,4}|(?:[A-Z]{2,8}[-_]){1,3})([A-Za-z\d][\w-]{15,}={0,2})/g;
const PREFIX_OF_A_KEY = /(?:^|[-_])(?:[sr]k|[a-z]{0,6}(?:key|sec|secret|token|api|pat))[-_]/i;
const PREFIX_OF_AN_ID = new RegExp(
  `^(?:${`
    sha\\d+ md5 pk id sess session call toolu srvtoolu mcptoolu tooluse msg req request resp run trace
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
  if (/^[\da-f]{4,8}(?:-[\da-f]{4}){2,3}-[\da-f]{12}$/.test(body)) return /pat|key/.test(prefix);
  return looksRandom(body) || longestRunIn(body) >= (/\d/.test(body) || prefix === "sk-" ? 20 : 30);
}

/** Ids are written so too, but theirs are shorter, or in one case, or stand in a path. */
function isLongRandomKey({ 1: prefix = "", 2: body = "", input, index }: RegExpExecArray): boolean {
  if (PREFIX_OF_AN_ID.test(prefix) || input[index - 1] === "/") return false;
  return body.length >= 30 && longestRunIn(body) >= 16 && looksRandom(body);
}

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{32,}(?:\r?\n[A-Za-z\d+/]{4,})*={0,2}/g;

function decodedText(base64: string): string | null {
  const isText = (length: number) =>
    !/[^\t\n\r -~]/.test(Buffer.from(base64.slice(0, length), "base64").toString("latin1"));
  return isText(32) ? Buffer.from(base64, "base64").toString() : null;
}

function findEncoded(text: string, findDecoded: Finder): Finding[] {
  return findAll(text, BASE64, (base64) => {
    const decoded = decodedText(base64);
    return decoded !== null && findDecoded(decoded).length > 0;
  });
}

const NAME_BEFORE = /(?<=([\w-]{2,40})["']? ?[:=] ?["']?)/y;

/**
 * Keys that their own form gives away. `secrecy` is that of the text's own name. `findDecoded`
 * searches what base64 decodes to.
 */
export function findKeys(text: string, secrecy: Secrecy | null, findDecoded?: Finder): Finding[] {
  const words = matchesOf(text, LONG_WORD).filter(
    ([word]) => HAS_OPAQUE_RUN.test(word) && !HASH_OR_TIME.test(word),
  );
  if (words.length === 0) return [];

  // As one text, since each search has a cost of its own.
  const joined = words.map(([word]) => word).join("\n");
  const inText = createLocator(words);
  const known = [...findVendorKeys(joined), ...findAll(joined, OTHER_FORMATS)].map(inText);
  const likely = [
    ...findAll(joined, WEB_TOKEN),
    ...findAll(joined, PREFIXED, (_, match) => isNamedKey(match)),
  ].map(inText);
  const possible = [
    ...findAll(joined, PREFIXED, (_, match) => isLongRandomKey(match)).map(inText),
    ...(findDecoded ? findEncoded(text, findDecoded) : []),
  ];

  // A page token or an id may have such a shape, so its name has the last word.
  const secrecyAt = ({ start }: Finding) =>
    start === 0 ? secrecy : secrecyOf(matchAt(text, NAME_BEFORE, start)?.[1] ?? "");
  return [
    ...known,
    ...likely.filter((finding) => secrecyAt(finding) !== "page"),
    ...possible.filter((finding) => !isHarmless(secrecyAt(finding))),
  ];
}

/** Gives the place in the text of a finding in its words, which have a line each. */
function createLocator(words: readonly RegExpExecArray[]): (finding: Finding) => Finding {
  let at = 0;
  const shifts = words.map(({ 0: word, index }) => {
    const shift = { at, by: index - at };
    at += word.length + 1;
    return shift;
  });
  return ({ start, end }) => ({ start: shifted(start, shifts), end: shifted(end, shifts) });
}
