import { askGit } from "./repository";

const MAX_FILES = 8;
const NOT_SOURCE =
  /(^|[/._-])(tests?|specs?|docs?|fixtures?|examples?|dist)[/._-]|\.(md|lock|snap|jsonl)$/i;
const DEFINES_TOOL =
  /registerTool|\.tool\b|addTool|Tool\(|\b(def|func|fn|function) |\bname\b\W{1,4}/;

const letters = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, "");

/** The tracked files that name the tools, those that seem to define one first. */
export async function findOwningFiles(
  repository: string,
  tools: readonly string[],
): Promise<string[]> {
  const scores = new Map<string, number>();
  for (const tool of tools) {
    // With the line before it, since a name often stands on a line of its own.
    const search = ["grep", "-I", "--null", "-B1", "--fixed-strings", "--word-regexp", "-e", tool];
    for (const line of (await askGit(repository, ...search)).split("\n")) {
      const [file = "", text] = line.split("\0");
      if (text === undefined) continue;
      const clues = [DEFINES_TOOL.test(text), letters(file).includes(letters(tool))];
      const score = NOT_SOURCE.test(file) ? 0 : 1 + clues.filter(Boolean).length;
      scores.set(file, Math.max(scores.get(file) ?? 0, score));
    }
  }
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_FILES)
    .map(([file]) => file);
}
