import { type Finding, findAll } from "./marks";
import { isPlaceholder, looksOpaque, looksRandom } from "./secret-names";

/** An argument of a command, with or without quotes. */
const ARGUMENT = String.raw`["']?(?<found>(?<=")[^"\n]{1,200}|(?<=')[^'\n]{1,200}|[^\s"'\\-][^\s"'\\]{0,200})`;
/** The rest of a command, which a backslash may continue on the next line. */
const WITHIN_COMMAND = String.raw`\b(?:[^\n|;]|\\\r?\n){0,300}?\s`;

const pattern = (source: string, flags = "") => new RegExp(source, `dg${flags}`);

const decodesToLogin = (value: string) =>
  /^[ -9;-~]*:[ -~]*$/.test(Buffer.from(value, "base64").toString("latin1"));

interface Login {
  /** A quick test that rules out most texts. */
  cue: RegExp;
  pattern: RegExp;
  holds?(found: string): boolean;
}

/** Syntax that has a place for a secret, and gives it no name. */
const LOGINS: Login[] = [
  {
    // To the last @ before the host, since passwords are seldom escaped. A port is none.
    cue: /@/,
    pattern:
      /:\/\/[^\s/:"<>[]{0,200}:(?!(?<=(?:https?|wss?):\/\/[^/]{1,201})\d{1,5}[/?#]|\d{4,5}[/?#])(?<found>[^\s"@]{1,300}(?:@[^\s"/@?,]{0,100}){0,3})@(?=[\w[/${-])/dg,
  },
  {
    cue: /@/,
    pattern: /:\/\/(?<found>[\w.~%+=-]{16,300})(?::|:x-oauth-basic)?@/dg,
    holds: (user) => looksRandom(user) || /^[\da-f-]{24,}$/.test(user),
  },
  { cue: /@/, pattern: /proxy[=: ]{1,3}["']?[\w.-]{1,60}:(?!\/\/)(?<found>[^\s@"']{1,200})@/dgi },
  { cue: /@(?:tcp|unix)\(/, pattern: /\w:(?<found>[^\s:"']{1,200})@(?:tcp|unix)\(/dg },
  {
    cue: /@/,
    pattern: /(?:jdbc:oracle:\w{3,4}:|sqlplus (?:-\w{1,9} )?)\w{1,60}\/(?<found>[^\s@]{1,200})@/dg,
  },
  {
    // Whoever has a webhook's address can post to it.
    cue: /hook/,
    pattern:
      /(?:\/\/hooks?\.[\w.-]{1,60}|\/(?:web|incomingweb)hooks?(?:b2)?)\/(?:[\w@-]{1,80}\/){1,6}(?<found>[\w-]{20,200})/dg,
    holds: looksRandom,
  },
  { cue: /IncomingWebhook/, pattern: /\/IncomingWebhook\/(?<found>[\w/-]{20,200})/dg },
  {
    cue: /bearer/i,
    pattern:
      /\bBearer +(?=[\w.~+/-]{0,60}\d|[\w.~+/-]{20})(?<found>[\w.~+/=|:-]{7}[\w.~+/=|:-]*[\w~+/=-])/dgi,
  },
  { cue: /Basic /, pattern: /\bBasic +(?<found>[A-Za-z\d+/]{8,}={0,2})/dg, holds: decodesToLogin },
  {
    cue: /\s-/,
    pattern: pattern(
      String.raw`\b(?:htpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S{1,200} \S{1,60}|ConvertTo-SecureString(?: -String)?) ${ARGUMENT}`,
    ),
  },
  {
    cue: /\s-/,
    pattern: pattern(
      String.raw`\becho (?:-n )?${ARGUMENT}["']? ?\|[^\n|]{1,200}(?:-stdin|sudo -S|--with-token)`,
    ),
  },
  {
    cue: /identified /i,
    pattern: pattern(String.raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY (?=["'])${ARGUMENT}`, "i"),
  },
  {
    // As in `auth=("ana", "…")` and `smtp.login("ana", "…")`.
    cue: /\(["']/,
    pattern: pattern(
      String.raw`(?:auth ?= ?|Auth|login|Credentials?)\(["'][^"'\n]{0,100}["'], ?(?=["'])${ARGUMENT}`,
    ),
  },
  {
    // A line of .pgpass.
    cue: /:(?:\d{4,5}|\*):/,
    pattern:
      /^[\w.*-]{1,200}:(?:\d{4,5}|\*):[a-z*][\w*-]{0,60}:[a-z][\w.@-]{0,60}:(?<found>\S{4,200})$/dgim,
  },
  {
    // A password's hash, as in /etc/shadow.
    cue: /\$\w{1,8}\$/,
    pattern: /\$(?:2[abxy]|[156y]|apr1|argon2i?d?|scrypt)\$[\w$./+=,]{20,300}/g,
    holds: looksOpaque,
  },
];

/** Those that are an option of a command. */
const IN_OPTIONS: Login[] = [
  {
    cue: /\s-(?:-user|-proxy-user|-auth|[a-zA-Z]{0,4}[uUa])[ =]?["']?[^\s:]{0,100}:/,
    pattern:
      /\s(?:-[a-zA-Z]{0,4}[uU] ?|(?:--(?:proxy-)?user|--auth|-a)[ =])["']?[\w.@+%$\\/-]{1,100}:(?!\/\/|\d{1,5}(?![^\s"'])|\$)(?<found>(?<='[^\s']{1,101})[^'\n]{1,200}|(?<="[^\s"]{1,101})[^"\n]{1,200}|[^\s"'\\]{1,200})/dg,
  },
  {
    // An API key as the user, with no password.
    cue: /curl/,
    pattern: /\s(?:-u|--user) ["']?(?<found>[\w.-]{16,200}):(?![^\s"'])/dg,
  },
  {
    cue: /curl/,
    pattern: pattern(`\\s(?:-b|--cookie) ${ARGUMENT}`),
    holds: (cookies) => cookies.includes("="),
  },
  {
    cue: /\s-p/,
    pattern: pattern(String.raw`\b(?:mysql\w{0,6}|mariadb|7z)${WITHIN_COMMAND}-p${ARGUMENT}`),
  },
  {
    cue: /\s-p/,
    pattern: pattern(
      String.raw`\b(?:sshpass|(?:docker|podman|registry|az|oc|cf) login|mongo\w{0,7})${WITHIN_COMMAND}-p ?${ARGUMENT}`,
    ),
    holds: (value) => !/^\d{1,5}(?::\d{1,5})?$/.test(value),
  },
  {
    cue: /\s-[aPw] /,
    pattern: pattern(
      String.raw`\b(?:redis-cli${WITHIN_COMMAND}-a|(?:sqlcmd|bcp|unzip|zip)${WITHIN_COMMAND}-P|ldap[a-z]{3,6}${WITHIN_COMMAND}-w) ${ARGUMENT}`,
    ),
  },
  {
    cue: /secret set/,
    pattern: pattern(String.raw`\bsecret set${WITHIN_COMMAND}(?:--body|-b|--value)[ =]${ARGUMENT}`),
  },
];

/** Holds wherever a cue does, and looks only at characters that are rare in other text. */
const ANY_CUE =
  /[@$]|\s-[-a-zA-Z]|\(["']|hook|[bB](?:earer|EARER|asic )|(?:ied|IED) |:(?:\d{4,5}|\*):/;

export function findLogins(text: string): Finding[] {
  if (!ANY_CUE.test(text)) return [];
  const logins = /\s-[-a-zA-Z]/.test(text) ? LOGINS.concat(IN_OPTIONS) : LOGINS;
  return logins
    .filter(({ cue }) => cue.test(text))
    .flatMap(({ pattern, holds = () => true }) =>
      findAll(text, pattern, (found) => !isPlaceholder(found) && holds(found)),
    );
}
