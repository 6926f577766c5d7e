import { createHash } from "node:crypto";
import pg from "pg";
import { signatureAlgorithmHashFromCertificate } from "pg/lib/crypto/cert-signatures";

/**
 * With channel_binding=require, the password exchange also covers the server's certificate, so
 * that nobody can stand in between. Neither driver insists on that by itself.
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

interface ServerMessage {
  name: string;
  mechanisms?: string[];
}

const BEFORE_BINDING = ["authenticationSASLContinue", "error", "notice"];

/** For pg, which binds the channel if it is offered, but would go on without. */
export class BoundClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, enableChannelBinding: true });
    const watch = ({ name, mechanisms }: ServerMessage): void => {
      // pg checks the server's proof in this last message itself.
      if (name === "authenticationSASLFinal") this.connection.off("message", watch);
      else if (!BEFORE_BINDING.includes(name) && !mechanisms?.includes("SCRAM-SHA-256-PLUS")) {
        this.connection.stream.destroy(new Error(NOT_BOUND));
      }
    };
    this.connection.on("message", watch);
  }
}
