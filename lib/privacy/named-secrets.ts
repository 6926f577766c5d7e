import { endOf, type Finding, matchAt } from "./marks";
import { isParameter, type Named, namedAt } from "./names-in-text";
import { findNearby } from "./nearby-secrets";
import {
  isPlaceholder,
  isSecret,
  isWorkingFolder,
  looksOpaque,
  looksRandom,
  namesAPin,
  SECRET_STEMS,
  secrecyOf,
} from "./secret-names";
import { blockAt, quotedAt, upTo, type WrittenValue } from "./written-values";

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
  const { start, end, isQuoted, isHarmless } = written;
  if (isHarmless) return false;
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
