// How the tests and the benchmark start a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";

const installed = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

const UNWANTED_FEATURES = [
  // Each new window would start a process to draw the address bar's menus, which costs as much as a short test.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],
  // This list replaces Playwright's own, so it repeats those that keep a run steady and off the network.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "ThirdPartyStoragePartitioning"],
  ...["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidCorsURLLoaderRestartOnRedirect"],
  ...["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"],
];

/** With none named or installed, Playwright looks for its own. */
export const LAUNCH: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? installed,
  args: ["--disable-gpu", "--disable-quic", `--disable-features=${UNWANTED_FEATURES.join()}`],
};
