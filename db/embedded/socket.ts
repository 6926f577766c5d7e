import { once } from "node:events";
import { mkdirSync, statSync } from "node:fs";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { EMBEDDED_LOGIN } from "@/db/client";
import { UserError } from "@/lib/util/errors";
import { hashOf } from "@/lib/util/hash";

/** The limit on macOS, which is lower than on Linux. */
const MAX_SOCKET_PATH_BYTES = 103;

export function socketPathIn(socketFolder: string): string {
  return path.join(socketFolder, `.s.PGSQL.${EMBEDDED_LOGIN.port}`);
}

/** The socket has no password, so its folder must be private to this user. */
export function privateSocketFolder(dataFolder: string): string {
  const inside = path.join(dataFolder, "run");
  const fits = Buffer.byteLength(socketPathIn(inside)) <= MAX_SOCKET_PATH_BYTES;
  const folder = fits
    ? inside
    : path.join(tmpdir(), `valueloop-${hashOf(dataFolder).slice(0, 12)}`);

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  if (uid !== process.getuid?.() || mode & 0o077) {
    throw new UserError("forbidden", `${folder} must belong to this user, with mode 700.`);
  }
  return folder;
}

export async function isServed(socketFolder: string): Promise<boolean> {
  const socket = createConnection(socketPathIn(socketFolder));
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
