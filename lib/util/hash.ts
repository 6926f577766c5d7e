import { hash } from "node:crypto";
import { canonicalJson, type Json } from "./json";

/** 128 bits of SHA-256, in hex. Stored ids are made with this, so it must never change. */
export const hashOfText = (text: string) => hash("sha256", text, "hex").slice(0, 32);

export const hashOf = (value: Json) => hashOfText(canonicalJson(value));

/** The same UUID for the same value, for a row that two writers may both try to insert. */
export function uuidOf(value: Json): string {
  const versionAndVariant = /^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/;
  return hashOf(value).replace(versionAndVariant, "$1-$2-8$3-8$4-$5");
}
