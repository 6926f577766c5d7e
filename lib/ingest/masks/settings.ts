import type { Database } from "@/db/client";
import { installationSecret } from "@/lib/access/installation-secret";
import type { Privacy } from "@/lib/model/intake";
import { readField } from "./fields";
import { keyedStandIns } from "./marks";
import type { MaskSettings } from "./masker";

export async function loadMaskSettings(
  db: Database,
  { maskPersonal, neverStored }: Pick<Privacy, "maskPersonal" | "neverStored">,
): Promise<MaskSettings> {
  const standIns = keyedStandIns(await installationSecret(db, "stand-ins"));
  return { standIns, maskPersonal, fields: neverStored.map(readField) };
}
