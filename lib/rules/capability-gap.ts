import { type Clause, clausesOf } from "@/lib/language/asks";
import { isWrite } from "@/lib/language/verbs";
import { looksEnglish, wordSet } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { Ruling } from "@/lib/model/grade";
import { distinct } from "@/lib/util/collections";
import { couldDo } from "./abilities";
import { catalogueFor } from "./catalogues";
import { decide, inAsk, quoted, type RuleInput } from "./ruling";

/** An agent does these with its own files and words, and needs no tool of this server. */
const DONE_BY_THE_AGENT = wordSet("save write copy put fix place reply");
/** "Make a list", "share the owner" and "resolve the name to an id" change nothing. */
const ONLY_A_MANNER_OF_SPEAKING =
  /\bmake (?!(an? )?new\b)|\bshare (?!.* with (?!me|us))|\bresolve .* to\b/i;
const CONDITIONAL = /\b(if|unless|before)\b/i;

/** "I want to drop X. What depends on it?" wants an answer, and the change is only a plan. */
function changesWantedBy(ask: string): Clause[] {
  const clauses = clausesOf(ask);
  if (clauses.some(({ isQuestion, text }) => isQuestion || CONDITIONAL.test(text))) return [];
  return clauses.filter(
    ({ action, verb, text }) =>
      isWrite(action) &&
      !DONE_BY_THE_AGENT.has(verb ?? "") &&
      !ONLY_A_MANNER_OF_SPEAKING.test(text),
  );
}

/** A write is asked for, and the known catalogue has no tool that could do it. */
export function capabilityGap({ calls, catalogues }: RuleInput): Ruling | null {
  if (catalogues.length === 0) return null;
  const writes = asksOf(calls)
    .filter((ask) => looksEnglish(ask.slice(0, 400)))
    .flatMap((ask) => changesWantedBy(ask).map((clause) => ({ ask, clause })));
  const [first] = writes;
  if (!first) return null;

  // A tool that answered, and is not listed, shows that the list is not the whole of it.
  const isAccountedFor = calls.every((call) => {
    const listed = catalogueFor(call, catalogues)?.tools;
    return (
      listed?.some(({ name }) => name === call.tool) ||
      (listed?.length && call.reading.cause === "unknown_tool")
    );
  });
  const tools = distinct(catalogues.flatMap((catalogue) => catalogue.tools));
  if (!isAccountedFor || writes.some(({ clause }) => tools.some((tool) => couldDo(tool, clause))))
    return null;

  return decide(
    "capability_gap",
    "no_tool_for_write",
    `The user asked for a change (${quoted(first.clause.text)}), and the server has no tool that could make it.`,
    inAsk(calls, first.ask, first.clause.text, "No tool in the catalogue could do this."),
  );
}
