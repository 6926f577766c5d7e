import { remembering } from "@/lib/util/text";

/**
 * What a name says of its value.
 * - `password` and `secret`: it is one. A password may also be a number, or several words.
 * - `likely`: it is one unless it reads as a word. A "token" may as well be a coin.
 * - `possible`: it is one if it looks random. Most of what is called a "key" is none.
 * - `id`: it names a thing, so looking random does not make it a secret.
 * - `page`: it is a cursor, which may have any shape. Only a vendor's format makes it a secret.
 */
export type Secrecy = "password" | "secret" | "likely" | "possible" | "id" | "page";

export const isHarmless = (secrecy: Secrecy | null) => secrecy === "id" || secrecy === "page";

/**
 * Every name that has a secrecy other than those two holds one of these. The engine makes a tree of
 * plain words that stand in a row, so anything else comes last.
 */
export const SECRET_STEMS =
  /pass|pw|secret|token|key|auth|cookie|cred|sig|sess|sid|appid|jwt|code|phrase|mnemonic|bearer|otp|pin|cvv|cvc|psk|salt|pepper|contrase|kennwort|senha|密码|密钥|令牌|пароль|pat\b/gi;

const words = (list: string) => `(?:${list.trim().split(/\s+/).join("|")})`;

/** Words after the one that matters: `client-key-data`, `PASSWORD_PROD`, `password2`. */
const TRAILING = new RegExp(
  `(?: ${words(`
    value data base base64 b64 hex pem json hash hashed digest string str text plain plaintext raw
    encrypted enc confirm confirmation again old new current header field input box textbox
    prod production staging dev test live primary secondary`)}| v?\\d{1,2}|(?<=[a-z])\\d{1,2})+$`,
);

const SECRET_KEYS = words(`
  api secret private priv access signing encryption decryption account shared master license licence
  subscription app application auth admin service role session ssh tls hmac aes jwt consumer deploy
  functions webhook client recovery unseal write developer`);
const SECRET_TOKENS = words(`
  access refresh auth api bearer session security private oauth bot github slack npm id secret`);
const OTHER_TOKENS = words(`
  page paging pagination next prev previous continuation continue cursor sync delta resume scroll
  start starting end after before marker skip idempotency idempotence progress request cancel cancellation
  change`);
const OTHER_KEYS = words(`
  public pub publishable foreign sort partition row range hash cache idempotency object s3
  dedup dedupe routing shard lookup unique start evaluated next`);

/** Against a name's words in lower case, with a space between them. The first match counts. */
const NAMES: [RegExp, Secrecy | null][] = [
  [new RegExp(`(?:^| )(?:next ?page|${OTHER_TOKENS}) ?tokens?$`), "page"],
  [new RegExp(`(?:^| )${OTHER_KEYS} ?keys?$`), "id"],
  [
    /pass ?(?:word|wd|phrase|code)s?$|(?:^| )(?:mnemonic|(?:seed|recovery|secret) phrase)$/,
    "password",
  ],
  [/(?:contraseña|passwort|kennwort|senha|mot de passe|密码|пароль)$/, "password"],
  [/(?:^| |db|pg|bind|root|ssh|store|key|require)(?:pwd|pw)$/, "password"],
  [
    /(?:^| )(?:db|pg|ssh|store|key|require|smtp|mail|ftp|redis|mysql|admin|root|user|auth) ?pass$/,
    "password",
  ],
  [/(?:secret|authorization|cookie|credential|密钥|令牌)s?$|(?:^| )(?:creds|psk)$/, "secret"],
  [new RegExp(`${SECRET_KEYS} ?keys?$|${SECRET_TOKENS} ?tokens?$`), "secret"],
  [/(?:^| )(?:recovery|backup) codes?$|shared ?access ?signature$/, "secret"],
  [
    /token$|^tokens$|(?:^| )(?:pass|auth|authentication|jwt|bearer|pat|salt|pepper|t?otp)$/,
    "likely",
  ],
  [/(?:sessid|^j?sessionid|connect sid|masterauth|(?:auth|authorization|device) code)$/, "likely"],
  [/(?:^| )keys?$/, "possible"],
  [/(?:^| )(?:ids?|uuid|guid|sha|oid|etag|integrity)$/, "id"],
  [/(?:^| )(?:cursor|marker|after|before|next|page|continuation)$/, "page"],
];

