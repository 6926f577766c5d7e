import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const ROOT = path.resolve(import.meta.dirname, "..");

export interface SourceFile {
  /** Absolute. */
  file: string;
  source: string;
}

export interface Endpoint extends SourceFile {
  kind: "page" | "route";
  /** As the folders spell it, such as /projects/[project]/settings. */
  pattern: string;
}

/** All that a stranger may open. Anything else under app/ is tested to refuse them. */
const PUBLIC_PATTERNS = [
  "/sign-in",
  "/invite/[token]",
  "/api/auth/[...nextauth]",
  "/api/health",
  "/api/v1/openapi.json",
];

export function sourceFiles(folder: string): SourceFile[] {
  return readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => path.join(ROOT, folder, name))
    .sort()
    .map((file) => ({ file, source: readFileSync(file, "utf8") }));
}

function patternOf(file: string): string {
  const folders = path.relative(path.join(ROOT, "app"), path.dirname(file)).split(path.sep);
  // A folder in parentheses groups routes without being part of their address.
  return `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`;
}

/** Found in the file system, so that a new page or route is tested from the day it is added. */
export function privateEndpoints(): Endpoint[] {
  const endpoints = sourceFiles("app").flatMap((found): Endpoint[] => {
    const kind = path.parse(found.file).name;
    if (kind !== "page" && kind !== "route") return [];
    return [{ ...found, kind, pattern: patternOf(found.file) }];
  });
  return endpoints.filter(({ pattern }) => !PUBLIC_PATTERNS.includes(pattern));
}

export function methodsOf({ kind, source }: Endpoint): string[] {
  if (kind === "page") return ["GET"];
  const exported =
    /(?:export (?:const|async function|function)| as) (GET|POST|PUT|PATCH|DELETE)\b/g;
  return [...source.matchAll(exported)].map(([, method]) => method);
}

export type Action = (...given: unknown[]) => Promise<unknown>;

/** Every export of every file of actions, with its name. */
export async function serverActions(): Promise<[string, Action][]> {
  const sources = ["actions", "app", "components", "lib"].flatMap(sourceFiles);
  const files = sources.filter(({ source }) => /^"use server"/m.test(source));
  const modules = await Promise.all(files.map(({ file }) => import(file)));
  return modules.flatMap((exported) => Object.entries<Action>(exported));
}
