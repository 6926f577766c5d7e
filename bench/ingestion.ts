/** This build's ingestion over HTTP, as a share of another build's in the same run. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chunks } from "@/lib/util/collections";
import { formatPercent } from "@/lib/util/format";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { type RunningBuild, startBuild } from "./speed/running-build";
import { perSecond, secondsFor } from "./speed/stage";
import { BATCH, batchesOf, loadTraffic } from "./speed/traffic";

const COPIES = 4;

/** Batch by batch, and each first in turn, so that both meet the same machine. */
async function compare(batches: JsonObject[][], thisBuild: RunningBuild, other: RunningBuild) {
  const [ours, theirs] = [
    { ...thisBuild, seconds: 0 },
    { ...other, seconds: 0 },
  ];
  const sides = [ours, theirs];
  for (const batch of batches) {
    const body = stringifyJson(batch);
    for (const side of sides.reverse()) side.seconds += await secondsFor(() => side.send(body));
  }
  const count = batches.flat().length;
  const share = formatPercent(theirs.seconds / ours.seconds);
  return `${perSecond(count, ours.seconds)}, ${share} of the other build's ${perSecond(count, theirs.seconds)}`;
}

const [corpus, checkout] = process.argv.slice(2);
if (!corpus || !checkout) {
  console.error("Usage: npm run bench:ingestion -- CORPUS BUILT_CHECKOUT");
  process.exit(1);
}
const traffic = await loadTraffic(corpus);
const folder = await mkdtemp(path.join(tmpdir(), "valueloop-bench-"));
const ours = await startBuild(".", path.join(folder, "ours"));
const theirs = await startBuild(checkout, path.join(folder, "theirs"));
try {
  // Not counted, since code is slow until it has been compiled.
  await compare(batchesOf(traffic, 1, COPIES), ours, theirs);
  console.log(`Batches of ${BATCH}: ${await compare(batchesOf(traffic, COPIES), ours, theirs)}`);
  const singles = chunks(traffic(COPIES + 1).slice(0, BATCH), 1);
  console.log(`Single calls: ${await compare(singles, ours, theirs)}`);
} finally {
  await Promise.all([ours.stop(), theirs.stop()]);
  await rm(folder, { recursive: true, force: true });
}
