import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import { Agent, fetch as undiciFetch } from "undici";
import type { JudgeProvider } from "@/lib/model/judge";
import type { Config } from "@/lib/runtime/config";

/** How to reach the model that the environment names. */
export interface ModelAccess {
  provider: JudgeProvider;
  model: string;
  url: string;
  key: string | null;
  contextTokens: number;
  timeoutSeconds: number;
}

const DEFAULTS: Record<JudgeProvider, { url: string | null; contextTokens: number }> = {
  anthropic: { url: "https://api.anthropic.com", contextTokens: 200_000 },
  openai: { url: "https://api.openai.com", contextTokens: 128_000 },
  "openai-compatible": { url: null, contextTokens: 32_768 },
};

/** Given a bare origin, every provider and local server means this path. */
function withApiPath(url: string): string {
  return new URL(url).pathname === "/" ? new URL("/v1", url).href : url;
}

/** Null when no judge is set. */
export function modelAccess(config: Config): ModelAccess | null {
  const { VALUELOOP_JUDGE_PROVIDER: provider, VALUELOOP_JUDGE_MODEL: model } = config;
  const url = config.VALUELOOP_JUDGE_URL ?? (provider && DEFAULTS[provider].url);
  if (!provider || !model || !url) return null;
  return {
    provider,
    model,
    url: withApiPath(url),
    key: config.VALUELOOP_JUDGE_KEY ?? null,
    contextTokens: config.VALUELOOP_JUDGE_CONTEXT_TOKENS ?? DEFAULTS[provider].contextTokens,
    timeoutSeconds: config.VALUELOOP_JUDGE_TIMEOUT_SECONDS,
  };
}

// Node's own fetch gives up after five minutes, which a model on a CPU can need.
const patientAgent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** Times each request alone, so that waiting out a rate limit is not taken for a timeout. */
function fetchWithin(seconds: number): typeof fetch {
  const timed: typeof undiciFetch = (url, init) =>
    undiciFetch(url, {
      ...init,
      dispatcher: patientAgent,
      signal: AbortSignal.timeout(Math.ceil(seconds * 1000)),
    });
  return timed as unknown as typeof fetch;
}

export function makeModel(access: ModelAccess): LanguageModel {
  // Both are always given, or the SDK would look for its own environment variables.
  const settings = {
    baseURL: access.url,
    apiKey: access.key ?? "",
    fetch: fetchWithin(access.timeoutSeconds),
  };
  switch (access.provider) {
    case "anthropic":
      return createAnthropic(settings)(access.model);
    case "openai":
      // Unlike the Responses API, this one stores nothing by default, and gateways speak it.
      return createOpenAI(settings).chat(access.model);
    case "openai-compatible":
      return createOpenAICompatible({
        ...settings,
        name: access.provider,
        // Without this, no schema is sent.
        supportsStructuredOutputs: true,
      })(access.model);
  }
}
