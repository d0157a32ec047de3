import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// Scripts from before the project had a linter.
const UNLINTED =
  "address,battle,camera,charts,clock,draw,flight,hexes,keys,labels,lanes,legend,live,log,main,map," +
  "pointer,roster,spread,timeline,tracks";

// A page joins its scripts into one module, so each sees what the others declare at their top level.
const shared = readdirSync("des", { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .flatMap((path) => [...readFileSync(`des/${path}`, "utf8").matchAll(/^(?:const|class|(?:async )?function) (\w+)/gm)])
  .map(([, name]) => [name, "writable"]);

export default [
  { ignores: [`des/reports/replay/web/{${UNLINTED}}.js`] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: { ...globals.browser, ...Object.fromEntries(shared) } },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 110],
      "no-redeclare": ["error", { builtinGlobals: false }],
      // Users' names must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
      "no-unused-vars": ["error", { vars: "local" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
