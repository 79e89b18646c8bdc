import type { Controller } from '../../world/controllers/controller.ts';
import type { Overrides } from '../../world/controllers/external.ts';
import type { Platform } from '../../world/platforms/platform.ts';

/** The flags that run more than one process. */
export interface StackOptions {
  /** A controller for another role, named as `controller` is. */
  alongside?: string;
  alongsideBinary?: string;
  alongsideCrds?: string;
  /** How many replicas of the controller under test to run. */
  replicas?: number;
}

/** The flags that say what is under test. */
export interface SubjectOptions extends Overrides, StackOptions {
  /** `reference` (the default), `reference/process`, a preset or a Controller file. */
  controller?: string;
  platform?: string;
  /** A platform plugin to load in place of the one that the Controller file names. */
  plugin?: string;
  defect?: string;
  cluster?: string;
}

/** A controller under test, on its platform. */
export interface Subject {
  controller: Controller;
  platform: Platform;
  /** The controller that the user has put in another role. */
  alongside?: Controller;
  /** How many replicas the user has asked for. */
  replicas?: number;
}
