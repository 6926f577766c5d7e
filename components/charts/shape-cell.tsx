import { STAGE_COLORS } from "@/components/ui/colors";
import { failureShape } from "@/lib/counts/failure-shape";
import { decidedIn, isMostlyUndecided } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import { NO_VALUE } from "@/lib/util/format";

function StageName({ stage }: { stage: Stage }) {
  return (
    <span className="font-medium" style={{ color: STAGE_COLORS[stage] }}>
      {STAGE_LABELS[stage].toLowerCase()}
    </span>
  );
}

function describeNoFailures(tally: Tally): string {
  if (decidedIn(tally) === 0) return NO_VALUE;
  return isMostlyUndecided(tally) ? "None among the decided" : "No failures";
}

/** Says in words whether the failures gather at one stage. */
export function ShapeCell({ tally }: { tally: Tally }) {
  const shape = failureShape(tally);
  switch (shape.kind) {
    case "none":
      return <span className="text-muted">{describeNoFailures(tally)}</span>;
    case "too_few":
      return <span className="text-muted">Too few to tell</span>;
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
