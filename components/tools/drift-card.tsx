import type { Slice } from "@/components/charts/slice";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Item, ItemDetails, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { Drift } from "@/db/schema/signals";
import { describeChange, describeEvidence } from "@/lib/signals/drift/features";
import { toolHref } from "./links";

interface DriftCardProps {
  slice: Slice;
  drifts: readonly Drift[];
  timeZone: string;
}

const SHOWN = 10;

export function DriftCard({ slice, drifts, timeZone }: DriftCardProps) {
  if (drifts.length === 0) return null;
  const current = drifts.toSorted((a, b) => Number(a.hasEnded) - Number(b.hasEnded));
  const cut = drifts.length > SHOWN ? ` The latest ${SHOWN} of ${drifts.length}.` : "";
  return (
    <Card
      title="Drift"
      description={`Answers that changed, against the tool's own history or its output schema.${cut}`}
    >
      <Items label="Drift">
        {current.slice(0, SHOWN).map((drift) => (
          <Item key={drift.id}>
            <p>
              <TextLink href={toolHref(slice, drift)} className="font-medium">
                {nameText(drift.tool)}
              </TextLink>{" "}
              {describeChange(drift, `“${visibleText(drift.field ?? "")}”`)}
            </p>
            <ItemDetails>
              <Badge tone={drift.hasEnded ? "neutral" : "warning"}>
                {drift.hasEnded ? "Ended" : "Going on"}
              </Badge>
              <span>
                From <Time value={drift.since} timeZone={timeZone} />
                {drift.serverVersion && `, in version ${nameText(drift.serverVersion)}`}:{" "}
                {describeEvidence(drift)}
              </span>
            </ItemDetails>
          </Item>
        ))}
      </Items>
    </Card>
  );
}
