import { afterAll, beforeEach } from "vitest";
import { type JudgeServer, startJudgeServer } from "./judge-provider";

/** A model provider for this test file. Before each test it passes everything again. */
export async function judgeServer(): Promise<JudgeServer> {
  const server = await startJudgeServer();
  beforeEach(server.reset);
  afterAll(server.close);
  return server;
}
