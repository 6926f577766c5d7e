import { Answer, MostFailures, Tied } from "@/components/charts/answer";
import { PeriodRate } from "@/components/charts/change";
import { Count, type Tallied } from "@/components/charts/count";
import { narrow, type Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { patternHref } from "@/components/patterns/links";
import { Link } from "@/components/ui/link";
import type { Comparison } from "@/lib/counts/comparison";
import { answeredIn, unservedIn } from "@/lib/counts/rates";
import type { Pattern } from "@/lib/fixes/list-patterns";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import type { CustomerFindings } from "@/lib/screens/customers/customer-ranking";
import { customerHref, customerName } from "./customer-name";

function CustomerLink({ slice, row: { customer } }: { slice: Slice; row: CustomerRow }) {
  return <Link href={customerHref(slice, customer)}>{customerName(customer)}</Link>;
}

function NobodyToName(props: Tallied) {
  const { tally } = props;
  if (unservedIn(tally) > 0) {
    return (
      <>
        No customer is named in the conversations that failed, or likely did. Send{" "}
        <code>customer</code> with each call to see who is affected.
      </>
    );
  }
  if (answeredIn(tally) === 0) {
    return (
      <>
        Which customers go unserved is not yet known: of{" "}
        <Count {...props} of="conversations" noun="conversation" />, none has been graded.
      </>
    );
  }
  return (
    <>
      No customer has a failure{tally.undecided > 0 && ", or a likely one,"} in{" "}
      <Count {...props} of="measurable" noun="conversation" />.
    </>
  );
}

interface CustomersAnswerProps extends Tallied {
  findings: CustomerFindings;
  comparison: Comparison | null;
  /** What has failed the most users of the customer with the most failures. */
  cause: Pattern | null;
}

/** Who is failed most, and for whom it is getting worse. */
export function CustomersAnswer({
  slice,
  tally,
  findings,
  comparison,
  cause,
}: CustomersAnswerProps) {
  const { mostFailures, steepestFall } = findings;
  const its = ({ customer }: CustomerRow) => narrow(slice, { customer });
  const linksTo = (rows: CustomerRow[]) =>
    rows.map((row) => <CustomerLink key={row.customer} slice={slice} row={row} />);
  const [worst] = mostFailures;
  const [fallen, tied] = steepestFall;
  const fall = fallen && comparison && { ...fallen, slice: its(fallen), comparison };
  return (
    <Answer>
      {worst ? (
        <MostFailures names={linksTo(mostFailures)} slice={its(worst)} tally={worst.tally} />
      ) : (
        <NobodyToName slice={slice} tally={tally} />
      )}
      {worst && cause && (
        <>
          {" "}
          Their commonest cause is{" "}
          <Link href={patternHref(its(worst), cause.id)}>{visibleText(cause.title)}</Link>.
        </>
      )}
      {fall && (
        <>
          {" "}
          The steepest clear fall in satisfaction is at <Tied names={linksTo(steepestFall)} />
          {!tied && (
            <>
              , from <PeriodRate {...fall} period="previous" /> to{" "}
              <PeriodRate {...fall} period="current" />
            </>
          )}
          .
        </>
      )}
    </Answer>
  );
}
