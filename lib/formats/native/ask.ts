import { isJsonObject, type Json, type JsonObject } from "@/lib/model/json";
import { isRedactionMark } from "@/lib/model/measurability";

/** Null for what is blank, redacted or not text. */
export function proseOf(value: Json | undefined): string | null {
  if (typeof value !== "string" || isRedactionMark(value)) return null;
  return value.trim() || null;
}

/** OpenTelemetry's conventions call a text block's text its content. */
function textOfBlock({ type, text, content }: JsonObject): Json | undefined {
  return text ?? (type === "text" ? content : null);
}

function textOfContent(content: Json | undefined): string | null {
  if (!Array.isArray(content)) return proseOf(content);
  const texts = content.flatMap(
    (block) => proseOf(isJsonObject(block) ? textOfBlock(block) : block) ?? [],
  );
  return texts.join("\n") || null;
}

/** The last thing that the user says in a message, a list of messages or `{messages}`. */
export function askInMessages(input: Json | undefined): string | null {
  const messages = isJsonObject(input) && Array.isArray(input.messages) ? input.messages : input;
  const said = (Array.isArray(messages) ? messages : [messages])
    .filter(isJsonObject)
    .filter((message) => message.role === "user" || message.role === "human")
    .flatMap((message) => textOfContent(message.content ?? message.parts) ?? []);
  return said.at(-1) ?? null;
}
