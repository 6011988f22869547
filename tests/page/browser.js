// Starting headless Chromium, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const wanted = process.env.PROFKIT_CHROMIUM ?? "chromium";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$0"', wanted]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
