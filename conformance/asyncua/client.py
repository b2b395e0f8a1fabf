"""An agent on asyncua's client, used as its own documentation shows."""

import asyncio
import json
import logging
import sys

from asyncua import Client, ua

import repl

OPTIONS = json.loads(sys.argv[1])
heard = []


class Handler:
    def datachange_notification(self, node, value, _data):
        heard.append([node.nodeid.Identifier, value])

    def event_notification(self, event):
        heard.append(event.Message.Text)


async def main():
    logging.disable(logging.CRITICAL)
    client = Client(OPTIONS["url"])
    client.set_user(OPTIONS["username"])
    client.set_password(OPTIONS["password"])
    client.application_uri = "urn:test:peer"

    async def node(name, namespace="urn:test:plant"):
        return client.get_node(ua.NodeId(name, await client.get_namespace_index(namespace)))

    await repl.serve({**globals(), **locals()})


asyncio.run(main())
