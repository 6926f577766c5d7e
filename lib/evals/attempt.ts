import type { Attempt, CaseStatus, PlannedCall, TriedCall } from "@/lib/model/evals";
import type { Reading } from "@/lib/model/reading";
import { stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";
import type { Output } from "./checks";
import type { ServerUnderTest } from "./server-under-test";

const EXCERPT_LENGTH = 500;

/** In the words of the runs API, where "withheld" is a call that the run did not make. */
function outputOf({ gave, wasTooLarge }: Reading): TriedCall["output"] {
  if (wasTooLarge) return "lost";
  if (gave === "withheld" || gave === "cancelled") return "unseen";
  if (gave === "error") return gave;
  return gave === "nothing" ? "empty" : "answer";
}

/** One try at a case. Every call goes through it, so none escapes the check on writes. */
export class Trial {
  readonly outputs: Output[] = [];
  readonly calls: TriedCall[] = [];
  private readonly startedAt = performance.now();

  constructor(
    readonly server: ServerUnderTest,
    private readonly allowed: readonly string[],
  ) {}

  /** A tool that the server does not list is not known to be read-only either. */
  mayCall(name: string): boolean {
    const tool = this.server.snapshot.tools.find((each) => each.name === name);
    return tool?.annotations?.readOnlyHint === true || this.allowed.includes(name);
  }

  /** Null for a call that was withheld. */
  async call(planned: PlannedCall): Promise<string | null> {
    const { tool } = planned;
    const reading = this.mayCall(tool) ? await this.server.call(planned) : null;
    if (reading) this.outputs.push({ tool, reading });
    this.calls.push({
      tool,
      arguments: truncate(stringifyJson(planned.arguments), EXCERPT_LENGTH),
      output: reading ? outputOf(reading) : "withheld",
      excerpt: truncate(reading?.text ?? "", EXCERPT_LENGTH),
    });
    return reading?.text ?? null;
  }

  end(status: CaseStatus, reason: string, answer: string | null = null): Attempt {
    const milliseconds = Math.round(performance.now() - this.startedAt);
    const said = answer && truncate(answer, 4 * EXCERPT_LENGTH);
    return { status, reason, calls: this.calls, answer: said, milliseconds };
  }

  judge(fault: string | null, answer: string | null = null): Attempt {
    return this.end(fault ? "failed" : "passed", fault ?? "It answered as expected.", answer);
  }

  skipFor(tool: string): Attempt {
    return this.end(
      "skipped",
      `${tool} is not known to be read-only. Allow it with --allow ${tool}.`,
    );
  }
}
