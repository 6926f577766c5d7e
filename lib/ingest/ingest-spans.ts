import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { calls } from "@/db/schema/calls";
import { isAnyOf } from "@/db/sql";
import { storedHashes } from "@/lib/calls/call-rows";
import type { HashedCall } from "@/lib/calls/hashed-call";
import { selectCalls } from "@/lib/calls/select-calls";
import { reportsFailure } from "@/lib/model/call-status";
import type { IngestCounts } from "@/lib/model/imports";
import type { IncomingCall, Span, SpanLink } from "@/lib/readers/entries";
import { callOf, type Lineage, lineagesOf, spanKey } from "@/lib/readers/spans/lineage";
import { distinct, groupBy, isNonEmpty } from "@/lib/util/collections";
import { tallySpans } from "./emitter-tallies";
import { removeCalls } from "./remove-calls";
import { conflictBetween, fillGaps } from "./repeats";
import { type Rewrite, rewriteCalls } from "./rewrite-calls";
import { shareCalls } from "./shared-calls";
import { loadLinks, loadSaid, lockSpans, saveSpans } from "./span-store";
import { storeNewCalls } from "./store-calls";

interface SpanOptions {
  importId: string | null;
  settleSeconds: number;
  hashCall(call: IncomingCall): HashedCall;
}

/** Of each span, the latest record, unless a later one is stored. */
function latestOf(
  batch: readonly Span[],
  stored: readonly (SpanLink & Pick<Span, "version">)[],
): Map<string, Span> {
  const versions = new Map(stored.map((link) => [spanKey(link), BigInt(link.version)]));
  const latest = new Map<string, Span>();
  for (const span of batch) {
    const key = spanKey(span);
    if (BigInt(span.version) < (versions.get(key) ?? 0n)) continue;
    versions.set(key, BigInt(span.version));
    latest.set(key, span);
  }
  return latest;
}

async function callsOf(
  tx: Database,
  projectId: string,
  lineages: readonly Lineage<SpanLink>[],
  incoming: ReadonlyMap<string, Span>,
) {
  const earlier = lineages
    .flatMap((lineage) => lineage.spans)
    .filter((link) => !incoming.has(spanKey(link)));
  const stored =
    earlier.length > 0 ? await loadSaid(tx, projectId, earlier) : new Map<string, IncomingCall>();
  return lineages.flatMap(({ callId, spans: links }) => {
    const whole = links.flatMap((link) => {
      const said = incoming.get(spanKey(link))?.said ?? stored.get(spanKey(link));
      return said ? { ...link, said } : [];
    });
    return isNonEmpty(whole) ? callOf({ callId, spans: whole }) : [];
  });
}

/** Once its earlier spans have been pruned, the stored call may know more than these. */
function filledFromSpans(known: HashedCall, call: HashedCall): HashedCall {
  if (conflictBetween(known, call)) return known;
  // As among the spans themselves, a failure that any of them saw is the call's.
  const isOverruled = reportsFailure(call) && !reportsFailure(known);
  return fillGaps(isOverruled ? { ...known, status: null } : known, call);
}

/** Returns the ids of the calls that changed. Those in `whole` still have all their spans. */
async function updateCalls(
  tx: Database,
  projectId: string,
  differing: readonly HashedCall[],
  { whole, settleSeconds }: { whole: ReadonlySet<string>; settleSeconds: number },
): Promise<Set<string>> {
  if (differing.length === 0) return new Set();
  await lockProject(tx, projectId);
  const byId = groupBy(differing, ({ id }) => id);
  const stored = await selectCalls(tx, projectId, isAnyOf(calls.id, [...byId.keys()]));
  const rewrites = stored.flatMap((known): Rewrite[] => {
    const call = (byId.get(known.id) ?? []).reduce<HashedCall>(
      (soFar, each) => (whole.has(each.id) ? each : filledFromSpans(soFar, each)),
      known,
    );
    return call.contentHash === known.contentHash ? [] : [{ call, storedHash: known.contentHash }];
  });
  return rewriteCalls(tx, projectId, rewrites, settleSeconds);
}

/**
 * Stores scrubbed spans, and brings the calls of their traces up to date. A span that arrives late
 * may add to a call, or show that two calls were one.
 */
export function ingestSpans(
  db: Database,
  projectId: string,
  batch: readonly Span[],
  { importId, settleSeconds, hashCall }: SpanOptions,
): Promise<Omit<IngestCounts, "rejected">> {
  return db.transaction(async (tx) => {
    await lockSpans(tx, projectId);
    const stored = await loadLinks(tx, projectId, distinct(batch.map(({ traceId }) => traceId)));
    const incoming = latestOf(batch, stored);
    const isIncoming = (link: SpanLink) => incoming.has(spanKey(link));

    const before = new Set(lineagesOf(stored).map(({ callId }) => callId));
    const after = lineagesOf<SpanLink>([
      ...stored.filter((link) => !isIncoming(link)),
      ...incoming.values(),
    ]);
    const remaining = new Set(after.map(({ callId }) => callId));
    const merged = await removeCalls(
      tx,
      projectId,
      [...before].filter((id) => !remaining.has(id)),
    );

    const touched = after.filter((lineage) => lineage.spans.some(isIncoming));
    const assembled = (await callsOf(tx, projectId, touched, incoming)).map(hashCall);
    const hashes = await storedHashes(
      tx,
      projectId,
      assembled.map(({ id }) => id),
    );
    const known = assembled.filter(({ id }) => hashes.has(id));
    const differing = known.filter(({ id, contentHash }) => hashes.get(id) !== contentHash);
    const updated = await updateCalls(tx, projectId, differing, { whole: before, settleSeconds });
    const repeated = known.map(({ id }) => id).filter((id) => incoming.has(id));
    // A call whose id is mapped has no span of that key.
    const held = known.map(({ id }) => id).filter((id) => incoming.has(id) || !remaining.has(id));
    await shareCalls(tx, projectId, held, importId);
    const fresh = [
      ...groupBy(
        assembled.filter(({ id }) => !hashes.has(id)),
        ({ id }) => id,
      ).values(),
    ].map(([first]) => first);
    const added =
      fresh.length > 0 ? (await storeNewCalls(tx, projectId, fresh, settleSeconds)).size : 0;

    const seen = new Set(stored.map(spanKey));
    if (incoming.size > 0) await saveSpans(tx, projectId, [...incoming.values()], importId);
    await tallySpans(
      tx,
      projectId,
      [...incoming.values()].filter((span) => !seen.has(spanKey(span))),
    );
    return {
      accepted: added - merged,
      duplicates: repeated.length,
      updated: repeated.filter((id) => updated.has(id)).length,
      ignored: batch.filter(({ tool }) => tool === null).length,
    };
  });
}
