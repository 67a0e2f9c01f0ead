"""The SDKs that can be mutated, and private copies of them."""

import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import BUILD, HERE, ROOT, digest


class Sdk(ABC):
    """A copy is a directory with the adapter and the SDK. A file's name is relative to `packages` in it."""

    name: str
    language: str
    suffix: str
    packages: str
    sample_size: int

    def __init__(self) -> None:
        self.adapter = ROOT / "adapters" / self.name
        self.tools = HERE / self.language
        self.build = BUILD / self.name

    @abstractmethod
    def installed(self) -> list[Path]:
        """The directories of the SDK's own packages. They have one parent."""

    @abstractmethod
    def copy_packages(self, copy: Path) -> None: ...

    @abstractmethod
    def start_command(self, copy: Path) -> list[str | Path]: ...

    @abstractmethod
    def mutate_command(self) -> list[str | Path]: ...

    @abstractmethod
    def compiles(self, text: str) -> bool: ...

    def install(self) -> None:
        subprocess.run([ROOT / "adapters" / "run", "install", self.name], check=True, stdout=sys.stderr)
        subprocess.run([HERE / "install", self.language], check=True, stdout=sys.stderr)

    def files(self) -> dict[str, Path]:
        """The installed files of code, by name."""
        paths = ((path, package.parent) for package in self.installed() for path in package.rglob(f"*{self.suffix}"))
        return {path.relative_to(parent).as_posix(): path for path, parent in sorted(paths)}

    def version_hash(self) -> str:
        return digest(*(part for name_and_path in self.files().items() for part in name_and_path))

    def adapter_hash(self) -> str:
        """Of the adapter and its lock file."""
        return digest(*sorted(path for path in self.adapter.iterdir() if path.is_file() and path.suffix != ".yaml"))

    def make_copy(self, copy: Path) -> Path:
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir(parents=True)
        self.copy_packages(copy)
        self.copy_adapter(copy)
        return copy

    def copy_adapter(self, copy: Path) -> None:
        for path in self.adapter.glob(f"*{self.suffix}"):
            shutil.copy(path, copy)

    @contextmanager
    def changed(self, copy: Path, file: str, text: str) -> Iterator[None]:
        """Gives a file of the copy another text for a while."""
        path = copy / self.packages / file
        original = path.read_text("utf-8")
        try:
            self.write(path, text)
            yield
        finally:
            self.write(path, original)

    def write(self, path: Path, text: str) -> None:
        path.write_text(text, "utf-8")


class TypeScript(Sdk):
    name = "typescript-2"
    language = "typescript"
    suffix = ".mjs"
    packages = "node_modules/@modelcontextprotocol"
    sample_size = 100

    def installed(self) -> list[Path]:
        return [self.adapter / self.packages / name for name in ("client", "core")]

    def copy_packages(self, copy: Path) -> None:
        unused = shutil.ignore_patterns("*.map", "*.d.ts", "*.d.mts", "*.d.cts")
        shutil.copytree(self.adapter / "node_modules", copy / "node_modules", symlinks=True, ignore=unused)

    def start_command(self, copy: Path) -> list[str | Path]:
        return ["node", copy / "adapter.mjs"]

    def mutate_command(self) -> list[str | Path]:
        return ["node", self.tools / "mutate.mjs"]

    def compiles(self, text: str) -> bool:
        check = ["node", "--check", "--input-type=module"]
        return subprocess.run(check, input=text.encode(), capture_output=True).returncode == 0


class Python(Sdk):
    """The copied packages lie beside adapter.py, so Python finds them before the installed ones."""

    name = "python-2"
    language = "python"
    suffix = ".py"
    packages = "."
    sample_size = 50
    environment = ROOT / "target" / "adapters" / name

    def installed(self) -> list[Path]:
        site = next(self.environment.glob("lib/python*/site-packages"))
        return [site / "mcp", site / "mcp_types"]

    def copy_packages(self, copy: Path) -> None:
        for package in self.installed():
            shutil.copytree(package, copy / package.name)

    def start_command(self, copy: Path) -> list[str | Path]:
        # With PYTHONSAFEPATH set, it would run the installed SDK. -E ignores such variables.
        return [self.environment / "bin" / "python", "-E", copy / "adapter.py"]

    def mutate_command(self) -> list[str | Path]:
        return [BUILD / "mutmut" / "bin" / "python", "-E", self.tools / "mutate.py"]

    def compiles(self, text: str) -> bool:
        check = "import sys; compile(sys.stdin.buffer.read(), 'mutant', 'exec')"
        command = [str(self.environment / "bin" / "python"), "-I", "-S", "-c", check]
        return subprocess.run(command, input=text.encode(), capture_output=True).returncode == 0

    def write(self, path: Path, text: str) -> None:
        super().write(path, text)
        # Python would keep its bytecode after an edit of the same size in the same second.
        for bytecode in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
            bytecode.unlink()


SDKS: dict[str, Sdk] = {sdk.name: sdk for sdk in (TypeScript(), Python())}
