// Hosts Pyodide off the page's thread, so that an endless loop can be stopped.

const PACKAGE_ROOT = "/home/pyodide";

let python; // a promise
let isReady = false;

class LoadError extends Error {}

async function downloadFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`GET ${url} returned status ${response.status}`);
  return response.arrayBuffer();
}

async function startPyodide(runtime) {
  const start = performance.now();
  const [{ loadPyodide }] = await Promise.all([
    import(`${runtime}pyodide.mjs`),
    // Pyodide hangs if its own request for this file fails, so fetch it into the cache first.
    downloadFile(`${runtime}pyodide.asm.wasm`),
  ]);
  const pyodide = await loadPyodide({ indexURL: runtime, packages: ["numpy"], env: { MPLBACKEND: "agg" } });
  pyodide.runPython("import numpy");
  performance.measure("pyodide", { start }); // tools/benchmarks/run_button.py reads it
  return pyodide;
}

async function startPython(runtime) {
  const [pyodide, archive] = await Promise.all([startPyodide(runtime), downloadFile("python.zip")]);
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGE_ROOT });
  const createSession = pyodide.runPython(`
import warnings
from bookkit.worker.browser import BrowserSession
warnings.filterwarnings("ignore", ".*non-interactive")  # plt.show() is not needed here
BrowserSession`);
  isReady = true;
  return { pyodide, session: createSession((json) => postMessage(JSON.parse(json))) };
}

function throwLoadError(error) {
  throw new LoadError(error);
}

/** Resolves to whether Pyodide has a package that provides the module `name`. */
async function loadPackage(pyodide, name) {
  const errors = [];
  const errorCallback = (error) => errors.push(error);
  const loaded = await pyodide.loadPackagesFromImports(`import ${name}`, { errorCallback });
  if (errors.length) throw new Error(errors.join("\n"));
  return loaded.length > 0;
}

async function loadDataFile(pyodide, path) {
  pyodide.FS.writeFile(`${PACKAGE_ROOT}/${path}`, new Uint8Array(await downloadFile(path)));
  return true;
}

async function runRequest(request) {
  if (!isReady) postMessage({ status: "loading" });
  const { pyodide, session } = await python;
  for (;;) {
    postMessage({ status: "running" });
    const result = JSON.parse(session.run_request(JSON.stringify(request)));
    if (!result.missing) return result;
    // Only running the code shows what it needs, since lossbook imports SciPy on first use.
    postMessage({ status: "package", name: result.missing.split("/").at(-1) });
    const load = result.missing.endsWith(".npz") ? loadDataFile : loadPackage;
    if (!(await load(pyodide, result.missing).catch(throwLoadError))) return result;
  }
}

function postError(error) {
  postMessage({ error: String(error), hasCrashed: !(error instanceof LoadError) });
}

// The first message has the runtime's URL, and each later one has a request.
onmessage = ({ data: { runtime, request } }) => {
  if (runtime) (python = startPython(runtime).catch(throwLoadError)).catch(postError);
  else runRequest(request).then((result) => postMessage({ result }), postError);
};
