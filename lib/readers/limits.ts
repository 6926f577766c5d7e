const MEGABYTE = 1024 * 1024;

export const MAX_RECORD_BYTES = 32 * MEGABYTE;
/** Of a request, after inflating. Files are streamed, and have no limit. */
export const MAX_BODY_BYTES = 64 * MEGABYTE;
export const MAX_NESTING = 200;
/** Of an id, tool, server, client, customer, user or session. */
export const MAX_NAME_LENGTH = 500;

export const megabytes = (bytes: number): string => `${bytes / MEGABYTE} MB`;
