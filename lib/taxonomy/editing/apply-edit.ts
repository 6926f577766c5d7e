import {
  type IntentDraft,
  type IntentMatch,
  MATCH_KINDS,
  NO_MATCH,
  type TaxonomyEdit,
} from "@/lib/model/taxonomy";
import { uniteMatches } from "@/lib/taxonomy/growth";
import { keyOf } from "@/lib/taxonomy/naming";
import { type KeyedIntent, newIntent, type Taxonomy } from "@/lib/taxonomy/taxonomy";
import { distinct } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";

const gone = (what: string) =>
  new UserError("not_found", `That ${what} no longer exists. Reload the page.`);

function intentOf({ intents }: Taxonomy, id: string): KeyedIntent {
  const intent = intents.find((each) => each.id === id);
  if (!intent) throw gone("intent");
  return intent;
}

function intentsUnder({ intents }: Taxonomy, outcome: string): KeyedIntent[] {
  const under = intents.filter((intent) => intent.outcome === outcome);
  if (under.length === 0) throw gone("outcome");
  return under;
}

/** So that typing "consume" files an intent under Consume. */
function spelledAsIn(intents: readonly KeyedIntent[], outcome: string): string {
  const same = intents.find((each) => each.outcome.toLowerCase() === outcome.toLowerCase());
  return same?.outcome ?? outcome;
}

function without(entries: readonly string[], unwanted: readonly string[]): string[] {
  const dropped = new Set(unwanted.map((entry) => entry.toLowerCase()));
  return entries.filter((entry) => !dropped.has(entry.toLowerCase()));
}

function yieldTo(claimant: KeyedIntent, intent: KeyedIntent): KeyedIntent {
  const claimed = claimant.curated ? claimant.match : NO_MATCH;
  const match = { ...intent.match };
  for (const kind of MATCH_KINDS) match[kind] = without(match[kind], claimed[kind]);
  return { ...intent, match, keys: without(intent.keys, claimant.keys) };
}

/** Adds or replaces an intent. What a person has it match, the others match no longer. */
function put(taxonomy: Taxonomy, draft: KeyedIntent): Taxonomy {
  const others = taxonomy.intents.filter(({ id }) => id !== draft.id);
  const key = keyOf(draft.name);
  const namesake = others.find(({ name }) => keyOf(name) === key);
  if (namesake) {
    const advice = "Choose another name, or merge the two.";
    throw new UserError("conflict", `There is already an intent “${namesake.name}”. ${advice}`);
  }

  const outcome = spelledAsIn(others, draft.outcome);
  const intent = { ...draft, outcome, keys: distinct([...draft.keys, key]) };
  const intents = taxonomy.intents.map((each) =>
    each.id === intent.id ? intent : yieldTo(intent, each),
  );
  return {
    ...taxonomy,
    intents: intents.includes(intent) ? intents : [...intents, intent],
    dismissedKeys: without(taxonomy.dismissedKeys, intent.keys),
  };
}

function isSameMatch(a: IntentMatch, b: IntentMatch): boolean {
  return MATCH_KINDS.every(
    (kind) => a[kind].toSorted().join("\n") === b[kind].toSorted().join("\n"),
  );
}

/** A new name or outcome leaves an intent free to take on new tools. A new match does not. */
function update(taxonomy: Taxonomy, intent: KeyedIntent, draft: IntentDraft): Taxonomy {
  const curated = intent.curated || !isSameMatch(intent.match, draft.match);
  return put(taxonomy, { ...intent, ...draft, curated });
}

function merge(taxonomy: Taxonomy, from: KeyedIntent, into: KeyedIntent): Taxonomy {
  if (from === into) throw new UserError("invalid_input", "Choose another intent to merge into.");
  const intents = taxonomy.intents.filter((intent) => intent !== from);
  const merged = {
    ...into,
    match: uniteMatches([from.match, into.match]),
    curated: from.curated || into.curated,
    keys: [...into.keys, ...from.keys],
  };
  return put({ ...taxonomy, intents }, merged);
}

function dismiss(taxonomy: Taxonomy, keys: readonly string[]): Taxonomy {
  return { ...taxonomy, dismissedKeys: distinct([...taxonomy.dismissedKeys, ...keys]) };
}

function remove(taxonomy: Taxonomy, unwanted: readonly KeyedIntent[]): Taxonomy {
  const intents = taxonomy.intents.filter((intent) => !unwanted.includes(intent));
  const keys = unwanted.flatMap((intent) => intent.keys);
  return dismiss({ ...taxonomy, intents }, keys);
}

function renameOutcome(taxonomy: Taxonomy, outcome: string, wanted: string): Taxonomy {
  const under = intentsUnder(taxonomy, outcome);
  const others = taxonomy.intents.filter((intent) => !under.includes(intent));
  const name = spelledAsIn(others, wanted);
  const earlier = taxonomy.renamedOutcomes
    .filter(([from]) => from !== outcome)
    .map(([from, to]): [string, string] => [from, to === outcome ? name : to]);
  return {
    ...taxonomy,
    intents: taxonomy.intents.map((each) =>
      under.includes(each) ? { ...each, outcome: name } : each,
    ),
    renamedOutcomes: [...earlier, [outcome, name]],
  };
}

function change(taxonomy: Taxonomy, edit: TaxonomyEdit): Taxonomy {
  switch (edit.kind) {
    case "add": {
      const keys = edit.proposalKey === undefined ? [] : [edit.proposalKey];
      const holder = taxonomy.intents.find((each) => keys.some((key) => each.keys.includes(key)));
      if (holder) throw new UserError("conflict", `That proposal is already “${holder.name}”.`);
      return put(taxonomy, { ...newIntent(edit.draft, true), keys });
    }
    case "update":
      return update(taxonomy, intentOf(taxonomy, edit.id), edit.draft);
    case "merge":
      return merge(taxonomy, intentOf(taxonomy, edit.id), intentOf(taxonomy, edit.intoId));
    case "delete":
      return remove(taxonomy, [intentOf(taxonomy, edit.id)]);
    case "rename-outcome":
      return renameOutcome(taxonomy, edit.outcome, edit.name);
    case "delete-outcome":
      return remove(taxonomy, intentsUnder(taxonomy, edit.outcome));
    case "dismiss":
      return dismiss(taxonomy, [edit.proposalKey]);
  }
}

/** What decides a conversation's intent. */
function rulesOf({ intents }: Taxonomy): string {
  return JSON.stringify(intents.map(({ id, match, curated, keys }) => [id, match, curated, keys]));
}

/** The version rises, and history is classified again, only if a conversation could move. */
export function applyEdit(taxonomy: Taxonomy, edit: TaxonomyEdit): Taxonomy {
  const changed = change(taxonomy, edit);
  const version = taxonomy.version + (rulesOf(changed) === rulesOf(taxonomy) ? 0 : 1);
  return { ...changed, version, edited: true };
}
