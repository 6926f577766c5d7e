import pg from "pg";

/**
 * With channel_binding=require, the password exchange also covers the server's certificate, so
 * that nobody can stand in between.
 */
const NOT_BOUND = "The database did not offer the channel binding that DATABASE_URL requires.";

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
