const OURS = /^(VALUELOOP_|NEXTAUTH_|DATABASE_URL$|GITHUB_TOKEN$|GH_TOKEN$)/;

/**
 * For a server under test, a coding agent or a judge: this environment without Valueloop's settings and
 * tokens. A kit in that server then records nothing, so evals do not pass for traffic.
 */
export function childEnvironment(): Record<string, string> {
  const entries = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || OURS.test(name) ? [] : [[name, value]],
  );
  return Object.fromEntries(entries);
}
