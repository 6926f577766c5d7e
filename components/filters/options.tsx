import { useEffect, useState } from "react";
import useSWR from "swr";
import { fetchJson } from "@/components/shell/fetch-json";
import { encodeName, type Filters, filterParams, projectHref } from "@/lib/filters/filters";
import { LIKELY, LIKELY_LABELS } from "@/lib/model/estimate";
import { PERSONAS } from "@/lib/model/personas";
import { RESULT_TABLE, RESULTS } from "@/lib/model/results";
import type { FilterOptions, OpenKey } from "@/lib/screens/shell/filter-options";
import { FILTER_WORDING } from "./describe-filter";
import { type Option, OptionList } from "./option-list";
import type { ChangeFilters } from "./use-filter-change";

interface OptionsProps {
  filters: Filters;
  onChange: ChangeFilters;
}

const TYPING_PAUSE_MS = 150;

function useDebounced(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Searched on the server, since a project may have thousands of customers. */
export function OpenOptions(props: OptionsProps & { slug: string; filterKey: OpenKey }) {
  const { slug, filterKey: key, filters, onChange } = props;
  const [search, setSearch] = useState("");
  const sought = useDebounced(search);
  const query = new URLSearchParams([...filterParams(filters), ["key", key], ["search", sought]]);
  const { data, error, isLoading } = useSWR<FilterOptions, Error>(
    `${projectHref(slug, "filter-options")}?${query}`,
    fetchJson,
    { keepPreviousData: true },
  );

  const { name, show } = FILTER_WORDING[key];
  const options = (data?.options ?? []).map(({ value, label, conversations }) => ({
    // The list trims its keys, and two names may differ only by a space.
    key: encodeURIComponent(encodeName(value)),
    label: show(value, label),
    isNone: value === null,
    count: conversations,
    chosen: filters[key] === value,
    onSelect: () => onChange({ [key]: filters[key] === value ? undefined : value }),
  }));
  const more = data?.hasMore
    ? `These are the ${options.length} busiest. Type to find others.`
    : null;
  return (
    <OptionList
      name={name}
      options={options}
      search={search}
      onSearch={setSearch}
      loading={isLoading || sought !== search}
      note={error?.message ?? more}
    />
  );
}

function FixedOptions({ name, options }: { name: string; options: Option[] }) {
  const [search, setSearch] = useState("");
  const sought = search.trim().toLowerCase();
  const found = options.filter(({ label }) => label.toLowerCase().includes(sought));
  return <OptionList name={name} options={found} search={search} onSearch={setSearch} />;
}

export function PersonaOptions({ filters, onChange }: OptionsProps) {
  const { name, show } = FILTER_WORDING.persona;
  const options = [...PERSONAS, null].map((persona) => ({
    key: encodeName(persona),
    label: show(persona, null),
    isNone: persona === null,
    chosen: filters.persona === persona,
    onSelect: () => onChange({ persona: filters.persona === persona ? undefined : persona }),
  }));
  return <FixedOptions name={name} options={options} />;
}

export function ResultOptions({ filters: { result: chosen = [] }, onChange }: OptionsProps) {
  const options = RESULTS.map((result) => {
    const toggled = RESULTS.filter((other) => chosen.includes(other) !== (other === result));
    return {
      key: result,
      label: RESULT_TABLE[result].label,
      chosen: chosen.includes(result),
      onSelect: () => onChange({ result: toggled.length > 0 ? toggled : undefined }),
    };
  });
  return <FixedOptions name={FILTER_WORDING.result.name} options={options} />;
}

export function LikelyOptions({ filters, onChange }: OptionsProps) {
  const options = LIKELY.toReversed().map((likely) => ({
    key: likely,
    label: LIKELY_LABELS[likely],
    chosen: filters.likely === likely,
    onSelect: () => onChange({ likely: filters.likely === likely ? undefined : likely }),
  }));
  return <FixedOptions name={FILTER_WORDING.likely.name} options={options} />;
}
