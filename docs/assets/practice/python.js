// Runs one job at a time in the Python worker.

import { settings } from "./page.js";

const HAS_RUN_KEY = "lossbook:has-run";

let worker;
let workerOwner; // undefined until the worker has run code
let activeJob;

/** Stops any job, and discards everything that code has defined or patched. */
function terminateWorker(outcome = { status: "stopped" }) {
  worker?.terminate();
  worker = workerOwner = undefined;
  settleJob(outcome);
}

function settleJob(outcome) {
  activeJob?.resolve(outcome);
  activeJob = undefined;
}

function startWorker() {
  const current = new Worker(new URL("../python-worker.js", import.meta.url), { type: "module" });
  current.onerror = () => terminateWorker({ status: "unavailable" });
  current.onmessage = ({ data }) => {
    if (current !== worker) return;
    if (data.result) settleJob(data);
    else if (data.error) {
      console.warn(data.error);
      terminateWorker({ status: data.hasCrashed ? "crashed" : "unavailable" });
    } else activeJob?.onEvent(data);
  };
  const siteUrl = new URL("../..", import.meta.url);
  current.postMessage({ runtime: new URL(settings.runtime.replace(/\/?$/, "/"), siteUrl).href });
  return current;
}

/** Starts Python ahead of Run, but only for a reader who has already run code in this tab. */
export function preloadPython() {
  try {
    if (sessionStorage.getItem(HAS_RUN_KEY)) worker ??= startWorker();
  } catch {} // storage is blocked
}

export function resetPython(owner) {
  if (owner === workerOwner) terminateWorker();
}

/**
 * Resolves to `{result}`, or to `{status}` if the job was stopped or Python could not be loaded.
 * A different `owner` gets a new interpreter, so its code cannot be affected by another's.
 */
export function runPython(owner, request, onEvent) {
  if (activeJob || owner !== (workerOwner ?? owner)) terminateWorker();
  workerOwner = owner;
  activeJob = { ...Promise.withResolvers(), onEvent };
  (worker ??= startWorker()).postMessage({ request });
  try {
    sessionStorage.setItem(HAS_RUN_KEY, "true");
  } catch {} // storage is blocked
  return activeJob.promise;
}
