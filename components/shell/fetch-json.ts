import { z } from "zod";

const refusal = z.object({ error: z.object({ message: z.string() }) });

/** The server's own words if it refused, and else what a proxy's bare status allows us to say. */
export function failureOf(status: number, body: unknown): Error {
  const message = refusal.safeParse(body).data?.error.message;
  return new Error(message ?? `The server, or a proxy before it, answered with status ${status}.`);
}

/** Calls one of the dashboard's own routes. Throws an error that is fit to show. */
export async function fetchRoute(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Error("The server cannot be reached. Check that Valueloop is running.");
  });
  if (response.ok) return response;
  throw failureOf(response.status, await response.json().catch(() => null));
}

export async function fetchJson<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  return (await fetchRoute(url, init)).json();
}
