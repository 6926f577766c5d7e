import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import type { Engine } from "./engine";
import { endsIdle, frontendMessages, NOT_RUNNING, ROLLBACK_MESSAGES } from "./wire";

export interface Gate {
  /** Refuses new clients, and resolves when the last has left. */
  drain(): Promise<void>;
  dropClients(): void;
}

/** A first-come, first-served lock. Resolves to the function that releases it. */
function createLock(): () => Promise<() => void> {
  let tail = Promise.resolve();
  return () => {
    const earlier = tail;
    return new Promise((acquired) => {
      tail = new Promise((release) => earlier.then(() => acquired(release)));
    });
  };
}

/**
 * Serves PGlite's single session to many clients. Each keeps it from its first message until the
 * database is idle again. The stock socket server lets clients in between each other's Parse and
 * Execute, and they then get each other's rows.
 */
export async function openGate(starting: Promise<Engine>, socketPath: string): Promise<Gate> {
  const acquireSession = createLock();
  const clients = new Map<Socket, Promise<void>>();

  async function serve(socket: Socket): Promise<void> {
    const engine = await starting;
    let release: (() => void) | null = null;
    try {
      for await (const message of frontendMessages(socket)) {
        release ??= await acquireSession();
        const reply = await engine.exchange(message).catch((error) => {
          socket.write(NOT_RUNNING);
          throw error;
        });
        // The reply is a view of a buffer that the next message reuses.
        if (reply.length > 0) socket.write(Buffer.from(reply));
        if (endsIdle(message, reply)) {
          release();
          release = null;
        }
      }
    } finally {
      try {
        if (release) for (const message of ROLLBACK_MESSAGES) await engine.exchange(message);
      } finally {
        release?.();
      }
    }
  }

  const server = createServer((socket) => {
    // A client that fails is dropped, and its own driver reports the lost connection.
    socket.on("error", () => {});
    const served = serve(socket)
      .catch(() => {})
      .finally(() => {
        socket.destroy();
        clients.delete(socket);
      });
    clients.set(socket, served);
  });
  await once(server.listen(socketPath), "listening");

  return {
    async drain() {
      server.close();
      await Promise.all(clients.values());
    },
    dropClients() {
      for (const socket of clients.keys()) socket.destroy();
    },
  };
}
