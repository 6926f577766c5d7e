import { Readable } from "node:stream";
import { afterAll, expect, test } from "vitest";
import { backUp, restore } from "@/db/backup";
import { audit } from "@/lib/access/audit";
import { recountDays } from "@/lib/counts/recount-days";
import { followUp } from "@/lib/fixes/follow-up";
import { changeIntake } from "@/lib/ingest/intake";
import { parseConfig } from "@/lib/runtime/config";
import { testDatabase, testProject } from "@/test/database";
import { startGitHub } from "@/test/github-server";
import { startJudgeServer } from "@/test/judge-provider";
import { leaveWorkWaiting, quotingJudge, sendTraffic, workWithIt } from "@/test/marked-project";
import { tablesHolding } from "@/test/search-database";
import { createMint } from "@/test/secret-forms";
import { grade } from "@/test/traffic";
import { queueRemask } from "./queue";
import { remask } from "./remask";

const [marked, { db }] = [await testDatabase(), await testDatabase()];
const judge = await startJudgeServer();
const github = await startGitHub();
afterAll(() => {
  for (const service of [judge, github]) service.close();
});

test("a secret that got into every field, and into all that was made of them, leaves every table", async () => {
  const project = await testProject(marked.db);
  const config = parseConfig({ ...judge.variables(), ...github.variables });
  const marking = { db: marked.db, project, config, marker: "wombat" };
  judge.respond = quotingJudge("wombat");
  await sendTraffic(marking);
  await workWithIt(marking);
  await leaveWorkWaiting(marking);

  // Today's masks would let no secret in, so the marker becomes one in a backup. A call keeps its id.
  const body = createMint("every table").hex(32);
  const lines: string[] = [];
  await backUp(marked.db, async (line) => {
    lines.push(line.trimEnd().replace(/wombat(?!-\d+-\d)/gi, `hf_${body}`));
  });
  await restore(db, Readable.from(lines));
  expect((await tablesHolding(db, body)).length).toBeGreaterThanOrEqual(30);

  const doer = { projectId: project.id, actor: "dana@example.com" };
  const setting = "Made a key for kim@example.com";
  await audit(db, doer, "settings", setting);
  await changeIntake(db, project.id, { maskPersonal: true });
  await queueRemask(db, project.id, { rewrites: true });
  await remask(db, project.id);
  await grade(db, project.id);
  await followUp(db, project.id);
  await recountDays(db, project);
  expect(await tablesHolding(db, body)).toEqual([]);
  expect(await tablesHolding(db, "for kim@example.com")).toEqual(["audit_events"]);
});
