import { defineConfig } from "vite";

// Node 20 can't run TypeScript, so the tools are bundled.
export default defineConfig({
  build: {
    ssr: true,
    outDir: "tools/dist",
    rolldownOptions: { input: ["tools/firefox.ts", "tools/lines.ts", "tools/bench.ts", "tools/size.ts"] },
  },
});
