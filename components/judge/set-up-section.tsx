import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { Snippet } from "@/components/ui/snippet";

const PROVIDERS = [
  { title: "Anthropic", provider: "anthropic", last: "VALUELOOP_JUDGE_KEY=YOUR_KEY" },
  { title: "OpenAI", provider: "openai", last: "VALUELOOP_JUDGE_KEY=YOUR_KEY" },
  {
    title: "A server of your own, such as llama.cpp, vLLM or Ollama",
    provider: "openai-compatible",
    last: "VALUELOOP_JUDGE_URL=http://127.0.0.1:8080/v1",
  },
];

export function SetUpSection() {
  return (
    <SettingsSection
      title="No judge is set"
      description="The rules decide only plain cases. A language model can grade the rest, and is sent those conversations to do so. Set one of these where Valueloop runs, and restart it."
    >
      {PROVIDERS.map(({ title, provider, last }) => (
        <Card key={provider} title={title}>
          <Snippet>
            {[`VALUELOOP_JUDGE_PROVIDER=${provider}`, "VALUELOOP_JUDGE_MODEL=MODEL_NAME", last]
              .map((line) => `export ${line}`)
              .join("\n")}
          </Snippet>
        </Card>
      ))}
    </SettingsSection>
  );
}
