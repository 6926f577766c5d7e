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

const kept = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id));

// secretlint's own runner is asynchronous, and sets every rule up again for each text.
const scanners = kept.map((rule) => rule.create(context, {}));

/** What each rule's keys hold. Check these against the rules whenever secretlint is updated. */
const CUES: Record<string, string> = {
  npm: "npm_",
  slack: "xox.-|xapp-|hooks.slack",
  openai: "T3BlbkFJ",
  anthropic: "sk-ant-",
  groq: "gsk_",
  huggingface: "hf_",
  linear: "lin_api_",
  notion: "ntn_",
  sendgrid: "SG\\.",
  shopify: "shp.._",
  github: "gh._|github_pat_",
  gitlab: "glpat-",
  grafana: "glc_|glsa_",
  "1password": "ops_ey",
  "hashicorp-vault": "hv.\\.",
  vercel: "vc._",
  databricks: "dapi",
  docker: "dckr_pat_",
  figma: "figd_",
};

/** The rules copy their patterns for each text. One that has no cue lets every text through. */
const ANY_CUE = new RegExp(
  kept.map(({ meta }) => CUES[meta.id.replace(/.*-rule-/, "")] ?? "").join("|"),
  "i",
);

/** The keys of the vendors that secretlint knows. */
export function findVendorKeys(content: string): Finding[] {
  if (!ANY_CUE.test(content)) return [];
  findings = [];
  // A rule for text reads nothing else of its source.
  const source = { content, filePath: "call", ext: "" } as SecretLintSourceCode;
  for (const scanner of scanners) scanner.file?.(source);
  return findings;
}
