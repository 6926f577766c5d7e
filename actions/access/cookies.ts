import { cookies } from "next/headers";
import { KNOWN_BROWSER_SECONDS, rememberBrowser } from "@/lib/access/sessions";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";

const BROWSER_COOKIE = "valueloop.browser";

const isSecure = () => getConfig().NEXTAUTH_URL?.startsWith("https:") ?? false;

/** With the prefix, a browser lets no sibling subdomain set the cookie. */
const fullName = (name: string) => (isSecure() ? `__Host-${name}` : name);

export async function readCookie(name: string): Promise<string | undefined> {
  return (await cookies()).get(fullName(name))?.value;
}

/** Out of the reach of scripts. It works only in an action or a route. */
export async function writeCookie(name: string, value: string, maxAge: number): Promise<void> {
  const options = { httpOnly: true, sameSite: "lax", secure: isSecure(), maxAge } as const;
  (await cookies()).set(fullName(name), value, options);
}

export const browserToken = () => readCookie(BROWSER_COOKIE);

export async function rememberThisBrowser(userId: string): Promise<void> {
  const token = await rememberBrowser(getDatabase(), userId, await browserToken());
  await writeCookie(BROWSER_COOKIE, token, KNOWN_BROWSER_SECONDS);
}
