import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { instrument } from "../src";
import { firstMajorServer } from "./servers";

// As many servers do, and it leaves no time for anything asynchronous.
if (process.argv.includes("--exit-on-signal")) process.once("SIGTERM", () => process.exit(7));

const server = firstMajorServer("catalog");
if (!process.argv.includes("--bare")) instrument(server);
await server.connect(new StdioServerTransport());
