import { STAGE_COLORS } from "@/components/ui/colors";
import { FEWEST_FAILURES, failureShape } from "@/lib/counts/failure-shape";
import { answeredIn, unservedIn, unstagedIn } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { ENDING_LABELS, ENDINGS } from "@/lib/model/estimate";
import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import { likelyFailedKey } from "@/lib/model/tally-keys";
import { NO_VALUE } from "@/lib/util/format";

function StageName({ stage }: { stage: Stage }) {
  return (
    <span className="font-medium" style={{ color: STAGE_COLORS[stage] }}>
      {STAGE_LABELS[stage].toLowerCase()}
    </span>
  );
}

/** Without enough verdicts for a stage, how the likely failures ended is the most that can be said. */
function describeUnstaged(tally: Tally): string {
  const ending = ENDINGS.find((each) => tally[likelyFailedKey(each)] > unservedIn(tally) / 2);
  if (ending && ending !== "other" && unservedIn(tally) > 1)
    return `Mostly end ${ENDING_LABELS[ending].toLowerCase()}`;
  if (tally.fail < unservedIn(tally) / 2 && unservedIn(tally) >= FEWEST_FAILURES)
    return "Most have no verdict";
  if (unstagedIn(tally) >= FEWEST_FAILURES) return "No stage given";
  if (unservedIn(tally) > 0) return "Too few to tell";
  if (answeredIn(tally) === 0) return NO_VALUE;
  return tally.undecided > 0 ? "None found" : "No failures";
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
