import { isJsonObject, type Json } from "@/lib/model/json";
import { isRedactionMark } from "@/lib/model/measurability";

/** Null for what is blank, redacted or not text. */
export function proseOf(value: Json | undefined): string | null {
  if (typeof value !== "string" || isRedactionMark(value)) return null;
  return value.trim() || null;
}

function textOfContent(content: Json | undefined): string | null {
  if (!Array.isArray(content)) return proseOf(content);
  const texts = content.flatMap((block) => proseOf(isJsonObject(block) ? block.text : block) ?? []);
  return texts.join("\n") || null;
}

/** The last thing that the user says in a message, a list of messages or `{messages}`. */
export function askInMessages(input: Json | undefined): string | null {
  const messages = isJsonObject(input) && Array.isArray(input.messages) ? input.messages : input;
  const said = [messages]
    .flat()
    .filter(isJsonObject)
    .filter((message) => message.role === "user" || message.role === "human")
    .flatMap((message) => textOfContent(message.content) ?? []);
  return said.at(-1) ?? null;
}
