import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { CallRecord, Catalogue } from "../src";

/** Serves on a free loopback port until the test ends. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  function stop(): void {
    server.close();
    server.closeAllConnections();
  }
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

/** Keeps what it is sent. Like the real one, it stores a call once. */
export async function stubDashboard() {
  const calls: CallRecord[] = [];
  const catalogues: Catalogue[] = [];
  const { url } = await serve(async (request, response) => {
    const items = await json(request);
    if (request.url === "/api/v1/tools") {
      catalogues.push(...(items as Catalogue[]));
    } else {
      const isNew = (call: CallRecord) => !calls.some(({ id }) => id === call.id);
      calls.push(...(items as CallRecord[]).filter(isNew));
    }
    response.end('{"rejected":[]}');
  });
  return { url, calls, catalogues };
}
