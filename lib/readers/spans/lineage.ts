import { reportsFailure } from "@/lib/model/call-status";
import type { IncomingCall, Span, SpanLink } from "@/lib/readers/entries";
import { fromRecord } from "@/lib/readers/native/from-record";
import { toRecord } from "@/lib/readers/native/to-record";
import { groupBy, lastOf, type NonEmpty } from "@/lib/util/collections";
import type { JsonObject } from "@/lib/util/json";
import { inheritedFrom } from "./span";

/** The spans that bear on one call, the innermost first. */
export interface Lineage<Link extends SpanLink> {
  callId: string;
  spans: NonEmpty<Link>;
}

/** Real traces are a few levels deep, and a broken one may be a circle. */
const MAX_DEPTH = 50;

export const spanKey = ({ traceId, spanId }: Pick<SpanLink, "traceId" | "spanId">) =>
  `${traceId}-${spanId}`;

/** An agent may put its name for the server before the tool's. */
function isSameTool(outer: string | null, inner: string | null): boolean {
  if (outer === null || inner === null) return false;
  return (
    outer === inner || (outer.endsWith(inner) && /[_.:/-]$/.test(outer.slice(0, -inner.length)))
  );
}

function inOneTrace<Link extends SpanLink>(links: readonly Link[]): Lineage<Link>[] {
  const byId = new Map(links.map((link) => [link.spanId, link]));
  // It stands in for the parents that an export left out, or that have yet to come.
  const [root] = links
    .filter(({ parentId, tool }) => parentId === null && tool === null)
    .sort((a, b) => (a.spanId < b.spanId ? -1 : 1));

  function ancestry(link: Link): NonEmpty<Link> {
    const chain: NonEmpty<Link> = [link];
    let parent = byId.get(link.parentId ?? "");
    while (parent && !chain.includes(parent) && chain.length < MAX_DEPTH) {
      chain.push(parent);
      parent = byId.get(parent.parentId ?? "");
    }
    return root && lastOf(chain).parentId !== null && !chain.includes(root)
      ? [...chain, root]
      : chain;
  }

  const chains = links.filter(({ tool }) => tool !== null).map(ancestry);
  const outerViews = new Set(
    chains.flatMap(([own, ...above]) => above.filter(({ tool }) => isSameTool(tool, own.tool))),
  );
  return chains
    .filter(([own]) => !outerViews.has(own))
    .map((spans) => ({ callId: spanKey(spans[0]), spans }));
}

/** The agent's, the client's and the server's span of one call nest, and the innermost names it. */
export function lineagesOf<Link extends SpanLink>(links: readonly Link[]): Lineage<Link>[] {
  return [...groupBy(links, ({ traceId }) => traceId).values()].flatMap(inOneTrace);
}

/** Each field comes from the innermost span that has it. A failure that any of them saw is the call's. */
export function callOf({
  callId,
  spans,
}: Lineage<Pick<Span, keyof SpanLink | "said">>): IncomingCall {
  const [own] = spans;
  const views = spans.filter(({ tool }) => isSameTool(tool, own.tool));
  const record: JsonObject = {};
  for (const span of spans.toReversed()) {
    const said = toRecord(span.said);
    Object.assign(record, views.includes(span) ? said : inheritedFrom(said));
  }

  const { status, error } = (views.find(({ said }) => reportsFailure(said)) ?? own).said;
  const metadata = { trace_id: own.traceId, span_ids: views.map(({ spanId }) => spanId) };
  return fromRecord({ ...record, id: own.said.id ?? callId, status, error, metadata });
}
