import type { MappableField, ReadChoice } from "@/lib/model/intake";

export function mapping(paths: Partial<Record<MappableField, string | null>>): ReadChoice[] {
  return Object.entries(paths).map(([name, value]) => ({ setting: "mapping", name, value }));
}
