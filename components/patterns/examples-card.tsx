import Link from "next/link";
import type { Slice } from "@/components/charts/slice";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import { projectHref } from "@/lib/analytics/filters";
import { stringifyJson } from "@/lib/model/json";
import { EFFECT_LABELS } from "@/lib/model/patterns";
import type { ReadCall } from "@/lib/model/reading";
import { truncate } from "@/lib/model/text";
import type { Example } from "@/lib/patterns/evidence";

const EFFECT_TONES = { failed: "danger", recovered: "warning", unknown: "neutral" } as const;

const excerpt = (text: string) => visibleText(truncate(text, 240));

function CallExcerpt({ call }: { call: ReadCall }) {
  const sent = call.arguments ?? call.filters;
  return (
    <div className="wrap-anywhere space-y-1 rounded-md bg-subtle px-2.5 py-2 font-mono text-xs">
      <p>
        {nameText(call.tool)}{" "}
        {sent !== null && <span className="text-muted">{excerpt(stringifyJson(sent))}</span>}
      </p>
      <p>→ {excerpt(call.reading.text) || "no output"}</p>
    </div>
  );
}

interface ExamplesCardProps {
  slice: Slice;
  examples: Example[];
  timeZone: string;
}

export function ExamplesCard({ slice, examples, timeZone }: ExamplesCardProps) {
  if (examples.length === 0) return null;
  return (
    <Card title="Examples" description="Recent ones, from different customers and asks.">
      <ul className="divide-y">
        {examples.map(({ conversationId, ask, customer, startedAt, effect, reason, calls }) => (
          <li key={conversationId} className="space-y-1.5 py-3 first:pt-0 last:pb-0">
            <Link
              href={projectHref(slice.slug, `conversations/${conversationId}`, slice.filters)}
              prefetch={false}
              className="wrap-anywhere block font-medium hover:underline"
            >
              {ask === null ? "A conversation without an ask" : excerpt(ask)}
            </Link>
            <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
              <Badge tone={EFFECT_TONES[effect]}>{EFFECT_LABELS[effect]}</Badge>
              {customer !== null && <span className="wrap-anywhere">{nameText(customer)}</span>}
              <Time value={startedAt} timeZone={timeZone} />
            </p>
            {effect === "failed" && reason && (
              <p className="wrap-anywhere text-muted">{excerpt(reason)}</p>
            )}
            {calls[0] && <CallExcerpt call={calls[0]} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}
