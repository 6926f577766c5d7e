import { type JsonObject, objectOf, textOf } from "../json";
import type { Message } from "./protocol";

export type Outcome = Pick<Message, "result" | "error">;

/** The task that a call was answered with, in the form of 2025-11-25 or of 2026-07-28. */
export function taskIdIn(result: JsonObject): string | undefined {
  return textOf(result.resultType === "task" ? result.taskId : objectOf(result.task).taskId);
}

/** How a task's call ended, if this reply to a `tasks/…` request says so. */
export function taskOutcome(method: string, reply: Message): Outcome | null {
  if (method === "tasks/result") return { result: reply.result, error: reply.error };
  const { status, statusMessage, result, error } = objectOf(reply.result);
  if (status === "completed" && result !== undefined) return { result };
  if (status !== "failed" && status !== "cancelled") return null;
  return { error: error ?? { message: textOf(statusMessage) ?? `The task ended as ${status}.` } };
}
