import { printable } from "@/lib/util/text";

const CLEAR_LINE = "\r\x1b[K";

/** A line that the next one replaces. A log file gets none. */
export function showProgress(message: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${printable(message)}`);
}

/** For progress and warnings, which stay off stdout. */
export function note(message: string): void {
  showProgress("");
  console.error(printable(message));
}
