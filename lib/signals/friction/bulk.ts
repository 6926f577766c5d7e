import { splitWords } from "@/lib/language/words";
import { worked } from "@/lib/model/reading";
import { distinct } from "@/lib/util/collections";
import { firstShowing } from "./first-showing";
import { bounded, leavesOf, type Request } from "./request";
import { type Detector, runsOf, signalOf } from "./signal";

/** Claude Code passes about 25,000 tokens to its model. */
const BYTES_A_TOKEN = 4;
export const CLIENT_LIMIT_BYTES = 25_000 * BYTES_A_TOKEN;
const STATED_SIZE = /(?<amount>\d[\d,.]*) ?(?<unit>char|byte|token|kb|mb)/i;
const UNIT_BYTES: Record<string, number> = { token: BYTES_A_TOKEN, kb: 1e3, mb: 1e6 };

function statedBytes({ reading, bytes }: Request): number {
  const { amount = "", unit = "" } = STATED_SIZE.exec(reading.text.slice(0, 300))?.groups ?? {};
  const stated = Number(amount.replaceAll(",", "")) * (UNIT_BYTES[unit.toLowerCase()] ?? 1);
  // No server sent more than the bound, so such a figure is the notice's own mistake.
  return stated > 0 && bounded(stated) === stated ? stated : bytes;
}

/** What the server sent, even where the log holds only the client's notice. */
export function sentBytes(call: Request): number {
  return call.reading.wasTooLarge ? statedBytes(call) : call.bytes;
}

export const oversizedOutputs: Detector = (calls) =>
  calls
    .filter((call) => call.reading.wasTooLarge || call.bytes > CLIENT_LIMIT_BYTES)
    .map((call) => signalOf("output_too_large", [call], [{ ...call, bytes: sentBytes(call) }]));

const FEWEST_IN_A_FAN = 5;

export const fanOuts: Detector = (calls) =>
  runsOf(
    calls,
    FEWEST_IN_A_FAN,
    (a, b) => b.index === a.index + 1 && a.exact !== b.exact && a.page === b.page,
  )
    .filter((run) => run[0].effect === "reads")
    .filter((run) => {
      const common = new Set(
        run[0].values.filter((value) => run.every(({ values }) => values.includes(value))),
      );
      const own = run.map(({ values }) => values.filter((value) => !common.has(value)));
      const list = calls[run[0].index - 1];
      const listed = firstShowing(list ? [list] : [], own.flat());
      return own.every((values) => values.some((value) => value === "" || listed.has(value)));
    })
    .map((run) => signalOf("fan_out", run, run.slice(1)));

const LARGE_BYTES = 8_000;
const MANY_FIELDS = 12;
const LITTLE_USED = 0.15;

function isLittleUsed(call: Request, later: readonly Request[]): boolean {
  const sent = new Set(later.flatMap(({ values }) => values));
  if (sent.size === 0) return false;
  const leaves = leavesOf(call.reading.data);
  const fields = distinct(leaves.map(([name]) => name));
  if (fields.length < MANY_FIELDS) return false;
  const taken = leaves.filter(([, value]) => sent.has(value.toLowerCase())).map(([name]) => name);
  if (taken.length === 0) return false;

  const asked = splitWords(call.ask ?? "");
  const named = fields.filter((name) => splitWords(name).every((word) => asked.includes(word)));
  return distinct([...taken, ...named]).length <= LITTLE_USED * fields.length;
}

/** What the agent told the user is unseen, so this needs a later call that shows what it took. */
export const unusedOutputs: Detector = (calls) =>
  calls
    .filter((call) => worked(call) && call.bytes >= LARGE_BYTES && call.reading.data !== null)
    .filter((call) => isLittleUsed(call, calls.slice(call.index + 1, call.index + 20)))
    .map((call) => signalOf("unused_output", [call], []));
