// Runs precompiling.py in Pyodide, under Node.js, in the folder where a site is being put together.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("runtime/pyodide.mjs"));
const env = {
  LISTBUILDER_DATA: "/stage/player",
  PYDANTIC_DISABLE_PLUGINS: "__all__",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONNODEBUGRANGES: "1",
};
try {
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/stage", process.cwd());
  pyodide.runPython(`
import pathlib, sys
sys.path.append("/stage/packages")
from listbuilder.web.site.precompiling import precompile
precompile(pathlib.Path("/stage"))`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
