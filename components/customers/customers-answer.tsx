import { Answer, FailureClause } from "@/components/charts/answer";
import { Count, type Tallied } from "@/components/charts/count";
import { narrow, type Slice } from "@/components/charts/slice";
import { Link } from "@/components/ui/link";
import type { Comparison } from "@/lib/counts/comparison";
import { decidedIn, isMostlyUndecided } from "@/lib/counts/rates";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import type { CustomerFindings } from "@/lib/screens/customers/customer-ranking";
import { PeriodRate } from "./change";
import { customerHref, customerName } from "./customer-name";

function CustomerLink({ slice, row: { customer } }: { slice: Slice; row: CustomerRow }) {
  return <Link href={customerHref(slice, customer)}>{customerName(customer)}</Link>;
}

function NobodyToName(props: Tallied) {
  const { tally } = props;
  if (tally.fail > 0) {
    return (
      <>
        No customer is named in the <Count {...props} of="fail" noun="failed conversation" />. Send{" "}
        <code>customer</code> with each call to see who is affected.
      </>
    );
  }
  if (decidedIn(tally) === 0 || isMostlyUndecided(tally)) {
    return (
      <>
        Which customers go unserved is not yet known, with <Count {...props} of="decided" /> of{" "}
        <Count {...props} of="conversations" noun="conversation" /> decided and no failure among
        them.
      </>
    );
  }
  return (
    <>
      No customer has a failure in <Count {...props} of="decided" noun="decided conversation" />.
    </>
  );
}

interface CustomersAnswerProps extends Tallied {
  findings: CustomerFindings;
  comparison: Comparison | null;
}

/** Who is failed most, and for whom it is getting worse. */
export function CustomersAnswer({ slice, tally, findings, comparison }: CustomersAnswerProps) {
  const { mostFailures: worst, steepestFall } = findings;
  const fall = steepestFall && comparison && { slice, row: steepestFall, comparison };
  return (
    <Answer>
      {worst ? (
        <>
          <CustomerLink slice={slice} row={worst} /> has the most failures:{" "}
          <FailureClause slice={narrow(slice, { customer: worst.customer })} tally={worst.tally} />.
        </>
      ) : (
        <NobodyToName slice={slice} tally={tally} />
      )}
      {fall && (
        <>
          {" "}
          The steepest clear fall in satisfaction is at{" "}
          <CustomerLink slice={slice} row={fall.row} />, from{" "}
          <PeriodRate {...fall} period="previous" /> to <PeriodRate {...fall} period="current" />.
        </>
      )}
    </Answer>
  );
}
