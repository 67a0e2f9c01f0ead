"""FastMCP as a gateway that mounts each server of the configuration file in its argument under that server's name."""

import json
import sys
from pathlib import Path

from fastmcp import FastMCP
from fastmcp.server import create_proxy

gateway: FastMCP[None] = FastMCP("gateway")
for name, entry in json.loads(Path(sys.argv[-1]).read_text())["mcpServers"].items():
    gateway.mount(create_proxy({"mcpServers": {name: entry}}), namespace=name)
