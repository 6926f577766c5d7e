import { z } from "zod";
import { type Received, type Reply, serveLocally } from "./local-service";

export const GITHUB_TOKEN = "github_pat_test0123456789";
export const REPOSITORY = "acme/catalog";

const MAX_BODY = 65_536;
const PAGE_SIZE = 30;

const newIssue = z.object({
  title: z.string().min(1).max(256),
  body: z.string().max(MAX_BODY).nullable().default(null),
});
const newPull = newIssue.extend({
  head: z.string(),
  base: z.string(),
  draft: z.boolean().default(false),
});

export interface GitHubIssue extends z.infer<typeof newIssue> {
  number: number;
  html_url: string;
  state: "open" | "closed";
  state_reason: "completed" | "not_planned" | "reopened" | null;
  closed_at: string | null;
  updated_at: string;
  comments: string[];
  deleted?: boolean;
}

export interface GitHubPull extends GitHubIssue {
  head: { ref: string };
  base: { ref: string };
  draft: boolean;
}

const refusal = (status: number, message: string): Reply => ({ status, body: { message } });
const NOT_FOUND = refusal(404, "Not Found");
const INVALID = refusal(422, "Validation Failed");

export const secondaryRateLimit = (seconds: number): Reply => ({
  ...refusal(403, "You have exceeded a secondary rate limit. Please wait a few minutes."),
  headers: { "retry-after": String(seconds) },
});

export const primaryRateLimit = (seconds: number): Reply => ({
  ...refusal(403, "API rate limit exceeded for user ID 1."),
  headers: {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds),
  },
});

function pageOf(items: readonly object[], url: URL): Reply {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? PAGE_SIZE), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return { status: 200, headers, body: items.slice((page - 1) * size, page * size) };
}

function list(items: readonly (GitHubIssue | GitHubPull)[], url: URL): Reply {
  const { state = "open", since, head, direction } = Object.fromEntries(url.searchParams);
  const wanted = items
    .filter((item) => !item.deleted && (state === "all" || item.state === state))
    .filter((item) => !since || new Date(item.updated_at) >= new Date(since))
    .filter((item) => !head || ("head" in item && head.endsWith(`:${item.head.ref}`)));
  return pageOf(direction === "asc" ? wanted : wanted.toReversed(), url);
}

/** GitHub's REST API for the issues and pull requests of one repository. */
export async function startGitHub() {
  const issues: GitHubIssue[] = [];
  const pulls: GitHubPull[] = [];

  function opened(kind: "issues" | "pull") {
    const number = issues.length + pulls.length + 1;
    return {
      number,
      html_url: `${service.url}/${REPOSITORY}/${kind}/${number}`,
      state: "open" as const,
      state_reason: null,
      closed_at: null,
      updated_at: new Date().toISOString(),
      comments: [],
    };
  }

  function createIssue(body: unknown): Reply {
    const { data } = newIssue.safeParse(body);
    if (!data) return INVALID;
    issues.push({ ...data, ...opened("issues") });
    return { status: 201, body: issues.at(-1) };
  }

  function createPull(body: unknown): Reply {
    const { data } = newPull.safeParse(body);
    if (!data) return INVALID;
    if (pulls.some(({ head, state }) => head.ref === data.head && state === "open")) {
      return refusal(422, `A pull request already exists for acme:${data.head}.`);
    }
    pulls.push({ ...data, ...opened("pull"), head: { ref: data.head }, base: { ref: data.base } });
    return { status: 201, body: pulls.at(-1) };
  }

  function answerForIssue(issue: GitHubIssue, route: string, body: unknown): Reply {
    if (issue.deleted) return refusal(410, "This issue was deleted");
    if (route === "POST /issues/N/comments") {
      issue.comments.push(z.object({ body: z.string() }).parse(body).body);
      return { status: 201, body };
    }
    if (route === "PATCH /issues/N" && z.object({ state: z.literal("open") }).parse(body)) {
      Object.assign(issue, { state: "open", state_reason: "reopened", closed_at: null });
    }
    return { status: 200, body: issue };
  }

  function answer({ method, url, headers, body }: Received): Reply {
    if (headers.authorization?.split(" ")[1] !== GITHUB_TOKEN) {
      return refusal(401, "Bad credentials");
    }
    const [, repository, path = ""] = /^\/repos\/([^/]+\/[^/]+)(.*)/.exec(url.pathname) ?? [];
    if (repository !== REPOSITORY) return NOT_FOUND;

    const route = `${method} ${path.replace(/\d+/, "N") || "/"}`;
    if (route === "GET /") {
      return {
        status: 200,
        body: { full_name: REPOSITORY, default_branch: "main", has_issues: true },
      };
    }
    if (route === "GET /issues") return list([...issues, ...pulls], url);
    if (route === "GET /pulls") return list(pulls, url);
    if (route === "POST /issues") return createIssue(body);
    if (route === "POST /pulls") return createPull(body);
    const issue = issues.find(({ number }) => path.split("/")[2] === String(number));
    return issue && path.startsWith("/issues/") ? answerForIssue(issue, route, body) : NOT_FOUND;
  }

  const service = await serveLocally(answer);
  return {
    ...service,
    issues,
    pulls,
    variables: { VALUELOOP_GITHUB_URL: service.url, VALUELOOP_GITHUB_TOKEN: GITHUB_TOKEN },
    /** What a person does on GitHub. */
    closeIssue(number: number, reason: "completed" | "not_planned" = "completed", at = new Date()) {
      const issue = issues.find((one) => one.number === number);
      if (!issue) throw new Error(`There is no issue ${number}.`);
      Object.assign(issue, { state: "closed", state_reason: reason, closed_at: at.toISOString() });
    },
  };
}
