import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { rename } from "node:fs/promises";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Command } from "commander";
import { backUp, restore } from "@/db/backup";
import { gunzip } from "@/lib/readers/bytes";
import { plural } from "@/lib/util/text";
import { checkFiles } from "./files";
import { note } from "./terminal";
import { withDatabase } from "./with-database";

async function writeBackup(file: string): Promise<void> {
  // Under another name at first, so that a failure cannot replace a good backup with half of one.
  const partial = `${file}.partial`;
  const gzip = createGzip();
  const saved = pipeline(gzip, createWriteStream(partial, { mode: 0o600 }));
  async function write(text: string): Promise<void> {
    if (!gzip.write(text)) await Promise.race([once(gzip, "drain"), saved]);
  }
  await Promise.all([saved, withDatabase((db) => backUp(db, write)).then(() => gzip.end())]);
  await rename(partial, file);
  note(`Wrote ${file}.`);
}

async function* linesIn(file: string): AsyncGenerator<string> {
  yield* createInterface({ input: Readable.from(gunzip(createReadStream(file))) });
}

export const backupCommand = new Command("backup")
  .description("write the whole installation to one gzipped file")
  .argument("<file>")
  .action(writeBackup);

export const restoreCommand = new Command("restore")
  .description("read a backup into an empty database, embedded or at DATABASE_URL")
  .argument("<file>")
  .action(async (file: string) => {
    await checkFiles([file]);
    note(`Restored ${plural(await withDatabase((db) => restore(db, linesIn(file))), "row")}.`);
  });
