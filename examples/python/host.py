"""A game that runs Populace beside it, and loses its connection in the middle of a fight.

    pip install websockets msgpack
    python3 host.py [PATH_TO_POPULACE]      # or set POPULACE, or have `populace` on the PATH
"""

import asyncio
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import msgpack
import websockets

SWING_TICKS = 15
MAX_TICKS = 900


def start_server(token):
    """The server stops when its standard input closes, so it cannot outlive us."""
    program = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("POPULACE", "populace")
    # On Windows the command is populace.cmd, which Popen does not find by the bare name.
    command = ["node", program] if program.endswith(".js") else [shutil.which(program) or program]
    command += ["serve", "--sidecar", "--exit-with-parent", "--port", "0"]
    command += ["--prototypes", str(Path(__file__).with_name("orc.yml"))]
    environment = {**os.environ, "POPULACE_HOST_TOKEN": token}
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)
    url = re.search(r"ws://\S+", server.stdout.readline())
    if not url:
        sys.exit("the server did not start")
    return server, url.group()


class Host:
    """A lockstep host. It resumes by itself, so its caller sees each event once, whatever the connection does."""

    def __init__(self, url, token):
        self.url = url
        self.hello = {"type": "hello", "version": 1, "role": "host", "token": token, "lockstep": True}
        self.seq = self.ack = self.applied = self.tick = 0
        self.events = []
        self.places = {}

    async def connect(self):
        self.socket = await websockets.connect(self.url, max_size=None, compression=None)
        await self.socket.send(msgpack.packb({**self.hello, "ack": self.ack}))
        self.hello["session"] = (await self.receive())["session"]
        await self.read_report()

    async def receive(self):
        message = msgpack.unpackb(await self.socket.recv(), raw=False)
        if message["type"] == "error":
            raise RuntimeError(message["text"])
        return message

    async def read_report(self):
        report = await self.receive()
        if report["problems"]:
            raise RuntimeError(report["problems"])
        self.ack, self.applied, self.tick = report["n"], report["applied"], report["tick"]
        self.events += report["events"]
        self.places.update({entity: (x, y) for entity, x, y, *_ in report["moves"]})

    async def update(self, pull_the_plug=False, **parts):
        """Sends one update, and returns the events since the last."""
        self.seq += 1
        while self.applied < self.seq:
            try:
                await self.socket.send(msgpack.packb({"type": "update", "seq": self.seq, "ack": self.ack, **parts}))
                if pull_the_plug:
                    pull_the_plug = False
                    self.socket.transport.abort()
                await self.read_report()
            except websockets.ConnectionClosed:
                print("the connection is lost")
                await self.connect()
                print("resumed")
        events, self.events = self.events, []
        return events


async def fight(host):
    events = await host.update(
        owns={"damage": "host"},
        grids=[{"id": "cave", "tiles": ["##########", "#........#", "#........#", "##########"]}],
        entities=[
            {"id": "hero", "proto": "Player", "mirror": True, "x": 7.5, "y": 1.5},
            {"id": "orc", "proto": "Orc", "x": 1.5, "y": 2.5},
        ],
    )
    swings = {}  # By request: the tick at which it lands, and the blow.
    blows = 0
    while host.tick < MAX_TICKS:
        for event in events:
            if event["type"] == "request":
                fields = event["fields"]
                blow = {"target": fields["target"]["entity"], "amount": fields["damage"], "by": event["entity"]}
                swings[event["request"]] = (host.tick + SWING_TICKS, blow)
                print(f"{blow['by']} swings at {blow['target']}")
            elif event["type"] == "cancel":
                swings.pop(event["request"], None)
            elif event["type"] == "damaged":
                print(f"{event['entity']} loses {event['amount']}, and has {event['health']}")
            elif event["type"] == "died":
                print(f"{event['entity']} dies after {blows} blows, with the orc at x = {host.places['orc'][0]:.0f}")
                return
        landing = [request for request, (tick, _) in swings.items() if tick <= host.tick]
        blows += len(landing)
        events = await host.update(
            step=1,
            damage=[swings.pop(request)[1] for request in landing],
            answers=[{"request": request, "status": "done"} for request in landing],
            # The worst moment: the first blow has been sent, and we cannot know whether it arrived.
            pull_the_plug=bool(landing) and blows == 1,
        )
    sys.exit("the fight did not end")


async def main():
    os.environ["no_proxy"] = "127.0.0.1"  # Newer versions of websockets obey the system's proxy settings.
    token = secrets.token_urlsafe()
    server, url = start_server(token)
    try:
        host = Host(url, token)
        await host.connect()
        await fight(host)
        await host.socket.close()
    finally:
        server.stdin.close()
        server.wait()


asyncio.run(main())
