// Packs the npm archives into DIRECTORY.
//
//   node pack.mjs DIRECTORY                    mcp-proctor: the launcher, which depends on every platform's package
//   node pack.mjs DIRECTORY PLATFORM BINARY    @mcp-proctor/PLATFORM: one binary
import { execSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Node's `process.platform` and `process.arch`, for each build in .github/workflows/release.yml. */
const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

const root = fileURLToPath(new URL("../..", import.meta.url));
const metadata = execSync("cargo metadata --no-deps --format-version 1", { cwd: root, encoding: "utf8" });
const [{ name, version, description, license, keywords, repository }] = JSON.parse(metadata).packages;

/**
 * @param {string} directory
 * @param {object} manifest
 * @param {string} program The path of the one executable file.
 * @param {string} programName Its name in the package.
 * @param {string[]} documents Files from the top of the repository.
 */
function pack(directory, manifest, program, programName, documents = []) {
  const stage = fs.mkdtempSync(join(tmpdir(), "mcp-proctor-npm-"));
  try {
    for (const file of ["LICENSE-APACHE", "LICENSE-MIT", ...documents]) {
      fs.copyFileSync(join(root, file), join(stage, file));
    }
    fs.copyFileSync(program, join(stage, programName));
    fs.chmodSync(join(stage, programName), 0o755);
    const whole = { name, version, description, license, repository: repository ?? undefined, ...manifest };
    fs.writeFileSync(join(stage, "package.json"), `${JSON.stringify(whole, null, 2)}\n`);
    const archive = execSync("npm pack --loglevel=error", { cwd: stage, encoding: "utf8" }).trim();
    fs.mkdirSync(directory, { recursive: true });
    fs.copyFileSync(join(stage, archive), join(directory, archive));
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

const [directory, platform, binary] = process.argv.slice(2);
if (directory && !platform) {
  const manifest = {
    keywords,
    bin: { [name]: "launcher.mjs" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [`@${name}/${platform}`, version])),
  };
  pack(directory, manifest, join(root, "packaging/npm/launcher.mjs"), "launcher.mjs", ["README.md"]);
} else if (PLATFORMS.includes(platform) && binary) {
  const [os, cpu] = platform.split("-");
  const manifest = {
    name: `@${name}/${platform}`,
    description: `The ${platform} binary of ${name}`,
    os: [os],
    cpu: [cpu],
    libc: os === "linux" ? ["glibc"] : undefined,
    preferUnplugged: true,
    // A scoped package is private unless it says otherwise.
    publishConfig: { access: "public" },
  };
  pack(directory, manifest, binary, os === "win32" ? `${name}.exe` : name);
} else {
  console.error(`usage: node pack.mjs DIRECTORY [PLATFORM BINARY]\nPLATFORM is one of: ${PLATFORMS.join(" ")}`);
  process.exitCode = 2;
}
