import { Command } from "commander";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { audit } from "@/lib/access/audit";
import { parseName, parseScopes } from "@/lib/access/input";
import {
  createKey,
  describeNewKey,
  type Key,
  listKeys,
  prefixOf,
  projectOfKey,
  revokeKey,
} from "@/lib/access/keys";
import { ensureProject, findProject, listProjects } from "@/lib/access/projects";
import { SCOPES } from "@/lib/model/roles";
import { UserError } from "@/lib/util/errors";
import { formatColumns } from "./terminal";
import { withDatabase } from "./with-database";

async function create(options: { project: string; scope: string; name: string }): Promise<void> {
  // Checked first, so that a mistyped option leaves no new project behind.
  const name = parseName(options.name);
  const scopes = parseScopes(options.scope.split(",").map((scope) => scope.trim()));
  await withDatabase(async (db) => {
    const project = await ensureProject(db, options.project);
    const key = await createKey(db, project.id, { name, scopes });
    await audit(
      db,
      { projectId: project.id, actor: null },
      "keys",
      describeNewKey(key.secret, scopes),
    );
    console.log(key.secret);
  });
}

async function projectsToList(db: Database, name: string | undefined): Promise<Project[]> {
  if (name === undefined) return listProjects(db);
  const project = await findProject(db, name);
  if (!project) throw new UserError("not_found", `There is no project named ${name}.`);
  return [project];
}

function keyRow(project: Project, key: Key): string[] {
  const lastUsed = key.lastUsedAt?.toISOString() ?? "never";
  const state = key.revokedAt ? "revoked" : "active";
  return [key.prefix, project.slug, key.scopes.join(","), state, lastUsed, key.name];
}

function list(options: { project?: string }): Promise<void> {
  return withDatabase(async (db) => {
    const rows = [["PREFIX", "PROJECT", "SCOPES", "STATE", "LAST USED", "NAME"]];
    for (const project of await projectsToList(db, options.project)) {
      const keys = await listKeys(db, project.id);
      rows.push(...keys.map((key) => keyRow(project, key)));
    }
    console.log(formatColumns(rows));
  });
}

function revoke(keyOrPrefix: string): Promise<void> {
  const prefix = prefixOf(keyOrPrefix);
  return withDatabase(async (db) => {
    const project = await projectOfKey(db, prefix);
    if (!project) {
      throw new UserError(
        "not_found",
        `No key has the prefix ${prefix}. See \`valueloop keys list\`.`,
      );
    }
    await revokeKey(db, project.id, prefix);
    await audit(db, { projectId: project.id, actor: null }, "keys", `Revoked the key ${prefix}`);
    console.error(`Revoked ${prefix} of ${project.name}.`);
  });
}

export const keysCommand = new Command("keys").description("manage the keys of the HTTP API");

keysCommand
  .command("create")
  .description("create a key, and print it")
  .requiredOption("--project <name>", "its project, which is created if need be")
  .option("--scope <scopes>", `one or more of ${SCOPES.join(",")}`, "ingest")
  .option("--name <name>", "what will use it", "Command line")
  .action(create);

keysCommand
  .command("list")
  .description("list keys by their prefixes")
  .option("--project <name>", "only this project's")
  .action(list);

keysCommand
  .command("revoke <prefix>")
  .description("revoke a key, given its prefix or all of it")
  .action(revoke);
