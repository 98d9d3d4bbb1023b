"""A Guessroom player.

    python3 player.py URL PIN [NAME]

Make the three strategies below cleverer. The rest talks to the server.
"""

import json
import pathlib
import random
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from typing import Any, NamedTuple


class Clue(NamedTuple):
    """A code that was tried, and how near it was."""

    code: str
    complete: int  # right digit, right place
    partial: int  # right digit, wrong place


def mastermind(length: int, colors: int, guesses: list[Clue]) -> str:
    """Return your next guess. Try one that fits all of your guesses so far."""
    return random_code(length, colors)


def highlow(card: int, seen: list[int]) -> str:
    """Return "lower", "equal" or "higher". Ace is 1, and seen ends with card.

    Put "sure " in front to raise the stakes, in a round that has them.
    """
    return "higher"


def bikelock(clues: list[Clue]) -> str:
    """Return the four digits to pull on. Try some that fit all of the clues."""
    return random_code(4, 10)


def random_code(length: int, colors: int) -> str:
    return "".join(str(random.randrange(colors)) for _ in range(length))


def fits(code: str, clue: Clue) -> bool:
    """Say whether the clue would be true if this were the secret."""
    complete = sum(a == b for a, b in zip(code, clue.code, strict=True))
    common = sum(min(code.count(digit), clue.code.count(digit)) for digit in set(code))
    return (complete, common - complete) == (clue.complete, clue.partial)


Json = dict[str, Any]
Move = tuple[str, str]


def secret_code(board: Json) -> str:
    """Choose a MasterMind code with no colour twice if there are enough, since some games allow no other."""
    if board["length"] > board["colors"]:
        return random_code(board["length"], board["colors"])
    return "".join(random.sample("0123456789"[: board["colors"]], board["length"]))


def setter_move(game: str, board: Json) -> Move | None:
    if game == "highlow":
        return "flip", ""
    if game == "mastermind":
        return None if board["code_set"] else ("set", secret_code(board))
    if not board["shut"]:
        return "set", random_code(4, 10)
    return ("clue", "") if board["mode"] == "clues" else None


def guesser_move(game: str, board: Json, hand: Json) -> Move | None:
    def clues(rows: list[Json]) -> list[Clue]:
        return [Clue(row["code"], row["complete"], row["partial"]) for row in rows]

    if game == "mastermind" and board.get("duel") and not board["code_set"] and not hand.get("chosen"):
        return "set", secret_code(board)
    if game == "mastermind" and board["code_set"] and not hand["done"] and not hand["backing"]:
        return "guess", mastermind(board["length"], board["colors"], clues(hand["guesses"]))
    if game == "highlow" and board["open"] and not hand["call"]:
        call = highlow(board["card"]["value"], [card["value"] for card in board["seen"]])
        return "sure" if board["stakes"] and call.startswith("sure ") else "call", call.removeprefix("sure ")
    if game != "bikelock" or not board["shut"]:
        return None
    if board["mode"] == "heist" and not hand["claims"]:
        return "claim", ""
    if not hand["can_pull"] or hand["backing"]:
        return None
    if board["mode"] == "heist":
        return "unlock", hand["claims"][0]["next"]
    return "unlock", bikelock(clues(board["clues"]))


def next_move(view: Json) -> Move | None:
    played = view["round"]
    if played is None or view["paused"]:
        return None
    if played["next"]:  # the table's next game, or in a cup the next match
        return "next", ""
    if played["over"]:
        return None
    if played["hand"]["role"] == "setter":
        return setter_move(played["game"], played["board"])
    if played["hand"]["role"] == "guesser":
        return guesser_move(played["game"], played["board"], played["hand"])
    return None


def send(url: str, token: str, fields: Json | None = None) -> Json | None:
    """Return the reply, or None after a pause if it is worth trying again."""
    headers = {"Accept": "application/json", "Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    joining = url.endswith("/join")
    body = None if fields is None else json.dumps(fields).encode()
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=40) as response:
            reply: Json = json.load(response)
            return reply
    except urllib.error.HTTPError as refusal:
        if joining or (refusal.code < 500 and refusal.code not in (409, 429)):
            ours = refusal.headers.get_content_type() == "application/json"
            sys.exit(json.load(refusal)["error"]["message"] if ours else f"{url} is not a Guessroom server.")
    except OSError as trouble:
        if joining:
            sys.exit(f"Cannot reach {url}: {trouble}")
    time.sleep(1)
    return None


def outcome(view: Json) -> str:
    """Say what a move came to."""
    hand = view["round"]["hand"]
    if hand.get("guesses") and not hand["backing"]:
        return "{code}: {complete} exact, {partial} near".format(**hand["guesses"][-1])
    return "open!" if hand["role"] == "guesser" and hand.get("locked") is False else "sent"


def play(url: str, pin: str, name: str) -> None:
    saved = pathlib.Path(f"guessroom-{urllib.parse.quote_plus(name)}.token")  # the next run keeps the seat
    view = send(f"{url}/join", saved.read_text() if saved.exists() else "", {"pin": pin, "name": name}) or {}
    room, token, reported = f"{url}/rooms/{view['room']}", view["token"], 0
    saved.write_text(token)
    print(f"Seated as {view['you']['name']}.", flush=True)
    while not view["closed"]:
        if view["round"] and view["round"]["ended"] and view["round"]["number"] != reported:
            reported = view["round"]["number"]
            print(f"Round {reported} is over: {room}/rounds/{reported}?seat={view['you']['seat']}", flush=True)
        if move := next_move(view):
            print(*move, end=" -> ", flush=True)
            reply = send(f"{room}/moves", token, {"move": move[0], "value": move[1], "turn": view["you"]["turn"]})
            print(outcome(reply) if reply else "not now", flush=True)
        else:
            reply = send(f"{room}?after={view['version']}", token)
        view = reply or send(room, token) or view


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    address = sys.argv[1].rstrip("/")
    play(address if "://" in address else f"http://{address}", sys.argv[2], " ".join(sys.argv[3:]) or "Python")
