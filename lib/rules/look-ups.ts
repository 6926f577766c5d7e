import type { LookUp } from "@/lib/language/look-up";
import { isKeyFor } from "@/lib/language/nouns";
import type { Evidence, Ruling } from "@/lib/model/grade";
import { foundNothing, type ReadCall } from "@/lib/model/reading";
import { SEVERAL_PARTS, severalParts, unclearOutput } from "./abstentions";
import type { Field } from "./fields";
import { type Finding, type Findings, findingsIn, lookUpsIn } from "./findings";
import { listing } from "./listing";
import { abstain, decide, inAsk, inOutput, pass, quoted } from "./ruling";

const inWords = new Intl.ListFormat("en-GB");

/** A look-up whose named thing, and all that was asked about it, is in a clean response. */
function namedHit(
  calls: readonly ReadCall[],
  lookUps: readonly LookUp[],
  all: Findings,
): Ruling | null {
  // An agent that went on and got nothing was after something more.
  if (calls.at(-1)?.reading.gave !== "data") return null;
  const findings: Finding[] = [];
  for (const lookUp of lookUps) {
    const finding = all.of(lookUp);
    if (!finding?.answers.every(({ state }) => state === "given")) return null;
    findings.push(finding);
  }
  const given = findings.flatMap(({ answers }) => answers).filter((one) => one.state !== "absent");
  const last = findings.at(-1);
  if (!last) return null;

  const wanted = given.flatMap(({ field }) => (field ? [quoted(field.key)] : []));
  const withFields = wanted.length > 0 ? `, with ${inWords.format(new Set(wanted))} filled in` : "";
  const found = `The user asked about ${quoted(last.subject.text)}, and ${last.hit.call.tool} returned it${withFields}.`;
  const evidence = [
    ...findings.map(subjectEvidence),
    ...given.flatMap(({ hit, field }) =>
      field
        ? [inOutput(hit.call, `The ${quoted(field.key)} that was asked for.`, passagesOf(field))]
        : [],
    ),
  ];

  const answeredAt = given.reduce((latest, { hit }) => Math.max(latest, hit.place), 0);
  return pass("named_hit", found, evidence, calls.slice(0, answeredAt));
}

function subjectEvidence({ hit }: Finding): Evidence {
  const { call, shownAs } = hit;
  if (shownAs === null) return inOutput(call, "The answer for the thing that was asked about.");
  return inOutput(call, "The thing that was asked about.", [shownAs]);
}

function passagesOf({ key, value }: Field): string[] {
  return typeof value === "string" ? [value, key] : [key];
}

const ALWAYS_EXPECTED = ["description", "owner", "email", "phone", "column"];
const ONLY_IF_IT_HAPPENED =
  /^(closed|merged|resolved|cancell?ed|deleted|completed|shipped|delivered|paid|error|errors|failure|assignee|resolution|parent|discount|coupon|refund|tracking)$/;

/** No comments, or no closing date, is a fact about a thing. No description is a hole in it. */
function mayBeTheAnswer({ words, value }: Field): boolean {
  if (
    words.some((word) =>
      ALWAYS_EXPECTED.some((asked) => isKeyFor(asked, word) && word !== "comments"),
    )
  )
    return false;
  return Array.isArray(value) || words.some((word) => ONLY_IF_IT_HAPPENED.test(word));
}

/** The right record came back, and all that was asked of it is blank. */
function blankField(
  calls: readonly ReadCall[],
  lookUps: readonly LookUp[],
  all: Findings,
): Ruling | null {
  const lookUp = lookUps.at(-1);
  const finding = lookUp && all.of(lookUp);
  const [answer] = finding?.answers ?? [];
  if (!lookUp || !finding || answer?.state !== "blank" || !answer.field) return null;
  if (finding.answers.some(({ state }) => state !== "blank")) return null;

  const { hit, field } = answer;
  // A later call may have brought the answer in a form that the rules do not read.
  const later = calls.slice(hit.place + 1);
  if (later.some((call) => !foundNothing(call)) || !lookUps.every(all.isFound)) return null;

  const evidence = [
    subjectEvidence(finding),
    inOutput(hit.call, "This field is blank.", [field.key]),
  ];
  const blank = `${hit.call.tool} returned ${quoted(finding.subject.text)}, but its ${quoted(field.key)} is blank`;
  if (lookUp.expects === "yes_or_no" || mayBeTheAnswer(field)) {
    return abstain("blank_may_be_true", `${blank}, which may be the true answer.`, evidence);
  }
  const wantsMore = (earlier: LookUp) =>
    all.of(earlier)?.answers.some(({ wanted }) => wanted !== "details");
  if (lookUps.slice(0, -1).some(wantsMore)) return null;
  return decide(
    "missing_data",
    "blank_field",
    `${blank}, and that is what the user asked for.`,
    evidence,
  );
}

/** The last word, when the outputs are clean and no rule could decide. */
function notPlain(calls: readonly ReadCall[], lookUps: readonly LookUp[], all: Findings): Ruling {
  for (const lookUp of lookUps) {
    const finding = all.of(lookUp);
    const open = finding?.answers.find(({ state }) => state !== "given");
    if (!finding || !open) continue;
    const isInAsk = lookUp.ask.includes(open.wanted);
    const wanted = isInAsk ? quoted(open.wanted) : "the ask";
    const reason = `${quoted(finding.subject.text)} came back, but the response does not plainly answer ${wanted}.`;
    return abstain(
      "not_answered",
      reason,
      isInAsk ? inAsk(calls, lookUp.ask, open.wanted, "Not plainly answered.") : [],
    );
  }

  const unfound = lookUps.find((lookUp) => !all.isFound(lookUp));
  const [name] = unfound?.names ?? [];
  if (!unfound || !name) {
    return abstain(
      "not_a_look_up",
      "The ask is not a look-up of one named thing, so judging the answer takes a reader.",
    );
  }
  const echo = calls.findLast(({ reading }) => reading.text.includes(name.text));
  if (!echo)
    return abstain(
      "name_not_shown",
      `No response plainly shows ${quoted(name.text)}, though one may still hold the answer.`,
    );
  const reason = `The response mentions ${quoted(name.text)}, but not plainly as something that it found.`;
  return abstain("name_only_mentioned", reason, [inOutput(echo, "Only a mention.", [name.text])]);
}

/** For asks that only read, in English: whether the calls brought back what they name. */
export function gradeLookUps(calls: readonly ReadCall[]): Ruling {
  const gotNothing = calls.every(({ reading }) => reading.gave !== "data");
  const unread = (gotNothing ? unclearOutput(calls) : null) ?? severalParts(calls);
  if (unread) return unread;

  const lookUps = lookUpsIn(calls) ?? [];
  const listsNames = lookUps.some((lookUp) => lookUp.listsNames);
  const findings = findingsIn(calls);
  return (
    listing(calls, lookUps) ??
    (listsNames ? abstain("several_parts", SEVERAL_PARTS) : null) ??
    namedHit(calls, lookUps, findings) ??
    blankField(calls, lookUps, findings) ??
    unclearOutput(calls) ??
    notPlain(calls, lookUps, findings)
  );
}
