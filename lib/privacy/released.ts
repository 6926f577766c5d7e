/**
 * The masks of release 0.1.0. A call without an id got one from its content as these left it, and
 * only they lead back to it when its record comes again. So they must never change, and nothing
 * that they give is stored.
 */
import type { IncomingCall } from "@/lib/readers/entries";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { digitsOf, MASK } from "./marks";
import { passesLuhn } from "./personal";

/** How the names of credentials end. A page token or a count of tokens is not one. */
const SECRET_NAME = [
  "pass(?:word|wd|phrase)",
  "secret",
  "authorization",
  "cookie",
  "credentials?",
  "(?:api|secret|private|access|signing|encryption)[_-]?key",
  "(?:access|refresh|auth|api|bearer|session|security|private|oauth|bot|github|slack|npm)[_-]?token",
].join("|");
const SECRET_KEY = new RegExp(`(?:${SECRET_NAME})$`, "i");

/** A bare "token" may as well be a coin or a word, so its value has to look the part. */
const OPAQUE_VALUE = /^(?=.*\d)[\w.~+/=-]{16,}$/;

const KNOWN_FORMATS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[A-Za-z0-9+/=\s]|\\[nr])*(?:-----END [A-Z ]*-----)?/,
  /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*/,
  /\b(?:sk|rk)[-_](?:live_|test_|ant-|proj-)[\w-]{16,}/,
  /\bsk-[A-Za-z0-9]{20,}/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|lin_api_|xox[abeprs]-|AIza|ya29\.|vl_)(?=[\w-]{0,60}[A-Z0-9])[\w-]{20,}/,
  /\b(?:npm|hf)_[A-Za-z0-9]{30,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
];

/** The prefix of every known format, each up to a character that is rare in other text. */
const KNOWN_PREFIXES = [
  /-BEGI/,
  /\beyJ/,
  /\bA(?:I(?=za)|[KS]I(?=A))/,
  /\b(?:[sr]k|gh.|github|glpat|lin|xox.|ya29|vl|npm|hf)[-_.](?=[\w-]{16})/,
];

