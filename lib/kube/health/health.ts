export type Status = 'Current' | 'InProgress' | 'Failed' | 'Terminating' | 'Unknown';

/** A kstatus verdict with its reason. Only `Current` passes a health check. */
export interface Health {
  readonly status: Status;
  readonly message: string;
  /** `Current` only because nothing in its status is recognised. */
  readonly vacuous?: true;
}

export const current = (message: string): Health => ({ status: 'Current', message });
export const inProgress = (message: string): Health => ({ status: 'InProgress', message });
export const failed = (message: string): Health => ({ status: 'Failed', message });
export const unknown = (message: string): Health => ({ status: 'Unknown', message });
