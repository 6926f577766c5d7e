import { z } from "zod";
import { MAX_NAME_LENGTH, MIN_PASSWORD_LENGTH } from "@/lib/model/account-limits";
import { ROLES, type Role, SCOPES, type Scope } from "@/lib/model/roles";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";

const MAX_PASSWORD_LENGTH = 1000;
const MAX_EMAIL_LENGTH = 254;

function parse<Value>(schema: z.ZodType<Value>, input: unknown, message: string): Value {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new UserError("invalid_input", message);
  return parsed.data;
}

export function normalizeEmail(email: string): string {
  return storableText(email).trim().toLowerCase();
}

/** Accepts what a browser's email field accepts, which includes admin@localhost. */
export function parseEmail(email: string): string {
  const schema = z.email({ pattern: z.regexes.html5Email }).max(MAX_EMAIL_LENGTH);
  return parse(schema, normalizeEmail(email), "Enter an email address, such as ada@example.com.");
}

export function parsePassword(password: string): string {
  const schema = z.string().min(MIN_PASSWORD_LENGTH).max(MAX_PASSWORD_LENGTH);
  const range = `${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH}`;
  return parse(schema, password, `A password needs ${range} characters.`);
}

export function parseRole(role: string): Role {
  return parse(z.enum(ROLES), role, `The role must be one of: ${ROLES.join(", ")}.`);
}

export function parseScopes(scopes: readonly string[]): Scope[] {
  const message = `A key needs one or more of these scopes: ${SCOPES.join(", ")}.`;
  const given = parse(z.array(z.enum(SCOPES)).min(1), scopes, message);
  return SCOPES.filter((scope) => given.includes(scope));
}

/** On one line, and without the control characters that would act on a terminal. */
export function normalizeName(name: string): string {
  return name
    .toWellFormed()
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export function parseName(name: string): string {
  const schema = z.string().min(1).max(MAX_NAME_LENGTH);
  return parse(schema, normalizeName(name), `A name needs 1 to ${MAX_NAME_LENGTH} characters.`);
}

/** PostgreSQL answers a malformed UUID with an error, where the caller should hear "not found". */
export function isUuid(id: string): boolean {
  return z.guid().safeParse(id).success;
}
