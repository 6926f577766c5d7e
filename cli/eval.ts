import { readFile, writeFile } from "node:fs/promises";
import { Command } from "commander";
import type { RunnableCase } from "@/lib/evals/eval-case";
import { asJunit } from "@/lib/evals/junit";
import { describeRun, hasPassed } from "@/lib/evals/run";
import type { CaseResult } from "@/lib/evals/run-schemas";
import type { ServerAddress } from "@/lib/evals/server-under-test";
import { CASE_KIND_LABELS, CASE_STATUS_LABELS } from "@/lib/model/evals";
import { decodeJson } from "@/lib/readers/decode";
import { childEnvironment } from "@/lib/runtime/child-environment";
import { UserError } from "@/lib/util/errors";
import { plural, printable, truncate } from "@/lib/util/text";
import { withDashboard } from "./dashboard";
import { type EvalFlags, runAgainst, runOptionsFrom, withEvalFlags } from "./eval-options";
import { checkFiles } from "./files";
import { collect } from "./option-values";
import { parseUrl } from "./serve/address";
import { formatColumns } from "./terminal";

interface RunFlags extends EvalFlags {
  url?: URL;
  header?: string[];
  pattern?: string;
  server?: string;
  customer?: string;
  label?: string;
  prediction?: string;
  junit?: string;
}

const brief = (text: string) => printable(truncate(text, 90));

function parseHeader(line: string): [string, string] {
  const [, name, value] = /^([\w-]+): *([ -~]*)$/.exec(line) ?? [];
  if (name && value) return [name, value];
  throw new UserError("invalid_input", 'Write a header as "Name: value".');
}

function addressFrom(command: string[], { url, header = [] }: RunFlags): ServerAddress {
  if (url && command.length === 0)
    return { url, headers: Object.fromEntries(header.map(parseHeader)) };
  if (!url && command.length > 0) return { command, env: childEnvironment() };
  throw new UserError(
    "invalid_input",
    "Name one server: `-- COMMAND` for stdio, or `--url URL` for HTTP.",
  );
}

function printResult({ status, reason, passes, tries }: CaseResult, { title }: RunnableCase): void {
  const share = tries > 1 ? ` (${passes} of ${tries})` : "";
  console.log(`${CASE_STATUS_LABELS[status]}${share}: ${brief(title)}`);
  if (status !== "passed") console.log(`  ${printable(reason)}`);
}

async function run(command: string[], flags: RunFlags): Promise<void> {
  const address = addressFrom(command, flags);
  const { label, prediction } = flags;
  const options = { ...runOptionsFrom(flags), label, prediction, onResult: printResult };
  const finished = await withDashboard(flags.project, async (dashboard) => {
    const fits = (evalCase: RunnableCase, key: "server" | "customer") =>
      flags[key] === undefined || [null, flags[key]].includes(evalCase[key]);
    const all = await dashboard.listCases(flags.pattern);
    const cases = all.filter((each) => fits(each, "server") && fits(each, "customer"));
    if (cases.length > 0) return runAgainst(dashboard, address, cases, options);
    throw new UserError(
      "not_found",
      "There is no eval case to run. Confirm a failure, or use `eval add`.",
    );
  });
  console.log(describeRun(finished));
  if (flags.junit) await writeFile(flags.junit, asJunit(finished));
  if (!hasPassed(finished)) process.exitCode = 1;
}

async function list({ project, pattern }: RunFlags): Promise<void> {
  const cases = await withDashboard(project, (dashboard) => dashboard.listCases(pattern));
  const rows = cases.map(({ id, kind, title }) => [
    id.slice(0, 8),
    CASE_KIND_LABELS[kind],
    brief(title),
  ]);
  console.log(formatColumns([["CASE", "KIND", "ASK"], ...rows]));
}

async function add(file: string, { project, by }: { project?: string; by: string }): Promise<void> {
  await checkFiles([file]);
  const cases = [decodeJson(await readFile(file))].flat();
  const ids = await withDashboard(project, (dashboard) => dashboard.addCases(by, cases));
  console.log(`${plural(ids.length, "case")} registered.`);
}

export const evalCommand = new Command("eval").description(
  "run eval cases against a live MCP server",
);

withEvalFlags(evalCommand.command("run"))
  .description("run the cases, record the run, and fail if one fails")
  .argument("[command...]", "after --, the command that starts a stdio server")
  .option("--url <url>", "the endpoint of a streamable HTTP server", parseUrl)
  .option(
    "--header <line>",
    "with --url, such as 'Authorization: Bearer …'; may be repeated",
    collect,
  )
  .option("--pattern <id>", "only this pattern's cases")
  .option("--server <name>", "leave out the cases of other servers")
  .option("--customer <name>", "leave out the cases of other customers")
  .option("--label <text>", "such as a branch or a commit")
  .option("--prediction <text>", "what you expect, recorded before the run")
  .option("--junit <file>", "write the results for CI")
  .action(run);

evalCommand
  .command("list")
  .description("list the cases")
  .option("--project <name>", "the only project by default")
  .option("--pattern <id>", "only this pattern's cases")
  .action(list);

evalCommand
  .command("add <file>")
  .description("register known answers and contract probes from a JSON file")
  .requiredOption("--by <name>", "who verified them")
  .option("--project <name>", "the only project by default")
  .action(add);
