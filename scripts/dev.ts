import { serve } from "@/cli/serve/serve";

const host = "127.0.0.1";

await serve({
  host,
  port: 3000,
  worker: true,
  webProgram: ["node_modules/next/dist/bin/next", "dev", "--hostname", host],
});
