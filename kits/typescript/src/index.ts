export { didYouMean, type Guidance, type GuidedError, guidedError } from "./agent/guided-error";
export type { NudgeKind } from "./agent/nudges";
export type { ParameterName } from "./agent/parameters";
export { flush, stats } from "./delivery/outbox";
export type { Stats } from "./delivery/shipper";
export { type Instrumentable, instrument } from "./instrument";
export type { AuthInfo, Batch, Options, RequestInfo } from "./options";
export type { CallRecord, Catalogue, Identity } from "./records/payloads";
export { redactFields } from "./records/redact-fields";
