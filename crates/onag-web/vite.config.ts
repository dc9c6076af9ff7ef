import { defineConfig } from "vite";

import { site } from "./tools/site.ts";

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  build: { assetsInlineLimit: 0 },
  plugins: [site],
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
