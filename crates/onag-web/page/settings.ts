// What belongs to this browser, and so is not in the link.

/** The memory limits on offer, in megabytes. */
export const MEMORY_LIMITS = [64, 256, 1024, 3072];

// Storage throws where the user has forbidden it, or it is full. Nothing is kept here alone.
export function recall(storage: () => Storage, key: string): string | null {
  try {
    return storage().getItem(`onag.${key}`);
  } catch {
    return null;
  }
}

export function remember(storage: () => Storage, key: string, value: string): void {
  try {
    storage().setItem(`onag.${key}`, value);
  } catch {
    return;
  }
}

let megabytes = MEMORY_LIMITS.find((limit) => String(limit) === recall(() => localStorage, "memory")) ?? 1024;

/** Returns the most bytes that one worker may hold. */
export function memoryLimit(): number {
  return megabytes * 2 ** 20;
}

export function setMemoryLimit(limit: number): void {
  megabytes = limit;
  remember(() => localStorage, "memory", String(limit));
}
