import { endOf, type Finding, matchAt } from "./marks";
import {
  isHarmless,
  isPlaceholder,
  isSecret,
  isWorkingFolder,
  looksOpaque,
  looksRandom,
  namesAPin,
  SECRET_STEMS,
  type Secrecy,
  secrecyOf,
} from "./secret-names";
import { blockAt, quotedAt, upTo, type WrittenValue } from "./written-values";

const NAME_BEFORE = /(?<=([\w.-]{0,80}))/y;
const NAME_AFTER = /[\wñ-]{0,40}(?:\.[\w-]{1,20}){0,2}/y;
const WORD_BEFORE = /(?<=([A-Za-z]{2,20}) )/y;

/** How a value is tied to the name before it. The first match counts. */
const TIES = {
  /** `name="password" value=`, and `name: PASSWORD` over `value:`. */
  pair: /["']?[,;]?\s{1,40}(?:(?:type|id|class)="[^"]{0,60}" ){0,3}["']?(?:value|content)["']? ?[:=] ?/iy,
  /** `<name>Password</name><value>`. */
  sibling: /<\/(?:name|key)>\s{0,80}<value>(?=[^<]{1,4000}<\/)/iy,
  element:
    /(?: [\w:]{1,30}="[^"]{0,60}"){0,3}>\s{0,40}(?:<!\[CDATA\[)?(?=[^<]{1,4000}<\/)|<\/key>\s{0,40}<string>/y,
  equals: /=(?![=>\s])/y,
  assigned:
    /["'`\]*]{0,3}(?:: ?(?:str|string|String|&str))?[ \t]{0,40}(?::=|=>|\?=|=(?!=)|[:：](?![:/])(?:\*\*(?= ))?)[ \t]{0,40}/y,
  /** A record that a SQL client shows as a line for each column. */
  row: /(?<=^\w{1,60}) {1,40}\| (?=[^\n|]{1,200}$)/my,
  /** An argument, a cell, prose, or a directive such as `requirepass`. */
  beside:
    /["'`]?(?:, ?(?=b?["'])|\((?=["'])|[*`]{0,2} {0,40}\| {0,40}|(?: (?:for|of|to) [\w@.' -]{1,40}?)?(?: (?:is|was|to|as|ist|es|est))(?: now| set to)?:? |(?: for [\w@.' -]{1,40}): |[是为]|[ \t]{1,40})/y,
};
type Tie = keyof typeof TIES;
const TIE_ORDER = Object.keys(TIES) as Tie[];

interface Named {
  name: string;
  secrecy: Secrecy;
  /** Of the name. */
  start: number;
  tie: Tie;
  /** Where the value, or its opening quote, stands. */
  at: number;
}

const isParameter = (text: string, start: number) => "?&#".includes(text[start - 1] ?? " ");

/** These say little elsewhere, but in an address they sign it or sign someone in. */
const SIGNS_AN_ADDRESS = /(?:^|[-_])(?:sig|signature|code|sid|session|hmac|appid)$/i;

/** The name around a stem and what ties a value to it, or else where to search on. */
function namedAt(text: string, stem: RegExpExecArray): Named | number {
  const before = matchAt(text, NAME_BEFORE, stem.index)?.[1] ?? "";
  const start = stem.index - before.length;
  const end = endOf(stem) + (matchAt(text, NAME_AFTER, endOf(stem))?.[0].length ?? 0);
  const name = text.slice(start, end);

  const isShort = /^(?:keys?|tokens?|phrase|codes?)$/i.test(name);
  const qualifier = isShort ? (matchAt(text, WORD_BEFORE, start)?.[1] ?? "") : "";
  const signs = isParameter(text, start) && SIGNS_AN_ADDRESS.test(name) ? "possible" : null;
  const secrecy =
    signs ??
    secrecyOf(qualifier ? `${qualifier} ${name}` : name) ??
    (namesAPin(name) ? "possible" : null);
  if (secrecy === null || isHarmless(secrecy)) return end;

  for (const tie of TIE_ORDER) {
    const tied = matchAt(text, TIES[tie], end);
    if (tied) return { name, secrecy, start, tie, at: endOf(tied) };
  }
  return { name, secrecy, start, tie: "beside", at: end };
}

/** A password may hold any of these characters, so each ends a value only where more syntax follows. */
const WORD_END =
  /\s|\\[nrt"']|["'`](?!\w)|<\/|<br|[&;,|](?=[\w .-]{1,40}=)|,(?:["'][\w-]{1,40}["']|\{)|&(?:quot|#3[49]);|\\u002[27]|[，。；]/g;
const PARAMETER_END = /[\s&#"'`<>\\)]|(?<!\[masked)\]/g;
const LINE_END = /[\r\n]|\\[nr"']|["'`](?=[\s,;)\]}]|$)| # /g;
const HEADER_END = /[\r\n]|\\[nr]|(?<![=\\])["'`](?=[\s)\]}]|$|, ?["'])/g;
const SETTING_END = /[;\r\n"]|\\[nr]/g;
const ELEMENT_END = /<\/|\]\]>|[\r\n]/g;

const SCHEME = /(?:[A-Za-z][\w-]{1,24}|\[masked\]) +(?=[^\s=])/y;

/** What follows a name in code, in a schema or in a message. */
const NO_VALUE = new RegExp(
  `^(?:${`
    true false null none nil undefined yes no on off ok n/a empty unset set required optional missing
    invalid incorrect wrong expired changed updated reset denied failed enabled disabled hidden include
    omit same-origin string str text varchar int integer number boolean bool bytes any object secretstr
    await new function async lambda the a an your you this that it is not must should cannot can may
    please enter use if for to in of see no such too at password secret token bearer basic`
    .trim()
    .split(/\s+/)
    .join("|")})[!?:]?$`,
  "i",
);
const CODE =
  /^(?:[a-z_][\w.]{0,60}(?:\((?:$|["'a-z_)])|\[$|<[A-Za-z])|(?:self|this|process|os|config|settings|args|options|props|req|env|var)\.[a-z_.]+$|\$\(|[[{(|>]+$|\[[a-z]+=|\/[[^(\\])/i;

const startsLine = (text: string, at: number) =>
  /(?:^|\n)[\s\d>+*#-]*(?:export )?$/.test(text.slice(Math.max(0, at - 40), at));

/** `Authorization` keeps its scheme, which is no secret and tells what went wrong. */
function headerValue(text: string, { at, name }: Named): WrittenValue {
  const scheme = /authorization$/i.test(name) ? matchAt(text, SCHEME, at) : null;
  const start = scheme ? endOf(scheme) : at;
  const word = upTo(text, start, WORD_END);
  const first = text.slice(word.start, word.end);
  if (/^[\w.$%-]+=(?!=)/.test(text.slice(start, word.end + 2)) && !/=$/.test(first.slice(20)))
    return upTo(text, start, HEADER_END);
  const isKnownScheme = /^(?:basic|bearer|token) /i.test(scheme?.[0] ?? "");
  const isCredential = looksOpaque(first, 6) || (isKnownScheme && !NO_VALUE.test(first));
  return { ...word, isHarmless: !isCredential };
}

function unquotedValue(text: string, named: Named): WrittenValue {
  const { name, secrecy, start, tie, at } = named;
  if (tie === "element" || tie === "sibling") return upTo(text, at, ELEMENT_END);
  if (tie === "equals" && isParameter(text, start)) return upTo(text, at, PARAMETER_END);
  if (tie !== "beside" && /(?:authorization|cookie)$/i.test(name)) return headerValue(text, named);
  if (tie === "equals" && /; ?$/.test(text.slice(Math.max(0, start - 2), start))) {
    // In a connection string a value may hold spaces, and in braces a semicolon too.
    const braced = matchAt(text, /\{[^\n]{1,200}?\}(?=;|$)/my, at);
    if (braced) return { start: at, end: endOf(braced), isQuoted: true };
    if (matchAt(text, /[^;\n]{1,100};/y, at)) return upTo(text, at, SETTING_END);
  }

  const word = upTo(text, at, WORD_END);
  const isOwnLine = tie !== "beside" && secrecy === "password" && startsLine(text, start);
  const goesOn = matchAt(text, / [\p{L}\d]+(?![\w.-]*[=:])/uy, word.end) !== null;
  const first = text.slice(word.start, word.end);
  if (!isOwnLine || !goesOn || NO_VALUE.test(first)) return word;
  // `DB_PASS=x1y2z3 npm run migrate` sets a variable for a command, which is no part of it.
  const isCommand = looksOpaque(first, 6) || matchAt(text, /[^\n]{1,80} --?[a-z]/iy, word.end);
  return tie === "equals" && isCommand ? word : upTo(text, at, LINE_END);
}

function isSecretValue(text: string, named: Named, written: WrittenValue) {
  const { start, end, isQuoted } = written;
  if (written.isHarmless) return false;
  const { name, secrecy, tie } = named;
  const value = text.slice(start, end);
  // Closing braces are no part of an unquoted value, but they are of a placeholder.
  if (["", "}", "}}"].some((braces) => isPlaceholder(value + braces))) return false;
  if (namesAPin(name) && /^\d{3,8}$/.test(value)) return tie !== "beside" || value.length > 3;
  const isCode = CODE.test(value) && !(/\d/.test(value) && looksRandom(value));
  if (!isQuoted && (isCode || NO_VALUE.test(value))) return false;
  if (isWorkingFolder(name, value)) return false;
  if (tie === "equals" && isParameter(text, named.start) && secrecy === "possible")
    return looksOpaque(value, 16) && /[a-z\d]{12}|^[\da-f-]{36}$/i.test(value);

  const isFlag = name.startsWith("-") && !value.startsWith("-");
  if (tie === "beside" && !isFlag) {
    const isSaid =
      isQuoted && secrecy === "password" && !/["'`,]/.test(text[named.start + name.length] ?? "");
    const isOpaque = secrecy === "password" ? looksOpaque(value, 6) : looksMadeUp(value);
    return isSaid || (isOpaque && isSecret(secrecy, value));
  }
  if (!isSecret(secrecy, value)) return false;
  if (!isQuoted && tie === "assigned" && /^[A-Z]+(?:_[A-Z]+)+(?:\.\w+)?$/.test(value)) return false;
  if (isQuoted || tie !== "assigned" || looksOpaque(value, 6) || /^\d{4,}$/.test(value))
    return true;
  // A plain word after a colon is prose, unless the line ends with it.
  const isLast = matchAt(text, /[ \t\r]*(?:$|[,;}"']|\\n|#)/my, end) !== null;
  const isVariable = /[a-z][_.A-Z]/.test(value) && secrecyOf(value) !== null;
  return isLast && value.length > 3 && !isVariable;
}

/** Beside a name in prose stand versions, files and ids too, so this asks for more. */
const looksMadeUp = (value: string) =>
  looksOpaque(value, 12) && (looksRandom(value) || /[a-z\d]{16}|^[\da-f-]{36}$/i.test(value));

function valueAfter(text: string, named: Named): WrittenValue | null {
  const isInList = named.tie === "assigned" && /^\[["']/.test(text.slice(named.at, named.at + 2));
  const quoted = quotedAt(text, named.at + Number(isInList));
  // In `print("Password: ", x)`, that quote closes a text.
  const closes =
    /^[\s,)+]/.test(text[quoted?.start ?? 0] ?? "") &&
    !/["'`]/.test(text[named.start + named.name.length] ?? "");
  if (quoted) return closes && text[quoted.start] !== "\n" ? null : quoted;
  const block = named.tie === "assigned" ? blockAt(text, named.at) : null;
  // Names below a name are read one by one.
  const isMapping = block && matchAt(text, /(?:- )?["']?[\w.-]+["']?:(?:\s|$)/y, block.start);
  if (block) return isMapping ? null : { ...block, isQuoted: /[|>]/.test(text[named.at] ?? "") };
  return unquotedValue(text, named);
}

/** The first word with a digit or a capital inside it, a few words on. */
const NEARBY =
  /(?:[\p{L}\s"'`*:={(/-]{0,60}?[\s"'`:=]|\/)(?=[\w+/!@#$%^&*-]{0,40}(?:\d|[a-z][A-Z]))([\w+/!@#$%^&*-]{8,200}={0,2})(?![\w(]|\.\w)/uy;
const NAMES_ANOTHER =
  /(?:\b|_)(?:ids?|commit|sha|hash|request|trace|version|revision|name|user(?:name)?|page|cursor|next)\b|[a-z]Id\b|\[masked/i;

/** Where no syntax ties the two, what looks made up may still follow a name closely. */
function findNearby(text: string, { name, secrecy, start }: Named): Finding | null {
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

/** Values that a name before them gives away, in whatever syntax ties the two. */
export function findNamedSecrets(text: string): Finding[] {
  const findings: Finding[] = [];
  /** Names inside a value that proved harmless are read too, but only so often. */
  let allowance = 4 * text.length + 1_000;
  let from = 0;
  for (;;) {
    const stem = matchAt(text, SECRET_STEMS, from);
    if (!stem) return findings;
    const named = namedAt(text, stem);
    if (typeof named === "number") {
      from = named;
      continue;
    }
    const value = named.at > named.start + named.name.length ? valueAfter(text, named) : null;
    const length = value ? value.end - value.start : 0;
    allowance -= length;
    const isFound = value && length > 0 && (allowance < 0 || isSecretValue(text, named, value));
    const found = isFound ? value : findNearby(text, named);
    if (found) findings.push({ start: found.start, end: found.end });
    from = found?.end ?? named.at;
  }
}
