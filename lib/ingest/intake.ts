import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { projects } from "@/db/schema/projects";
import { intakeSettings } from "@/db/schema/sources";
import {
  DATE_ORDERS,
  DEFAULT_INTAKE,
  type Intake,
  MAPPABLE_FIELDS,
  type Reading,
  STATUS_MEANINGS,
} from "@/lib/model/intake";
import { checkFields } from "@/lib/privacy/fields";
import { MAX_NAME_LENGTH } from "@/lib/readers/limits";
import { validate } from "@/lib/readers/validate";
import { intlName } from "@/lib/util/time-zone";
import { queueRemask } from "./remask/queue";

const isKeyOf = <Key extends string>(object: Record<Key, unknown>) => Object.keys(object) as Key[];

export const readSettingsSchema = z.object({
  mapping: z.partialRecord(
    z.enum(isKeyOf(MAPPABLE_FIELDS)),
    z.string().min(1, "needs a column or a path").max(MAX_NAME_LENGTH),
    `takes these fields: ${Object.keys(MAPPABLE_FIELDS).join(", ")}`,
  ),
  statusWords: z.record(
    z.string().min(1).max(MAX_NAME_LENGTH),
    z.enum(isKeyOf(STATUS_MEANINGS), "must mean ok, error or cancelled"),
  ),
  dateOrder: z.enum(isKeyOf(DATE_ORDERS), "must be day-first or month-first").nullable(),
  fileTimeZone: z
    .string()
    .refine((zone) => intlName(zone) !== null, "must be a time zone, such as Europe/Paris")
    .nullable(),
});

const changeSchema = readSettingsSchema
  .extend({
    maskPersonal: z.boolean(),
    neverStored: z.array(z.string()).overwrite(checkFields),
    dropAsk: z.boolean(),
    shapeOnly: z.boolean(),
    retentionDays: z
      .int("must be a whole number of days")
      .min(1, "must be at least 1")
      .max(36_500, "is too long")
      .nullable(),
  })
  .partial();

export async function loadIntake(db: Database, projectId: string): Promise<Intake & Reading> {
  const [row] = await db
    .select({ stored: intakeSettings, timeZone: projects.timeZone })
    .from(projects)
    .leftJoin(intakeSettings, eq(intakeSettings.projectId, projects.id))
    .where(eq(projects.id, projectId));
  return { ...(row?.stored ?? DEFAULT_INTAKE), projectTimeZone: row?.timeZone ?? "UTC" };
}

/** What is left out stays as it is. */
export async function changeIntake(db: Database, projectId: string, given: object): Promise<void> {
  const change = validate(changeSchema, given);
  await db.transaction(async (tx) => {
    const before = await loadIntake(tx, projectId);
    const masksMore =
      (change.maskPersonal && !before.maskPersonal) ||
      change.neverStored?.some((field) => !before.neverStored.includes(field));
    if (masksMore) await queueRemask(tx, projectId, { rewrites: false });
    await tx
      .insert(intakeSettings)
      .values({ ...DEFAULT_INTAKE, ...change, projectId })
      .onConflictDoUpdate({ target: intakeSettings.projectId, set: change });
  });
}
