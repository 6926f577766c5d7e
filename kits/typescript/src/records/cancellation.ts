import { objectOf } from "../json";

export const CLIENT_CANCELLED = "The client cancelled the call";
export const CLIENT_LEFT = "The client stopped waiting.";
export const TASK_CANCELLED = "The task ended as cancelled.";

/** The server needs the user to do something first, such as sign in at a URL. */
const MORE_INPUT_NEEDED = -32042;

/** Whether the error says that a call was given up or put off, which is nobody's fault. */
export function isCancellation(error: unknown): boolean {
  const { code, message } = objectOf(error);
  const isOurs = (start: string) => typeof message === "string" && message.startsWith(start);
  return code === MORE_INPUT_NEEDED || [CLIENT_CANCELLED, CLIENT_LEFT, TASK_CANCELLED].some(isOurs);
}
