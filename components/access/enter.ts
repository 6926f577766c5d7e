import { signIn, signOut } from "next-auth/react";
import type { ActionResult } from "@/actions/access/attempt";

const WRONG_CREDENTIALS = "CredentialsSignin";

/**
 * Signs in and goes to a path. next-auth's own redirect would lead to NEXTAUTH_URL, and so away
 * from the cookie whenever the server is reached by another name, such as localhost.
 */
export async function enter(form: FormData, path: string): Promise<ActionResult> {
  const credentials = Object.fromEntries(form);
  const answer = await signIn("credentials", { ...credentials, callbackUrl: "/", redirect: false });
  if (answer?.error === WRONG_CREDENTIALS) return { ok: false, error: "Wrong email or password." };
  if (!answer?.ok || answer.error) {
    return { ok: false, error: answer?.error ?? "Signing in failed. Try again." };
  }
  // next-auth answers a refused CSRF token as it does a success, but for this mark in the URL.
  if (answer.url?.endsWith("csrf=true")) {
    const error =
      "The browser did not keep the cookie. Allow cookies, and use the server's own URL.";
    return { ok: false, error };
  }
  window.location.replace(path);
  return { ok: true, value: undefined };
}

/** Signs out. As in `enter`, next-auth's own redirect might lead to another host name. */
export async function leave(): Promise<void> {
  await signOut({ callbackUrl: "/", redirect: false });
  window.location.assign("/sign-in");
}
