import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";

const RUNS = 5;
const CALL = {
  tool: "search_tables",
  user_query: "Does the orders table exist?",
  arguments: { query: "orders" },
  response: { results: [{ name: "orders" }] },
};

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The median seconds that a built checkout takes for `--help`, and to report on a file of one call. */
export async function measureStartUp(checkout: string): Promise<{ help: number; report: number }> {
  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-start-up-"));
  const file = path.join(folder, "call.jsonl");
  const program = path.resolve(checkout, "bin/valueloop.js");
  const secondsFor = async (...args: string[]) =>
    (await execa(process.execPath, [program, ...args])).durationMs / 1000;

  try {
    await writeFile(file, `${JSON.stringify(CALL)}\n`);
    const help: number[] = [];
    const report: number[] = [];
    // In turns, so that a busy moment of the machine slows both.
    for (let run = 0; run < RUNS; run++) {
      help.push(await secondsFor("--help"));
      report.push(await secondsFor("report", file, "--no-judge"));
    }
    return { help: median(help), report: median(report) };
  } finally {
    await rm(folder, { recursive: true });
  }
}
