import { readToolName } from "@/lib/language/tool-names";
import { stem } from "@/lib/language/words";
import type { Call } from "@/lib/model/call";
import type { Catalogue } from "@/lib/model/catalogue";

/** Whether the server has a tool that the agent may have meant: one for the same act on the same thing. */
function isNear(called: string, listed: string): boolean {
  const [a, b] = [readToolName(called), readToolName(listed)];
  const isSameAct = a.action === b.action || a.action === null || b.action === null;
  if (a.nouns.length === 0 || b.nouns.length === 0) return a.action === b.action;
  return isSameAct && a.nouns.some((noun) => b.nouns.map(stem).includes(stem(noun)));
}

/** The call is to a tool that no catalogue has anything like. False where no catalogue is known. */
export function hasNoNearTool(
  { tool }: Pick<Call, "tool">,
  catalogues: readonly Catalogue[],
): boolean {
  const listed = catalogues.flatMap(({ tools }) => tools);
  return listed.length > 0 && !listed.some(({ name }) => isNear(tool, name));
}
