import type { ReactNode } from "react";
import { failureShape } from "@/lib/counts/failure-shape";
import { isMostlyUndecided } from "@/lib/counts/rates";
import { describeShape } from "@/lib/counts/wording";
import { Count, type Tallied } from "./count";

/** The sentence with which a screen answers its reader's question. */
export function Answer({ children }: { children: ReactNode }) {
  return (
    <p className="wrap-break-word max-w-5xl text-pretty text-[1.0625rem] leading-7 [&_a]:font-semibold [&_a]:underline [&_a]:decoration-line-strong [&_a]:underline-offset-4 [&_a]:hover:decoration-ink">
      {children}
    </p>
  );
}

/** Reads "12 of 40 decided conversations, mostly at the call stage". */
export function FailureClause(props: Tallied) {
  const { tally } = props;
  const shape = describeShape(failureShape(tally));
  const mostlyUndecided = isMostlyUndecided(tally);
  return (
    <>
      {mostlyUndecided && "at least "}
      <Count {...props} of="fail" /> of{" "}
      {mostlyUndecided ? (
        <Count {...props} of="measurable" noun="measurable conversation" />
      ) : (
        <Count {...props} of="decided" noun="decided conversation" />
      )}
      {shape && `, ${shape}`}
    </>
  );
}
