import { eq, sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { keys } from "@/db/schema/access";
import { testDatabase, testProject } from "@/test/database";
import { authorizeKey, createKey, listKeys, revokeKey } from "./keys";
import {
  createProject,
  ensureProject,
  findProject,
  findProjectBySlug,
  updateProject,
} from "./projects";

const { db } = await testDatabase();

describe("a project", () => {
  test("is made once, however many ask at once and in whatever case", async () => {
    const made = await Promise.all(["Shop", "shop", " SHOP "].map((n) => ensureProject(db, n)));
    expect(new Set(made.map((project) => project.id)).size).toBe(1);
    await expect(createProject(db, { name: "sHop", timeZone: "UTC" })).rejects.toThrow("already");
  });

  test("in any script gets its own slug", async () => {
    const names = ["目录", "Каталог", "new", "nul\0 and half \ud83d"];
    for (const made of await Promise.all(names.map((name) => ensureProject(db, name)))) {
      expect(made.slug).not.toBe("new");
      expect(await findProjectBySlug(db, made.slug)).toEqual(made);
    }
    expect(await findProjectBySlug(db, "\0")).toBeNull();
  });

  test("keeps its slug when renamed, and is found by either", async () => {
    const { id } = await ensureProject(db, "Before");
    await updateProject(db, id, { name: "After", timeZone: "Europe/Paris" });
    const renamed = { id, slug: "before", timeZone: "Europe/Paris" };
    expect(await findProject(db, "after")).toMatchObject(renamed);
    expect(await findProject(db, "before")).toMatchObject(renamed);
  });

  test.each(["Asia/Calcutta", "asia/kolkata"])("takes the time zone %s", async (timeZone) => {
    const project = await createProject(db, { name: `In ${timeZone.length}`, timeZone });
    const [{ clock }] = await db.execute(sql`
      select to_char(timestamptz '2026-01-01 00:00Z' at time zone ${project.timeZone}, 'HH24:MI') as clock
    `);
    expect(clock).toBe("05:30");
  });

  test.each(["Mars/Olympus", "+05:00", "UTC+3", "\0", ""])("refuses the zone %j", async (zone) => {
    const creating = createProject(db, { name: "Nowhere", timeZone: zone });
    await expect(creating).rejects.toThrow("is not a time zone");
  });

  test.each([" ", "x".repeat(61)])("refuses the name %j", async (name) => {
    await expect(ensureProject(db, name)).rejects.toThrow("A name needs");
  });
});

describe("a key", () => {
  async function ingestKey() {
    const project = await testProject(db);
    return { project, key: await createKey(db, project.id, { name: "CI", scopes: ["ingest"] }) };
  }

  test("opens its project for its scopes, and is stored only as a hash", async () => {
    const { project, key } = await ingestKey();
    expect(await authorizeKey(db, key.secret, "ingest")).toEqual(project);
    await expect(authorizeKey(db, key.secret, "read")).rejects.toMatchObject({ code: "forbidden" });
    await expect(authorizeKey(db, key.prefix, "ingest")).rejects.toThrow("not known");
    expect(JSON.stringify(await db.select().from(keys))).not.toContain(key.secret);
  });

  test("is revoked only through its own project", async () => {
    const { project, key } = await ingestKey();
    const other = await testProject(db);
    await expect(revokeKey(db, other.id, key.prefix)).rejects.toThrow("no such key");
    await revokeKey(db, project.id, key.prefix);
    await expect(authorizeKey(db, key.secret, "ingest")).rejects.toThrow("revoked");
  });

  test("records a use only when the last record is old", async () => {
    const { project, key } = await ingestKey();
    async function lastUseAfter(lastUsedAt: Date): Promise<number | undefined> {
      await db.update(keys).set({ lastUsedAt }).where(eq(keys.id, key.id));
      await authorizeKey(db, key.secret, "ingest");
      return (await listKeys(db, project.id))[0].lastUsedAt?.getTime();
    }
    const recent = Date.now() - 1000;
    expect(await lastUseAfter(new Date(recent))).toBe(recent);
    expect(await lastUseAfter(new Date(0))).toBeGreaterThan(recent);
  });

  test.each([[[]], [["admin"]]])("cannot have the scopes %j", async (scopes) => {
    const project = await testProject(db);
    await expect(createKey(db, project.id, { name: "CI", scopes })).rejects.toThrow("scopes");
  });
});
