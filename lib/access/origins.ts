const PLACEHOLDER_ORIGIN = "http://valueloop.invalid";

/** Where to go after signing in: the given path if it stays on this site, and else the home page. */
export function safeCallbackPath(wanted: unknown): string {
  if (typeof wanted !== "string" || !wanted.startsWith("/")) return "/";
  if (!URL.canParse(wanted, PLACEHOLDER_ORIGIN)) return "/";
  const url = new URL(wanted, PLACEHOLDER_ORIGIN);
  // "/.//host" stays on this site, but its normal form "//host" would not.
  if (url.origin !== PLACEHOLDER_ORIGIN || url.pathname.startsWith("//")) return "/";
  return url.pathname + url.search + url.hash;
}

/**
 * Whether a browser sent this request from another origin. SameSite cookies are not enough:
 * they travel between the ports of one host, and between subdomains.
 */
export function isCrossOrigin(headers: Headers, publicUrl: string | undefined): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";

  // Browsers send no Sec-Fetch-Site over plain HTTP, but they send Origin with every write.
  const origin = headers.get("origin");
  if (!origin) return false;
  if (!URL.canParse(origin)) return true;
  if (publicUrl && origin === new URL(publicUrl).origin) return false;
  return new URL(origin).host !== headers.get("host");
}
