import { endOf, matchAt } from "./marks";
import { isHarmless, namesAPin, type Secrecy, secrecyOf } from "./secret-names";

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

export interface Named {
  name: string;
  secrecy: Secrecy;
  /** Of the name. */
  start: number;
  tie: Tie;
  /** Where the value, or its opening quote, stands. */
  at: number;
}

export const isParameter = (text: string, start: number) => "?&#".includes(text[start - 1] ?? " ");

/** These say little elsewhere, but in an address they sign it or sign someone in. */
const SIGNS_AN_ADDRESS = /(?:^|[-_])(?:sig|signature|code|sid|session|hmac|appid)$/i;

/** The name around a stem and what ties a value to it, or else where to search on. */
export function namedAt(text: string, stem: RegExpExecArray): Named | number {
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
