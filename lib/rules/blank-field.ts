import { isKeyFor } from "@/lib/language/attributes";
import type { Ruling } from "@/lib/model/grade";
import { foundNothing, type ReadCall } from "@/lib/model/reading";
import type { Field } from "./fields";
import type { Finding } from "./findings";
import { subjectEvidence } from "./named-hit";
import { abstain, decide, inOutput, quoted } from "./ruling";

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
export function blankField(
  findings: readonly Finding[],
  calls: readonly ReadCall[],
): Ruling | null {
  const finding = findings.at(-1);
  const [answer] = finding?.answers ?? [];
  if (!finding || answer?.state !== "blank" || !answer.field) return null;
  if (finding.answers.some(({ state }) => state !== "blank")) return null;

  const { sighting, field } = answer;
  // A later call may have brought the answer in a form that the rules do not read.
  const later = calls.slice(calls.indexOf(sighting.call) + 1);
  if (later.some((call) => !foundNothing(call))) return null;

  const evidence = [
    subjectEvidence(finding),
    inOutput(sighting.call, "This field is blank.", [field.key]),
  ];
  const blank = `${sighting.call.tool} returned ${quoted(finding.subject.text)}, but its ${quoted(field.key)} is blank`;
  if (finding.lookUp.expects === "yes_or_no" || mayBeTheAnswer(field)) {
    return abstain("blank_may_be_true", `${blank}, which may be the true answer.`, evidence);
  }
  if (
    findings.slice(0, -1).some(({ answers }) => answers.some(({ wanted }) => wanted !== "details"))
  )
    return null;
  return decide(
    "missing_data",
    "blank_field",
    `${blank}, and that is what the user asked for.`,
    evidence,
  );
}
