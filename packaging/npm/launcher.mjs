#!/usr/bin/env node
// Runs the binary from this platform's package. Hosts start `serve` and `tap` through it, so it must not show:
// the streams, the signals and the way of ending are the binary's own.
import { spawn } from "node:child_process";
import { accessSync, constants as access } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { isatty } from "node:tty";

const windows = process.platform === "win32";

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function findBinary() {
  const require = createRequire(import.meta.url);
  const name = `@mcp-proctor/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/mcp-proctor${windows ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${name} is not installed. Install mcp-proctor again with its optional dependencies; ` +
        "if there is no binary for this system, build one with `cargo install --locked mcp-proctor`.",
    );
  }
}

/**
 * For Windows and for Node before 22.15, where a process cannot be replaced.
 * @param {string} binary
 * @param {string[]} args
 */
function supervise(binary, args) {
  /** @type {NodeJS.Signals[]} */
  const signals = windows ? ["SIGINT", "SIGBREAK"] : ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"];
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // A terminal sends the keyboard's signals to the child as well.
    const typed = windows || (["SIGINT", "SIGQUIT"].includes(signal) && isatty(0));
    if (!typed) child.kill(signal);
  };
  for (const signal of signals) process.on(signal, forward);

  const child = spawn(binary, args, { stdio: "inherit" });
  child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}`));
  child.on("exit", (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
    // Node ignores some signals, such as SIGPIPE.
    process.exit(128 + constants.signals[signal]);
  });
}

const binary = findBinary();
const args = process.argv.slice(2);
try {
  // A failed execve aborts the process.
  accessSync(binary, access.X_OK);
} catch {
  fail(`${binary} is not executable`);
}
if (process.execve && !windows) process.execve(binary, [binary, ...args], process.env);
else supervise(binary, args);
