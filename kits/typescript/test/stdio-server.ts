import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { instrument } from "../src";
import { firstMajorServer } from "./servers";

// As many servers do, and it leaves no time for anything asynchronous.
if (process.argv.includes("--exit-on-signal")) process.once("SIGTERM", () => process.exit(7));

await instrument(firstMajorServer("catalog")).connect(new StdioServerTransport());
