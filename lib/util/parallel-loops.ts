/**
 * Runs `count` loops at once, each repeating `step` until it returns false. If one throws, the
 * others finish the step that they are in, since it is being paid for.
 */
export async function inParallelLoops(count: number, step: () => Promise<boolean>): Promise<void> {
  const errors: unknown[] = [];
  async function loop(): Promise<void> {
    try {
      let goesOn = true;
      while (goesOn && errors.length === 0) goesOn = await step();
    } catch (error) {
      errors.push(error);
    }
  }
  await Promise.all(Array.from({ length: count }, loop));
  if (errors.length > 0) throw errors[0];
}
