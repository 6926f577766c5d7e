import type { Gave } from "@/lib/model/reading";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";
import { isBlank, isMisprint } from "./blanks";
import { unwrapData } from "./envelope";
import { anyOf, statesFailure } from "./failure-cause";
import { ERROR_WORD } from "./notices";
import { readText } from "./read-text";
import type { Request } from "./request";

/** What a key is for. Any other key holds a fact about the thing that was asked for. */
const ROLES = {
  outcome: /^(ok|(is_?)?success(ful)?|succeeded|authenticated|authori[sz]ed|logged_?in)$/i,
  complaint: new RegExp(
    `^((is|has)_?)?(err|${ERROR_WORD}|fault)s?([_ ]?(message|msg|code|type|details?|description|text|summary))?$|^(needs?|requires?)_?(re)?(auth|login)\\w*$|^(auth\\w*|login|sign_?in|consent)_?(url|link|required)$`,
    "i",
  ),
  status: /^(status(_?code)?|code|http_?(status|code)|stat|outcome|type|kind|object)$/i,
  found: /^(found|exists)$/i,
  count: anyOf(
    /^(total|count|hits|(total|num|n|result|row|match)_?(count|results?|found|rows|hits|items|size|matches))$/,
    /^((rows?_?)?(affected|changed|updated|deleted|modified|matched)(_?(rows|count))?|changes)$/,
  ),
  notice:
    /^(message|msg|details?|reason|note|notice|info(rmation)?|hint|warnings?|status_?(message|text))$/i,
  holder: /^(results?|responses?|data|output|payload|body|contents?|text|value)$|\/|\.[a-z]{2,4}$/i,
  request: anyOf(
    /^(q|query|search\w*|term|keywords?|filters?|params|request\w*|input|sort\w*|order_?by|sql|jql|tool)$/,
    /^(page\w*|per_?page|paging|pagination|limit|offset|size|start\w*|max\w*|total\w*|\w*cursor)$/,
    /^(has_?(more|next\w*)|next\w*|prev\w*|is_?last|incomplete_results|done|truncated|retry\w*)$/,
    /^(took\w*|elapsed\w*|duration\w*|\w*time_?ms|timed_out|timestamp|(trace|correlation)_?id|etag)$/,
    /^(_\w+|@\S+|meta(data)?|\w+_metadata|links|facets|(api_?)?version|suggestions?|did_?you_?mean)$/,
    /^(stack\w*|traceback|documentation_url|extensions|server|service|encoding|mime_?type|column_?types)$/,
  ),
};
type Role = keyof typeof ROLES | "fact";

export const roleOf = remembering(
  (key): Role =>
    (Object.keys(ROLES) as (keyof typeof ROLES)[]).find((role) => ROLES[role].test(key)) ?? "fact",
);

/** What one field says of the whole. `denial` is a complaint that leaves no doubt. */
type Sign = Gave | "denial" | "blank" | "misprint" | "echo" | "failed" | null;

const MAX_DEPTH = 5;
const ITEMS_READ = 20;
const FIELDS_READ = 100;

/** Data is content if it holds a fact. Otherwise its status, counts and notices say what it is. */
export function readData(data: Json, request: Request, depth = 0): Gave {
  if (data === null) return "nothing";
  if (typeof data === "string") return readHeld(data, request, depth);
  if (typeof data !== "object" || depth > MAX_DEPTH) return "data";
  return isJsonObject(data) ? readObject(data, request, depth) : readList(data, request, depth);
}

function readHeld(held: Json, request: Request, depth: number): Gave {
  const { text, data, flagged } = unwrapData(held);
  if (flagged) return "error";
  return data === null ? readText(text, request) : readData(data, request, depth + 1);
}

/** A batch failed only if each item did. A lone sentence in a list may be a notice all the same. */
function readList(items: Json[], given: Request, depth: number): Gave {
  // An item that has the name which was sent was found, and is no echo.
  const request = { ...given, sent: [] };
  const found = new Set<Gave>();
  for (const item of items.slice(0, ITEMS_READ)) {
    const isName =
      typeof item === "string" && items.length > 1 && !isBlank(item) && !isMisprint(item);
    const gave = isName ? "data" : readData(item, request, depth + 1);
    if (gave === "data" || (gave === "unclear" && typeof item === "string")) return "data";
    found.add(gave);
  }
  if (found.size > 1) return "unclear";
  return [...found][0] ?? "nothing";
}

