import type { Industry } from "../warehouse/tables";

export type Job = "analyst" | "engineer" | "steward";

export interface AgentProgram {
  name: string;
  /** How often it fills in the parameters that the kit adds. */
  cooperation: number;
}

const CLAUDE_CODE = { name: "claude-code", cooperation: 0.95 };
const CURSOR = { name: "cursor", cooperation: 0.58 };
const IN_HOUSE = { name: "in-house-agent", cooperation: 0.08 };

export interface Customer {
  name: string;
  industry: Industry;
  /** Its share of the traffic, relative to the others'. */
  size: number;
  programs: AgentProgram[];
}

/** All of them are made up. */
// biome-ignore format: a table
export const CUSTOMERS: Customer[] = [
  { name: "Alderway Stores", industry: "retail", size: 9, programs: [CLAUDE_CODE, CURSOR, IN_HOUSE] },
  { name: "Brightfen Freight", industry: "logistics", size: 7, programs: [CLAUDE_CODE, CURSOR] },
  { name: "Cobblemoor Clinics", industry: "health", size: 6, programs: [CURSOR, IN_HOUSE] },
  { name: "Daybell Media", industry: "media", size: 5, programs: [CLAUDE_CODE] },
  { name: "Elmquay Grocers", industry: "retail", size: 5, programs: [CLAUDE_CODE, IN_HOUSE] },
  { name: "Farrowgate Post", industry: "logistics", size: 4, programs: [CURSOR] },
  { name: "Gorsehill Health", industry: "health", size: 3, programs: [CLAUDE_CODE] },
  { name: "Harrowlea Press", industry: "media", size: 3, programs: [CLAUDE_CODE, CURSOR] },
  { name: "Inchwater Outfitters", industry: "retail", size: 2, programs: [IN_HOUSE] },
  { name: "Juniperline Cargo", industry: "logistics", size: 2, programs: [CLAUDE_CODE] },
  { name: "Kestrelby Labs", industry: "health", size: 2, programs: [CURSOR] },
  { name: "Larkmere Radio", industry: "media", size: 1, programs: [CLAUDE_CODE] },
];

export interface User {
  name: string;
  job: Job;
  program: AgentProgram;
  customer: Customer;
}

const JOBS: Job[] = ["analyst", "engineer", "analyst", "steward", "analyst"];

export const USERS: User[] = CUSTOMERS.flatMap((customer) =>
  Array.from({ length: customer.size + 1 }, (_, index) => {
    const job = JOBS[index % JOBS.length] ?? "analyst";
    const program = customer.programs[index % customer.programs.length] ?? CLAUDE_CODE;
    return { name: `${job}-${index + 1}`, job, program, customer };
  }),
);
