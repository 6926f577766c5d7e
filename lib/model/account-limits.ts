export const MIN_PASSWORD_LENGTH = 10;
/** Of a project or a key. */
export const MAX_NAME_LENGTH = 60;
export const INVITATION_DAYS = 7;
