import { z } from "zod";
import { UserError } from "@/lib/util/errors";
import { connectLinear, type LinearConfig } from "./linear";
import { ServiceError } from "./service";
import type { Issue, TicketKey, Tracker } from "./tracker";

const ISSUE_FIELDS = "identifier url trashed completedAt canceledAt state { type }";

const FIND_TEAM = `query FindTeam($key: String!) {
  teams(filter: { key: { eq: $key } }) { nodes { id } }
}`;
const FIND_ISSUE = `query FindIssue($id: ID!) {
  issues(filter: { id: { eq: $id } }, includeArchived: true) { nodes { ${ISSUE_FIELDS} } }
}`;
const FIND_STATES = `query FindStates($id: String!) {
  issue(id: $id) { team { states(filter: { type: { eq: "unstarted" } }) { nodes { id } } } }
}`;
const CREATE_ISSUE = `mutation CreateIssue($input: IssueCreateInput!) {
  issueCreate(input: $input) { issue { ${ISSUE_FIELDS} } }
}`;
const MOVE_ISSUE = `mutation MoveIssue($id: String!, $stateId: String) {
  issueUpdate(id: $id, input: { stateId: $stateId }) { success }
}`;
const COMMENT = `mutation Comment($input: CommentCreateInput!) {
  commentCreate(input: $input) { success }
}`;

const STATES: Record<string, Issue["state"]> = {
  completed: "done",
  canceled: "dropped",
  duplicate: "dropped",
};

const issue = z
  .object({
    identifier: z.string(),
    url: z.url({ protocol: /^https?$/ }),
    trashed: z.boolean().nullable(),
    completedAt: z.coerce.date().nullable(),
    canceledAt: z.coerce.date().nullable(),
    state: z.object({ type: z.string() }),
  })
  .transform(
    (node): Issue => ({
      reference: node.identifier,
      url: node.url,
      state: node.trashed ? "gone" : (STATES[node.state.type] ?? "open"),
      closedAt: node.completedAt ?? node.canceledAt,
    }),
  );

const ids = z.object({ nodes: z.array(z.object({ id: z.string() })) });
const success = z.object({ success: z.literal(true) });

export function linearIssues(config: LinearConfig): Tracker {
  const ask = connectLinear(config);

  async function findTeam(key: string): Promise<string> {
    const { teams } = await ask(FIND_TEAM, { key }, z.object({ teams: ids }));
    if (teams.nodes[0]) return teams.nodes[0].id;
    throw new UserError("invalid_input", `Linear shows this key no team with the key ${key}.`);
  }

  async function find({ id }: TicketKey): Promise<Issue | null> {
    const shape = z.object({ issues: z.object({ nodes: z.array(issue) }) });
    return (await ask(FIND_ISSUE, { id }, shape)).issues.nodes[0] ?? null;
  }

  return {
    find,
    async check(target) {
      await findTeam(target);
    },
    async create(ticket, { title, body }) {
      const teamId = await findTeam(ticket.target);
      // The issue takes our id, so Linear itself refuses a second one.
      const input = { id: ticket.id, teamId, title, description: body };
      const shape = z.object({ issueCreate: z.object({ issue }) });
      try {
        return (await ask(CREATE_ISSUE, { input }, shape)).issueCreate.issue;
      } catch (error) {
        const isRepeat = error instanceof ServiceError && /conflict on insert/i.test(error.message);
        const first = isRepeat ? await find(ticket) : null;
        if (first) return first;
        throw error;
      }
    },
    async reopen({ id }) {
      const shape = z.object({ issue: z.object({ team: z.object({ states: ids }) }) });
      const [state] = (await ask(FIND_STATES, { id }, shape)).issue.team.states.nodes;
      if (!state) throw new UserError("conflict", "The Linear team has no unstarted state.");
      await ask(MOVE_ISSUE, { id, stateId: state.id }, z.object({ issueUpdate: success }));
    },
    async comment({ id }, body) {
      await ask(COMMENT, { input: { issueId: id, body } }, z.object({ commentCreate: success }));
    },
  };
}
