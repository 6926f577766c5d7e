import { DrizzleQueryError } from "drizzle-orm";

/** From the socket, from postgres.js, and from a server that is full, slow, starting or stopping. */
const CONNECTION_FAULT =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|CONNECT(ION)?_\w+|08\w{3}|53300|57014|57P0[123])$/;

/** Whether the database was away, so that the same request may succeed later. */
export function isUnreachable(error: unknown): boolean {
  const fault = error instanceof DrizzleQueryError ? error.cause : error;
  if (!(fault instanceof Error) || !("code" in fault)) return false;
  // The embedded database's socket file is missing while it is down.
  if ("syscall" in fault && fault.syscall === "connect") return true;
  return CONNECTION_FAULT.test(String(fault.code));
}
