import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Finding } from "./marks";

/**
 * These rules read syntax, which is masked more exactly here: they would take a whole address for
 * its password. And no comment in a trace may switch a rule off.
 */
const LEFT_OUT = /-(?:aws|gcp|basicauth|privatekey|database-connection-string|filter-comments)$/;

let findings: Finding[] = [];

const context: SecretLintRuleContext = {
  sharedOptions: {},
  createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
  report: ({ range: [start, end] }) => findings.push({ start, end }),
  ignore() {},
};

// secretlint's own runner is asynchronous, and sets every rule up again for each text.
const scanners = rules
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .map((rule) => rule.create(context, {}));

/** The keys of the vendors that secretlint knows. */
export function findVendorKeys(content: string): Finding[] {
  findings = [];
  // A rule for text reads nothing else of its source.
  const source = { content, filePath: "call", ext: "" } as SecretLintSourceCode;
  for (const scanner of scanners) scanner.file?.(source);
  return findings;
}
