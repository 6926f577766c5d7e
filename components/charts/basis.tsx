import { Fragment } from "react";
import { basisOf, describeBasis } from "@/lib/counts/basis";
import { formatCount } from "@/lib/util/format";
import type { Tallied } from "./count";
import { Drill } from "./drill";

/** Reads "3 labelled, 17 estimated", with a link on each. */
export function BasisLinks({ slice, tally }: Tallied) {
  const parts = basisOf(tally);
  return parts.map(({ count, words, only }, place) => (
    <Fragment key={words}>
      {place > 0 && ", "}
      <Drill slice={slice} only={only} count={count} className="whitespace-nowrap">
        {parts.length === 1 ? describeBasis(tally) : `${formatCount(count)} ${words}`}
      </Drill>
    </Fragment>
  ));
}