/** A variable in capitals is configuration, where a token or a key is seldom anything else. */
const IN_CAPITALS: [RegExp, Secrecy][] = [
  [/._PASS$/, "password"],
  [/_KEY$/, "likely"],
];

export const wordsOfName = (name: string) =>
  name
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, "$1$2 ")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

const NAMES_A_SWITCH = /^(?:has|is|use|needs?|requires?|show|hide|allow) /;
const MAX_NAME_LENGTH = 100;

export const secrecyOf = remembering((name): Secrecy | null => {
  const spaced = wordsOfName(name.slice(-MAX_NAME_LENGTH)).replace(TRAILING, "");
  const secrecy = NAMES.find(([pattern]) => pattern.test(spaced))?.[1] ?? null;
  if (NAMES_A_SWITCH.test(spaced))
    return secrecy === "password" || secrecy === "secret" ? "likely" : null;
  if (secrecy !== "likely" && secrecy !== "possible") return secrecy;
  return IN_CAPITALS.find(([pattern]) => pattern.test(name))?.[1] ?? secrecy;
});

/** Names under which a few digits are a secret. */
export const namesAPin = remembering((name) =>
  /(?:^| )(?:pin(?: code)?|t?otp(?: code)?|cv[vc]2?|(?:security|mfa|2fa) code)$/.test(
    wordsOfName(name),
  ),
);

/** Stands for a secret and is none: `${TOKEN}`, `<your key>`, `****`, a mask, or a package's version. */
const PLACEHOLDER =
  /^(?:Bearer )?(?:[~^]?\d{1,2}\.\d{1,3}\.\d{1,3}|\$\{[\w.]*\}|\$[A-Z_]+|\$?\{\{[^{}]*\}\}|\{[a-z_]+\}|%[A-Z_]+%|%s|<[a-z _-]+>|[*•.…]+|\[(?:masked|redacted|\w+-[\da-f]{4,12})\])$/i;

export function isPlaceholder(value: string): boolean {
  if (value.length >= 100 || !PLACEHOLDER.test(value)) return false;
  // `$token` stands for a secret, and `$unshine` is one.
  const [, word] = /^[$<{]([A-Z]?[a-z]+)[>}]?$/.exec(value) ?? [];
  return word === undefined || secrecyOf(word) !== null || /^(?:redacted|hidden|value)$/.test(word);
}

/** A shell's PWD is no password. */
export const isWorkingFolder = (name: string, value: string) =>
  /^(?:OLD)?PWD$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(value);

/** Mixed in case, and not words run together. */
export function looksRandom(given: string): boolean {
  const value = given.slice(0, 400).replace(/[^A-Za-z\d]/g, "");
  const isCommon = (others: RegExp) => value.replace(others, "").length > value.length / 12;
  if (!isCommon(/[^a-z]/g) || !isCommon(/[^A-Z]/g)) return false;
  const outsideWords = value.replace(/[a-z]{3,}/g, "").length;
  if (outsideWords > value.length * (/\d/.test(value) ? 0.4 : 0.55)) return true;
  // One letter in five is a vowel by chance, and two in five are in words.
  const letters = value.replace(/[^a-z]/gi, "");
  return letters.length >= 16 && letters.replace(/[^aeiou]/gi, "").length < letters.length * 0.25;
}

/** An address on the web, on a disk or on a blockchain, or a date. */
const LOCATION =
  /^(?:[a-z]+:\/\/|arn:|[~.]{0,2}\/[a-z.]+\/|0x[\da-fA-F]{40}$|\d{4}-\d\d-\d\d(?:T|$))/;

/** No word, number or location. */
export function looksOpaque(value: string, shortest = 8): boolean {
  if (value.length < shortest || /\s/.test(value) || LOCATION.test(value)) return false;
  const isMixed = /[a-z]/i.test(value) && /\d|[a-z][!@#$%^&*]/i.test(value);
  return isMixed || /^(?:[a-z]{20,}|[A-Z]{20,}|\d{20,})$/.test(value) || looksRandom(value);
}

/** Whether a value is a secret, given what its name says. */
export function isSecret(secrecy: Secrecy | null, value: string): boolean {
  if (secrecy === null || isHarmless(secrecy) || value === "" || isPlaceholder(value)) return false;
  if (secrecy === "likely") return looksOpaque(value);
  if (secrecy === "possible") return /^[\w+/=-]{20,}$/.test(value) && looksRandom(value);
  return true;
}
