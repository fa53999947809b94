// Written by scars. It relays the host's events to scars-hook, which decides everything.
import { execFile } from "node:child_process";

const STARTS = { /* STARTS */ };
const TIMEOUT = 10_000;
const JOBS_TIMEOUT = 600_000;

function run([program, ...words], event, payload, timeout) {
  return new Promise((done) => {
    const child = execFile(program, [...words, event], { timeout }, (error, out) => done({ error, out }));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

// The hook's reply, or {}. It never throws, since that would block the agent's tool.
async function relay(event, payload) {
  try {
    let { error, out } = await run(STARTS.quick, event, payload, TIMEOUT);
    // The quick start fails once the package has moved, as to a newer Python.
    if (error && !error.killed) ({ out } = await run(STARTS.plain, event, payload, TIMEOUT));
    return JSON.parse(out);
  } catch {
    return {};
  }
}

function startJobs(payload) {
  run(STARTS.plain, "jobs", payload, JOBS_TIMEOUT).catch(() => {});
}
