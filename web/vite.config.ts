import { defineConfig } from "vitest/config";

export default defineConfig({
  // The program has these three files compiled in, by name.
  build: {
    emptyOutDir: false,
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
    rollupOptions: {
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]" },
      onwarn(warning, warn) {
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning);
      },
    },
  },
  // Debian 12's Node.js lacks array methods that browsers have.
  test: { include: ["src/**/*.test.ts"], setupFiles: ["core-js/es/array"] },
});
