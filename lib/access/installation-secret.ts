import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { installationSecrets } from "@/db/schema/access";
import { newToken } from "./tokens";

/** Made when it is first asked for, and shared by all processes. */
export async function installationSecret(db: Database, name: string): Promise<string> {
  const [secret] = await db
    .select()
    .from(installationSecrets)
    .where(eq(installationSecrets.name, name));
  if (secret) return secret.value;
  await db.insert(installationSecrets).values({ name, value: newToken() }).onConflictDoNothing();
  return installationSecret(db, name);
}
