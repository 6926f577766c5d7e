import { createHash } from "node:crypto";
import { canonicalJson, type Json } from "./json";

/** 128 bits of SHA-256, in hex. Stored ids are made with this, so it must never change. */
export function hashOf(value: Json): string {
  return createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, 32);
}
