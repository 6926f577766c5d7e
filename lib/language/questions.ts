export type Expected = "person" | "time" | "count" | "yes_or_no";

/** The sort of answer that is called for. `grammar` is an ask's words, without its names. */
export function expectedBy(grammar: string): Expected | null {
  if (/\bwhom?\b/.test(grammar)) return "person";
  if (/\bwhen\b|\bwhat time\b/.test(grammar)) return "time";
  if (/\bhow many\b/.test(grammar)) return "count";
  const isYesOrNo = /^(is|are|was|were|does|do|did|has|have)\b|\b(if|whether)\b/.test(grammar);
  return isYesOrNo ? "yes_or_no" : null;
}

/** A record says what is, and not what was, will or should be. */
const NOT_THE_PRESENT = /\b(will|should|would|might)\b(?! (you|like)\b)|\bwhat (was|were|did)\b/;
/** "Is X up?" and "Who is on X?" want something that no noun names. "Who is X?" does not. */
const ALL_GRAMMAR = /^(is|are|was|were)\b(?! there).*|\bwho (?!(is|s)$).*/;

/** What an ask wants by its grammar alone: "Where is X?". "When was X made?" has a word for it. */
export function impliedWants(grammar: string, hasOwnWords: boolean): string[] {
  const wordings = hasOwnWords
    ? [/\bwhere\b/, NOT_THE_PRESENT]
    : [/\b(where|when|how|whose|which)\b/, NOT_THE_PRESENT, ALL_GRAMMAR];
  return wordings.flatMap((wording) => wording.exec(grammar)?.[0] ?? []);
}
