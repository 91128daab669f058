"""`chabudai` as a process of its own."""

import asyncio
import contextlib
import json
import os
import sys

PATIENCE_SECONDS = 300  # a first start builds the word index


class Command:
    def __init__(self, process):
        self.process = process
        self._errors = asyncio.create_task(process.stderr.read())

    async def first_line(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE_SECONDS)
        assert line, await self._errors
        return line.decode()

    async def finish(self):
        """Wait for the end. Returns the exit status and standard error."""
        status = await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)
        return status, (await self._errors).decode()

    async def stop(self):
        self.process.terminate()
        return await self.finish()


@contextlib.asynccontextmanager
async def chabudai(*arguments, cwd=None, program=(sys.executable, "-m", "bot"), **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    process = await asyncio.create_subprocess_exec(
        *(*program, *arguments),
        cwd=cwd,
        env=inherited | environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    command = Command(process)
    try:
        yield command
    finally:
        if process.returncode is None:
            process.kill()
        await command.finish()


@contextlib.asynccontextmanager
async def demo_url(**options):
    """Run the demo and yield its address. It must then stop cleanly, having logged no error."""
    async with chabudai("demo", "--port", "0", "--no-browser", "--json", **options) as demo:
        try:
            yield json.loads(await demo.first_line())["url"]
        finally:
            status, errors = await demo.stop()
            print(errors, file=sys.stderr)
        assert (status, "Traceback" in errors) == (0, False)
