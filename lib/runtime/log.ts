import { type Logger, pino } from "pino";
import { getConfig } from "./config";

let logger: Logger | undefined;

/** Writes to stderr, because stdout is for a command's results. */
export function log(): Logger {
  logger ??= pino({ level: getConfig().VALUELOOP_LOG_LEVEL }, process.stderr);
  return logger;
}

/** A failed query's own message lists its parameters, which are trace text. Its cause does not. */
export function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

export function logFault(error: unknown, message: string): void {
  const fault = rootCause(error);
  log().error({ fault: fault instanceof Error ? fault.stack : fault }, message);
}
