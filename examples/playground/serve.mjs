// Usage: serve.mjs [PORT]. Serves the page and the package to this computer alone. A port of 0 picks
// a free one.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const PAGE = "/examples/playground/";
const SERVED = /^\/(?:examples\/playground(?:\/views)?|bindings\/js)\/\w+\.(html|css|js)$/;
/** @type {Record<string, string>} */
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript" };

const server = createServer(async (request, response) => {
  const [path] = (request.url ?? "/").split("?");
  if (path === "/") return response.writeHead(302, { location: PAGE }).end();
  const [file, extension] = SERVED.exec(path === PAGE ? `${PAGE}index.html` : path) ?? [];
  const contents =
    file && (await readFile(new URL(`../..${file}`, import.meta.url)).catch(() => null));
  if (!contents || !extension) return response.writeHead(404).end("Not found");
  response.writeHead(200, { "content-type": `${TYPES[extension]}; charset=utf-8` }).end(contents);
});
server.on("error", ({ message }) => {
  console.error(`${message}. To use another port: npm run playground -- 8001`);
  process.exit(1);
});
server.listen(Number(process.argv[2] ?? 8000), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Open http://127.0.0.1:${port}${PAGE}`);
});
