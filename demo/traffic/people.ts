import type { Industry } from "../warehouse/tables";
import type { Language } from "./asks/wordings";

export type Job = "analyst" | "engineer" | "steward" | "manager";

export interface AgentProgram {
  name: string;
  /** Whether it fills in the parameters that the kit adds. */
  sendsAsk: boolean;
}

const CODE = { name: "claude-code", sendsAsk: true };
const DESKTOP = { name: "claude-desktop", sendsAsk: true };
const CURSOR = { name: "cursor", sendsAsk: true };
const IN_HOUSE = { name: "in-house-agent", sendsAsk: false };

export interface Customer {
  name: string;
  industry: Industry;
  /** How many users it has, each as busy as any other. They take the lists below in turn. */
  size: number;
  jobs: Job[];
  languages: Language[];
  programs: AgentProgram[];
}

/** It moves to a new warehouse halfway through, and the server goes on reading the old one. */
export const MOVING_CUSTOMER = "Brightfen Freight";

/** All of them are made up. */
// biome-ignore format: a table
export const CUSTOMERS: Customer[] = [
  { name: "Alderway Stores", industry: "retail", size: 11, jobs: ["analyst", "engineer", "steward", "analyst", "manager"], languages: ["en"], programs: [CODE, CURSOR, DESKTOP, CODE, DESKTOP, IN_HOUSE] },
  { name: MOVING_CUSTOMER, industry: "logistics", size: 10, jobs: ["analyst", "engineer"], languages: ["en"], programs: [CODE, CURSOR, DESKTOP] },
  { name: "Cobblemoor Clinics", industry: "health", size: 7, jobs: ["steward", "steward", "analyst"], languages: ["en"], programs: [DESKTOP, CURSOR, DESKTOP, IN_HOUSE] },
  { name: "Daybell Media", industry: "media", size: 6, jobs: ["engineer", "engineer", "analyst"], languages: ["en"], programs: [CODE] },
  { name: "Erlenkai Märkte", industry: "retail", size: 6, jobs: ["analyst", "manager", "engineer"], languages: ["de", "de", "de", "de", "en"], programs: [CODE, DESKTOP, CURSOR, CODE, IN_HOUSE] },
  { name: "Faroalto Envíos", industry: "logistics", size: 5, jobs: ["analyst", "engineer", "steward"], languages: ["es", "es", "es", "es", "en"], programs: [CURSOR, DESKTOP] },
  { name: "Ginkawa Health", industry: "health", size: 4, jobs: ["analyst", "manager"], languages: ["ja"], programs: [CODE, DESKTOP] },
  { name: "Hautelande Presse", industry: "media", size: 4, jobs: ["analyst", "engineer", "steward"], languages: ["fr", "fr", "fr", "en"], programs: [CODE, CURSOR] },
  { name: "Inchwater Outfitters", industry: "retail", size: 3, jobs: ["analyst", "engineer"], languages: ["en"], programs: [IN_HOUSE] },
  { name: "Juniperline Cargo", industry: "logistics", size: 3, jobs: ["manager"], languages: ["en"], programs: [DESKTOP] },
  { name: "Kestrelby Labs", industry: "health", size: 2, jobs: ["engineer"], languages: ["en"], programs: [CURSOR] },
  { name: "Larkmere Radio", industry: "media", size: 2, jobs: ["analyst", "steward"], languages: ["en"], programs: [CODE] },
];

export interface User {
  name: string;
  job: Job;
  language: Language;
  /** Types in lower case, with no mark at the end. */
  isHasty: boolean;
  program: AgentProgram;
  customer: Customer;
}

export const USERS: User[] = CUSTOMERS.flatMap((customer) =>
  Array.from({ length: customer.size }, (_, index) => {
    const inTurn = <Item>(items: Item[]) => items[index % items.length];
    const job = inTurn(customer.jobs) ?? "analyst";
    return {
      name: `${job}-${index + 1}`,
      job,
      language: inTurn(customer.languages) ?? "en",
      isHasty: index % 4 === 1,
      program: inTurn(customer.programs) ?? CODE,
      customer,
    };
  }),
);
