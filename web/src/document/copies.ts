/** Which scenes Python holds. The page owns them, so a copy can always be loaded again. */

import { Cancelled, type JobOptions, type Runner } from "../engine/engine.ts";
import type { Scene, Update } from "./scene.ts";

export class Copies {
  private readonly held = new Map<string, { scene: Scene; generation: number }>();
  private readonly abandoned = new WeakSet<Scene>();

  /** `slow` tells whether the user has been kept waiting by the work in hand. */
  constructor(
    private readonly runner: Runner,
    private readonly slow: () => boolean,
  ) {}

  has(scene: Scene): boolean {
    const copy = this.held.get(scene.type);
    return copy?.scene === scene && copy.generation === this.runner.generation;
  }

  /** Whether the last try at loading a scene failed, or took too long for the user. */
  gaveUpOn(scene: Scene): boolean {
    return this.abandoned.has(scene);
  }

  note(scene: Scene): void {
    this.held.set(scene.type, { scene, generation: this.runner.generation });
    this.abandoned.delete(scene);
  }

  forget(tab: string): void {
    this.held.delete(tab);
  }

  /** Hand Python a scene, and give its whole picture. */
  async load(scene: Scene, options: JobOptions): Promise<Update> {
    this.forget(scene.type);
    try {
      const { update } = await this.runner.run("load", { scene }, options);
      this.note(scene);
      return update;
    } catch (error) {
      if (!(error instanceof Cancelled) || this.slow()) this.abandoned.add(scene);
      throw error;
    }
  }
}
