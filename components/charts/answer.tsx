import type { ReactNode } from "react";
import { Children } from "react";
import { failureShape } from "@/lib/counts/failure-shape";
import { unservedIn } from "@/lib/counts/rates";
import { describeShape } from "@/lib/counts/wording";
import { formatCount } from "@/lib/util/format";
import { Count, type Tallied } from "./count";

/** The sentence with which a screen answers its reader's question. */
export function Answer({ children }: { children: ReactNode }) {
  return (
    <p className="wrap-break-word max-w-5xl text-pretty text-[1.0625rem] leading-7 [&_a]:font-semibold [&_a]:underline [&_a]:decoration-line-strong [&_a]:underline-offset-4 [&_a]:hover:decoration-ink">
      {children}
    </p>
  );
}

const MOST_NAMED = 3;

/** Names those that are tied, so that none is singled out by the order of a list. */
export function Tied({ names }: { names: readonly ReactNode[] }) {
  const named = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), "others"] : names;
  const jointBefore = (place: number) => (place === named.length - 1 ? " and " : ", ");
  return Children.toArray(named.flatMap((name, place) => [place > 0 && jointBefore(place), name]));
}

/** Reads "12 failed and 5 likely failed, of 40 conversations, mostly at the call stage". */
function FailureClause(props: Tallied) {
  const { fail, likely_failed } = props.tally;
  const shape = describeShape(failureShape(props.tally));
  return (
    <>
      {fail > 0 && (
        <>
          <Count {...props} of="fail" /> failed{likely_failed > 0 && " and "}
        </>
      )}
      {likely_failed > 0 && (
        <>
          <Count {...props} of="likely_failed" /> likely failed
        </>
      )}
      , of <Count {...props} of="measurable" noun="conversation" />
      {shape && `, ${shape}`}
    </>
  );
}

/** A sentence on whoever has the most failures. The slice and the tally are the first one's. */
export function MostFailures({ names, ...props }: Tallied & { names: readonly ReactNode[] }) {
  if (names.length === 1) {
    return (
      <>
        {names[0]} has the most failures: <FailureClause {...props} />.
      </>
    );
  }
  return (
    <>
      <Tied names={names} /> are tied for the most failures, with{" "}
      {formatCount(Math.round(unservedIn(props.tally)))} each
      {props.tally.undecided > 0 && ", counting the likely ones"}.
    </>
  );
}
