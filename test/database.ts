import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterAll, inject } from "vitest";
import { type Connection, connect, type Database } from "@/db/client";
import { projects } from "@/db/schema/projects";
import { openScratchDatabase } from "@/lib/runtime/scratch-database";

export const openEmbedded = () => openScratchDatabase(inject("templates").embedded);

async function createOnServer(serverUrl: string): Promise<Connection> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const admin = connect({ url: serverUrl }, 1);
  const template = sql.identifier(inject("templates").onServer);
  await admin.db.execute(sql`create database ${sql.identifier(name)} template ${template}`);

  const url = new URL(serverUrl);
  url.pathname = name;
  const connection = connect({ url: url.href });
  return {
    ...connection,
    async close() {
      await connection.close();
      await admin.db.execute(sql`drop database ${sql.identifier(name)} with (force)`);
      await admin.close();
    },
  };
}

/** An empty database for this test file: embedded, or on the server at TEST_DATABASE_URL. */
export async function testDatabase(): Promise<Connection> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  const connection = await (serverUrl ? createOnServer(serverUrl) : openEmbedded());
  afterAll(() => connection.close());
  return connection;
}

export async function testProject(db: Database, timeZone = "UTC") {
  const name = `project-${randomUUID().slice(0, 8)}`;
  const [project] = await db.insert(projects).values({ name, slug: name, timeZone }).returning();
  return project;
}
