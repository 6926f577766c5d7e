import { signOut } from "next-auth/react";

/** Signs out. As in `enter`, next-auth's own redirect might lead to another host name. */
export async function leave(): Promise<void> {
  await signOut({ callbackUrl: "/", redirect: false });
  window.location.assign("/sign-in");
}
