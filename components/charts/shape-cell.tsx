import { STAGE_COLORS } from "@/components/ui/colors";
import { failureShape } from "@/lib/counts/failure-shape";
import type { Tally } from "@/lib/counts/tally";
import { describeUnstaged } from "@/lib/counts/wording";
import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";

function StageName({ stage }: { stage: Stage }) {
  return (
    <span className="font-medium" style={{ color: STAGE_COLORS[stage] }}>
      {STAGE_LABELS[stage].toLowerCase()}
    </span>
  );
}

/** Says in words whether the failures gather at one stage. */
export function ShapeCell({ tally }: { tally: Tally }) {
  const shape = failureShape(tally);
  switch (shape.kind) {
    case "none":
    case "too_few":
      return <span className="text-muted">{describeUnstaged(tally)}</span>;
    case "one_stage":
      return (
        <>
          Mostly <StageName stage={shape.stage} />
        </>
      );
    case "two_stages":
      return (
        <>
          Split: <StageName stage={shape.stages[0]} />, <StageName stage={shape.stages[1]} />
        </>
      );
    case "even":
      return <>Spread out</>;
  }
}
