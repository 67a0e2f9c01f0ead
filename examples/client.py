"""An MCP client without roots. Usage: python client.py URL|PROGRAM|CONFIG.json"""

import asyncio
import json
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters


async def main(server: str | StdioServerParameters) -> None:
    async with Client(server) as client:
        print(await client.call_tool("add_numbers", {"a": 1, "b": 2}))


target = sys.argv[1]
entry = {"url" if target.startswith("http") else "command": target}
if target.endswith(".json"):
    [entry] = json.loads(Path(target).read_text())["mcpServers"].values()
asyncio.run(main(entry.get("url") or StdioServerParameters.model_validate(entry)))
