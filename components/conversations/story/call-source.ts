import { useState } from "react";
import { fetchJson, fetchRoute } from "@/components/shell/fetch-json";
import type { CallBody } from "@/lib/screens/conversation/story/call-body";
import type { CallPart } from "@/lib/screens/conversation/story/call-parts";
import type { Gap, Path } from "@/lib/screens/conversation/story/shown";
import { messageOf } from "@/lib/util/errors";

export interface CallSource {
  projectSlug: string;
  callId: string;
}

/** Where the page gets the rest of a text that it shows in part. */
export interface PartSource extends CallSource {
  part: CallPart;
  view: "readable" | "raw" | "whole";
}

function routeUrl(source: CallSource, route: string, query: Record<string, string> = {}): string {
  const params = new URLSearchParams({ call: source.callId, ...query });
  return `/projects/${encodeURIComponent(source.projectSlug)}/conversations/${route}?${params}`;
}

export function partUrl(source: PartSource, query: Record<string, string> = {}): string {
  return routeUrl(source, "call-part", { part: source.part, view: source.view, ...query });
}

export function fetchCallBody(source: CallSource): Promise<CallBody> {
  return fetchJson(routeUrl(source, "call"));
}

export async function fetchPieces<Piece>(
  source: PartSource,
  path: Path = [],
  gap?: Gap,
): Promise<Piece[]> {
  const range = gap && { from: String(gap.from), to: String(gap.to) };
  const response = await fetchRoute(partUrl(source, { path: path.join("."), ...range }));
  return (await response.json()).pieces;
}

export async function fetchWholePart(source: PartSource): Promise<string> {
  return (await fetchRoute(partUrl({ ...source, view: "whole" }))).text();
}

interface Loading {
  busy: boolean;
  problem: string | null;
  run: (task: () => Promise<void>) => Promise<void>;
}

/** Runs one request at a time, and keeps what went wrong for the page to say. */
export function useLoading(): Loading {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function run(task: () => Promise<void>): Promise<void> {
    if (busy) return;
    setBusy(true);
    setProblem(null);
    await task().catch((error) => setProblem(messageOf(error)));
    setBusy(false);
  }
  return { busy, problem, run };
}
