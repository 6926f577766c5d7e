import type { Config } from "@/lib/runtime/config";

/** A page of a project, for readers elsewhere. Null when the dashboard's address is not set. */
export function dashboardUrl(
  { NEXTAUTH_URL }: Pick<Config, "NEXTAUTH_URL">,
  slug: string,
  path: string,
): string | null {
  if (!NEXTAUTH_URL) return null;
  return new URL(`/projects/${encodeURIComponent(slug)}/${path}`, NEXTAUTH_URL).href;
}
