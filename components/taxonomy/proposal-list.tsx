import { Row, RowList } from "@/components/settings/row-list";
import { Badge } from "@/components/ui/badge";
import type { ShownProposal } from "@/lib/taxonomy/editing/load-proposals";
import { plural } from "@/lib/util/text";
import type { Editor } from "./edit-form";
import { ExampleAsks } from "./example-asks";
import { ProposalControls } from "./proposal-controls";

interface ProposalListProps {
  slug: string;
  proposals: ShownProposal[];
  /** Null for someone who may only read. */
  editor: Editor | null;
}

export function ProposalList({ slug, proposals, editor }: ProposalListProps) {
  if (proposals.length === 0) {
    return (
      <p className="rounded-lg border bg-surface px-4 py-3 text-muted">
        Nothing to decide. An ask that recurs without a fitting intent will show here.
      </p>
    );
  }
  return (
    <RowList label="Proposals">
      {proposals.map((proposal) => (
        <Row
          key={proposal.key}
          title={`${proposal.outcome} › ${proposal.name}`}
          badges={proposal.source === "judge" && <Badge tone="accent">From the judge</Badge>}
          detail={
            <>
              {plural(proposal.count, "conversation")}, such as:
              <ExampleAsks slug={slug} examples={proposal.examples} />
            </>
          }
        >
          {editor && <ProposalControls editor={editor} proposal={proposal} />}
        </Row>
      ))}
    </RowList>
  );
}
