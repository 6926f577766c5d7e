import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS, STAGE_QUESTIONS } from "@/lib/model/stages";
import { Badge } from "./badge";
import { STAGE_COLORS } from "./colors";

export function StageBadge({ stage }: { stage: Stage }) {
  return (
    <Badge color={STAGE_COLORS[stage]} title={STAGE_QUESTIONS[stage]}>
      <span aria-hidden className="size-1.5 rounded-xs bg-current" />
      {STAGE_LABELS[stage]}
    </Badge>
  );
}
