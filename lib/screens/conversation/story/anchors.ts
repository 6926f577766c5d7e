import type { CallPart } from "./call-parts";

export const askAnchor = (number: number) => `ask-${number}`;

export const callAnchor = (number: number, part?: CallPart) =>
  part ? `call-${number}-${part}` : `call-${number}`;
