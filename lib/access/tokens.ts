import { createHash, randomBytes } from "node:crypto";

/** 192 random bits, in hex so that a double click selects all of it. */
export function newToken(): string {
  return randomBytes(24).toString("hex");
}

/** A token is too random to guess, so unlike a password it needs no slow hash. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
