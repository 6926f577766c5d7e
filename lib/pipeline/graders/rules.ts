import { listVersions } from "@/lib/judge/versions";
import type { Ruling } from "@/lib/model/grade";
import { applyRules, RULES_VERSION } from "@/lib/rules/apply-rules";
import { logFault } from "@/lib/runtime/log";
import { uuidOf } from "@/lib/util/hash";
import { storableText } from "@/lib/util/text";
import type { Gradable, Grade, Grader } from "./grader";

/** A conversation that trips a rule can still go to the judge. */
function applyRulesSafely(conversation: Gradable): Ruling {
  try {
    return applyRules(conversation);
  } catch (error) {
    logFault(error, "The rules failed on a conversation");
    const reason = "The rules failed on this conversation. The worker's log has the cause.";
    return { result: null, rule: "rules_failed", reason, evidence: [], infra: false };
  }
}

function gradeAfresh(conversation: Gradable): Grade {
  const { revisionId, graderVersion, inputsHash } = conversation.inputs;
  const ruling = applyRulesSafely(conversation);
  return {
    id: uuidOf([revisionId, graderVersion, "rules", inputsHash]),
    gradedBy: "rules",
    findings: null,
    probability: 1,
    ...conversation.inputs,
    ...ruling,
    reason: storableText(ruling.reason),
  };
}

/** The same rules would say the same of the same inputs, so their earlier grade serves. */
export const rules: Grader = async (db, projectId) => {
  const versions = await listVersions(db, projectId);
  const hasTheseRules = (number: number) =>
    versions.some((each) => each.number === number && each.rulesVersion === RULES_VERSION);
  return (conversation) =>
    conversation.earlier.find(
      ({ gradedBy, inputsHash, graderVersion }) =>
        gradedBy === "rules" &&
        inputsHash === conversation.inputs.inputsHash &&
        hasTheseRules(graderVersion),
    ) ?? gradeAfresh(conversation);
};
