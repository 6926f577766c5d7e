import { type Clause, clausesOf } from "@/lib/language/asks";
import { isKind } from "@/lib/language/nouns";
import { readToolName } from "@/lib/language/tool-names";
import { type Action, actionOf, isWrite } from "@/lib/language/verbs";
import { looksEnglish, splitWords, stem, wordSet } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { ToolDefinition } from "@/lib/model/catalogue";
import type { Ruling } from "@/lib/model/grade";
import { distinct, oncePer } from "@/lib/util/collections";
import { stringifyJson } from "@/lib/util/json";
import { decide, inAsk, quoted, type RuleInput } from "./ruling";
import { catalogueFor } from "./schemas";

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

const GENERAL_PURPOSE = wordSet("sql api graphql http command script manage action mutation");

function isReadOnly(description: string): boolean {
  const takesSelects = /\bselect (query|queries|statements?)\b/.test(description);
  const takesMore = /\b(insert|update|delete|ddl|any|other)\b/.test(description);
  return /\bread only\b/.test(description) || (takesSelects && !takesMore);
}

/** What a tool may do to the data. Null when it could be anything. */
const abilitiesOf = oncePer((tool: ToolDefinition): Action[] | null => {
  if (tool.annotations?.readOnlyHint === true) return [];
  const { action, nouns } = readToolName(tool.name);
  const description = splitWords((tool.description ?? "").slice(0, 2000));
  const isDeclaredReadOnly = isReadOnly(description.join(" "));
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
});

/** Changes that end a thing, so that a delete may serve for them and they for a delete. */
const ENDINGS = wordSet("cancel archive close deactivate disable revoke deprecate");

/** Adding a tag is an update, cancelling may be a delete, and posting a comment creates one. */
function actionsThatServe({ action, verb, text }: Clause): Action[] {
  if (action === "send") return ["send", "create"];
  if (action === "delete") {
    const removesAPart =
      verb === "remove" || verb === "clear" || /\b(from|of|on)\b|['’]s\b/i.test(text);
    return removesAPart ? ["delete", "update"] : ["delete"];
  }
  const undoes = ENDINGS.has(verb ?? "") || verb?.startsWith("un");
  return undoes ? ["create", "update", "send", "delete"] : ["create", "update", "send"];
}

/** What is written on a thing that is already there. */
const ANNOTATIONS = new Set(
  [
    ...wordSet("description definition documentation owner tag label note comment annotate status"),
  ].map(stem),
);
const NEW_THING =
  /\b(?:create|register|(?:add|make)(?= (?:an? )?new)) (.+?)(?: (?:for|from|in|of|with|that|called|named)\b|$)/i;

/** "glossary term", in "Create a glossary term for churn". Null when an update might do it. */
function thingToCreate({ action, text }: Clause): string[] | null {
  const words = splitWords(NEW_THING.exec(text.slice(0, 200))?.[1] ?? "");
  const isAttached = words.some(
    (word) => /^(on|to|column|field)$/.test(word) || ANNOTATIONS.has(stem(word)),
  );
  const isAThing = words.some((word) => word === "new" || isKind(word));
  return action === "create" && isAThing && !isAttached ? words : null;
}

function couldCreate(tool: ToolDefinition, thing: string[]): boolean {
  const { verb, action, nouns } = readToolName(tool.name);
  if (action === "delete") return false;
  const about = `${tool.description ?? ""} ${stringifyJson(tool.inputSchema ?? null)}`;
  // `set_term` may well make the term that it does not find.
  const isNamedForIt = nouns.some((noun) => thing.map(stem).includes(stem(noun)));
  if (isNamedForIt || verb === "upsert" || verb === "put") return true;
  if ([verb ?? "", ...nouns].some((word) => ANNOTATIONS.has(stem(word)))) {
    return action === "create" && verb !== "add";
  }
  return action !== "update" || /\b(create|upsert|insert)s?\b/i.test(about);
}

/** False only when it is plain that the tool cannot make the change. */
function couldDo(tool: ToolDefinition, write: Clause): boolean {
  const abilities = abilitiesOf(tool);
  if (abilities === null) return true;
  if (abilities.length === 0) return false;
  if (write.action === "delete" && ENDINGS.has(readToolName(tool.name).verb ?? "")) return true;
  const thing = thingToCreate(write);
  if (thing) return couldCreate(tool, thing);
  return actionsThatServe(write).some((action) => abilities.includes(action));
}
