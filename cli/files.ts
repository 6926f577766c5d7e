import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import type { Database } from "@/db/client";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { describeGaps, listEmitters } from "@/lib/ingest/emitter-tallies";
import { describeDoubts } from "@/lib/model/doubts";
import type { ImportResult } from "@/lib/model/imports";
import type { ReadChoice } from "@/lib/model/intake";
import { decodeJson } from "@/lib/readers/decode";
import { describeRejections } from "@/lib/readers/rejections";
import { importAnyFile } from "@/lib/transfer/import-traces";
import { messageOf, UserError } from "@/lib/util/errors";
import { plural } from "@/lib/util/text";
import { note, showProgress } from "./terminal";

const STANDARD_INPUT = "-";

/** Before any work, so that a mistyped name leaves nothing half done. */
export async function checkFiles(files: readonly string[]): Promise<void> {
  for (const file of files.filter((name) => name !== STANDARD_INPUT)) {
    const stats = await stat(file).catch((error) => {
      const cause = error.code === "ENOENT" ? "there is no such file" : messageOf(error);
      throw new UserError("not_found", `${file}: ${cause}.`);
    });
    if (stats.isDirectory()) {
      throw new UserError("invalid_input", `${file} is a folder. Name the files in it.`);
    }
  }
}

function naming(file: string, error: unknown): never {
  throw error instanceof UserError ? new UserError(error.code, `${file}: ${error.message}`) : error;
}

export async function importTools(db: Database, projectId: string, file: string): Promise<void> {
  try {
    const { catalogues } = await storeCatalogues(db, projectId, decodeJson(await readFile(file)));
    note(`${file}: the tools of ${plural(catalogues.length, "server")}`);
  } catch (error) {
    naming(file, error);
  }
}

/** Warns of bad records, and fails when the file has no good one. */
export async function importTraces(
  db: Database,
  projectId: string,
  file: string,
  choices: readonly ReadChoice[],
): Promise<ImportResult> {
  const isPiped = file === STANDARD_INPUT;
  const stream = isPiped ? process.stdin : createReadStream(file);
  const size = isPiped ? 0 : (await stat(file)).size;

  const counts = await importAnyFile(
    db,
    projectId,
    { name: isPiped ? "standard input" : path.basename(file), bytes: stream, choices },
    {
      onProgress({ accepted, duplicates }) {
        const share = size ? `${Math.floor((100 * stream.bytesRead) / size)}%, ` : "";
        showProgress(`${file}: ${share}${plural(accepted + duplicates, "call")}`);
      },
    },
  ).catch((error) => naming(file, error));

  showProgress("");
  for (const warning of describeRejections(counts.rejections, counts.rejected)) {
    note(`warning: ${file}, ${warning}`);
  }
  const isZoneGiven = choices.some(({ setting, value }) => setting === "fileTimeZone" && value);
  const doubts = isZoneGiven ? { ...counts.doubts, zoneless: 0 } : counts.doubts;
  for (const warning of describeDoubts(doubts, "command")) note(`warning: ${file}: ${warning}`);
  if (counts.accepted + counts.duplicates > 0) return counts;
  const spans =
    counts.ignored > 0 ? ` It has ${plural(counts.ignored, "span")}, and none names a tool.` : "";
  throw new UserError("invalid_input", `${file} holds no call that could be imported.${spans}`);
}

export async function warnOfGaps(db: Database, projectId: string): Promise<void> {
  for (const gap of describeGaps(await listEmitters(db, projectId))) note(`warning: ${gap}`);
}
