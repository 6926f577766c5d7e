import { UserError } from "@/lib/util/errors";

export type ActionResult<Value = void> = { ok: true; value: Value } | { ok: false; error: string };

/** Next hides the message of an error thrown by a server action, so a refusal must be returned. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (error instanceof UserError) return { ok: false, error: error.message };
    throw error;
  }
}

/** A form's field as text. One that is missing, or is a file, is empty. */
export function textField(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === "string" ? value : "";
}

/** Null when the field is empty, and NaN when it holds no number. */
export function numberField(form: FormData, name: string): number | null {
  const text = textField(form, name).trim();
  return text === "" ? null : Number(text);
}