const isEmptyList = (value: Json | undefined) => Array.isArray(value) && value.length === 0;
const isSentence = (value: Json) =>
  typeof value === "string" && /(\S+ ){3}|[^\0-\u2e7f]{5}/.test(value.slice(0, 200));

const ERROR_CODE = new RegExp(`(^|_)err(or)?(_|$)|(${ERROR_WORD})$`, "i");

function signOfStatus(value: Json): Sign {
  const word = String(value);
  if (/^[45]\d\d$/.test(word)) return "error";
  if (/^(not.?found|(no|zero).?(results?|match(es)?|data))$/i.test(word)) return "nothing";
  if (/^fail(ed|ure)?$/i.test(word)) return "failed";
  if (/^(ok|success|list|0|2\d\d)$/i.test(word)) return null;
  if (ERROR_CODE.test(word) || statesFailure(word)) return "error";
  // Any other number is a code that only its server knows.
  return /^-?\d+$/.test(word) ? "unclear" : "data";
}

function signOfFact(value: Json, request: Request, depth: number): Sign {
  if (typeof value === "object" && value !== null) {
    if (readData(value, request, depth + 1) !== "nothing") return "data";
    return isJsonObject(value) && Object.values(value).includes(null) ? "blank" : "nothing";
  }
  if (isMisprint(value)) return "misprint";
  if (value === null || value === "") return "blank";
  return request.sent.includes(String(value)) ? "echo" : "data";
}

/** `pages`, `requests` or `search` may be the very list that was asked for. */
function holdsRecords(key: string, value: Json): boolean {
  if (/^(suggest|did_?you|facets|filter|sort|stack|column|_)/i.test(key)) return false;
  if (Array.isArray(value)) return true;
  const lists = isJsonObject(value)
    ? Object.values(value).filter((item) => Array.isArray(item))
    : [];
  return lists.some((list) => list.some(isJsonObject) || (key === "search" && list.length === 0));
}

function signOf(key: string, role: Role, value: Json, request: Request, depth: number): Sign {
  const isScalar = typeof value !== "object" || value === null;
  switch (role) {
    case "outcome":
      return value === false || value === "false" ? "denial" : null;
    case "complaint": {
      const isTally = typeof value === "number" && /s$|^failed$/i.test(key);
      if (isTally) return "data";
      const isAllClear = isScalar && /^(ok|success|0|false)$/i.test(String(value));
      return isAllClear || isBlank(value) ? null : "error";
    }
    case "found":
      return value === false ? "nothing" : "data";
    case "status":
      if (isScalar && !isBlank(value) && !isMisprint(value)) return signOfStatus(value);
      break;
    case "count": {
      const count = isJsonObject(value) ? value.value : value;
      if (typeof count === "number") return count === 0 ? "nothing" : "data";
      break;
    }
    case "notice":
      if (isBlank(value)) return null;
      if (typeof value === "string") return readText(value, request);
      break;
    case "holder":
      return readHeld(value, request, depth);
    case "request":
      if (!holdsRecords(key, value)) return null;
  }
  return signOfFact(value, request, depth);
}

interface SignedField {
  key: string;
  value: Json;
  role: Role;
  sign: Sign;
}

const IDENTITY = /(^|_|[a-z])(id|key|number|sha)$|^(name|title|subject)$/i;
const LINK = /^(https?:|urn:|about:|\/)/;
const RESULTS = /^(results?|items|hits|matches|records|entries|documents|data|value)$/i;

const withSign = (fields: SignedField[], wanted: Sign) =>
  fields.filter(({ sign }) => sign === wanted);
const factsAmong = (fields: SignedField[]) =>
  fields.filter(({ sign, role }) => sign === "data" && role !== "notice");
const isNamed = (fields: SignedField[]) =>
  fields.some(({ key, sign }) => (sign === "data" || sign === "echo") && IDENTITY.test(key));

