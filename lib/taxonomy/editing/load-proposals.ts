import type { Database } from "@/db/client";
import type { ExampleAsk, Proposal } from "@/lib/model/taxonomy";
import { proposalsAmong } from "@/lib/taxonomy/growth";
import { loadJudgeProposals } from "@/lib/taxonomy/judged-intents";
import { loadCandidates } from "@/lib/taxonomy/load-candidates";
import { loadJobs } from "@/lib/taxonomy/load-jobs";
import { presentOutcome, type Taxonomy } from "@/lib/taxonomy/taxonomy";
import { EXAMPLES_SHOWN, exampleOf } from "./moves";

/** From each source. Answering one makes room for the next. */
const PROPOSALS_SHOWN = 10;

export type ShownProposal = Proposal & { examples: ExampleAsk[] };

/** What recurring asks and the judge call for, the most wanted first. */
export async function loadProposals(
  db: Database,
  projectId: string,
  taxonomy: Taxonomy,
): Promise<ShownProposal[]> {
  const candidates = await loadCandidates(db, projectId, taxonomy);
  const recurring = proposalsAmong(taxonomy, candidates)
    .slice(0, PROPOSALS_SHOWN)
    .map(
      ({ conversationIds, ...candidate }): Proposal => ({
        ...candidate,
        source: "traffic",
        count: conversationIds.length,
        exampleIds: conversationIds.slice(0, EXAMPLES_SHOWN),
      }),
    );
  const limits = { proposals: PROPOSALS_SHOWN, examples: EXAMPLES_SHOWN };
  const judged = await loadJudgeProposals(db, projectId, taxonomy, limits);
  const onlyJudged = judged.filter(({ key }) => !recurring.some((each) => each.key === key));
  const proposals = [...recurring, ...onlyJudged].sort((a, b) => b.count - a.count);

  const exampleIds = proposals.flatMap((proposal) => proposal.exampleIds);
  const examples = await loadJobs(db, projectId, exampleIds);
  return proposals.map((proposal) => ({
    ...proposal,
    outcome: presentOutcome(taxonomy, proposal.outcome),
    examples: examples.filter(({ id }) => proposal.exampleIds.includes(id)).map(exampleOf),
  }));
}
