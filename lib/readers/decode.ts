import { messageOf, UserError } from "@/lib/util/errors";
import { type Json, parseLoggedJson } from "@/lib/util/json";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decodeJson(bytes: Uint8Array): Json {
  try {
    return parseLoggedJson(utf8.decode(bytes));
  } catch (error) {
    if (error instanceof TypeError) throw new UserError("invalid_input", "not UTF-8 text");
    // The parser quotes the text near the fault, and that has not been masked.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*is not valid JSON$/s, "");
    throw new UserError("invalid_input", `not valid JSON (${cause})`);
  }
}
