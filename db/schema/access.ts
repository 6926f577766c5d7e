import { index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Role, Scope } from "@/lib/model/roles";
import { createdAt, instant } from "./columns";
import { projectId } from "./projects";

export const users = pgTable("users", {
  id: uuid().primaryKey().defaultRandom(),
  /** In lower case. */
  email: text().notNull().unique(),
  passwordHash: text().notNull(),
  role: text().$type<Role>().notNull(),
  createdAt: createdAt(),
});

/** The cookie only names one of these rows, so deleting the row signs that browser out. */
export const sessions = pgTable(
  "sessions",
  {
    tokenHash: text().primaryKey(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const invitations = pgTable("invitations", {
  id: uuid().primaryKey().defaultRandom(),
  tokenHash: text().notNull().unique(),
  /** Null on the link for the first admin, who gives their own. */
  email: text().unique(),
  role: text().$type<Role>().notNull(),
  expiresAt: instant().notNull(),
  createdAt: createdAt(),
});

export const passwordAttempts = pgTable("password_attempts", {
  /** Hashed, because people type passwords into the email field. */
  emailHash: text().primaryKey(),
  count: integer().notNull(),
  expiresAt: instant().notNull(),
});

export const keys = pgTable(
  "keys",
  {
    id: uuid().primaryKey().defaultRandom(),
    projectId: projectId(),
    name: text().notNull(),
    /** The start of the secret, by which people tell keys apart. */
    prefix: text().notNull().unique(),
    secretHash: text().notNull().unique(),
    scopes: text().array().$type<Scope[]>().notNull(),
    createdAt: createdAt(),
    lastUsedAt: instant(),
    revokedAt: instant(),
  },
  (table) => [index().on(table.projectId)],
);

/** Secrets that the installation makes for itself, and that all its processes must share. */
export const installationSecrets = pgTable("installation_secrets", {
  name: text().primaryKey(),
  value: text().notNull(),
});
