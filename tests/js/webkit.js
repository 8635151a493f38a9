// Drives WebKitGTK through WebDriver. It needs Debian's webkit2gtk-driver, and xvfb.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns a page with a few of Puppeteer's methods. It is closed when the test `t` ends. */
export async function openInWebKit(t, url) {
  const port = await freePort();
  const screen = "--server-args=-screen 0 1400x1000x24";
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", screen, "WebKitWebDriver", `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
    },
  );
  await once(driver, "spawn");
  t.after(() => process.kill(-driver.pid));

  async function post(path, body = {}) {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  while (!(await fetch(`http://127.0.0.1:${port}/status`).catch(() => null)))
    await setTimeout(100, null, { signal: t.signal });

  const binary = execFileSync("find", ["/usr/lib", "-maxdepth", "3", "-name", "MiniBrowser"], {
    encoding: "utf8",
  }).split("\n")[0];
  const alwaysMatch = { "webkitgtk:browserOptions": { binary, args: ["--automation"] } };
  const { sessionId } = await post("", { capabilities: { alwaysMatch } });
  const send = (path, body) => post(`/${sessionId}/${path}`, body);
  const evaluate = (code) => send("execute/sync", { script: `return ${code}`, args: [] });
  await send("window/rect", { width: 1280, height: 860 });
  await send("url", { url });
  return {
    evaluate,
    reload: () => send("refresh"),
    focus: (selector) => evaluate(`document.querySelector(${JSON.stringify(selector)}).focus()`),
    async click(selector) {
      const element = await send("element", { using: "css selector", value: selector });
      await send(`element/${Object.values(element)[0]}/click`);
    },
    keyboard: {
      type(text) {
        const actions = [...text].flatMap((value) =>
          ["keyDown", "keyUp"].map((type) => ({ type, value })),
        );
        return send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
      },
    },
  };
}