/** An object that tells of a failure is either the call's own error, or the record of something that failed. */
function errorOrRecord(fields: SignedField[], request: Request): Gave {
  const has = (sign: Sign) => withSign(fields, sign).length > 0;
  const hasRole = (wanted: Role) => fields.some(({ role }) => role === wanted);
  const facts = factsAmong(fields);
  const hasName = isNamed(fields);
  const holdsRows = facts.some(({ value }) => Array.isArray(value) && value.some(isJsonObject));
  if (has("denial")) return holdsRows || (hasName && facts.length > 2) ? "unclear" : "error";
  if (holdsRows || (hasName && has("failed"))) return "data";

  const errors = withSign(fields, "error");
  const complains = errors.some(({ role }) => role === "complaint");
  const saysSoItself = complains || errors.some(({ role }) => role === "status");
  // A notice may come with a link, or with a code beside the empty results.
  const ownFacts = facts.filter(
    ({ role, value }) =>
      !(typeof value === "string" && LINK.test(value)) && !(role === "status" && has("nothing")),
  );
  // A record of something that failed has a status too. Without one, the facts may be diagnostics.
  if (ownFacts.length > (saysSoItself ? 2 : 0))
    return complains && !hasRole("status") ? "unclear" : "data";

  const isStatusWord = errors.every(({ role, value }) => role === "status" && !Number(value));
  if (hasName && isStatusWord && !hasRole("notice")) return "unclear";
  return request.relays() === "logs" && (hasName || facts.length > 0) ? "unclear" : "error";
}

/** What stands beside an empty list of results only describes the search. */
function isEmptyPage(fields: SignedField[], { tool }: Request): boolean {
  if (!fields.some(({ value }) => isEmptyList(value))) return false;
  const isTrimming = ({ value }: SignedField) => typeof value !== "object" && !isSentence(value);
  if (isNamed(fields) || !factsAmong(fields).every(isTrimming)) return false;
  const countsNone = withSign(fields, "nothing").some(({ role }) => role === "count");
  return fields.some(
    ({ key, value }) =>
      isEmptyList(value) &&
      (countsNone || RESULTS.test(key) || tool.toLowerCase().includes(key.toLowerCase())),
  );
}

function readObject(object: JsonObject, request: Request, depth: number): Gave {
  const fields = Object.keys(object)
    .slice(0, FIELDS_READ)
    .map((key) => {
      const value = object[key] ?? null;
      const role = roleOf(key);
      return { key, value, role, sign: signOf(key, role, value, request, depth) };
    });
  const signs = fields.map(({ sign }) => sign);
  const has = (...wanted: Sign[]) => wanted.some((sign) => signs.includes(sign));
  const facts = factsAmong(fields);

  if (has("denial", "error", "failed")) return errorOrRecord(fields, request);
  if (has("cancelled") && facts.length === 0) return "cancelled";

  // A table's header, or the address of a list, is there whether or not it has rows.
  const hasNoRows =
    (isEmptyList(object.rows) && !("name" in object)) ||
    (object.object === "list" && isEmptyList(object.data ?? object.results));
  const isDenied = withSign(fields, "nothing").some(
    ({ role }) => role === "found" || role === "status",
  );
  if (hasNoRows || isDenied) return "nothing";

  const [only] = facts;
  if (
    only &&
    facts.length === 1 &&
    !has("echo", "nothing", "blank") &&
    only.role === "fact" &&
    isSentence(only.value)
  ) {
    return "unclear";
  }
  // A status that nobody knows may be why the list beside it is empty.
  if (facts.length === 1 && only?.role === "status" && has("nothing") && !has("echo"))
    return "unclear";
  if (facts.length > 0) return isEmptyPage(fields, request) ? "nothing" : "data";
  if (has("misprint")) return has("unclear") ? "unclear" : "nothing";
  // An echo stands beside an empty list. Beside a blank field, it is the name of a record.
  if (has("echo") && has("blank")) return "data";
  if (has("nothing", "blank") || fields.length === 0) return "nothing";
  if (has("data")) return "data";
  const isAcknowledged = fields.some(({ role }) => role === "outcome" || role === "status");
  return has("unclear") || !(isAcknowledged || has("echo")) ? "unclear" : "data";
}
