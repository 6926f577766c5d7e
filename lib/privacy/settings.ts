import type { Database } from "@/db/client";
import { installationSecrets } from "@/db/schema/access";
import { installationSecret } from "@/lib/access/installation-secret";
import type { Privacy } from "@/lib/model/intake";
import { readField } from "./fields";
import { keyedStandIns } from "./marks";
import type { MaskSettings } from "./masker";

const KEY_NAME = "stand-ins";

/** For a throw-away database, whose report must be the same on every run. */
export async function fixStandIns(db: Database): Promise<void> {
  await db.insert(installationSecrets).values({ name: KEY_NAME, value: "fixed" });
}

export async function loadMaskSettings(
  db: Database,
  { maskPersonal, neverStored }: Pick<Privacy, "maskPersonal" | "neverStored">,
): Promise<MaskSettings> {
  const standIns = keyedStandIns(await installationSecret(db, KEY_NAME));
  return { standIns, maskPersonal, fields: neverStored.map(readField) };
}
