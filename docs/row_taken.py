"""Says when a row is taken at any table: row_taken.py HOST PORT [USER PASSWORD]"""

import json
import sys

from paho.mqtt import subscribe

host, port, *login = sys.argv[1:]
last_ids = {}


def hear(_client, _userdata, message):
    table, view = message.topic.split("/")[1], json.loads(message.payload or "{}")
    # A retained view is old news, and a table repeats its view when it reconnects.
    is_news = not message.retain and view.get("id") != last_ids.get(table)
    last_ids[table] = view.get("id")
    for event in view.get("events", []):
        if is_news and event["kind"] == "row_taken":
            print(f"{table}: {event['player']} takes row {event['row']}", flush=True)


auth = dict(zip(("username", "password"), login, strict=False)) or None
subscribe.callback(hear, "companion/+/view", hostname=host, port=int(port), auth=auth)
