/** What a user mostly does. */
export const PERSONAS = ["discovers", "builds", "maintains"] as const;
export type Persona = (typeof PERSONAS)[number];
