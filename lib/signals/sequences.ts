import type { Step } from "@/db/schema/conversations";
import { FUNCTION_WORDS, splitWords, stem } from "@/lib/language/words";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { distinct, groupBy } from "@/lib/util/collections";

/** A conversation, reduced to what is compared across many. */
export interface Path {
  id: string;
  ask: string | null;
  steps: Step[];
}

export interface Sequence {
  tools: string[];
  conversations: number;
  /** Its share of the conversations that call any of its tools. */
  togetherness: number;
  exampleId: string;
}

const LENGTHS = [2, 3, 4];
const FEWEST_CONVERSATIONS = 3;
/** A part is not listed beside the longer sequence that accounts for this much of it. */
const ACCOUNTED_FOR = 0.8;

const keyOf = (tools: readonly string[]) => JSON.stringify(tools).slice(1, -1);

function sequencesIn({ id, steps }: Path) {
  const tools = steps.map(({ tool }) => tool).filter((tool, place, all) => tool !== all[place - 1]);
  const runs = LENGTHS.flatMap((length) =>
    tools.slice(length - 1).map((_, start) => tools.slice(start, start + length)),
  );
  const oneOfEach = new Map(
    runs.filter((run) => distinct(run).length === run.length).map((run) => [keyOf(run), run]),
  );
  return [...oneOfEach.values()].map((run) => ({ id, tools: run }));
}

/** The commonest first. */
export function recurringSequences(paths: readonly Path[]): Sequence[] {
  const counted = [...groupBy(paths.flatMap(sequencesIn), ({ tools }) => keyOf(tools))].filter(
    ([, all]) => all.length >= FEWEST_CONVERSATIONS,
  );
  return counted
    .filter(
      ([key, all]) =>
        !counted.some(
          ([other, its]) =>
            other !== key && other.includes(key) && its.length >= ACCOUNTED_FOR * all.length,
        ),
    )
    .map(([, all]) => {
      const [{ tools, id }] = all;
      const callers = paths.filter(({ steps }) => steps.some(({ tool }) => tools.includes(tool)));
      return {
        tools,
        conversations: all.length,
        togetherness: all.length / callers.length,
        exampleId: id,
      };
    })
    .sort((a, b) => b.conversations - a.conversations);
}

function substanceOf(text: string): string[] {
  return distinct(
    splitWords(text.slice(0, 1_000))
      .filter((word) => !FUNCTION_WORDS.has(word))
      .map(stem),
  );
}

/**
 * For a tool, the asks that its name and description fit, the best first. Words that many tools
 * share count for nothing, so that "table" does not make every ask fit every tool.
 */
export function matchAsks(catalogue: readonly ToolDefinition[], paths: readonly Path[]) {
  const asks = [
    ...groupBy(
      paths.filter(({ ask }) => ask),
      ({ ask }) => ask,
    ).values(),
  ].map(([path]) => ({
    path,
    words: substanceOf(path.ask ?? ""),
  }));
  const wordsOf = ({ name, description }: ToolDefinition) =>
    substanceOf(`${name} ${description ?? ""}`);
  const uses = groupBy(catalogue.flatMap(wordsOf), String);
  const isTelling = (word: string) =>
    (uses.get(word)?.length ?? 0) <= Math.max(2, catalogue.length / 10);

  return (tool: ToolDefinition): Path[] => {
    const offered = wordsOf(tool);
    return asks
      .map(({ path, words }) => ({
        path,
        words,
        shared: words.filter((word) => offered.includes(word)),
      }))
      .filter(
        ({ words, shared }) =>
          shared.filter(isTelling).length >= 2 && shared.length >= words.length / 2,
      )
      .sort((a, b) => b.shared.length / b.words.length - a.shared.length / a.words.length)
      .map(({ path }) => path);
  };
}
