import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist", "test-results"]),
  { files: ["**/*.{js,ts,tsx}"], extends: [js.configs.recommended, typescript.configs.recommended] },
  // The type checker knows their globals.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["src/**", "engine/src/**"],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
