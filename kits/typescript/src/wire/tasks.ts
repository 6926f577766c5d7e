import { type JsonObject, objectOf, textOf } from "../json";
import { TASK_CANCELLED } from "../records/cancellation";
import type { Ending } from "../records/record";
import type { Message } from "./protocol";

export type Outcome = Pick<Ending, "result" | "error" | "isCancelled">;

/** The task that a call was answered with, in the form of 2025-11-25 or of 2026-07-28. */
export function taskIdIn(result: JsonObject): string | undefined {
  return textOf(result.resultType === "task" ? result.taskId : objectOf(result.task).taskId);
}

/** How a task's call ended, if this reply to a `tasks/…` request says so. */
export function taskOutcome(method: string, reply: Message): Outcome | null {
  if (method === "tasks/result") return { result: reply.result, error: reply.error };
  const { status, statusMessage, result, error } = objectOf(reply.result);
  if (status === "completed" && result !== undefined) return { result };
  // From 2026-07-28 a cancellation is only acknowledged, and the client need not ask again.
  const isAcknowledged = method === "tasks/cancel" && reply.error === undefined && !status;
  const isCancelled = status === "cancelled" || isAcknowledged;
  if (status !== "failed" && !isCancelled) return null;
  const message =
    textOf(statusMessage) ?? (isCancelled ? TASK_CANCELLED : "The task ended as failed.");
  return { error: error ?? { message }, isCancelled };
}
