import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** Has the browser see to it that the page talks to nobody. The development server could not live with it. */
const policy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content:
          "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; form-action 'none'",
      },
    },
  ],
};

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, license: { fileName: "licences.txt" } },
  plugins: [
    react(),
    policy,
    VitePWA({
      injectRegister: false,
      workbox: { globPatterns: ["**/*"], maximumFileSizeToCacheInBytes: 16 << 20, clientsClaim: true },
      manifest: {
        name: "Barpoint",
        short_name: "Barpoint",
        description: "Analyse, study and play backgammon.",
        theme_color: "#2c6457",
        background_color: "#2c6457",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon.png", sizes: "512x512", type: "image/png" },
        ],
      },
    }),
  ],
});
