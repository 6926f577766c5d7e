import { MAX_BODY_BYTES } from "@/lib/readers/limits";
import { UserError } from "@/lib/util/errors";
import { formatCount } from "@/lib/util/format";

const MEGABYTE = 1024 * 1024;
/** Of the bodies that one process holds at a time. */
const BUDGET_BYTES = 96 * MEGABYTE;
const LIGHTEST_BYTES = MEGABYTE / 2;
const UNSTATED_BYTES = 8 * MEGABYTE;
const USUAL_INFLATION = 10;
/** Under the ten seconds for which OpenTelemetry's exporters and the kits wait. */
const DATABASE_PATIENCE_MS = 8_000;

interface Load {
  bytesInFlight: number;
  minute: number;
  requestsThisMinute: Map<string, number>;
  /** By project, and then by status. */
  answers: Map<string, Map<number, number>>;
}

// Next loads a module once for each bundle, and the process should have one count.
const shared = globalThis as { valueloopLoad?: Load };
shared.valueloopLoad ??= {
  bytesInFlight: 0,
  minute: 0,
  requestsThisMinute: new Map(),
  answers: new Map(),
};
const load = shared.valueloopLoad;

function weightOf({ headers, method }: Request): number {
  const stated = Number(headers.get("content-length") ?? (method === "GET" ? 0 : UNSTATED_BYTES));
  const inflated = stated * (headers.has("content-encoding") ? USUAL_INFLATION : 1);
  return Math.min(Math.max(inflated || 0, LIGHTEST_BYTES), MAX_BODY_BYTES);
}

/** Takes the request's share of the memory, or refuses it unread. Returns how to give that back. */
export function admit(request: Request): () => void {
  const weight = weightOf(request);
  if (load.bytesInFlight + weight > BUDGET_BYTES) {
    throw new UserError("unavailable", "The server has too much to do. Try again soon.");
  }
  load.bytesInFlight += weight;
  return () => {
    load.bytesInFlight -= weight;
  };
}

/** For a query that is instant unless the database is in trouble. */
export function promptly<Value>(query: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = () =>
      reject(new UserError("unavailable", "The database is too slow to answer. Try again soon."));
    const timer = setTimeout(giveUp, DATABASE_PATIENCE_MS);
    query.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function limitRate(projectId: string, perMinute: number): void {
  const minute = Math.floor(Date.now() / 60_000);
  if (minute !== load.minute) Object.assign(load, { minute, requestsThisMinute: new Map() });
  const count = (load.requestsThisMinute.get(projectId) ?? 0) + 1;
  load.requestsThisMinute.set(projectId, count);
  if (count > perMinute) {
    throw new UserError(
      "rate_limited",
      `Over ${formatCount(perMinute)} requests in a minute. Send calls in batches.`,
    );
  }
}

export function answersTo(projectId: string): Map<number, number> {
  const counts = load.answers.get(projectId) ?? new Map<number, number>();
  load.answers.set(projectId, counts);
  return counts;
}

export function countAnswer(projectId: string, { status }: Response): void {
  const counts = answersTo(projectId);
  counts.set(status, (counts.get(status) ?? 0) + 1);
}
