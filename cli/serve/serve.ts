import { withAbsolutePaths } from "@/db/server-url";
import { loadDemo } from "@/demo/load";
import { createSetupToken, sessionSecret } from "@/lib/access/setup";
import { startWorker } from "@/lib/jobs/worker";
import { noteJudgeIsSet } from "@/lib/judge/judge";
import { getConfig } from "@/lib/runtime/config";
import { openDatabase } from "@/lib/runtime/open-database";
import { UserError } from "@/lib/util/errors";
import { untilStopped } from "../signals";
import { note } from "../terminal";
import { using } from "../with-database";
import { claimPort, originOf } from "./address";
import { startWeb, type WebProgram } from "./web-process";

export interface ServeOptions {
  host: string;
  port: number;
  worker: boolean;
  demo?: boolean;
  webProgram: WebProgram;
}

function announce(origin: string, setupToken: string | null): void {
  console.log(`Valueloop is running at ${origin}`);
  if (setupToken) console.log(`Create the first admin: ${origin}/invite/${setupToken}`);
}

/** Runs until it is stopped. The embedded database and the worker live in this process. */
export async function serve({ host, worker, webProgram, ...options }: ServeOptions): Promise<void> {
  const config = getConfig();
  const port = await claimPort(host, options.port);
  const localOrigin = originOf(host, port);
  const publicOrigin = config.NEXTAUTH_URL ? new URL(config.NEXTAUTH_URL).origin : localOrigin;

  await using(openDatabase(config, { mustHost: true }), async (connection) => {
    if (options.demo) {
      note("Loading the demo…");
      await loadDemo(connection.db);
    }
    // Or a worker that starts later would take what arrives meanwhile for history.
    if (!worker) await noteJudgeIsSet(connection.db, config);
    const stopped = untilStopped();
    const web = await startWeb(webProgram, localOrigin, {
      HOSTNAME: host,
      PORT: String(port),
      // Absolute, since Next changes the working folder.
      VALUELOOP_DATA: config.VALUELOOP_DATA,
      VALUELOOP_JUDGE_FOLDER: config.VALUELOOP_JUDGE_FOLDER,
      DATABASE_URL: withAbsolutePaths(config.DATABASE_URL ?? ""),
      NEXTAUTH_URL: publicOrigin,
      NEXTAUTH_SECRET: config.NEXTAUTH_SECRET ?? (await sessionSecret(connection.db)),
    });
    const stopWorker = worker
      ? await startWorker(connection, { ...config, NEXTAUTH_URL: publicOrigin })
      : null;
    announce(publicOrigin, await createSetupToken(connection.db));

    const crashed = await Promise.race([stopped.then(() => false), web.exited.then(() => true)]);
    await Promise.all([web.stop(), stopWorker?.()]);
    if (crashed) throw new UserError("unavailable", "The web server stopped unexpectedly.");
  });
}
