import { unstable_rethrow as rethrowNextSignal } from "next/navigation";
import type { NextRequest } from "next/server";
import { currentUser } from "@/actions/access/session";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { findProjectOf } from "@/lib/access/grants";
import { authorizeKey } from "@/lib/access/keys";
import { isCrossOrigin } from "@/lib/access/origins";
import type { User } from "@/lib/access/users";
import { type Role, roleAllows, type Scope } from "@/lib/model/roles";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";
import { UserError } from "@/lib/util/errors";
import { admit, countAnswer, limitRate, promptly } from "./load";
import { errorResponse } from "./responses";

export { jsonResponse } from "./responses";

type AnyParams = Record<string, string>;
type Route<Params> = (
  request: NextRequest,
  context: { params: Promise<Params> },
) => Promise<Response>;
type Handler<Context> = (request: NextRequest, context: Context) => Promise<Response>;

interface KeyContext<Params> {
  db: Database;
  project: Project;
  params: Params;
}

const READING_METHODS = ["GET", "HEAD"];

function answeringErrors<Params>(route: Route<Params>): Route<Params> {
  return (request, context) =>
    route(request, context).catch((error) => {
      rethrowNextSignal(error);
      return errorResponse(error);
    });
}

function bearerSecret(request: Request): string {
  const [, secret] = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
  if (secret) return secret;
  throw new UserError("unauthenticated", 'Send a key in the header "Authorization: Bearer KEY".');
}

/** A route of the API. The key decides the project. */
export function keyRoute<Params = AnyParams>(
  scope: Scope,
  handler: Handler<KeyContext<Params>>,
): Route<Params> {
  return answeringErrors(async (request, { params }) => {
    const secret = bearerSecret(request);
    const db = getDatabase();
    const release = admit(request);
    const authorizing = authorizeKey(db, secret, scope);

    async function answer(project: Project): Promise<Response> {
      limitRate(project.id, getConfig().VALUELOOP_REQUESTS_PER_MINUTE);
      return handler(request, { db, project, params: await params });
    }

    try {
      const project = await promptly(authorizing);
      const response = await answer(project).catch(errorResponse);
      countAnswer(project.id, response);
      return response;
    } finally {
      // A query that we gave up on still has its place in the pool's queue.
      authorizing.then(release, release);
    }
  });
}

async function authorizeSession(request: Request, role: Role): Promise<User> {
  const user = await currentUser();
  if (!user) throw new UserError("unauthenticated", "Sign in first.");
  if (!roleAllows(user.role, role)) {
    throw new UserError("forbidden", `This needs the ${role} role, and yours is ${user.role}.`);
  }
  const writes = !READING_METHODS.includes(request.method);
  if (writes && isCrossOrigin(request.headers, getConfig().NEXTAUTH_URL)) {
    throw new UserError("forbidden", "This request came from another site.");
  }
  return user;
}

/** A route under /projects/[project]/, for a signed-in browser. */
export function sessionRoute<Params = AnyParams>(
  role: Role,
  handler: Handler<KeyContext<Params> & { user: User }>,
): Route<Params & { project: string }> {
  return answeringErrors(async (request, context) => {
    const user = await authorizeSession(request, role);
    const params = await context.params;
    const db = getDatabase();
    const project = await findProjectOf(db, user, params.project);
    if (!project) throw new UserError("not_found", "There is no such project.");
    return handler(request, { db, user, project, params });
  });
}
