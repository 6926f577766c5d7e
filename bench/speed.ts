import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "@/lib/util/errors";
import { measureGrading } from "./speed/grading";
import { measureIngestion } from "./speed/ingestion";
import { measureOtlp } from "./speed/otlp";
import { measureScreens } from "./speed/screens";
import { setStage } from "./speed/stage";
import { loadTraffic } from "./speed/traffic";

const USAGE =
  "Usage: npm run bench -- CORPUS [--calls 2000000] [--phoenix PROGRAM]. DATABASE_URL, if set, must name an empty database.";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { calls: { type: "string", default: "2000000" }, phoenix: { type: "string" } },
    allowPositionals: true,
  });
  const [corpus] = positionals;
  const size = Number(values.calls);
  if (!corpus || !(size >= 0)) throw new UserError("invalid_input", USAGE);
  const traffic = await loadTraffic(corpus);

  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-bench-"));
  const stage = await setStage(folder);
  try {
    await measureIngestion(stage, traffic);
    await measureOtlp(stage, traffic, values.phoenix);
    await measureGrading(stage, traffic);
    if (size > 0) await measureScreens(stage, traffic, size);
  } finally {
    await stage.close();
    await rm(folder, { recursive: true, force: true });
  }
}

await main().catch((error) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
