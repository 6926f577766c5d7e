import { index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Role, Scope } from "@/lib/model/roles";
import { createdAt, instant } from "./columns";
import { projectId } from "./projects";

export const users = pgTable("users", {
  id: uuid().primaryKey().defaultRandom(),
  /** In lower case. */
  email: text().notNull().unique(),
  passwordHash: text().notNull(),
  role: text().$type<Role>().notNull(),
  /** Null for every project, later ones too. It does not bind an admin, but holds again on demotion. */
  projectIds: uuid().array(),
  createdAt: createdAt(),
});

const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

/** The cookie only names one of these rows, so deleting the row signs that browser out. */
export const sessions = pgTable(
  "sessions",
  {
    tokenHash: text().primaryKey(),
    userId: userId(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId)],
);

/** A browser in which the user has signed in. It opens nothing, but has its own count of guesses. */
export const knownBrowsers = pgTable(
  "known_browsers",
  {
    tokenHash: text().primaryKey(),
    userId: userId(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId)],
);

/** An account at an identity provider that signs in as the user, whatever address it gives. */
export const identities = pgTable(
  "identities",
  {
    issuer: text().notNull(),
    subject: text().notNull(),
    userId: userId(),
  },
  (table) => [primaryKey({ columns: [table.issuer, table.subject] }), index().on(table.userId)],
);

export const invitations = pgTable("invitations", {
  id: uuid().primaryKey().defaultRandom(),
  tokenHash: text().notNull().unique(),
  /** Null on the link for the first admin, who gives their own. */
  email: text().unique(),
  role: text().$type<Role>().notNull(),
  projectIds: uuid().array(),
  /** Null on the link for the first admin. */
  invitedBy: uuid().references(() => users.id, { onDelete: "cascade" }),
  expiresAt: instant().notNull(),
  createdAt: createdAt(),
});

export const passwordAttempts = pgTable("password_attempts", {
  /**
   * Hashed, because people type passwords into the email field. In a count of one network's or one
   * browser's attempts, the hash of that follows.
   */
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
