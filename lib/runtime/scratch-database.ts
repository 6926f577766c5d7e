import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Connection } from "@/db/client";
import { openDatabase } from "./open-database";

/** An empty embedded database that is deleted when it closes. */
export async function openScratchDatabase(): Promise<Connection> {
  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-"));
  const connection = await openDatabase({ VALUELOOP_DATA: folder });
  return {
    ...connection,
    async close() {
      await connection.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
