import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Received, type Reply, serveLocally } from "./local-service";

export const LINEAR_KEY = "lin_api_test0123456789";
export const TEAMS = [
  { id: randomUUID(), key: "ENG" },
  { id: randomUUID(), key: "CS" },
];
const TODO_STATE_ID = randomUUID();

const operation = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()) });
const newIssue = z.strictObject({
  id: z.uuidv4().default(randomUUID),
  teamId: z.uuid(),
  title: z.string().min(1).max(255),
  description: z.string(),
});
const newComment = z.strictObject({ issueId: z.string(), body: z.string() });

export interface LinearIssue extends z.infer<typeof newIssue> {
  identifier: string;
  url: string;
  state: { type: string };
  trashed: boolean | null;
  completedAt: string | null;
  canceledAt: string | null;
  comments: string[];
}

const data = (value: object): Reply => ({ status: 200, body: { data: value } });

const failure = (status: number, code: string, message: string): Reply => ({
  status,
  body: { errors: [{ message, extensions: { code } }] },
});

export const linearRateLimit = (seconds: number): Reply => ({
  ...failure(400, "RATELIMITED", "Rate limit exceeded"),
  headers: {
    "x-ratelimit-requests-remaining": "0",
    "x-ratelimit-requests-reset": String(Date.now() + seconds * 1000),
  },
});

/** The field that a request starts from, such as `issueCreate`. */
export function rootFieldOf({ body }: Received): string | undefined {
  return /\{\s*(\w+)/.exec(operation.parse(body).query)?.[1];
}

/** Linear's GraphQL API for issues. It answers by root field, and does not check selections. */
export async function startLinear() {
  const issues: LinearIssue[] = [];
  const isOpen = { state: { type: "unstarted" }, completedAt: null, canceledAt: null };

  function createIssue(input: unknown): Reply {
    const { data: given } = newIssue.safeParse(input);
    const team = TEAMS.find(({ id }) => id === given?.teamId);
    if (!given || !team) return failure(400, "INVALID_INPUT", "Argument Validation Error");
    if (issues.some(({ id }) => id === given.id)) {
      return failure(200, "INPUT_ERROR", "conflict on insert of Issue");
    }
    const identifier = `${team.key}-${issues.length + 1}`;
    const url = `${service.url}/acme/issue/${identifier}`;
    issues.push({ ...given, ...isOpen, identifier, url, trashed: null, comments: [] });
    return data({ issueCreate: { success: true, issue: issues.at(-1) } });
  }

  function answer(request: Received): Reply {
    if (request.headers.authorization !== LINEAR_KEY) {
      return failure(401, "AUTHENTICATION_ERROR", "Authentication required, not authenticated");
    }
    const { variables } = operation.parse(request.body);
    const field = rootFieldOf(request);
    if (field === "issueCreate") return createIssue(variables.input);
    if (field === "teams") {
      return data({ teams: { nodes: TEAMS.filter(({ key }) => key === variables.key) } });
    }

    const comment = newComment.safeParse(variables.input).data;
    const issue = issues.find(({ id }) => id === (comment?.issueId ?? variables.id));
    if (field === "issues") return data({ issues: { nodes: issue ? [issue] : [] } });
    if (!issue) return failure(200, "INPUT_ERROR", "Entity not found: Issue");
    if (field === "issue") {
      return data({ issue: { team: { states: { nodes: [{ id: TODO_STATE_ID }] } } } });
    }
    if (field === "issueUpdate" && variables.stateId === TODO_STATE_ID) {
      Object.assign(issue, isOpen);
      return data({ issueUpdate: { success: true } });
    }
    if (field === "commentCreate" && comment) {
      issue.comments.push(comment.body);
      return data({ commentCreate: { success: true } });
    }
    return failure(400, "GRAPHQL_VALIDATION_FAILED", `Cannot query field "${field}".`);
  }

  const service = await serveLocally(answer);
  return {
    ...service,
    issues,
    variables: { VALUELOOP_LINEAR_URL: `${service.url}/graphql`, VALUELOOP_LINEAR_KEY: LINEAR_KEY },
    /** What a person does in Linear. */
    closeIssue(identifier: string, type: "completed" | "canceled" = "completed", at = new Date()) {
      const issue = issues.find((one) => one.identifier === identifier);
      if (!issue) throw new Error(`There is no issue ${identifier}.`);
      Object.assign(issue, { state: { type }, [`${type}At`]: at.toISOString() });
    },
  };
}
