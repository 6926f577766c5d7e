import type { Attempt } from "@/lib/model/evals";
import type { Trial } from "./attempt";
import { replayFault } from "./checks";
import type { RunnableCase } from "./eval-case";

/** Makes the case's own calls. Either all of them are allowed, or none is made. */
export async function replay(trial: Trial, { calls, expectation }: RunnableCase): Promise<Attempt> {
  const listed = trial.server.snapshot.tools.map(({ name }) => name);
  const gone = calls.find(({ tool }) => !listed.includes(tool));
  if (gone) return trial.judge(`The server has no tool ${gone.tool}.`);
  const write = calls.find(({ tool }) => !trial.mayCall(tool));
  if (write) return trial.skipFor(write.tool);

  for (const call of calls) await trial.call(call);
  return trial.judge(replayFault(expectation, trial.outputs));
}
