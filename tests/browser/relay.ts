/**
 * Starts Firefox for Playwright, and stands between the two. See firefox.py.
 * Arguments: the program, the pointer's type (`mouse` or `touch`), and Firefox's own.
 */

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const { WebSocket, WebSocketServer } = createRequire(import.meta.url)("ws");
const [program, pointerType, ...options] = process.argv.slice(2);
const LISTENING = "WebDriver BiDi listening on ";
/** Playwright sends this for every profile, and Firefox ESR does not know it. */
const TOO_NEW = "emulation.setMediaFeaturesOverride";

interface Socket {
  on(event: "message" | "close", listener: (data: Buffer) => void): void;
  send(text: string): void;
  close(): void;
}

function join(playwright: Socket, firefox: Socket): void {
  firefox.on("message", (data) => playwright.send(String(data)));
  firefox.on("close", () => playwright.close());
  playwright.on("message", (data) => {
    const command = JSON.parse(String(data));
    if (command.method === "input.performActions") {
      for (const source of command.params.actions) {
        if (source.type === "pointer") source.parameters = { pointerType };
      }
    }
    if (command.method !== TOO_NEW) firefox.send(JSON.stringify(command));
    else playwright.send(JSON.stringify({ type: "success", id: command.id, result: {} }));
  });
}

function relay(address: string): void {
  const firefox = new WebSocket(`${address}/session`).on("open", () => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
      console.error(`${LISTENING}ws://127.0.0.1:${server.address().port}`),
    );
    server.on("connection", (playwright: Socket) => join(playwright, firefox));
  });
}

const firefox = spawn(program, options, { stdio: ["ignore", "ignore", "pipe"] });
firefox.on("exit", (code) => process.exit(code ?? 1));
createInterface(firefox.stderr).on("line", (line) => {
  if (line.startsWith(LISTENING)) relay(line.slice(LISTENING.length));
  else console.error(line);
});
