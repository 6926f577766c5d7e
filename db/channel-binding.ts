import { createHash } from "node:crypto";
import { signatureAlgorithmHashFromCertificate } from "pg/lib/crypto/cert-signatures";

/**
 * With channel_binding=require, the password exchange also covers the server's certificate, so
 * that nobody can stand in between. The driver does not insist on that by itself.
 */
const NOT_BOUND = "The database did not offer the channel binding that DATABASE_URL requires.";

/** What our patch of postgres.js looks for among the TLS options. The hash is that of RFC 5929. */
export const CHANNEL_BINDING = {
  refusal: NOT_BOUND,
  hash(certificate: Buffer): Buffer {
    const name = signatureAlgorithmHashFromCertificate(certificate);
    const algorithm = ["MD5", "SHA-1"].includes(name) ? "sha256" : name.replace("SHA-", "sha");
    return createHash(algorithm).update(certificate).digest();
  },
};
