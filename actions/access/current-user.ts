import { headers } from "next/headers";
import { NextRequest } from "next/server";
import { getToken } from "next-auth/jwt";
import { cache } from "react";
import { sessionUser } from "@/lib/access/sessions";
import type { User } from "@/lib/access/users";
import { getDatabase } from "@/lib/runtime/database";

export async function currentSessionToken(): Promise<string | null> {
  // getToken wants a request, and a page has only its headers.
  const cookie = (await headers()).get("cookie") ?? "";
  const req = new NextRequest("http://localhost", { headers: { cookie } });
  return (await getToken({ req }))?.sub ?? null;
}

/** Read from the database on each request, so that a removal or a new role holds at once. */
export const currentUser = cache(async (): Promise<User | null> => {
  const token = await currentSessionToken();
  return token ? sessionUser(getDatabase(), token) : null;
});
