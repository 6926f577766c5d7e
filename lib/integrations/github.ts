import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { restEndpointMethods } from "@octokit/plugin-rest-endpoint-methods";
import { RequestError } from "@octokit/request-error";
import type { Config } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import {
  notSetUp,
  RateLimited,
  REQUEST_TIMEOUT_MS,
  Refused,
  retryRateLimited,
  type ServiceError,
  Unanswered,
} from "./service";

const Client = Octokit.plugin(restEndpointMethods, paginateRest);
export type GitHub = InstanceType<typeof Client>;

export type GitHubConfig = Pick<Config, "VALUELOOP_GITHUB_TOKEN" | "VALUELOOP_GITHUB_URL">;

function explain(error: unknown): ServiceError {
  if (!(error instanceof RequestError) || !error.response) return new Unanswered("GitHub", error);
  if (error.status >= 500) return new Unanswered("GitHub", error, error.status);
  const { headers } = error.response;
  if (error.status === 403 || error.status === 429) {
    if (headers["retry-after"] === undefined && headers["x-ratelimit-remaining"] === "0") {
      return new RateLimited("GitHub", Number(headers["x-ratelimit-reset"]) - Date.now() / 1000);
    }
    if (error.status === 429 || /rate limit/i.test(error.message)) {
      return new RateLimited("GitHub", Number(headers["retry-after"]));
    }
  }
  return new Refused("GitHub", error.status, error.message);
}

/** An Octokit that sits out short rate limits, and whose failures are `ServiceError`s. */
export function connectGitHub(config: GitHubConfig): GitHub {
  const { VALUELOOP_GITHUB_TOKEN: auth, VALUELOOP_GITHUB_URL: url } = config;
  if (!auth) throw notSetUp("GitHub", "VALUELOOP_GITHUB_TOKEN");
  const github = new Client({ auth, baseUrl: url.replace(/\/$/, ""), userAgent: "valueloop" });
  github.hook.wrap("request", (request, options) =>
    retryRateLimited(async () => {
      options.headers["x-github-api-version"] = "2022-11-28";
      options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
      try {
        return await request(options);
      } catch (error) {
        throw explain(error);
      }
    }),
  );
  return github;
}

/** Reads "owner/name". */
export function parseRepository(text: string): { owner: string; repo: string } {
  const [, owner, repo] = /^([\w-]{1,100})\/(?!\.+$)([\w.-]{1,100})$/.exec(text) ?? [];
  if (owner && repo) return { owner, repo };
  throw new UserError("invalid_input", "Name the repository as owner/name, such as acme/catalog.");
}
