import type { Json } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";
import type { Part, Path } from "./fields";
import { isHarmless, looksOpaque, type Secrecy, secrecyOf, wordsOfName } from "./secret-names";

/** What its surroundings say of a value. Objects and the JSON inside a text have the same places. */
export interface Place extends Path {
  secrecy: Secrecy | null;
  /** It is a map whose every value is a secret, whatever the key. */
  holdsSecrets?: boolean;
  /** The headings of the rows that it lists. */
  columns?: readonly string[];
}

export const placeOf = (part: Part | null): Place => ({
  part,
  parent: null,
  name: "",
  secrecy: null,
});

/** Within `credentials: {…}`, these describe the secret and are none. */
const describes = remembering((name) =>
  /(?:^| )(?:name|type|kind|description|title|format|pattern|ref|user|username|email|host|domain|path|region|version|scopes?|arn|url|uri|at|expires|expiry)$/.test(
    wordsOfName(name),
  ),
);

const isStrong = (secrecy: Secrecy | null) => secrecy === "password" || secrecy === "secret";

function secrecyUnder(parent: Place, name: string): Secrecy | null {
  if (parent.holdsSecrets) return "secret";
  const own = secrecyOf(name);
  if (parent.secrecy !== null && VALUE_KEY.test(name)) return parent.secrecy;
  if (!isStrong(parent.secrecy) || isStrong(own) || isHarmless(own)) return own;
  return describes(name) ? null : "likely";
}

export function under(parent: Place, name: string): Place {
  return { part: parent.part, parent, name, secrecy: secrecyUnder(parent, name) };
}

const VALUE_KEY = /^(?:parameter|string|default|current)?_?val(?:ues?)?$/i;
const LABEL_KEYS = [
  "name",
  "Name",
  "key",
  "Key",
  "keyName",
  "field",
  "header",
  "label",
  "selector",
  "ParameterKey",
];
const COLUMN_KEYS = ["columns", "headers", "header", "fields", "column_names"];

const isInAVault = (id: Json | undefined) => typeof id === "string" && id.includes("/secrets/");

const DEPENDS_ON_OTHERS = new RegExp(
  `${VALUE_KEY.source}|^(?:pass|text|data|stringData|rows|records|[a-z]{1,2})$`,
  "i",
);

/** The place of each member of an object. `get` gives the others, to a depth of two. */
export function membersOf(parent: Place, get: (key: string) => Json | undefined) {
  return (key: string): Place => {
    const place = under(parent, key);
    if (!DEPENDS_ON_OTHERS.test(key)) return place;
    if (VALUE_KEY.test(key)) {
      // Headers, variables and filters often come as {name, value}.
      const label = LABEL_KEYS.map(get).find((each) => typeof each === "string");
      const labelled = label === undefined ? place : under(parent, label);
      // A cookie has a domain, and Azure, AWS and Terraform each mark a secret.
      const isMarked =
        (label !== undefined && get("domain") !== undefined && get("path") !== undefined) ||
        isInAVault(get("id")) ||
        get("Type") === "SecureString" ||
        get("sensitive") === true;
      const secrecy = isMarked ? "secret" : (place.secrecy ?? labelled.secrecy);
      return { ...labelled, secrecy };
    }
    if (key === "pass" && (get("user") ?? get("username"))) place.secrecy = "password";
    // What a browser is told to type, and into what.
    const target = key === "text" && (get("element") ?? get("selector"));
    if (typeof target === "string") place.secrecy = secrecyOf(target);
    if (key === "data" || key === "stringData") place.holdsSecrets = get("kind") === "Secret";
    if (key === "rows" || key === "data" || key === "records")
      place.columns = COLUMN_KEYS.map((each) => headingsIn(get(each))).find(Boolean);
    // The private parts of a JSON Web Key.
    if (/^(?:[dpqk]|d[pq]|qi)$/.test(key) && get("kty") !== undefined) place.secrecy = "secret";
    return place;
  };
}

function headingsIn(value: Json | undefined): string[] | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  const names = value.map((item) =>
    typeof item === "object" && item !== null && "name" in item ? item.name : item,
  );
  return names.every((name) => typeof name === "string") ? names : undefined;
}

/** The place of each item of a list. `get` gives an item by its position. */
export function itemsOf(parent: Place, length: number, get: (at: number) => Json | undefined) {
  const first = get(0);
  const isTable = Array.isArray(first);
  // A sheet's first row holds its headings. Two columns are rather names and their values.
  const headings = isTable && !parent.columns && first.length > 2 ? headingsIn(first) : undefined;
  const textAt = (at: number) => {
    const item = get(at);
    return typeof item === "string" ? item : "";
  };
  const isKeyInLines =
    typeof first === "string" &&
    Array.from({ length }, (_, at) => textAt(at)).some((line) =>
      /PRIVATE KEY.{0,6}-----$/.test(line),
    );

  return (at: number): Place => {
    if (isTable) return headings && at > 0 ? { ...parent, columns: headings } : parent;
    const heading = parent.columns?.[at];
    if (heading !== undefined && length === parent.columns?.length) return under(parent, heading);
    const [before, item] = [at > 0 ? get(at - 1) : null, get(at)];
    if (typeof before !== "string" || typeof item !== "string") return parent;

    // A private key as a list of lines, a command's arguments, or a header and its value.
    const isOfKey =
      isKeyInLines && (/[A-Za-z\d+/]{40}/.test(item) || textAt(at + 1).includes("-----END"));
    const isInKey = isOfKey && !item.includes("-----");
    const isLogin = /^(?:-u|--user)$/.test(before) && /^[^:\d][^:]*:./.test(item);
    if (isInKey || isLogin) return { ...parent, secrecy: "secret" };
    if (/^--?[a-z][\w-]{1,60}$/.test(before) && !item.startsWith("-")) return under(parent, before);
    const isPair = at % 2 === 1 && /^[\w-]{2,60}$/.test(before) && isStrong(secrecyOf(before));
    return isPair && looksOpaque(item.slice(item.indexOf(" ") + 1))
      ? under(parent, before)
      : parent;
  };
}
