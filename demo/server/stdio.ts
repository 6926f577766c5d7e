import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { Command, InvalidArgumentError, Option } from "commander";
import { ALL_FAULTS, createDemoServer, type Fault, parseFaults } from "./index";

function faultsOption(text: string): Fault[] {
  try {
    return parseFaults(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

const { faults, serverVersion, customer } = new Command("demo-server")
  .description("The demo's MCP server, over stdio. It reports to VALUELOOP_URL if that is set.")
  .addOption(
    new Option("--faults <names>", `all, none, or some of ${ALL_FAULTS.join(",")}`)
      .env("DEMO_FAULTS")
      .argParser(faultsOption)
      .default(ALL_FAULTS, "all"),
  )
  .option("--server-version <version>", "the version that it reports")
  .option("--customer <name>", "whom its calls are recorded for")
  .parse()
  .opts<{ faults: Fault[]; serverVersion?: string; customer?: string }>();

const kit = { identify: () => ({ customer }) };
await createDemoServer({ faults, version: serverVersion, kit }).connect(new StdioServerTransport());
