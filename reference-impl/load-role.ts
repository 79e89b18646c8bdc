import type { Defect } from './defects/defect.ts';

/** Loads only the role that is asked for: importing is most of the time that a start takes. */
export async function loadRole(role: string): Promise<{ run: Defect['run']; defects: Defect[] }> {
  if (role === 'autoscaler') {
    const { runAutoscaler } = await import('./autoscaler/run-autoscaler.ts');
    const { autoscalerDefects } = await import('./defects/autoscaler/index.ts');
    return { run: runAutoscaler, defects: autoscalerDefects };
  }
  if (role === 'machine-controller') {
    const { runMachineController } = await import('./machine-controller/run-machine-controller.ts');
    const { machineControllerDefects } = await import('./defects/machine-controller/index.ts');
    return { run: runMachineController, defects: machineControllerDefects };
  }
  if (role === 'provisioner') {
    const { runProvisioner } = await import('./provisioner/run-provisioner.ts');
    const { provisionerDefects } = await import('./defects/provisioner/index.ts');
    return { run: runProvisioner, defects: provisionerDefects };
  }
  throw new Error(`there is no role "${role}"`);
}
