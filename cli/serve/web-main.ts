import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";

// If `valueloop start` is killed, this process must not stay behind and hold the port.
process.on("disconnect", () => process.exit(1));

// Next hides the socket from routes, and gives its address only if the sender has claimed no other.
subscribe("http.server.request.start", (message) => {
  const { headers, socket } = (message as { request: IncomingMessage }).request;
  const hops = [headers["x-forwarded-for"], socket.remoteAddress];
  headers["x-forwarded-for"] = hops.filter(Boolean).join(", ");
});

await import(new URL("web/server.js", import.meta.url).href);
