import { decode, encode } from "next-auth/jwt";
import { z } from "zod";
import type { Database } from "@/db/client";
import { sessionUser } from "@/lib/access/sessions";
import {
  accountFor,
  connectIdentity,
  type Identity,
  joinWithIdentity,
} from "@/lib/access/single-sign-on";
import type { User } from "@/lib/access/users";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";
import { readCookie, writeCookie } from "./cookies";

const PROOF_COOKIE = "valueloop.proof";
const PROOF_SECONDS = 10 * 60;

/** An invitation's token, or that of a session whose password was just confirmed. */
const proofSchema = z.union([
  z.object({ invitation: z.string() }),
  z.object({ session: z.string() }),
]);
type Proof = z.infer<typeof proofSchema>;

const sealing = () => ({ secret: getConfig().NEXTAUTH_SECRET ?? "", salt: PROOF_COOKIE });

/** Keeps what shows who this is while the browser is away at a provider. */
export async function carryProof(proof: Proof): Promise<void> {
  const sealed = await encode({ ...sealing(), token: proof, maxAge: PROOF_SECONDS });
  await writeCookie(PROOF_COOKIE, sealed, PROOF_SECONDS);
}

async function takeProof(): Promise<Proof | undefined> {
  const token = await readCookie(PROOF_COOKIE);
  if (!token) return undefined;
  await writeCookie(PROOF_COOKIE, "", 0);
  return proofSchema.safeParse(await decode({ ...sealing(), token }).catch(() => null)).data;
}

async function redeem(
  db: Database,
  proof: Proof,
  identity: Identity,
  verifiedEmail: string | null,
): Promise<User | null> {
  if ("invitation" in proof) return joinWithIdentity(db, proof.invitation, identity, verifiedEmail);
  const user = await sessionUser(db, proof.session);
  if (user) await connectIdentity(db, user, identity);
  return user;
}

/** Who has come back from a provider, or null if they may not come in. */
export async function admit(
  identity: Identity,
  verifiedEmail: string | null,
): Promise<User | null> {
  const db = getDatabase();
  const proof = await takeProof();
  return (
    (proof && (await redeem(db, proof, identity, verifiedEmail))) ??
    accountFor(db, identity, verifiedEmail)
  );
}
