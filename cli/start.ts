import path from "node:path";
import { Command } from "commander";
import { parsePort } from "./serve/address";
import { serve } from "./serve/serve";

export const startCommand = new Command("start")
  .description("migrate, then serve and grade")
  .option("--port <port>", "0 takes any that is free", parsePort, 3000)
  .option("--host <host>", "0.0.0.0 serves other machines too", "127.0.0.1")
  .option("--demo", "first load a demo project, if there is none")
  .option("--no-worker", "leave grading to `valueloop worker`")
  .action((options: { port: number; host: string; worker: boolean; demo?: boolean }) =>
    serve({ ...options, webProgram: [path.join(import.meta.dirname, "web-main.js")] }),
  );
