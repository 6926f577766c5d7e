import { hash } from "node:crypto";
import { canonicalJson, type Json } from "./json";

/** 128 bits of SHA-256, in hex. Stored ids are made with this, so it must never change. */
export function hashOf(value: Json): string {
  return hash("sha256", canonicalJson(value), "hex").slice(0, 32);
}

/** The same UUID for the same value, for a row that two writers may both try to insert. */
export function uuidOf(value: Json): string {
  const versionAndVariant = /^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/;
  return hashOf(value).replace(versionAndVariant, "$1-$2-8$3-8$4-$5");
}
