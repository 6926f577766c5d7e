import { type Clause, writesAskedIn } from "@/lib/grading/language/asks";
import { readToolName } from "@/lib/grading/language/tool-names";
import { type Action, actionOf, isWrite } from "@/lib/grading/language/verbs";
import { looksEnglish, splitWords, wordSet } from "@/lib/grading/language/words";
import { asksOf } from "@/lib/model/call";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { distinct } from "@/lib/model/collections";
import type { Ruling } from "@/lib/model/grade";
import { stringifyJson } from "@/lib/model/json";
import { catalogueFor } from "./catalogues";
import { decide, inAsk, quoted, type RuleInput } from "./ruling";

/** An agent does these with its own files and words, and needs no tool of this server. */
const DONE_BY_THE_AGENT = wordSet("save write copy make put fix place reply");
const GENERAL_PURPOSE = wordSet("sql api graphql http command script manage action mutation");

/** What a tool may do to the data. Null when it could be anything. */
function abilitiesOf(tool: ToolDefinition): Action[] | null {
  if (tool.annotations?.readOnlyHint === true) return [];
  const { action, nouns } = readToolName(tool.name);
  const description = splitWords((tool.description ?? "").slice(0, 2000));
  const isDeclaredReadOnly = /\bread only\b/.test(description.join(" "));
  if (isDeclaredReadOnly && !isWrite(action)) return [];

  const opening = description[0] ?? "";
  const own =
    action ??
    actionOf(opening) ??
    actionOf(opening.replace(/e?s$/, "")) ??
    actionOf(opening.replace(/s$/, ""));
  if (own === null || own === "run" || nouns.some((noun) => GENERAL_PURPOSE.has(noun))) return null;
  if (own === "read" && tool.annotations?.readOnlyHint === false) return null;
  if (own === "read") return nouns.includes("create") ? ["create"] : [];

  // A tool that writes often does more than its name says, by a `method` or an `action`.
  const mentioned = [
    ...nouns,
    ...description,
    ...splitWords(stringifyJson(tool.inputSchema ?? null)),
  ];
  return [
    own,
    ...mentioned.flatMap((word) => actionOf(word) ?? actionOf(word.replace(/s$/, "")) ?? []),
  ];
}

/** Adding a tag is an update, cancelling may be a delete, and posting a comment creates one. */
function actionsThatServe({ action, verb, text }: Clause): Action[] {
  if (action !== "delete")
    return action === "send"
      ? ["send", "create"]
      : [
          "create",
          "update",
          "send",
          ...(verb === "cancel" || verb === "archive" || /^(un|revoke)/.test(verb ?? "")
            ? (["delete"] as const)
            : []),
        ];
  const removesAPart =
    verb === "remove" || verb === "clear" || /\b(from|of|on)\b|['’]s\b/i.test(text);
  return removesAPart ? ["delete", "update"] : ["delete"];
}

function couldDo(tool: ToolDefinition, write: Clause): boolean {
  const abilities = abilitiesOf(tool);
  return abilities === null || actionsThatServe(write).some((action) => abilities.includes(action));
}

/** A write is asked for, and the known catalogue has no tool that could do it. */
export function capabilityGap({ calls, catalogues }: RuleInput): Ruling | null {
  if (catalogues.length === 0) return null;
  const writes = asksOf(calls)
    .filter((ask) => looksEnglish(ask.slice(0, 400)))
    .flatMap((ask) => writesAskedIn(ask).map((clause) => ({ ask, clause })))
    .filter(
      ({ clause }) =>
        !DONE_BY_THE_AGENT.has(clause.verb ?? "") && !/^\W*(if|unless)\b/i.test(clause.text),
    );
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
