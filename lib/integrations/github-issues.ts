import { z } from "zod";
import { UserError } from "@/lib/util/errors";
import { connectGitHub, type GitHubConfig, parseRepository } from "./github";
import { Refused, Unanswered } from "./service";
import type { Issue, TicketKey, Tracker } from "./tracker";

/** How far GitHub's clock may be behind the database's. */
const CLOCK_SKEW_MS = 3_600_000;

const issueSchema = z.object({
  number: z.int(),
  html_url: z.url({ protocol: /^https?$/ }),
  state: z.string(),
  state_reason: z.string().nullish(),
  closed_at: z.coerce.date().nullable(),
});

function readIssue(target: string, answer: unknown): Issue {
  const { data } = issueSchema.safeParse(answer);
  if (!data) throw new Unanswered("GitHub", "it is not an issue");
  const isDropped = data.state_reason === "not_planned" || data.state_reason === "duplicate";
  const closedState = isDropped ? "dropped" : "done";
  return {
    reference: `${target}#${data.number}`,
    url: data.html_url,
    state: data.state === "closed" ? closedState : "open",
    closedAt: data.closed_at,
  };
}

/** GitHub takes no idempotency key, so each issue carries one that its page does not show. */
const markerOf = ({ id }: TicketKey) => `<!-- valueloop-ticket ${id} -->`;

function addressOf({ target, reference }: TicketKey) {
  return { ...parseRepository(target), issue_number: Number(reference?.split("#")[1]) };
}

export function githubIssues(config: GitHubConfig): Tracker {
  const github = connectGitHub(config);
  const { issues, repos } = github.rest;

  /** Lists and does not search, because the search index lags behind. */
  async function findByMarker(ticket: TicketKey): Promise<Issue | null> {
    const pages = github.paginate.iterator(issues.listForRepo, {
      ...parseRepository(ticket.target),
      state: "all",
      since: new Date(ticket.createdAt.getTime() - CLOCK_SKEW_MS).toISOString(),
      direction: "asc",
      per_page: 100,
    });
    for await (const { data } of pages) {
      const found = data.find(({ body }) => body?.includes(markerOf(ticket)));
      if (found) return readIssue(ticket.target, found);
    }
    return null;
  }

  return {
    async check(target) {
      const { data } = await repos.get(parseRepository(target));
      if (!data.has_issues)
        throw new UserError("invalid_input", `${target} has issues turned off.`);
    },
    async create(ticket, { title, body }) {
      const repository = parseRepository(ticket.target);
      const marked = `${body}\n\n${markerOf(ticket)}`;
      const { data } = await issues.create({ ...repository, title, body: marked });
      return readIssue(ticket.target, data);
    },
    async find(ticket) {
      if (ticket.reference === null) return findByMarker(ticket);
      try {
        return readIssue(ticket.target, (await issues.get(addressOf(ticket))).data);
      } catch (error) {
        // A 404 may only mean that the token has lost its access.
        if (error instanceof Refused && error.status === 410) return null;
        throw error;
      }
    },
    async reopen(ticket) {
      await issues.update({ ...addressOf(ticket), state: "open" });
    },
    async comment(ticket, body) {
      await issues.createComment({ ...addressOf(ticket), body });
    },
  };
}
