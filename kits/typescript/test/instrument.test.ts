import { describe } from "vitest";
import { testContract } from "./contract";
import { SETUPS } from "./setups";

describe.each(SETUPS)("$name", testContract);
