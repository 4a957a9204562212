export interface SilenceWatch {
  /** Call it for each piece of output. */
  heard(): void;
  end(): void;
}

/** Calls `onSilence` once, when nothing has been heard for `limitMs`. Zero turns that off. */
export function watchSilence(limitMs: number, onSilence: () => void): SilenceWatch {
  // A longer delay than this makes Node's timers fire at once.
  let timer = limitMs > 0 && limitMs < 2 ** 31 ? setTimeout(fire, limitMs) : undefined;
  function fire(): void {
    timer = undefined;
    onSilence();
  }
  return { heard: () => void timer?.refresh(), end: () => clearTimeout(timer) };
}