const anyOf = (patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");
const KNOWN_FORMAT = new RegExp(`()(?:${anyOf(KNOWN_FORMATS)})`, "g");
/** Much quicker than `KNOWN_FORMAT`, since it looks back only from those rare characters. */
const KNOWN_PREFIX = new RegExp(`[-_.IJ](?<=${anyOf(KNOWN_PREFIXES)})`);

const name = `(?:${SECRET_NAME})`;

// Each keeps its first group, and masks the rest. JSON inside a string stays valid.
const BEARER_TOKEN = /(\bBearer +)(?=[\w.~+/-]{0,60}\d|[\w.~+/-]{20})[\w.~+/=-]{8,}/gi;
const AUTHORIZATION = /(\bAuthorization: *(?:Basic|Token) +)[\w.~+/=-]+/gi;
const PASSWORD_IN_URL = /(:\/\/[^\s/:@"]{0,200}:)[^\s/"\\]{1,200}(?=@)/g;
const SIGNATURE_IN_URL = /([?&](?:token|sig|signature|X-Amz-Signature)=)[\w.~+/%=-]{16,}/gi;
const AFTER_A_NAME = [
  new RegExp(`(${name}"? ?[:=] ?")(?:[^"\\\\\\n]|\\\\.){1,4000}(?=")(?!"\\w)`, "gi"),
  new RegExp(`(${name}(?:\\\\")? ?[:=] ?\\\\")[^"\\\\\\n]{1,4000}(?=\\\\")`, "gi"),
  new RegExp(`(${name}'? ?[:=] ?')[^'"\\n]{1,4000}(?=')`, "gi"),
  new RegExp(`(${name}=)[^\\s"'\\\\&;,)]{4,}`, "gi"),
  // "password: required" is prose, so here the value needs a digit.
  new RegExp(`(${name}: ?)(?=[^\\s"'\\\\,]{0,60}\\d)[^\\s"'\\\\,]{6,}`, "gi"),
];

const ASSIGNS_TO_A_NAME = new RegExp(`[:=](?<=${name}(?:\\\\?"|')? ?.)`, "i");

/** Each pattern costs a pass over the text, so quicker tests rule out those that cannot match. */
function patternsFor(text: string): RegExp[] {
  const assignsToAName = ASSIGNS_TO_A_NAME.test(text);
  const patterns: RegExp[] = [];
  if (KNOWN_PREFIX.test(text)) patterns.push(KNOWN_FORMAT);
  patterns.push(BEARER_TOKEN);
  if (assignsToAName) patterns.push(AUTHORIZATION);
  if (text.includes("@")) patterns.push(PASSWORD_IN_URL);
  if (text.includes("=")) patterns.push(SIGNATURE_IN_URL);
  if (assignsToAName) patterns.push(...AFTER_A_NAME);
  return patterns;
}

function maskText(text: string): string {
  return patternsFor(text).reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
}

function isSecret(key: string, value: Json): boolean {
  if (typeof value === "number") return /password$/i.test(key) && value > 999;
  if (typeof value !== "string" || value === "") return false;
  return SECRET_KEY.test(key) || (key.toLowerCase() === "token" && OPAQUE_VALUE.test(value));
}

/** A header may have a list of values. */
function maskUnder(key: string, value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => maskUnder(key, item));
  return isSecret(key, value) ? MASK : maskJson(value);
}

function maskObject(object: JsonObject): JsonObject {
  // Headers and variables often come as {name, value}.
  const label = object.name ?? object.key;
  const masked = { ...object };
  for (const [key, value] of Object.entries(object)) {
    const meaning = key === "value" && typeof label === "string" ? label : key;
    masked[key] = maskUnder(meaning, value);
  }
  return masked;
}

function maskJson(value: Json): Json {
  if (typeof value === "string") return maskText(value);
  if (Array.isArray(value)) return value.map(maskJson);
  return isJsonObject(value) ? maskObject(value) : value;
}

export function withoutCredentials(call: IncomingCall): IncomingCall {
  return {
    ...call,
    ask: call.ask && maskText(call.ask),
    rationale: call.rationale && maskText(call.rationale),
    queryIntent: call.queryIntent && maskText(call.queryIntent),
    arguments: maskJson(call.arguments),
    filters: maskJson(call.filters),
    response: maskJson(call.response),
    error: maskJson(call.error),
    metadata: call.metadata && maskObject(call.metadata),
  };
}

const PERSONAL: { kind: string; pattern: RegExp; holds?: (text: string) => boolean }[] = [
  {
    kind: "email",
    pattern: /(?<![\w.+-])(?<!\\(?=[nrt]))[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi,
  },
  { kind: "iban", pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g },
  { kind: "card", pattern: /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])/g, holds: passesLuhn },
  { kind: "ssn", pattern: /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g },
  {
    kind: "phone",
    pattern: /(?<![\w+])(?:\+\d(?:[ ().-]{0,2}\d){7,14}|\(?\d{3}\)?[ .-]\d{3}[.-]\d{4})(?![\w-])/g,
  },
  {
    kind: "ip",
    pattern:
      /(?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?!\.?\w)/g,
  },
];

function maskPersonalText(text: string): string {
  return PERSONAL.reduce(
    (masked, { kind, pattern, holds = () => true }) =>
      masked.replace(pattern, (found) => (holds(found) ? `[${kind}-${digitsOf(found)}]` : found)),
    text,
  );
}

function maskPersonal(value: Json): Json {
  if (typeof value === "string") return maskPersonalText(value);
  if (Array.isArray(value)) return value.map(maskPersonal);
  return isJsonObject(value) ? maskPersonalIn(value) : value;
}

function maskPersonalIn(object: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [maskPersonalText(key), maskPersonal(value)]),
  );
}

export function withoutPersonalData(call: IncomingCall): IncomingCall {
  return {
    ...call,
    outcomeId: call.outcomeId && maskPersonalText(call.outcomeId),
    ask: call.ask && maskPersonalText(call.ask),
    rationale: call.rationale && maskPersonalText(call.rationale),
    queryIntent: call.queryIntent && maskPersonalText(call.queryIntent),
    arguments: maskPersonal(call.arguments),
    filters: maskPersonal(call.filters),
    response: maskPersonal(call.response),
    error: maskPersonal(call.error),
    metadata: call.metadata && maskPersonalIn(call.metadata),
  };
}
