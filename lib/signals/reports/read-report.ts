import { splitWords } from "@/lib/language/words";
import type { Call } from "@/lib/model/call";
import { REPORT_CATEGORIES, type ReportCategory } from "@/lib/model/signals";
import { isJsonObject } from "@/lib/util/json";
import { storableText, truncate } from "@/lib/util/text";

export interface ProblemReport {
  callId: string;
  server: string | null;
  category: ReportCategory;
  /** The tool that it is about. */
  tool: string | null;
  complaint: string | null;
  reasoning: string | null;
}

/** An agent wrote the arguments, so any of them may be missing or misspelt. */
export function readReport({
  id,
  server,
  arguments: sent,
}: Pick<Call, "id" | "server" | "arguments">): ProblemReport {
  const text = (name: string) => {
    const value = isJsonObject(sent) ? sent[name] : null;
    return typeof value === "string" ? value.trim() || null : null;
  };
  const category = splitWords(text("category") ?? "").join("_");
  const tool = text("tool");
  return {
    callId: id,
    server,
    category: Object.hasOwn(REPORT_CATEGORIES, category) ? (category as ReportCategory) : "other",
    tool: tool && storableText(truncate(tool, 200)),
    complaint: text("complaint"),
    reasoning: text("reasoning"),
  };
}
