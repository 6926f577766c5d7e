import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { dueThreads } from "@/db/schema/queues";
import { stringifyJson } from "@/lib/util/json";
import { type Installation, withInstallations } from "./installation";
import { batchesOf, type Traffic } from "./traffic";

const COPIES = 8;
const WORKERS = 4;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Ids of conversations are drawn at random, so they are left out. */
async function reportOf({ command }: Installation): Promise<unknown> {
  return JSON.parse((await command("report", "--json")).replace(UUID, ""));
}

/** Returns how many it killed. Each is replaced at once. */
async function killWhileDue({ db, startWorker, end }: Installation): Promise<number> {
  const workers = await Promise.all(Array.from({ length: WORKERS }, startWorker));
  let kills = 0;
  for (; (await db.$count(dueThreads)) > 0; kills++) {
    await sleep(400 * Math.random());
    const [victim] = workers.splice(Math.floor(WORKERS * Math.random()), 1);
    if (victim) await end(victim, "SIGKILL");
    workers.push(await startWorker());
  }
  return kills;
}

export function compareKilledWorkers(traffic: Traffic): Promise<void> {
  return withInstallations([".", "."], async ([calm, rough]) => {
    if (!calm || !rough) return;
    for (const batch of batchesOf(traffic, COPIES)) {
      for (const { send } of [calm, rough]) await send(stringifyJson(batch));
    }
    await calm.startWorker();
    await calm.secondsUntilGraded();
    const kills = await killWhileDue(rough);
    await rough.secondsUntilGraded();

    const isSame = isDeepStrictEqual(await reportOf(calm), await reportOf(rough));
    console.log(
      `${WORKERS} workers, ${kills} kills: ${isSame ? "the same" : "ANOTHER"} report as one worker`,
    );
    if (!isSame) process.exitCode = 1;
  });
}
