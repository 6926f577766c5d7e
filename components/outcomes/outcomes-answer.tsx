import { Answer, FailureClause } from "@/components/charts/answer";
import { Count, type Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { narrow, type Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { Term } from "@/components/ui/term";
import { isMostlyUndecided } from "@/lib/counts/rates";
import { formatShare } from "@/lib/counts/wording";
import { intentWithMost, type MatrixRow } from "@/lib/screens/outcomes/outcome-rows";
import { plural } from "@/lib/util/text";

const quoted = ({ name }: MatrixRow) => `“${nameText(name)}”`;

const within = (slice: Slice, { only, tally }: MatrixRow) => ({
  slice: narrow(slice, only),
  tally,
});

/** What users come for, what fails them most, and what they want that no tool does. */
export function OutcomesAnswer({ slice, tally, rows }: Tallied & { rows: MatrixRow[] }) {
  const busiest = intentWithMost(rows, "conversations");
  const worst = intentWithMost(rows, "fail");
  const unmet = intentWithMost(rows, "unmet_demand");
  if (!busiest) {
    return (
      <Answer>
        What users come for is not yet known, with{" "}
        <Count slice={slice} tally={tally} of="conversations" noun="conversation" />{" "}
        <Term name="unclassified" />. An <Term name="intent" /> appears once an ask recurs, or when
        one is added in Settings.
      </Answer>
    );
  }
  return (
    <Answer>
      The commonest intent is {quoted(busiest)}, with{" "}
      <Count {...within(slice, busiest)} of="conversations">
        {formatShare(busiest.tally.conversations, tally.conversations)}
      </Count>{" "}
      of conversations.
      {worst && (
        <>
          {" "}
          {worst === busiest ? "It also" : quoted(worst)} has the most failures:{" "}
          <FailureClause {...within(slice, worst)} />.
        </>
      )}
      {!worst && isMostlyUndecided(tally) && (
        <>
          {" "}
          Which intents fail is not yet known, with{" "}
          <Count slice={slice} tally={tally} of="decided" /> of{" "}
          <Count slice={slice} tally={tally} of="measurable" /> decided.
        </>
      )}
      {unmet && (
        <>
          {" "}
          Unmet demand is greatest in {quoted(unmet)}:{" "}
          <Drill
            slice={slice}
            only={{ ...unmet.only, stage: "unmet_demand" }}
            count={unmet.tally.unmet_demand}
          >
            {plural(unmet.tally.unmet_demand, "conversation")}
          </Drill>
          .
        </>
      )}
    </Answer>
  );
}
