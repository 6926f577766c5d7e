import { randomUUID } from "node:crypto";
import { type APIRequestContext, expect } from "@playwright/test";

export const PASSWORD = "correct horse battery";

export interface Account {
  email: string;
  password: string;
}

export function uniqueName(stem: string): string {
  return `${stem}-${randomUUID().slice(0, 8)}`;
}

/** Signs in without the form, leaving the cookie in the request's context. */
export async function signIn(request: APIRequestContext, account: Account): Promise<void> {
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  const form = { csrfToken, email: account.email, password: account.password, json: "true" };
  await expect(await request.post("/api/auth/callback/credentials", { form })).toBeOK();
}
