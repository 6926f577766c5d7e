import type { Call } from "@/lib/model/call";
import { hashOf } from "@/lib/util/hash";

const MINUTE = 60_000;

/**
 * A thread is the calls that could ever share a conversation: one user's, under one `outcome_id`
 * or, without one, through one client.
 */
export function threadKeyOf(
  call: Pick<Call, "customer" | "user" | "client" | "outcomeId">,
): string {
  const scope = call.outcomeId === null ? ["client", call.client] : ["outcome", call.outcomeId];
  return hashOf([call.customer, call.user, ...scope]);
}

/** No conversation lasts over a longer pause. Agents reuse ids like "conv-1", so those end too. */
export function longestPauseMs({ outcomeId }: Pick<Call, "outcomeId">): number {
  return outcomeId === null ? 30 * MINUTE : 24 * 60 * MINUTE;
}
