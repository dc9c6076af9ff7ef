// The main paths in an ordinary Firefox, which is driven by WebDriver BiDi. `FIREFOX` may name it.

import { defineConfig } from "@playwright/test";

import chromium from "./playwright.config";

export default defineConfig({
  ...chromium,
  grep: /@main/,
  use: { ...chromium.use, browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" } },
});
