import type { UnmeasurableReason } from "@/lib/model/measurability";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";

const SEND_ASK = (
  <>
    Have the client send the user's words as <code>user_query</code>, beside the call or among its
    arguments. A rationale does not stand in for them.
  </>
);

const SEND_OUTPUT = (
  <>
    Log each call's <code>response</code>. If that may not leave the server, log its shape:{" "}
    <code>row_count</code> or <code>error_type</code>.
  </>
);

function ToMeasure({ reason }: { reason: UnmeasurableReason }) {
  return (
    <>
      {reason !== "no_output" && <p>{SEND_ASK}</p>}
      {reason !== "no_ask" && <p>{SEND_OUTPUT}</p>}
    </>
  );
}

interface NextStepProps {
  conversation: ListedConversation;
  hasCatalogue: boolean;
}

/** For a conversation without a result: what that means, and what would give it one. */
export function NextStep({ conversation, hasCatalogue }: NextStepProps) {
  const { verdict, unmeasurableReason } = conversation;
  return (
    <div className="space-y-2 text-muted [&_code]:text-ink [&_code]:text-xs">
      {verdict === "pending" && (
        <p>It will be graded once no more calls arrive. Reload this page in a moment.</p>
      )}
      {unmeasurableReason && <ToMeasure reason={unmeasurableReason} />}
      {verdict === "undecided" && (
        <p>The rules decide only what is plain. Read the calls to judge this one for yourself.</p>
      )}
      {verdict === "undecided" && !hasCatalogue && (
        <p>
          No tool catalogue was known. Send it to <code>PUT /api/v1/tools</code>, and the rules can
          also tell bad arguments and missing tools.
        </p>
      )}
      {verdict !== "undecided" && <p>It counts as neither a pass nor a failure.</p>}
    </div>
  );
}
