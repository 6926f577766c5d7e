import { serve } from "@/cli/serve/serve";
import { packKit } from "./pack-kit";

const host = "127.0.0.1";

await packKit("public");

await serve({
  host,
  port: 3000,
  worker: true,
  webProgram: ["node_modules/next/dist/bin/next", "dev", "--hostname", host],
});
