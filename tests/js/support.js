import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

export const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** `CHROMIUM` names the browser, unless it is `chromium` on the path. */
export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? pathOf("chromium") });
