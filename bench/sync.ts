/** Shows with strace that the embedded database syncs a call's log before the server answers 200. */
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { install } from "./speed/installation";

const TOOL = "traced_tool";
const STEPS: [title: string, pattern: RegExp][] = [
  ["The call is written to the log", new RegExp(`pwrite64\\(\\d+<[^>]*/pg_wal/.*${TOOL}`)],
  ["The log is synced", /fsync\(\d+<[^>]*\/pg_wal\//],
  ["The server answers", /HTTP\/1\.1 200 /],
];

async function traceOneCall(folder: string): Promise<string[]> {
  const file = path.join(folder, "trace");
  const calls = "trace=pwrite64,fsync,write,writev";
  const strace = ["strace", "-f", "-y", "-s", "4000000", "-e", calls, "-o", file];
  const build = await install(".", strace);
  await build.send(JSON.stringify([{ tool: TOOL }])).finally(build.remove);
  return (await readFile(file, "utf8")).split("\n");
}

const folder = await mkdtemp(path.join(tmpdir(), "valueloop-bench-"));
const lines = await traceOneCall(folder).finally(() => rm(folder, { recursive: true }));
let last = -1;
for (const [title, pattern] of STEPS) {
  last = lines.findIndex((line, at) => at > last && pattern.test(line));
  if (last < 0) throw new Error(`This did not happen in its turn: ${title}.`);
  console.log(
    `${title}, on line ${last + 1}:\n  ${lines[last]?.replace(folder, "").slice(0, 110)}`,
  );
}
