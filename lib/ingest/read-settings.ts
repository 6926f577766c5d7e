import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { lockNamed } from "@/db/locks";
import { calls, imports } from "@/db/schema/calls";
import {
  AS_WRITTEN,
  type BroughtChoice,
  type FieldMapping,
  type ReadChoice,
  type ReadSettings,
} from "@/lib/model/intake";
import { chosenValue, isSameSetting, withChoices } from "@/lib/model/read-choices";
import { decoded } from "@/lib/readers/look-up";
import { validate } from "@/lib/readers/validate";
import { groupBy } from "@/lib/util/collections";
import { canonicalJson } from "@/lib/util/json";
import { changeIntake, loadIntake, readSettingsSchema } from "./intake";

const choicesSchema = z.array(
  z.object({ setting: readSettingsSchema.keyof(), name: z.string(), value: z.string().nullable() }),
);

/** Throws a UserError for a choice that no setting takes. */
export function settingsWith(settings: ReadSettings, choices: readonly ReadChoice[]): ReadSettings {
  return validate(readSettingsSchema, withChoices(settings, choices));
}

/** The choices in a request's query, checked. */
export function readChoices(json: string | null): ReadChoice[] {
  const choices = validate(choicesSchema, decoded(json ?? "[]"));
  settingsWith(AS_WRITTEN, choices);
  return choices;
}

const lockSettings = (tx: Database, projectId: string) =>
  lockNamed(tx, `read settings of ${projectId}`);

/** Saves the choices for the project. Returns them, each with the value that it replaced. */
export function saveChoices(
  db: Database,
  projectId: string,
  choices: readonly ReadChoice[],
): Promise<BroughtChoice[]> {
  return db.transaction(async (tx) => {
    await lockSettings(tx, projectId);
    const before = await loadIntake(tx, projectId);
    const after = settingsWith(before, choices);
    await changeIntake(tx, projectId, after);
    return choices
      .filter((choice, at) => choices.findIndex((other) => isSameSetting(other, choice)) === at)
      .map((choice) => ({
        ...choice,
        value: chosenValue(after, choice),
        before: chosenValue(before, choice),
      }));
  });
}

/** The imports that came with a choice and are not undone, oldest first. */
async function listBringers(db: Database, projectId: string) {
  const rows = await db
    .select({ id: imports.id, choices: imports.choices })
    .from(imports)
    .where(
      and(eq(imports.projectId, projectId), isNotNull(imports.choices), isNull(imports.undoneAt)),
    )
    .orderBy(imports.startedAt);
  return rows.map(({ id, choices }) => ({ id, choices: choices ?? [] }));
}

/**
 * Takes back what an import chose, unless it has been changed since. Where a later import chose
 * for the same setting, that one's Undo will go back as far as this one's would have.
 */
export function takeBackChoices(db: Database, projectId: string, importId: string): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSettings(tx, projectId);
    const bringers = await listBringers(tx, projectId);
    const at = bringers.findIndex(({ id }) => id === importId);
    const settings = await loadIntake(tx, projectId);
    const restored: ReadChoice[] = [];

    for (const brought of bringers[at]?.choices ?? []) {
      const follows = (choice: BroughtChoice) =>
        isSameSetting(choice, brought) && choice.before === brought.value;
      const heir = bringers.slice(at + 1).find(({ choices }) => choices.some(follows));
      if (heir) {
        heir.choices = heir.choices.map((choice) =>
          follows(choice) ? { ...choice, before: brought.before } : choice,
        );
        await tx
          .update(imports)
          .set({ choices: heir.choices })
          .where(and(eq(imports.projectId, projectId), eq(imports.id, heir.id)));
      } else if (chosenValue(settings, brought) === brought.value) {
        restored.push({ ...brought, value: brought.before });
      }
    }
    if (restored.length > 0) await saveChoices(tx, projectId, restored);
  });
}

/**
 * The mappings under which a file may have given calls that have no record key: the present one,
 * the one from before any import recorded its choices, and none.
 */
export async function listEarlierMappings(
  db: Database,
  projectId: string,
  settings: ReadSettings,
): Promise<FieldMapping[]> {
  const [any] = await db
    .select({ id: calls.id })
    .from(calls)
    .where(eq(calls.projectId, projectId))
    .limit(1);
  if (!any) return [];
  const undoing = (await listBringers(db, projectId))
    .flatMap(({ choices }) => choices.map((choice) => ({ ...choice, value: choice.before })))
    .reverse();
  const mappings = [settings.mapping, withChoices(settings, undoing).mapping, {}];
  return [...groupBy(mappings, canonicalJson).values()].map(([first]) => first);
}
