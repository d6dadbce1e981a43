// Long jobs, each in a worker of its own. Ending the worker cancels the job at once.

export interface Job {
  program: WebAssembly.Module;
  request: Uint8Array;
}

/** The share that is done, the answer, or why there is none. */
export type News = number | Uint8Array | Error;

const MILLISECONDS_BETWEEN_REPORTS = 50;

let program: WebAssembly.Module;

export function useProgram(compiled: WebAssembly.Module): void {
  program = compiled;
}

export function runJob(
  request: Uint8Array,
  report: (share: number) => boolean,
): Promise<Uint8Array> {
  const worker = new Worker("worker.js", { type: "module" });
  // The request is a view of the editor's memory, all of which would be copied.
  worker.postMessage({ program, request: request.slice() } satisfies Job);
  let [share, timer] = [0, 0];
  return new Promise<Uint8Array>((resolve, reject) => {
    timer = window.setInterval(() => {
      if (!report(share)) reject(new Error("cancelled"));
    }, MILLISECONDS_BETWEEN_REPORTS);
    worker.onerror = (event) => reject(new Error(event.message ?? "worker.js did not load"));
    worker.onmessage = ({ data }: MessageEvent<News>) => {
      if (typeof data === "number") share = data;
      else if (data instanceof Error) reject(data);
      else resolve(data);
    };
  }).finally(() => {
    clearInterval(timer);
    worker.terminate();
  });
}

/** For the worker. */
export function reportProgress(share: number): void {
  postMessage(share satisfies News);
}
