import type { Command } from "commander";
import { Option } from "commander";
import type { Database } from "@/db/client";
import { audit } from "@/lib/access/audit";
import { changeIntake, loadIntake } from "@/lib/ingest/intake";
import { UserError } from "@/lib/model/errors";
import { DATE_ORDERS, type DateOrder } from "@/lib/model/intake";
import { collect } from "./files";

export interface ReadFlags {
  map?: string[];
  dates?: DateOrder;
}

export function withReadFlags(command: Command): Command {
  return command
    .option(
      "--map <field=path>",
      "where a field is, such as customer=metadata.org; may be repeated",
      collect,
    )
    .addOption(
      new Option("--dates <order>", "how to read 03/11/2026").choices(Object.keys(DATE_ORDERS)),
    );
}

/** Adds the flags to the project's settings. `--map customer=` takes that field out of them. */
export async function applyReadFlags(
  db: Database,
  projectId: string,
  { map = [], dates }: ReadFlags,
): Promise<void> {
  if (map.length === 0 && !dates) return;
  const { mapping, dateOrder } = await loadIntake(db, projectId);
  const paths = new Map(Object.entries(mapping));
  for (const pair of map) {
    const [, field, path] = /^(\w+)=(.*)$/.exec(pair) ?? [];
    if (!field)
      throw new UserError(
        "invalid_input",
        "Write --map as FIELD=PATH, such as customer=metadata.org.",
      );
    if (path) paths.set(field, path);
    else paths.delete(field);
  }
  await changeIntake(db, projectId, {
    mapping: Object.fromEntries(paths),
    dateOrder: dates ?? dateOrder,
  });
  await audit(db, { projectId, actor: null }, "settings", "Changed the mapping of fields");
}
