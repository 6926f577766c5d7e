// React's development build rebuilds server stack traces with eval.
const EVAL = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";

/** Only a script with the nonce runs, and those that it loads. Without a nonce, none does. */
export function contentSecurityPolicy(nonce?: string): string {
  return [
    "default-src 'self'",
    nonce ? `script-src 'nonce-${nonce}' 'strict-dynamic'${EVAL}` : "script-src 'none'",
    // Charts are laid out with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
