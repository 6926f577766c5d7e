import { countrySpecs, isValidIBAN } from "ibantools";
import { type CountryCode, isValidPhoneNumber } from "libphonenumber-js/max";
import { sum } from "@/lib/util/collections";
import { remembering } from "@/lib/util/text";
import { digitsOf, endOf, type Finding, findAll, matchesOf, type StandIns } from "./marks";
import { wordsOfName } from "./secret-names";

const digitsIn = (text: string) => text.replace(/\D/g, "");

export function passesLuhn(text: string): boolean {
  const digits = [...digitsIn(text)].reverse().map(Number);
  const doubled = digits.map((digit, place) =>
    place % 2 === 1 ? digit * 2 - (digit > 4 ? 9 : 0) : digit,
  );
  return sum(doubled) % 10 === 0;
}

/** Of the scripts that put spaces between words. In the others, an address would have no edge. */
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}\p{M}`;
const LOCAL = String.raw`[${LETTER}\d_.+%-]`;
const EMAIL = new RegExp(
  String.raw`(?:(?<!${LOCAL})(?:${LOCAL}{0,40}[${LETTER}]['’])?${LOCAL}{1,64}|(?<!\p{sc=Han})\p{sc=Han}{1,20})@(?:[\p{L}\p{M}\d-]{1,63}\.){1,8}(?:xn--[a-z\d]{2,20}|[${LETTER}]{2,24}|\p{L}{2,6})`,
  "gu",
);

/** A git remote, or a picture for a dense screen. */
const NO_EMAIL = /^git@|@\dx\.(?:png|jpe?g|webp|gif|svg|avif)$/;

const IBAN = /\b([a-z]{2})\d\d(?=((?:[ -]?[a-z\d]){11,30}))/gi;

/** Each country has its own length, which tells where one ends and the next word begins. */
function findIbans(text: string): Finding[] {
  return matchesOf(text, IBAN).flatMap(({ 0: head, 1: country = "", 2: rest = "", index }) => {
    const length = countrySpecs[country.toUpperCase()]?.chars ?? 0;
    const written = (head + rest).match(/[a-z\d][ -]?/gi)?.slice(0, length) ?? [];
    const found = written.join("").replace(/[ -]$/, "");
    const end = index + found.length;
    if (length === 0 || written.length < length || /\w/.test(text[end] ?? "")) return [];
    // In capitals it is one even if mistyped. In lower case it may be a hash.
    const holds = !/[a-z]/.test(found) || isValidIBAN(found.replace(/[ -]/g, "").toUpperCase());
    return holds ? { start: index, end } : [];
  });
}

const CARDS = [
  /(?<![\w.-])[2-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])/g,
  // The longer match may take in a date or a code that follows.
  /(?<![\w.-])[2-6]\d{3}([ .-]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?![\w-])/g,
];
const isCard = (text: string) =>
  passesLuhn(text) && (text[0] !== "2" || /^2[2-7]\d{14}$/.test(digitsIn(text)));

const PLAIN_PHONE =
  /(?<![\w+])(?:\+\d(?:[ ().-]{0,2}\d){7,14}|(?:1[ .-])?(?:\(\d{3}\)[ .-]?\d{3}[ .-]|\d{3}[ .-]\d{3}[.-])\d{4}|\(\d\d\) ?\d{4,5}-\d{4})(?![\w-])/g;
/** Written in groups, and not in the midst of other numbers. */
const NATIONAL_PHONE =
  /(?<![\w+.:/-]|\d )(?:(?:1 )?[2-9]\d\d \d{3} \d{4}|\(?0\d{1,4}\)?(?:[ ./-]{1,3}\d{2,8}){1,5})(?![\w:-]|\.\d)/g;
const DATE = /^\d\d[./-]\d\d[./-]\d{4}\b/;
/** Countries that dial 0 first. Between them, their plans admit most other countries' numbers. */
const COUNTRIES: CountryCode[] = ["GB", "DE", "FR", "IT", "NL", "AU", "IN", "JP"];

function isNationalPhone(text: string): boolean {
  if (!/^\(?0/.test(text)) return isValidPhoneNumber(text, "US");
  const isLongEnough = digitsIn(text).length >= 9 && !DATE.test(text);
  return isLongEnough && COUNTRIES.some((country) => isValidPhoneNumber(text, country));
}

const SSN = /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g;
const IP = /(?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?!\.?\w)/g;

/** Bare digits have no form of their own, so they go by their name, and by how many there are. */
const BY_NAME: [kind: string, name: RegExp, fewest: number, most: number][] = [
  ["ssn", /(?:^| )(?:ssn|social security|tin|itin|tax id)$/, 8, 9],
  ["card", /(?:^| )(?:(?:credit|debit)? ?card|cc|pan)$/, 12, 19],
  [
    "phone",
    /(?<!smart|head|ear|micro|\bi ?)phone$|(?:^| )(?:tel|mobile|cell|fax|msisdn|whatsapp|contact|telefon|call(?: me)?)$/,
    7,
    15,
  ],
];

const namedKind = remembering((name) => {
  const words = wordsOfName(name).replace(
    /(?: ?(?:numbers?|num|no|nr|is|at|on|\d)|(?<=phone|card|ssn)s)+$/,
    "",
  );
  return BY_NAME.find(([, pattern]) => pattern.test(words)) ?? null;
});

export const namesPersonalData = (name: string) => name.length <= 100 && namedKind(name) !== null;

/** The kind of personal data that a value is by its name. */
export function personalKindOf(name: string, value: string): string | null {
  if (name === "" && /^[3-6]\d{14,15}$/.test(value) && passesLuhn(value)) return "card";
  if (/iban$/i.test(name) && /^[a-z]{2}\d\d[a-z\d ]{11,40}$/i.test(value)) return "iban";
  const named =
    namesPersonalData(name) && /^[+(]*\d[\d ().-]{5,30}$/.test(value) && namedKind(name);
  if (!named) return null;
  const [kind, , fewest, most] = named;
  const { length } = digitsIn(value);
  return length >= fewest && length <= most && !/^\d{4}-\d\d-\d\d$/.test(value) ? kind : null;
}

const NAMED_DIGITS =
  /(?<![\w+(-])(?=[+(]*\d(?:[ ().-]{0,2}\d){6})(?<=([A-Za-z][\w -]{1,39})["'*.#]{0,2}(?: ?[:=>]\*{0,2} ?["']?| ))[+(]*\d(?:[ ().-]{0,2}\d){6,18}(?![\w-])/g;

/** A stand-in that shows its digits without a key. Where only half was masked, the rest precedes it. */
const UNKEYED = new RegExp(
  String.raw`(?:(?<!${LOCAL})${LOCAL}{0,63}(?![a-zA-Z])[${LETTER}](?=\[email))?\[(email|iban|card|ssn|phone|ip)-([\da-f]{4})\]`,
  "gu",
);

/** Only what has a form or a name of its own. A person's name or a street has neither. */
export function findPersonal(text: string, standIns: Pick<StandIns, "personal">): Finding[] {
  const findings: Finding[] = [];
  function add(kind: string, found: readonly Finding[]): void {
    for (const { start, end } of found)
      findings.push({
        start,
        end,
        mark: standIns.personal(kind, digitsOf(text.slice(start, end))),
      });
  }

  if (text.includes("@"))
    add(
      "email",
      findAll(text, EMAIL, (found) => !NO_EMAIL.test(found)),
    );
  if (/\d\d/.test(text)) {
    for (const match of matchesOf(text, NAMED_DIGITS)) {
      const kind = personalKindOf(match[1] ?? "", match[0]);
      if (kind) add(kind, [{ start: match.index, end: endOf(match) }]);
    }
    add("iban", findIbans(text));
    for (const pattern of CARDS) add("card", findAll(text, pattern, isCard));
    add("ssn", findAll(text, SSN));
    add("phone", findAll(text, PLAIN_PHONE));
    add("phone", findAll(text, NATIONAL_PHONE, isNationalPhone));
  }
  add("ip", findAll(text, IP));
  return findings;
}

/** Stand-ins of an earlier release, in a stored call or in its export, take the key too. */
export function keyStandIns(text: string, standIns: StandIns): string {
  if (!text.includes("]") || !/\](?<=-[\da-f]{4}.)/.test(text)) return text;
  return text.replace(UNKEYED, (_, kind, digits) => standIns.personal(kind, digits));
}
