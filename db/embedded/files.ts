import { closeSync, fsyncSync, openSync } from "node:fs";
import { chmod, mkdir, readdir, stat } from "node:fs/promises";
import path from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

const FOR_OTHERS = 0o077;

type Options = Parameters<NodeFS["init"]>[1];

/** The part of Emscripten's layer over Node's files that we amend. Its types leave it out. */
interface FileLayer {
  tryFSOperation(operation: () => void): void;
  node_ops: {
    mknod(parent: unknown, name: string, mode: number, device: number): unknown;
    setattr(node: unknown, attributes: { mode?: number }): void;
  };
  stream_ops: {
    setattr(stream: unknown, attributes: { mode?: number }): void;
    fsync?(stream: { nfd: number }): number;
  };
}

function amend(layer: FileLayer): void {
  const { mknod } = layer.node_ops;
  layer.node_ops.mknod = (parent, name, mode, device) =>
    mknod(parent, name, mode & ~FOR_OTHERS, device);
  for (const operations of [layer.node_ops, layer.stream_ops]) {
    const { setattr } = operations;
    operations.setattr = (target, { mode, ...others }) =>
      setattr(target, { ...others, mode: mode && mode & ~FOR_OTHERS });
  }
  layer.stream_ops.fsync = ({ nfd }) => {
    layer.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}

/** PGlite's own file system lets every account read what it writes, and ignores `fsync`. */
export class DatabaseFiles extends NodeFS {
  private module?: PGlite["Module"];
  /** PostgreSQL has panicked, as it does when it cannot write its log. PGlite would carry on. */
  hasCrashed = false;

  override init(pglite: PGlite, options: Options) {
    const prepare = (module: PGlite["Module"]) => {
      this.module = module;
      amend(module.NODEFS as unknown as FileLayer);
    };
    return super.init(pglite, {
      ...options,
      preRun: [...(options.preRun ?? []), prepare],
      onAbort: () => {
        this.hasCrashed = true;
      },
    });
  }

  /** Closes the files of a database that cannot shut down. */
  abandon(): void {
    this.module?.FS.quit();
  }
}

async function pathsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true });
  return [folder, ...names.map((name) => path.join(folder, name))];
}

/** Also what a copy, or an earlier version, has left open to others. */
export async function makePrivate(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const file of await pathsIn(folder)) {
    const { mode } = await stat(file);
    if (mode & FOR_OTHERS) await chmod(file, mode & 0o700);
  }
}

/** PGlite copies a new database into its folder, so PostgreSQL takes those files for synced. */
export async function syncFolder(folder: string): Promise<void> {
  for (const file of [...(await pathsIn(folder)), path.dirname(folder)]) {
    const descriptor = openSync(file, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}
