import { split } from "shlex";
import { isNonEmpty, type NonEmpty } from "./collections";
import { UserError } from "./errors";

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const SHELL_OPERATOR = /[|&;<>]+|`|\$\(/;

/**
 * The program and its arguments, quoted as for a shell, with nothing expanded. An error names the
 * `setting` and never quotes the line, which may hold a secret.
 */
export function splitCommand(line: string, setting: string): NonEmpty<string> {
  const refusal = (why: string) => new UserError("invalid_input", `${setting}: ${why}`);
  const unquoted = line.replace(QUOTED, " ");
  if (/['"\\]/.test(unquoted)) throw refusal("has an unclosed quote, or ends in a backslash");
  const operator = SHELL_OPERATOR.exec(unquoted)?.[0];
  if (operator) {
    throw refusal(`runs with no shell, so "${operator}" cannot work. Quote it, or use a script`);
  }
  const words = split(line);
  if (!isNonEmpty(words) || !words[0]) throw refusal("must start with a program");
  if (/^\w+=/.test(words[0])) {
    throw refusal('must start with a program. To set a variable for it, put "env" first');
  }
  return words;
}
