"""Lets a test drive a Python program: one expression a line in, one JSON object a line out."""

import ast
import asyncio
import inspect
import json
import sys


def say(**members):
    print(json.dumps(members, default=str), flush=True)


async def serve(names):
    say(ready=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        try:
            result = eval(compile(line, "<test>", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
            say(result=await result if inspect.iscoroutine(result) else result)
        except Exception as error:
            say(result=f"{type(error).__name__}")
